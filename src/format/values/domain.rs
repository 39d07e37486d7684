//! The set of values that an item may take, once its bounds are known.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::sieve::Sieve;
use crate::model::Interval;

/// Disjoint ranges, in the order written: a class's order decides which character is simpler.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Domain {
    ranges: SmallVec<[Interval; 1]>,
    /// Where only some values of the ranges are members. The ends of each range always are.
    sieve: Option<Arc<Sieve>>,
}

/// Written by hand for speed: a domain is cloned for every value, and `derive` would copy range by range.
impl Clone for Domain {
    fn clone(&self) -> Self {
        Self { ranges: SmallVec::from_slice(&self.ranges), sieve: self.sieve.clone() }
    }
}

impl From<Interval> for Domain {
    fn from(range: Interval) -> Self {
        Self { ranges: if range.is_empty() { smallvec![] } else { smallvec![range] }, sieve: None }
    }
}

impl Domain {
    /// Appends the values of `range` that are not here yet.
    pub fn add(&mut self, range: Interval) {
        let fresh = self.ranges.iter().fold(Self::from(range), |fresh, &old| fresh.without(old));
        self.ranges.extend(fresh.ranges);
    }

    /// The members that pass a sieve, which takes the place of any other.
    pub fn sieved(&self, sieve: Arc<Sieve>) -> Self {
        let tightened =
            |range: &Interval| Interval::new(sieve.up(range.lo)?, sieve.down(range.hi)?).nonempty();
        Self { ranges: self.ranges.iter().filter_map(tightened).collect(), sieve: Some(sieve) }
    }

    pub fn sieve(&self) -> Option<&Sieve> {
        self.sieve.as_deref()
    }

    /// What `bounds` leave of one of its ranges.
    fn part(&self, range: Interval, bounds: Interval) -> Option<Interval> {
        let part = range.meet(bounds).nonempty()?;
        let Some(sieve) = &self.sieve else { return Some(part) };
        let lo = if part.lo == range.lo { part.lo } else { sieve.up(part.lo)? };
        Interval::new(lo, if part.hi == range.hi { part.hi } else { sieve.down(part.hi)? }).nonempty()
    }

    /// The slots of one of its ranges. Without a sieve, each value is its own slot.
    fn slots(&self, range: Interval) -> Interval {
        self.sieve().map_or(range, |sieve| Interval::new(sieve.slot(range.lo), sieve.slot(range.hi)))
    }

    pub fn without(&self, hole: Interval) -> Self {
        let below = hole.lo.checked_sub(1).map(|hi| Interval::new(i128::MIN, hi));
        let above = hole.hi.checked_add(1).map(|lo| Interval::new(lo, i128::MAX));
        let sides =
            |range: Interval| [below, above].into_iter().filter_map(move |side| self.part(range, side?));
        Self { ranges: self.ranges.iter().copied().flat_map(sides).collect(), sieve: self.sieve.clone() }
    }

    pub fn within(&self, bounds: Interval) -> Self {
        let ranges = self.ranges.iter().filter_map(|&range| self.part(range, bounds)).collect();
        Self { ranges, sieve: self.sieve.clone() }
    }

    pub fn ranges(&self) -> &[Interval] {
        &self.ranges
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// How many values it holds, or `i128::MAX` if more. Of a wide range of primes it is an upper bound.
    pub fn count(&self) -> i128 {
        self.ranges
            .iter()
            .map(|&range| self.slots(range))
            .fold(0, |count: i128, range| count.saturating_add_unsigned(range.width()).saturating_add(1))
    }

    pub fn hull(&self) -> Interval {
        self.ranges.iter().copied().reduce(Interval::join).unwrap_or(Interval::new(1, 0))
    }

    pub fn contains(&self, value: i128) -> bool {
        self.ranges.iter().any(|range| range.contains(value))
            && self.sieve().is_none_or(|sieve| sieve.contains(value))
    }

    pub fn holds(&self, character: char) -> bool {
        self.contains(code(character))
    }

    /// The member nearest to `value`, the higher of two.
    pub fn nearest(&self, value: i128) -> Option<i128> {
        if self.sieve.is_some() {
            let above = self.at_least(value);
            let below = if above == Some(value) { None } else { self.at_most(value) };
            return above.into_iter().chain(below).min_by_key(|member| member.abs_diff(value));
        }
        let clamped = self.ranges.iter().map(|range| range.clamp(value));
        clamped.min_by_key(|&member| (member.abs_diff(value), member < value))
    }

    /// The least member that is at least `value`.
    pub fn at_least(&self, value: i128) -> Option<i128> {
        let bounds = Interval::new(value, i128::MAX);
        self.ranges.iter().filter_map(|&range| Some(self.part(range, bounds)?.lo)).min()
    }

    /// The greatest member that is at most `value`.
    pub fn at_most(&self, value: i128) -> Option<i128> {
        let bounds = Interval::new(i128::MIN, value);
        self.ranges.iter().filter_map(|&range| Some(self.part(range, bounds)?.hi)).max()
    }

    /// The positions, counted from the member nearest to zero, and the position of that member.
    pub fn positions_from_zero(&self) -> (Interval, i128) {
        let zero = self.position(self.nearest(0).unwrap_or(0));
        (Interval::new(-zero, (self.count() - 1 - zero).max(-zero)), zero)
    }

    /// The member at a position; the first or the last for a position outside.
    pub fn at(&self, position: i128) -> i128 {
        let mut left = position.max(0).unsigned_abs();
        for range in &self.ranges {
            let slots = self.slots(*range);
            if left <= slots.width() {
                let slot = slots.lo.saturating_add_unsigned(left);
                return self
                    .sieve()
                    .map_or(slot, |sieve| range.clamp(sieve.member(slot).unwrap_or(range.hi)));
            }
            left -= slots.width() + 1;
        }
        self.ranges.last().map_or(0, |range| range.hi)
    }

    pub fn position(&self, member: i128) -> i128 {
        let mut before: i128 = 0;
        for range in &self.ranges {
            if range.contains(member) {
                return before.saturating_add_unsigned(self.slots(Interval::new(range.lo, member)).width());
            }
            before = before.saturating_add_unsigned(self.slots(*range).width()).saturating_add(1);
        }
        before
    }
}

/// Characters are held as their code points.
pub fn code(character: char) -> i128 {
    u32::from(character).into()
}

pub fn character(code: i128) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

pub fn to_count(value: i128) -> usize {
    usize::try_from(value.max(0)).unwrap_or(usize::MAX)
}
