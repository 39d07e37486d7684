//! Shares the room in a case, and the limit of each sum, among the repetitions of a block.

use rand::prelude::*;

use super::draw::Extreme;
use super::forecast::Sizes;
use super::{Generator, Mode, Result};
use crate::format::ast::{Step, VarId, to_count};

/// The values that repetitions of free size share, where no `sum` line limits them.
pub const SHARED_ROOM: i128 = 1_000_000;

/// How far a total has got, and how far it may go by the end of the current repetition.
#[derive(Clone, Copy)]
pub struct Quota {
    pub spent: i128,
    pub ceiling: i128,
    /// The repetition's fair share of the total, which is passed only where the format needs more.
    pub share: i128,
}

impl Quota {
    pub const UNLIMITED: Self = Self { spent: 0, ceiling: i128::MAX, share: i128::MAX };

    pub fn left(&self, within_size_cap: bool) -> i128 {
        (if within_size_cap { self.share.min(self.ceiling) } else { self.ceiling }).saturating_sub(self.spent)
    }
}

impl Generator<'_> {
    /// The least that one repetition adds to the size of the case and to each sum.
    pub fn least_totals(&mut self, body: &[Step], first_var: VarId) -> Vec<i128> {
        let estimate = self.forecaster(first_var, Sizes::Any).walk(body);
        let mut least: Vec<i128> =
            estimate.iter().flat_map(|estimate| &estimate.totals).map(|total| total.lo).collect();
        least.resize(self.quotas.len(), 0);
        least[0] = least[0].max(1);
        least
    }

    /// Runs `body` for each repetition, holding back from every sum what the later ones need.
    pub fn each_repetition(
        &mut self,
        count: usize,
        least: &[i128],
        mut body: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        self.check_room(count.saturating_mul(to_count(least[0])))?;
        let (outer, step) = (self.quotas.clone(), self.step);
        let is_careful = self.mode != Mode::Plain;
        // A sum of lengths may call for more room than repetitions get by default.
        let sums = outer.iter().zip(least).skip(1).filter(|(_, least)| is_careful && **least > 0);
        let wanted =
            sums.map(|(quota, _)| quota.left(true)).min().unwrap_or(0).clamp(SHARED_ROOM, 10 * SHARED_ROOM);
        let room = outer[0].share.min(outer[0].spent + wanted);
        let shares_evenly =
            self.draw.extreme().map_or_else(|| self.rng.random_bool(0.7), |kind| kind == Extreme::ManyTests);
        let outcome = (0..count).try_for_each(|position| {
            let later = (count - position - 1) as i128;
            for (sum, ((quota, outer), &least)) in self.quotas.iter_mut().zip(&outer).zip(least).enumerate() {
                let reserved = least.saturating_mul(later);
                let share = if sum == 0 && count > 1 { room } else { outer.share };
                quota.ceiling = outer.ceiling.saturating_sub(reserved);
                quota.share = match sum == 0 || is_careful || (shares_evenly && least >= 0) {
                    true => quota
                        .spent
                        .saturating_add((share.saturating_sub(quota.spent) / (later + 1)).max(least)),
                    false => share.saturating_sub(reserved),
                };
            }
            let spent = self.quotas[0].spent;
            self.step = step;
            body(self, position)?;
            self.step = step;
            self.spend((self.quotas[0].spent == spent).into())
        });
        for (quota, outer) in self.quotas.iter_mut().zip(outer) {
            *quota = Quota { spent: quota.spent, ..outer };
        }
        outcome
    }
}
