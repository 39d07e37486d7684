//! Shares the room in a case, and the limit of each sum, among the repetitions of a block.

use rand::prelude::*;

use super::floors::{self, Schedule};
use super::generator::{Generator, Mode, Result};
use super::quota::{Quota, Totals};
use super::tuning::SHARED_ROOM;
use crate::format::ast::Step;
use crate::format::draw::Extreme;
use crate::format::expr::VarId;
use crate::format::forecast::{self, Estimate, Sizes};
use crate::format::values::to_count;

/// Forecasts any one repetition of the current step.
pub fn totals_of_one(generator: &mut Generator, body: &[Step], first_var: VarId) -> Totals {
    let (step, has_floors) = (generator.step, !generator.ast.floors.is_empty());
    let mut forecast = |sizes| {
        let mut forecaster = generator.forecaster(first_var, sizes);
        forecaster.widen(step);
        forecast::walk(&mut forecaster, body)
    };
    let estimate = forecast(Sizes::Any);
    let capped = has_floors.then(|| forecast(Sizes::Capped));
    let highest =
        |estimate: &Option<Estimate>, sum: usize| estimate.as_ref().map_or(0, |it| it.totals[sum].hi);
    let each = |capped| {
        (0..generator.quotas.len()).map(|sum| [highest(&estimate, sum), highest(&capped, sum)]).collect()
    };
    let most = capped.map_or_else(Vec::new, each);
    let mut least: Vec<i128> =
        estimate.iter().flat_map(|estimate| &estimate.totals).map(|total| total.lo).collect();
    least.resize(generator.quotas.len(), 0);
    least[0] = least[0].max(1);
    Totals { least, most, highest: (0..generator.quotas.len()).map(|sum| highest(&estimate, sum)).collect() }
}

/// How many values some repetitions may share, when the format allows them up to `most` together.
/// A case on the upper bounds takes them all if they fit, and otherwise says that they do not.
pub fn shared_room(generator: &mut Generator, most: i128) -> i128 {
    if generator.sampler.draw.uncapped_extreme().is_none() || most <= SHARED_ROOM {
        return SHARED_ROOM;
    }
    if most <= generator.quotas[0].left(true) {
        // An even share is rounded down, and a value that is not drawn yet may be forecast too low.
        return most.saturating_mul(2);
    }
    generator.sizes.note_crowding(generator.step);
    SHARED_ROOM
}

/// About the most values that `count` repetitions can hold, where a sum may limit them.
fn most_values(generator: &Generator, count: usize, totals: &Totals) -> i128 {
    let sums = generator.quotas.iter().zip(&totals.highest).skip(1).filter(|(_, most)| **most > 0);
    let full = sums.map(|(quota, most)| (quota.left(false).max(0) / most).saturating_add(1));
    totals.highest[0].saturating_mul(full.fold(count as i128, i128::min))
}

/// Runs `body` for each repetition, holding back from every sum what the later ones need.
pub fn each_repetition<'f>(
    generator: &mut Generator<'f>,
    count: usize,
    totals: &Totals,
    mut body: impl FnMut(&mut Generator<'f>, usize) -> Result<()>,
) -> Result<()> {
    let (least, mut schedule) = (&totals.least, Schedule::default());
    generator.check_room(count.saturating_mul(to_count(least[0])))?;
    let (outer, step) = (generator.quotas.clone(), generator.step);
    let is_careful = generator.retries.mode != Mode::Plain;
    // A sum of lengths may call for more room than repetitions get by default.
    let sums = outer.iter().zip(least).skip(1).filter(|(_, least)| is_careful && **least > 0);
    let wanted =
        sums.map(|(quota, _)| quota.left(true)).min().unwrap_or(0).clamp(SHARED_ROOM, 10 * SHARED_ROOM);
    let is_free = count > 1 && totals.highest[0] > least[0];
    let shared = if is_free { shared_room(generator, most_values(generator, count, totals)) } else { 0 };
    let room = outer[0].share.min(outer[0].spent + wanted.max(shared));
    let shares_evenly = generator
        .sampler
        .draw
        .extreme()
        .map_or_else(|| generator.sampler.rng.random_bool(0.7), |kind| kind == Extreme::ManyTests);
    // This gives one long repetition among many short ones.
    let first_takes_room = generator.sampler.draw.uncapped_extreme() == Some(Extreme::Highest);
    let outcome = (0..count).try_for_each(|position| {
        let later = (count - position - 1) as i128;
        for (sum, ((quota, outer), &least)) in generator.quotas.iter_mut().zip(&outer).zip(least).enumerate()
        {
            let reserved = least.saturating_mul(later);
            let share = if sum == 0 && count > 1 { room } else { outer.share };
            quota.ceiling = outer.ceiling.saturating_sub(reserved);
            quota.share = match (sum == 0 && !first_takes_room) || is_careful || (shares_evenly && least >= 0)
            {
                true => {
                    quota.spent.saturating_add((share.saturating_sub(quota.spent) / (later + 1)).max(least))
                }
                false => share.saturating_sub(reserved),
            };
        }
        let spent = generator.quotas[0].spent;
        generator.step = step;
        match totals.most.is_empty() {
            true => body(generator, position)?,
            false => floors::towards_floors(generator, &mut schedule, &outer, totals, later, |it| {
                body(it, position)
            })?,
        }
        generator.step = step;
        generator.spend((generator.quotas[0].spent == spent).into())
    });
    for (quota, outer) in generator.quotas.iter_mut().zip(outer) {
        *quota = Quota { spent: quota.spent, ..outer };
    }
    outcome
}
