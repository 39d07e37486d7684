//! Fits an input or an output into a few lines of the terminal, keeping what stands out.

use std::env;

use crate::style::{FAINT, paint};
use crate::text::{counted, visible};

/// Where no terminal says otherwise.
const DEFAULT_WIDTH: usize = 80;
const DEFAULT_HEIGHT: usize = 24;
const NARROWEST: usize = 40;
/// A shorter run is no shorter when folded.
const SHORTEST_RUN: usize = 8;

/// The columns that a line of a report may take.
pub fn width() -> usize {
    let of_terminal = console::Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    of_terminal.or_else(|| env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(DEFAULT_WIDTH).max(NARROWEST)
}

/// The rows of one screen.
pub fn height() -> usize {
    console::Term::stdout().size_checked().map_or(DEFAULT_HEIGHT, |(rows, _)| rows.into())
}

/// A text on one line of at most `width` characters, with a slash for each of its line ends.
pub fn flattened(bytes: &[u8], width: usize) -> String {
    let mut line = Vec::new();
    for &byte in bytes.trim_ascii_end() {
        if byte == b'\n' { line.extend(b" / ") } else { line.push(byte) }
    }
    fit(&line, width)
}

/// A text in about `limit` indented lines. What fits is shown as it is, so that it can be copied.
pub fn listing(bytes: &[u8], limit: usize) -> String {
    listing_within(bytes, limit, width())
}

pub fn listing_within(bytes: &[u8], limit: usize, width: usize) -> String {
    let lines = bytes.strip_suffix(b"\n").unwrap_or(bytes).split(|&byte| byte == b'\n');
    // Each row is a line, and how many times it stands there.
    let rows: Vec<(&[u8], usize)> = match lines.clone().nth(limit) {
        None => lines.map(|line| (line, 1)).collect(),
        Some(_) => runs(lines, 3).collect(),
    };
    let width = width - 2;
    let show = |&(line, times): &(&[u8], usize)| match (fit(line, width), times) {
        (line, 1) if line.is_empty() => line,
        (line, 1) => format!("  {line}"),
        (line, _) => format!("  {line}\n{}", paint(FAINT, format!("  ⋮ that line ×{times}"))),
    };
    // A run takes a second row for its length.
    let rows_taken = |rows: &[(&[u8], usize)]| rows.iter().map(|(_, times)| times.min(&2)).sum::<usize>();
    let (mut head, tail) =
        if rows_taken(&rows) <= limit { (rows.len(), 0) } else { (limit, (limit / 4).min(rows.len() / 2)) };
    head = head.min(rows.len() - tail);
    while head > 1 && tail > 0 && rows_taken(&rows[..head]) + rows_taken(&rows[rows.len() - tail..]) >= limit
    {
        head -= 1;
    }
    let hidden: usize = rows[head..rows.len() - tail].iter().map(|(_, times)| times).sum();
    let gap = (hidden > 0).then(|| paint(FAINT, format!("  ⋮ {}", counted(hidden as u64, "more line"))));
    let shown = rows[..head].iter().map(show).chain(gap).chain(rows[rows.len() - tail..].iter().map(show));
    shown.collect::<Vec<_>>().join("\n")
}

/// A line in at most `width` characters: with its runs folded if it is too long, and then without its middle.
pub fn fit(line: &[u8], width: usize) -> String {
    let text = visible(line);
    if text.chars().nth(width).is_none() {
        return text;
    }
    let mut folded = String::new();
    for (word, times) in runs(text.split(' '), SHORTEST_RUN) {
        // Longer than any number that fits a machine word, so that those stay as they are.
        for (character, times) in runs(word.chars(), 20) {
            if times == 1 { folded.push(character) } else { folded += &format!("({character}×{times})") }
        }
        if times > 1 {
            folded += &format!(" ×{times}");
        }
        folded.push(' ');
    }
    folded.pop();
    without_middle(&folded, width)
}

/// Each item with 1, except that a run of at least `shortest` equal items is one item with its length.
fn runs<T: Copy + PartialEq>(
    items: impl Iterator<Item = T>,
    shortest: usize,
) -> impl Iterator<Item = (T, usize)> {
    let mut items = items.peekable();
    let runs = std::iter::from_fn(move || {
        let item = items.next()?;
        Some(match 1 + std::iter::from_fn(|| items.next_if_eq(&item)).count() {
            length if length >= shortest => std::iter::repeat_n((item, length), 1),
            length => std::iter::repeat_n((item, 1), length),
        })
    });
    runs.flatten()
}

/// The cuts fall between words where there are any, so that no number looks like another.
fn without_middle(text: &str, width: usize) -> String {
    const GAP: &str = " … ";
    if text.chars().nth(width).is_none() {
        return text.into();
    }
    let room = width.saturating_sub(3);
    let head = &text[..text.char_indices().nth(room - room / 3).map_or(0, |(at, _)| at)];
    let tail = &text[text.char_indices().rev().take(room / 3).last().map_or(text.len(), |(at, _)| at)..];
    [
        head.rsplit_once(' ').map_or(head, |(whole, _)| whole),
        GAP,
        tail.split_once(' ').map_or(tail, |(_, whole)| whole),
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_is_too_long_has_its_runs_folded_and_keeps_both_ends() {
        assert_eq!(fit(b"1 1 1 1 1 1 1 1 1 2", 30), "1 1 1 1 1 1 1 1 1 2");
        assert_eq!(fit(("1 ".repeat(200) + "2").as_bytes(), 30), "1 ×200 2");
        assert_eq!(fit(("a".repeat(99) + "b").as_bytes(), 30), "(a×99)b");
        let counting = (1..=1000).map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
        assert_eq!(fit(counting.as_bytes(), 30), "1 2 3 4 5 6 7 8 9 … 999 1000");
    }

    #[test]
    fn too_many_lines_have_their_runs_folded_and_keep_both_ends() {
        let plain = |text: String| anstream::adapter::strip_str(&listing(text.as_bytes(), 4)).to_string();
        assert_eq!(plain(format!("9\n{}2\n", "1\n".repeat(50))), "  9\n  1\n  ⋮ that line ×50\n  2");
        assert_eq!(
            plain((1..=9).map(|line| format!("{line}\n")).collect()),
            "  1\n  2\n  ⋮ 6 more lines\n  9"
        );
    }
}
