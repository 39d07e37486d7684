//! Puts the start and the triggers on a board.
//!
//! Cells chosen blindly mostly answer -1. So the route is laid backwards from the last trigger:
//! the triggers that block a leg are then known already, and the leg is chosen to avoid them.

use rand::prelude::*;

use super::walls::Walls;
use super::weighted;
use crate::builtin::maze::grid::{Cell, Grid};
use crate::builtin::maze::input::Maze;
use crate::builtin::maze::wave::Wave;
use crate::model::CaseRng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Any floor cells, whether or not there is a way.
    Blind,
    /// Any cells with a way between them.
    Reachable,
    /// Each leg as long as it can be.
    EndToEnd,
    /// As near the corners as there is a way to, where coordinates meet their bounds.
    Corners,
    /// Close together, where triggers stand in one another's way.
    Huddled,
}

/// How often to lay a route again whose triggers boxed one another in.
const ATTEMPTS: usize = 6;

impl Placement {
    pub fn any(rng: &mut CaseRng, walls: Walls) -> Self {
        let placements = [
            (Self::Blind, 3),
            (Self::Reachable, 6),
            (Self::EndToEnd, if walls.is_winding() { 14 } else { 4 }),
            (Self::Corners, 4),
            (Self::Huddled, 2),
        ];
        weighted(rng, &placements)
    }

    /// Opens walls where the floor has too little room. `triggers` must not exceed the area.
    pub fn place(self, rng: &mut CaseRng, mut floor: Grid, triggers: usize) -> Maze {
        while floor.len() < triggers {
            let x = rng.random_range(1..=floor.rows());
            floor.insert((x, rng.random_range(1..=floor.columns())));
        }
        let mut stops = Vec::new();
        for _ in 0..ATTEMPTS {
            stops = self.stops_backwards(rng, &mut floor, triggers + 1);
            if stops.len() >= triggers {
                break;
            }
        }
        // With no cell to spare, the start is on the first trigger.
        let start = stops[stops.len() - 1];
        stops.truncate(triggers);
        stops.reverse();
        Maze { floor, start, triggers: stops }
    }

    /// Between one and `count` distinct cells, the last trigger first.
    fn stops_backwards(self, rng: &mut CaseRng, floor: &mut Grid, count: usize) -> Vec<Cell> {
        let anywhere = any_cell(rng, floor).expect("there is floor for a trigger");
        let last = match self {
            Self::EndToEnd | Self::Corners => self.stop_before(rng, floor, anywhere, &[]),
            _ => None,
        };
        let mut stops = vec![last.unwrap_or(anywhere)];
        while stops.len() < count {
            let (later, here) = (&stops[..stops.len() - 1], stops[stops.len() - 1]);
            let stop = self.stop_before(rng, floor, here, later);
            match stop.or_else(|| dig_beside(rng, floor, here)) {
                Some(stop) => stops.push(stop),
                None => break,
            }
        }
        stops
    }

    fn stop_before(self, rng: &mut CaseRng, floor: &Grid, here: Cell, later: &[Cell]) -> Option<Cell> {
        let wave = || Wave::new(floor, here, later);
        match self {
            Self::Blind => {
                let mut free = floor.clone();
                later.iter().chain([&here]).for_each(|&cell| free.remove(cell));
                any_cell(rng, &free)
            }
            Self::Reachable => any_cell(rng, &wave().within(usize::MAX)),
            Self::Huddled => any_cell(rng, &wave().within(2)),
            Self::EndToEnd => wave().farthest(),
            Self::Corners => {
                let corner = *floor.corners().choose(rng)?;
                let reachable = wave().within(usize::MAX);
                let distance = |&(x, y): &Cell| x.abs_diff(corner.0) + y.abs_diff(corner.1);
                reachable.cells().min_by_key(distance)
            }
        }
    }
}

fn any_cell(rng: &mut CaseRng, cells: &Grid) -> Option<Cell> {
    cells.nth(rng.random_range(0..cells.len().max(1)))
}

/// More floor never breaks the legs that are already laid.
fn dig_beside(rng: &mut CaseRng, floor: &mut Grid, here: Cell) -> Option<Cell> {
    let sides = floor.beside(here).into_iter();
    let wall = sides.filter(|&side| !floor.contains(side)).choose(rng)?;
    floor.insert(wall);
    Some(wall)
}

/// Now and then, makes one change, after which the answer depends on a single rule or bound.
pub fn sometimes_twist(rng: &mut CaseRng, maze: &mut Maze) {
    let turn = rng.random_range(0..maze.triggers.len());
    match rng.random_range(0..100) {
        0..5 => maze.start = maze.triggers[0],
        5..9 => maze.start = maze.triggers[turn],
        9..15 => maze.triggers.swap(turn.saturating_sub(1), turn),
        15..19 => {
            // Four walls seal a trigger, though its corners look open.
            for side in maze.floor.beside(maze.triggers[turn]) {
                if side != maze.start && !maze.triggers.contains(&side) {
                    maze.floor.remove(side);
                }
            }
        }
        19..29 => {
            // The route is laid backwards, so the triggers would otherwise always take the corners before the start.
            // The last corner, where both coordinates are largest, is the likeliest.
            let corner = maze.floor.corners()[rng.random_range(0..6).min(3)];
            if !maze.triggers.contains(&corner) {
                maze.floor.insert(corner);
                maze.start = corner;
            }
        }
        _ => {}
    }
}
