//! Reads numbers, words and characters.

use smallvec::SmallVec;

use super::reader::{Label, Mismatch, Reader, Result};
use super::scanner::BadNumber;
use crate::format::ast::Scalar;
use crate::format::layout::{Notation, word};
use crate::format::tree::{AtomKind, Index};
use crate::format::values::{Domain, code};

pub fn read(reader: &mut Reader, label: Label, scalar: &Scalar, domain: &Domain) -> Result<i128> {
    if scalar.is_numeric() {
        let index = reader.recorder.index(label.var, domain.hull().hi);
        return number(reader, label, scalar.notation, domain, index);
    }
    let at = reader.scanner.skip_space();
    let value = match scalar.notation {
        Notation::Character => reader.scanner.rest().chars().next().map(|first| {
            reader.scanner.take(first.len_utf8());
            code(first)
        }),
        _ => next_word(reader, domain).or_else(|| reader.scanner.number(None).ok()),
    };
    let Some(value) = value.filter(|&value| domain.contains(value) && reader.token_ends()) else {
        let allowed = reader.layout.show_all(domain, scalar.notation);
        return Err(
            reader.fail_at(at, format!("expected {label} in {allowed}, found {}", reader.scanner.found(at)))
        );
    };
    reader.count(1)?;
    reader.layout.scalar(value, scalar.notation);
    reader.recorder.record_symbol(label.var, value, domain);
    Ok(value)
}

pub fn number(
    reader: &mut Reader,
    label: Label,
    notation: Notation,
    domain: &Domain,
    index: Option<Index>,
) -> Result<i128> {
    let at = reader.scanner.skip_space();
    let decimals = if let Notation::Real { most, .. } = notation { Some(most) } else { None };
    let parsed = reader.scanner.number(decimals);
    let problem = match parsed {
        Ok(value) if reader.token_ends() => {
            if !domain.contains(value) {
                return Err(outside(reader, at, label, value, domain, notation));
            }
            reader.check_set(label.var, value)?;
            reader.count(1)?;
            reader.layout.scalar(value, notation);
            reader.recorder.record(label.var, AtomKind::Number, value, domain.hull(), index);
            decimals.into_iter().for_each(|decimals| reader.recorder.note_decimals(decimals));
            return Ok(value);
        }
        Err(BadNumber::TooLarge) => format!("a number in {}", reader.layout.show_all(domain, notation)),
        Err(BadNumber::TooPrecise) => format!("at most {} decimals", decimals.unwrap_or(0)),
        _ => if decimals.is_some() { "a number" } else { "an integer" }.into(),
    };
    Err(reader.fail_at(at, format!("expected {problem} for {label}, found {}", reader.scanner.found(at))))
}

pub fn outside(
    reader: &Reader,
    at: usize,
    label: Label,
    value: i128,
    domain: &Domain,
    notation: Notation,
) -> Box<Mismatch> {
    let (value, allowed) = (reader.layout.show(value, notation), reader.layout.show_all(domain, notation));
    reader.fail_at(at, format!("{label} is {value}, but must be in {allowed}"))
}

/// A word of `domain` that comes next. Of several, the longest is tried first.
fn next_word(reader: &mut Reader, domain: &Domain) -> Option<i128> {
    let words =
        domain.ranges().iter().filter_map(|range| Some((range.lo, word(&reader.ast.words, range.lo)?)));
    let matches = words.filter_map(|(value, word)| {
        let mut ahead = reader.scanner.clone();
        (ahead.literal(word) && (reader.is_followed || ahead.at_boundary())).then_some((ahead, value))
    });
    let mut matches: SmallVec<[_; 1]> = matches.collect();
    matches.sort_by_key(|(ahead, _)| ahead.at);
    let passed_over = match (&mut reader.choices, matches.len()) {
        (Some(choices), several @ 2..) => choices.next(several, several),
        _ => 0,
    };
    let (ahead, value) = matches.into_iter().nth_back(passed_over)?;
    reader.scanner = ahead;
    Some(value)
}
