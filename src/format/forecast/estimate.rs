//! What a forecast knows: of one variable, and of some steps together.

use smallvec::SmallVec;

use crate::model::Interval;

pub const ONE: Interval = Interval::point(1);

/// What is known of a variable that has no value yet.
#[derive(Clone, Copy)]
pub struct VarBounds {
    /// The range of the value, or of each element.
    pub value: Interval,
    pub len: Interval,
    pub items: Interval,
}

impl VarBounds {
    pub const fn of(value: Interval) -> Self {
        Self::many(value, ONE)
    }

    pub const fn many(value: Interval, len: Interval) -> Self {
        Self { value, len, items: len }
    }
}

/// The range of what some steps can write.
#[derive(Clone)]
pub struct Estimate {
    /// What they add to the size of the case, and to each sum.
    pub totals: SmallVec<[Interval; 2]>,
    /// At most how many different texts they can make.
    pub variety: i128,
    /// At least how many values a reader counts in them.
    pub fewest_values: i128,
}

impl Estimate {
    pub fn add(&mut self, inner: &Self, times: Interval) {
        for (total, inner) in self.totals.iter_mut().zip(&inner.totals) {
            *total = total.plus(inner.times(times));
        }
        self.variety = i128::MAX;
        self.fewest_values = self.fewest_values.saturating_add(inner.fewest_values.saturating_mul(times.lo));
    }

    /// Adds `count` repetitions of a body, which is `None` if it is impossible.
    pub fn repeat(&mut self, body: Option<Self>, count: Interval, distinct: bool) -> Option<()> {
        let Some(mut inner) = body else { return (count.lo == 0).then_some(()) };
        // A repetition takes time even where it holds no value.
        inner.totals[0] = Interval::new(inner.totals[0].lo.max(1), inner.totals[0].hi.max(1));
        self.add(&inner, count);
        (!distinct || count.lo <= inner.variety).then_some(())
    }

    pub fn add_values(&mut self, values: Interval, variety: i128) {
        self.totals[0] = self.totals[0].plus(values);
        self.fewest_values = self.fewest_values.saturating_add(values.lo);
        self.variety = self.variety.saturating_mul(variety);
    }

    pub fn either(mut self, other: Self) -> Self {
        self.totals.iter_mut().zip(other.totals).for_each(|(total, other)| *total = total.join(other));
        self.fewest_values = self.fewest_values.min(other.fewest_values);
        self
    }
}
