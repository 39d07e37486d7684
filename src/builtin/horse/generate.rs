//! Chooses the datasets of a case. Chance alone would take thousands of cases to meet each rare
//! pair, so some cases work through them by their index.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rand::prelude::*;

use super::fast;
use super::input::{CELLS, Cell, PAIRS, Pair, SIDE};
use crate::model::{CaseIndex, CaseRng};

const MOST_DATASETS: usize = 20;

/// The cases before this one have room for fewer datasets.
const GROWN: u64 = 2 * MOST_DATASETS as u64;

/// How many of the longest walks count as rare.
const LONGEST_WALKS: usize = 30;

/// Shares no factor with the number of pairs, so that its multiples meet them all.
const SWEEP_STRIDE: usize = 2_500;

/// The longest walks, the very longest first, then every pair over the limit.
static RARE: LazyLock<Vec<Pair>> = LazyLock::new(|| {
    let searches = Pair::all().filter(|pair| pair.start.shares_colour_with(pair.end));
    let (mut walks, over): (Vec<Pair>, Vec<Pair>) = searches.partition(|&pair| fast::steps(pair).is_some());
    walks.sort_by_key(|&pair| Reverse(fast::steps(pair)));
    walks.truncate(LONGEST_WALKS);
    [walks, over].concat()
});

pub fn case(rng: &mut CaseRng, CaseIndex(index): CaseIndex) -> Vec<Pair> {
    if index >= GROWN && index % 6 == 0 {
        return sweep(rng, index / 6);
    }
    let most = (1 + index.min(GROWN) as usize / 2).min(MOST_DATASETS);
    let count = match rng.random_range(0..8) {
        0 => 1,
        1 => most,
        _ => rng.random_range(1..=most),
    };
    let mut pairs: Vec<Pair> = Vec::with_capacity(count);
    for _ in 0..count {
        pairs.push(any_pair(rng, pairs.last().copied()));
    }
    if index % 3 == 2 && index > 2 {
        let turn = (index / 3 - 1) % RARE.len() as u64;
        pairs[rng.random_range(0..count)] = RARE[turn as usize];
    }
    pairs
}

/// The next full input of a round through all the pairs.
fn sweep(rng: &mut CaseRng, turn: u64) -> Vec<Pair> {
    let first = (turn % PAIRS as u64) as usize * MOST_DATASETS;
    let positions = first..first + MOST_DATASETS;
    let mut pairs: Vec<Pair> = positions.map(|position| Pair::nth(position * SWEEP_STRIDE % PAIRS)).collect();
    pairs.shuffle(rng);
    pairs
}

/// It is often related to the dataset before it, which shows any state that a program fails to reset.
fn any_pair(rng: &mut CaseRng, previous: Option<Pair>) -> Pair {
    let start = any_cell(rng);
    match (rng.random_range(0..20), previous) {
        (0, _) => Pair { start, end: start },
        (1 | 2, _) => Pair { start: edge_cell(rng), end: edge_cell(rng) },
        (3..=6, _) => Pair { start, end: any_cell(rng) },
        (7, Some(previous)) => previous,
        (8, Some(Pair { start, end })) => Pair { start: end, end: start },
        (9 | 10, Some(previous)) => search_from(rng, previous.start),
        (11, Some(previous)) => search_from(rng, previous.end),
        _ => search_from(rng, start),
    }
}

/// A pair whose answer is not `fail`.
fn search_from(rng: &mut CaseRng, start: Cell) -> Pair {
    // The side is odd, so the colours alternate all through the cells.
    let colour = start.index() % 2;
    let end = Cell::nth(colour + 2 * rng.random_range(0..(CELLS - colour).div_ceil(2)));
    Pair { start, end }
}

fn any_cell(rng: &mut CaseRng) -> Cell {
    Cell::nth(rng.random_range(0..CELLS))
}

/// On the edge of the board, and often in a corner.
fn edge_cell(rng: &mut CaseRng) -> Cell {
    let [x, y] = [(); 2].map(|()| if rng.random() { 1 } else { SIDE });
    match rng.random_range(0..3) {
        0 => Cell { x, ..any_cell(rng) },
        1 => Cell { y, ..any_cell(rng) },
        _ => Cell { x, y },
    }
}
