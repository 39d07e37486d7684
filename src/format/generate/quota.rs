//! How far the size of the case, and each sum, may still grow.

use smallvec::SmallVec;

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

impl Quota {
    pub const UNLIMITED: Self = Self { spent: 0, ceiling: i128::MAX, share: i128::MAX, floor: i128::MIN };

    /// How much must still be added to reach the floor.
    pub fn owed(&self) -> i128 {
        if self.floor == i128::MIN { i128::MIN } else { self.floor.saturating_sub(self.spent) }
    }

    pub fn left(&self, within_size_cap: bool) -> i128 {
        (if within_size_cap { self.share.min(self.ceiling) } else { self.ceiling }).saturating_sub(self.spent)
    }
}

/// What one repetition adds to the size of the case and to each sum.
pub struct Totals {
    pub least: Vec<i128>,
    /// The most with any sizes, and with sizes kept to their cap. Empty unless a sum has a lower limit.
    pub most: Vec<[i128; 2]>,
    /// The most that it adds to each, with any sizes.
    pub highest: SmallVec<[i128; 2]>,
}
