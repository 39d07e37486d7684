//! A `-g` program, which gets a seed as its last argument and prints a case.

use rand::prelude::*;

use super::Generator;
use crate::exec::{Conditions, Named};
use crate::model::{Case, CaseIndex, Ending, Error, Seed};
use crate::problem::Problem;

/// The number of seeds, which is prime: any stride passes through them all.
const SEEDS: u64 = (1 << 31) - 1;

pub struct ProgramGenerator<'p> {
    program: Named,
    problem: &'p Problem,
    first: u64,
    stride: u64,
}

impl<'p> ProgramGenerator<'p> {
    pub fn new(program: Named, problem: &'p Problem, seed: Seed) -> Self {
        let mut rng = seed.stream(CaseIndex(0));
        Self { program, problem, first: rng.random_range(0..SEEDS), stride: rng.random_range(1..SEEDS) }
    }

    fn seed(&self, index: CaseIndex) -> u64 {
        (self.first + index.0 % SEEDS * self.stride) % SEEDS + 1
    }
}

impl Generator for ProgramGenerator<'_> {
    fn case(&self, index: CaseIndex, conditions: Conditions) -> Result<Case, Error> {
        let seed = self.seed(index);
        let args = [seed.to_string().into()];
        let run = self.program.consult(&conditions.call_tool(&[], &args), |code| code == 0)?;
        let name = || format!("{} (given the seed {seed})", self.program.name);
        if run.ending != Ending::Exited(0) {
            return Err(Named { name: name(), ..self.program.clone() }.fault(&run, None));
        }
        if run.stdout.trim_ascii().is_empty() && self.problem.format.is_none() {
            return Err(Error::fault(format!("the generator {} printed nothing", name()), None));
        }
        let Some(format) = &self.problem.format else { return Ok(Case { input: run.stdout, tests: 1 }) };
        let reading = format.read(&run.stdout).map_err(|cause| {
            Error::fault(
                format!("the generator {} made an invalid input: line {cause}", name()),
                Some(&run.stdout),
            )
        })?;
        // A user's programs expect their generator's layout; only ours need the format's.
        let input = if self.problem.builtin.is_some() { reading.text.into_bytes() } else { run.stdout };
        Ok(Case { input, tests: reading.tests })
    }

    fn count(&self) -> u64 {
        SEEDS
    }

    fn program(&self) -> Option<&Named> {
        Some(&self.program)
    }
}
