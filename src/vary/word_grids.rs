//! Spells a word in a grid of letters: along a line, along a path, or along every path.

use rand::prelude::*;

use crate::format::prelude::pick;
use crate::model::CaseRng;

type Cell = (usize, usize);

const SIDES: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const CORNERS: [(isize, isize); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Takes neighbouring lines of one length for a grid, which they may well not be. The word must not be empty.
pub fn spell(rng: &mut CaseRng, text: &str, word: &[char]) -> Option<String> {
    let mut lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    let blocks = lines
        .chunk_by_mut(|one, next| one.len() == next.len() && !one.contains(&' ') && !next.contains(&' '));
    let rows = blocks.filter(|rows| rows.len() > 1 && !rows[0].is_empty()).choose(rng)?;
    let size = (rows.len(), rows[0].len());
    if rng.random() {
        rows.iter_mut().flatten().for_each(|letter| *letter = pick(rng, word));
    }
    let spelt: Vec<(Cell, usize)> = match rng.random_range(0..4) {
        0 => {
            let cells = (0..size.0).flat_map(|row| (0..size.1).map(move |column| (row, column)));
            cells.map(|cell| (cell, cell.0 + cell.1)).collect()
        }
        1 => line(rng, size).take(word.len()).zip(0..).collect(),
        _ => path(rng, size).into_iter().zip(0..).collect(),
    };
    for ((row, column), place) in spelt {
        rows[row][column] = word[place % word.len()];
    }
    Some(lines.into_iter().flat_map(|line| line.into_iter().chain(['\n'])).collect())
}

fn step((row, column): Cell, (down, right): (isize, isize), size: Cell) -> Option<Cell> {
    let next = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
    (next.0 < size.0 && next.1 < size.1).then_some(next)
}

/// The cells in one of the eight directions, from a start that is often on an edge.
fn line(rng: &mut CaseRng, size: Cell) -> impl Iterator<Item = Cell> + use<> {
    let directions = pick(rng, &[SIDES, CORNERS]);
    let direction = pick(rng, &directions);
    let mut start = |length: usize, towards: isize| match rng.random() {
        true if towards != 0 => (length - 1) * usize::from(towards < 0),
        _ => rng.random_range(0..length),
    };
    let first = (start(size.0, direction.0), start(size.1, direction.1));
    std::iter::successors(Some(first), move |&cell| step(cell, direction, size))
}

/// A winding way from the first cell to the last, as a depth-first search finds it.
fn path(rng: &mut CaseRng, size: Cell) -> Vec<Cell> {
    let (mut way, mut is_seen) = (vec![(0, 0)], vec![vec![false; size.1]; size.0]);
    while let Some(&cell) = way.last().filter(|&&cell| cell != (size.0 - 1, size.1 - 1)) {
        is_seen[cell.0][cell.1] = true;
        let neighbours = SIDES.iter().filter_map(|&side| step(cell, side, size));
        match neighbours.filter(|next| !is_seen[next.0][next.1]).choose(rng) {
            Some(next) => way.push(next),
            None => drop(way.pop()),
        }
    }
    way
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{CaseIndex, Seed};

    #[test]
    fn a_word_comes_to_run_backwards_along_a_diagonal_and_around_a_bend() {
        let (rng, word) = (&mut Seed(1).stream(CaseIndex(0)), ['a', 'b', 'c']);
        let spelt: Vec<_> = (0..500).filter_map(|_| spell(rng, "3 3\n...\n...\n...\n", &word)).collect();
        assert!(spelt.iter().all(|text| text.starts_with("3 3\n") && text.len() == 16));
        for wanted in ["c..\n.b.\n..a\n", "abc\ncba\nabc\n"] {
            assert!(spelt.iter().any(|text| text.ends_with(wanted)), "{wanted}");
        }
    }
}
