//! The catalogue of patterns: the shapes of sequences, strings, grids, trees and graphs that uniform random
//! values hardly ever make.
//!
//! A pattern is one row of a table. The generator and every source of cases choose rows through the mixes in
//! `mixes.rs`, so they all get a new row at once. `classics.rs` lists the known worst cases, which are
//! tried in turn.

mod arrangement;
pub mod classics;
mod collisions;
pub mod drawn;
mod frame;
mod graphs;
mod grids;
pub mod mixes;
mod numbers;
mod sequences;
mod special;
mod strings;
pub mod trees;

#[cfg(test)]
mod tests;

use rand::prelude::*;

pub use self::arrangement::Arrangement;
pub use self::frame::Frame;
use crate::model::{CaseRng, Interval};

/// One row of a table.
pub struct Pattern<How> {
    /// In a report it follows "`a` holds" for a sequence, and "the pairs form" for a list of pairs.
    pub name: &'static str,
    /// How often it is chosen, compared with the other rows of its table.
    weight: u32,
    how: How,
}

/// A pattern for numbers, characters or the cells of a grid.
pub type Sequence = Pattern<Make>;

pub enum Make {
    /// Puts rising values in another order, so distinct values stay distinct.
    Order(fn(&mut CaseRng, &mut [i128])),
    /// Copies some of the values over others. There are at least two.
    Repeat(fn(&mut CaseRng, &mut [i128])),
    /// Makes `frame.len` new values. One that is outside `frame.range` is moved to the nearest end.
    Fill(fn(&mut CaseRng, Frame) -> Vec<i128>),
}

/// A pattern for the edges of a graph, a run of unions, or the ends of ranges.
pub type Pairs = Pattern<MakePairs>;

/// Makes pairs of the labels below `labels`, of which there are at least two. Pairs past the first `most`
/// are dropped.
pub type MakePairs = fn(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair>;

pub type Pair = [usize; 2];

const fn sequence(name: &'static str, weight: u32, how: Make) -> Sequence {
    Pattern { name, weight, how }
}

const fn pairs(name: &'static str, weight: u32, how: MakePairs) -> Pairs {
    Pattern { name, weight, how }
}

impl Sequence {
    /// Values in this pattern, all within the frame's range.
    pub fn fill(&self, rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
        let mut values = match self.how {
            _ if frame.len == 0 => Vec::new(),
            Make::Order(_) => frame.rising(rng),
            Make::Repeat(_) => frame.few_values(rng),
            Make::Fill(fill) => fill(rng, frame),
        };
        self.rearrange(rng, &mut values);
        values.iter_mut().for_each(|value| *value = frame.range.clamp(*value));
        values
    }

    /// Brings given values into this pattern. It leaves them alone if the pattern needs values of its own.
    pub fn rearrange(&self, rng: &mut CaseRng, values: &mut [i128]) {
        match self.how {
            Make::Order(order) if values.len() > 1 => {
                values.sort_unstable();
                order(rng, values);
            }
            Make::Repeat(repeat) if values.len() > 1 => repeat(rng, values),
            _ => {}
        }
    }
}

impl Pairs {
    /// At most `most` pairs of the labels below `labels`.
    pub fn make(&self, rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
        let mut pairs = if labels < 2 { Vec::new() } else { (self.how)(rng, labels, most) };
        pairs.truncate(most);
        pairs
    }
}

pub fn pick<T: Copy>(rng: &mut CaseRng, options: &[T]) -> T {
    options[rng.random_range(0..options.len())]
}

pub fn uniform(rng: &mut CaseRng, range: Interval) -> i128 {
    match u64::try_from(range.width()) {
        Ok(width) => range.lo + i128::from(rng.random_range(0..=width)),
        Err(_) => rng.random_range(range.lo..=range.hi),
    }
}
