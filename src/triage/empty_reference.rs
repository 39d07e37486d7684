//! Tells a reference that prints nothing at all from one whose answer happens to be empty.

use std::time::Duration;

use super::subject::Subject;
use crate::judge::Failure;
use crate::model::{CaseIndex, Error, Fault};
use crate::problem::Generator;

const MOST_CASES: u64 = 300;
const MOST_TIME: Duration = Duration::from_secs(2);

/// Fails where a wrong answer rests on an empty one, and the reference has no other for any case.
pub fn require_reference_output(
    subject: &mut Subject,
    generator: &mut Generator,
    failure: &Failure,
) -> Result<(), Error> {
    if subject.judge.reference.is_none()
        || failure.contradicted().is_none_or(|answer| !answer.trim_ascii().is_empty())
    {
        return Ok(());
    }
    let (fast, started) = (subject.fast().with_reference_time(MOST_TIME), subject.clock.now());
    for index in
        (0..generator.count().min(MOST_CASES)).take_while(|_| subject.clock.now() - started < MOST_TIME)
    {
        let input = generator.case(CaseIndex(index), fast)?.case.input;
        let evaluation = subject.judge.answer(&input, fast);
        if evaluation.is_ok_and(|it| it.answer.text().is_some_and(|answer| !answer.trim_ascii().is_empty())) {
            return Ok(());
        }
    }
    Err(Fault::silent_reference().into())
}
