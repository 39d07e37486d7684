//! `--json`: one object for the whole command.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::Report;
use crate::explain;
use crate::model::{self, Seed};
use crate::session::Status;
use crate::session::package::Part;
use crate::triage::Finding;

pub(super) const VERSION: u32 = 1;
const OUTPUT_BYTES: usize = 1 << 20;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    seed: String,
    results: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    problem: &'a str,
    solution: &'a str,
    status: &'static str,
    expected: Option<&'a str>,
    package: Option<InPackage<'a>>,
    seed: String,
    cases: u64,
    tests: u64,
    compared: u64,
    samples: u64,
    replayed: u64,
    closing: u64,
    skipped: u64,
    seconds: f64,
    warnings: &'a [String],
    notes: &'a [String],
    error: Option<Error>,
    unexplained: Vec<Error>,
    failure: Option<Failure<'a>>,
}

/// How a submission did on its package's tests.
#[derive(Serialize)]
struct InPackage<'a> {
    verdict: &'static str,
    test: Option<&'a str>,
    as_expected: bool,
    slowest_seconds: f64,
    reference: bool,
    score: Option<f64>,
    max_score: Option<f64>,
    groups: Vec<InGroup<'a>>,
}

#[derive(Serialize)]
struct InGroup<'a> {
    name: &'a str,
    verdict: &'static str,
    test: Option<&'a str>,
    score: Option<f64>,
    max_score: Option<f64>,
}

#[derive(Default, Serialize)]
pub(super) struct Error {
    message: String,
    input: Option<String>,
    outputs: Vec<Output>,
    next: Option<String>,
}

#[derive(Serialize)]
struct Output {
    name: String,
    text: String,
}

impl From<&model::Error> for Error {
    fn from(error: &model::Error) -> Self {
        let outputs = if let model::Error::Fault(fault) = error { &fault.outputs[..] } else { &[] };
        Self {
            message: error.to_string(),
            input: error.input().map(|input| String::from_utf8_lossy(input).into()),
            outputs: outputs
                .iter()
                .map(|(name, text)| Output { name: name.clone(), text: cut(text).into() })
                .collect(),
            next: error.next_step().map(String::from),
        }
    }
}

#[derive(Serialize)]
struct Failure<'a> {
    verdict: &'static str,
    flaky: bool,
    confirmed: bool,
    guessed: bool,
    guess: Option<&'a str>,
    unread: &'a [String],
    source: &'static str,
    case: Option<u64>,
    detail: &'a str,
    cause: Option<Cause<'a>>,
    input: Cow<'a, str>,
    other_input: Option<Cow<'a, str>>,
    other_output: Option<Cow<'a, str>>,
    nearest_passing: Option<&'a str>,
    expected: Option<Cow<'a, str>>,
    actual: Cow<'a, str>,
    transcript: Option<Cow<'a, str>>,
    stderr: Cow<'a, str>,
    cpu_seconds: f64,
    memory_bytes: Option<u64>,
    original_bytes: usize,
    shrink_runs: u64,
    saved: Option<Cow<'a, str>>,
    saved_original: Option<Cow<'a, str>>,
    notes: &'a [String],
    reproduce: Option<&'a str>,
}

#[derive(Serialize)]
struct Cause<'a> {
    kind: &'static str,
    message: &'a str,
    file: Option<&'a str>,
    line: Option<u32>,
    /// The text of that line.
    code: Option<String>,
}

pub fn render(seed: Seed, reports: &[Report]) -> String {
    inert(&Document {
        version: VERSION,
        seed: seed.0.to_string(),
        results: reports.iter().map(entry).collect(),
    })
}

/// The text of a document, in which nothing can command a terminal.
pub(super) fn inert(document: &impl Serialize) -> String {
    // Plain strings and numbers cannot fail to serialize.
    let json = serde_json::to_string_pretty(document).unwrap_or_default();
    // JSON lets these stand as they are in a string, but a terminal or a CI log would obey them.
    let mut inert = String::with_capacity(json.len());
    for character in json.chars() {
        match character.is_control() && character != '\n' {
            true => inert += &format!("\\u{:04x}", u32::from(character)),
            false => inert.push(character),
        }
    }
    inert.replace("##[", "#\\u0023[") + "\n"
}

fn entry(Report { outcome, reproduce, .. }: &Report) -> Entry<'_> {
    let (status, error) = match &outcome.conclusion() {
        Status::Passed => ("passed", None),
        Status::Failed => ("failed", None),
        Status::Skipped(why) => ("skipped", Some(Error { message: why.clone(), ..Error::default() })),
        Status::Interrupted => ("interrupted", None),
        Status::Error(error) => ("error", Some(error.as_ref().into())),
    };
    Entry {
        problem: &outcome.problem,
        solution: &outcome.solution,
        status,
        expected: outcome.label.as_deref(),
        package: outcome.standing.as_ref().map(|standing| InPackage {
            verdict: standing.caught.as_ref().map_or("accepted", |(verdict, _)| verdict.name()),
            test: standing.caught.as_ref().map(|(_, test)| test.as_str()),
            as_expected: standing.keeps_label,
            slowest_seconds: standing.slowest.as_secs_f64(),
            reference: standing.part == Part::Reference,
            score: standing.points.map(|points| points.earned),
            max_score: standing.points.map(|points| points.most),
            groups: Vec::from_iter(standing.groups.iter().map(|group| InGroup {
                name: &group.name,
                verdict: group.caught.as_ref().map_or("accepted", |(verdict, _)| verdict.name()),
                test: group.caught.as_ref().map(|(_, test)| test.as_str()),
                score: group.points.map(|points| points.earned),
                max_score: group.points.map(|points| points.most),
            })),
        }),
        seed: outcome.seed.0.to_string(),
        cases: outcome.counts.cases,
        tests: outcome.counts.tests,
        compared: outcome.counts.compared,
        samples: outcome.counts.samples,
        replayed: outcome.counts.replayed,
        closing: outcome.counts.on_upper_bounds,
        skipped: outcome.counts.skipped,
        seconds: outcome.elapsed.as_secs_f64(),
        warnings: &outcome.warnings,
        notes: &outcome.notes,
        error,
        unexplained: outcome
            .unexplained
            .faults()
            .iter()
            .map(|fault| (&model::Error::from(fault.clone())).into())
            .collect(),
        failure: outcome.finding.as_ref().map(|finding| failure(finding, reproduce.as_deref())),
    }
}

fn failure<'a>(finding: &'a Finding, reproduce: Option<&'a str>) -> Failure<'a> {
    let failure = &finding.failure;
    Failure {
        verdict: failure.verdict.name(),
        flaky: failure.flaky,
        confirmed: finding.is_confirmed,
        guessed: finding.is_guessed,
        guess: finding.guess.as_ref().map(|guess| guess.text.as_str()),
        unread: finding.unread(),
        source: finding.origin.source(),
        case: finding.origin.case().map(|index| index.0),
        detail: &failure.detail,
        cause: failure.cause.as_ref().map(|cause| Cause {
            kind: cause.kind.name(),
            message: &cause.message,
            file: cause.file.as_deref(),
            line: cause.line,
            code: explain::line_of(cause),
        }),
        input: String::from_utf8_lossy(&failure.input),
        other_input: failure.other_input.as_deref().map(String::from_utf8_lossy),
        other_output: failure.other_output.as_deref().map(cut),
        nearest_passing: finding.neighbour.as_ref().map(|neighbour| neighbour.input.as_str()),
        expected: failure.answer.text().map(cut),
        actual: cut(&failure.run.stdout),
        transcript: failure.transcript.as_deref().map(String::from_utf8_lossy),
        stderr: cut(&failure.run.stderr),
        cpu_seconds: failure.run.cpu.as_secs_f64(),
        memory_bytes: failure.run.memory.map(|memory| memory.0),
        original_bytes: finding.original_bytes,
        shrink_runs: finding.shrink_runs,
        saved: finding.saved.as_deref().map(Path::to_string_lossy),
        saved_original: finding.saved_original.as_deref().map(Path::to_string_lossy),
        notes: &finding.notes,
        reproduce,
    }
}

/// Cut as text, since U+FFFD is longer than the byte that it stands for.
fn cut(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(OUTPUT_BYTES + 4)]);
    if text.len() <= OUTPUT_BYTES {
        text
    } else {
        text[..text.floor_char_boundary(OUTPUT_BYTES)].to_owned().into()
    }
}
