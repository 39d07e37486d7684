//! Under a guess from samples, prefers a counterexample that is like them, since it is likelier to be legal.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::confirm::confirm;
use super::subject::Subject;
use crate::format::Magnitudes;
use crate::infer::Guess;
use crate::judge::{AnswerFrom, Failure, Settings};
use crate::model::{CaseIndex, Error, Exit, Seed};
use crate::problem::Samples;
use crate::shrink::{Halt, Oracle, Stage};
use crate::sys::unless_interrupted;
use crate::vary::mutate;

/// Each source of likelier inputs is left at the first of these.
const MOST_DRAWS: usize = 3000;
const MOST_RUNS: usize = 500;
const MOST_TIME: Duration = Duration::from_millis(750);
/// A longer sample is slow to vary and to run.
const SMALL_SAMPLE: usize = 500;

/// Keeps the shrinker from inputs that are less like the samples than the best so far.
pub struct Wary<'o> {
    oracle: &'o mut dyn Oracle,
    guess: Option<&'o Guess>,
    best: u32,
    latest: u32,
}

impl<'o> Wary<'o> {
    pub fn new(oracle: &'o mut dyn Oracle, guess: Option<&'o Guess>, best: &str) -> Self {
        let best = guess.map_or(0, |guess| guess.risk(best));
        Self { oracle, guess, best, latest: best }
    }
}

impl Oracle for Wary<'_> {
    fn fails(&mut self, input: &str) -> Result<bool, Halt> {
        let risk = self.guess.map_or(0, |guess| guess.risk(input));
        let fails = risk <= self.best && self.oracle.fails(input)?;
        if fails {
            self.latest = risk;
        }
        Ok(fails)
    }

    fn keep(&mut self) {
        self.best = self.latest;
        self.oracle.keep();
    }

    fn proceed(&mut self, stage: Stage) -> Result<(), Halt> {
        self.oracle.proceed(stage)
    }

    fn counts_queries(&self) -> bool {
        self.oracle.counts_queries()
    }

    fn queries(&self) -> Option<u64> {
        self.oracle.queries()
    }
}

/// A confirmed failure of any kind on a small input that is more like the samples than this one.
pub fn hunt(
    subject: &mut Subject,
    guess: &Guess,
    samples: &Samples,
    input: &[u8],
) -> Result<Option<Failure>, Error> {
    let mut hunt = Hunt { subject, guess, risk: guess.risk(&String::from_utf8_lossy(input)), best: None };
    hunt.among(guess.small_cases())?;
    // These are larger, but keep promises that a drawn case seldom does.
    hunt.among(varied(guess, samples))?;
    hunt.best.map_or(Ok(None), |failure| confirm(subject, failure))
}

fn varied(guess: &Guess, samples: &Samples) -> impl Iterator<Item = Vec<u8>> {
    let small = samples.all.iter().filter(|sample| sample.input.len() <= SMALL_SAMPLE);
    let mut rng = Seed(0).stream(CaseIndex(0));
    small.cycle().map_while(move |sample| {
        let varied = mutate(guess.format.as_ref()?, &sample.input, &mut rng, &Magnitudes::UNLIMITED);
        Some(varied.unwrap_or_else(|| sample.input.clone()).into_bytes())
    })
}

struct Hunt<'h, 't> {
    subject: &'h mut Subject<'t>,
    guess: &'h Guess,
    /// That of the best failure so far.
    risk: u32,
    best: Option<Failure>,
}

impl Hunt<'_, '_> {
    fn among(&mut self, inputs: impl Iterator<Item = Vec<u8>>) -> Result<(), Error> {
        let Subject { judge, solution, clock, .. } = &mut *self.subject;
        let (started, settings) = (clock.now(), Settings::fast(judge.limits));
        let (mut inputs, mut tried) = (inputs.take(MOST_DRAWS), FxHashSet::default());
        while self.risk > 0
            && tried.len() < MOST_RUNS
            && clock.now() - started < MOST_TIME
            && let Some(input) = inputs.next()
        {
            unless_interrupted()?;
            let risk = self.guess.risk(&String::from_utf8_lossy(&input));
            if risk >= self.risk || !tried.insert(input.clone()) {
                continue;
            }
            let attempt = match judge.judge_one(&input, &AnswerFrom::Reference, &[*solution], settings) {
                Ok(mut evaluation) => evaluation.attempts.pop(),
                Err(error) if error.exit() == Exit::Interrupted => return Err(error),
                // As in shrinking, a reference or checker that fails may know a rule that the guess does not.
                Err(_) => None,
            };
            if let Some(failure) = attempt.and_then(|(_, attempt)| attempt.failure()) {
                (self.best, self.risk) = (Some(failure), risk);
            }
        }
        Ok(())
    }
}
