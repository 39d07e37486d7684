//! The styles of board: where the walls stand.

use rand::prelude::*;

use super::weighted;
use crate::builtin::maze::grid::{Cell, Grid};
use crate::builtin::maze::input::Shape;
use crate::model::CaseRng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walls {
    /// None: the widest fronts, and the most shortest ways.
    Open,
    /// Each cell is a wall with this chance in a hundred.
    Scattered(u32),
    /// A lattice of single walls, with many equal ways around them.
    Pillars,
    Rooms,
    /// Diagonal lines of walls, which hold only if no step squeezes through them.
    Chinks,
    /// One corridor, row after row: about the longest way that a board can hold.
    Serpentine,
    /// One corridor that winds inwards.
    Spiral,
    /// A tree of corridors, sometimes with a few loops.
    Labyrinth,
}

impl Walls {
    pub fn any(rng: &mut CaseRng, shape: Shape) -> Self {
        // The patterns need room to differ from one another.
        let noise = if shape.area() <= 20 { 24 } else { 5 };
        let styles = [
            (Self::Open, 3),
            (Self::Scattered(rng.random_range(2..=45)), noise),
            (Self::Scattered(rng.random_range(45..=100)), 1),
            (Self::Pillars, 1),
            (Self::Rooms, 2),
            (Self::Chinks, 3),
            (Self::Serpentine, 3),
            (Self::Spiral, 2),
            (Self::Labyrinth, 2),
        ];
        weighted(rng, &styles)
    }

    pub fn is_winding(self) -> bool {
        matches!(self, Self::Serpentine | Self::Spiral | Self::Labyrinth)
    }

    /// The floor, in any of its eight orientations.
    pub fn build_turned(self, rng: &mut CaseRng, shape: Shape) -> Grid {
        let mut floor = match rng.random() {
            true => self.build(rng, shape),
            false => self.build(rng, shape.transposed()).transposed(),
        };
        if rng.random() {
            floor = floor.upside_down();
        }
        if rng.random() { floor.mirrored() } else { floor }
    }

    /// The floor, which may be empty.
    pub fn build(self, rng: &mut CaseRng, shape: Shape) -> Grid {
        let Shape { rows, columns, .. } = shape;
        match self {
            Self::Open => Grid::full(rows, columns),
            Self::Scattered(chance) => Grid::from_fn(rows, columns, |_| !rng.random_ratio(chance, 100)),
            Self::Pillars => {
                let gap = rng.random_range(2..=3);
                Grid::from_fn(rows, columns, |(x, y)| x % gap != 0 || y % gap != 0)
            }
            Self::Rooms => rooms(rng, rows, columns),
            Self::Chinks => chinks(rng, rows, columns),
            Self::Serpentine => Grid::from_fn(rows, columns, |(x, y)| match x % 4 {
                2 => y == columns,
                0 => y == 1,
                _ => true,
            }),
            Self::Spiral => spiral(rows, columns),
            Self::Labyrinth => labyrinth(rng, rows, columns),
        }
    }
}

fn rooms(rng: &mut CaseRng, rows: usize, columns: usize) -> Grid {
    let height = rng.random_range(2..=3 + rows / 4);
    let width = rng.random_range(2..=3 + columns / 4);
    let mut floor = Grid::from_fn(rows, columns, |(x, y)| x % height != 0 && y % width != 0);
    for top in (0..rows).step_by(height) {
        for left in (0..columns).step_by(width) {
            let south = (top + height, left + rng.random_range(1..width));
            let east = (top + rng.random_range(1..height), left + width);
            for door in [south, east] {
                if floor.is_on_board(door) && rng.random_ratio(4, 5) {
                    floor.insert(door);
                }
            }
        }
    }
    floor
}

fn chinks(rng: &mut CaseRng, rows: usize, columns: usize) -> Grid {
    // A period of 2 is a chessboard.
    let period = rng.random_range(2..=5);
    let phase = rng.random_range(0..period);
    let one_gap_in = rng.random_range(3..=4 + rows.min(columns) as u32 / 2);
    Grid::from_fn(rows, columns, |(x, y)| (x + y) % period != phase || rng.random_ratio(1, one_gap_in))
}

fn spiral(rows: usize, columns: usize) -> Grid {
    let mut floor = Grid::empty(rows, columns);
    let mut here = (1, 1);
    floor.insert(here);
    // Right, down, left, up: each arm stops at the edge, or a wall short of an earlier arm.
    for direction in [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().cycle() {
        let mut length = 0;
        loop {
            let next = shifted(here, direction);
            if !floor.is_on_board(next) || floor.contains(shifted(next, direction)) {
                break;
            }
            floor.insert(next);
            here = next;
            length += 1;
        }
        if length < 2 {
            break;
        }
    }
    floor
}

fn shifted((x, y): Cell, (down, right): (isize, isize)) -> Cell {
    (x.wrapping_add_signed(down), y.wrapping_add_signed(right))
}

/// Digs depth first between the cells whose coordinates are both odd.
fn labyrinth(rng: &mut CaseRng, rows: usize, columns: usize) -> Grid {
    let mut floor = Grid::empty(rows, columns);
    floor.insert((1, 1));
    let mut trail = vec![(1, 1)];
    while let Some(&here) = trail.last() {
        let ahead = [(0, 2), (2, 0), (0, -2), (-2, 0)].map(|jump| shifted(here, jump));
        let undug = (ahead.into_iter()).filter(|&cell| floor.is_on_board(cell) && !floor.contains(cell));
        let Some(next) = undug.choose(rng) else {
            trail.pop();
            continue;
        };
        floor.insert((here.0.midpoint(next.0), here.1.midpoint(next.1)));
        floor.insert(next);
        trail.push(next);
    }
    if rng.random() {
        for _ in 0..=rows * columns / 50 {
            floor.insert((rng.random_range(1..=rows), rng.random_range(1..=columns)));
        }
    }
    floor
}
