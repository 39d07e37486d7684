//! The fast solver. A search takes the same steps whatever its end is, until it gets there. So each answer
//! is a prefix of one walk from its start, which is worked out when first needed.

use std::sync::OnceLock;

use super::input::{self, CELLS, Cell, FAIL, MOST_STEPS, MOVES, OVER_THE_LIMIT, Pair};

const FIRST_CELL_BYTES: usize = "(1,1)".len();
const STEP_BYTES: usize = ", (1,1)".len();

/// Stops once the output is longer than `most_bytes`.
pub fn solve(text: &str, most_bytes: usize) -> String {
    // Measuring first lets the output be allocated once: copying it is nearly all the work.
    let mut lines = Vec::new();
    let mut bytes = 0;
    for pair in input::read(text) {
        if bytes > most_bytes {
            break;
        }
        let line = line(pair);
        bytes += usize::from(!lines.is_empty()) + line.len() + 1;
        lines.push(line);
    }
    let mut output = String::with_capacity(bytes);
    for line in lines {
        if !output.is_empty() {
            output.push('\n');
        }
        output.push_str(line);
        output.push('\n');
    }
    output
}

fn line(pair: Pair) -> &'static str {
    if !pair.start.shares_colour_with(pair.end) {
        return FAIL;
    }
    match steps(pair) {
        Some(steps) => &Tour::of(pair.start).text[..FIRST_CELL_BYTES + steps * STEP_BYTES],
        None => OVER_THE_LIMIT,
    }
}

/// `None` where the end is not reached within the limit.
pub fn steps(pair: Pair) -> Option<usize> {
    Tour::of(pair.start).first_visit[pair.end.index()]
}

/// The walk from one start with no end, up to the last new cell that it finds within the limit.
struct Tour {
    text: String,
    first_visit: [Option<usize>; CELLS],
}

impl Tour {
    fn of(start: Cell) -> &'static Self {
        static TOURS: [OnceLock<Tour>; CELLS] = [const { OnceLock::new() }; CELLS];
        TOURS[start.index()].get_or_init(|| Self::walk(start))
    }

    fn walk(start: Cell) -> Self {
        let cells: Vec<Cell> = endless_walk(start).take(MOST_STEPS + 1).collect();
        let mut first_visit = [None; CELLS];
        for (step, cell) in cells.iter().enumerate() {
            first_visit[cell.index()].get_or_insert(step);
        }
        let last_needed = first_visit.into_iter().flatten().max().unwrap_or(0);
        let mut text = String::with_capacity(FIRST_CELL_BYTES + last_needed * STEP_BYTES);
        start.write(&mut text);
        for cell in &cells[1..=last_needed] {
            text.push_str(", ");
            cell.write(&mut text);
        }
        Self { text, first_visit }
    }
}

/// The cells that the search visits. Those with a stone are the bits of one number, and the stack holds the
/// moves that are still to be tried from each.
pub(super) fn endless_walk(start: Cell) -> impl Iterator<Item = Cell> {
    let bit = |cell: Cell| 1_u128 << cell.index();
    let mut stones = bit(start);
    let mut stack = vec![(start, MOVES.iter())];
    let steps = std::iter::from_fn(move || {
        let (here, untried) = stack.last_mut()?;
        let mut on_board = untried.filter_map(|&step| here.moved(step));
        if let Some(next) = on_board.find(|&next| stones & bit(next) == 0) {
            stones ^= bit(next);
            stack.push((next, MOVES.iter()));
        } else {
            stones ^= bit(*here);
            stack.pop();
        }
        stack.last().map(|&(cell, _)| cell)
    });
    std::iter::once(start).chain(steps)
}
