//! The closing table for a package: each submission's label, beside what the tests and the search showed.

use anstyle::Style;
use indexmap::IndexSet;
use indicatif::HumanCount;

use super::failure::whereabouts;
use super::{Report, summary};
use crate::model::{Bytes, Fault, Verdict};
use crate::session::package::{Part, Points, Standing};
use crate::session::{Outcome, Status};
use crate::style::{BAD, CAUTION, FAINT, GOOD, HEADING, paint};
use crate::text::{counted, one_line};

/// An input of at most this many bytes is shown in the table itself.
const SHORT_INPUT: usize = 32;

/// The reports are those of one package.
pub fn summarize(reports: &[Report]) -> String {
    let outcomes: Vec<&Outcome> = reports.iter().map(|report| &report.outcome).collect();
    let has_search = standings(&outcomes).any(|(_, standing)| standing.part != Part::None);
    let name = one_line(&outcomes[0].problem);
    let titles = [name.as_str(), "expected", "on its tests", if has_search { "in the search" } else { "" }];
    let mut rows = vec![((HEADING, ' '), titles.map(String::from))];
    rows.extend(outcomes.iter().map(|outcome| {
        let label = outcome.label.as_deref().unwrap_or_default().replace('-', " ");
        (
            mark(outcome),
            [one_line(&outcome.solution), one_line(&label), on_tests(outcome), in_search(outcome)],
        )
    }));
    // A long reason for a skip has nothing beside it, so it need not widen its column.
    let width = |column: usize| {
        let followed = rows.iter().filter(|(_, cells)| !cells[column + 1].is_empty());
        followed.map(|(_, cells)| cells[column].chars().count()).max().unwrap_or(0)
    };
    let [first, second, third] = [0, 1, 2].map(width);
    let table = rows.iter().map(|((style, mark), [name, label, tests, search])| {
        let cells = format!("{name:first$}  {label:second$}  {tests:third$}  {search}");
        let cells =
            if *style == HEADING { paint(HEADING, cells.trim_end()) } else { cells.trim_end().into() };
        format!("{} {cells}", paint(*style, mark))
    });
    let notes = outcomes[0].notes.iter().map(|note| one_line(note));
    let answers = [agreement(&outcomes), catches(&outcomes), left_out(&outcomes)].into_iter().flatten();
    let misses =
        standings(&outcomes).filter(|(_, it)| it.missed_score.is_some()).filter_map(|(it, _)| miss(it));
    let answers = misses.map(|miss| paint(BAD, one_line(&miss) + ".")).chain(answers);
    let lines = table
        .chain([String::new()])
        .chain(by_groups(&outcomes))
        .chain(answers)
        .chain(notes)
        .chain(unexplained(&outcomes));
    lines.collect::<Vec<_>>().join("\n")
}

/// The table of submissions by subtasks, with an empty line after it. Each cell has a score, a failure, or both.
fn by_groups(outcomes: &[&Outcome]) -> Vec<String> {
    let Some((_, first)) = standings(outcomes).next().filter(|(_, it)| !it.groups.is_empty()) else {
        return Vec::new();
    };
    let shown = |points: f64| ((points * 100.0).round() / 100.0).to_string();
    let title = |name: &str, points: Option<Points>| {
        let name = one_line(if name.is_empty() { "others" } else { name });
        (HEADING, points.map_or(name.clone(), |points| format!("{name} ({})", shown(points.most))))
    };
    let titles = first.groups.iter().map(|group| title(&group.name, group.points));
    let total = first.points.map(|points| title("score", Some(points)));
    let mut rows = vec![Vec::from_iter([(HEADING, String::new())].into_iter().chain(titles).chain(total))];
    for (outcome, standing) in standings(outcomes) {
        let cells = standing.groups.iter().map(|group| {
            let earned = group.points.filter(|it| it.most != 0.0).map(|points| shown(points.earned));
            match (group.caught.as_ref().map(|(verdict, _)| abbreviation(*verdict)), earned) {
                (None, earned) => (GOOD, earned.unwrap_or("ok".into())),
                (Some(verdict), Some(earned)) if earned != "0" => (CAUTION, format!("{earned} {verdict}")),
                (Some(verdict), _) => (FAINT, verdict.into()),
            }
        });
        let total = standing.points.map(|points| (Style::new(), shown(points.earned)));
        rows.push(
            [(Style::new(), one_line(&outcome.solution))].into_iter().chain(cells).chain(total).collect(),
        );
    }
    let width = |column: usize| rows.iter().map(|row| row[column].1.chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<(Style, String)>| {
        let cell = |(column, (style, text)): (usize, &(Style, String))| {
            format!("  {}{}", paint(*style, text), " ".repeat(width(column) - text.chars().count()))
        };
        row.iter().enumerate().map(cell).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).chain([String::new()]).collect()
}

fn abbreviation(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::WrongAnswer => "WA",
        Verdict::TimeLimit => "TLE",
        Verdict::RuntimeError => "RTE",
        Verdict::MemoryLimit => "MLE",
        Verdict::OutputLimit => "OLE",
    }
}

/// What to say of a submission that breaks its label with no failure to show.
pub fn miss(outcome: &Outcome) -> Option<String> {
    if let Some(missed) = &outcome.standing.as_ref()?.missed_score {
        return Some(format!("{} {missed}", outcome.solution));
    }
    let label = outcome.label.as_deref()?.replace('-', " ");
    let is_missed = outcome.finding.is_none() && outcome.standing.as_ref()?.is_broken;
    is_missed.then(|| format!("{} is labelled {label}, but passes every test", outcome.solution))
}

fn standings<'a>(outcomes: &'a [&Outcome]) -> impl Iterator<Item = (&'a Outcome, &'a Standing)> {
    outcomes.iter().filter_map(|&outcome| Some((outcome, outcome.standing.as_ref()?)))
}

fn mark(outcome: &Outcome) -> (Style, char) {
    match (&outcome.standing, &outcome.conclusion()) {
        (_, Status::Skipped(_)) => (FAINT, '-'),
        (Some(standing), _) if standing.is_broken => (BAD, '✗'),
        (Some(standing), Status::Passed | Status::Failed) if standing.keeps_label => (GOOD, '✓'),
        _ => (CAUTION, '!'),
    }
}

fn on_tests(outcome: &Outcome) -> String {
    match &outcome.standing {
        Some(Standing { caught: Some((verdict, test)), .. }) => {
            format!("{} on {}", verdict.words(), one_line(test))
        }
        Some(Standing { must_fail, slowest, .. }) => {
            format!("{}, {:.2} s", if *must_fail { "not caught" } else { "accepted" }, slowest.as_secs_f64())
        }
        None => status(outcome),
    }
}

fn in_search(outcome: &Outcome) -> String {
    let Some(standing) = &outcome.standing else { return String::new() };
    match (standing.part, &outcome.finding, &outcome.conclusion()) {
        (Part::None, ..) => String::new(),
        (Part::BruteForce(0), ..) => "finishes no case".into(),
        (Part::BruteForce(cases), ..) => format!("a reference on {}", counted(cases, "case")),
        (_, None, Status::Error(_)) => "no verdict".into(),
        (Part::Reference, ..) => "the reference".into(),
        (_, Some(finding), _) => {
            let input = finding.failure.input.trim_ascii_end();
            let shown = match input.len() {
                ..=SHORT_INPUT => format!("`{}`", one_line(&String::from_utf8_lossy(input))),
                _ => Bytes(finding.failure.input.len() as u64).to_string(),
            };
            let saved = finding.saved.as_ref().and_then(|path| path.file_name());
            let place = saved.map_or(whereabouts(outcome, finding), |name| one_line(&name.to_string_lossy()));
            format!("{} on {shown} ({place})", finding.failure.verdict.words())
        }
        (_, None, Status::Passed) if outcome.counts.compared == outcome.counts.samples => {
            format!("no crash or limit in {}", counted(outcome.counts.cases, "case"))
        }
        (_, None, Status::Passed) => {
            let cases = counted(outcome.counts.compared.saturating_sub(outcome.counts.samples), "case");
            format!("{} {cases}", if standing.must_fail { "not caught in" } else { "agrees on" })
        }
        _ => status(outcome),
    }
}

fn status(outcome: &Outcome) -> String {
    let (_, result, detail) = summary::result(outcome);
    format!("{result}: {detail}")
}

fn agreement(outcomes: &[&Outcome]) -> Option<String> {
    let accepted: Vec<_> = standings(outcomes).filter(|(_, standing)| standing.must_pass).collect();
    let failing = accepted.iter().filter(|(outcome, _)| outcome.finding.is_some()).count();
    let has_agreed = |(outcome, standing): &(&Outcome, &Standing)| {
        standing.part == Part::Searched
            && matches!(outcome.status, Status::Passed)
            && outcome.counts.compared > outcome.counts.samples
    };
    let is_explained = accepted.iter().all(|(outcome, _)| matches!(outcome.conclusion(), Status::Passed));
    let search =
        if is_explained && accepted.iter().any(has_agreed) { ", and agree in the search" } else { "" };
    match (accepted.len(), failing) {
        (0, _) => None,
        (all, 0) => Some(format!("Accepted submissions: {all} of {all} pass the tests{search}.")),
        (all, _) => Some(paint(BAD, format!("Accepted submissions: {failing} of {all} failed."))),
    }
}

fn catches(outcomes: &[&Outcome]) -> Option<String> {
    let count = |is_counted: fn(&Outcome, &Standing) -> bool| {
        standings(outcomes)
            .filter(|(outcome, standing)| standing.must_fail && is_counted(outcome, standing))
            .count()
    };
    let (all, caught) = (count(|_, _| true), count(|_, standing| standing.caught.is_some()));
    let mut line = format!("Wrong submissions: the tests catch {caught} of {all}");
    if let unlike @ 1.. = count(|_, standing| standing.caught.is_some() && !standing.keeps_label) {
        line += &format!(", {unlike} of them not as labelled");
    }
    if count(|_, standing| standing.caught.is_none() && standing.part == Part::Searched) > 0 {
        let found = count(|outcome, standing| standing.caught.is_none() && outcome.finding.is_some());
        line += &format!(", and the search {found} more");
        if count(|outcome, it| {
            it.caught.is_none() && outcome.finding.as_ref().is_some_and(|it| it.saved.is_some())
        }) > 0
        {
            line += ". `disprove corpus export PACKAGE --out DIR` writes its cases as tests";
        }
    }
    (all > 0).then_some(line + ".")
}

fn left_out(outcomes: &[&Outcome]) -> Option<String> {
    let submissions = outcomes.iter().filter(|outcome| outcome.label.is_some());
    let (all, unjudged) =
        (submissions.clone().count(), submissions.filter(|it| it.standing.is_none()).count() as u64);
    (unjudged > 0).then(|| paint(CAUTION, format!("Not judged: {} of {}.", HumanCount(unjudged), all)))
}

/// A line for each thing that keeps the package from passing, with its next step.
fn unexplained(outcomes: &[&Outcome]) -> IndexSet<String> {
    let faults = outcomes.iter().flat_map(|outcome| outcome.unexplained.faults());
    let line = |fault: &Fault| {
        let seen = fault.message.lines().next().unwrap_or_default().trim_end_matches([':', '.']);
        paint(CAUTION, one_line(&format!("No verdict: {seen}. Next: {}.", fault.next)))
    };
    faults.map(line).collect()
}
