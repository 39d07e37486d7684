//! Which tables suit which kind of values, and how often each is used.

use rand::prelude::*;

use super::graphs::{GRAPHS, RANGES};
use super::grids::GRIDS;
use super::numbers::{ARITHMETIC, MAGNITUDES};
use super::sequences::{LEVELS, ORDERS, REPEATS};
use super::strings::STRINGS;
use super::trees::TREES;
use super::{Make, MakePairs, Pattern};
use crate::model::CaseRng;

/// Some tables, each with its share of the choices.
pub struct Mix<How: 'static>(pub(super) &'static [(&'static [Pattern<How>], u32)]);

impl<How> Mix<How> {
    pub fn choose(&self, rng: &mut CaseRng) -> &'static Pattern<How> {
        let (table, _) = weighted(rng, self.0, |&(_, share)| share);
        weighted(rng, table, |row| row.weight)
    }
}

fn weighted<'t, T>(rng: &mut CaseRng, options: &'t [T], weight: fn(&T) -> u32) -> &'t T {
    options.choose_weighted(rng, weight).expect("a table has a row of some weight")
}

/// For numbers that the generator has drawn. Their magnitudes vary already, so their order matters most.
pub const DRAWN_NUMBERS: Mix<Make> =
    Mix(&[(ORDERS, 24), (REPEATS, 10), (LEVELS, 6), (MAGNITUDES, 2), (ARITHMETIC, 3)]);
/// For characters that the generator has drawn. Algorithms on strings go wrong where parts repeat.
pub const DRAWN_TEXT: Mix<Make> = Mix(&[(ORDERS, 7), (REPEATS, 27), (STRINGS, 15), (LEVELS, 4)]);
/// For values that must stay distinct.
pub const DISTINCT: Mix<Make> = Mix(&[(ORDERS, 1)]);

pub const NUMBERS: Mix<Make> =
    Mix(&[(ORDERS, 7), (REPEATS, 2), (LEVELS, 9), (MAGNITUDES, 10), (ARITHMETIC, 7)]);
/// For a number that stands alone, such as the k of a problem.
pub const LONE_NUMBER: Mix<Make> = Mix(&[(LEVELS, 4), (MAGNITUDES, 2), (ARITHMETIC, 7)]);
pub const TEXT: Mix<Make> = Mix(&[(REPEATS, 2), (LEVELS, 5), (STRINGS, 7)]);
pub const GRID: Mix<Make> = Mix(&[(REPEATS, 2), (LEVELS, 4), (STRINGS, 5), (GRIDS, 5)]);
/// For the alternatives of a `oneof`, such as the kinds of query.
pub const CHOICES: Mix<Make> = Mix(&[(REPEATS, 1), (LEVELS, 5)]);

pub const TREE: Mix<MakePairs> = Mix(&[(TREES, 1)]);
pub const GRAPH: Mix<MakePairs> = Mix(&[(TREES, 1), (GRAPHS, 3)]);
/// For pairs that may be ranges, unions or anything else.
pub const OTHER_PAIRS: Mix<MakePairs> = Mix(&[(TREES, 1), (GRAPHS, 1), (RANGES, 1)]);
