//! Picks a member, or constructs values that are none.

use rand::prelude::*;

use super::{Member, allowed};
use crate::format::collection::Key;
use crate::format::generate::feasible::{Aspect, Unknown};
use crate::format::generate::retry::tries_for_distinct;
use crate::format::generate::{Result, TRIES};
use crate::format::prelude::*;

/// The members that are looked at for the least or the greatest, and for one that later steps allow.
const SAMPLE: usize = 32;
/// How many members may be looked through one by one, besides some for each value of the case.
const SCANNED: usize = 2_000_000;
/// Draws that may all hit members before the values that are left are listed.
const DRAWS: usize = 16;

/// Which members a test prefers. The first four make a set behave as a stack, a queue or a heap.
#[derive(Clone, Copy)]
pub enum Pick {
    Newest,
    Oldest,
    Least,
    Greatest,
    Any,
}

impl Member {
    pub fn generate<'f>(&self, generator: &mut Generator<'f>, rest: &'f [Step]) -> Result<()> {
        if self.has_text() && !self.is_in {
            return generator.absent_text(self, rest);
        }
        if self.at == 0 {
            let key =
                if self.is_in { generator.present(self, rest)? } else { generator.absent(self, rest)? };
            self.take(&key, &mut generator.env);
            if self.is_in && !self.has_text() {
                key.iter().for_each(|&value| generator.remember(value));
            }
        }
        let values = self.write(&generator.env, &mut generator.layout);
        generator.spend(values)
    }

    /// The part of `rest` that follows one of the values.
    fn after<'f>(&self, column: usize, rest: &'f [Step]) -> &'f [Step] {
        let var = self.columns[column].var;
        rest.iter().position(|step| step.declares() == Some(var)).map_or(rest, |at| &rest[at + 1..])
    }
}

impl<'f> Generator<'f> {
    /// Whether the values may be those of `key`, as far as their bounds and the later steps go.
    pub(super) fn admits(&mut self, member: &Member, key: &[i128], rest: &'f [Step]) -> bool {
        self.drawing += 1;
        if !member.take(key, &mut self.env) {
            return false;
        }
        let vars = || member.columns.iter().map(|column| (column.var, &self.format.vars[column.var.0]));
        let value = |var: VarId| match self.format.vars[var.0].is_text {
            true => self.env.contents(var).items.len() as i128,
            false => self.env.value(var),
        };
        let is_as_set = vars().all(|(id, var)| var.narrowed.is_none_or(|range| range.contains(value(id))));
        let Some((last, declared)) =
            vars().next_back().filter(|_| is_as_set && vars().any(|(_, var)| var.is_operand))
        else {
            return is_as_set;
        };
        let aspect = if declared.is_text { Aspect::Length } else { Aspect::Value };
        let mut unknown = Unknown::new(last, aspect, member.after(member.columns.len() - 1, rest));
        unknown.within_size_cap = false;
        self.is_possible(&unknown, Interval::point(value(last)))
    }

    fn present(&mut self, member: &Member, rest: &'f [Step]) -> Result<Key> {
        let count = self.env.collection(member.source).members().len();
        if count == 0 {
            return Err(self.stuck(format!("`{}` is empty", self.name(member.source))));
        }
        let (preferred, start) = (self.preferred(member, count), self.rng.random_range(0..count));
        let may_scan = self.state.scanned < SCANNED + 16 * to_count(self.quotas[0].spent);
        let others =
            (0..if may_scan { count } else { count.min(SAMPLE) }).map(|offset| (start + offset) % count);
        for position in std::iter::once(preferred).chain(others) {
            self.state.scanned += 1;
            let key =
                self.env.collection(member.source).members().get_index(position).map(|(key, _)| key.clone());
            if let Some(key) = key.filter(|key| self.admits(member, key, rest)) {
                return Ok(key);
            }
        }
        Err(self.stuck_on_later_steps(format!("no member of `{}` fits here", self.name(member.source)), rest))
    }

    /// The later steps rule values out by what they use, so that may be the cause too.
    fn stuck_on_later_steps(&self, why: String, rest: &[Step]) -> Box<generate::retry::Stuck> {
        let mut stuck = self.stuck(why);
        stuck.needs.extend(rest.iter().flat_map(|step| &step.uses).filter(|&&var| var < self.step.first_var));
        stuck
    }

    /// The position of the member that this test's style asks for.
    fn preferred(&mut self, member: &Member, count: usize) -> usize {
        use Pick::*;
        let style = || pick(self.rng, &[Newest, Oldest, Least, Greatest, Any, Any, Any, Any]);
        let style = *self.state.picks.entry(member.own().var).or_insert_with(style);
        let members = self.env.collection(member.source).members();
        let start = self.rng.random_range(0..count);
        let sample = (start..count).chain(0..start).take(SAMPLE);
        let key = |&position: &usize| members.get_index(position).map(|(key, _)| key[0]);
        match if self.is_uniform || self.rng.random_bool(0.1) { Any } else { style } {
            Newest => count - 1,
            Oldest => 0,
            Least => sample.min_by_key(key).unwrap_or(start),
            Greatest => sample.max_by_key(key).unwrap_or(start),
            Any => start,
        }
    }

    fn absent(&mut self, member: &Member, rest: &'f [Step]) -> Result<Key> {
        let outer = self.is_uniform;
        let found = self.drawn_absent(member, rest);
        self.is_uniform = outer;
        found?.or_else(|| self.vacancy(member, rest)).ok_or_else(|| {
            self.stuck_on_later_steps(
                format!("every value that fits is in `{}`", self.name(member.source)),
                rest,
            )
        })
    }

    /// Tries a member that has left, a styled draw, its neighbours, and then even draws.
    fn drawn_absent(&mut self, member: &Member, rest: &'f [Step]) -> Result<Option<Key>> {
        let members = self.env.collection(member.source);
        let radius = 2 * members.len() as i128 + 2;
        let departed = &members.departed[members.departed.len().saturating_sub(3)..];
        let returning = departed.choose(self.rng).filter(|_| self.rng.random_bool(0.2)).cloned();
        if let Some(key) = returning.filter(|key| self.is_free(member, key, rest)) {
            return Ok(Some(key));
        }
        let mut key = Key::new();
        for draw in 0..if self.is_crowded(member) { 2 } else { DRAWS } {
            if let (1..6, Some(last)) = (draw, key.last_mut()) {
                let domain = allowed(&member.columns[member.columns.len() - 1], &self.env);
                let reach = if draw == 1 { 2 } else { radius };
                let offsets = Interval::new(last.saturating_sub(reach), last.saturating_add(reach));
                *last = domain
                    .nearest(uniform(self.rng, offsets.meet(domain.hull()).nonempty().unwrap_or(offsets)))
                    .unwrap_or(*last);
            } else {
                self.is_uniform |= draw > 0;
                key.clear();
                for (at, column) in member.columns.iter().enumerate() {
                    let Kind::Scalar(scalar) = &column.kind else { continue };
                    let value = match self.single_value(column, scalar, member.after(at, rest)) {
                        Err(_) if at > 0 => break,
                        value => value?,
                    };
                    self.env.set(column.var, value);
                    key.push(value);
                }
            }
            if key.len() < member.columns.len() {
                key.clear();
            } else if self.is_free(member, &key, rest) {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    fn is_free(&mut self, member: &Member, key: &[i128], rest: &'f [Step]) -> bool {
        !self.env.collection(member.source).contains(key) && self.admits(member, key, rest)
    }

    /// With a string among the values, the last one is drawn again until they are no member.
    fn absent_text(&mut self, member: &Member, rest: &'f [Step]) -> Result<()> {
        let (taken, joined) = (self.env.collection(member.source).len(), self.step.joined);
        self.until_new(tries_for_distinct(taken, taken + 1).min(50 * TRIES), |generator| {
            generator.layout.join_next(joined);
            generator.plain_single(member.own(), rest)?;
            let is_member = || generator.env.collection(member.source).contains(&member.key(&generator.env));
            Ok((!member.is_last() || !is_member()).then_some(()))
        })
    }
}
