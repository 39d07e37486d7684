//! Picks a member, or constructs values that are none.

use rand::prelude::*;

use super::{single, vacancies};
use crate::format::ast::{Kind, Member, Step};
use crate::format::expr::VarId;
use crate::format::generate::feasible::{self, Aspect, Unknown};
use crate::format::generate::generator::{Generator, Result, Stuck};
use crate::format::generate::retry::{self, tries_for_distinct};
use crate::format::generate::sampler::Pick;
use crate::format::generate::tuning::{ABSENT_DRAWS, SAMPLED_MEMBERS, SCANNED_MEMBERS, TRIES};
use crate::format::values::{Key, to_count};
use crate::model::Interval;
use crate::patterns::{pick, uniform};

pub fn generate<'f>(generator: &mut Generator<'f>, member: &Member, rest: &'f [Step]) -> Result<()> {
    if member.has_text() && !member.is_in {
        return absent_text(generator, member, rest);
    }
    if member.at == 0 {
        let key =
            if member.is_in { present(generator, member, rest)? } else { absent(generator, member, rest)? };
        member.take(&key, &mut generator.env);
        if member.is_in && !member.has_text() {
            key.iter().for_each(|&value| generator.sampler.remember(value));
        }
    }
    let values = member.write(&generator.env, &mut generator.layout);
    generator.spend(values)
}

/// Whether the values may be those of `key`, as far as their bounds and the later steps go.
pub fn admits<'f>(generator: &mut Generator<'f>, member: &Member, key: &[i128], rest: &'f [Step]) -> bool {
    generator.effort.drawing += 1;
    if !member.take(key, &mut generator.env) {
        return false;
    }
    let vars = || member.columns.iter().map(|column| (column.var, &generator.ast.vars[column.var.0]));
    let value = |var: VarId| match generator.ast.vars[var.0].is_text() {
        true => generator.env.contents(var).items.len() as i128,
        false => generator.env.value(var),
    };
    let is_as_set = vars().all(|(id, var)| var.narrowed.is_none_or(|range| range.contains(value(id))));
    let Some((last, declared)) =
        vars().next_back().filter(|_| is_as_set && vars().any(|(_, var)| var.usage.is_operand))
    else {
        return is_as_set;
    };
    let aspect = if declared.is_text() { Aspect::Length } else { Aspect::Value };
    let mut unknown = Unknown::new(last, aspect, member.after(member.columns.len() - 1, rest));
    unknown.within_size_cap = false;
    feasible::is_possible(generator, &unknown, Interval::point(value(last)))
}

fn present<'f>(generator: &mut Generator<'f>, member: &Member, rest: &'f [Step]) -> Result<Key> {
    let count = generator.env.collection(member.source).members().len();
    if count == 0 {
        return Err(generator.stuck(format!("`{}` is empty", generator.name(member.source))));
    }
    let (preferred, start) =
        (preferred(generator, member, count), generator.sampler.rng.random_range(0..count));
    let may_scan = generator.steering.scanned < SCANNED_MEMBERS + 16 * to_count(generator.quotas[0].spent);
    let others =
        (0..if may_scan { count } else { count.min(SAMPLED_MEMBERS) }).map(|offset| (start + offset) % count);
    for position in std::iter::once(preferred).chain(others) {
        generator.steering.scanned += 1;
        let key =
            generator.env.collection(member.source).members().get_index(position).map(|(key, _)| key.clone());
        if let Some(key) = key.filter(|key| admits(generator, member, key, rest)) {
            return Ok(key);
        }
    }
    Err(stuck_on_later_steps(
        generator,
        format!("no member of `{}` fits here", generator.name(member.source)),
        rest,
    ))
}

/// An error that also blames the earlier variables that `rest` uses, since they may have ruled the values
/// out.
fn stuck_on_later_steps(generator: &Generator, why: String, rest: &[Step]) -> Box<Stuck> {
    let mut stuck = generator.stuck(why);
    stuck
        .needs
        .extend(rest.iter().flat_map(|step| &step.uses).filter(|&&var| var < generator.step.first_var));
    stuck
}

/// The position of the member that this test's style asks for.
fn preferred(generator: &mut Generator, member: &Member, count: usize) -> usize {
    use Pick::*;
    let style = || pick(generator.sampler.rng, &[Newest, Oldest, Least, Greatest, Any, Any, Any, Any]);
    let style = *generator.sampler.styles.picks.entry(member.own().var).or_insert_with(style);
    let members = generator.env.collection(member.source).members();
    let start = generator.sampler.rng.random_range(0..count);
    let sample = (start..count).chain(0..start).take(SAMPLED_MEMBERS);
    let key = |&position: &usize| members.get_index(position).map(|(key, _)| key[0]);
    match if generator.sampler.is_uniform || generator.sampler.rng.random_bool(0.1) { Any } else { style } {
        Newest => count - 1,
        Oldest => 0,
        Least => sample.min_by_key(key).unwrap_or(start),
        Greatest => sample.max_by_key(key).unwrap_or(start),
        Any => start,
    }
}

fn absent<'f>(generator: &mut Generator<'f>, member: &Member, rest: &'f [Step]) -> Result<Key> {
    let outer = generator.sampler.is_uniform;
    let found = drawn_absent(generator, member, rest);
    generator.sampler.is_uniform = outer;
    found?.or_else(|| vacancies::vacancy(generator, member, rest)).ok_or_else(|| {
        stuck_on_later_steps(
            generator,
            format!("every value that fits is in `{}`", generator.name(member.source)),
            rest,
        )
    })
}

/// Tries a member that has left, a styled draw, its neighbours, and then even draws.
fn drawn_absent<'f>(generator: &mut Generator<'f>, member: &Member, rest: &'f [Step]) -> Result<Option<Key>> {
    let members = generator.env.collection(member.source);
    let radius = 2 * members.len() as i128 + 2;
    let departed = &members.departed[members.departed.len().saturating_sub(3)..];
    let returning =
        departed.choose(generator.sampler.rng).filter(|_| generator.sampler.rng.random_bool(0.2)).cloned();
    if let Some(key) = returning.filter(|key| is_free(generator, member, key, rest)) {
        return Ok(Some(key));
    }
    let mut key = Key::new();
    for draw in 0..if vacancies::is_crowded(generator, member) { 2 } else { ABSENT_DRAWS } {
        if let (1..6, Some(last)) = (draw, key.last_mut()) {
            let domain = member.columns[member.columns.len() - 1].allowed(&generator.env);
            let reach = if draw == 1 { 2 } else { radius };
            let offsets = Interval::new(last.saturating_sub(reach), last.saturating_add(reach));
            *last = domain
                .nearest(uniform(
                    generator.sampler.rng,
                    offsets.meet(domain.hull()).nonempty().unwrap_or(offsets),
                ))
                .unwrap_or(*last);
        } else {
            generator.sampler.is_uniform |= draw > 0;
            key.clear();
            for (at, column) in member.columns.iter().enumerate() {
                let Kind::Scalar(scalar) = &column.kind else { continue };
                let value = match single::single_value(generator, column, scalar, member.after(at, rest)) {
                    Err(_) if at > 0 => break,
                    value => value?,
                };
                generator.env.set(column.var, value);
                key.push(value);
            }
        }
        if key.len() < member.columns.len() {
            key.clear();
        } else if is_free(generator, member, &key, rest) {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

fn is_free<'f>(generator: &mut Generator<'f>, member: &Member, key: &[i128], rest: &'f [Step]) -> bool {
    !generator.env.collection(member.source).contains(key) && admits(generator, member, key, rest)
}

/// With a string among the values, the last one is drawn again until they are no member.
fn absent_text<'f>(generator: &mut Generator<'f>, member: &Member, rest: &'f [Step]) -> Result<()> {
    let (taken, joined) = (generator.env.collection(member.source).len(), generator.step.joined);
    retry::until_new(generator, tries_for_distinct(taken, taken + 1).min(50 * TRIES), |generator| {
        generator.layout.join_next(joined);
        single::plain_single(generator, member.own(), rest)?;
        let is_member = || generator.env.collection(member.source).contains(&member.key(&generator.env));
        Ok((!member.is_last() || !is_member()).then_some(()))
    })
}
