//! Shares the room in a case, and the limit of each sum, among the repetitions of a block.

use rand::prelude::*;
use smallvec::SmallVec;

use super::draw::Extreme;
use super::estimate::Estimate;
use super::floors::Schedule;
use super::forecast::Sizes;
use super::{Generator, Mode, Result};
use crate::format::ast::{Step, VarId, to_count};

/// The values that repetitions of free size share, unless a case on the upper bounds has room for them all.
const SHARED_ROOM: i128 = 1_000_000;

/// How far a total has got, and how far it may go by the end of the current repetition.
#[derive(Clone, Copy)]
pub struct Quota {
    pub spent: i128,
    pub ceiling: i128,
    /// The repetition's fair share of the total, which is passed only where the format needs more.
    pub share: i128,
    /// What it must have reached by the end of the current block.
    pub floor: i128,
}

/// What one repetition adds to the size of the case and to each sum.
pub struct Totals {
    pub least: Vec<i128>,
    /// The most with any sizes, and with sizes kept to their cap. Empty unless a sum has a lower limit.
    pub most: Vec<[i128; 2]>,
    /// The most that it adds to each, with any sizes.
    highest: SmallVec<[i128; 2]>,
}

impl Quota {
    pub const UNLIMITED: Self = Self { spent: 0, ceiling: i128::MAX, share: i128::MAX, floor: i128::MIN };

    /// What it still lacks of its floor.
    pub fn owed(&self) -> i128 {
        if self.floor == i128::MIN { i128::MIN } else { self.floor.saturating_sub(self.spent) }
    }

    pub fn left(&self, within_size_cap: bool) -> i128 {
        (if within_size_cap { self.share.min(self.ceiling) } else { self.ceiling }).saturating_sub(self.spent)
    }
}

impl Generator<'_> {
    /// Forecasts any one repetition of the current step.
    pub fn totals(&mut self, body: &[Step], first_var: VarId) -> Totals {
        let (step, has_floors) = (self.step, !self.format.floors.is_empty());
        let mut forecast = |sizes| {
            let mut forecaster = self.forecaster(first_var, sizes);
            forecaster.widen(step);
            forecaster.walk(body)
        };
        let estimate = forecast(Sizes::Any);
        let capped = has_floors.then(|| forecast(Sizes::Capped));
        let highest =
            |estimate: &Option<Estimate>, sum: usize| estimate.as_ref().map_or(0, |it| it.totals[sum].hi);
        let each = |capped| {
            (0..self.quotas.len()).map(|sum| [highest(&estimate, sum), highest(&capped, sum)]).collect()
        };
        let most = capped.map_or_else(Vec::new, each);
        let mut least: Vec<i128> =
            estimate.iter().flat_map(|estimate| &estimate.totals).map(|total| total.lo).collect();
        least.resize(self.quotas.len(), 0);
        least[0] = least[0].max(1);
        Totals { least, most, highest: (0..self.quotas.len()).map(|sum| highest(&estimate, sum)).collect() }
    }

    /// How many values some repetitions may share, when the format allows them up to `most` together.
    /// A case on the upper bounds takes them all if they fit, and otherwise says that they do not.
    pub fn shared_room(&mut self, most: i128) -> i128 {
        if self.draw.uncapped_extreme().is_none() || most <= SHARED_ROOM {
            return SHARED_ROOM;
        }
        if most <= self.quotas[0].left(true) {
            // An even share is rounded down, and a value that is not drawn yet may be forecast too low.
            return most.saturating_mul(2);
        }
        self.sizes.note_crowding(self.step);
        SHARED_ROOM
    }

    /// About the most values that `count` repetitions can hold, where a sum may limit them.
    fn most_values(&self, count: usize, totals: &Totals) -> i128 {
        let sums = self.quotas.iter().zip(&totals.highest).skip(1).filter(|(_, most)| **most > 0);
        let full = sums.map(|(quota, most)| (quota.left(false).max(0) / most).saturating_add(1));
        totals.highest[0].saturating_mul(full.fold(count as i128, i128::min))
    }

    /// Runs `body` for each repetition, holding back from every sum what the later ones need.
    pub fn each_repetition(
        &mut self,
        count: usize,
        totals: &Totals,
        mut body: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let (least, mut schedule) = (&totals.least, Schedule::default());
        self.check_room(count.saturating_mul(to_count(least[0])))?;
        let (outer, step) = (self.quotas.clone(), self.step);
        let is_careful = self.mode != Mode::Plain;
        // A sum of lengths may call for more room than repetitions get by default.
        let sums = outer.iter().zip(least).skip(1).filter(|(_, least)| is_careful && **least > 0);
        let wanted =
            sums.map(|(quota, _)| quota.left(true)).min().unwrap_or(0).clamp(SHARED_ROOM, 10 * SHARED_ROOM);
        let is_free = count > 1 && totals.highest[0] > least[0];
        let shared = if is_free { self.shared_room(self.most_values(count, totals)) } else { 0 };
        let room = outer[0].share.min(outer[0].spent + wanted.max(shared));
        let shares_evenly =
            self.draw.extreme().map_or_else(|| self.rng.random_bool(0.7), |kind| kind == Extreme::ManyTests);
        // This gives one long repetition among many short ones.
        let first_takes_room = self.draw.uncapped_extreme() == Some(Extreme::Highest);
        let outcome = (0..count).try_for_each(|position| {
            let later = (count - position - 1) as i128;
            for (sum, ((quota, outer), &least)) in self.quotas.iter_mut().zip(&outer).zip(least).enumerate() {
                let reserved = least.saturating_mul(later);
                let share = if sum == 0 && count > 1 { room } else { outer.share };
                quota.ceiling = outer.ceiling.saturating_sub(reserved);
                quota.share =
                    match (sum == 0 && !first_takes_room) || is_careful || (shares_evenly && least >= 0) {
                        true => quota
                            .spent
                            .saturating_add((share.saturating_sub(quota.spent) / (later + 1)).max(least)),
                        false => share.saturating_sub(reserved),
                    };
            }
            let spent = self.quotas[0].spent;
            self.step = step;
            match totals.most.is_empty() {
                true => body(self, position)?,
                false => {
                    self.towards_floors(&mut schedule, &outer, totals, later, |it| body(it, position))?
                }
            }
            self.step = step;
            self.spend((self.quotas[0].spent == spent).into())
        });
        for (quota, outer) in self.quotas.iter_mut().zip(outer) {
            *quota = Quota { spent: quota.spent, ..outer };
        }
        outcome
    }
}
