//! The report that a person reads when a solution fails, or when no verdict was possible.

use indicatif::HumanCount;

use super::diff;
use super::listing::listing;
use crate::builtin::Builtin;
use crate::judge::{Comparison, Failure};
use crate::model::{Bytes, Error, Origin};

use crate::session::Outcome;
use crate::style::{BAD, FAINT, HEADING, paint};
use crate::text::{counted, one_line, printable};
use crate::triage::Finding;

const INPUT_LINES: usize = 40;
/// Nobody reads an input that is far too long to show, and it would push the verdict off the screen.
const LONG_INPUT_LINES: usize = 8;
const OUTPUT_LINES: usize = 10;
const DIALOGUE_LINES: usize = 30;

/// Empty where the outcome holds no failure.
pub fn describe_failure(outcome: &Outcome, builtin: Option<&dyn Builtin>, reproduce: Option<&str>) -> String {
    let Some(finding) = &outcome.finding else { return String::new() };
    let failure = &finding.failure;
    let mut sections = vec![
        headline(outcome, finding),
        section(
            if failure.transcript.is_some() { "Hidden input" } else { "Input" },
            &size_note(finding),
            &input_listing(&failure.input),
        ),
    ];
    sections.extend(failure.transcript.as_deref().map(dialogue));
    // Of a dialogue, only what the interactor wrote down for a checker is still to be shown.
    if failure.transcript.is_none() || failure.is_of_checker {
        sections.extend(outputs(failure));
    }
    let said = failure.run.stderr_excerpt();
    if !said.is_empty() {
        sections.push(section("Standard error", "", &listing(said.join("\n").as_bytes(), said.len())));
    }
    if let Some(builtin) = builtin {
        let drawing = builtin.draw(&String::from_utf8_lossy(&failure.input), Some(INPUT_LINES));
        sections.push(section("The right answer, drawn", "", &indented(&drawing)));
    }
    if let unread @ [_, ..] = finding.unread() {
        let quoted: Vec<_> = unread.iter().map(|sentence| format!("  \"{}\"", one_line(sentence))).collect();
        sections.push(section("Not read", "check the input against these", &quoted.join("\n")));
    }
    if let Some(guess) = finding.guess.as_ref().filter(|_| !finding.is_stated()) {
        sections.push(section(
            "Guessed format",
            "`disprove infer` prints it, to edit",
            &indented(&printable(&guess.text)),
        ));
    }
    let paths = [("Saved", &finding.saved), ("Original", &finding.saved_original)];
    let paths =
        paths.into_iter().filter_map(|(label, path)| Some((label, path.as_ref()?.display().to_string())));
    let labelled = paths.chain(reproduce.map(|command| ("Reproduce", command.into())));
    let labelled =
        labelled.map(|(label, text)| format!("{} {}", paint(HEADING, format!("{label:9}")), one_line(&text)));
    let closing: Vec<_> = finding.notes.iter().cloned().chain(labelled).collect();
    sections.extend((!closing.is_empty()).then(|| closing.join("\n")));
    sections.join("\n\n")
}

pub fn describe_error(error: &Error) -> String {
    let message = format!("{} {}", paint(BAD, "error:"), printable(&error.to_string()));
    let mut sections = vec![message];
    if let Error::Fault(fault) = error {
        sections.extend(fault.input.as_deref().map(|input| section("Input", "", &input_listing(input))));
        sections.extend(fault.transcript.as_deref().map(dialogue));
        let outputs = fault.outputs.iter();
        sections.extend(
            outputs.map(|(name, output)| section(&one_line(name), "", &listing(output, OUTPUT_LINES))),
        );
    }
    let gap = if sections.len() > 1 { "\n\n" } else { "\n" };
    sections.extend(
        error.next_step().map(|next| format!("{} {}", paint(HEADING, "No verdict. Next:"), one_line(next))),
    );
    sections.join(gap)
}

fn dialogue(transcript: &[u8]) -> String {
    match transcript {
        [] => section("Dialogue", "", "  Nothing was said."),
        _ => section("Dialogue", "> from the solution, < to it", &listing(transcript, DIALOGUE_LINES)),
    }
}

/// Such as `case 17 of seed 7`.
pub fn whereabouts(outcome: &Outcome, finding: &Finding) -> String {
    match &finding.origin {
        Origin::Generated(index) => format!("case {} of seed {}", index.0, outcome.seed.0),
        Origin::UpperBounds(index) => format!("case {} of seed {} at --size max", index.0, outcome.seed.0),
        Origin::Explored { source, .. } => format!("a case from the `{}` source", source.name()),
        Origin::Disputed => "a case from the search".into(),
        Origin::Corpus(path) | Origin::File(path) | Origin::Sample(path) => {
            one_line(&path.display().to_string())
        }
    }
}

fn headline(outcome: &Outcome, finding: &Finding) -> String {
    let Failure { verdict, detail, run, flaky, .. } = &finding.failure;
    let memory = run.memory.map_or(String::new(), |memory| format!(", {memory}"));
    let mut lines = vec![
        format!(
            "{} {}: {} on {}",
            paint(BAD, format!("✗ {}", verdict.words())),
            paint(HEADING, format!("in {}", one_line(&outcome.solution))),
            one_line(&outcome.problem),
            whereabouts(outcome, finding)
        ),
        indented(&printable(detail)),
        paint(FAINT, format!("  {} ms of CPU time{memory}", HumanCount(run.cpu.as_millis() as u64))),
    ];
    if *flaky {
        lines.push(
            "  flaky: the same input does not fail every time; look for uninitialized memory or randomness"
                .into(),
        );
    }
    if finding.is_guessed && finding.is_stated() {
        lines.push(paint(FAINT, "  the format was read from the statement; `disprove infer` prints it"));
    } else if finding.is_guessed {
        lines.push(
            "  guessed: this input rests on a guessed format, so check it against the statement".into(),
        );
    }
    if !finding.is_confirmed {
        lines.push("  unconfirmed: the run was interrupted before this could be tried again".into());
    }
    lines.join("\n")
}

fn input_listing(input: &[u8]) -> String {
    let is_long = input.split(|&byte| byte == b'\n').nth(5 * INPUT_LINES).is_some();
    listing(input, if is_long { LONG_INPUT_LINES } else { INPUT_LINES })
}

fn size_note(finding: &Finding) -> String {
    let (now, before) = (finding.failure.input.len(), finding.original_bytes);
    match finding.shrink_runs {
        0 => Bytes(now as u64).to_string(),
        runs if now == before => {
            format!("{}, after {} of shrinking", Bytes(now as u64), counted(runs, "run"))
        }
        runs => format!(
            "shrunk from {} to {} in {}",
            Bytes(before as u64),
            Bytes(now as u64),
            counted(runs, "run")
        ),
    }
}

fn outputs(failure: &Failure) -> Vec<String> {
    let actual = &failure.run.stdout;
    if let Some(expected) = failure.contradicted()
        && let Some(difference) =
            failure.difference.or_else(|| Comparison::Tokens.difference(expected, actual))
    {
        return vec![section("Output", "", &diff::render(expected, actual, difference))];
    }
    let expected =
        failure.answer.text().map(|expected| section("Expected", "", &listing(expected, OUTPUT_LINES)));
    expected
        .into_iter()
        .chain((!actual.is_empty()).then(|| section("Output", "", &listing(actual, OUTPUT_LINES))))
        .collect()
}

fn section(title: &str, note: &str, body: &str) -> String {
    let note = if note.is_empty() { String::new() } else { paint(FAINT, format!(" ({note})")) };
    format!("{}{note}\n{body}", paint(HEADING, title))
}

fn indented(text: &str) -> String {
    text.trim_end_matches('\n')
        .split('\n')
        .map(|line| if line.is_empty() { String::new() } else { format!("  {line}") })
        .collect::<Vec<_>>()
        .join("\n")
}
