//! Under a guess from samples, prefers a counterexample that is like them, since it is likelier to be legal.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::confirm::confirm;
use super::subject::Subject;
use crate::infer::Guess;
use crate::judge::{AnswerFrom, Failure};
use crate::model::{Error, Exit};
use crate::shrink::{Halt, Oracle, Stage};
use crate::sys::unless_interrupted;

/// The hunt for a likelier input ends at the first of these.
const MOST_DRAWS: usize = 6000;
const MOST_RUNS: usize = 1000;
const MOST_TIME: Duration = Duration::from_millis(1500);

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
pub fn hunt(subject: &mut Subject, guess: &Guess, input: &[u8]) -> Result<Option<Failure>, Error> {
    let mut least = guess.risk(&String::from_utf8_lossy(input));
    let (started, settings) = (subject.clock.now(), subject.fast());
    let (mut best, mut tried) = (None, FxHashSet::default());
    for input in guess.small_cases().take(MOST_DRAWS) {
        if least == 0 || tried.len() >= MOST_RUNS || subject.clock.now() - started > MOST_TIME {
            break;
        }
        unless_interrupted()?;
        let risk = guess.risk(&String::from_utf8_lossy(&input));
        if risk >= least || !tried.insert(input.clone()) {
            continue;
        }
        let attempt =
            match subject.judge.judge_one(&input, &AnswerFrom::Reference, &[subject.solution], settings) {
                Ok(mut evaluation) => evaluation.attempts.pop(),
                Err(error) if error.exit() == Exit::Interrupted => return Err(error),
                // As in shrinking, a reference or checker that fails may know a rule that the guess does not.
                Err(_) => None,
            };
        if let Some(failure) = attempt.and_then(|(_, attempt)| attempt.failure()) {
            (best, least) = (Some(failure), risk);
        }
    }
    best.map_or(Ok(None), |failure| confirm(subject, failure))
}
