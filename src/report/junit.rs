//! `--junit`: a test suite for each problem, and a test case for each solution.

use std::fs;
use std::path::Path;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Report, summary};
use crate::session::Status;
use crate::text::printable;

pub fn render(reports: &[Report]) -> Result<String, quick_junit::SerializeError> {
    let mut document = quick_junit::Report::new("disprove");
    for problem in reports.chunk_by(|a, b| a.outcome.problem == b.outcome.problem) {
        let mut suite = TestSuite::new(xml_text(&problem[0].outcome.problem));
        suite.add_property(("seed", problem[0].outcome.seed.0.to_string().as_str()));
        suite.add_test_cases(problem.iter().map(test_case));
        document.add_test_suite(suite);
    }
    let skipped =
        reports.iter().filter(|report| matches!(report.outcome.conclusion(), Status::Skipped(_))).count();
    // Jenkins' schema has no `skipped` on the root element, which is where the first one stands.
    Ok(document.to_string()?.replacen(&format!(" skipped=\"{skipped}\""), "", 1))
}

/// Whether writing a report there would replace a file that we did not write, such as a source or a `problem.xml`.
pub fn would_destroy(path: &Path) -> bool {
    let is_ours = |text: String| text.trim().is_empty() || text.contains("<testsuites name=\"disprove\"");
    // A stream such as /dev/stdout may lead to a file too, but nobody names a source that way.
    !path.starts_with("/dev") && path.is_file() && !fs::read_to_string(path).is_ok_and(is_ours)
}

fn test_case(report: &Report) -> TestCase {
    let outcome = &report.outcome;
    let (_, result, detail) = summary::result(outcome);
    let unsuccessful = |kind, name: &str, message: &str, description: String| {
        let mut status = TestCaseStatus::non_success(kind);
        status.set_type(name).set_message(xml_text(message)).set_description(xml_text(&description));
        status
    };
    let status = match (&outcome.finding, &outcome.conclusion()) {
        (Some(_), Status::Failed) if !outcome.is_unexpected() => TestCaseStatus::success(),
        (Some(finding), _) => {
            let failure = &finding.failure;
            unsuccessful(
                NonSuccessKind::Failure,
                failure.verdict.name(),
                &failure.detail,
                report.plain_description(),
            )
        }
        (None, Status::Passed) if outcome.is_unexpected() => {
            unsuccessful(NonSuccessKind::Failure, "not-caught", &detail, String::new())
        }
        (None, Status::Skipped(_)) => TestCaseStatus::skipped(),
        (None, Status::Passed) => TestCaseStatus::success(),
        (None, Status::Interrupted) => {
            unsuccessful(NonSuccessKind::Error, &result, &format!("{result} after {detail}"), String::new())
        }
        (None, _) => unsuccessful(NonSuccessKind::Error, &result, &detail, report.plain_description()),
    };
    let mut case = TestCase::new(xml_text(&outcome.solution), status);
    case.set_classname(xml_text(&outcome.problem))
        .set_time(outcome.elapsed)
        .set_system_out(xml_text(&detail));
    if !outcome.warnings.is_empty() {
        case.set_system_err(xml_text(&outcome.warnings.join("\n")));
    }
    case
}

/// XML has no way to write a control character, U+FFFE or U+FFFF.
fn xml_text(text: &str) -> String {
    printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
