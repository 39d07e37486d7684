//! The closing lines: who passed, and who failed on what.

use anstyle::Style;
use indicatif::HumanCount;

use super::failure::whereabouts;
use super::{Report, package};
use crate::search::Counts;
use crate::session::{Outcome, Status};
use crate::style::{BAD, CAUTION, GOOD, paint};
use crate::text::{counted, one_line};

/// Each package has a table of its own, and the other problems share one.
pub fn summarize(reports: &[Report]) -> String {
    let is_graded =
        |name: &str| reports.iter().any(|it| it.outcome.problem == name && it.outcome.standing.is_some());
    let tables = reports.chunk_by(|Report { outcome: a, .. }, Report { outcome: b, .. }| {
        a.problem == b.problem || !(is_graded(&a.problem) || is_graded(&b.problem))
    });
    let render = |rows: &[Report]| {
        if is_graded(&rows[0].outcome.problem) { package::summarize(rows) } else { table(rows) }
    };
    tables.map(render).collect::<Vec<_>>().join("\n\n")
}

/// A row for each problem and solution.
fn table(reports: &[Report]) -> String {
    let rows: Vec<_> = reports.iter().map(|report| row(&report.outcome)).collect();
    let width =
        |column: usize| rows.iter().map(|(_, cells)| cells[column].chars().count()).max().unwrap_or(0);
    let widths = [0, 1, 2].map(width);
    let mut lines = rows.iter().map(|(style, [problem, solution, result, detail])| {
        let result = paint(*style, format!("{result:0$}", widths[2]));
        format!("{problem:0$}  {solution:1$}  {result}  {detail}", widths[0], widths[1]).trim_end().to_owned()
    });
    // The notes of a pass are the same for all the solutions of a problem, so they follow its last row.
    let problems = reports.chunk_by(|a, b| a.outcome.problem == b.outcome.problem).flat_map(|problem| {
        let notes = problem.iter().map(|report| &report.outcome.notes).find(|notes| !notes.is_empty());
        let notes = notes.into_iter().flatten().map(|note| format!("  {}", one_line(note)));
        lines.by_ref().take(problem.len()).chain(notes).collect::<Vec<_>>()
    });
    problems.collect::<Vec<_>>().join("\n")
}

pub fn result(outcome: &Outcome) -> (Style, String, String) {
    match (&outcome.finding, &outcome.conclusion()) {
        (Some(finding), _) => {
            let saved = finding.saved.as_ref().map(|path| one_line(&path.display().to_string()));
            let place = whereabouts(outcome, finding);
            let saved = saved
                .filter(|saved| *saved != place)
                .map_or(String::new(), |saved| format!(", saved as {saved}"));
            (BAD, finding.failure.verdict.words(), place + &saved)
        }
        (None, Status::Error(error)) => {
            let message = error.to_string();
            (
                CAUTION,
                "no verdict".into(),
                one_line(message.lines().next().unwrap_or_default().trim_end_matches(':')),
            )
        }
        (None, Status::Interrupted) => (CAUTION, "interrupted".into(), effort(outcome)),
        (None, Status::Skipped(why)) => (CAUTION, "skipped".into(), one_line(why)),
        (None, _) if let Some(miss) = package::miss(outcome) => (BAD, "not caught".into(), one_line(&miss)),
        (None, _) => (GOOD, "passed".into(), effort(outcome)),
    }
}

fn row(outcome: &Outcome) -> (Style, [String; 4]) {
    let (style, result, detail) = result(outcome);
    (style, [one_line(&outcome.problem), one_line(&outcome.solution), result, detail])
}

fn effort(outcome: &Outcome) -> String {
    let Counts { cases, tests, compared, samples, replayed, on_upper_bounds, skipped, .. } = outcome.counts;
    let packed = if tests > cases { format!(" ({})", counted(tests, "test")) } else { String::new() };
    let extra = |count, what: &str| (count > 0).then(|| format!("{} {what}", HumanCount(count)));
    let Counts { has_dialogues, unanswered, .. } = outcome.counts;
    let verb = if has_dialogues { "judged" } else { "compared" };
    let answer = if has_dialogues || unanswered < on_upper_bounds { "" } else { " with no answer" };
    let alone = if has_dialogues { 0 } else { outcome.counts.checked_alone };
    let compared = compared - alone;
    let parts = [
        Some(if compared == 0 {
            "no answer compared".into()
        } else {
            format!("{} {verb}", counted(compared, "case"))
        }),
        extra(alone, "judged by the checker alone"),
        extra(cases, &format!("generated{packed} from seed {}", outcome.seed.0)),
        extra(skipped, "skipped"),
        (samples > 0).then(|| counted(samples, "sample")),
        extra(replayed, "replayed"),
        extra(on_upper_bounds, &format!("on the upper bounds{answer}")),
        Some(format!("{:.1} s", outcome.elapsed.as_secs_f64())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
