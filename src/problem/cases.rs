//! Which cases the options ask for, and the generator that makes them.

use std::sync::Arc;

use super::generator::ProgramGenerator;
use super::listed::Listed;
use super::{Generator, Problem};
use crate::format::Format;
use crate::infer::Basis;
use crate::judge::Runner;
use crate::model::{CaseIndex, Error, Seed, Shard, Size};

const DEFAULT_SIZE: Size = Size::AtMost(10);
const FEWEST_TESTS: &str = "--exhaustive gives each input only one test, or the fewest allowed, and so misses what one test leaves \
     behind for the next; --set on the count of tests, as in t=1..2, lists more";

impl Problem {
    /// Refuses options about cases that do not go together, and applies `--set`.
    pub fn plan_cases(&mut self) -> Result<(), Error> {
        self.learn_from_tests()?;
        self.drop_leftovers()?;
        self.guess_from_samples();
        let is_from_format = self.generating_format().is_some();
        let options = &self.options;
        let usage = |message: &str| Err(Error::Usage(message.into()));
        if options.exhaustive && options.generator.is_some() {
            return usage("--exhaustive lists the inputs of a format, so it does not go with -g");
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
            self.warnings.push("--size has no effect on a generator program".into());
        }
        match self.format.as_mut().filter(|_| is_from_format) {
            Some(format) => {
                options
                    .set
                    .iter()
                    .try_for_each(|narrowing| format.narrow(narrowing))
                    .map_err(Error::invalid)?;
                if options.exhaustive && format.lists_fewest_tests() {
                    self.warnings.push(FEWEST_TESTS.into());
                }
                Ok(())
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

    /// Whether the options ask for a fixed list of cases, and not for as many as there is time for.
    pub fn has_fixed_cases(&self) -> bool {
        self.selection().1.is_some() || self.options.exhaustive
    }

    /// Whether there is anything to run besides the samples and the corpus.
    pub fn can_generate(&self) -> bool {
        self.format.is_some() || self.options.generator.is_some()
    }

    /// `program` is the one given with `-g`, built.
    pub fn generator(&self, program: Option<Runner>, seed: Seed) -> Result<Generator<'_>, Error> {
        let size = self.options.size;
        let generator = if let Some(program) = program {
            Generator::Program(ProgramGenerator::new(program, self, seed))
        } else if let Some(enumerate) = self.extras.enumerate.as_ref().filter(|_| self.options.exhaustive) {
            Generator::Exhaustive(enumerate(size)?.into())
        } else if let Some(format) = self.format.as_ref().filter(|_| self.options.exhaustive) {
            Generator::Exhaustive(Arc::new(Listed::new(format, size.unwrap_or(DEFAULT_SIZE))?))
        } else if let Some(generate) = &self.extras.generate {
            Generator::Own { generate, seed, size: size.unwrap_or(Size::Max) }
        } else if let Some(format) = &self.format {
            Generator::Format { format, seed, size: size.unwrap_or(DEFAULT_SIZE) }
        } else {
            return Err(Error::Usage(format!("{} has neither a format nor a generator", self.name)));
        };
        match self.options.case.filter(|&index| index >= generator.count()) {
            Some(index) => {
                Err(Error::Usage(format!("there is no case {index}: the last is {}", generator.count() - 1)))
            }
            None => Ok(generator),
        }
    }

    /// The generator that came with the problem, whatever the options say.
    pub fn default_generator(&self, seed: Seed) -> Option<Generator<'_>> {
        Some(Generator::Own { generate: self.extras.generate.as_deref()?, seed, size: Size::Max })
    }

    /// Makes the cases on the upper bounds, where the default size has held a format back.
    pub fn upper_bounds_generator(&self, seed: Seed) -> Option<Generator<'_>> {
        let is_default = self.runs_without_reference()
            && self.options.size.is_none()
            && self.options.case.is_none()
            && !self.options.exhaustive;
        let format =
            self.generating_format().filter(|format| is_default && format.is_held_back_by(DEFAULT_SIZE))?;
        Some(Generator::Format { format, seed, size: Size::Max })
    }

    /// Whether a case may be run with no answer. Under a guess from inputs alone, only the reference can show that one is illegal.
    pub fn runs_without_reference(&self) -> bool {
        self.guesser.is_none()
            || self.options.reference.is_none()
            || self.is_validated_package()
            || self.generating_guess().is_some_and(|guess| match guess.basis {
                Basis::Statement => true,
                Basis::Limits => guess.unread.is_empty(),
                Basis::Inputs => false,
            })
    }

    /// The format, where it is what makes the cases.
    pub fn generating_format(&self) -> Option<&Format> {
        self.format.as_ref().filter(|_| self.extras.generate.is_none() && self.options.generator.is_none())
    }
}
