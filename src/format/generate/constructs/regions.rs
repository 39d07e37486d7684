//! Makes the cells of a class one region, as `connected(g, [.SG])` demands.

use rand::prelude::*;

use crate::format::ast::Grid;
use crate::format::generate::tuning::REGION_TRIES;
use crate::format::values::{Domain, count_regions, neighbours};
use crate::model::CaseRng;
use crate::patterns::pick;

/// Makes one region of each class that must be one, in a style that is drawn.
pub fn connect(grid: &Grid, rng: &mut CaseRng, cells: &mut [i128], width: usize, is_counted: bool) {
    for tries in 0..=REGION_TRIES {
        let is_split = |class: &&Domain| count_regions(cells, width, class) != 1;
        let Some(class) = grid.connected.iter().find(is_split) else { return };
        match rng.random_range(0..6) {
            // Joining one class may split another. The last try is a staircase, which leaves both connected.
            _ if tries == REGION_TRIES => regrow(rng, cells, width, class, Growth::Staircase),
            0..3 if !is_counted => grid.tunnel(cells, width, class),
            _ => {
                let growth = pick(rng, &[Growth::Winding, Growth::Winding, Growth::Branching, Growth::Blob]);
                regrow(rng, cells, width, class, growth);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Growth {
    /// Long corridors, as in a maze.
    Winding,
    /// Corridors with many dead ends.
    Branching,
    Blob,
    Staircase,
}

/// Moves the cells of a class into one region. Every character stays as frequent as it was.
fn regrow(rng: &mut CaseRng, cells: &mut [i128], width: usize, class: &Domain, growth: Growth) {
    let (mut inside, mut outside): (Vec<i128>, Vec<i128>) =
        cells.iter().partition(|&&cell| class.contains(cell));
    if inside.is_empty() {
        return;
    }
    let region = grow(rng, (cells.len(), width), inside.len(), growth);
    inside.shuffle(rng);
    outside.shuffle(rng);
    for (cell, is_inside) in cells.iter_mut().zip(region) {
        *cell = (if is_inside { inside.pop() } else { outside.pop() }).unwrap_or(*cell);
    }
}

/// Marks a region of `size` cells.
fn grow(rng: &mut CaseRng, (cells, width): (usize, usize), size: usize, growth: Growth) -> Vec<bool> {
    let anywhere = rng.random_range(0..cells);
    let start = if growth == Growth::Staircase { 0 } else { pick(rng, &[0, anywhere, anywhere]) };
    let (mut region, mut left) = (vec![false; cells], size);
    // A corridor takes a cell that would close a loop only when no other is left.
    let (mut frontier, mut put_off) = (vec![start], Vec::new());
    while left > 0 && !(frontier.is_empty() && put_off.is_empty()) {
        let is_forced = frontier.is_empty();
        let source = if is_forced { &mut put_off } else { &mut frontier };
        let is_latest = growth == Growth::Winding && !is_forced;
        let at =
            source.swap_remove(if is_latest { source.len() - 1 } else { rng.random_range(0..source.len()) });
        let around = || neighbours(at, width, cells);
        let is_early = match growth {
            Growth::Winding | Growth::Branching => around().filter(|&other| region[other]).count() > 1,
            Growth::Staircase => around().any(|other| other < at && !region[other]),
            Growth::Blob => false,
        };
        if region[at] {
            continue;
        }
        if is_early && !is_forced {
            put_off.push(at);
            continue;
        }
        (region[at], left) = (true, left - 1);
        let known = frontier.len();
        frontier.extend(around().filter(|&other| !region[other]));
        frontier[known..].shuffle(rng);
    }
    region
}
