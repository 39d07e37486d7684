//! The room that a sequence is to fill, and the raw values that patterns build on.

use rand::prelude::*;

use super::{pick, uniform};
use crate::model::{CaseRng, Interval};

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub len: usize,
    /// For characters, these are their positions among those allowed.
    pub range: Interval,
    /// How many values stand in one row, as in a grid. It is at least 1.
    pub row: usize,
}

impl Frame {
    /// The value at each position.
    pub(super) fn each(self, value: impl FnMut(usize) -> i128) -> Vec<i128> {
        (0..self.len).map(value).collect()
    }

    /// So many steps up from the allowed value that is nearest to zero.
    pub(super) fn above_zero(self, steps: i128) -> i128 {
        self.range.clamp(0).saturating_add(steps)
    }

    /// A bound, a small value or any value.
    pub(super) fn any(self, rng: &mut CaseRng) -> i128 {
        let (small, whole) = (uniform(rng, self.range.near_zero(9)), uniform(rng, self.range));
        pick(rng, &[self.range.lo, self.range.hi, small, small, whole, whole])
    }

    /// Two values, different if the range allows it.
    pub(super) fn two(self, rng: &mut CaseRng) -> [i128; 2] {
        let [first, second] = if rng.random() {
            [0, 1].map(|steps| self.above_zero(steps))
        } else {
            [self.any(rng), self.any(rng)]
        };
        let other = if first == self.range.lo { self.range.hi } else { self.range.lo };
        let mut both = [first, if second == first || !self.range.contains(second) { other } else { second }];
        both.shuffle(rng);
        both
    }

    /// Two values, of which the second stands at the positions that `is_second` accepts.
    pub(super) fn binary(self, rng: &mut CaseRng, is_second: impl Fn(usize) -> bool) -> Vec<i128> {
        let both = self.two(rng);
        self.each(|at| both[usize::from(is_second(at))])
    }

    /// A random sequence of three values. It starts with two different ones, so that a short period shows.
    pub(super) fn few_values(self, rng: &mut CaseRng) -> Vec<i128> {
        let ([first, second], third) = (self.two(rng), self.any(rng));
        let few = [first, second, first, second, third];
        self.each(|at| if at < 2 { few[at] } else { pick(rng, &few) })
    }

    /// Values that rise: one by one from the bottom or to the top, or evenly over the whole range.
    pub(super) fn rising(self, rng: &mut CaseRng) -> Vec<i128> {
        let (len, width) = (self.len as i128, self.range.width().min(1 << 100) as i128);
        match rng.random_range(0..5) {
            start @ 0..2 => self.each(|at| self.above_zero(start + at as i128)),
            2 => self.each(|at| self.range.hi.saturating_sub(len - 1 - at as i128)),
            _ => self.each(|at| self.range.lo + width * at as i128 / (len - 1).max(1)),
        }
    }

    /// A magnitude from 2 up to the largest allowed: the largest half of the time, and else any number of bits.
    pub(super) fn ceiling(self, rng: &mut CaseRng) -> i128 {
        let most = self.range.hi.clamp(2, i64::MAX.into());
        if rng.random() { most } else { (most >> rng.random_range(0..most.ilog2())).max(2) }
    }
}
