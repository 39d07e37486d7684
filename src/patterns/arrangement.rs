//! The order and direction in which the pairs of a pattern are written.

use rand::prelude::*;

use crate::model::{CaseRng, Interval};

/// How the pairs of a pattern are put into a list.
#[derive(Clone, Copy)]
pub struct Arrangement {
    /// The two ends of each pair change places.
    pub is_turned: bool,
    pub is_backwards: bool,
    pub is_shuffled: bool,
    /// The labels count down instead of up.
    pub is_mirrored: bool,
    /// In a list of operations, the first half builds the pattern and the second asks about it.
    pub leaves_half: bool,
    /// Those questions are about the last label and the middle, and not the first and the last.
    pub asks_last: bool,
    /// The queries on a graph are all about its first two labels, where patterns have their hubs.
    pub asks_hubs: bool,
}

impl Arrangement {
    pub const PLAIN: Self = Self {
        is_turned: false,
        is_backwards: false,
        is_shuffled: false,
        is_mirrored: false,
        leaves_half: true,
        asks_last: false,
        asks_hubs: false,
    };

    pub fn random(rng: &mut CaseRng) -> Self {
        let [is_turned, is_backwards, is_shuffled, is_mirrored, leaves_half, asks_last, asks_hubs] =
            [0.5, 0.3, 0.15, 0.2, 0.5, 0.3, 0.1].map(|share| rng.random_bool(share));
        Self { is_turned, is_backwards, is_shuffled, is_mirrored, leaves_half, asks_last, asks_hubs }
    }

    /// The first two of the labels that a pattern uses.
    pub fn hubs(self, labels: Interval) -> [i128; 2] {
        if self.is_mirrored { [labels.hi, labels.hi - 1] } else { [labels.lo, labels.lo + 1] }
    }
}
