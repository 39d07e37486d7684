//! Checks on the samples all that the search is about to trust: the format, the validators, the reference and the checker.

use std::time::Duration;

use crate::format::InputError;
use crate::judge::{Answer, AnswerFrom, Attempt, Judge, Runner, Settings};
use crate::model::{Case, Error, Fault, Origin};
use crate::problem::{Plan, Sample};
use crate::search::{Proposal, is_small};
use crate::text;

/// A brute force is not expected to manage a large sample, so in a timed run the samples get only this part of its time.
const PART_OF_TIME: f64 = 0.15;
/// Another problem's input may well make a program hang, so only this many are tried.
const TRIED_STRANGERS: usize = 4;

#[derive(Default)]
pub struct Checked {
    /// The samples to judge the solutions on.
    pub proposals: Vec<Proposal>,
    pub warnings: Vec<String>,
    /// How the reference has missed a sample, if it has.
    pub miss: Option<Fault>,
}

pub fn check(
    plan: &Plan,
    judge: &Judge,
    generator: Option<&Runner>,
    time: Option<Duration>,
) -> Result<Checked, Error> {
    // A sample is no guess, so a crash of the reference on it is the reference's.
    let judge = Judge { has_guessed_inputs: false, ..judge.clone() };
    let (mut samples, mut disowned) =
        (Vec::from_iter(&plan.samples.all), Vec::from_iter(&plan.samples.disowned));
    samples.sort_by_key(|sample| sample.input.len());
    if !disowned.is_empty() && is_any_answered(&disowned, &judge)? {
        samples.append(&mut disowned);
    } else if !plan.samples.are_named && are_strangers(plan, &samples, &judge, generator)? {
        disowned = std::mem::take(&mut samples);
    }
    let warnings = Vec::from_iter(disowned.first().map(|first| format!(
            "{} and the samples beside it were set aside as another problem's: they are laid out otherwise, and no program answers any",
            first.path.display()
    )));
    let patience = time.map_or(Duration::MAX, |time| time.mul_f64(PART_OF_TIME));
    let mut inspector = Inspector {
        plan,
        judge,
        patience,
        has_answered: false,
        checked: Checked { warnings, ..Checked::default() },
    };
    for sample in &samples {
        match inspector.inspect(sample) {
            // An input that lies about with no answer may be anything, and no result is lost with it.
            Err(error @ (Error::Input { .. } | Error::Refused { .. }))
                if sample.answer.is_none() && !plan.samples.are_named =>
            {
                inspector.checked.warnings.push(format!("an input with no answer was left out: {error}"));
            }
            result => result?,
        }
    }
    let Inspector { judge, has_answered, mut checked, .. } = inspector;
    if let Some(reference) = judge.reference.filter(|_| !has_answered && !checked.proposals.is_empty()) {
        checked.warnings.push(format!("{reference} could finish no sample, so they do not vouch for it"));
    }
    // The reports name samples in the order in which the user knows them.
    let place = |it: &Proposal| {
        plan.samples
            .all
            .iter()
            .position(|sample| matches!(&it.origin, Origin::Sample(path) if *path == sample.path))
    };
    checked.proposals.sort_by_cached_key(place);
    Ok(checked)
}

/// Whether nothing ties the samples to this problem: the user's own format or generator fits none, and no program answers any.
fn are_strangers(
    plan: &Plan,
    samples: &[&Sample],
    judge: &Judge,
    generator: Option<&Runner>,
) -> Result<bool, Error> {
    let own_format = plan.own_format();
    let fits =
        |sample: &&Sample| own_format.is_some_and(|format| format.read(sample.input.as_bytes()).is_ok());
    if (own_format.is_none() && generator.is_none())
        || samples.iter().any(fits)
        || is_any_answered(samples, judge)?
    {
        return Ok(false);
    }
    match generator.filter(|_| own_format.is_none()) {
        Some(generator) => {
            Ok(!plan.generator_fits_any(generator, samples.iter().map(|it| it.input.as_bytes()))?)
        }
        None => Ok(true),
    }
}

fn is_any_answered(samples: &[&Sample], judge: &Judge) -> Result<bool, Error> {
    let mut unvalidated = Judge { validators: Vec::new(), expected: None, ..judge.clone() };
    unvalidated.solutions.extend(unvalidated.reference.take());
    let settings = Settings::fast(judge.limits);
    for sample in samples.iter().take(TRIED_STRANGERS) {
        let Some(answer) = &sample.answer else { continue };
        let answer = Answer::Given(answer.as_bytes().into());
        for program in (0..unvalidated.solutions.len()).rev() {
            match unvalidated.attempt(program, sample.input.as_bytes(), &answer, settings) {
                Ok(Some(Attempt::Passed(_))) => return Ok(true),
                Ok(_) | Err(Error::Fault(_)) => {}
                Err(error) => return Err(error),
            }
        }
    }
    Ok(false)
}

struct Inspector<'p> {
    plan: &'p Plan,
    judge: Judge,
    /// What is left of the reference's time. The shortest sample gets a whole time limit all the same.
    patience: Duration,
    has_answered: bool,
    checked: Checked,
}

impl Inspector<'_> {
    /// The samples come with the shortest first.
    fn inspect(&mut self, sample: &Sample) -> Result<(), Error> {
        let (path, input, format) = (&sample.path, sample.input.as_bytes(), self.plan.format());
        let tests = match format.map(|format| format.read(input)) {
            Some(Ok(reading)) => reading.tests,
            Some(Err(cause)) if self.plan.own_format().is_some() => return Err(refusal(sample, cause)),
            _ => 1,
        };
        let (limit, is_first) = (self.judge.limits.cpu, self.checked.proposals.is_empty());
        let wait = if is_first { limit } else { limit.min(self.patience) };
        let settings = Settings::fast(self.judge.limits).with_reference_time(wait);
        let evaluation = match &sample.answer {
            _ if wait.is_zero() => {
                self.judge.judge_one(input, &AnswerFrom::Known(Answer::Unchecked), &[], settings)
            }
            Some(answer) => self.judge.hold_reference_to(input, answer.as_bytes(), settings),
            None => self.judge.judge_one(input, &AnswerFrom::Reference, &[], settings),
        };
        let mut evaluation = evaluation.map_err(|error| error.on(path))?;
        if let Some(reason) = evaluation.refusal {
            return Err(Error::Refused { path: path.clone(), reason });
        }
        // A brute force often has room for small inputs only, so a crash on a large one shows no mistake.
        let is_small = is_small(format, input).unwrap_or(is_first);
        let miss = evaluation.unexplained.pop().or(evaluation.reference_crash.filter(|_| is_small));
        self.checked.miss = self.checked.miss.take().or(miss.map(|miss| miss.on_file(path)));
        let is_answered = evaluation.answer.text().is_some();
        self.has_answered |= is_answered;
        self.patience = match evaluation.answer {
            Answer::ReferenceOverLimit => Duration::ZERO,
            _ => self.patience.saturating_sub(evaluation.reference_cpu),
        };
        let answer_from = match &sample.answer {
            Some(answer) => AnswerFrom::Known(Answer::Given(answer.as_bytes().into())),
            None if is_answered => AnswerFrom::ReferenceIfAble,
            None => AnswerFrom::Known(Answer::OwnOutput),
        };
        if sample.answer.is_none() && !self.judge.needs_no_answer() {
            let warning = format!("{} has no answer: its .out or .ans is missing or empty", path.display());
            self.checked.warnings.push(warning);
        }
        let case = Case { input: input.into(), tests };
        self.checked.proposals.push(Proposal { case, origin: Origin::Sample(path.clone()), answer_from });
        Ok(())
    }
}

/// Shows the sample's line beside the format's.
fn refusal(sample: &Sample, mut cause: InputError) -> Error {
    let line = sample.input.lines().nth(cause.line - 1).unwrap_or_default();
    cause.message += &format!("\n  {}:{}: {}", sample.path.display(), cause.line, text::shorten(line, 100));
    Error::in_input(&sample.path, cause)
}
