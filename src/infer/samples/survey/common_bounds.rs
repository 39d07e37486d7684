//! Which bounds to believe on the evidence of a few samples, where many hold by chance.

use std::ops::Range;

use super::relations::{Limit, Series, Side, Visible};
use super::{Kind, Survey};
use crate::infer::samples::layout::{Base, Var};

impl Survey<'_> {
    /// How far inside a bound to keep, where the bound is a promise that statements commonly make. `gap` is the
    /// least distance that the samples show.
    pub fn slack_in_samples(
        &self,
        series: &Series,
        source: Limit,
        side: Side,
        gap: i128,
        visible: &Visible,
    ) -> Option<i128> {
        let (seen, is_size) = (series.values.len(), self.sizes.contains(&series.var));
        let strict = gap.min(1);
        let own_count = visible.within.and_then(|(_, count)| count).map(|count| count.base);
        let (other, is_length) = match source {
            Limit::Term(Base::Value(other)) => (other, false),
            Limit::Term(Base::Length(other)) => (other, true),
            Limit::Counter(_) => {
                let is_parent =
                    visible.within.and_then(|(_, count)| count).is_some_and(|count| count.offset == -1);
                let is_likely =
                    side == Side::Upper && series.least >= 0 && series.most > 1 && (is_parent || seen >= 12);
                return (is_likely && gap >= 0).then_some(strict);
            }
            Limit::Element(..) => return (gap >= 0 && seen >= 6).then_some(strict),
            _ => return None,
        };
        let bounds_size = is_length || self.sizes.contains(&other);
        let is_on_line = visible.values[visible.line_start..].contains(&other);
        let is_next = visible.values.last() == Some(&other);
        let is_repeated = visible.within.is_some() || self.trace.of(other).len() < seen;
        if gap < 0 {
            return None;
        }
        if matches!(self.kinds[series.var], Kind::String(_)) {
            return (is_length && side == Side::Upper && !is_repeated).then_some(0);
        }
        if is_on_line && is_repeated && !bounds_size {
            if let Some(corners) = self.corners_of_rectangle(&visible.line)
                && corners.contains(&series.var)
                && corners.contains(&other)
            {
                return (side == Side::Lower && other + 2 == series.var).then_some(strict);
            }
            let needed = match side {
                Side::Lower if is_next => 2,
                Side::Upper if is_next => 4,
                Side::Lower => 7,
                Side::Upper => 10,
            };
            // An index and a value are not two ends of an interval, but a small value may look like an index.
            let is_index = |var| {
                let sizes = visible.values.iter().filter(|size| self.sizes.contains(size));
                sizes
                    .filter(|&&size| own_count != Some(Base::Value(size)))
                    .any(|&size| self.stays_within(var, size))
            };
            return (seen >= needed
                && ((visible.line.len() == 2 && seen >= 2 * needed)
                    || is_index(series.var)
                    || !is_index(other)))
            .then_some(strict);
        }
        match side {
            Side::Lower => {
                (is_next && is_on_line && !is_repeated && !bounds_size && seen >= 2).then_some(strict)
            }
            Side::Upper if series.least < -1 => None,
            // Of two sizes, the second is held down only where it counts a choice among the first.
            Side::Upper if is_size => (self.counts_elements.contains(&series.var) && seen >= 2).then_some(0),
            Side::Upper => {
                let is_first = visible.values.first() == Some(&other);
                let is_own = own_count == Some(Base::Value(other)) || self.counts_queries.contains(&other);
                let is_from_zero = series.least == 0 && bounds_size && is_repeated;
                // Residues and positions stay below a modulus or a length, where an index reaches its count.
                let is_below_limit = !bounds_size && is_repeated;
                (is_first || !is_own).then_some(if is_from_zero || is_below_limit { strict } else { 0 })
            }
        }
    }

    /// Four values of a line that are the lower and then the upper corner of a rectangle, and not two intervals.
    fn corners_of_rectangle(&self, line: &Range<Var>) -> Option<Range<Var>> {
        let never_falls = |one: Var, other: Var| {
            let mut pairs = self.trace.of(one).iter().zip(self.trace.of(other));
            self.is_integer(one)
                && self.is_integer(other)
                && pairs.all(|(one, other)| one.value() <= other.value())
        };
        let is_first = |&x: &Var| {
            never_falls(x, x + 2)
                && never_falls(x + 1, x + 3)
                && !(never_falls(x, x + 1) && never_falls(x + 2, x + 3))
        };
        (line.start..line.end.saturating_sub(3)).find(is_first).map(|x| x..x + 4)
    }

    fn stays_within(&self, var: Var, size: Var) -> bool {
        self.trace.of(var).iter().all(|seen| Some(seen.value()) <= self.trace.latest(size, seen.at).value())
    }
}
