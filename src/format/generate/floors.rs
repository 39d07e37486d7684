//! Meets the lower limits of sums.
//!
//! The floor of a sum is what it must have reached at the end of the current block: its limit, less the
//! most that all later steps can add. Alone, that would leave everything to the last repetition. So a
//! repetition is first tried with a higher floor, which a schedule gives it.

use rand::prelude::*;
use smallvec::SmallVec;

use super::forecast::Sizes;
use super::repetitions::{Quota, Totals};
use super::{Generator, Result};
use crate::format::ast::{Step, VarId};
use crate::format::constructs::Construct;
use crate::format::expr::{Expr, Op};
use crate::model::Interval;
use crate::patterns::{pick, uniform};

/// After so many repetitions have missed their schedule, the others are left to the floors themselves.
const MISSES: usize = 6;

#[derive(Default)]
pub struct Schedule {
    /// For each sum, how many repetitions are to be left when it is reached, and whether all before that
    /// do their part.
    deadlines: Vec<(i128, bool)>,
    misses: usize,
}

impl<'f> Generator<'f> {
    /// Fails if a block ends below a floor.
    pub fn check_floors(&self) -> Result<()> {
        let Some((_, span)) = self.format.floors.iter().find(|(sum, _)| self.quotas[sum.0].owed() > 0) else {
            return Ok(());
        };
        let mut stuck = self.stuck("");
        stuck.diagnostic.message = "this line cannot be satisfied: the sum does not reach its limit".into();
        stuck.diagnostic.span = span.clone();
        stuck.needs = (0..self.format.vars.len()).map(VarId).collect();
        Err(stuck)
    }

    /// Generates a step that holds blocks, with each floor lowered by what the later steps can add.
    pub(super) fn leaving_to_rest(&mut self, step: &'f Step, rest: &'f [Step]) -> Result<()> {
        let mut forecaster = self.forecaster(step.first_var, Sizes::Any);
        forecaster.widen(step);
        let later = forecaster.walk(rest);
        let floors: SmallVec<[i128; 4]> = self.quotas.iter().map(|quota| quota.floor).collect();
        for (quota, later) in self.quotas.iter_mut().zip(later.iter().flat_map(|later| &later.totals)) {
            quota.floor = lowered(quota.floor, later.hi);
        }
        let outcome = step.construct.operations().generate(self, rest);
        self.quotas.iter_mut().zip(floors).for_each(|(quota, floor)| quota.floor = floor);
        outcome
    }

    /// Generates a repetition that `later` others follow. `outer` holds the quotas of them all.
    pub(super) fn towards_floors(
        &mut self,
        schedule: &mut Schedule,
        outer: &[Quota],
        totals: &Totals,
        later: i128,
        mut body: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        for ((quota, outer), [most, _]) in self.quotas.iter_mut().zip(outer).zip(&totals.most) {
            quota.floor = lowered(outer.floor, most.saturating_mul(later));
        }
        if schedule.deadlines.is_empty() {
            let deadline = |_| {
                let anywhere = uniform(self.rng, Interval::new(0, later));
                (pick(self.rng, &[0, anywhere, anywhere, anywhere]), self.rng.random())
            };
            schedule.deadlines = outer.iter().map(deadline).collect();
        }
        let mut aims = self.quotas.clone();
        for (sum, aim) in aims.iter_mut().enumerate().filter(|(sum, _)| outer[*sum].floor > i128::MIN) {
            let (owed, [_, capped]) = (outer[sum].floor.saturating_sub(aim.spent), totals.most[sum]);
            let (deadline, is_shared) = schedule.deadlines[sum];
            let left = (later - deadline).max(0);
            let mut part = owed.saturating_sub(capped.saturating_mul(left));
            if is_shared && owed > 0 {
                let drawn = uniform(self.rng, Interval::new(0, owed.saturating_mul(2).saturating_add(left)));
                part = part.max(owed.min(drawn / (left + 1)));
            }
            let part = part.min(capped).min(aim.left(false));
            if owed > 0 && part > totals.least[sum] && schedule.misses < MISSES {
                aim.floor = aim.floor.max(aim.spent.saturating_add(part));
            }
            aim.share = aim.share.max(aim.floor);
            self.quotas[sum].share = self.quotas[sum].share.max(self.quotas[sum].floor);
        }
        if aims.iter().zip(&self.quotas).any(|(aim, quota)| aim.floor > quota.floor) {
            if self.succeeds(|generator| {
                generator.quotas = aims;
                body(generator)
            }) {
                return Ok(());
            }
            schedule.misses += 1;
            schedule.deadlines.clear();
        }
        body(self)
    }

    /// Where a sum counts an equation that has been missed and must hold now, a value next to another in
    /// it. A point on a circle is easy to find if it shares a coordinate with the centre, or nearly does.
    pub fn echo(&mut self, var: VarId, rest: &[Step]) -> Option<i128> {
        if self.format.floors.is_empty() || self.retry_depth == 0 || self.rng.random_bool(0.3) {
            return None;
        }
        let equation = rest.iter().find(|step| {
            matches!(&step.construct, Construct::Addend(addend) if self.quotas[addend.id.0].owed() > 0
                && matches!(addend.term, Expr::Binary(Op::Equal | Op::And | Op::Or, _)))
                && step.uses.contains(&var)
        })?;
        let known = equation.uses.iter().filter(|used| **used < var && self.format.vars[used.0].is_integer);
        let near = self.env.value(*known.choose(self.rng)?);
        let offset = if self.rng.random() { 0 } else { pick(self.rng, &[3, 4, 3, 4, 5, 12, 1, 2]) };
        Some(near.saturating_add(if self.rng.random() { offset } else { -offset }))
    }
}

fn lowered(floor: i128, by: i128) -> i128 {
    if floor == i128::MIN { floor } else { floor.saturating_sub(by) }
}
