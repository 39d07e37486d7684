//! `horse` (UVa 676): print the walk of a depth-first search on a 9×9 board.

mod draw;
mod fast;
mod generate;
mod input;
mod model;
#[path = "../../../reference/horse.rs"]
mod naive;
#[cfg(test)]
mod tests;

use self::input::{PAIRS, Pair};
use self::model::Mistake;
use super::{Builtin, Enumeration, OUTPUT_CAP, Solver, TooMany, suggesting};
use crate::model::{Case, CaseIndex, CaseRng, Size};

pub struct Problem;

impl Builtin for Problem {
    fn name(&self) -> &'static str {
        "horse"
    }

    fn summary(&self) -> &'static str {
        "Print the walk of a depth-first search on a 9x9 board (UVa 676)"
    }

    fn format(&self) -> &'static str {
        include_str!("input.fmt")
    }

    fn checker(&self) -> &'static str {
        "lines"
    }

    fn solvers(&self) -> &'static [Solver] {
        SOLVERS
    }

    /// The board is fixed and the count of tests is no size, so there is nothing to cap.
    fn generate(&self, rng: &mut CaseRng, index: CaseIndex, _: Size) -> Case {
        let pairs = generate::case(rng, index);
        Case { input: input::write(&pairs).into_bytes(), tests: pairs.len() as u64 }
    }

    fn exhaustive(&self, _: Option<Size>) -> Result<Box<dyn Enumeration>, TooMany> {
        Ok(Box::new(AllPairs))
    }

    fn suggestions(&self, best: &str) -> Box<dyn Iterator<Item = String>> {
        let write = |pairs: Vec<Pair>| input::write(&pairs);
        match input::read(best)[..] {
            [only] => {
                let earlier = Pair::all().take_while(move |&pair| pair < only);
                Box::new(suggesting::packed(earlier).map(write))
            }
            ref several => {
                let pool: Vec<Pair> = Pair::all().collect();
                let sequences = suggesting::smaller_sequences(several, &pool, <[Pair]>::to_vec);
                Box::new(sequences.into_iter().map(write))
            }
        }
    }

    fn draw(&self, input: &str, limit: Option<usize>) -> String {
        draw::draw(&input::read(input), limit)
    }
}

struct AllPairs;

impl Enumeration for AllPairs {
    fn count(&self) -> u64 {
        PAIRS as u64
    }

    fn input(&self, index: CaseIndex) -> String {
        input::write(&[Pair::nth(index.0 as usize)])
    }
}

static SOLVERS: &[Solver] = &[
    Solver {
        name: "fast",
        summary: "Walks once from each start, and answers with a prefix of that walk",
        solve: |input| fast::solve(input, OUTPUT_CAP),
    },
    Solver {
        name: "naive",
        summary: "The reference: a recursive search for each dataset",
        solve: |input| naive::solve(input, OUTPUT_CAP),
    },
    Solver {
        name: "keep-stones",
        summary: "Leaves the stone behind when it steps back",
        solve: |input| model::solve(input, Mistake::KeepStones),
    },
    Solver {
        name: "no-step-limit",
        summary: "Prints the walk even when it takes more than 50000 steps",
        solve: |input| model::solve(input, Mistake::NoStepLimit),
    },
    Solver {
        name: "no-blank-line",
        summary: "Prints no blank line between datasets",
        solve: |input| model::solve(input, Mistake::NoBlankLine),
    },
    Solver {
        name: "no-steps-back",
        summary: "Leaves the steps back out of the walk",
        solve: |input| model::solve(input, Mistake::NoStepsBack),
    },
    Solver {
        name: "stale-stones",
        summary: "Keeps the stones of earlier datasets",
        solve: |input| model::solve(input, Mistake::StaleStones),
    },
];
