//! Makes the case with a given number: from a format, a program, a list or a built-in problem.

use std::ffi::OsString;
use std::sync::Arc;

use rand::prelude::*;

use super::program_spec::SEED;
use super::{Plan, ProgramSpec};
use crate::builtin::{Builtin, Enumeration};
use crate::exec::Call;
use crate::format::{Draw, Format, Generated};
use crate::judge::{Role, Runner, Settings};
use crate::model::{Case, CaseIndex, Ending, Error, Fault, Run, Seed, Size};

/// The number of seeds that a program may be given. It is prime, so any stride passes through them all.
const SEEDS: u64 = (1 << 31) - 1;

/// Each worker has a copy of its own.
#[derive(Clone)]
pub enum Generator<'p> {
    Format {
        format: &'p Format,
        seed: Seed,
        size: Size,
    },
    /// Code that came with the problem.
    Own {
        builtin: &'static dyn Builtin,
        seed: Seed,
        size: Size,
    },
    Exhaustive(Arc<dyn Enumeration>),
    Program(ProgramGenerator<'p>),
}

/// A `-g` program, which gets a seed as its last argument, or where it says `{seed}`, and on standard
/// input. It prints a case.
#[derive(Clone)]
pub struct ProgramGenerator<'p> {
    runner: Runner,
    plan: &'p Plan,
    first: u64,
    stride: u64,
}

impl Generator<'_> {
    pub const IGNORES_SEED: &'static str =
        "the generator ignores its seed (its last argument), so --seed cannot repeat a run";

    /// The cases of the first indexes, at least one.
    pub fn cases(&mut self, indexes: &[CaseIndex], settings: Settings) -> Vec<Result<Generated, Error>> {
        let whole = |case| Generated { case, shortfall: None };
        match self {
            Self::Format { format, seed, size } => {
                let draw = |&index: &CaseIndex| {
                    let mut rng = seed.stream(index);
                    let draw = Draw::of_case(&mut rng, index, *size);
                    let generated = format.generate_until(&mut rng, &draw, &|| settings.should_stop())?;
                    // Falling short of the format's own bounds is worth a warning, but falling short of `--size` is not.
                    Ok(if *size == Size::Max { generated } else { whole(generated.case) })
                };
                indexes.iter().map(draw).collect()
            }
            Self::Own { builtin, seed, size } => indexes
                .iter()
                .map(|&index| Ok(whole(builtin.generate(&mut seed.stream(index), index, *size))))
                .collect(),
            Self::Exhaustive(all) => indexes
                .iter()
                .map(|&index| Ok(whole(Case { input: all.input(index).into_bytes(), tests: 1 })))
                .collect(),
            Self::Program(program) => {
                program.cases(indexes, settings).into_iter().map(|case| case.map(whole)).collect()
            }
        }
    }

    pub fn case(&mut self, index: CaseIndex, settings: Settings) -> Result<Generated, Error> {
        self.cases(&[index], settings).swap_remove(0)
    }

    /// How many different indexes there are.
    pub fn count(&self) -> u64 {
        match self {
            Self::Format { .. } | Self::Own { .. } => u64::MAX,
            Self::Exhaustive(all) => all.count(),
            Self::Program(_) => SEEDS,
        }
    }

    /// The user's program behind it, which may repeat itself, or know rules that the format does not.
    pub fn program(&self) -> Option<&Runner> {
        if let Self::Program(program) = self { Some(&program.runner) } else { None }
    }
}

impl<'p> ProgramGenerator<'p> {
    pub fn new(runner: Runner, plan: &'p Plan, seed: Seed) -> Self {
        let mut rng = seed.stream(CaseIndex(0));
        Self { runner, plan, first: rng.random_range(0..SEEDS), stride: rng.random_range(1..SEEDS) }
    }

    /// One that is not the plan's own, and is only given seeds by `case_of_seed`.
    pub fn build(plan: &'p Plan, spec: &ProgramSpec) -> Result<Self, Error> {
        Ok(Self::new(plan.runner(Role::Generator, spec)?, plan, Seed(0)))
    }

    fn cases(&mut self, indexes: &[CaseIndex], settings: Settings) -> Vec<Result<Case, Error>> {
        let seeds: Vec<u64> =
            indexes.iter().map(|index| (self.first + index.0 % SEEDS * self.stride) % SEEDS + 1).collect();
        self.cases_of_seeds(seeds, settings)
    }

    pub fn case_of_seed(&mut self, seed: u64, settings: Settings) -> Result<Case, Error> {
        self.cases_of_seeds(vec![seed], settings).swap_remove(0)
    }

    fn cases_of_seeds(&mut self, seeds: Vec<u64>, settings: Settings) -> Vec<Result<Case, Error>> {
        let args_for = |seed: &u64| -> Vec<OsString> {
            match &self.runner.later_args[..] {
                [] => vec![seed.to_string().into()],
                words => words.iter().map(|word| word.replace(SEED, &seed.to_string()).into()).collect(),
            }
        };
        let args: Vec<_> = seeds.iter().map(args_for).collect();
        let lines: Vec<String> = seeds.iter().map(|seed| format!("{seed}\n")).collect();
        let calls: Vec<Call> =
            args.iter().zip(&lines).map(|(args, line)| Call { input: line.as_bytes(), args }).collect();
        match self.runner.run_trusted(&calls, settings.for_tool(), |run| run.ending == Ending::Exited(0)) {
            Ok(runs) => runs.into_iter().zip(seeds).map(|(run, seed)| self.case_of(run, seed)).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn case_of(&self, run: Run, seed: u64) -> Result<Case, Error> {
        let fault = |what: &str| {
            Fault::new(
                format!("{} (given the seed {seed}) {what}", self.runner),
                format!("mend {}", self.runner),
            )
        };
        if run.ending != Ending::Exited(0) {
            let message =
                format!("{} (given the seed {seed}) failed: {}", self.runner, run.describe_ending());
            return Err(Fault { message, ..self.runner.fault(&run, None) }.into());
        }
        let Some(format) = self.plan.own_format() else {
            let is_empty = run.stdout.trim_ascii().is_empty();
            return if is_empty {
                Err(fault("printed nothing").into())
            } else {
                Ok(Case { input: run.stdout, tests: 1 })
            };
        };
        let reading = format
            .read(&run.stdout)
            .map_err(|cause| fault(&format!("made an invalid input: line {cause}")).on_input(&run.stdout))?;
        // A user's programs expect their generator's layout, and solvers in our own process the format's.
        let input = if self.plan.builtin.is_none() { run.stdout } else { reading.text.into_bytes() };
        Ok(Case { input, tests: reading.tests })
    }
}
