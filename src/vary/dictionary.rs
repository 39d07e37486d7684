//! The numbers and words that stand in the programs, and the values that they suggest.

use rand::prelude::*;

use crate::model::{CaseRng, Interval};
use crate::patterns::pick;

/// Where machine integers and floating-point numbers run out. Any program may depend on these.
const MACHINE_LIMITS: [i128; 7] = [1 << 8, 1 << 15, 1 << 16, 1 << 24, 1 << 31, 1 << 32, 1 << 53];
/// A derived number is often out of range, so up to this many are tried.
const TRIES: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub numbers: Vec<i128>,
    /// The numbers of each line that has several, as a date or a special case does.
    pub rows: Vec<Vec<i128>>,
    pub words: Vec<String>,
}

impl Dictionary {
    /// A literal, or a neighbour, a multiple or a simple combination of literals, if one is found in `range`.
    pub fn number(&self, rng: &mut CaseRng, range: Interval) -> Option<i128> {
        (0..TRIES).filter_map(|_| self.derived(rng, range)).find(|&value| range.contains(value))
    }

    fn derived(&self, rng: &mut CaseRng, range: Interval) -> Option<i128> {
        let mut literal = || self.numbers.choose(rng).copied().filter(|_| rng.random_bool(0.9));
        let (one, other) = (literal(), literal());
        let (one, other) = (one.unwrap_or_else(|| pick(rng, &MACHINE_LIMITS)), other.unwrap_or(2));
        let most_times = (range.abs().hi / one.abs().max(1)).max(1);
        let value = match rng.random_range(0..20) {
            0..8 => one,
            8 | 9 => one.checked_mul(rng.random_range(2..=4))?,
            10 => one.checked_mul(rng.random_range(1..=most_times.min(100)))?,
            11 => one.checked_mul(rng.random_range(1..=most_times))?,
            12 => one.checked_mul(most_times)?,
            13 => one / rng.random_range(2..=4),
            14 => one.checked_add(other)?,
            15 => one.checked_sub(other)?,
            16 => one.checked_mul(other)?,
            17 => one.checked_div(other)?,
            18 => one.abs().isqrt(),
            _ => one.checked_mul(one)?,
        };
        let value = value.checked_add(pick(rng, &[0, 0, 0, 0, 0, 1, 1, -1, -1, 2, -2]))?;
        Some(if range.lo < 0 && rng.random_bool(0.4) { value.checked_neg()? } else { value })
    }
}
