//! What a set or a multiset holds. No operation takes time in proportion to its size.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::boxes::Boxes;
use super::key::Key;
use super::runs::Runs;
use crate::model::Interval;

/// `holds_within` counts members only in ranges narrower than this, so that it stays quick.
const COUNTED: u128 = 256;

#[derive(Clone, Default)]
pub struct Collection {
    /// How often each member occurs.
    counts: IndexMap<Key, usize, FxBuildHasher>,
    len: usize,
    /// The members in order, kept only where an expression asks for them.
    ordered: Option<BTreeSet<i128>>,
    /// The first value of each member in rising order, once it has been asked for.
    sorted: OnceLock<Arc<[i128]>>,
    /// For the first two values of a key, a range that holds all there have been.
    hulls: [Option<Interval>; 2],
    /// Each member that was removed, in order. It may have been added again since.
    pub departed: Vec<Key>,
    /// How often the collection has been declared anew.
    pub generation: usize,
    /// An index of the members, built when a `require all` first searches them. It may hold removed ones.
    boxes: Option<Boxes>,
    /// The members of a collection of single values, once a value that it lacks has been sought.
    runs: Option<Runs>,
    /// The members that the next try at a rule must suit, the latest first. A rule is known by the number of
    /// its first variable.
    pub pending: Vec<(usize, Key)>,
    /// How many generated lines a rule has refused.
    pub refusals: usize,
}

impl Collection {
    pub fn reset(&mut self, is_ordered: bool) {
        let ordered = is_ordered.then(BTreeSet::new);
        *self = Self { ordered, generation: self.generation + 1, ..Self::default() };
    }

    /// The members, each as often as it occurs.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The different members. The newer ones are mostly nearer the end.
    pub fn members(&self) -> &indexmap::map::Slice<Key, usize> {
        self.counts.as_slice()
    }

    pub fn contains(&self, key: &[i128]) -> bool {
        self.counts.contains_key(key)
    }

    pub fn hull(&self, column: usize) -> Option<Interval> {
        self.hulls.get(column).copied().flatten()
    }

    pub fn extreme(&self, is_max: bool) -> Option<i128> {
        self.ordered.as_ref().and_then(|all| if is_max { all.last() } else { all.first() }).copied()
    }

    /// Whether some and whether all of the values in a range may be members, as the range of a condition.
    pub fn holds_within(&self, range: Interval) -> Interval {
        let (Some(ordered), false) = (&self.ordered, range.is_empty()) else { return Interval::new(0, 1) };
        let mut within = ordered.range(range.lo..=range.hi);
        let is_full = range.width() < COUNTED && within.clone().count() as u128 > range.width();
        Interval::new(is_full.into(), within.next().is_some().into())
    }

    pub fn sorted(&self) -> Arc<[i128]> {
        Arc::clone(self.sorted.get_or_init(|| {
            let mut values: Vec<i128> = self.counts.keys().map(|key| key[0]).collect();
            values.sort_unstable();
            values.into()
        }))
    }

    /// The neighbouring members that `value` is among, if it is a member. Each member must be a single value.
    pub fn run_around(&mut self, value: i128) -> Option<Interval> {
        let all = || {
            let mut runs = Runs::default();
            self.counts.keys().for_each(|key| runs.insert(key[0]));
            runs
        };
        self.runs.get_or_insert_with(all).around(value)
    }

    pub fn has_runs(&self) -> bool {
        self.runs.is_some()
    }

    /// Takes the boxes out for a search, until `put_back`. They are rebuilt if most of their members were
    /// removed.
    pub fn take_boxes(&mut self, leading: Option<usize>) -> Boxes {
        let kept = self.boxes.take().filter(|boxes| boxes.len() <= 2 * self.counts.len());
        kept.unwrap_or_else(|| Boxes::new(self.counts.keys().cloned().collect(), leading))
    }

    pub fn put_back(&mut self, boxes: Boxes) {
        self.boxes = Some(boxes);
    }

    /// Returns whether the collection has changed.
    pub fn insert(&mut self, key: &Key, may_repeat: bool) -> bool {
        let count = self.counts.entry(key.clone()).or_default();
        if *count > 0 && !may_repeat {
            return false;
        }
        *count += 1;
        if let (1, Some(boxes)) = (*count, &mut self.boxes) {
            boxes.extend(vec![key.clone()]);
        }
        if let (1, Some(runs)) = (*count, &mut self.runs) {
            runs.insert(key[0]);
        }
        self.len += 1;
        self.sorted.take();
        self.ordered.iter_mut().for_each(|all| all.extend(key.first()));
        for (hull, value) in self.hulls.iter_mut().zip(key.iter().copied().map(Interval::point)) {
            *hull = Some(hull.map_or(value, |hull| hull.join(value)));
        }
        true
    }

    /// Removes one occurrence. Returns whether there was one.
    pub fn remove(&mut self, key: &Key) -> bool {
        let Some((position, _, count)) = self.counts.get_full_mut(key) else { return false };
        *count -= 1;
        self.len -= 1;
        if *count == 0 {
            self.departed.extend(self.counts.swap_remove_index(position).map(|(key, _)| key));
            self.sorted.take();
            self.runs.iter_mut().for_each(|runs| runs.remove(key[0]));
            if let Some(all) = &mut self.ordered {
                all.remove(&key[0]);
            }
        }
        true
    }
}
