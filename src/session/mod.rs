//! One problem's solutions under test: the search finds failures, and triage deals with each.

mod evidence;
mod outcome;
pub mod package;
mod pass_summary;
mod regenerate;
mod results;
mod samples;
mod self_checks;
pub mod steps;
#[cfg(test)]
mod tests;
mod time_share;

use std::sync::Arc;
use std::time::Duration;

pub use self::outcome::{Outcome, Status};
pub use self::regenerate::Regeneration;
use self::results::{Effort, Results};
pub use self::time_share::TimeShare;
use crate::build;
use crate::corpus::Corpus;
use crate::explain::Inquiry;
use crate::judge::{Answer, Failure, Judge, Runner};
use crate::model::{Case, Clock, Error, Fault, Phase, Progress, Seed, Verdict};
use crate::problem::{Generator, Plan};
use crate::search::{Counts, Feedback, Record, Scheduler, Source, Tally, Workers};
use crate::sys::unless_interrupted;
use crate::triage::{CheckedBuilds, Finding, Patience, SMALL_INPUT, Triage, TriageState};

/// Hears what a session finds, as it finds it.
pub trait Watcher: Progress {
    fn warn(&self, _warning: &str) {}

    /// A solution's failure has been shrunk. Its cause is still to be looked for.
    fn shrunk(&self, _outcome: &Outcome) {}

    /// All is known about a solution's failure.
    fn found(&self, _outcome: &Outcome) {}
}

/// Hears nothing.
impl Watcher for () {}

pub struct Session<'a> {
    plan: &'a Plan,
    seed: Seed,
    shrinks: bool,
    patience: Patience,
    /// Where failures are saved.
    corpus: Option<&'a Corpus>,
    workers: Workers<'a>,
    tally: Tally,
    feedback: Feedback,
    /// Limits on large inputs, which are confirmed and wait in case a smaller failure turns up.
    deferred: Vec<(usize, Finding)>,
    checked_builds: &'a dyn CheckedBuilds,
    /// The time that triage has spent on what it then reported. `--time` does not count it.
    uncharged: Duration,
    results: Results<'a>,
    notes: Vec<TriageState>,
    watcher: &'a dyn Watcher,
    /// It started when the session did.
    clock: &'a dyn Clock,
}

impl<'a> Session<'a> {
    pub fn new(
        plan: &'a Plan,
        judge: Judge,
        generator: Option<Generator<'a>>,
        seed: Seed,
        watcher: &'a dyn Watcher,
        clock: &'a dyn Clock,
    ) -> Result<Self, Error> {
        let outcome = |name: &str| Outcome::new(&plan.name, name, seed, Status::Passed);
        Ok(Self {
            plan,
            seed,
            shrinks: plan.search.shrinks,
            patience: Patience::Usual,
            corpus: plan.corpus.as_ref(),
            results: Results::new(
                judge.solutions.iter().map(|solution| outcome(&solution.name)).collect(),
                watcher,
            ),
            notes: vec![TriageState::default(); judge.solutions.len()],
            workers: Workers::new(plan.workers, judge, generator, clock)?,
            tally: Tally::default(),
            feedback: Feedback::default(),
            deferred: Vec::new(),
            checked_builds: plan,
            uncharged: Duration::ZERO,
            watcher,
            clock,
        })
    }

    pub fn warn(&mut self, warnings: Vec<String>) {
        self.results.warn(warnings);
    }

    /// No solution that it concerns can pass now.
    fn leave_unexplained(&mut self, fault: &Fault) {
        self.tally.unexplained.add(fault);
    }

    fn time_used(&self) -> Duration {
        self.clock.now() - self.uncharged
    }

    /// Tries the sources' cases until each solution has failed, or the cases or the time run out.
    /// Returns the time spent on them.
    fn search(
        &mut self,
        phase: Phase,
        sources: Vec<&mut dyn Source<'a>>,
        time: Option<Duration>,
    ) -> Result<Duration, Error> {
        let (mut tally, mut feedback) = (std::mem::take(&mut self.tally), std::mem::take(&mut self.feedback));
        tally.done = 0;
        let sources = sources.into_iter().map(|source| source as _).collect();
        let (mut scheduler, started) = (Scheduler::new(sources, &mut tally, &mut feedback), self.time_used());
        let mut result =
            self.work_through(phase, &mut scheduler, time.map(|time| started.saturating_add(time)));
        let (spent, effort) =
            (self.time_used() - started, Effort { counts: tally.counts, elapsed: self.clock.now() });
        for deferred in std::mem::take(&mut self.deferred) {
            if self.results.open().contains(&deferred.0) {
                result = self.conclude(vec![deferred], &tally, effort).and(result);
            }
        }
        (self.tally, self.feedback) = (tally, feedback);
        unless_interrupted().and(result).map(|()| spent)
    }

    /// `end` is on the scale of `time_used`.
    fn work_through(
        &mut self,
        phase: Phase,
        scheduler: &mut Scheduler<'_, 'a>,
        end: Option<Duration>,
    ) -> Result<(), Error> {
        while let open = self.results.open()
            && !open.is_empty()
        {
            self.watcher.begin(phase);
            scheduler.feedback.open.clone_from(&open);
            scheduler.feedback.too_slow = self.deferred.iter().map(|(solution, _)| *solution).collect();
            let deadline = end.map(|end| end.saturating_add(self.uncharged));
            let suspects = self.workers.run(scheduler, &open, deadline, self.watcher)?;
            let effort = Effort { counts: scheduler.tally.counts, elapsed: self.clock.now() };
            self.results.warn(scheduler.tally.warnings.drain(..));
            if suspects.is_empty() {
                break;
            }
            // Failures come first, since an error may end the session.
            let (failures, errors): (Vec<_>, Vec<_>) = suspects.into_iter().partition(Result::is_ok);
            for suspect in failures.into_iter().chain(errors) {
                match suspect {
                    Ok(record) => self.triage(record, scheduler, effort)?,
                    Err(Error::Fault(fault)) if let Some(solution) = fault.solution => {
                        if self.results.open().contains(&solution) {
                            self.results.close(solution, Arc::new(Error::Fault(fault)).into(), effort);
                        }
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    /// Each failure of the record ends as a finding, as a dispute, or with a warning that says what else was to blame.
    fn triage(&mut self, record: Record, scheduler: &mut Scheduler, effort: Effort) -> Result<(), Error> {
        let progress = |session: &Self, tally: &Tally| {
            (session.results.open().len(), session.deferred.len(), tally.unexplained.faults().len())
        };
        let (started, before, mut wanted) =
            (self.clock.now(), progress(self, scheduler.tally), self.results.open());
        wanted.retain(|solution| {
            !record.is_deferred || self.deferred.iter().all(|(other, _)| other != solution)
        });
        // Each failure has the input too, and it may be huge.
        drop(record.case);
        let failures = record.evaluation.into_failures().filter(|(solution, _)| wanted.contains(solution));
        let (mut findings, source) = (Vec::new(), (&record.origin, record.is_answer_known));
        let confirmed = self.tools(scheduler.tally).0.confirm_all(source, failures, &mut findings);
        let may_wait = |(_, it): &mut (usize, Finding)| record.is_deferred && it.failure.is_limit();
        self.deferred.extend(findings.extract_if(.., may_wait));
        let concluded = self.conclude(findings, scheduler.tally, effort);
        for dispute in self.notes.iter_mut().flat_map(|notes| notes.disputes.drain(..)) {
            self.workers.share_reference_checks();
            scheduler.tally.unexplained.add(&dispute);
            // An input near the disputed one is the likeliest to settle it.
            dispute
                .input
                .into_iter()
                .for_each(|input| scheduler.feedback.pool.seed(Case { input, tests: 1 }));
        }
        if progress(self, scheduler.tally) != before {
            self.uncharged += self.clock.now() - started;
        }
        confirmed.and(concluded)
    }

    /// Has triage shrink the findings, and closes the solutions whose findings stand.
    fn conclude(
        &mut self,
        findings: Vec<(usize, Finding)>,
        tally: &Tally,
        effort: Effort,
    ) -> Result<(), Error> {
        let Self { plan, watcher, clock, .. } = *self;
        let (mut triage, results) = self.tools(tally);
        triage.conclude(findings, |solution, mut finding, judge, notes| {
            finding.notes.extend(set_up_hint(&finding.failure, effort.counts));
            results.warn_about(solution, notes.warnings.drain(..));
            let status = if unless_interrupted().is_ok() { Status::Failed } else { Status::Interrupted };
            let outcome = results.close(solution, status, effort);
            outcome.finding = Some(finding);
            watcher.shrunk(outcome);
            if let Some(finding) = &mut outcome.finding {
                Inquiry { plan, judge, solution, clock, progress: watcher }.explain(finding);
            }
            watcher.found(outcome);
        })
    }

    fn tools(&mut self, tally: &Tally) -> (Triage<'_, 'a>, &mut Results<'a>) {
        let Self { plan, seed, shrinks, patience, corpus, watcher, clock, checked_builds, .. } = *self;
        let (judge, generator) = self.workers.programs_for_triage();
        let triage = Triage {
            plan,
            judge,
            generator,
            notes: &mut self.notes,
            seed,
            shrinks,
            patience,
            // A case that both programs miss is on disk already, and a copy would outlive a correction of its answer.
            corpus: corpus.filter(|_| !tally.is_reference_discredited),
            clock,
            progress: watcher,
            checked_builds,
            trusts_reference: !tally.is_reference_discredited,
        };
        (triage, &mut self.results)
    }

    /// Ends the session. An error, and all that is unexplained, goes to each solution that was still under test.
    pub fn finish(mut self, result: Result<(), Error>) -> Vec<Outcome> {
        let (judge, generator) =
            (self.workers.judge(), self.workers.generator().and_then(Generator::program));
        // What made the search slower no longer matters where it has found what it was looking for.
        let has_all_failed = self.results.outcomes.iter().all(|outcome| outcome.finding.is_some());
        let warnings_of =
            |program: &Runner| if has_all_failed { Vec::new() } else { program.take_warnings() };
        self.results.warn(judge.trusted().chain(generator).flat_map(warnings_of));
        for (solution, (program, notes)) in judge.solutions.iter().zip(self.notes).enumerate() {
            self.results.warn_about(solution, notes.warnings.into_iter().chain(warnings_of(program)));
        }
        if let Err(Error::Fault(fault)) = &result {
            self.tally.unexplained.add(fault);
        }
        for solution in self.results.open() {
            for fault in self.tally.unexplained.about(solution) {
                self.results.outcomes[solution].unexplained.add(&with_input_on_disk(fault.clone()));
            }
        }
        self.results.finish(result, Effort { counts: self.tally.counts, elapsed: self.clock.now() })
    }
}

/// A report shows only the start of a long input.
fn with_input_on_disk(mut fault: Fault) -> Fault {
    let long = fault.input.as_ref().filter(|input| input.len() > SMALL_INPUT);
    if let Some(path) = long.and_then(|input| build::keep_file("unexplained.in", input)) {
        fault.message += &format!("\n  The whole input is in {}", path.display());
    }
    fault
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
