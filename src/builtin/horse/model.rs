//! A solver that can make any one known mistake. With none, it finds the walk that is drawn.

use super::input::{self, CELLS, Cell, FAIL, MOST_STEPS, MOVES, OVER_THE_LIMIT, Pair};
use crate::builtin::OUTPUT_CAP;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    KeepStones,
    NoStepLimit,
    NoBlankLine,
    NoStepsBack,
    StaleStones,
}

/// Nothing can stop a solver in our own process, so even the one without a limit stops here, and
/// prints what it has walked.
const BACKSTOP: usize = 2 * MOST_STEPS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Arrived,
    OutOfSteps,
    NoWay,
}

pub struct Search {
    mistake: Option<Mistake>,
    stones: [bool; CELLS],
    /// Every cell stepped on, the start first.
    pub walk: Vec<Cell>,
    /// The cells from the start to where the search stands, without its dead ends.
    pub path: Vec<Cell>,
}

pub fn solve(text: &str, mistake: Mistake) -> String {
    let mut search = Search::new(Some(mistake));
    let mut output = String::new();
    for pair in input::read(text) {
        if output.len() > OUTPUT_CAP {
            break;
        }
        if !output.is_empty() && mistake != Mistake::NoBlankLine {
            output.push('\n');
        }
        match search.run(pair) {
            Outcome::NoWay => output.push_str(FAIL),
            Outcome::OutOfSteps if mistake != Mistake::NoStepLimit => output.push_str(OVER_THE_LIMIT),
            Outcome::OutOfSteps | Outcome::Arrived => write_walk(&search.walk, &mut output),
        }
        output.push('\n');
    }
    output
}

fn write_walk(walk: &[Cell], output: &mut String) {
    for (step, cell) in walk.iter().enumerate() {
        if step > 0 {
            output.push_str(", ");
        }
        cell.write(output);
    }
}

impl Search {
    pub fn new(mistake: Option<Mistake>) -> Self {
        Self { mistake, stones: [false; CELLS], walk: Vec::new(), path: Vec::new() }
    }

    pub fn run(&mut self, Pair { start, end }: Pair) -> Outcome {
        self.walk.clear();
        self.path.clear();
        if !self.makes(Mistake::StaleStones) {
            self.stones.fill(false);
        }
        if !start.shares_colour_with(end) {
            return Outcome::NoWay;
        }
        self.enter(start, end).unwrap_or(Outcome::NoWay)
    }

    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn is_out_of_steps(&self) -> bool {
        self.walk.len() > if self.makes(Mistake::NoStepLimit) { BACKSTOP } else { MOST_STEPS }
    }

    /// `None` at a dead end. Each level holds a stone, which bounds the recursion.
    fn enter(&mut self, here: Cell, end: Cell) -> Option<Outcome> {
        self.walk.push(here);
        self.path.push(here);
        if here == end {
            return Some(Outcome::Arrived);
        }
        self.stones[here.index()] = true;
        for next in MOVES.into_iter().filter_map(|step| here.moved(step)) {
            if self.is_out_of_steps() {
                break;
            }
            if self.stones[next.index()] {
                continue;
            }
            if let Some(outcome) = self.enter(next, end) {
                return Some(outcome);
            }
            if !self.makes(Mistake::NoStepsBack) {
                self.walk.push(here);
            }
        }
        if self.is_out_of_steps() {
            return Some(Outcome::OutOfSteps);
        }
        self.stones[here.index()] = self.makes(Mistake::KeepStones);
        self.path.pop();
        None
    }
}
