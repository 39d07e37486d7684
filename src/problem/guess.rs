//! The format of a problem that has none: a guess from its samples, or from its generator's output.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::generator::{Generator, ProgramGenerator};
use super::{Cases, Description, Plan};
use crate::infer::{Guess, Source};
use crate::judge::{ParseTests, Runner, Settings};
use crate::model::{CaseIndex, Error, Seed};
use crate::sys::unless_interrupted;
use crate::text;

/// The same for every run, so that `infer` prints the guess that `run` uses.
const SEED: Seed = Seed(0);
/// A generator's outputs are collected until one of these is reached.
const MOST_OUTPUTS: usize = 400;
const FEWEST_OUTPUTS: usize = 3;
const MOST_BYTES: usize = 4 << 20;
const MOST_TIME: Duration = Duration::from_secs(3);
/// Fewer outputs than this miss the least sizes, so a slow generator is given longer to reach it.
const ENOUGH_OUTPUTS: usize = 100;
const MOST_TIME_FOR_ENOUGH: Duration = Duration::from_secs(15);

impl Plan {
    /// Where nothing else can make cases, a guess from the samples becomes the format.
    pub(super) fn with_guess(mut self) -> Self {
        match (&self.cases, &self.description) {
            (Cases::Described, Description::Guessable(guesser)) => {
                let guess = guesser.guess();
                match guess.format.clone() {
                    Some(format) => self.description = Description::Guessed(Arc::clone(guesser), format),
                    None => self.warnings.push(unknown_layout(&guess, "only the samples can be run")),
                }
            }
            (Cases::Described, Description::Unknown) => {
                self.warnings
                    .push("with --no-infer and no format or generator, only the samples can be run".into());
            }
            _ => {}
        }
        self
    }

    /// The guess that makes the cases, if one does.
    pub fn generating_guess(&self) -> Option<Arc<Guess>> {
        if let Description::Guessed(guesser, _) = &self.description { Some(guesser.guess()) } else { None }
    }

    /// The guess to shrink an input by, where the user has given no format.
    pub fn guess_for(&self, input: &[u8], generator: Option<&Runner>) -> Result<Option<Arc<Guess>>, Error> {
        if self.format().is_some() {
            return Ok(self.generating_guess());
        }
        generator.map(|generator| self.learn_from(generator)).transpose()?;
        Ok(self.guesser().map(|guesser| guesser.covering(input)))
    }

    /// Makes a generator's outputs the evidence, unless they are already.
    pub fn learn_from(&self, program: &Runner) -> Result<(), Error> {
        self.learn_within(program, Duration::MAX)
    }

    /// The same, but with no more than a few outputs once `patience` has run out.
    pub fn learn_within(&self, program: &Runner, patience: Duration) -> Result<(), Error> {
        let Some(guesser) = self.guesser().filter(|it| it.source() != Source::Generator) else {
            return Ok(());
        };
        let mut generator = Generator::Program(ProgramGenerator::new(program.clone(), self, SEED));
        let (settings, started) = (Settings::fast(self.limits), Instant::now());
        let (mut inputs, mut bytes, mut first_error) = (Vec::new(), 0, None);
        for index in 0..MOST_OUTPUTS {
            unless_interrupted()?;
            match generator.case(CaseIndex(index as u64), settings) {
                Ok(generated) => {
                    bytes += generated.case.input.len();
                    inputs.push(text::decode(&generated.case.input));
                }
                Err(error) => drop(first_error.get_or_insert(error)),
            }
            let time = if index < ENOUGH_OUTPUTS { MOST_TIME_FOR_ENOUGH } else { MOST_TIME };
            if bytes > MOST_BYTES
                || started.elapsed() > time
                || (index + 1 >= FEWEST_OUTPUTS && started.elapsed() > patience)
            {
                break;
            }
        }
        match first_error {
            Some(error) if inputs.is_empty() => return Err(error),
            _ => guesser.learn(inputs, Source::Generator),
        }
        Ok(())
    }

    /// How a checker function gets the values of an input.
    pub(super) fn test_parser(&self) -> Arc<ParseTests> {
        let (format, guesser) = (self.format().cloned(), self.guesser().cloned());
        Arc::new(move |input| match &format {
            Some(format) => format.tests(input),
            None => guesser.as_ref()?.covering(input).format.as_ref()?.tests(input),
        })
    }
}

/// What to say of a guess that has no layout. `consequence` says what is lost by that.
pub fn unknown_layout(guess: &Guess, consequence: &str) -> String {
    let lines: Vec<_> = guess.text.lines().skip(1).collect();
    format!(
        "the layout of the input could not be told, so {consequence}. Edit this best guess, save it as a .fmt file, and name it first:\n  {}",
        lines.join("\n  ")
    )
}
