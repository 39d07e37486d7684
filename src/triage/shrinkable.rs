//! Decides whether a failure can be shrunk without turning it into another.

use super::Finding;
use super::subject::Subject;
use crate::format::Format;
use crate::format::limits::SHRINK_VALUES;
use crate::judge::Failure;
use crate::model::Error;
use crate::sys::unless_interrupted;
use crate::text::have_same_lines;

/// Adds a note to the finding where the answer needs explaining.
///
/// Candidates are written in the format's layout, so the failure must not depend on a generator's own.
pub fn is_shrinkable(
    subject: &mut Subject,
    format: Option<&Format>,
    finding: &mut Finding,
) -> Result<bool, Error> {
    let failure = &finding.failure;
    let Some(format) = format else {
        finding.notes.push(
            "Only other seeds were tried. A format file of a few lines, given as PROBLEM, lets an input be shrunk to its minimum.".into(),
        );
        return Ok(true);
    };
    let Some(reading) = format.read(&failure.input).ok().filter(|reading| reading.values <= SHRINK_VALUES)
    else {
        finding.notes.push(format!(
            "An input of more than {} million values is not shrunk.",
            SHRINK_VALUES / 1_000_000
        ));
        return Ok(false);
    };
    let (given, rewritten) = (String::from_utf8_lossy(&failure.input), reading.text);
    if given == rewritten {
        return Ok(true);
    }
    let has_other_lines = !have_same_lines(&given, &rewritten);
    let is_alike = fails_alike(subject, failure, rewritten.as_bytes(), has_other_lines)?;
    finding.notes.extend(match (is_alike, has_other_lines) {
        (false, _) => Some("It was not shrunk: the programs behave otherwise in the format's layout, which differs from the generator's.".into()),
        (true, true) => Some("It was shrunk in the format's layout, whose lines differ from the generator's.".into()),
        (true, false) => None,
    });
    Ok(is_alike)
}

/// A program that reads by lines misreads the same values on other lines, and then only seems wrong.
fn fails_alike(
    subject: &mut Subject,
    failure: &Failure,
    input: &[u8],
    has_other_lines: bool,
) -> Result<bool, Error> {
    let plain = subject.plain();
    if let Some(answer) =
        failure.answer.text().filter(|_| has_other_lines && subject.judge.reference.is_some())
    {
        let again = subject.judge.answer(input, plain).ok();
        unless_interrupted()?;
        if again.as_ref().and_then(|again| again.answer.text()) != Some(answer) {
            return Ok(false);
        }
    }
    Ok(subject.failure_on(input, &failure.answer, plain)?.map_or(failure.flaky, |again| {
        again.is_like(failure)
            && (!has_other_lines || failure.flaky || again.run.stdout == failure.run.stdout)
    }))
}
