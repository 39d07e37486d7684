//! Reads numbers, words and characters.

use smallvec::SmallVec;

use crate::format::layout::word;
use crate::format::prelude::*;
use crate::format::read::scanner::BadNumber;
use crate::format::read::{Label, Mismatch, Result};
use crate::format::tree::{AtomKind, Index};

impl Reader<'_> {
    pub fn scalar(&mut self, label: Label, scalar: &Scalar, domain: &Domain) -> Result<i128> {
        if scalar.is_numeric() {
            let index = self.index(label.var, domain.hull().hi);
            return self.number(label, scalar.notation, domain, index);
        }
        let at = self.scanner.skip_space();
        let value = match scalar.notation {
            Notation::Character => self.scanner.rest().chars().next().map(|first| {
                self.scanner.take(first.len_utf8());
                code(first)
            }),
            _ => self.word(domain).or_else(|| self.scanner.number(None).ok()),
        };
        let Some(value) = value.filter(|&value| domain.contains(value) && self.token_ends()) else {
            let allowed = self.layout.show_all(domain, scalar.notation);
            return Err(
                self.fail_at(at, format!("expected {label} in {allowed}, found {}", self.scanner.found(at)))
            );
        };
        self.count(1)?;
        self.layout.scalar(value, scalar.notation);
        self.record_symbol(label.var, value, domain);
        Ok(value)
    }

    pub fn number(
        &mut self,
        label: Label,
        notation: Notation,
        domain: &Domain,
        index: Option<Index>,
    ) -> Result<i128> {
        let at = self.scanner.skip_space();
        let decimals = if let Notation::Real { most, .. } = notation { Some(most) } else { None };
        let parsed = self.scanner.number(decimals);
        let problem = match parsed {
            Ok(value) if self.token_ends() => {
                if !domain.contains(value) {
                    return Err(self.outside(at, label, value, domain, notation));
                }
                self.check_set(label.var, value)?;
                self.count(1)?;
                self.layout.scalar(value, notation);
                self.record(label.var, AtomKind::Number, value, domain.hull(), index);
                decimals.into_iter().for_each(|decimals| self.note_decimals(decimals));
                return Ok(value);
            }
            Err(BadNumber::TooLarge) => format!("a number in {}", self.layout.show_all(domain, notation)),
            Err(BadNumber::TooPrecise) => format!("at most {} decimals", decimals.unwrap_or(0)),
            _ => if decimals.is_some() { "a number" } else { "an integer" }.into(),
        };
        Err(self.fail_at(at, format!("expected {problem} for {label}, found {}", self.scanner.found(at))))
    }

    pub fn outside(
        &self,
        at: usize,
        label: Label,
        value: i128,
        domain: &Domain,
        notation: Notation,
    ) -> Box<Mismatch> {
        let (value, allowed) = (self.layout.show(value, notation), self.layout.show_all(domain, notation));
        self.fail_at(at, format!("{label} is {value}, but must be in {allowed}"))
    }

    /// A word of `domain` that comes next. Of several, the longest is tried first.
    fn word(&mut self, domain: &Domain) -> Option<i128> {
        let words =
            domain.ranges().iter().filter_map(|range| Some((range.lo, word(&self.format.words, range.lo)?)));
        let matches = words.filter_map(|(value, word)| {
            let mut ahead = self.scanner.clone();
            (ahead.literal(word) && (self.is_followed || ahead.at_boundary())).then_some((ahead, value))
        });
        let mut matches: SmallVec<[_; 1]> = matches.collect();
        matches.sort_by_key(|(ahead, _)| ahead.at);
        let passed_over = match (&mut self.choices, matches.len()) {
            (Some(choices), several @ 2..) => choices.next(several, several),
            _ => 0,
        };
        let (ahead, value) = matches.into_iter().nth_back(passed_over)?;
        self.scanner = ahead;
        Some(value)
    }
}
