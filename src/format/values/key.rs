//! A member of a collection, as one list of integers.

use smallvec::SmallVec;

/// A member: its values one after another, with `END_OF_STRING` after each string.
pub type Key = SmallVec<[i128; 2]>;

/// Below every character, so that a string comes before those that it begins.
pub const END_OF_STRING: i128 = -1;
