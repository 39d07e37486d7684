//! `maze` (ZZULI 1726): fire the triggers of a grid in order, in the fewest steps.

mod draw;
mod exhaustive;
mod fast;
mod generate;
mod grid;
mod input;
mod model;
#[path = "../../../reference/maze.rs"]
mod naive;
mod suggestions;
#[cfg(test)]
mod tests;
mod wave;

use self::model::Mistake;
use super::{Builtin, Enumeration, Solver, TooMany};
use crate::model::{Case, CaseIndex, CaseRng, Size};

pub struct Problem;

impl Builtin for Problem {
    fn name(&self) -> &'static str {
        "maze"
    }

    fn summary(&self) -> &'static str {
        "Fire the triggers of a grid in order, in the fewest steps (ZZULI 1726)"
    }

    fn format(&self) -> &'static str {
        include_str!("input.fmt")
    }

    fn checker(&self) -> &'static str {
        "tokens"
    }

    fn solvers(&self) -> &'static [Solver] {
        SOLVERS
    }

    fn generate(&self, rng: &mut CaseRng, index: CaseIndex, size: Size) -> Case {
        let mazes = generate::case(rng, index, size);
        Case { input: input::write(&mazes).into_bytes(), tests: mazes.len() as u64 }
    }

    fn exhaustive(&self, size: Option<Size>) -> Result<Box<dyn Enumeration>, TooMany> {
        Ok(Box::new(exhaustive::AllMazes::within(size)?))
    }

    fn suggestions(&self, best: &str) -> Box<dyn Iterator<Item = String>> {
        Box::new(suggestions::below(&input::read(best)).map(|mazes| input::write(&mazes)))
    }

    fn draw(&self, input: &str, limit: Option<usize>) -> String {
        draw::draw(&input::read(input), limit)
    }
}

static SOLVERS: &[Solver] = &[
    Solver {
        name: "fast",
        summary: "Searches a whole row at a time, in the bits of one number",
        solve: fast::solve,
    },
    Solver {
        name: "naive",
        summary: "The reference: a breadth-first search for each trigger",
        solve: naive::solve,
    },
    Solver {
        name: "squeeze-through",
        summary: "Steps diagonally between two walls",
        solve: |input| model::solve(input, Mistake::SqueezeThrough),
    },
    Solver {
        name: "no-corner-cut",
        summary: "Lets one wall close a diagonal",
        solve: |input| model::solve(input, Mistake::NoCornerCut),
    },
    Solver {
        name: "cross-triggers",
        summary: "Walks over triggers whose turn has not come",
        solve: |input| model::solve(input, Mistake::CrossTriggers),
    },
    Solver {
        name: "triggers-as-walls",
        summary: "Counts a later trigger as a wall beside a diagonal",
        solve: |input| model::solve(input, Mistake::TriggersAsWalls),
    },
    Solver {
        name: "fired-blocks",
        summary: "Never enters a fired trigger again",
        solve: |input| model::solve(input, Mistake::FiredBlocks),
    },
    Solver {
        name: "first-start-loses",
        summary: "Answers -1 when the start is on the first trigger",
        solve: |input| model::solve(input, Mistake::FirstStartLoses),
    },
    Solver {
        name: "later-start-allowed",
        summary: "Carries on when the start is on a later trigger",
        solve: |input| model::solve(input, Mistake::LaterStartAllowed),
    },
    Solver {
        name: "stale-walls",
        summary: "Keeps the walls of earlier tests",
        solve: |input| model::solve(input, Mistake::StaleWalls),
    },
];
