//! Meets the lower limits of sums.
//!
//! The floor of a sum is what it must have reached at the end of the current block: its limit, less the
//! most that all later steps can add. Alone, that would leave everything to the last repetition. So a
//! repetition is first tried with a higher floor, which a schedule gives it.

use rand::prelude::*;

use super::generator::{Generator, Result};
use super::quota::{Quota, Totals};
use super::retry;
use super::tuning::SCHEDULE_MISSES;
use crate::format::ast::{Construct, Step};
use crate::format::expr::{Expr, Op, VarId};
use crate::model::Interval;
use crate::patterns::{pick, uniform};

#[derive(Default)]
pub struct Schedule {
    /// For each sum: how many repetitions should remain when its lower limit is reached, and whether the
    /// repetitions before that share the amount between them.
    deadlines: Vec<(i128, bool)>,
    misses: usize,
}

/// Generates a repetition that `later` others follow. `outer` holds the quotas of them all.
pub fn towards_floors<'f>(
    generator: &mut Generator<'f>,
    schedule: &mut Schedule,
    outer: &[Quota],
    totals: &Totals,
    later: i128,
    mut body: impl FnMut(&mut Generator<'f>) -> Result<()>,
) -> Result<()> {
    for ((quota, outer), [most, _]) in generator.quotas.iter_mut().zip(outer).zip(&totals.most) {
        quota.floor = lowered(outer.floor, most.saturating_mul(later));
    }
    if schedule.deadlines.is_empty() {
        let deadline = |_| {
            let anywhere = uniform(generator.sampler.rng, Interval::new(0, later));
            (pick(generator.sampler.rng, &[0, anywhere, anywhere, anywhere]), generator.sampler.rng.random())
        };
        schedule.deadlines = outer.iter().map(deadline).collect();
    }
    let mut aims = generator.quotas.clone();
    for (sum, aim) in aims.iter_mut().enumerate().filter(|(sum, _)| outer[*sum].floor > i128::MIN) {
        let (owed, [_, capped]) = (outer[sum].floor.saturating_sub(aim.spent), totals.most[sum]);
        let (deadline, is_shared) = schedule.deadlines[sum];
        let left = (later - deadline).max(0);
        let mut part = owed.saturating_sub(capped.saturating_mul(left));
        if is_shared && owed > 0 {
            let drawn =
                uniform(generator.sampler.rng, Interval::new(0, owed.saturating_mul(2).saturating_add(left)));
            part = part.max(owed.min(drawn / (left + 1)));
        }
        let part = part.min(capped).min(aim.left(false));
        if owed > 0 && part > totals.least[sum] && schedule.misses < SCHEDULE_MISSES {
            aim.floor = aim.floor.max(aim.spent.saturating_add(part));
        }
        aim.share = aim.share.max(aim.floor);
        generator.quotas[sum].share = generator.quotas[sum].share.max(generator.quotas[sum].floor);
    }
    if aims.iter().zip(&generator.quotas).any(|(aim, quota)| aim.floor > quota.floor) {
        if retry::succeeds(generator, |generator| {
            generator.quotas = aims;
            body(generator)
        }) {
            return Ok(());
        }
        schedule.misses += 1;
        schedule.deadlines.clear();
    }
    body(generator)
}

/// Helps to meet an equation that a `sum` line counts, after a try has missed it: gives a value that equals
/// or is close to another variable of the equation. A point on a circle is easy to find if it shares a
/// coordinate with the centre, or nearly does.
pub fn near_value(generator: &mut Generator, var: VarId, rest: &[Step]) -> Option<i128> {
    if generator.ast.floors.is_empty()
        || generator.retries.depth == 0
        || generator.sampler.rng.random_bool(0.3)
    {
        return None;
    }
    let equation = rest.iter().find(|step| {
        matches!(&step.construct, Construct::Addend(addend) if generator.quotas[addend.id.0].owed() > 0
                && matches!(addend.term, Expr::Binary(Op::Equal | Op::And | Op::Or, _)))
            && step.uses.contains(&var)
    })?;
    let known = equation.uses.iter().filter(|used| **used < var && generator.ast.vars[used.0].is_integer());
    let near = generator.env.value(*known.choose(generator.sampler.rng)?);
    let offset = if generator.sampler.rng.random() {
        0
    } else {
        pick(generator.sampler.rng, &[3, 4, 3, 4, 5, 12, 1, 2])
    };
    Some(near.saturating_add(if generator.sampler.rng.random() { offset } else { -offset }))
}

pub fn lowered(floor: i128, by: i128) -> i128 {
    if floor == i128::MIN { floor } else { floor.saturating_sub(by) }
}
