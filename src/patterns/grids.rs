//! Patterns for grids, whose cells come row by row. The first character allowed is taken to be the floor.

use rand::prelude::*;

use super::Make::Fill;
use super::{Frame, Sequence, pick, sequence, uniform};
use crate::model::{CaseRng, Interval};

pub const GRIDS: &[Sequence] = &[STREWN, CORRIDOR, sequence("a chequered pattern", 1, Fill(chequered))];

pub const STREWN: Sequence = sequence("one character with others strewn over it", 1, Fill(strewn));
/// It has the longest shortest path, and the deepest recursion.
pub const CORRIDOR: Sequence = sequence("a winding corridor", 2, Fill(corridor));

fn strewn(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let Interval { lo, hi } = frame.range;
    let ground = if rng.random_bool(0.6) { lo } else { uniform(rng, frame.range) };
    let percent = pick(rng, &[0, 5, 10, 20, 20, 30, 30, 40, 50, 70]);
    frame.each(|_| match lo < hi && rng.random_ratio(percent, 100) {
        true => Some(uniform(rng, Interval::new(lo, hi - 1))).filter(|&other| other != ground).unwrap_or(hi),
        false => ground,
    })
}

fn chequered(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    frame.binary(rng, |at| (at / frame.row + at % frame.row) % 2 == 1)
}

/// Every other row or column is a wall, with one gap at alternate ends.
fn corridor(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (rows, is_turned, wall) =
        (frame.len / frame.row, rng.random::<bool>(), i128::from(rng.random_bool(0.8)));
    frame.each(|at| {
        let (row, column) = (at / frame.row, at % frame.row);
        let (across, along, length) = if is_turned { (column, row, rows) } else { (row, column, frame.row) };
        let is_gap = along == if across % 4 == 1 { length.saturating_sub(1) } else { 0 };
        frame.above_zero(if across % 2 == 1 && !is_gap { wall } else { 1 - wall })
    })
}
