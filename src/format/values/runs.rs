//! A set of integers held as its runs of neighbours, so that the nearest value it lacks is found at once.

use std::collections::BTreeMap;

use crate::model::Interval;

/// The first value of each run, with its last.
#[derive(Clone, Default)]
pub struct Runs(BTreeMap<i128, i128>);

impl Runs {
    /// The run that holds a value, if the set has it.
    pub fn around(&self, value: i128) -> Option<Interval> {
        let (&lo, &hi) = self.0.range(..=value).next_back()?;
        (value <= hi).then_some(Interval::new(lo, hi))
    }

    /// `value` must not be in the set.
    pub fn insert(&mut self, value: i128) {
        let lo = value.checked_sub(1).and_then(|below| self.around(below)).map_or(value, |run| run.lo);
        let hi = value.checked_add(1).and_then(|above| self.0.remove(&above)).unwrap_or(value);
        self.0.insert(lo, hi);
    }

    pub fn remove(&mut self, value: i128) {
        let Some(run) = self.around(value) else { return };
        self.0.remove(&run.lo);
        self.0.extend((run.lo < value).then(|| (run.lo, value - 1)));
        self.0.extend((value < run.hi).then(|| (value + 1, run.hi)));
    }
}
