//! Reads a `oneof`, going back where an alternative turns out not to match.

use std::cmp::Reverse;

use super::OneOf;
use crate::format::env::Checkpoint;
use crate::format::prelude::*;
use crate::format::read::named::Place;
use crate::format::read::record::Mark;
use crate::format::read::scanner::Scanner;
use crate::format::read::{Mismatch, Result, Total};
use crate::format::tree::AtomKind;

struct Snapshot<'a> {
    scanner: Scanner<'a>,
    written: usize,
    state: Checkpoint,
    recorded: Mark,
    named: Place,
    totals: Vec<Total>,
    counts: (usize, usize, Option<u64>),
}

impl Read for OneOf {
    fn read(&self, reader: &mut Reader) -> Result<()> {
        let (span, before) = (reader.span.clone(), reader.snapshot());
        let mut matches = Vec::new();
        let mut failures = Vec::new();
        // Choices made while an alternative is only being tried are not recorded.
        let choices = reader.choices.take_if(|_| !self.tagged);
        for position in 0..self.alternatives.len() {
            if self.tagged
                && let Shape::Fixed(tag) = self.alternatives[position][0].shape()
                && !reader.scanner.next_starts_with(tag)
            {
                continue;
            }
            let work = reader.work;
            match reader.alternative(self, position) {
                Ok(()) if self.tagged => return Ok(()),
                Ok(()) => {
                    matches.push((reader.scanner.line_mismatches, Reverse(reader.scanner.at), position))
                }
                Err(failure) => failures.push(*failure),
            }
            reader.wasted += reader.work - work + 1;
            reader.restore(&before);
        }
        reader.choices = reader.choices.take().or(choices);
        // Prefer the alternative whose lines end where the input's do, and then the one that reads most.
        matches.sort();
        if reader.format.sums == 0 && !reader.format.has_state {
            matches.dedup_by_key(|(_, end, _)| *end);
        }
        let chosen = match (&mut reader.choices, matches.len()) {
            (_, 0) => return Err(reader.no_alternative(span, failures)),
            (Some(choices), several @ 2..) => {
                choices.next(several, matches.iter().filter(|other| other.0 == matches[0].0).count())
            }
            _ => 0,
        };
        reader.alternative(self, matches[chosen].2)
    }
}

impl<'a> Reader<'a> {
    fn alternative(&mut self, one_of: &OneOf, position: usize) -> Result<()> {
        let start = self.open();
        let all = Interval::new(0, one_of.alternatives.len() as i128 - 1);
        self.record(VarId(0), AtomKind::Choice, position as i128, all, None);
        self.block(&one_of.alternatives[position])?;
        self.close(start, None);
        Ok(())
    }

    /// The failure that got furthest, or a general one where none got past the first token.
    fn no_alternative(&mut self, span: Span, failures: Vec<Mismatch>) -> Box<Mismatch> {
        let at = self.scanner.skip_space();
        self.span = span;
        self.choices.iter_mut().for_each(|choices| choices.ran_out = true);
        let furthest =
            failures.into_iter().rev().max_by_key(|failure| failure.at).filter(|failure| failure.at > at);
        furthest.map(Box::new).unwrap_or_else(|| {
            self.fail_at(at, format!("no alternative starts with {}", self.scanner.found(at)))
        })
    }

    fn snapshot(&self) -> Snapshot<'a> {
        Snapshot {
            scanner: self.scanner.clone(),
            written: self.layout.text.len(),
            state: self.env.checkpoint(),
            recorded: self.open(),
            named: self.place(),
            totals: self.totals.clone(),
            counts: (self.values, self.steps, self.tests),
        }
    }

    fn restore(&mut self, snapshot: &Snapshot<'a>) {
        self.scanner = snapshot.scanner.clone();
        self.layout.text.truncate(snapshot.written);
        self.env.roll_back(snapshot.state);
        self.forget_names(snapshot.named);
        self.totals.clone_from(&snapshot.totals);
        (self.values, self.steps, self.tests) = snapshot.counts;
        if let Some(recorder) = &mut self.recorder {
            recorder.rewind(snapshot.recorded);
        }
    }
}
