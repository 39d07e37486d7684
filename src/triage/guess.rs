//! Marks the findings that a guessed format has had a hand in, since those may be illegal.

use std::sync::Arc;

use super::shrink::Shrinking;
use super::subject::Subject;
use super::{Finding, likeness};
use crate::corpus;
use crate::infer::Guess;
use crate::judge::{Failure, Judge};
use crate::model::{Error, Fault, Origin, Verdict};
use crate::problem::{Generator, Plan, unknown_layout};

fn is_validated(plan: &Plan, judge: &Judge) -> bool {
    !judge.validators.is_empty() && plan.package.as_ref().is_none_or(|package| !package.lacks_validator)
}

/// Whether an input from there may be illegal as it is, before any shrinking.
pub fn is_origin_guessed(plan: &Plan, judge: &Judge, origin: &Origin) -> bool {
    !is_validated(plan, judge)
        && match origin {
            Origin::Generated(_) | Origin::UpperBounds(_) | Origin::Explored { .. } | Origin::Disputed => {
                plan.generating_guess().is_some()
            }
            Origin::Corpus(path) => {
                let has_own_format = plan.format().is_some() && plan.guesser().is_none();
                !has_own_format
                    && corpus::load(path).is_ok_and(|stored| stored.is_some_and(|it| it.is_guessed()))
            }
            Origin::File(_) | Origin::Sample(_) => false,
        }
}

/// For a finding as it was found.
pub fn mark_found(plan: &Plan, judge: &Judge, finding: &mut Finding) {
    finding.is_guessed = is_origin_guessed(plan, judge, &finding.origin);
    let is_users_own = matches!(finding.origin, Origin::File(_) | Origin::Sample(_));
    finding.guess = plan.generating_guess().filter(|_| !is_users_own);
}

/// The guess to shrink an input by, where the user has given no format and the layout can be told.
pub fn to_shrink_by(
    plan: &Plan,
    subject: &mut Subject,
    generator: Option<&Generator>,
    input: &[u8],
) -> Result<Option<Arc<Guess>>, Error> {
    let program = generator.and_then(Generator::program);
    let mut guess = plan.guess_for(input, program)?;
    if let (Some(unknown), Some(_)) = (guess.take_if(|guess| guess.format.is_none()), program) {
        subject.notes.warnings.push(unknown_layout(&unknown, "only other seeds can be tried"));
    }
    Ok(guess)
}

/// Shrinks a finding, and marks it if that has changed it under a guess.
pub fn shrink_under(
    guess: Option<&Arc<Guess>>,
    shrinking: &mut Shrinking,
    finding: &mut Finding,
) -> Result<(), Error> {
    let before = finding.failure.input.clone();
    let usual = std::mem::replace(&mut shrinking.subject.judge.has_guessed_inputs, guess.is_some());
    let result = shrinking.shrink(finding);
    let judge = &mut shrinking.subject.judge;
    judge.has_guessed_inputs = usual;
    if let Some(guess) = guess.filter(|_| finding.is_guessed || finding.failure.input != before) {
        (finding.is_guessed, finding.guess) = (!is_validated(shrinking.plan, judge), Some(Arc::clone(guess)));
    }
    result
}

/// The guess that inputs are made or shrunk by, unless a validator says which inputs are legal.
pub fn unvalidated(plan: &Plan, judge: &Judge) -> Option<Arc<Guess>> {
    let is_used = plan.generating_guess().is_some() || plan.format().is_none();
    plan.guesser().filter(|_| is_used && !is_validated(plan, judge)).map(|guesser| guesser.guess())
}

/// Where an input that was found is unlike the samples, a failure that is more like them takes its place.
/// Returns a dispute where the input is too likely illegal to convict anybody.
pub fn settle(plan: &Plan, subject: &mut Subject, finding: &mut Finding) -> Result<Option<Fault>, Error> {
    // No small input can stand in for one that is slow for its size. But a hang on a small one is often a sign that it is illegal.
    let is_slow_for_its_size =
        finding.failure.is_slow() && finding.failure.input.len() > likeness::SMALL_INPUT;
    let is_in_doubt = finding.is_guessed && !is_slow_for_its_size;
    let Some(guess) = plan.generating_guess().filter(|_| is_in_doubt) else { return Ok(None) };
    if let Some(dispute) = unanswered_crash(subject, &guess, &finding.failure) {
        return Ok(Some(dispute));
    }
    if let Some(failure) = likeness::hunt(subject, plan, &guess, &finding.failure)? {
        (finding.original_bytes, finding.failure) = (failure.input.len(), failure);
    }
    let failure = &finding.failure;
    let dispute = |words| {
        let flaw = format!("gives {words}, which no sample has, so the input is likely illegal");
        let next = "if this input is legal, give a format that says so; if not, say what is with --statement or --limits";
        Fault { next: next.into(), ..subject.judge.dispute(subject.solution, failure, &flaw) }
    };
    Ok(failure.answer.text().and_then(|answer| guess.non_answer(&failure.input, answer)).map(dispute))
}

/// Right programs crash on illegal inputs. With no reference to answer the input, nothing shows that it keeps an unread promise.
fn unanswered_crash(subject: &Subject, guess: &Guess, failure: &Failure) -> Option<Fault> {
    let is_alone = subject.judge.reference.is_none() && subject.judge.judging_programs().next().is_none();
    let unread = guess.unread.first().filter(|_| is_alone && failure.verdict == Verdict::RuntimeError)?;
    let line = failure.cause.as_ref().and_then(|cause| cause.line).map(|line| format!(" at line {line}"));
    let message = format!(
        "{} crashes{} ({}), but the input may break what was not read in the statement: \"{unread}\"",
        subject.name(),
        line.unwrap_or_default(),
        failure.detail,
    );
    let next = "if this input is legal, the crash is a bug; a reference, or a format that says what is legal, gives a verdict";
    Some(Fault::new(message, next).on_input(&failure.input).of_solution(subject.solution))
}

/// Says how an input that may be illegal differs from those that are known to be legal.
pub fn note_unlikeness(finding: &mut Finding) {
    if let Some(guess) = finding.guess.as_ref().filter(|_| finding.is_guessed) {
        finding.notes.extend(guess.unlikeness(&finding.failure.input, finding.failure.answer.text()));
    }
}
