//! One problem's solutions under test: the search finds failures, and triage deals with each.

mod outcome;
pub mod plans;
mod regenerate;
mod results;
mod time_share;

use std::sync::Arc;
use std::time::Duration;

pub use self::outcome::{Outcome, Status};
pub use self::regenerate::Regeneration;
use self::results::{Effort, Results};
pub use self::time_share::TimeShare;
use crate::corpus::Corpus;
use crate::judge::{Answer, Failure, Judge};
use crate::model::{Clock, Error, Phase, Progress, Seed, Verdict};
use crate::problem::{Generator, Problem};
use crate::search::{Counts, Scheduler, Source, Tally, Workers};
use crate::sys::unless_interrupted;
use crate::triage::{Notes, Triage};

/// Hears what a session finds, as it finds it.
pub trait Watcher: Progress {
    fn warn(&self, _warning: &str) {}

    /// A solution has failed, and shrinking has ended.
    fn found(&self, _outcome: &Outcome) {}
}

/// Hears nothing.
impl Watcher for () {}

pub struct Session<'a> {
    problem: &'a Problem,
    seed: Seed,
    shrinks: bool,
    /// Where failures are saved.
    corpus: Option<&'a Corpus>,
    workers: Workers<'a>,
    tally: Tally,
    results: Results<'a>,
    notes: Vec<Notes>,
    watcher: &'a dyn Watcher,
    /// It started when the session did.
    clock: &'a dyn Clock,
}

impl<'a> Session<'a> {
    pub fn new(
        problem: &'a Problem,
        judge: Judge,
        generator: Option<Generator<'a>>,
        seed: Seed,
        watcher: &'a dyn Watcher,
        clock: &'a dyn Clock,
    ) -> Result<Self, Error> {
        let outcome = |name: &str| Outcome::new(&problem.name, name, seed, Status::Passed);
        Ok(Self {
            problem,
            seed,
            shrinks: !problem.options.no_shrink,
            corpus: problem.corpus.as_ref(),
            results: Results::new(
                judge.solutions.iter().map(|solution| outcome(&solution.name)).collect(),
                watcher,
            ),
            notes: vec![Notes::default(); judge.solutions.len()],
            workers: Workers::new(problem.options.workers(), judge, generator, clock)?,
            tally: Tally::default(),
            watcher,
            clock,
        })
    }

    pub fn warn(&mut self, warnings: Vec<String>) {
        self.results.warn(warnings);
    }

    /// Tries a source's cases until each solution has failed, or the cases or the time run out.
    /// Returns the time spent on them, which leaves out triage.
    fn search(
        &mut self,
        phase: Phase,
        source: &mut dyn Source<'a>,
        time: Option<Duration>,
    ) -> Result<Duration, Error> {
        let Self { problem, seed, shrinks, corpus, watcher, clock, .. } = *self;
        let (mut scheduler, mut spent) = (Scheduler::new(source, &mut self.tally), Duration::ZERO);
        while let open = self.results.open()
            && !open.is_empty()
        {
            watcher.begin(phase);
            let started = clock.now();
            let deadline = time.map(|time| started.saturating_add(time.saturating_sub(spent)));
            let suspect = self.workers.run(&mut scheduler, &open, deadline, watcher);
            let effort = Effort { counts: scheduler.tally.counts, elapsed: clock.now() };
            spent += effort.elapsed - started;
            self.results.warn(scheduler.tally.warnings.drain(..));
            let record = match suspect {
                Ok(Some(record)) => record,
                Ok(None) => break,
                Err(Error::Fault(fault)) if let Some(solution) = fault.solution => {
                    self.results.close(solution, Arc::new(Error::Fault(fault)).into(), effort);
                    continue;
                }
                Err(error) => return Err(error),
            };
            let ((judge, generator), notes, results) =
                (self.workers.lend(), &mut self.notes, &mut self.results);
            let mut triage =
                Triage { problem, judge, generator, notes, seed, shrinks, corpus, clock, progress: watcher };
            let (origin, failures) = (record.origin, record.evaluation.into_failures());
            triage.handle_failures(&origin, failures, |solution, mut finding, notes| {
                finding.notes.extend(set_up_hint(&finding.failure, effort.counts));
                results.warn_about(solution, notes.warnings.drain(..));
                let status = if unless_interrupted().is_ok() { Status::Failed } else { Status::Interrupted };
                let outcome = results.close(solution, status, effort);
                outcome.finding = Some(finding);
                watcher.found(outcome);
            })?;
        }
        unless_interrupted().map(|()| spent)
    }

    /// Ends the session. An error goes to each solution that was still under test.
    pub fn finish(mut self, result: Result<(), Error>) -> Vec<Outcome> {
        let (judge, generator) =
            (self.workers.judge(), self.workers.generator().and_then(Generator::program));
        self.results.warn(judge.trusted().chain(generator).flat_map(|program| program.take_warnings()));
        for (solution, (program, notes)) in judge.solutions.iter().zip(self.notes).enumerate() {
            self.results.warn_about(solution, notes.warnings.into_iter().chain(program.take_warnings()));
        }
        self.results.finish(result, Effort { counts: self.tally.counts, elapsed: self.clock.now() })
    }
}

/// A solution that is wrong on the very first case is more often set up wrongly than written wrongly.
fn set_up_hint(failure: &Failure, counts: Counts) -> Option<String> {
    let hint = if failure.run.stdout.is_empty() {
        "The solution printed nothing. If it writes to a named file, make it use standard output."
    } else if failure.answer == Answer::CheckerAlone {
        "The checker was given an empty answer, and rejected the first case. It may need a reference (-r)."
    } else {
        return None;
    };
    (failure.verdict == Verdict::WrongAnswer && counts.compared <= 1).then(|| hint.into())
}
