//! Gets a verdict from a case of many tests that could not be judged as a whole.

use crate::edit;
use crate::format::Format;
use crate::judge::AnswerFrom;
use crate::model::{Case, Error};
use crate::search::{Proposal, Record, Skip, Worker};

/// Of a case with more tests than this, only the first are tried one by one.
const MOST_SINGLE_TESTS: usize = 100;

/// The record of a part of the case that could be judged, or else the record as it is.
pub fn in_parts(record: Record, format: &Format, worker: &mut Worker) -> Result<Record, Error> {
    let part = match record.skip {
        _ if record.case.tests < 2 || record.evaluation.reference_crash.is_some() => None,
        Some(Skip::Refused(_)) => test_by_test(&record, format, worker)?,
        Some(Skip::Unanswered) => first_tests(&record, format, worker)?,
        Some(Skip::Unusable | Skip::Repeat) | None => None,
    };
    let Some(mut part) = part else { return Ok(record) };
    // A part that shows what is unexplained is the shorter example, but one that does not must not hide it.
    part.evaluation.unexplained.extend(record.unexplained().cloned());
    Ok(part)
}

/// One test that breaks a rule is enough for a validator to refuse a hundred.
fn test_by_test(whole: &Record, format: &Format, worker: &mut Worker) -> Result<Option<Record>, Error> {
    let input = String::from_utf8_lossy(&whole.case.input);
    let mut accepted = Vec::new();
    for test in edit::single_tests(format, &input).take(MOST_SINGLE_TESTS) {
        if worker.judge.refusal(test.as_bytes(), worker.settings)?.is_none() {
            accepted.push(test);
        }
        if worker.is_late() {
            break;
        }
    }
    // Only tests that share an input show what one leaves behind for the next.
    if let Some(case) = edit::pack(format, &accepted).filter(|case| case.tests > 1) {
        let joined = Proposal { case, origin: whole.origin.clone(), answer_from: AnswerFrom::Reference };
        let record = worker.judge_one(joined)?.set_aside_if_reference_crashed();
        if record.skip.is_none() || record.evaluation.reference_crash.is_some() {
            return Ok(Some(record));
        }
    }
    let (mut latest, mut judged) = (None, 0);
    for record in worker.judge_all(accepted.into_iter().map(|test| Ok(part(whole, test, 1)))) {
        let record = record?;
        if record.skip.is_none() || record.evaluation.reference_crash.is_some() {
            judged += 1;
            let has_crash = record.evaluation.reference_crash.is_some();
            latest = Some(record);
            if has_crash {
                break;
            }
        }
    }
    Ok(latest.map(|record| Record { case: Case { tests: judged, ..record.case }, ..record }))
}

/// A reference that is too slow for the whole may manage a tenth of the tests, or one.
fn first_tests(whole: &Record, format: &Format, worker: &mut Worker) -> Result<Option<Record>, Error> {
    let input = String::from_utf8_lossy(&whole.case.input);
    let tenth = Some(whole.case.tests / 10).filter(|&tenth| tenth > 1);
    for tests in tenth.into_iter().chain([1]) {
        let Some(fewer) = edit::first_tests(format, &input, tests as usize).filter(|_| !worker.is_late())
        else {
            break;
        };
        let record = worker.judge_one(part(whole, fewer, tests))?.set_aside_if_reference_crashed();
        if record.skip.is_none() || record.evaluation.reference_crash.is_some() {
            return Ok(Some(record));
        }
    }
    Ok(None)
}

fn part(whole: &Record, input: String, tests: u64) -> Proposal {
    Proposal {
        case: Case { input: input.into_bytes(), tests },
        origin: whole.origin.clone(),
        answer_from: AnswerFrom::Reference,
    }
}
