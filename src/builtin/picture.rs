//! What the drawings share: their colours, and fitting one picture a test into a number of lines.

use anstyle::{AnsiColor, Style};

use crate::style::{FAINT, paint};

pub const START: Style = AnsiColor::Green.on_default().bold();
pub const GOAL: Style = AnsiColor::Yellow.on_default().bold();
pub const WAY: Style = AnsiColor::Cyan.on_default();
pub const DEAD_END: Style = AnsiColor::Red.on_default().bold();

/// Fewer lines of a picture than this show nothing of its board.
const SHORTEST_CUT: usize = 5;

/// A line of marks, each right-aligned in `width` columns, with one colour code for each run.
pub fn paint_row(marks: &[(Style, String)], width: usize) -> String {
    let paint_run = |run: &[(Style, String)]| {
        let text = run.iter().map(|(_, mark)| format!("{mark:>width$}"));
        paint(run[0].0, text.collect::<String>())
    };
    marks.chunk_by(|a, b| a.0 == b.0).map(paint_run).collect()
}

/// Joins the pictures and their legend. Pictures past the limit are never drawn.
pub fn fit(
    pictures: impl ExactSizeIterator<Item = Vec<String>>,
    legend: &str,
    limit: Option<usize>,
) -> String {
    let limit = limit.unwrap_or(usize::MAX);
    let count = pictures.len();
    let mut lines = Vec::new();
    let (mut drawn, mut cut_lines) = (0, 0);
    for picture in pictures {
        if drawn > 0 {
            lines.push(String::new());
        }
        // The legend needs a line, and so does the note unless everything fits.
        let room = limit.saturating_sub(lines.len() + 2);
        if picture.len() <= room + usize::from(drawn + 1 == count) {
            lines.extend(picture);
            drawn += 1;
            continue;
        }
        if drawn == 0 && room >= SHORTEST_CUT {
            cut_lines = picture.len() - (room - 1);
            lines.extend(without_middle(picture, cut_lines));
            drawn = 1;
        } else {
            lines.pop();
        }
        break;
    }
    if drawn > 0 {
        lines.push(paint(FAINT, legend));
    }
    lines.extend(note(cut_lines, count - drawn));
    lines.truncate(limit);
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The first and the last rows are kept, since a failure at a bound shows in the last rows.
fn without_middle(mut picture: Vec<String>, cut: usize) -> Vec<String> {
    let head = (picture.len() - cut) / 2 + 1;
    picture.splice(head..head + cut, [paint(FAINT, "  :")]);
    picture
}

fn note(rows: usize, tests: usize) -> Option<String> {
    let parts: Vec<String> = [(rows, "row"), (tests, "test")]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
        .collect();
    let left_out = parts.join(" and ");
    (!parts.is_empty()).then(|| format!("({left_out} left out; `disprove show` draws it whole)"))
}
