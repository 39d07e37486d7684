//! Judges one run of a solution.

use super::evaluation::verdict_of_ending;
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
        let attempt = match self.assess(run, task.input, &evaluation.answer, settings)? {
            Attempt::Passed(run) => {
                if let Some(answer) = evaluation.answer.text().filter(|&answer| answer != run.stdout) {
                    evaluation.doubt =
                        evaluation.doubt.take().or_else(|| self.checker.doubt(answer, &run.stdout));
                }
                Attempt::Passed(run)
            }
            Attempt::Failed(failure) => match self.crash_under_checks(&failure, task, settings)? {
                Some(crash) => {
                    (evaluation.answer, evaluation.reference_crash) = (Answer::Unchecked, Some(crash));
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
        evaluation.is_compared = evaluation.answer.text().is_some()
            || (evaluation.answer == Answer::CheckerAlone && self.checker.program().is_some());
        evaluation.attempts.push((solution, attempt));
        Ok(())
    }

    /// The crash of the checked reference, where a failure stands on the word of the plain one.
    fn crash_under_checks(
        &mut self,
        failure: &Failure,
        task: Task,
        settings: Settings,
    ) -> Result<Option<Fault>, Error> {
        let is_disagreement =
            failure.contradicted().is_some() && !matches!(task.answer_from, AnswerFrom::Known(_));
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
        answer: &Answer,
        settings: Settings,
    ) -> Result<Attempt, Error> {
        let (verdict, detail, difference) = match verdict_of_ending(&run, answer, self.limits) {
            Some((verdict, detail)) => (verdict, detail, None),
            None => {
                let rejection = match answer {
                    Answer::Given(_) | Answer::CheckerAlone => {
                        self.checker.reject(input, answer.text(), &run.stdout, settings)?
                    }
                    Answer::OwnOutput => self.checker.reject_alone(input, &run.stdout, settings)?,
                    Answer::Unchecked | Answer::ReferenceOverLimit => None,
                };
                let Some(rejection) = rejection else { return Ok(Attempt::Passed(run)) };
                (Verdict::WrongAnswer, rejection.reason, rejection.difference)
            }
        };
        let (input, answer) = (input.into(), answer.clone());
        Ok(Attempt::Failed(Box::new(Failure {
            verdict,
            detail,
            difference,
            input,
            answer,
            run,
            flaky: false,
        })))
    }
}
