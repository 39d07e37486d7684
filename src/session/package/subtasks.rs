//! Searches within each subtask, against the submissions that must pass it.

use super::findings;
use super::search::Search;
use super::{Grading, Standing};
use crate::judge::Settings;
use crate::model::Error;
use crate::problem::package::Submission;
use crate::session::Status;
use crate::text::counted;

impl<'p> Search<'_, 'p> {
    pub(super) fn search_subtasks(&mut self) -> Result<(), Error> {
        let Grading { plan, package, .. } = self.grading;
        let is_partial =
            |it: &Submission, name| !it.expectation.must_pass() && package.must_pass_group(it, name);
        // The search of all inputs covers the others.
        let names = Vec::from_iter(package.subtasks.iter().filter(|&name| {
            let is_narrower = plan.has_set(name) || package.has_own_flags(name);
            name != "sample" && (is_narrower || package.selected().any(|it| is_partial(it, name)))
        }));
        // Together they get half of the time.
        let time = self.time.map(|time| time / 2 / names.len().max(1) as u32);
        for name in names {
            let (solutions, reference) = (self.submissions_for(name)?, self.review.jury.accepted().next());
            // The corpus holds cases of other subtasks too, and a finding is stored only once the jury has ruled.
            let own = self.grading.plan_for(&solutions, reference).without_corpus().within_subtask(name)?;
            if own.solutions.is_empty() || !own.can_generate() {
                continue;
            }
            package.configure_for_subtask(&mut self.review.jury.judge, name);
            let (found, _) =
                self.session(&own, reference.filter(|_| own.reference().is_some()), Vec::new(), time)?;
            package.configure(&mut self.review.jury.judge, None);
            for mut outcome in found {
                let Some(submission) = package.submission(&outcome.solution) else { continue };
                // The validators may refuse most cases here. An accepted submission is still to be searched on all inputs.
                let is_extra = submission.expectation.must_pass();
                outcome.unexplained.settle(|fault| is_extra && fault.input.is_none());
                if is_extra
                    && matches!(&outcome.status, Status::Error(error) if matches!(**error, Error::Fault(_)) && error.input().is_none())
                {
                    outcome.status = Status::Passed;
                }
                if !is_extra && outcome.finding.is_none() && matches!(outcome.conclusion(), Status::Passed) {
                    let cases = counted(outcome.counts.compared, "new case");
                    self.note(format!("{} passes {cases} of the group {name}.", submission.name));
                }
                findings::merge_subtask(self.review.outcomes, submission, name, outcome);
            }
        }
        Ok(())
    }

    /// Those that must pass a subtask, and have kept their labels so far.
    fn submissions_for(&mut self, name: &str) -> Result<Vec<&'p Submission>, Error> {
        let Grading { plan, package, .. } = self.grading;
        let mut judge = self.grading.judge.clone();
        plan.within_subtask(name)?.configure(&mut judge);
        let has_limits =
            plan.has_set(name) || package.tests_of(name).any(|it| it.flags.are_given_to_a_validator());
        let mut submissions = Vec::new();
        for submission in package.selected().filter(|it| package.must_pass_group(it, name)) {
            let own = self.review.outcomes.iter().find(|outcome| outcome.solution == submission.name);
            let Some(Standing { is_broken: false, groups, .. }) = own.and_then(|it| it.standing.as_ref())
            else {
                continue;
            };
            // If the limits let in a test that it may fail, they are not all of the subtask's limits.
            let mut are_limits_known = has_limits || submission.expectation.must_pass();
            let is_failed =
                |test: &str| groups.iter().any(|it| it.caught.as_ref().is_some_and(|(_, own)| own == test));
            for test in package.tests.iter().filter(|test| is_failed(&test.name)) {
                are_limits_known &= judge.refusal(&test.input()?, Settings::fast(judge.limits))?.is_some();
            }
            match are_limits_known {
                true => submissions.push(submission),
                false => self.note(format!(
                    "{} was not searched in the group {name}, since no `set` or validator tells that group's inputs from the others.",
                    submission.name
                )),
            }
        }
        Ok(submissions)
    }

    fn note(&mut self, note: String) {
        self.review.outcomes.iter_mut().for_each(|outcome| outcome.notes.push(note.clone()));
    }
}
