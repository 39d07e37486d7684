//! Reads strings, and divides them among their parts.

use rustc_hash::FxHashSet;

use super::reader::{Label, Reader, Result};
use crate::format::ast::{Part, Rule, Text};
use crate::format::layout::Notation;
use crate::format::tree::List;
use crate::format::values::{Domain, character, code, to_count};
use crate::model::Interval;
use crate::text::shorten;

/// Returns where the string starts, and its characters.
pub fn read(reader: &mut Reader, label: Label, text: &Text) -> Result<(usize, Vec<i128>)> {
    let lengths = text.lengths(&reader.env).map_err(|error| reader.fail(error))?;
    let total = lengths.iter().copied().fold(Interval::ZERO, Interval::plus);
    let (at, token) = string_token(reader, text, total);
    reader.count(token.chars().count())?;
    let codes = match &text.word {
        Some(word) if total.contains(token.chars().count() as i128) => {
            words(reader, label, word, (at, token))?;
            token.chars().map(code).collect()
        }
        _ => parts(reader, label, text, &lengths, (at, token))?,
    };
    reader.check_set(label.var, codes.len() as i128)?;
    reader.layout.string(&codes);
    Ok((at, codes))
}

/// Checks a token that starts at `at` against the parts of a string, and records them.
fn parts(
    reader: &mut Reader,
    label: Label,
    text: &Text,
    lengths: &[Interval],
    (at, token): (usize, &str),
) -> Result<Vec<i128>> {
    let codes: Vec<i128> = token.chars().map(code).collect();
    let Some(split) = split(&text.parts, lengths, &codes) else {
        let total = lengths.iter().copied().fold(Interval::ZERO, Interval::plus);
        return Err(reader.fail_at(at, explain_string(reader, label, text, total, token)));
    };
    if let Some(problem) = text.ruled().and_then(|(rule, part)| broken_rule(rule, &codes, &part.class)) {
        return Err(reader.fail_at(at, format!("{label} {problem}")));
    }
    let whole = reader.recorder.open();
    let (mut rest, mut longest) = (codes.as_slice(), List::default());
    for ((part, &range), length) in text.parts.iter().zip(lengths).zip(split) {
        let list = match part.most {
            None => {
                List { counts: reader.recorder.counts_in(&mut reader.env, &part.least), ..List::default() }
            }
            Some(_) => {
                let list = reader.recorder.free_list(range);
                reader.recorder.set_length(&list, length);
                list
            }
        };
        let start = reader.recorder.open();
        for &value in rest.split_off(..length).unwrap_or_default() {
            reader.recorder.record_symbol(label.var, value, &part.class);
        }
        if !list.counts.is_empty() {
            longest = list.clone();
        }
        reader.recorder.close(start, Some(list));
    }
    reader.recorder.close(whole, None);
    reader.recorder.note_length(label.var, &longest);
    Ok(codes)
}

fn string_token<'a>(reader: &mut Reader<'a>, text: &Text, lengths: Interval) -> (usize, &'a str) {
    let scanner = &mut reader.scanner;
    if lengths.hi <= 0 {
        return (scanner.place(), "");
    }
    if text.holds_space() {
        if scanner.at_line_start && lengths.lo > 0 {
            scanner.skip_blank_lines();
        } else if !scanner.at_line_start && !reader.is_joined && scanner.rest().starts_with([' ', '\t']) {
            scanner.take(1);
        }
    } else if lengths.lo > 0 {
        scanner.skip_space();
    } else {
        scanner.take_while(|c| c != '\n' && c.is_whitespace());
    }
    let at = scanner.place();
    let token = if text.enclosed {
        let allowed = |c: &char| text.parts.iter().any(|part| part.class.holds(*c));
        let run = scanner.rest().chars().take(to_count(lengths.hi)).take_while(allowed);
        scanner.take(run.map(char::len_utf8).sum())
    } else if text.holds_space() || lengths.lo == 0 {
        scanner.take_while(|c| c != '\n').trim_end()
    } else {
        scanner.take_while(|c| !c.is_whitespace())
    };
    (at, token)
}

fn explain_string(reader: &Reader, label: Label, text: &Text, lengths: Interval, token: &str) -> String {
    let length = token.chars().count();
    let outsider = token.chars().find(|&c| !text.parts.iter().any(|part| part.class.holds(c)));
    let classes = text.parts.iter().map(|part| reader.layout.show_all(&part.class, Notation::Character));
    let classes: String = classes.collect();
    match outsider {
        Some(outsider) => format!("{label} holds `{outsider}`, which is not in {classes}"),
        None if token.is_empty() => {
            format!("expected {label}, found {}", reader.scanner.found(reader.scanner.at))
        }
        None if !lengths.contains(length as i128) => {
            let allowed = reader.layout.show_all(&lengths.into(), Notation::Integer);
            format!("{label} has {length} characters, but must have {allowed}")
        }
        None => format!("{label} is `{}`, which does not match {classes}", shorten(token, 40)),
    }
}

/// How many characters each part takes, if the parts match at all.
fn split(parts: &[Part], lengths: &[Interval], codes: &[i128]) -> Option<Vec<usize>> {
    if let ([part], [range]) = (parts, lengths) {
        let matches =
            range.contains(codes.len() as i128) && codes.iter().all(|&code| part.class.contains(code));
        return matches.then(|| vec![codes.len()]);
    }
    // `reached[p][i]`: the first p parts can match the first i characters.
    let mut reached = vec![vec![false; codes.len() + 1]; parts.len() + 1];
    reached[0][0] = true;
    for (position, (part, range)) in parts.iter().zip(lengths).enumerate() {
        let (mut run, mut latest) = (0, None);
        for end in 0..=codes.len() {
            run = if end > 0 && part.class.contains(codes[end - 1]) { run + 1 } else { 0 };
            latest = end.checked_sub(to_count(range.lo)).filter(|&start| reached[position][start]).or(latest);
            reached[position + 1][end] =
                latest.is_some_and(|start| end - start <= run.min(to_count(range.hi)));
        }
    }
    let mut end = reached[parts.len()][codes.len()].then_some(codes.len())?;
    let mut split = vec![0; parts.len()];
    for position in (0..parts.len()).rev() {
        let start = (0..=end - to_count(lengths[position].lo)).rfind(|&start| reached[position][start])?;
        (split[position], end) = (end - start, start);
    }
    Some(split)
}

/// Checks and records the words of a line that starts at `at`.
fn words(reader: &mut Reader, label: Label, word: &Text, (at, line): (usize, &str)) -> Result<()> {
    let lengths = word.lengths(&reader.env).map_err(|error| reader.fail(error))?;
    let (list, start) =
        (reader.recorder.free_list(Interval::new(1, line.len() as i128)), reader.recorder.open());
    for (number, token) in (1..).zip(line.split(' ')) {
        if token.is_empty() {
            return Err(
                reader.fail_at(at, format!("{label} has a space that does not stand between two words"))
            );
        }
        parts(reader, label.at(number), word, &lengths, (at, token))?;
    }
    reader.recorder.set_length(&list, line.split(' ').count());
    reader.recorder.close(start, Some(list));
    reader.recorder.note_length(label.var, &List::default());
    Ok(())
}

/// What is wrong with a string of the class, if anything.
fn broken_rule(rule: Rule, codes: &[i128], class: &Domain) -> Option<String> {
    match rule {
        Rule::Balanced(brackets) => {
            brackets.unmatched(codes.iter().map(|&code| class.position(code))).first().map(|&at| {
                format!(
                    "is not balanced: nothing matches the `{}` at position {}",
                    character(codes[at]),
                    at + 1
                )
            })
        }
        Rule::Palindrome => {
            codes.iter().zip(codes.iter().rev()).position(|(a, b)| a != b).map(|at| {
                format!("is no palindrome: its characters {} and {} differ", at + 1, codes.len() - at)
            })
        }
        Rule::Distinct => {
            let mut seen = FxHashSet::default();
            let repeat = codes.iter().find(|&&code| !seen.insert(code))?;
            Some(format!("holds `{}` twice, but its characters must be distinct", character(*repeat)))
        }
    }
}
