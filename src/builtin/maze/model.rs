//! A solver that can misread any one rule. With no mistake, it finds the way that is drawn.

use std::collections::VecDeque;

use super::grid::{Cell, Grid};
use super::input::{self, LONGEST_SIDE, Maze};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    SqueezeThrough,
    NoCornerCut,
    CrossTriggers,
    TriggersAsWalls,
    FiredBlocks,
    FirstStartLoses,
    LaterStartAllowed,
    StaleWalls,
}

pub struct Route {
    /// For each trigger that was fired, the cells stepped on to reach it.
    pub legs: Vec<Vec<Cell>>,
    pub outcome: Outcome,
}

/// Triggers are counted from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Steps(usize),
    StartsOn(usize),
    CannotReach(usize),
}

pub fn solve(text: &str, mistake: Mistake) -> String {
    let mut never_a_wall = Grid::full(LONGEST_SIDE, LONGEST_SIDE);
    let answers = input::read(text).into_iter().map(|mut maze| {
        if mistake == Mistake::StaleWalls {
            keep_walls(&mut maze.floor, &mut never_a_wall);
        }
        match route(&maze, Some(mistake)).outcome {
            Outcome::Steps(steps) => Some(steps),
            Outcome::StartsOn(_) | Outcome::CannotReach(_) => None,
        }
    });
    input::write_answers(answers)
}

/// As in a program that marks walls in a global array and never clears it.
fn keep_walls(floor: &mut Grid, never_a_wall: &mut Grid) {
    *floor = Grid::from_fn(floor.rows(), floor.columns(), |cell| {
        if !floor.contains(cell) {
            never_a_wall.remove(cell);
        }
        never_a_wall.contains(cell)
    });
}

pub fn route(maze: &Maze, mistake: Option<Mistake>) -> Route {
    let mut legs: Vec<Vec<Cell>> = Vec::new();
    if let Some(turn) = maze.triggers.iter().position(|&cell| cell == maze.start) {
        let loses = match turn {
            0 => mistake == Some(Mistake::FirstStartLoses),
            _ => mistake != Some(Mistake::LaterStartAllowed),
        };
        if loses {
            return Route { legs, outcome: Outcome::StartsOn(turn) };
        }
    }
    let mut here = maze.start;
    for (turn, &trigger) in maze.triggers.iter().enumerate() {
        match Leg::new(maze, turn, mistake).shortest_way(here, trigger) {
            Some(way) => legs.push(way),
            None => {
                return Route { legs, outcome: Outcome::CannotReach(turn) };
            }
        }
        here = trigger;
    }
    let outcome = Outcome::Steps(legs.iter().map(Vec::len).sum());
    Route { legs, outcome }
}

/// The board as it stands on the way to one trigger.
struct Leg {
    unseen: Grid,
    /// The cells that are no wall beside a diagonal.
    clear: Grid,
    walls_that_close_a_diagonal: usize,
}

impl Leg {
    fn new(maze: &Maze, turn: usize, mistake: Option<Mistake>) -> Self {
        let (fired, later) = (&maze.triggers[..turn], &maze.triggers[turn + 1..]);
        let floor_without = |groups: &[&[Cell]]| {
            let mut floor = maze.floor.clone();
            groups.concat().into_iter().for_each(|cell| floor.remove(cell));
            floor
        };
        Self {
            unseen: match mistake {
                Some(Mistake::CrossTriggers) => floor_without(&[]),
                Some(Mistake::FiredBlocks) => floor_without(&[fired, later]),
                _ => floor_without(&[later]),
            },
            clear: match mistake {
                Some(Mistake::TriggersAsWalls) => floor_without(&[later]),
                _ => floor_without(&[]),
            },
            walls_that_close_a_diagonal: match mistake {
                Some(Mistake::SqueezeThrough) => usize::MAX,
                Some(Mistake::NoCornerCut) => 1,
                _ => 2,
            },
        }
    }

    fn shortest_way(mut self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let width = self.clear.columns() + 1;
        let slot = |(x, y): Cell| x * width + y;
        let mut came_from = vec![from; (self.clear.rows() + 1) * width];
        let mut queue = VecDeque::from([from]);
        self.unseen.remove(from);
        loop {
            let here = queue.pop_front()?;
            if here == to {
                break;
            }
            for next in neighbours(here) {
                if self.unseen.contains(next) && !self.is_closed(here, next) {
                    self.unseen.remove(next);
                    came_from[slot(next)] = here;
                    queue.push_back(next);
                }
            }
        }
        let back = std::iter::successors(Some(to), |&cell| Some(came_from[slot(cell)]));
        let mut way: Vec<Cell> = back.take_while(|&cell| cell != from).collect();
        way.reverse();
        Some(way)
    }

    fn is_closed(&self, from: Cell, to: Cell) -> bool {
        let beside = [(from.0, to.1), (to.0, from.1)].into_iter();
        let walls = beside.filter(|&cell| !self.clear.contains(cell)).count();
        from.0 != to.0 && from.1 != to.1 && walls >= self.walls_that_close_a_diagonal
    }
}

/// Straight steps first, so that a drawn way does not zigzag for nothing.
fn neighbours((x, y): Cell) -> [Cell; 8] {
    let (up, down, left, right) = (x - 1, x + 1, y - 1, y + 1);
    [(up, y), (down, y), (x, left), (x, right), (up, left), (up, right), (down, left), (down, right)]
}
