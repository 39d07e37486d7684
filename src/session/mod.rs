//! One problem's solutions under test: the search finds failures, and triage deals with each.

mod outcome;
pub mod package;
mod pass_summary;
pub mod plans;
mod regenerate;
mod results;
mod samples;
mod time_share;

use std::sync::Arc;
use std::time::Duration;

pub use self::outcome::{Outcome, Status};
pub use self::regenerate::Regeneration;
use self::results::{Effort, Results};
pub use self::time_share::TimeShare;
use crate::corpus::Corpus;
use crate::judge::{Answer, Failure, Judge};
use crate::model::{Clock, Error, Origin, Phase, Progress, Seed, Verdict};
use crate::problem::{Generator, Problem};
use crate::search::{Counts, Feedback, Record, Scheduler, Source, Tally, Workers};
use crate::sys::unless_interrupted;
use crate::triage::{Distrust, Triage, TriageState};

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
    feedback: Feedback,
    /// Where the reference could not be trusted on an input of the user's choosing, no solution passes.
    untrusted: Option<Error>,
    results: Results<'a>,
    notes: Vec<TriageState>,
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
            notes: vec![TriageState::default(); judge.solutions.len()],
            workers: Workers::new(problem.options.workers(), judge, generator, clock)?,
            tally: Tally::default(),
            feedback: Feedback::default(),
            untrusted: None,
            watcher,
            clock,
        })
    }

    pub fn warn(&mut self, warnings: Vec<String>) {
        self.results.warn(warnings);
    }

    /// Tries the sources' cases until each solution has failed, or the cases or the time run out.
    /// Returns the time spent on them, which leaves out triage.
    fn search(
        &mut self,
        phase: Phase,
        sources: Vec<&mut dyn Source<'a>>,
        time: Option<Duration>,
    ) -> Result<Duration, Error> {
        let (mut tally, mut feedback) = (std::mem::take(&mut self.tally), std::mem::take(&mut self.feedback));
        tally.done = 0;
        let mut scheduler = Scheduler::new(
            sources.into_iter().map(|source| source as _).collect(),
            &mut tally,
            &mut feedback,
        );
        let mut result = self.work_through(phase, &mut scheduler, time);
        let effort = Effort { counts: scheduler.tally.counts, elapsed: self.clock.now() };
        for record in scheduler.take_deferred() {
            result = self.triage(record, effort).and(result);
        }
        (self.tally, self.feedback) = (tally, feedback);
        unless_interrupted().and(result)
    }

    fn work_through(
        &mut self,
        phase: Phase,
        scheduler: &mut Scheduler<'_, 'a>,
        time: Option<Duration>,
    ) -> Result<Duration, Error> {
        let mut spent = Duration::ZERO;
        while let open = self.results.open()
            && !open.is_empty()
        {
            self.watcher.begin(phase);
            let started = self.clock.now();
            let deadline = time.map(|time| started.saturating_add(time.saturating_sub(spent)));
            scheduler.feedback.open.clone_from(&open);
            let suspects = self.workers.run(scheduler, &open, deadline, self.watcher)?;
            let effort = Effort { counts: scheduler.tally.counts, elapsed: self.clock.now() };
            spent += effort.elapsed - started;
            self.results.warn(scheduler.tally.warnings.drain(..));
            if suspects.is_empty() {
                break;
            }
            // Failures come first, since an error may end the session.
            let (failures, errors): (Vec<_>, Vec<_>) = suspects.into_iter().partition(Result::is_ok);
            for suspect in failures.into_iter().chain(errors) {
                match suspect {
                    Ok(record) => self.triage(record, effort)?,
                    Err(Error::Fault(fault)) if let Some(solution) = fault.solution => {
                        if self.results.open().contains(&solution) {
                            self.results.close(solution, Arc::new(Error::Fault(fault)).into(), effort);
                        }
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(spent)
    }

    /// Hands a record's failures to triage, and closes the solutions for which they turn out to be real.
    fn triage(&mut self, record: Record, effort: Effort) -> Result<(), Error> {
        let Self { problem, seed, shrinks, corpus, watcher, clock, .. } = *self;
        let (open, (judge, generator), notes, results) =
            (self.results.open(), self.workers.programs_for_triage(), &mut self.notes, &mut self.results);
        let checked_reference = &|| problem.checked_reference();
        let mut triage = Triage {
            problem,
            judge,
            generator,
            notes,
            seed,
            shrinks,
            corpus,
            clock,
            progress: watcher,
            checked_reference,
        };
        let (origin, input) = (record.origin, record.case.input);
        let failures = record.evaluation.into_failures().filter(|(solution, _)| open.contains(solution));
        let result = triage.handle_failures(&origin, failures, |solution, mut finding, notes| {
            finding.notes.extend(set_up_hint(&finding.failure, effort.counts));
            results.warn_about(solution, notes.warnings.drain(..));
            let status = if unless_interrupted().is_ok() { Status::Failed } else { Status::Interrupted };
            let outcome = results.close(solution, status, effort);
            outcome.finding = Some(finding);
            watcher.found(outcome);
        });
        for Distrust { checked, message } in self.notes.iter_mut().filter_map(|notes| notes.distrust.take()) {
            self.workers.check_reference_with(&checked);
            // On an input that the search made up, this is only a warning. On one of the user's, there is no verdict.
            match origin {
                _ if matches!(origin, Origin::Explored { .. }) || problem.generating_guess().is_some() => {
                    self.results.warn([message.lines().take(2).collect::<Vec<_>>().join("\n")])
                }
                _ => {
                    self.untrusted = self.untrusted.take().or(Some(
                        crate::model::Fault::new(message, "mend the reference").on_input(&input).into(),
                    ))
                }
            }
        }
        result
    }

    /// Ends the session. An error goes to each solution that was still under test.
    pub fn finish(mut self, result: Result<(), Error>) -> Vec<Outcome> {
        let (judge, generator) =
            (self.workers.judge(), self.workers.generator().and_then(Generator::program));
        self.results.warn(judge.trusted().chain(generator).flat_map(|program| program.take_warnings()));
        for (solution, (program, notes)) in judge.solutions.iter().zip(self.notes).enumerate() {
            self.results.warn_about(solution, notes.warnings.into_iter().chain(program.take_warnings()));
        }
        let result = result.and(self.untrusted.map_or(Ok(()), Err));
        self.results.finish(result, Effort { counts: self.tally.counts, elapsed: self.clock.now() })
    }
}

/// A solution that is wrong on the very first case is more often set up wrongly than written wrongly.
fn set_up_hint(failure: &Failure, counts: Counts) -> Option<String> {
    let hint = if failure.transcript.is_some() {
        return None;
    } else if failure.run.stdout.is_empty() {
        "The solution printed nothing. If it writes to a named file, name that with --io."
    } else if failure.answer == Answer::CheckerAlone {
        "The checker was given an empty answer, and rejected the first case. It may need a reference (-r)."
    } else {
        return None;
    };
    (failure.verdict == Verdict::WrongAnswer && counts.compared <= 1).then(|| hint.into())
}
