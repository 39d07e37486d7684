//! Reads strings, and divides them among their parts.

use super::{Part, Text};
use crate::format::prelude::*;
use crate::format::read::{Label, Result};
use crate::format::tree::List;
use crate::text::shorten;

impl<'a> Reader<'a> {
    /// Returns where the string starts, and its characters.
    pub fn string(&mut self, label: Label, text: &Text) -> Result<(usize, Vec<i128>)> {
        let lengths = text.lengths(&self.env).map_err(|error| self.fail(error))?;
        let total = lengths.iter().copied().fold(Interval::ZERO, Interval::plus);
        let (at, token) = self.string_token(text, total);
        self.count(token.chars().count())?;
        let codes = match &text.word {
            Some(word) if total.contains(token.chars().count() as i128) => {
                self.words(label, word, (at, token))?;
                token.chars().map(code).collect()
            }
            _ => self.parts(label, text, &lengths, (at, token))?,
        };
        self.check_set(label.var, codes.len() as i128)?;
        self.layout.string(&codes);
        Ok((at, codes))
    }

    /// Checks a token that starts at `at` against the parts of a string, and records them.
    pub(super) fn parts(
        &mut self,
        label: Label,
        text: &Text,
        lengths: &[Interval],
        (at, token): (usize, &str),
    ) -> Result<Vec<i128>> {
        let codes: Vec<i128> = token.chars().map(code).collect();
        let Some(split) = split(&text.parts, lengths, &codes) else {
            let total = lengths.iter().copied().fold(Interval::ZERO, Interval::plus);
            return Err(self.fail_at(at, self.explain_string(label, text, total, token)));
        };
        if let Some(problem) = text.ruled().and_then(|(rule, part)| rule.broken(&codes, &part.class)) {
            return Err(self.fail_at(at, format!("{label} {problem}")));
        }
        let whole = self.open();
        let (mut rest, mut longest) = (codes.as_slice(), List::default());
        for ((part, &range), length) in text.parts.iter().zip(lengths).zip(split) {
            let list = match part.most {
                None => List { counts: self.counts_in(&part.least), ..List::default() },
                Some(_) => {
                    let list = self.free_list(range);
                    self.set_length(&list, length);
                    list
                }
            };
            let start = self.open();
            for &value in rest.split_off(..length).unwrap_or_default() {
                self.record_symbol(label.var, value, &part.class);
            }
            if !list.counts.is_empty() {
                longest = list.clone();
            }
            self.close(start, Some(list));
        }
        self.close(whole, None);
        self.note_length(label.var, &longest);
        Ok(codes)
    }

    fn string_token(&mut self, text: &Text, lengths: Interval) -> (usize, &'a str) {
        let scanner = &mut self.scanner;
        if lengths.hi <= 0 {
            return (scanner.place(), "");
        }
        if text.holds_space() {
            if scanner.at_line_start && lengths.lo > 0 {
                scanner.skip_blank_lines();
            } else if !scanner.at_line_start && !self.is_joined && scanner.rest().starts_with([' ', '\t']) {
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

    fn explain_string(&self, label: Label, text: &Text, lengths: Interval, token: &str) -> String {
        let length = token.chars().count();
        let outsider = token.chars().find(|&c| !text.parts.iter().any(|part| part.class.holds(c)));
        let classes = text.parts.iter().map(|part| self.layout.show_all(&part.class, Notation::Character));
        let classes: String = classes.collect();
        match outsider {
            Some(outsider) => format!("{label} holds `{outsider}`, which is not in {classes}"),
            None if token.is_empty() => {
                format!("expected {label}, found {}", self.scanner.found(self.scanner.at))
            }
            None if !lengths.contains(length as i128) => {
                let allowed = self.layout.show_all(&lengths.into(), Notation::Integer);
                format!("{label} has {length} characters, but must have {allowed}")
            }
            None => format!("{label} is `{}`, which does not match {classes}", shorten(token, 40)),
        }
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
