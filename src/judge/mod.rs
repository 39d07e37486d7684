//! Cases in, evaluations out: the validator, then the reference, then each solution and the checker.
//! In an interactive problem, the reference and the solutions each run against the interactor.
//!
//! The search, replay, confirmation and shrinking all call `Judge::judge`.

mod attempt;
mod batch;
mod cache;
mod checker;
mod evaluation;
#[cfg(test)]
pub mod fake;
mod interactive;
mod interactor;
mod properties;
mod runner;
mod script;
mod settings;
mod shortcut;
mod soundness;
#[cfg(test)]
mod tests;

use std::thread;
use std::time::Duration;

use self::batch::Batch;
pub use self::cache::ResultCache;
pub use self::checker::{
    Accepted, Checker, CheckerSpec, Comparison, Difference, External, Function, KattisFlags, Protocol,
    is_rounding, require_discernment,
};
pub use self::evaluation::{Answer, AnswerFrom, Attempt, Evaluation, Failure, Task};
pub use self::interactor::{Calling, Interactor, InteractorSpec};
pub use self::properties::{AnswerRules, Facts, SelfCheck, Subject, Twins};
pub use self::runner::{Role, Runner};
pub use self::script::{ParseTests, Script};
pub use self::settings::Settings;
pub use self::soundness::{ReferenceChecks, Soundness};
use crate::exec::Conditions;
use crate::model::{Ending, Error, Fault, Limits, Run, Verdict};

/// Below this, starting a thread costs about as much as running two programs at once saves.
const WORTH_A_THREAD: Duration = Duration::from_micros(100);
/// A guess makes small inputs, so a reference that needs longer than this for one most likely hangs.
const PATIENCE_WITH_A_GUESS: Duration = Duration::from_secs(1);

/// Each worker has a copy of its own.
#[derive(Clone)]
pub struct Judge {
    /// Those that could be built.
    pub solutions: Vec<Runner>,
    /// One for each solution, or none where no solution is held against itself.
    pub self_checks: Vec<SelfCheck>,
    pub reference: Option<Runner>,
    /// Empty until the reference has been unsound on some input. From then on, every disagreement is put to these.
    pub reference_checks: ReferenceChecks,
    pub validators: Vec<Runner>,
    /// Whether the inputs come from a guessed format. One that the reference cannot answer is then skipped.
    pub has_guessed_inputs: bool,
    /// Whether the guess may well make illegal inputs, so that a reference which gives up on purpose is believed.
    pub reference_may_refuse: bool,
    pub checker: Box<dyn Checker>,
    /// Whether the checker can read an output in the place of an answer, once that is known.
    pub takes_output_as_answer: Option<bool>,
    pub interactor: Option<Interactor>,
    /// For one run of a solution.
    pub limits: Limits,
    /// Where this is set, a failure with another verdict is only recorded as unexplained.
    pub expected: Option<Verdict>,
    /// Whether the other workers are idle, so that the reference may run beside a solution.
    pub has_spare_core: bool,
}

impl Judge {
    /// The evaluations of the first tasks, at least one. Only the last can be an error.
    pub fn judge(
        &mut self,
        tasks: &[Task],
        solutions: &[usize],
        settings: Settings,
    ) -> Vec<Result<Evaluation, Error>> {
        let mut batch = Batch::new(tasks);
        self.validators.iter_mut().for_each(|validator| validate(validator, &mut batch, settings));
        let mut runs_ahead = self.add_answers(&mut batch, solutions, settings);
        for &solution in solutions {
            let selection = batch.select_by(|task, evaluation| {
                let was_asked = !matches!(task.answer_from, AnswerFrom::Known(_));
                !(self.has_guessed_inputs && was_asked && evaluation.answer.is_beyond_reference())
            });
            let (runner, conditions) = (&mut self.solutions[solution], settings.for_solution());
            let runs = runs_ahead.take().unwrap_or_else(|| match &mut self.interactor {
                Some(interactor) => {
                    interactor.talk_through((&batch, &selection), runner, conditions, settings)
                }
                None => runner.run(&selection.calls, conditions),
            });
            batch.record(
                selection,
                runs.map_err(|error| error.of_solution(solution)),
                // A checker that breaks on this solution's output may still judge those of the others.
                |task, evaluation, run| {
                    self.add_attempt(solution, run, *task, evaluation, settings)
                        .map_err(|error| error.of_solution(solution))
                },
            );
        }
        batch.finish()
    }

    pub fn judge_one(
        &mut self,
        input: &[u8],
        answer_from: &AnswerFrom,
        solutions: &[usize],
        settings: Settings,
    ) -> Result<Evaluation, Error> {
        self.judge(&[Task { input, answer_from }], solutions, settings).swap_remove(0)
    }

    /// The reference's answer alone. Its crash is an error here.
    pub fn answer(&mut self, input: &[u8], settings: Settings) -> Result<Evaluation, Error> {
        let mut evaluation = self.judge_one(input, &AnswerFrom::Reference, &[], settings)?;
        evaluation.reference_crash.take().map_or(Ok(evaluation), |crash| Err(crash.into()))
    }

    /// Why the validator refuses an input, if it does.
    pub fn refusal(&mut self, input: &[u8], settings: Settings) -> Result<Option<String>, Error> {
        Ok(self.judge_one(input, &AnswerFrom::Known(Answer::Unchecked), &[], settings)?.refusal)
    }

    /// One solution against an answer that is known. `None` where the validator refuses the input.
    pub fn attempt(
        &mut self,
        solution: usize,
        input: &[u8],
        answer: &Answer,
        settings: Settings,
    ) -> Result<Option<Attempt>, Error> {
        let mut evaluation =
            self.judge_one(input, &AnswerFrom::Known(answer.clone()), &[solution], settings)?;
        Ok(evaluation.attempts.pop().map(|(_, attempt)| attempt))
    }

    /// Whether the checker rejects `output` where the right answer is `answer`.
    pub fn rejects(
        &mut self,
        input: &[u8],
        answer: Option<&[u8]>,
        output: &[u8],
        settings: Settings,
    ) -> Result<bool, Error> {
        Ok(answer != Some(output) && self.checker.reject(input, answer, output, settings)?.is_some())
    }

    /// Whether our way of running a solution is to blame for its result on this input.
    pub fn audit(
        &mut self,
        solution: usize,
        input: &[u8],
        answer: &Answer,
        settings: Settings,
    ) -> Result<bool, Error> {
        let meeting = self.interactor.as_mut().map(|interactor| interactor.meeting(answer.text(), settings));
        let partner = meeting.as_ref().map(|meeting| meeting as _);
        self.solutions[solution].audit(input, Conditions { partner, ..settings.for_solution() })
    }

    /// The programs whose word is taken.
    pub fn trusted(&self) -> impl Iterator<Item = &Runner> {
        self.reference.iter().chain(&self.validators).chain(self.judging_programs())
    }

    /// The programs that can find fault with a solution where there is no answer.
    pub fn judging_programs(&self) -> impl Iterator<Item = &Runner> {
        self.interactor.iter().map(|interactor| &interactor.program).chain(self.checker.program())
    }

    /// Whether an interactor is the only judge, so that no answer is wanted.
    pub fn needs_no_answer(&self) -> bool {
        self.interactor.as_ref().is_some_and(|interactor| !interactor.has_checker)
    }

    /// Returns the first solution's runs, where they were made beside the reference's.
    fn add_answers(
        &mut self,
        batch: &mut Batch,
        solutions: &[usize],
        settings: Settings,
    ) -> Option<Result<Vec<Run>, Error>> {
        let (reference, is_guessed) = (self.reference.as_mut()?, self.has_guessed_inputs);
        let may_refuse = self.reference_may_refuse;
        let settings = match is_guessed && !settings.plain {
            true => settings.with_reference_time(settings.reference_limits.cpu.min(PATIENCE_WITH_A_GUESS)),
            false => settings,
        };
        if let Some(interactor) = &mut self.interactor {
            interactor.add_answers(reference, is_guessed, batch, settings);
            return None;
        }
        let selection = batch.select(|task| !matches!(task.answer_from, AnswerFrom::Known(_)));
        let beside = solutions.first().map(|&first| &mut self.solutions[first]).filter(|solution| {
            self.has_spare_core
                && !is_guessed
                && !selection.calls.is_empty()
                && solution.latest_cpu.min(reference.latest_cpu) >= WORTH_A_THREAD
        });
        let (runs, runs_ahead) = thread::scope(|scope| {
            let ahead = beside.map(|solution| {
                let calls = batch.select(|_| true).calls;
                scope.spawn(move || solution.run(&calls, settings.for_solution()))
            });
            let is_foreseen = |run: &Run| is_guessed || has_answered(run);
            let runs = reference.run_trusted(&selection.calls, settings.for_reference(), is_foreseen);
            (runs, ahead.map(|ahead| ahead.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
        });
        batch.record(selection, runs, |task, evaluation, run| {
            evaluation.reference_cpu = run.cpu;
            evaluation.answer = match (run.ending, task.answer_from) {
                _ if has_answered(&run) => {
                    evaluation.caught_exception = run.caught_exception();
                    evaluation.doubt = evaluation.caught_exception.as_ref().map(|cause| {
                        format!("{reference} printed a stack trace, so its answer may be cut short: {cause}")
                    });
                    Answer::Given(run.stdout.into())
                }
                (Ending::Exited(_) | Ending::Signalled(_), _) if !run.signature().is_exhaustion() => {
                    if is_guessed {
                        let cause = run.crash_line().unwrap_or_else(|| run.ending.to_string());
                        evaluation.refusal = Some(format!("{reference} crashes on it: {cause}"));
                        if !(may_refuse && run.has_given_up()) {
                            let next = format!("if this input is legal, mend {reference}; if not, say what is with --statement, --limits or a format");
                            evaluation.unexplained.push(Fault { next, ..reference.fault(&run, Some(task.input)) });
                        }
                    } else {
                        evaluation.reference_crash = Some(reference.fault(&run, Some(task.input)));
                    }
                    Answer::Unchecked
                }
                (_, AnswerFrom::ReferenceIfAble) => Answer::OwnOutput,
                _ => Answer::ReferenceOverLimit,
            };
            Ok(())
        });
        runs_ahead
    }
}

/// Contest code often catches every exception, prints it, and ends as if all were well.
fn has_answered(run: &Run) -> bool {
    run.ending == Ending::Exited(0)
        && !(run.stdout.trim_ascii().is_empty() && run.caught_exception().is_some())
}

fn validate(validator: &mut Runner, batch: &mut Batch, settings: Settings) {
    let selection = batch.select(|_| true);
    // Many validators refuse by a failed `assert`, which aborts them.
    let gave_verdict = |run: &Run| matches!(run.ending, Ending::Exited(_) | Ending::Signalled(libc::SIGABRT));
    let args: Vec<_> = validator.later_args.iter().map(Into::into).collect();
    let calls: Vec<_> =
        selection.calls.iter().map(|&call| crate::exec::Call { args: &args, ..call }).collect();
    let runs = validator.run_trusted(&calls, settings.for_tool(), gave_verdict);
    batch.record(selection, runs, |task, evaluation, run| {
        if !gave_verdict(&run) {
            return Err(validator.fault(&run, Some(task.input)).into());
        }
        if run.ending != Ending::Exited(42) && (run.ending != Ending::Exited(0) || validator.demands_42) {
            let said = match run.ending {
                Ending::Exited(0) => Some("exit code 0, but a Kattis validator accepts with 42".into()),
                _ => run.crash_line().or_else(|| last_message(&run.stderr_excerpt())),
            };
            evaluation.refusal = Some(said.unwrap_or_else(|| run.ending.to_string()));
        }
        Ok(())
    });
}

/// Some validators follow their message with a line of the input, and with marks under the place.
fn last_message(lines: &[String]) -> Option<String> {
    match lines {
        [.., message, _, marks] if marks.trim_matches([' ', '^', '~']).is_empty() => Some(message.clone()),
        _ => lines.last().cloned(),
    }
}
