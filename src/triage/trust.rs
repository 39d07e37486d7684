//! A brute force is often right only for small inputs, so its word on a larger one is checked.

use indicatif::HumanCount;

use super::Finding;
use super::subject::Subject;
use crate::format::QuantityKind;
use crate::judge::{AnswerFrom, Failure, Runner};
use crate::model::{CaseIndex, Error, Fault, Origin};
use crate::problem::{Generator, Problem};
use crate::search::SMALL_SIZE;

/// `1 << k` is still an `int` up to here.
const SMALL_VALUE: u64 = 30;
/// If the sanitized reference crashes even on one of these first, tiny cases, its crash does not show a limit of size.
const FIRST_CASES: u64 = 6;

pub enum Trust {
    /// With what the report is to say about it.
    Kept {
        note: Option<String>,
    },
    Lost(Distrust),
}

/// A reference that has broken the rules of its language on a failing input.
#[derive(Clone)]
pub struct Distrust {
    /// The reference built with run-time checks. From now on it is asked about every disagreement.
    pub checked: Runner,
    pub message: String,
}

/// `found` is the failure as it was before shrinking, which may have ended on the very edge of what the reference manages.
pub fn check_reference(
    subject: &mut Subject,
    problem: &Problem,
    generator: Option<&mut Generator>,
    build_checked: &dyn Fn() -> Option<Runner>,
    found: &Failure,
    finding: &Finding,
) -> Result<Trust, Error> {
    // The reference that came with a problem is right at every size.
    let Some(format) = problem.format.as_ref().filter(|_| !problem.has_own_reference()) else {
        return Ok(Trust::Kept { note: None });
    };
    let shrunk = &finding.failure;
    let Some(magnitudes) = format
        .measure(&shrunk.input)
        .filter(|_| shrunk.contradicted().is_some() && subject.judge.reference.is_some())
    else {
        return Ok(Trust::Kept { note: None });
    };
    let quantities = format.quantities();
    let mut values = quantities.iter().filter(|quantity| quantity.kind == QuantityKind::Value);
    let has_new_values = matches!(finding.origin, Origin::Explored { .. })
        && values.any(|it| magnitudes.get(it.id) > SMALL_VALUE);
    if magnitudes.size <= SMALL_SIZE && !has_new_values {
        return Ok(Trust::Kept { note: None });
    }
    let mut judge = subject.judge.clone();
    judge.reference = judge.checked_reference.take().or_else(build_checked);
    judge.has_guessed_inputs = false;
    let plain = subject.plain();
    let mut crash_on = |input: &[u8]| -> Result<Option<Fault>, Error> {
        Ok(judge.judge_one(input, &AnswerFrom::Reference, &[], plain)?.reference_crash)
    };
    let crash = match crash_on(&shrunk.input)? {
        None if found.input != shrunk.input => crash_on(&found.input)?,
        crash => crash,
    };
    let mut always_crashes = false;
    if let (Some(_), Some(generator)) = (&crash, generator) {
        for index in 0..FIRST_CASES.min(generator.count()) {
            always_crashes |= crash_on(&generator.case(CaseIndex(index), plain)?.case.input)?.is_some();
        }
    }
    let how = match (judge.reference, crash) {
        (Some(checked), Some(crash)) if !always_crashes => {
            let message =
                format!("a disagreement was set aside, because with run-time checks {}", crash.message);
            return Ok(Trust::Lost(Distrust { checked, message }));
        }
        (Some(_), Some(_)) => "Run-time checks stop it on small inputs too, so they cannot vouch for it",
        (Some(_), None) => "It passes its run-time checks there",
        (None, _) => "Make sure that it is meant for inputs so large",
    };
    let note = format!("The reference is trusted at size {}. {how}.", HumanCount(magnitudes.size));
    Ok(Trust::Kept { note: (magnitudes.size > SMALL_SIZE).then_some(note) })
}
