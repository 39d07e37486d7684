//! Splits a format file into lines, and a line at its separators, before anything is parsed.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::token::{closing_quote, leading_name};
use crate::format::error::Span;

/// A line that holds more than white space and a comment.
#[derive(Clone)]
pub struct Line<'s> {
    pub indent: &'s str,
    pub span: Span,
}

pub fn split(source: &str) -> Vec<Line<'_>> {
    let mut start = 0;
    let mut lines = Vec::new();
    for line in source.split_inclusive('\n') {
        let whole = start..start + line.len();
        start = whole.end;
        let code = whole.start..find(source, &whole, '#').unwrap_or(whole.end);
        let span = trim(source, code);
        if !span.is_empty() {
            lines.push(Line { indent: &source[whole.start..span.start], span });
        }
    }
    lines
}

pub fn trim(source: &str, span: Span) -> Span {
    let rest = source[span.clone()].trim_start();
    let start = span.end - rest.len();
    start..start + rest.trim_end().len()
}

/// The first `wanted` outside quotes and brackets of any kind.
pub fn find(source: &str, span: &Span, wanted: char) -> Option<usize> {
    let mut depth = 0_usize;
    let mut closer = None;
    let mut characters = source[span.clone()].char_indices();
    while let Some((offset, character)) = characters.next() {
        match (closer, character) {
            (Some(_), '\\') => drop(characters.next()),
            (Some('"' | '\''), '{')
                if let Some(hole) = choice_of_words(&source[span.start + offset..span.end]) =>
            {
                characters.nth(hole.chars().count() - 2);
            }
            (Some(end), _) => closer = closer.filter(|_| character != end),
            (None, _) if character == wanted && depth == 0 => return Some(span.start + offset),
            (None, _) if let Some(quote) = closing_quote(character) => closer = Some(quote),
            (None, '[') => closer = Some(']'),
            (None, '(' | '{') => depth += 1,
            (None, ')' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// The `{note: "C" | "C#"}` that `text` starts with. Its quotes do not end the text that it stands in.
fn choice_of_words(text: &str) -> Option<&str> {
    // In `"{a:", n: 1..9, "}"` the braces are plain text: what the inner quotes hold is no word.
    static CHOICE: LazyLock<Regex> = LazyLock::new(|| {
        let word = |quote: char| {
            let [any, unspaced] = ["", " "].map(|barred| format!(r"(?:\\.|[^{quote}\\{barred}])"));
            format!(r"{quote}(?:,|(?:\\.|[^{quote}\\ ,])(?:{any}*{unspaced})?){quote}")
        };
        let option = format!(r#"\s*(?:{}|{}|[^"'{{}}|]+)\s*"#, word('"'), word('\''));
        Regex::new(&format!(r"^{option}(?:\|{option})*\}}")).expect("the pattern is valid")
    });
    let name = leading_name(&text[1..]);
    let options = text[1 + name.len()..].trim_start().strip_prefix(':').filter(|_| !name.is_empty())?;
    Some(&text[..text.len() - options.len() + CHOICE.find(options)?.end()])
}
