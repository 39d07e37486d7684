//! Checks on the samples all that the search is about to trust: the format, the validators, the reference and the checker.

use crate::format::Format;
use crate::judge::{Answer, AnswerFrom, Judge, Settings};
use crate::model::{Case, Error, Origin};
use crate::problem::{Problem, Sample};
use crate::search::Proposal;
use crate::sys::unless_interrupted;
use crate::text;

/// The samples to judge the solutions on, and the warnings about the others.
#[derive(Default)]
pub struct Checked {
    pub proposals: Vec<Proposal>,
    pub warnings: Vec<String>,
}

pub fn check(problem: &Problem, judge: &Judge) -> Result<Checked, Error> {
    let (samples, mut checked) = (&problem.samples, Checked::default());
    let mut inspector = Inspector { judge: judge.clone(), too_large: usize::MAX, has_answered: false };
    // A sample is no guess, so a crash of the reference on it is the reference's.
    inspector.judge.has_guessed_inputs = false;
    let (mut unconfirmed, mut has_stranger) = (Vec::new(), false);
    for sample in &samples.all {
        unless_interrupted()?;
        match inspector.inspect(sample, problem.format.as_ref()) {
            Ok((proposal, true)) => checked.proposals.push(proposal),
            Ok((proposal, false)) => unconfirmed.push(proposal),
            Err(error) if samples.are_named || matches!(error, Error::Stopped) => return Err(error),
            Err(error) => {
                has_stranger = true;
                checked
                    .warnings
                    .push(format!("a sample was left out, since it may be another problem's: {error}"));
            }
        }
        if sample.answer.is_none() && !judge.needs_no_answer() {
            checked.warnings.push(format!(
                "{} has no answer: its .out or .ans is missing or empty",
                sample.path.display()
            ));
        }
    }
    if let Some(reference) =
        judge.reference.as_ref().filter(|_| !inspector.has_answered && !unconfirmed.is_empty())
    {
        let message = format!("{reference} passed its limits on every sample, so it could not be checked");
        if samples.are_named {
            return Err(Error::fault(message, "raise --time-limit"));
        }
        checked.warnings.push(message);
    }
    // Beside a sample of another problem, only those that the reference has confirmed can be trusted.
    if !has_stranger || judge.reference.is_none() {
        checked.proposals.append(&mut unconfirmed);
    }
    Ok(checked)
}

struct Inspector {
    judge: Judge,
    /// The reference has passed its limits on an input of this length, so it is spared the longer ones.
    too_large: usize,
    has_answered: bool,
}

impl Inspector {
    /// Also says whether the reference has answered it.
    fn inspect(&mut self, sample: &Sample, format: Option<&Format>) -> Result<(Proposal, bool), Error> {
        let (path, input) = (&sample.path, sample.input.as_bytes());
        let reading = format.map(|format| format.read(input)).transpose().map_err(|mut cause| {
            let line = sample.input.lines().nth(cause.line - 1).unwrap_or_default();
            cause.message += &format!("\n  {}:{}: {}", path.display(), cause.line, text::shorten(line, 100));
            Error::in_input(path, cause)
        })?;
        // A brute force is not expected to manage a large sample, so it is not waited for as long as usual.
        let settings = Settings::fast(self.judge.limits).with_reference_time(self.judge.limits.cpu);
        let source = if input.len() < self.too_large {
            AnswerFrom::Reference
        } else {
            AnswerFrom::Known(Answer::Unchecked)
        };
        let evaluation =
            self.judge.judge_one(input, &source, &[], settings).map_err(|error| error.on(path))?;
        if let Some(reason) = evaluation.refusal {
            return Err(Error::Refused { path: path.clone(), reason });
        }
        if let Some(crash) = evaluation.reference_crash {
            return Err(Error::from(crash).on(path));
        }
        if evaluation.answer == Answer::ReferenceOverLimit {
            self.too_large = input.len();
        }
        let live = evaluation.answer.text();
        self.has_answered |= live.is_some();
        let answer = match (&sample.answer, live) {
            (Some(answer), _) => {
                live.map(|live| self.require_agreement(sample, answer, live, settings)).transpose()?;
                Answer::Given(answer.as_bytes().into())
            }
            (None, Some(_)) => evaluation.answer.clone(),
            (None, None) => Answer::OwnOutput,
        };
        let case = Case { input: input.into(), tests: reading.map_or(1, |reading| reading.tests) };
        Ok((
            Proposal { case, origin: Origin::Sample(path.clone()), answer_from: AnswerFrom::Known(answer) },
            live.is_some(),
        ))
    }

    fn require_agreement(
        &mut self,
        sample: &Sample,
        answer: &str,
        live: &[u8],
        settings: Settings,
    ) -> Result<(), Error> {
        let (checker, input, answer) = (&mut self.judge.checker, sample.input.as_bytes(), answer.as_bytes());
        let rejection =
            checker.reject(input, Some(answer), live, settings).map_err(|error| error.on(&sample.path))?;
        let (Some(rejection), Some(reference)) = (rejection, &self.judge.reference) else { return Ok(()) };
        let advice = match checker.advice(answer, live) {
            Some(advice) => format!("\n  {advice}"),
            None if checker.program().is_none() => {
                "\n  If several answers may be right, write a checker: `disprove init --checker` writes an example, for --checker check.py".into()
            }
            None => String::new(),
        };
        let message = format!("{reference} differs from the sample's answer: {}{advice}", rejection.reason);
        Err(Error::fault(message, "mend the reference").on(&sample.path))
    }
}
