//! Plans a case: how many tests it holds, and the shape and style of each.

pub mod placement;
pub mod walls;

use rand::prelude::*;

use self::placement::Placement;
use self::walls::Walls;
use super::input::{LONGEST_SIDE, MOST_TESTS, MOST_TRIGGERS, Maze, SHORTEST_SIDE, Shape};
use crate::model::{CaseIndex, CaseRng, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    Tiny,
    Small,
    Strip,
    Medium,
    Large,
    /// Both sides on their bound.
    Full,
    /// Every test on every bound.
    Utmost,
}

/// One full board costs as much as a thousand tiny ones, and most mistakes show on tiny ones.
const SCALES: [(Scale, u32); 7] = [
    (Scale::Tiny, 180),
    (Scale::Small, 100),
    (Scale::Strip, 54),
    (Scale::Medium, 30),
    (Scale::Large, 15),
    (Scale::Full, 20),
    (Scale::Utmost, 1),
];

/// The largest values that one case may use.
#[derive(Clone, Copy)]
struct Caps {
    tests: usize,
    side: usize,
    triggers: usize,
}

impl Caps {
    /// They reach the problem's bounds within the first hundred cases.
    fn new(CaseIndex(index): CaseIndex, size: Size) -> Self {
        let age = index.min(100) as usize;
        let cap = match size {
            Size::AtMost(cap) => cap.min(LONGEST_SIDE as u64) as usize,
            Size::Max => LONGEST_SIDE,
        };
        Self {
            tests: (1 + age / 2).min(MOST_TESTS),
            side: (3 + age * age / 100).min(cap).max(SHORTEST_SIDE),
            triggers: (2 + age / 4).min(cap).clamp(1, MOST_TRIGGERS),
        }
    }
}

pub fn case(rng: &mut CaseRng, index: CaseIndex, size: Size) -> Vec<Maze> {
    let caps = Caps::new(index, size);
    let scale = weighted(rng, &SCALES);
    let tests = match scale {
        Scale::Utmost => caps.tests,
        _ => favouring_bounds(rng, 1, caps.tests),
    };
    // A case has only a few costly boards. The tiny ones among them show any state that a program fails to reset.
    let at_scale = match scale {
        Scale::Tiny | Scale::Small | Scale::Utmost => tests,
        Scale::Strip | Scale::Medium => rng.random_range(1..=3),
        Scale::Large | Scale::Full => 1 + usize::from(rng.random_ratio(1, 5)),
    };
    let mut mazes: Vec<Maze> = (0..tests)
        .map(|test| {
            let shape = shape(rng, if test < at_scale { scale } else { Scale::Tiny }, caps);
            any_maze(rng, shape)
        })
        .collect();
    mazes.shuffle(rng);
    mazes
}

fn shape(rng: &mut CaseRng, scale: Scale, caps: Caps) -> Shape {
    let (rows, columns) = match scale {
        Scale::Tiny => (rng.random_range(2..=4), rng.random_range(2..=5)),
        Scale::Small => (rng.random_range(3..=10), rng.random_range(4..=12)),
        Scale::Strip => (favouring_bounds(rng, 2, 5), favouring_bounds(rng, 10, LONGEST_SIDE)),
        Scale::Medium => (rng.random_range(8..=40), rng.random_range(13..=50)),
        Scale::Large => (rng.random_range(30..=LONGEST_SIDE), favouring_bounds(rng, 50, LONGEST_SIDE)),
        Scale::Full | Scale::Utmost => (LONGEST_SIDE, LONGEST_SIDE),
    };
    let (rows, columns) = (rows.min(caps.side), columns.min(caps.side));
    let most = caps.triggers.min(rows * columns);
    let triggers = match scale {
        Scale::Utmost => most,
        Scale::Full if rng.random() => most,
        // Many triggers crowd out the walls of a tiny board.
        Scale::Tiny if rng.random_ratio(3, 4) => rng.random_range(1..=most.min(4)),
        _ => favouring_bounds(rng, 1, most),
    };
    let shape = Shape::new(rows, columns, triggers);
    if rng.random() { shape } else { shape.transposed() }
}

/// A maze of any style. It has fewer triggers than asked for only where they box one another in.
pub fn any_maze(rng: &mut CaseRng, shape: Shape) -> Maze {
    let walls = Walls::any(rng, shape);
    let placement = Placement::any(rng, walls);
    let floor = walls.build_turned(rng, shape);
    let mut maze = placement.place(rng, floor, shape.triggers);
    placement::sometimes_twist(rng, &mut maze);
    maze
}

fn favouring_bounds(rng: &mut CaseRng, low: usize, high: usize) -> usize {
    match rng.random_range(0..8) {
        0 => low,
        1 | 2 => high,
        _ => rng.random_range(low..=high),
    }
}

fn weighted<T: Copy>(rng: &mut CaseRng, choices: &[(T, u32)]) -> T {
    let choice = choices.choose_weighted(rng, |&(_, weight)| weight);
    choice.expect("the weights are positive").0
}
