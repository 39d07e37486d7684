//! Judges one run of a solution.

use super::checker::Rejection;
use super::evaluation::verdict_of_ending;
use super::interactive::InteractorResult;
use super::{Answer, AnswerFrom, Attempt, Evaluation, Failure, Judge, Settings, Task};
use crate::exec::Call;
use crate::model::{Ending, Error, Fault, Run, Verdict};

impl Judge {
    pub(super) fn add_attempt(
        &mut self,
        solution: usize,
        run: Run,
        task: Task,
        evaluation: &mut Evaluation,
        settings: Settings,
    ) -> Result<(), Error> {
        let attempt = match self.assess(run, task.input, evaluation, settings)? {
            Attempt::Passed(run) => {
                if let Some(answer) = evaluation
                    .answer
                    .text()
                    .filter(|&answer| self.interactor.is_none() && answer != run.stdout)
                {
                    evaluation.doubt =
                        evaluation.doubt.take().or_else(|| self.checker.doubt(answer, &run.stdout));
                }
                Attempt::Passed(run)
            }
            Attempt::Failed(failure) => match self.crash_under_checks(&failure, task, settings)? {
                Some(crash) => {
                    (evaluation.answer, evaluation.reference_crash) = (Answer::Unchecked, Some(crash));
                    evaluation.is_compared = false;
                    Attempt::Passed(failure.run)
                }
                None if self.expected.is_some_and(|expected| expected != failure.verdict) => {
                    let (name, verdict) = (&self.solutions[solution].name, failure.verdict.words());
                    evaluation.doubt =
                        Some(format!("{name} has a failure that --expect passes over: {verdict}"));
                    Attempt::Passed(failure.run)
                }
                None => Attempt::Failed(failure),
            },
        };
        evaluation.attempts.push((solution, attempt));
        Ok(())
    }

    /// How the sanitized build of the reference crashes, on a case that fails by the ordinary build's answer.
    fn crash_under_checks(
        &mut self,
        failure: &Failure,
        task: Task,
        settings: Settings,
    ) -> Result<Option<Fault>, Error> {
        let is_disagreement = failure.contradicted().is_some()
            && self.interactor.is_none()
            && !matches!(task.answer_from, AnswerFrom::Known(_));
        let Some(checked) = self.checked_reference.as_mut().filter(|_| is_disagreement) else {
            return Ok(None);
        };
        // Checks make it slower, so it gets all the time that a reference may have.
        let conditions = settings.with_reference_time(self.limits.for_reference().cpu).for_reference();
        let runs = checked.run(&[Call { input: task.input, args: &[] }], conditions)?;
        let crashed =
            runs.iter().find(|run| matches!(run.ending, Ending::Exited(1..) | Ending::Signalled(_)));
        Ok(crashed.map(|run| checked.fault(run, Some(task.input))))
    }

    fn assess(
        &mut self,
        run: Run,
        input: &[u8],
        evaluation: &mut Evaluation,
        settings: Settings,
    ) -> Result<Attempt, Error> {
        let sequel =
            self.interactor.as_ref().map(|it| it.sequel(&run, input, evaluation, settings)).transpose()?;
        let is_judged_alone = self.needs_no_answer() && !matches!(sequel, Some(InteractorResult::Unjudged));
        let is_asked =
            evaluation.answer != Answer::ReferenceOverLimit && evaluation.reference_crash.is_none();
        if is_judged_alone && is_asked && evaluation.answer.text().is_none_or(|it| it.trim_ascii().is_empty())
        {
            evaluation.answer = Answer::CheckerAlone;
        }
        let answer = &evaluation.answer;
        evaluation.is_compared |= !matches!(sequel, Some(InteractorResult::Unjudged))
            && (answer.text().is_some()
                || (*answer == Answer::CheckerAlone
                    && (is_judged_alone || self.checker.program().is_some())));
        let (rejection, written_down) = match (verdict_of_ending(&run, answer, self.limits), sequel) {
            (_, Some(InteractorResult::Rejected(reason))) => {
                (Some(Rejection { reason, difference: None }), None)
            }
            (Some((verdict, detail)), _) => {
                let failure = Failure::new(verdict, detail, input, answer, run);
                return Ok(Attempt::Failed(Box::new(failure)));
            }
            (None, None) => (self.check(&run.stdout, input, answer, settings)?, None),
            (None, Some(InteractorResult::Ending { output: Some(output) })) => {
                (self.check(&output, input, answer, settings)?, Some(output))
            }
            (None, Some(_)) => (None, None),
        };
        let Some(Rejection { reason, difference }) = rejection else { return Ok(Attempt::Passed(run)) };
        let mut failure =
            Failure { difference, ..Failure::new(Verdict::WrongAnswer, reason, input, answer, run) };
        failure.is_of_checker = self.interactor.is_none() || written_down.is_some();
        if let Some(output) = written_down {
            failure.run.stdout = output;
        }
        Ok(Attempt::Failed(Box::new(failure)))
    }

    fn check(
        &mut self,
        output: &[u8],
        input: &[u8],
        answer: &Answer,
        settings: Settings,
    ) -> Result<Option<Rejection>, Error> {
        match answer {
            Answer::Given(_) | Answer::CheckerAlone => {
                self.checker.reject(input, answer.text(), output, settings)
            }
            Answer::OwnOutput => self.checker.reject_alone(input, output, settings),
            Answer::Unchecked | Answer::ReferenceOverLimit => Ok(None),
        }
    }
}
