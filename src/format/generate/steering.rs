//! What the generator keeps in order to steer collections, running values and cells of grids.

use rustc_hash::FxHashMap;

use crate::format::expr::VarId;
use crate::format::forecast::is_within;
use crate::format::values::Key;
use crate::model::Interval;

#[derive(Default)]
pub struct Steering {
    /// The range (its corridor) that each running value should stay in during this repetition, so that the
    /// later repetitions remain possible.
    pub corridors: Vec<(VarId, Interval)>,
    /// 1 while the alternatives that add are favoured, -1 while those that remove are, and otherwise 0.
    pub tide: i128,
    /// For each variable that points into a grid, the positions that it may point to.
    pub matching: FxHashMap<VarId, Vec<usize>>,
    pub vacancies: FxHashMap<VarId, Vacancies>,
    /// How to draw each variable whose lines a `require all ... for ... in` keeps refusing.
    pub crowding: FxHashMap<VarId, Crowding>,
    /// Effort that has been thrown away, but does not count towards giving up.
    pub forgiven: usize,
    /// How many members have been looked through one by one.
    pub scanned: usize,
}

impl Steering {
    pub fn allows(&self, var: VarId, range: Interval) -> bool {
        is_within(&self.corridors, var, range)
    }
}

#[derive(Clone, Copy)]
pub struct Crowding {
    pub source: VarId,
    pub is_small: bool,
}

#[derive(Default)]
pub struct Vacancies {
    /// The collection's generation, and the values in the bounds, for which the list was made.
    pub context: (usize, Vec<i128>),
    /// Every value that is free, and some that have been taken since.
    pub free: Vec<Key>,
    /// How many of the members that have left are in the list.
    pub departed: usize,
    /// Whether there were too many values to go through.
    pub is_partial: bool,
}
