//! Runs shrink candidates, and keeps to a budget.

use std::time::{Duration, Instant};

use super::jury::{Answer, Attempt};
use super::outcome::{Failure, Verdict};
use super::session::Session;
use crate::exec::Conditions;
use crate::format::{Halt, Oracle, Stage};
use crate::generator::Generator;
use crate::model::{CaseIndex, Error, Exit};
use crate::sys::unless_interrupted;

const MOST_RUNS: u64 = 20_000;
/// Backstops, for programs so slow that the runs would take too long.
pub const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_POLISHING: Duration = Duration::from_secs(5);
/// With no format to shrink by, further seeds are tried.
const FURTHER_SEEDS: u64 = 1000;
/// A flaky failure gets several chances to show.
const FLAKY_TRIES: usize = 4;

/// Why shrinking ended before it had tried everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Runs,
    Time,
    Polishing,
    /// Under a shortened time limit, an input that passed came close to it.
    NearLimit,
    Interrupt,
}

pub struct Shrinking<'s> {
    session: &'s Session<'s>,
    solution: usize,
    conditions: Conditions<'s>,
    pub time: Duration,
    /// Whether to stop at the first sign that the solution is slow, rather than stuck.
    pub expects_hang: bool,
    pub best: Failure,
    latest: Option<Failure>,
    pub runs: u64,
    pub cut: Option<Cut>,
    started: Instant,
    polishing: Duration,
    stage: (Stage, Instant),
}

impl<'s> Shrinking<'s> {
    pub fn new(session: &'s Session<'s>, solution: usize, best: Failure, conditions: Conditions<'s>) -> Self {
        let started = Instant::now();
        Self {
            session,
            solution,
            conditions,
            time: MOST_TIME,
            expects_hang: false,
            best,
            latest: None,
            runs: 0,
            cut: None,
            started,
            polishing: Duration::ZERO,
            stage: (Stage::Reducing, started),
        }
    }

    pub fn run(mut self) -> Self {
        let (problem, input) = (self.session.problem, self.best.input.clone());
        // A halt has been noted in `cut`.
        let _ = match (&problem.format, self.session.generator) {
            (Some(format), _) => {
                let probes = problem.builtin.map(|builtin| move |best: &str| builtin.suggestions(best));
                format.shrink(
                    &String::from_utf8_lossy(&input),
                    &mut self,
                    probes.as_ref().map(|probes| probes as _),
                )
            }
            (None, Some(generator)) => self.try_further_seeds(generator),
            (None, None) => Ok(()),
        };
        self
    }

    /// The indexes count down from the last, which the run itself does not reach.
    fn try_further_seeds(&mut self, generator: &dyn Generator) -> Result<(), Halt> {
        for index in (0..generator.count()).rev().take(FURTHER_SEEDS as usize) {
            self.proceed(if self.best.verdict == Verdict::TimeLimit {
                Stage::Reducing
            } else {
                Stage::Polishing
            })?;
            let Ok(case) = generator.case(CaseIndex(index), Conditions::warm(self.session.jury.limits))
            else {
                break;
            };
            if case.input.len() < self.best.input.len() && self.try_input(&case.input)? {
                self.keep();
            }
        }
        Ok(())
    }

    fn try_input(&mut self, input: &[u8]) -> Result<bool, Halt> {
        self.runs += 1;
        self.session.watcher.advance(self.runs);
        for _ in 0..if self.best.flaky { FLAKY_TRIES } else { 1 } {
            match self.attempt(input) {
                Ok(Some(Attempt::Failed(failure))) if failure.verdict == self.best.verdict => {
                    self.latest = Some(Failure { flaky: self.best.flaky, ..failure });
                    return Ok(true);
                }
                Ok(Some(Attempt::Passed(run)))
                    if self.expects_hang && run.cpu > self.conditions.limits.cpu / 2 =>
                {
                    return self.halt(Cut::NearLimit);
                }
                Err(error) if error.exit() == Exit::Interrupted => return self.halt(Cut::Interrupt),
                // A reference or checker that fails on a candidate may know a rule that the format does not.
                _ => {}
            }
        }
        Ok(false)
    }

    /// `None` where the input is not one to judge.
    fn attempt(&self, input: &[u8]) -> Result<Option<Attempt>, Error> {
        let (jury, conditions) = (self.session.jury, self.conditions);
        if jury.refusal(input, conditions)?.is_some() {
            return Ok(None);
        }
        let run = || jury.run(self.solution, input, conditions);
        let (run, answer) = match (&self.best.answer, self.best.verdict) {
            (Answer::Given(_), Verdict::WrongAnswer) => {
                self.session.workers.pool.join(run, || jury.answer(input, conditions))
            }
            (Answer::Given(_), _) => match jury.assess(run()?, input, &Answer::Waived, conditions)? {
                Attempt::Failed(failure) if failure.verdict == self.best.verdict => {
                    (Ok(failure.run), jury.answer(input, conditions))
                }
                other => return Ok(Some(other)),
            },
            (unanswered, _) => (run(), Ok(unanswered.clone())),
        };
        jury.assess(run?, input, &answer?, conditions).map(Some)
    }

    fn halt<T>(&mut self, cut: Cut) -> Result<T, Halt> {
        self.cut = Some(cut);
        Err(Halt)
    }
}

impl Oracle for Shrinking<'_> {
    fn fails(&mut self, input: &str) -> Result<bool, Halt> {
        self.try_input(input.as_bytes())
    }

    fn keep(&mut self) {
        self.best = self.latest.take().unwrap_or_else(|| self.best.clone());
    }

    fn proceed(&mut self, stage: Stage) -> Result<(), Halt> {
        if let (Stage::Polishing, since) = std::mem::replace(&mut self.stage, (stage, Instant::now())) {
            self.polishing += since.elapsed();
        }
        match stage {
            _ if unless_interrupted().is_err() => self.halt(Cut::Interrupt),
            _ if self.runs >= MOST_RUNS => self.halt(Cut::Runs),
            _ if self.started.elapsed() > self.time => self.halt(Cut::Time),
            // Each long shot that succeeds would cost a whole time limit.
            Stage::Polishing if self.best.verdict == Verdict::TimeLimit => Err(Halt),
            Stage::Polishing if self.polishing > MOST_POLISHING => self.halt(Cut::Polishing),
            _ => Ok(()),
        }
    }
}
