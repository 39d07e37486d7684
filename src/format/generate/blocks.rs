//! Generates repetitions, alternatives, sums and the lines of a graph.

use std::ops::Range;

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::draw::{Extreme, Sizing};
use super::forecast::Sizes;
use super::outlook::Hull;
use super::taste::Taste;
use super::{Budget, Generator, Result, TRIES, graphs};
use crate::format::ast::{Count, Graph, Notation, OneOf, Repeat, Role, Step, SumId, VarId};
use crate::format::bounds::to_count;
use crate::format::expr::{Expr, Op};
use crate::format::interval::Interval;
use crate::format::key::Key;

/// The values that repetitions of free size share, where no `sum` line limits them.
pub const SHARED_ROOM: i128 = 1_000_000;

impl<'f> Generator<'f> {
    pub fn repeat(&mut self, repeat: &'f Repeat, first_var: VarId) -> Result<()> {
        let (first, allowed) = repeat.count.resolve(&self.env).map_err(|error| self.stuck(error))?;
        if allowed.is_empty() {
            return Err(self.stuck("no number of repetitions is possible"));
        }
        if let Count::Written(extent) = &repeat.count
            && let Some(counter) = extent.counter
        {
            self.hulls[counter.0] =
                Hull::of(Interval::new(first, first.saturating_add(allowed.hi.max(1) - 1)));
        }
        let least = self.least_totals(&repeat.body, first_var);
        let count =
            allowed.as_point().unwrap_or_else(|| self.repetitions(repeat, first_var, allowed, &least));
        let closing = repeat.count.closing();
        let is_checked = repeat.distinct || matches!(repeat.count, Count::Unwritten { .. });
        let (mut seen, mut pieces) = (FxHashSet::default(), Vec::new());
        self.each_repetition(to_count(count), &least, |generator, position| {
            repeat.count.visit(&mut generator.env, first, position);
            let (tests, written) = (generator.tests, generator.layout.text.len());
            if repeat.tests {
                generator.change_tastes();
            }
            match is_checked {
                true => generator.checked_repetition(repeat, &mut seen)?,
                false => generator.block(&repeat.body)?,
            }
            if repeat.sorted {
                let text = &generator.layout.text;
                pieces.push((repeat.key(&generator.env, &text[written..]), written..text.len()));
            }
            // Of nested tests, only the innermost count.
            if repeat.tests && generator.tests == tests {
                *generator.tests.get_or_insert(0) += 1;
            }
            Ok(())
        })?;
        self.sort_repetitions(pieces);
        if let Some(closing) = closing {
            self.layout.literal(closing);
            self.layout.end_line();
        }
        Ok(())
    }

    /// Reorders the end of the text. Without a counter, no repetition depends on its place.
    fn sort_repetitions(&mut self, mut pieces: Vec<(Key, Range<usize>)>) {
        let Some(start) = pieces.first().map(|(_, piece)| piece.start) else { return };
        pieces.sort_by(|(a, _), (b, _)| a.cmp(b));
        let sorted: String = pieces.into_iter().map(|(_, piece)| &self.layout.text[piece]).collect();
        self.layout.text.replace_range(start.., &sorted);
    }

    /// A repetition that neither looks like the end nor, where they must differ, like one `seen`.
    fn checked_repetition(&mut self, repeat: &'f Repeat, seen: &mut FxHashSet<Key>) -> Result<()> {
        self.until_new(TRIES + 8 * seen.len(), |generator| {
            let written = generator.layout.text.len();
            generator.block(&repeat.body)?;
            let text = &generator.layout.text[written..];
            let ends_early = matches!(repeat.count, Count::Unwritten { .. })
                && looks_like_end(text, repeat.count.closing());
            Ok((!ends_early && (!repeat.distinct || seen.insert(repeat.key(&generator.env, text))))
                .then_some(()))
        })
    }

    /// The least that one repetition adds to the size of the case and to each sum.
    fn least_totals(&mut self, body: &[Step], first_var: VarId) -> Vec<i128> {
        let outlook = self.forecast(first_var, Sizes::Any).walk(body);
        let mut least: Vec<i128> =
            outlook.iter().flat_map(|outlook| &outlook.totals).map(|total| total.lo).collect();
        least.resize(self.budgets.len(), 0);
        least[0] = least[0].max(1);
        least
    }

    /// Draws a count that the input does not give.
    fn repetitions(&mut self, repeat: &Repeat, first_var: VarId, allowed: Interval, least: &[i128]) -> i128 {
        let outlook = self.forecast(first_var, Sizes::Grown).repetition(repeat);
        let affordable = self.budgets.iter().zip(least).filter(|(_, least)| **least > 0);
        let affordable = affordable.map(|(budget, least)| budget.left(true) / least).min().unwrap_or(0);
        let Some(outlook) = outlook else { return allowed.lo };
        let most = if repeat.distinct { affordable.min(outlook.variety) } else { affordable };
        let range = Interval::new(allowed.lo, allowed.clamp(most));
        match repeat.tests {
            true => self.draw.tests(self.rng, range, outlook.totals[0].hi),
            false => self.size(range, Sizing { role: Role::Size, is_set: false }),
        }
    }

    /// Runs `body` for each repetition, holding back from every sum what the later ones need.
    fn each_repetition(
        &mut self,
        count: usize,
        least: &[i128],
        mut body: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        self.check_room(count.saturating_mul(to_count(least[0])))?;
        let (outer, step) = (self.budgets.clone(), self.step);
        let room = outer[0].modest.min(outer[0].spent + SHARED_ROOM);
        let shares_evenly =
            self.draw.extreme().map_or_else(|| self.rng.random_bool(0.7), |kind| kind == Extreme::ManyTests);
        let outcome = (0..count).try_for_each(|position| {
            let later = (count - position - 1) as i128;
            for (sum, ((budget, outer), &least)) in self.budgets.iter_mut().zip(&outer).zip(least).enumerate()
            {
                let reserved = least.saturating_mul(later);
                let modest = if sum == 0 && count > 1 { room } else { outer.modest };
                budget.ceiling = outer.ceiling.saturating_sub(reserved);
                budget.modest = match sum == 0 || (shares_evenly && least >= 0) {
                    true => budget
                        .spent
                        .saturating_add((modest.saturating_sub(budget.spent) / (later + 1)).max(least)),
                    false => modest.saturating_sub(reserved),
                };
            }
            let spent = self.budgets[0].spent;
            self.step = step;
            body(self, position)?;
            self.step = step;
            self.spend((self.budgets[0].spent == spent).into())
        });
        for (budget, outer) in self.budgets.iter_mut().zip(outer) {
            *budget = Budget { spent: budget.spent, ..outer };
        }
        outcome
    }

    pub fn graph(&mut self, graph: &'f Graph, first_var: VarId) -> Result<()> {
        let (_, vertices) = graph.vertices.resolve(&self.env).map_err(|error| self.stuck(error))?;
        let (_, count) = self.extent(&graph.edges)?;
        let possible = graph.traits.edge_counts(vertices as i128);
        if !possible.contains(count as i128) {
            let (limit, bound) = if possible.lo > count as i128 {
                ("at least", possible.lo)
            } else {
                ("at most", possible.hi)
            };
            return Err(self.stuck(format!(
                "such a graph on {vertices} vertices has {limit} {bound} edges, not {count}"
            )));
        }
        graph.ends.iter().for_each(|end| self.hulls[end.0] = Hull::of(Interval::NATURAL));
        let mut least = self.least_totals(&graph.body, first_var);
        least[0] = least[0].max(2);
        self.check_room(count.saturating_mul(2))?;
        let edges = graphs::edges(self.rng, graph.traits, vertices, count, self.draw.extreme());
        self.each_repetition(count, &least, |generator, position| {
            for (end, label) in graph.ends.into_iter().zip(edges[position]) {
                generator.env.set(end, label as i128 + graph.base);
                generator.layout.scalar(label as i128 + graph.base, Notation::Integer);
            }
            generator.spend(2)?;
            generator.block(&graph.body)
        })
    }

    pub fn one_of(&mut self, one_of: &'f OneOf, step: &Step) -> Result<()> {
        let is_even = self.is_widened || self.draw.extreme().is_some();
        let taste =
            *self.choices.entry(step.span.start).or_insert_with(|| Taste::random(self.rng, &self.draw));
        let taste = if is_even { Taste::WHOLE } else { taste };
        let mut left: smallvec::SmallVec<[usize; 8]> = (0..one_of.alternatives.len()).collect();
        let (mark, mut needs) = (self.mark(), Vec::new());
        loop {
            let mut roll = self.rng.random_range(0..left.iter().map(|&at| taste.weight(at)).sum::<u32>());
            let is_rolled =
                |&at: &usize| roll.checked_sub(taste.weight(at)).map(|rest| roll = rest).is_none();
            let body = &one_of.alternatives[left.remove(left.iter().position(is_rolled).unwrap_or(0))];
            if !left.is_empty() && self.forecast(body[0].first_var, Sizes::Any).walk(body).is_none() {
                needs.extend(body.iter().flat_map(|step| &step.uses));
                continue;
            }
            let Err(mut stuck) = self.block(body) else { return Ok(()) };
            needs.append(&mut stuck.needs);
            if left.is_empty() || self.has_given_up() {
                stuck.needs = needs;
                return Err(stuck);
            }
            self.rewind(&mark);
        }
    }

    pub fn limited(&mut self, sum: SumId, limit: &Expr, body: &'f [Step]) -> Result<()> {
        let (limit, step) = (limit.eval(&self.env).map_err(|error| self.stuck(error))?, self.step);
        self.budgets[sum.0] = Budget { spent: 0, ceiling: limit, modest: limit };
        let outcome = self.block(body);
        let spent = std::mem::replace(&mut self.budgets[sum.0], Budget::UNLIMITED).spent;
        outcome?;
        self.step = step;
        if spent > limit { Err(self.stuck(format!("this sum cannot stay within {limit}"))) } else { Ok(()) }
    }

    pub fn tally(&mut self, sum: SumId, term: &Expr) -> Result<()> {
        let spent = term.eval(&self.env).and_then(|term| Op::Add.apply(self.budgets[sum.0].spent, term));
        self.budgets[sum.0].spent = spent.map_err(|error| self.stuck(error))?;
        match self.budgets[sum.0].left(false) {
            0.. => Ok(()),
            _ => Err(self.stuck("this sum cannot stay within its limit")),
        }
    }
}

/// Whether a reader would take a repetition for the closing line, or for the end of the input.
fn looks_like_end(text: &str, closing: Option<&str>) -> bool {
    match closing {
        Some(closing) => {
            text.split_whitespace().zip(closing.split_whitespace()).all(|(own, closing)| own == closing)
        }
        None => text.trim().is_empty(),
    }
}
