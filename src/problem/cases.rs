//! Which cases the options ask for, and the generator that makes them.

use std::collections::HashSet;
use std::sync::Arc;

use super::generator::ProgramGenerator;
use super::listed::Listed;
use super::{Cases, Description, Generator, Plan, ProgramSpec};
use crate::format::{Draw, Format, QuantityKind};
use crate::infer::Basis;
use crate::judge::Runner;
use crate::model::{CaseIndex, Error, Phase, Progress, Seed, Shard, Size};

const DEFAULT_SIZE: Size = Size::AtMost(10);
const FEWEST_TESTS: &str = "--exhaustive gives each input only one test, or the fewest allowed, and so misses what one test leaves \
     behind for the next; --set on the count of tests, as in t=1..2, lists more";

impl Plan {
    /// The last step of loading, for a command that makes cases: guesses a format if nothing else can make them,
    /// refuses what does not go together, and applies `--set`.
    pub(super) fn with_cases(self, progress: &dyn Progress) -> Result<Self, Error> {
        if self.package.is_some() && self.guesser().is_some() {
            progress.begin(Phase::Guessing);
        }
        self.learn_from_tests()?;
        let mut plan = self.without_leftovers()?.with_guess();
        if !plan.can_generate()
            && let Some(first) = plan.own_generators().into_iter().next()
        {
            plan.cases = Cases::Program(first);
        }
        let (search, usage) = (&plan.search, |message: &str| Err(Error::Usage(message.into())));
        if search.exhaustive && plan.generator_program().is_some() {
            return usage("--exhaustive lists the inputs of a format, so it does not go with -g");
        }
        if search.shard != Shard::WHOLE && search.seed.is_none() && !search.exhaustive {
            return usage(
                "--shard needs --seed or --exhaustive, so that all shards share out the same cases",
            );
        }
        match (&plan.cases, &mut plan.description) {
            (Cases::Described, Description::Given(format) | Description::Guessed(_, format)) => {
                search
                    .set
                    .iter()
                    .try_for_each(|narrowing| format.narrow(narrowing))
                    .map_err(Error::invalid)?;
                if search.exhaustive && format.lists_fewest_tests() {
                    plan.warnings.push(FEWEST_TESTS.into());
                }
            }
            _ if search.set.is_empty() => {}
            _ => {
                return usage(
                    "--set narrows what a format file generates; it cannot reach a built-in problem's generator or a -g program",
                );
            }
        }
        Ok(plan)
    }

    /// The same plan with its sizes capped, and each value whose range allows that.
    pub fn with_small_cases(mut self, size: u64, largest: u64) -> Self {
        self.search.size = Some(Size::AtMost(size));
        if let Description::Given(format) | Description::Guessed(_, format) = &mut self.description {
            for value in format.quantities().iter().filter(|quantity| quantity.kind == QuantityKind::Value) {
                let (mut narrower, rng) = (format.clone(), &mut Seed(0).stream(CaseIndex(0)));
                let draw = Draw::of_case(rng, CaseIndex(0), Size::AtMost(size));
                let narrowing = format!("{}=-{largest}..{largest}", value.name).parse();
                if narrowing.is_ok_and(|it| narrower.narrow(&it).is_ok())
                    && narrower.generate(rng, &draw).is_ok()
                {
                    *format = narrower;
                }
            }
        }
        self
    }

    /// The shard to try, and the index that it ends before.
    pub fn selection(&self) -> (Shard, Option<u64>) {
        match self.search.case {
            Some(index) => (Shard::starting_at(CaseIndex(index)), Some(index.saturating_add(1))),
            None => (self.search.shard, self.search.cases),
        }
    }

    /// Whether the options ask for a fixed list of cases, and not for as many as there is time for.
    pub fn has_fixed_cases(&self) -> bool {
        self.selection().1.is_some() || self.search.exhaustive
    }

    /// Whether there is anything to run besides the samples and the corpus.
    pub fn can_generate(&self) -> bool {
        self.format().is_some() || self.generator_program().is_some()
    }

    /// The generators that its groups and its `generators.yaml` name, each once.
    pub fn own_generators(&self) -> Vec<ProgramSpec> {
        // Within a subtask, the others would make inputs that are not its own.
        let listed =
            self.package.iter().filter(|_| self.subtask.is_none()).flat_map(|it| it.listed.generators());
        let groups =
            self.groups.iter().filter(|group| self.subtask.as_ref().is_none_or(|it| *it == group.name));
        let all = groups.flat_map(|group| group.generators.clone()).chain(listed);
        let mut seen = HashSet::new();
        all.filter(|spec| seen.insert(spec.text.clone())).collect()
    }

    /// `program` is the one given with `-g`, built.
    pub fn generator(&self, program: Option<Runner>, seed: Seed) -> Result<Generator<'_>, Error> {
        let size = self.search.size;
        let generator = if let Some(program) = program {
            Generator::Program(ProgramGenerator::new(program, self, seed))
        } else if let Some(builtin) = self.builtin.filter(|_| self.search.exhaustive) {
            Generator::Exhaustive(builtin.exhaustive(size).map_err(Error::invalid)?.into())
        } else if let Some(format) = self.format().filter(|_| self.search.exhaustive) {
            Generator::Exhaustive(Arc::new(Listed::new(format, size.unwrap_or(DEFAULT_SIZE))?))
        } else if let Cases::BuiltIn(builtin) = self.cases {
            Generator::Own { builtin, seed, size: size.unwrap_or(Size::Max) }
        } else if let Some(format) = self.format() {
            Generator::Format { format, seed, size: size.unwrap_or(DEFAULT_SIZE) }
        } else {
            return Err(Error::Usage(format!("{} has neither a format nor a generator", self.name)));
        };
        match self.search.case.filter(|&index| index >= generator.count()) {
            Some(index) => {
                Err(Error::Usage(format!("there is no case {index}: the last is {}", generator.count() - 1)))
            }
            None => Ok(generator),
        }
    }

    /// The generator that came with the problem, whatever the options say.
    pub fn default_generator(&self, seed: Seed) -> Option<Generator<'_>> {
        Some(Generator::Own { builtin: self.builtin?, seed, size: Size::Max })
    }

    /// Makes the cases on the upper bounds, where the default size has held a format back.
    pub fn upper_bounds_generator(&self, seed: Seed) -> Option<Generator<'_>> {
        let is_default = self.runs_without_reference()
            && self.search.size.is_none()
            && self.search.case.is_none()
            && !self.search.exhaustive;
        let format =
            self.generating_format().filter(|format| is_default && format.is_held_back_by(DEFAULT_SIZE))?;
        Some(Generator::Format { format, seed, size: Size::Max })
    }

    /// Whether a case may be run with no answer. Under a guess from inputs alone, only the reference can show that one is illegal.
    pub fn runs_without_reference(&self) -> bool {
        self.guesser().is_none()
            || self.reference().is_none()
            || self.is_validated_package()
            || self.generating_guess().is_some_and(|guess| match guess.basis {
                Basis::Statement => true,
                Basis::Limits => guess.unread.is_empty(),
                Basis::Inputs => false,
            })
    }

    /// The format, where it is what makes the cases.
    pub fn generating_format(&self) -> Option<&Format> {
        self.format().filter(|_| matches!(self.cases, Cases::Described))
    }
}
