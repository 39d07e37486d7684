//! Which cases the options ask for, and the generator that makes them.

use rand::prelude::*;

use super::project::Project;
use crate::engine::Shard;
use crate::exec::Named;
use crate::generator::{Exhaustive, Generator, ProgramGenerator, Seeded};
use crate::model::{CaseIndex, Error, Seed, Size};
use crate::report::terminal;

const DEFAULT_SIZE: Size = Size::AtMost(10);

/// Below 2^53, so that it survives a trip through JSON or a spreadsheet.
pub fn random_seed() -> Seed {
    Seed(rand::rng().random_range(0..1 << 53))
}

impl Project {
    /// Refuses options about cases that do not go together, and applies `--set`.
    pub fn plan_cases(&mut self) -> Result<(), Error> {
        let (options, problem) = (&self.options, &mut self.problem);
        let usage = |message: &str| Err(Error::Usage(message.into()));
        if options.exhaustive && (problem.builtin.is_none() || options.generator.is_some()) {
            return usage("--exhaustive is for a built-in problem with its own generator");
        }
        if options.shard.is_some_and(|shard| shard != Shard::WHOLE)
            && options.seed.is_none()
            && !options.exhaustive
        {
            return usage(
                "--shard needs --seed or --exhaustive, so that all shards share out the same cases",
            );
        }
        if options.generator.is_some() && options.size.is_some() {
            terminal::warn("--size has no effect on a generator program");
        }
        match problem.format.as_mut().filter(|_| problem.builtin.is_none() && options.generator.is_none()) {
            Some(format) => {
                options.set.iter().try_for_each(|narrowing| format.narrow(narrowing)).map_err(Error::invalid)
            }
            None if options.set.is_empty() => Ok(()),
            None => usage(
                "--set narrows what a format file generates; it cannot reach a built-in problem's generator or a -g program",
            ),
        }
    }

    /// The shard to try, and the index that it ends before.
    pub fn selection(&self) -> (Shard, Option<u64>) {
        match self.options.case {
            Some(index) => (Shard::starting_at(CaseIndex(index)), Some(index.saturating_add(1))),
            None => (self.options.shard.unwrap_or(Shard::WHOLE), self.options.cases),
        }
    }

    pub fn generator(&self, program: Option<Named>, seed: Seed) -> Result<Box<dyn Generator + '_>, Error> {
        let (problem, size) = (&self.problem, self.options.size);
        let generator: Box<dyn Generator> = match (program, problem.builtin, &problem.format) {
            (Some(program), ..) => Box::new(ProgramGenerator::new(program, problem, seed)),
            (_, Some(builtin), _) if self.options.exhaustive => {
                Box::new(Exhaustive(builtin.exhaustive(size).map_err(Error::invalid)?))
            }
            (_, Some(source), _) => Box::new(Seeded { source, seed, size: size.unwrap_or(Size::Max) }),
            (_, _, Some(source)) => Box::new(Seeded { source, seed, size: size.unwrap_or(DEFAULT_SIZE) }),
            _ => return Err(Error::Usage(format!("{} has neither a format nor a generator", problem.name))),
        };
        match self.options.case.filter(|&index| index >= generator.count()) {
            Some(index) => {
                Err(Error::Usage(format!("there is no case {index}: the last is {}", generator.count() - 1)))
            }
            None => Ok(generator),
        }
    }

    /// The generator of the closing cases, where the default size has held a format back.
    pub fn closing_generator(&self, seed: Seed) -> Option<impl Generator + '_> {
        let options = &self.options;
        let is_default = self.problem.builtin.is_none()
            && options.generator.is_none()
            && options.size.is_none()
            && options.case.is_none();
        let source = self
            .problem
            .format
            .as_ref()
            .filter(|format| is_default && format.is_held_back_by(DEFAULT_SIZE))?;
        Some(Seeded { source, seed, size: Size::Max })
    }
}
