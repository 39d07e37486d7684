//! How the judge runs and assesses programs where there is an interactor.

use std::time::Instant;

use super::batch::{Batch, Selection};
use super::runner::BATCH_TIME;
use super::{Answer, AnswerFrom, Evaluation, Interactor, Runner, Settings};
use crate::exec::Conditions;
use crate::model::{Ending, Error, Fault, Ruling, Run, Waiting};
use crate::text::{excerpt, visible};

/// On a longer input than this, an interactor that passes its limits may simply be too slow for it.
const SHORT_INPUT: usize = 4096;

/// What is left to do with a run, once the interactor has spoken.
pub enum InteractorResult {
    /// The solution's ending decides, and then the checker on this output, if there is one.
    Ending {
        output: Option<Vec<u8>>,
    },
    Rejected(String),
    /// Nothing can be said of the solution.
    Unjudged,
}

impl Interactor {
    /// As `Runner::run`: the runs on the first inputs of the selection, at least one.
    pub(super) fn talk_through(
        &mut self,
        (batch, selection): (&Batch, &Selection),
        other: &mut Runner,
        conditions: Conditions,
        settings: Settings,
    ) -> Result<Vec<Run>, Error> {
        let _waiting = Waiting::on(format_args!("the dialogue of {other} with {}", self.program));
        let (mut runs, started) = (Vec::<Run>::new(), Instant::now());
        for (call, answer) in selection.calls.iter().zip(batch.answers(selection)) {
            match self.talk_to(other, conditions, (call.input, answer.text()), settings) {
                Ok(run) => runs.push(run),
                Err(error) if runs.is_empty() => return Err(error),
                // The finished runs are worth having. This input comes first in the next batch.
                Err(_) => break,
            }
            if started.elapsed() > BATCH_TIME
                || runs.last().is_some_and(|run| run.ending != Ending::Exited(0))
            {
                break;
            }
        }
        Ok(runs)
    }

    /// Also notes in the evaluation what the user should hear.
    pub(super) fn sequel(
        &self,
        run: &Run,
        input: &[u8],
        evaluation: &mut Evaluation,
    ) -> Result<InteractorResult, Error> {
        // Its time is what a case costs, as the reference's is otherwise, and the search goes by that.
        let cpu = run.dialogue.as_ref().map(|dialogue| dialogue.interactor.cpu);
        evaluation.reference_cpu = evaluation.reference_cpu.max(cpu.unwrap_or_default());
        let (program, doubt) = (&self.program, &mut evaluation.doubt);
        Ok(match self.ruling_on(run, input) {
            Err(fault) if fault.is_over_limit && input.len() > SHORT_INPUT => {
                *doubt = Some(format!("{program} passed its limits on a large input, which was not judged"));
                InteractorResult::Unjudged
            }
            Err(fault) => return Err(Error::Fault(fault)),
            Ok(Some(Ruling::Accepted { output, .. })) if self.has_checker => {
                InteractorResult::Ending { output: Some(output.clone()) }
            }
            Ok(Some(Ruling::Accepted { output, score })) => {
                if score.is_some() {
                    *doubt = Some(format!("{program} gives scores, and any above zero counts as right"));
                } else if !output.trim_ascii().is_empty() {
                    let message = format!("{program} writes an output file, which nothing checks");
                    let next =
                        "add the problem's --checker, or `--checker tokens` if that file needs no check";
                    evaluation
                        .unexplained
                        .push(Fault::new(message, next).on_input(input).with_output("That file", output));
                }
                InteractorResult::Ending { output: None }
            }
            Ok(Some(Ruling::Rejected(reason)))
                if matches!(run.ending, Ending::Exited(0) | Ending::CutOff) =>
            {
                InteractorResult::Rejected(reason.clone())
            }
            Ok(_) => InteractorResult::Ending { output: None },
        })
    }

    /// The reference's answer is what the interactor writes down of their dialogue.
    pub(super) fn add_answers(
        &mut self,
        reference: &mut Runner,
        is_guessed: bool,
        batch: &mut Batch,
        settings: Settings,
    ) {
        let selection = batch.select(|task| !matches!(task.answer_from, AnswerFrom::Known(_)));
        let runs = self.talk_through((batch, &selection), reference, settings.for_reference(), settings);
        batch.record(selection, runs, |task, evaluation, run| {
            evaluation.reference_cpu = run.cpu;
            let mut fault = match (self.sequel(&run, task.input, evaluation)?, run.ending) {
                (InteractorResult::Ending { output }, Ending::Exited(0)) => {
                    evaluation.answer = output.map_or(Answer::CheckerAlone, |it| Answer::Given(it.into()));
                    return Ok(());
                }
                (InteractorResult::Rejected(why), _) => {
                    let message = format!("{} rejects {reference}: {why}", self.program);
                    Fault::new(message, "mend the reference or the interactor").on_input(task.input)
                }
                (_, Ending::Exited(_) | Ending::Signalled(_) | Ending::Deadlock) => {
                    reference.fault(&run, Some(task.input))
                }
                _ => {
                    evaluation.answer = match task.answer_from {
                        AnswerFrom::ReferenceIfAble => Answer::OwnOutput,
                        _ => Answer::ReferenceOverLimit,
                    };
                    return Ok(());
                }
            };
            evaluation.answer = Answer::Unchecked;
            if is_guessed {
                evaluation.refusal = fault.message.lines().next().map(String::from);
            } else {
                fault.transcript = run.transcript();
                evaluation.reference_crash = Some(fault);
            }
            Ok(())
        });
    }
}

/// Says which side most likely failed to flush, or to end its line.
pub fn describe_deadlock(run: &Run) -> String {
    let held_back = run.dialogue.as_ref().map_or(&[][..], |dialogue| dialogue.held_back.trim_ascii_start());
    let first_line = held_back.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let cause = match run.stdout.last() {
        Some(last) if !last.is_ascii_whitespace() => "The solution did not end its last line.".into(),
        _ if first_line.is_empty() => {
            "The solution reads more than it is sent, or one of the two did not flush its output.".into()
        }
        _ => format!(
            "The solution most likely did not flush its output: `{}` came out only when its input was closed.",
            visible(excerpt(first_line, 40).as_bytes())
        ),
    };
    format!("deadlock: the solution and the interactor each wait for the other.\n{cause}")
}
