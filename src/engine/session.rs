//! One problem's solutions under test, and the sweep that every source of inputs goes through.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Watcher;
use super::jury::{Answer, Expectation, Jury, Trial};
use super::outcome::{Counts, Failure, Origin, Outcome, Status};
use super::samples::Sample;
use super::search::Workers;
use crate::exec::Conditions;
use crate::generator::Generator;
use crate::model::{Case, Error, Seed};
use crate::problem::Problem;
use crate::sys::unless_interrupted;

/// Warnings past this many are only counted: a corpus may hold thousands of stale cases.
const MOST_WARNINGS: usize = 20;

pub struct Session<'a> {
    pub(super) problem: &'a Problem,
    pub(super) jury: &'a Jury,
    pub(super) watcher: &'a dyn Watcher,
    pub(super) workers: Workers,
    pub(super) seed: Seed,
    pub generator: Option<&'a dyn Generator>,
    pub shrinks: bool,
    /// One for each solution. A solution is under test while its status is `Passed`.
    pub(super) outcomes: Vec<Outcome>,
    pub(super) counts: Counts,
    /// The solutions that have had their one time limit put down to the machine.
    pub(super) excused: Vec<usize>,
    warnings: Vec<String>,
    unshown_warnings: usize,
    started: Instant,
}

/// An input to judge.
pub struct Job {
    pub case: Case,
    pub origin: Origin,
    pub expectation: Expectation,
}

/// What is kept of a job once it is done.
#[derive(Default)]
pub struct Record {
    pub tests: u64,
    pub skip: Option<Skip>,
    pub sample: Option<Sample>,
    pub warnings: Vec<String>,
}

pub enum Skip {
    /// By the validator, for this reason.
    Refused(String),
    Unanswered,
    /// It could not be read, or is not valid.
    Unusable,
}

/// A job that is done: its record, and its failures with their origin.
pub struct Done {
    pub record: Record,
    pub failures: Vec<(usize, Origin, Failure)>,
}

impl Record {
    pub fn unusable(warning: String) -> Self {
        Self { skip: Some(Skip::Unusable), warnings: vec![warning], ..Self::default() }
    }
}

impl From<Record> for Done {
    fn from(record: Record) -> Self {
        Self { record, failures: Vec::new() }
    }
}

impl Job {
    /// Also returns the answer that the outputs were held against.
    pub fn judge(
        &self,
        jury: &Jury,
        solutions: &[usize],
        conditions: Conditions,
    ) -> Result<(Done, Answer), Error> {
        let record = |skip| Record { tests: self.case.tests, skip, ..Record::default() };
        Ok(match jury.judge(&self.case.input, &self.expectation, solutions, conditions)? {
            Trial::Refused(reason) => (record(Some(Skip::Refused(reason))).into(), Answer::Waived),
            Trial::Held { answer, failures } => {
                let was_asked = !matches!(self.expectation, Expectation::Known(_));
                let is_unanswered = was_asked && answer.is_beyond_reference() && failures.is_empty();
                let failures =
                    failures.into_iter().map(|(solution, failure)| (solution, self.origin.clone(), failure));
                (
                    Done {
                        record: record(is_unanswered.then_some(Skip::Unanswered)),
                        failures: failures.collect(),
                    },
                    answer,
                )
            }
        })
    }
}

impl<'a> Session<'a> {
    pub fn new(
        problem: &'a Problem,
        jury: &'a Jury,
        seed: Seed,
        jobs: usize,
        watcher: &'a dyn Watcher,
    ) -> Result<Self, Error> {
        let outcomes = jury
            .solutions
            .iter()
            .map(|solution| Outcome::new(&problem.name, &solution.name, seed, Status::Passed));
        Ok(Self {
            problem,
            jury,
            watcher,
            workers: Workers::new(jobs)?,
            seed,
            generator: None,
            shrinks: true,
            outcomes: outcomes.collect(),
            counts: Counts::default(),
            excused: Vec::new(),
            warnings: Vec::new(),
            unshown_warnings: 0,
            started: Instant::now(),
        })
    }

    /// Does jobs `0..count` until each solution has failed, and returns the time spent on them.
    ///
    /// `tally` gets each record in order, and may end the sweep with an error.
    pub(super) fn sweep(
        &mut self,
        phase: super::Phase,
        (count, time): (u64, Option<Duration>),
        work: impl Fn(u64, &[usize], Conditions) -> Result<Done, Error> + Sync,
        mut tally: impl FnMut(&mut Counts, Record) -> Result<(), Error> + Send,
    ) -> Result<Duration, Error> {
        let (mut next, mut spent, limits, watcher) = (0, Duration::ZERO, self.jury.limits, self.watcher);
        while let open = self.open_solutions()
            && !open.is_empty()
            && next < count
            && (next == 0 || time.is_none_or(|time| spent < time))
        {
            watcher.begin(phase);
            let (started, mut warnings, mut done) = (Instant::now(), Vec::new(), next);
            let mut take = |counts: &mut Counts, mut record: Record| {
                done += 1;
                watcher.advance(done);
                warnings.append(&mut record.warnings);
                tally(counts, record)
            };
            let suspect = self.workers.search(
                next..count,
                time.map(|time| time.saturating_sub(spent)),
                |job, cancel| match work(
                    job,
                    &open,
                    Conditions { cancel: Some(cancel), ..Conditions::warm(limits) },
                ) {
                    Ok(Done { record, failures }) if failures.is_empty() => ControlFlow::Continue(record),
                    suspect => ControlFlow::Break(suspect),
                },
                |record| {
                    take(&mut self.counts, record)
                        .map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)
                },
            );
            spent += started.elapsed();
            let suspect = suspect.map(|(job, done)| {
                (job, done.and_then(|done| take(&mut self.counts, done.record).map(|()| done.failures)))
            });
            warnings.into_iter().for_each(|warning| self.warn(warning));
            next = match suspect {
                None => break,
                Some((job, Ok(failures))) => {
                    self.pursue(failures)?;
                    job + 1
                }
                Some((job, Err(Error::Fault(fault)))) if let Some(solution) = fault.solution => {
                    self.close(solution, Arc::new(Error::Fault(fault)).into());
                    job
                }
                Some((_, Err(error))) => return Err(error),
            };
        }
        unless_interrupted().map(|()| spent)
    }

    pub(super) fn open_solutions(&self) -> Vec<usize> {
        (0..self.outcomes.len())
            .filter(|&solution| matches!(self.outcomes[solution].status, Status::Passed))
            .collect()
    }

    pub(super) fn close(&mut self, solution: usize, status: Status) {
        let outcome = &mut self.outcomes[solution];
        (outcome.status, outcome.counts, outcome.elapsed) = (status, self.counts, self.started.elapsed());
    }

    /// Says so where a budget and a corpus have come to no case at all.
    pub fn warn_if_idle(&mut self) {
        let Counts { cases, replayed, closing, .. } = self.counts;
        if cases + replayed + closing == 0 && !self.open_solutions().is_empty() {
            self.warn("no case was run: the corpus has none, and -n and --shard leave none".into());
        }
    }

    /// A warning about the problem as a whole.
    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() == MOST_WARNINGS {
            self.unshown_warnings += 1;
        } else if !self.warnings.contains(&warning) {
            self.watcher.warn(&warning);
            self.warnings.push(warning);
        }
    }

    pub(super) fn warn_about(&mut self, solution: usize, warning: String) {
        let warnings = &mut self.outcomes[solution].warnings;
        if !warnings.contains(&warning) {
            self.watcher.warn(&warning);
            warnings.push(warning);
        }
    }

    /// Ends the session. An error goes to each solution that was still under test.
    pub fn finish(mut self, result: Result<(), Error>) -> Vec<Outcome> {
        let status = result.map_or_else(|error| Arc::new(error).into(), |()| Status::Passed);
        self.open_solutions().into_iter().for_each(|solution| self.close(solution, status.clone()));
        let jury = self.jury;
        jury.officials()
            .flat_map(|official| official.program.take_warnings())
            .for_each(|warning| self.warn(warning));
        for (solution, named) in jury.solutions.iter().enumerate() {
            named.program.take_warnings().into_iter().for_each(|warning| self.warn_about(solution, warning));
        }
        if self.unshown_warnings > 0 {
            let more = format!("and {} more warnings", self.unshown_warnings);
            self.watcher.warn(&more);
            self.warnings.push(more);
        }
        self.outcomes
            .iter_mut()
            .for_each(|outcome| drop(outcome.warnings.splice(..0, self.warnings.clone())));
        self.outcomes
    }
}
