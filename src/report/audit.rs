//! What `audit` has found, for a person and as JSON.

use std::borrow::Cow;

use serde::Serialize;

use super::json;
use super::listing::listing;
use crate::model::Bytes;
use crate::session::package::audit::{Audit, Hole};
use crate::style::{BAD, CAUTION, FAINT, GOOD, paint};
use crate::text::{counted, one_line, printable};

const SHOWN_LINES: usize = 6;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    problem: &'a str,
    findings: Vec<Finding<'a>>,
    notes: &'a [String],
    errors: Vec<json::Error>,
}

#[derive(Serialize)]
struct Finding<'a> {
    kind: &'static str,
    message: &'a str,
    test: Option<&'a str>,
    input: Option<Cow<'a, str>>,
    output: Option<Cow<'a, str>>,
}

pub fn as_json(problem: &str, audit: &Audit) -> String {
    let findings = audit.holes.iter().map(|hole| Finding {
        kind: hole.kind.name(),
        message: &hole.message,
        test: hole.test.as_deref(),
        input: hole.input.as_deref().map(String::from_utf8_lossy),
        output: hole.output.as_deref().map(String::from_utf8_lossy),
    });
    let errors = audit.complaints.iter().map(Into::into).collect();
    json::inert(&Document {
        version: json::VERSION,
        problem,
        findings: findings.collect(),
        notes: &audit.notes,
        errors,
    })
}

pub fn describe(problem: &str, audit: &Audit) -> String {
    let problem = one_line(problem);
    let verdict = match (audit.holes.len(), audit.complaints.len()) {
        (0, 0) => format!("{} {problem}: no hole was found", paint(GOOD, '✓')),
        (0, _) => {
            format!("{} {problem}: no hole was found, but not all could be checked", paint(CAUTION, '!'))
        }
        (holes, _) => format!("{} {problem}: {}", paint(BAD, '✗'), counted(holes as u64, "hole")),
    };
    let notes = audit.notes.iter().map(|note| format!("  {}", one_line(note)));
    audit.holes.iter().map(hole).chain([verdict]).chain(notes).collect::<Vec<_>>().join("\n")
}

fn hole(hole: &Hole) -> String {
    let mut text = format!("{}: {}\n", paint(BAD, hole.kind.name()), printable(&hole.message));
    let input = hole.test.as_ref().map_or("Input".into(), |test| format!("Input of {}", one_line(test)));
    for (title, bytes) in [(input.as_str(), &hole.input), ("Output", &hole.output)] {
        let Some(bytes) = bytes else { continue };
        text += &paint(FAINT, format!("{title} ({})\n", Bytes(bytes.len() as u64)));
        // A listing would hide a flaw in the layout.
        text += &match str::from_utf8(bytes).ok().filter(|text| text.len() <= 60) {
            Some(short) => format!("  {short:?}\n"),
            None => listing(bytes, SHOWN_LINES) + "\n",
        };
    }
    text
}
