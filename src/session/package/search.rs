//! Looks beyond a package's tests: for an input that breaks an accepted submission, or catches a wrong one.
//!
//! A search is several sessions. The accepted submissions are held against each brute force, then all submissions
//! against the fastest accepted one, and then that one is tested too. The jury rules on each disagreement.

use std::time::Duration;

use super::jury::{Decision, NEEDS_ANSWER_FILES, Ruling};
use super::matrix::Row;
use super::review::Review;
use super::{Grading, Part, Standing, findings};
use crate::corpus::Corpus;

use crate::judge::{Answer, AnswerFrom, Settings};
use crate::model::{Case, Error, Fault, Origin, Seed};
use crate::problem::package::{Selection, Submission};
use crate::problem::{Plan, ProgramSpec};
use crate::search::Proposal;
use crate::session::{Outcome, Status};
use crate::sys::unless_interrupted;

/// A test that is larger than this is reported as it is.
const MOST_SHRUNK_BYTES: usize = 8 << 20;
/// Where a search has a count of cases and no time, a brute force that hangs is given up after this long, and this
/// much more for each case.
const BRUTE_FORCE_TIME: (Duration, Duration) = (Duration::from_secs(10), Duration::from_millis(100));
/// A brute force that finishes few of the usual cases is tried on smaller ones: each row is a size and a largest value.
const SMALLER_CASES: [(u64, u64); 2] = [(5, 50), (2, 8)];
/// A timed search has compared few cases if it has compared fewer than this.
const FEW_CASES: u64 = 100;

/// Tries some prepared cases, and then searches for a time. Returns the solutions' outcomes and the time used.
type RunSession<'a> = dyn FnMut(&Plan, Vec<Proposal>, Option<Duration>) -> (Vec<Outcome>, Duration) + 'a;

pub(super) struct Search<'s, 'p> {
    pub grading: &'s Grading<'p>,
    pub review: Review<'s, 'p>,
    run_session: &'s mut RunSession<'s>,
    pub time: Option<Duration>,
    spent: Duration,
}

impl<'p> Grading<'p> {
    /// Brings the `outcomes` up to date. Returns the problem with its final reference, and the time used.
    pub fn search<'s>(
        &'s self,
        outcomes: &'s mut Vec<Outcome>,
        (seed, time): (Seed, Option<Duration>),
        run_session: &'s mut RunSession<'s>,
    ) -> Result<(Plan, Duration), Error> {
        let review = Review { grading: self, jury: self.jury()?.without_cache(), outcomes, seed };
        let mut search = Search { grading: self, review, run_session, time, spent: Duration::ZERO };
        search.run()?;
        Ok((self.plan_for(&[], search.review.jury.accepted().next()), search.spent))
    }

    /// The problem for shrinking an input: the submissions under test, against one that the jury finds right on it.
    pub fn plan_for_input(&self, input: &[u8]) -> Result<Plan, Error> {
        let (mut jury, selected) = (self.jury()?.without_cache(), Vec::from_iter(self.package.selected()));
        if self.judge.clone().refusal(input, Settings::plain(self.judge.limits))?.is_some() {
            // The session reports that.
            return Ok(self.plan_for(&selected, jury.accepted().next()));
        }
        let Ruling { decision, failures } = jury.rule(input, None)?;
        failures.iter().for_each(|(submission, _)| jury.dismiss(submission));
        let reference = match decision {
            Decision::Disputed { fault, .. } => return Err(fault.into()),
            Decision::Settled { support, .. } => support.first().copied(),
            Decision::Unanswered => jury.accepted().next(),
        };
        let plan = self.plan_for(&selected, reference);
        // The only submission under test may be the reference, and can still crash or pass a limit.
        Ok(match plan.reference() {
            Some(only) if plan.solutions.is_empty() => plan.with_programs(vec![only.clone()], None),
            _ => plan,
        })
    }

    /// The problem with its time limit settled. The reference, and any copy of it, is not a solution too.
    pub fn plan_for(&self, solutions: &[&Submission], reference: Option<&Submission>) -> Plan {
        let reference = match self.package.chooses_reference {
            true => reference.filter(|_| self.plan.needs_reference()).and_then(|it| it.program.clone().ok()),
            false => self.plan.reference().cloned(),
        };
        let is_reference = |spec: &ProgramSpec| {
            reference.as_ref().is_some_and(|it| {
                it.text == spec.text || (self.package.chooses_reference && it.is_same_program_as(spec))
            })
        };
        let solutions = solutions
            .iter()
            .filter_map(|it| it.program.clone().ok())
            .filter(|it| !is_reference(it))
            .collect();
        self.plan.with_programs(solutions, reference).with_time_limit(self.time_limit())
    }
}

impl<'p> Search<'_, 'p> {
    fn run(&mut self) -> Result<(), Error> {
        self.review.stored_cases()?;
        if self.is_blocked(|standing| standing.must_pass) {
            return Ok(());
        }
        self.search_subtasks()?;
        let (brute_forces, mut is_reference_tested) = (self.review.jury.brute_forces(), false);
        let has_others = self.open_submissions().len() > 1 || !self.failed_tests().0.is_empty();
        let shares = if has_others { 3 } else { 1 } * brute_forces.len() as u32;
        let cases =
            self.grading.plan.search.cases.map_or(0, |cases| u32::try_from(cases).unwrap_or(u32::MAX));
        for &brute_force in &brute_forces {
            let time =
                self.time.map_or(BRUTE_FORCE_TIME.0 + BRUTE_FORCE_TIME.1 * cases, |time| time / shares);
            is_reference_tested |= self.compare_with_brute_force(brute_force, time)?;
        }
        // The reference of a timed search never sees the largest cases, so it needs a session as a solution.
        let own_time = self.time.filter(|_| !is_reference_tested && !self.grading.plan.has_fixed_cases());
        let own_time = own_time.filter(|_| self.untested_reference().is_some()).map(|time| time / 5);
        let has_searched = self.compare_with_reference(own_time.unwrap_or_default())?;
        if !(has_searched || is_reference_tested)
            || (own_time.is_some() && self.grading.plan.runs_without_reference())
        {
            self.test_reference(has_searched)?;
        }
        unless_interrupted()
    }

    fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.spent))
    }

    /// Whether there can be no search. The submissions that this leaves untested get no verdict.
    fn is_blocked(&mut self, is_affected: fn(&Standing) -> bool) -> bool {
        let Grading { plan, package, .. } = self.grading;
        let has_stored_case = plan.corpus.iter().flat_map(Corpus::inputs).flatten().next().is_some();
        let (why, next_step) = if self.review.jury.needs_answer_files {
            (NEEDS_ANSWER_FILES, "use `disprove test`, which judges the tests alone")
        } else if !plan.can_generate() && !has_stored_case {
            ("there is no format", "write one, as input.fmt in the package")
        } else if package.chooses_reference
            && plan.needs_reference()
            && self.review.jury.accepted().next().is_none()
        {
            ("no accepted submission is fit to be the reference", "mend one, or name a reference with -r")
        } else {
            return false;
        };
        let outcomes = &mut *self.review.outcomes;
        // Where a submission has failed, that is the thing to mend first.
        if outcomes.iter().any(Outcome::is_unexpected) {
            outcomes
                .iter_mut()
                .for_each(|outcome| outcome.notes.push(format!("The search ended early: {why}.")));
        } else {
            let fault = Fault::new(format!("no search was possible: {why}"), next_step);
            findings::leave_open(outcomes, &fault, |standing, _| is_affected(standing));
        }
        true
    }

    /// Holds the submissions that must be right against a brute force. Says whether the usual cases were tried to the end.
    fn compare_with_brute_force(
        &mut self,
        brute_force: &'p Submission,
        time: Duration,
    ) -> Result<bool, Error> {
        let (plan, mut compared, mut is_thorough) = (self.grading.plan, 0, false);
        let smaller = SMALLER_CASES.into_iter().filter(|_| plan.generating_format().is_some()).map(Some);
        // The first round gets two thirds of the time, and each later one a quarter of what the one before had.
        for (round, bounds) in (0..).zip([None].into_iter().chain(smaller)) {
            let mut solutions = self.open_submissions();
            solutions.retain(|submission| submission.expectation.must_pass());
            let is_juror = self.review.jury.brute_forces().iter().any(|it| it.name == brute_force.name);
            if solutions.is_empty() || !is_juror || plan.search.cases == Some(0) {
                break;
            }

            // Stored cases may be far too large for it, and a finding is stored only once the jury has ruled.
            let own = self.grading.plan_for(&solutions, Some(brute_force)).without_corpus();
            let own = match bounds {
                Some((size, largest)) => own.with_small_cases(size, largest),
                None => own,
            };
            let (found, _) =
                self.session(&own, Some(brute_force), Vec::new(), Some(time * 2 / (3 << (2 * round))))?;
            let is_enough =
                found.iter().all(|outcome| has_had_enough(outcome, &solutions, plan.has_fixed_cases()));
            is_thorough |= is_enough && bounds.is_none();
            compared += found.iter().map(|outcome| outcome.counts.compared).max().unwrap_or(0);
            for mut outcome in found {
                // That a brute force cannot finish a case is no fault of anyone's.
                outcome.unexplained.settle(|fault| !is_disagreement(fault, &solutions));
                if matches!(&outcome.status, Status::Error(error) if !is_of_one_solution(error)) {
                    outcome.status = Status::Passed;
                }
                self.merge(outcome);
            }
            if is_enough {
                break;
            }
        }
        findings::set_part(self.review.outcomes, brute_force, Part::BruteForce(compared));
        Ok(is_thorough)
    }

    /// Holds the submissions against the best reference, and starts again with the next where the jury finds that one
    /// wrong. `kept` is the time to leave. Says whether there was anything to hold against it.
    fn compare_with_reference(&mut self, kept: Duration) -> Result<bool, Error> {
        let (to_shrink, mut first_cases) = self.failed_tests();
        loop {
            let reference = self.review.jury.accepted().next();
            let plan =
                self.grading.plan_for(&[self.open_submissions(), to_shrink.clone()].concat(), reference);
            if plan.solutions.is_empty() {
                return Ok(false);
            }
            if self.is_blocked(|_| true) {
                return Ok(true);
            }
            // A search with another reference still gets a fair part of the time.
            let time =
                self.time_left().zip(self.time).map(|(left, all)| left.saturating_sub(kept).max(all / 4));
            let reference = reference.filter(|_| plan.reference().is_some());
            let (found, overruled_on) = self.session(&plan, reference, first_cases.clone(), time)?;
            if overruled_on.is_empty() {
                let notes = found.iter().map(|outcome| outcome.notes.clone()).find(|notes| !notes.is_empty());
                self.review
                    .outcomes
                    .iter_mut()
                    .for_each(|outcome| outcome.notes.extend(notes.clone().unwrap_or_default()));
                found.into_iter().for_each(|outcome| self.merge(outcome));
                let named = self.grading.package.submissions.iter();
                for submission in named.filter(|it| plan.reference().is_some_and(|spec| spec.text == it.name))
                {
                    findings::set_part(self.review.outcomes, submission, Part::Reference);
                }
                return Ok(true);
            }
            first_cases.extend(overruled_on);
        }
    }

    /// The best reference or a copy of it, if that is under test.
    fn untested_reference(&self) -> Option<&'p Submission> {
        let first = self.review.jury.accepted().next().filter(|_| self.grading.plan.needs_reference())?;
        self.open_submissions().into_iter().find(|submission| submission.is_twin_of(first))
    }

    /// Searches the best reference as a solution: against the next best, or else alone.
    fn test_reference(&mut self, has_searched: bool) -> Result<(), Error> {
        let Some(first) = self.untested_reference() else { return Ok(()) };
        let second = self.review.jury.accepted().nth(1);
        let mut plan = self.grading.plan_for(&[first], second);
        if second.is_none() && !self.review.jury.passes_smallest_test(|_| Answer::CheckerAlone) {
            // The checker needs an answer file, and there is nobody to write one.
            plan = plan.without_checker();
        }
        let time = self.time_left().zip(self.time).map(|(left, all)| left.max(all / 10));
        let is_compared = |it: &Outcome| it.solution == first.name && it.counts.compared > it.counts.samples;
        let is_extra = has_searched || self.review.outcomes.iter().any(is_compared);
        for mut outcome in self.session(&plan, second, Vec::new(), time)?.0 {
            // This session has little time, and its few cases take nothing from those of the earlier ones.
            outcome.unexplained.settle(|fault| is_extra && fault.input.is_none());
            self.merge(outcome);
        }
        Ok(())
    }

    /// The submissions under test that are meant to pass or to be caught, and that nothing has failed yet.
    fn open_submissions(&self) -> Vec<&'p Submission> {
        let is_open = |submission: &&Submission| {
            let own = self.review.outcomes.iter().find(|outcome| outcome.solution == submission.name);
            (submission.expectation.must_pass() || submission.expectation.must_fail())
                && own.is_some_and(|own| matches!(own.status, Status::Passed))
        };
        self.grading.package.selected().filter(is_open).collect()
    }

    /// The submissions whose failing test is to be shrunk, and those tests.
    fn failed_tests(&self) -> (Vec<&'p Submission>, Vec<Proposal>) {
        let format = self.grading.plan.format();
        let failed = self.grading.rows.iter().filter_map(|Row { submission, failure, error, .. }| {
            let (test, failure) = failure.as_ref().filter(|_| error.is_none())?;
            let is_wanted = submission.selection == Selection::Named
                || (submission.selection == Selection::All && submission.expectation.must_pass());
            (is_wanted && failure.input.len() <= MOST_SHRUNK_BYTES && format?.read(&failure.input).is_ok())
                .then(|| (*submission, proposal(&failure.input, Origin::Sample(test.path.clone()))))
        });
        failed.unzip()
    }

    /// Runs a session. Returns the outcomes that stand after the jury's rulings, and the inputs on which the jury
    /// found the reference wrong.
    pub(super) fn session(
        &mut self,
        plan: &Plan,
        reference: Option<&'p Submission>,
        first_cases: Vec<Proposal>,
        time: Option<Duration>,
    ) -> Result<(Vec<Outcome>, Vec<Proposal>), Error> {
        unless_interrupted()?;
        let (mut found, took) = (self.run_session)(plan, first_cases, time);
        self.spent += took;
        if unless_interrupted().is_err() || !self.grading.package.chooses_reference {
            return Ok((found, Vec::new()));
        }
        let overruled_on = self.review.session(&mut found, reference)?;
        Ok((found, overruled_on.into_iter().map(|(input, origin)| proposal(&input, origin)).collect()))
    }

    fn merge(&mut self, found: Outcome) {
        if let Some(submission) = self.grading.package.submission(&found.solution) {
            findings::merge(self.review.outcomes, submission, found);
        }
    }
}

/// Whether a session against a brute force has shown a disagreement, or else has had most of its cases answered.
fn has_had_enough(outcome: &Outcome, solutions: &[&Submission], has_fixed_cases: bool) -> bool {
    let counts = outcome.counts;
    outcome.finding.is_some()
        || outcome.unexplained.faults().iter().any(|fault| is_disagreement(fault, solutions))
        || (matches!(outcome.conclusion(), Status::Passed)
            && 2 * counts.skipped <= counts.cases
            && (has_fixed_cases || counts.compared >= FEW_CASES))
}

/// Whether a fault is more than a crash of the reference, which shows only what the solutions printed, or a lack of cases.
fn is_disagreement(fault: &Fault, solutions: &[&Submission]) -> bool {
    let is_of_solution = |title: &str| solutions.iter().any(|solution| title.starts_with(&solution.name));
    fault.solution.is_some() || fault.outputs.iter().any(|(title, _)| !is_of_solution(title))
}

fn is_of_one_solution(error: &Error) -> bool {
    matches!(error, Error::Fault(fault) if fault.solution.is_some())
}

fn proposal(input: &[u8], origin: Origin) -> Proposal {
    Proposal {
        case: Case { input: input.into(), tests: 1 },
        origin,
        answer_from: AnswerFrom::ReferenceIfAble,
    }
}
