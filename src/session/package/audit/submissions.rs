//! Wrong submissions that pass the tests, and submissions whose time is too near the limit.

use super::reach::cases;
use super::rules::Rules;
use super::{Auditor, Hole, HoleKind};
use crate::judge::{Answer, Attempt, Failure, Judge, Role, Settings};
use crate::model::{CaseIndex, Error, Limits, Phase, Size, Verdict};
use crate::problem::Programs;
use crate::problem::package::{Kind, Selection};
use crate::session::Watcher;
use crate::session::package::Grading;
use crate::session::package::matrix::{self, Row};
use crate::sys::unless_interrupted;
use crate::text::counted;

/// An accepted submission comes near the limit if it takes over half of it, unless the package asks for less room.
const ACCEPTED_MARGIN: f64 = 2.0;
/// A slow one comes near passing if this many times the limit is enough for it, or as many as the package says.
const SLOW_MARGIN: f64 = 1.5;
/// A submission that passes the tests is tried on so many small cases, for an input that shows it to be wrong.
const CASES: u64 = 200;
const SIZE: Size = Size::AtMost(20);

impl Auditor<'_> {
    pub(super) fn weigh_submissions(
        &mut self,
        grading: &Grading,
        rules: Option<&Rules>,
        watcher: &dyn Watcher,
    ) -> Result<(), Error> {
        let rows =
            Vec::from_iter(grading.rows.iter().filter(|row| row.submission.selection != Selection::LeftOut));
        let judged = rows.iter().filter(|row| row.error.is_none()).count() as u64;
        let limit = grading.time_limit().as_secs_f64();
        self.note(format!("{} ran under a time limit of {limit} s.", counted(judged, "submission")));
        // One that is meant to pass says nothing about the tests, where it cannot be judged.
        let skipped =
            self.package.selected().filter(|it| it.expectation.must_fail()).filter_map(|it| it.why_skipped());
        self.found.complaints.extend(skipped.map(Error::from));
        watcher.begin(Phase::Auditing("the submissions"));
        for row in rows {
            let (name, expectation) = (&row.submission.name, &row.submission.expectation);
            let verdict = row.failure.as_ref().map(|(_, failure)| failure.verdict);
            if let Some(error) = &row.error {
                self.found
                    .complaints
                    .push(Error::fault(format!("{name} was not judged: {error}"), "mend that first"));
            } else if expectation.must_fail() && verdict.is_none() {
                self.add_uncaught(grading, row, rules)?;
            } else if expectation.must_fail() && verdict == Some(Verdict::TimeLimit) {
                self.weigh_slow(grading, row)?;
            } else if expectation.must_pass() {
                self.weigh_accepted(grading, row, rules)?;
            }
        }
        Ok(())
    }

    fn add_uncaught(&mut self, grading: &Grading, row: &Row, rules: Option<&Rules>) -> Result<(), Error> {
        let (name, expectation) = (&row.submission.name, &row.submission.expectation);
        let label = expectation.label.replace('-', " ");
        let message = format!("{name} is labelled {label}, but passes every test");
        let hole = match self.counterexample(grading, row, rules)? {
            Some(failure) => shown_by(message, failure),
            None if expectation.is_only_slow() => Hole::new(
                HoleKind::UncaughtSubmission,
                format!("{message}, in {:.2} s", row.slowest.as_secs_f64()),
            ),
            None => Hole::new(
                HoleKind::UncaughtSubmission,
                format!("{message}; `disprove run` searches for an input"),
            ),
        };
        self.add(hole);
        Ok(())
    }

    fn weigh_accepted(&mut self, grading: &Grading, row: &Row, rules: Option<&Rules>) -> Result<(), Error> {
        let (name, limit) = (&row.submission.name, grading.time_limit());
        let margin = ACCEPTED_MARGIN.min(self.package.timing.multiplier);
        // A solution outside a package has no label, so it may be a wrong one.
        if self.package.kind == Kind::Folder {
            if row.failure.is_some() {
                return Ok(());
            }
            if let Some(failure) = self.counterexample(grading, row, rules)? {
                self.add(shown_by(format!("{name} passes every test"), failure));
            }
        }
        let test = match &row.failure {
            Some((test, failure)) if failure.verdict == Verdict::TimeLimit => test,
            Some((test, failure)) => {
                let seen = format!(
                    "{name} is labelled accepted, but has a {} on {}",
                    failure.verdict.words(),
                    test.name
                );
                self.found.complaints.push(Error::fault(seen, "see the failure with `disprove test`"));
                return Ok(());
            }
            None => match row.slowest_test.filter(|_| row.slowest.mul_f64(margin) > limit) {
                Some(test) => test,
                None => return Ok(()),
            },
        };
        // A busy machine can slow down one run, so the time must show again.
        let mut judge = grading.judge.clone();
        judge.solutions.iter_mut().for_each(|solution| solution.cache = None);
        let mut again = Row::new(row.submission, Ok(row.solution.unwrap_or_default()));
        matrix::fill(vec![&mut again], (self.package, &[test]), (&judge, 1), &())?;
        let time = match (again.failure.is_some(), row.failure.is_some()) {
            (true, true) => "more than".into(),
            (true, false) => format!("{:.2} s of", row.slowest.as_secs_f64()),
            _ if again.slowest.mul_f64(margin) > limit => format!("{:.2} s of", again.slowest.as_secs_f64()),
            _ => return Ok(()),
        };
        let message =
            format!("{name} takes {time} the time limit of {} s on this machine", limit.as_secs_f64());
        self.add(Hole::new(HoleKind::TimeLimitMargin, message).on_test(test));
        Ok(())
    }

    fn weigh_slow(&mut self, grading: &Grading, row: &Row) -> Result<(), Error> {
        let (Some((first, failure)), Some(solution)) = (&row.failure, row.solution) else { return Ok(()) };
        let limit = grading.time_limit();
        let cpu = limit.mul_f64(SLOW_MARGIN.max(self.package.timing.margin));
        if failure.run.cpu > cpu {
            return Ok(());
        }
        let judge = Judge { limits: Limits { cpu, ..grading.judge.limits }, ..grading.judge.clone() };
        let mut tests = Vec::from_iter(&self.package.tests);
        // The test that it failed is the most likely to settle the matter.
        tests.sort_by_key(|test| test.name != first.name);
        let mut longer = Row::new(row.submission, Ok(solution)).until_first_failure();
        matrix::fill(vec![&mut longer], (self.package, &tests), (&judge, 1), &())?;
        if let Some(test) = longer.slowest_test.filter(|_| longer.has_passed()) {
            let (name, time, limit) =
                (&row.submission.name, longer.slowest.as_secs_f64(), limit.as_secs_f64());
            let message = format!(
                "{name} is meant to be too slow, but passes every test in {time:.2} s, where the limit is {limit} s"
            );
            self.add(Hole::new(HoleKind::TimeLimitMargin, message).on_test(test));
        }
        Ok(())
    }

    /// Its failure on a stored case or a small one that is surely valid, and whose answer is sure.
    fn counterexample(
        &mut self,
        grading: &Grading,
        row: &Row,
        rules: Option<&Rules>,
    ) -> Result<Option<Failure>, Error> {
        let is_valid = self.plan.own_format().is_some() || self.plan.is_validated_package();
        let (Some(solution), true, None) = (row.solution, is_valid, &self.plan.interactor) else {
            return Ok(None);
        };
        let (mut judge, mut jury) = (grading.judge.clone(), grading.jury()?);
        let plan = grading.plan_for(&[], jury.accepted().next());
        if plan.reference().is_none() || jury.needs_answer_files {
            return Ok(None);
        }
        judge.reference = Programs::build(&plan, &[Role::Reference])?.judge.reference;
        judge.validators.clear();
        let stored =
            grading.stored()?.into_iter().filter(|(path, case)| plan.admit_stored(path, case).is_ok());
        let small =
            rules.into_iter().flat_map(|rules| cases(rules.format.clone(), SIZE, (0..CASES).map(CaseIndex)));
        for input in stored.map(|(_, case)| case.input).chain(small) {
            unless_interrupted()?;
            let Ok(evaluation) = judge.answer(&input, Settings::fast(judge.limits)) else { continue };
            let Some(answer) = evaluation.answer.text() else { continue };
            let mut failure = |answer: &[u8], settings| {
                let attempt = judge.attempt(solution, &input, &Answer::Given(answer.into()), settings);
                attempt.ok().flatten().and_then(Attempt::failure)
            };
            let limits = grading.judge.limits;
            if failure(answer, Settings::fast(limits)).is_none() || !self.is_accepted(&input, None)? {
                continue;
            }
            let sure = if jury.gives_answers() { jury.sure_answer(&input).ok() } else { Some(answer.into()) };
            if let Some(failure) = sure.and_then(|answer| failure(&answer, Settings::plain(limits))) {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }
}

fn shown_by(message: String, failure: Failure) -> Hole {
    let message = format!("{message}; it has a {} on this input", failure.verdict.words());
    Hole::new(HoleKind::UncaughtSubmission, message)
        .with_input(failure.input.to_vec())
        .with_output(&failure.run.stdout)
}
