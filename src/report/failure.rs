//! The report that a person reads when a solution fails. It is made to fit one screen.
//!
//! Its three parts are printed one by one, each as soon as it is known: the verdict, the evidence and the closing.

use indicatif::HumanCount;

use super::listing::{fit, flattened, height, listing, width};
use super::sections::{LABEL, beside, dialogue, in_columns, indented, prose, row, section, wrapped};
use super::{diff, drawing};
use crate::explain;
use crate::judge::{Comparison, Failure};
use crate::model::{Bytes, Cause, CauseKind, Ending, Origin, Run, Verdict};
use crate::problem::Plan;
use crate::session::Outcome;
use crate::style::{BAD, CAUTION, FAINT, HEADING, paint};
use crate::text::{counted, one_line, printable};
use crate::triage::Finding;

/// An input gets the rows that the rest leaves on the screen, but no fewer than this.
const FEWEST_INPUT_LINES: usize = 5;
/// One that no file holds is shown whole up to this length.
const MOST_INPUT_LINES: usize = 40;
const OUTPUT_LINES: usize = 4;
const STDERR_LINES: usize = 3;
/// For what is not known yet when the input is printed, such as the cause, and for the command and the next prompt.
const RESERVED_ROWS: usize = 8;
const MOST_QUOTES: usize = 4;

pub struct FailureReport<'r> {
    pub outcome: &'r Outcome,
    pub finding: &'r Finding,
    /// It gives the drawings.
    pub plan: Option<&'r Plan>,
}

/// `problem` is given where the command tests several.
pub fn verdict_line(verdict: Verdict, solution: &str, problem: Option<&str>) -> String {
    let problem = problem.map_or(String::new(), |problem| format!(" on {}", one_line(problem)));
    let subject = paint(HEADING, format!("in {}", one_line(solution)));
    format!("{} {subject}{problem}", paint(BAD, format!("✗ {}", verdict.words())))
}

/// For a reader who cannot watch the input shrink.
pub fn first_input_line(input: &[u8]) -> String {
    let lead = format!("  first input ({}): ", Bytes(input.len() as u64));
    paint(FAINT, format!("{lead}{}", flattened(input, width() - lead.len())))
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

impl<'r> FailureReport<'r> {
    /// `None` where the outcome holds no failure.
    pub fn of(outcome: &'r Outcome, plan: Option<&'r Plan>) -> Option<Self> {
        Some(Self { outcome, finding: outcome.finding.as_ref()?, plan })
    }

    /// The input, and what the solution did with it.
    pub fn evidence(&self) -> String {
        let failure = &self.finding.failure;
        let detail = self
            .detail()
            .map(|detail| indented(&wrapped(&printable(&detail), width() - 2).join("\n")) + "\n");
        let mut after_input = Vec::from_iter(failure.transcript.as_deref().map(dialogue));
        // Of a dialogue, only what the interactor wrote down for a checker is still to be shown.
        if failure.transcript.is_none() || failure.is_of_checker {
            after_input.extend(outputs(failure));
        }
        let taken = after_input
            .iter()
            .chain(&detail)
            .chain(&self.notes())
            .chain(&stderr(&failure.run))
            .map(|it| it.lines().count())
            .sum::<usize>();
        let room = height().saturating_sub(taken + RESERVED_ROWS + 2).max(FEWEST_INPUT_LINES);
        let sections = self.pair(room).unwrap_or_else(|| [vec![self.input(room)], after_input].concat());
        format!("{}\n{}", detail.unwrap_or_default(), sections.join("\n"))
    }

    /// The cause, what else there is to know, and one command to go on with.
    pub fn closing(&self, next: Option<&str>) -> String {
        let Finding { failure, neighbour, saved, saved_original, .. } = self.finding;
        // A crash's own report has been read for the cause, and would only bury it.
        let is_read = failure.verdict == Verdict::RuntimeError
            && failure.cause.as_ref().is_some_and(|it| it.line.is_some());
        let mut rows = Vec::from_iter(stderr(&failure.run).filter(|_| !is_read));
        rows.extend(failure.cause.as_ref().map(cause_row));
        rows.extend(neighbour.as_ref().map(|neighbour| {
            let (input, change) =
                (flattened(neighbour.input.as_bytes(), usize::MAX), one_line(&neighbour.change));
            match LABEL + input.chars().count() + change.chars().count() + 4 <= width() {
                true => row("Passes", [format!("{input}  {}", paint(FAINT, format!("({change})")))]),
                false => prose("Passes", &format!("the same input where {change}")),
            }
        }));
        rows.extend(self.notes());
        let path = |path: &std::path::PathBuf| one_line(&path.display().to_string());
        let original = saved_original.iter().map(|it| path(it) + &paint(FAINT, " (before shrinking)"));
        let paths: Vec<_> = saved.iter().map(path).chain(original).collect();
        rows.extend((!paths.is_empty()).then(|| row("Saved", paths)));
        rows.extend(next.map(|command| row("Next", [one_line(command)])));
        rows.iter().map(|row| format!("\n{row}")).collect()
    }

    /// How it failed, unless the outputs or the cause will say the same.
    fn detail(&self) -> Option<String> {
        let Failure { verdict, detail, run, difference, property, .. } = &self.finding.failure;
        match verdict {
            _ if property.is_some() || difference.is_some() => None,
            Verdict::RuntimeError
                if matches!(run.ending, Ending::Exited(_)) && run.signature().cause().is_some() =>
            {
                None
            }
            Verdict::RuntimeError => Some(run.ending.to_string()),
            Verdict::MemoryLimit | Verdict::OutputLimit => {
                Some(format!("{detail}, after {} ms", HumanCount(run.cpu.as_millis() as u64)))
            }
            Verdict::WrongAnswer | Verdict::TimeLimit => Some(detail.clone()),
        }
    }

    fn input(&self, room: usize) -> String {
        let Finding { failure, saved, origin, .. } = self.finding;
        let lines = failure.input.iter().filter(|&&byte| byte == b'\n').count();
        let is_on_disk =
            saved.is_some() || matches!(origin, Origin::Sample(_)) && self.finding.shrink_runs == 0;
        let is_whole = lines <= room || (!is_on_disk && lines <= MOST_INPUT_LINES);
        let columns = (!is_whole && lines <= MOST_INPUT_LINES)
            .then(|| in_columns(&listing(&failure.input, lines), room));
        let numbers = columns
            .flatten()
            .unwrap_or_else(|| listing(&failure.input, if is_whole { usize::MAX } else { room }));
        let text = String::from_utf8_lossy(&failure.input);
        let title = if failure.transcript.is_some() { "Hidden input" } else { "Input" };
        let body = match self.plan {
            Some(Plan { builtin: Some(builtin), .. }) => {
                let picture = builtin.draw(&text, Some(room.max(12)));
                format!("{numbers}\n{}", section("The right answer, drawn", "", &indented(&picture)))
            }
            plan => {
                let picture = plan.and_then(|plan| drawing::draw(self.finding.format(plan)?, &text));
                let fits = |picture: &String| picture.lines().count() <= room.max(numbers.lines().count());
                picture.filter(fits).and_then(|picture| beside(&numbers, &picture)).unwrap_or(numbers)
            }
        };
        section(title, &self.history(), &body)
    }

    /// Where the input came from, and what shrinking has done to it.
    fn history(&self) -> String {
        let Finding { failure, original_bytes, origin, saved, .. } = self.finding;
        let (now, before) = (Bytes(failure.input.len() as u64), Bytes(*original_bytes as u64));
        let place = match origin {
            Origin::Corpus(path) if saved.as_ref() == Some(path) => Some("a stored case".into()),
            Origin::Explored { .. } | Origin::Disputed => None,
            _ => Some(whereabouts(self.outcome, self.finding)),
        };
        let size = match now.0 < before.0 {
            true => Some(format!("shrunk from {before} to {now}")),
            false => (now.0 > 100).then(|| now.to_string()),
        };
        Vec::from_iter(place.into_iter().chain(size)).join(", ")
    }

    /// The two runs of a solution that was held against itself, side by side where they fit.
    fn pair(&self, room: usize) -> Option<Vec<String>> {
        let Failure { input, run, other_input, other_output, cause, .. } = &self.finding.failure;
        let outputs = [&run.stdout, other_output.as_ref()?].map(|output| listing(output, OUTPUT_LINES));
        let Some(other_input) = other_input else {
            let other = match cause.as_ref()?.kind {
                CauseKind::Uninitialized => "With other values in fresh memory",
                _ => "With 64-bit integers",
            };
            let (own, other) = (section("Output", "", &outputs[0]), section(other, "", &outputs[1]));
            return Some(vec![self.input(room), beside(&own, &other).unwrap_or(format!("{own}\n{other}"))]);
        };
        let column = |title: &str, input: &str, rows: usize, output: &str| {
            let padding = "\n".repeat(rows.saturating_sub(input.lines().count()));
            format!("{}{padding}\n{}", section(title, "", input), section("Output", "", output))
        };
        let [own, other] = [&input[..], other_input].map(|input| listing(input, room));
        let rows = own.lines().count().max(other.lines().count());
        let both = beside(
            &column("Input", &own, rows, &outputs[0]),
            &column("Other input", &other, rows, &outputs[1]),
        );
        let [own, other] = [&input[..], other_input].map(|input| listing(input, room.div_ceil(2)));
        let stacked =
            || vec![column("Input", &own, 0, &outputs[0]), column("Other input", &other, 0, &outputs[1])];
        Some(both.map_or_else(stacked, |both| vec![both]))
    }

    /// The reasons to doubt the failure, and then what is known of how it was shrunk.
    fn notes(&self) -> Vec<String> {
        let finding = self.finding;
        let infer = printable(&self.plan.map_or("disprove infer".into(), Plan::infer_command));
        let doubts = [
            (!finding.is_confirmed, "unconfirmed: the run was interrupted before this could be tried again"),
            (finding.failure.flaky, "flaky: it sometimes passes; look for unset memory or randomness"),
            (
                finding.is_guessed && !finding.is_stated(),
                &format!("guessed: this input may be illegal; `{infer}` prints its format"),
            ),
            (
                finding.is_guessed && finding.is_stated() && finding.unread().is_empty(),
                &format!("the format was read from the statement; `{infer}` prints it"),
            ),
        ];
        let doubts = doubts.into_iter().filter(|(holds, _)| *holds).map(|(_, doubt)| doubt.to_owned());
        let notes = doubts.chain(finding.notes.iter().map(|note| printable(note)));
        let lines: Vec<_> = notes.flat_map(|note| wrapped(&note, width() - LABEL)).collect();
        let mut rows = Vec::from_iter((!lines.is_empty()).then(|| row("Note", lines)));
        if let unread @ [_, ..] = finding.unread() {
            let quotes =
                unread.iter().take(MOST_QUOTES).map(|sentence| format!("\"{}\"", one_line(sentence)));
            let more = (unread.len() > MOST_QUOTES).then(|| {
                format!(
                    "and {}, which `{infer}` prints",
                    counted((unread.len() - MOST_QUOTES) as u64, "more sentence")
                )
            });
            let lead = paint(CAUTION, "the input against what was not read in the statement:");
            let lines = quotes.chain(more).flat_map(|quote| wrapped(&quote, width() - LABEL));
            rows.push(row("Check", [lead].into_iter().chain(lines)));
        }
        rows
    }
}

fn stderr(run: &Run) -> Option<String> {
    let said = run.stderr_excerpt();
    let start = if run.crash_line().is_some() { 0 } else { said.len().saturating_sub(STDERR_LINES) };
    let shown = said[start..].iter().take(STDERR_LINES);
    let lines = shown.map(|line| fit(line.replace('\t', "  ").as_bytes(), width() - LABEL));
    (!said.is_empty()).then(|| row("Stderr", lines))
}

/// As a compiler shows an error: the message, and then the place with its line.
pub fn cause_row(cause: &Cause) -> String {
    let message = one_line(&cause.message);
    let message = match cause.kind {
        CauseKind::Overflow | CauseKind::Modulus | CauseKind::Precision | CauseKind::Layout
            if !message.contains(cause.kind.name()) =>
        {
            format!("{}: {message}", cause.kind.name())
        }
        _ => message,
    };
    let lines = wrapped(&message, width() - LABEL).into_iter().map(|line| paint(CAUTION, line));
    let place = cause.file.as_ref().zip(cause.line).map(|(file, line)| format!("{}:{line}", one_line(file)));
    let place = place.map(|place| {
        let code = explain::line_of(cause).unwrap_or_default().replace('\t', " ");
        match (width() - LABEL).saturating_sub(place.chars().count() + 3) {
            _ if code.is_empty() => vec![place],
            room if room >= code.chars().count() => {
                vec![format!("{place} {} {}", paint(FAINT, "│"), one_line(&code))]
            }
            _ => {
                let room = width() - LABEL - 2;
                let lines = wrapped(&fit(code.as_bytes(), 2 * room - 20), room).into_iter();
                [place].into_iter().chain(lines.map(|line| format!("{} {line}", paint(FAINT, "│")))).collect()
            }
        }
    });
    row("Cause", lines.chain(place.into_iter().flatten()))
}

fn outputs(failure: &Failure) -> Vec<String> {
    let actual = &failure.run.stdout;
    if let Some(expected) = failure.contradicted()
        && let Some(difference) =
            failure.difference.or_else(|| Comparison::Tokens.difference(expected, actual))
    {
        let note = failure.difference.map_or(String::new(), |_| one_line(&failure.detail));
        return vec![section("Output", &note, &diff::render(expected, actual, difference))];
    }
    let expected =
        failure.answer.text().map(|expected| section("Expected", "", &listing(expected, OUTPUT_LINES)));
    expected
        .into_iter()
        .chain((!actual.is_empty()).then(|| section("Output", "", &listing(actual, OUTPUT_LINES))))
        .collect()
}
