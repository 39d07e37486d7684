//! Reads a `oneof`, going back where an alternative turns out not to match.

use std::cmp::Reverse;

use crate::format::ast::{OneOf, Shape};
use crate::format::error::Span;
use crate::format::expr::{Checkpoint, VarId};
use crate::format::read::named::{self, NamedMark};
use crate::format::read::reader::{Mismatch, Reader, Result, Total};
use crate::format::read::record::Mark;
use crate::format::read::scanner::Scanner;
use crate::format::read::steps;
use crate::format::tree::AtomKind;
use crate::model::Interval;

struct Snapshot<'a> {
    scanner: Scanner<'a>,
    written: usize,
    state: Checkpoint,
    recorded: Mark,
    named: NamedMark,
    totals: Vec<Total>,
    counts: (usize, usize, Option<u64>),
}

pub fn read(reader: &mut Reader, one_of: &OneOf) -> Result<()> {
    let (span, before) = (reader.span.clone(), snapshot(reader));
    let mut matches = Vec::new();
    let mut failures = Vec::new();
    // Choices made while an alternative is only being tried are not recorded.
    let choices = reader.choices.take_if(|_| !one_of.tagged);
    for position in 0..one_of.alternatives.len() {
        if one_of.tagged
            && let Shape::Fixed(tag) = one_of.alternatives[position][0].shape()
            && !reader.scanner.next_starts_with(tag)
        {
            continue;
        }
        let work = reader.work;
        match alternative(reader, one_of, position) {
            Ok(()) if one_of.tagged => return Ok(()),
            Ok(()) => matches.push((reader.scanner.line_mismatches, Reverse(reader.scanner.at), position)),
            Err(failure) => failures.push(*failure),
        }
        reader.wasted += reader.work - work + 1;
        restore(reader, &before);
    }
    reader.choices = reader.choices.take().or(choices);
    // Prefer the alternative whose lines end where the input's do, and then the one that reads most.
    matches.sort();
    if reader.ast.sums == 0 && !reader.ast.has_state {
        matches.dedup_by_key(|(_, end, _)| *end);
    }
    let chosen = match (&mut reader.choices, matches.len()) {
        (_, 0) => return Err(no_alternative(reader, span, failures)),
        (Some(choices), several @ 2..) => {
            choices.next(several, matches.iter().filter(|other| other.0 == matches[0].0).count())
        }
        _ => 0,
    };
    alternative(reader, one_of, matches[chosen].2)
}

fn alternative(reader: &mut Reader, one_of: &OneOf, position: usize) -> Result<()> {
    let start = reader.recorder.open();
    let all = Interval::new(0, one_of.alternatives.len() as i128 - 1);
    reader.recorder.record(VarId(0), AtomKind::Choice, position as i128, all, None);
    steps::block(reader, &one_of.alternatives[position])?;
    reader.recorder.close(start, None);
    Ok(())
}

/// The failure that got furthest, or a general one where none got past the first token.
fn no_alternative(reader: &mut Reader, span: Span, failures: Vec<Mismatch>) -> Box<Mismatch> {
    let at = reader.scanner.skip_space();
    reader.span = span;
    reader.choices.iter_mut().for_each(|choices| choices.ran_out = true);
    let furthest =
        failures.into_iter().rev().max_by_key(|failure| failure.at).filter(|failure| failure.at > at);
    furthest.map(Box::new).unwrap_or_else(|| {
        reader.fail_at(at, format!("no alternative starts with {}", reader.scanner.found(at)))
    })
}

fn snapshot<'a>(reader: &Reader<'a>) -> Snapshot<'a> {
    Snapshot {
        scanner: reader.scanner.clone(),
        written: reader.layout.text.len(),
        state: reader.env.checkpoint(),
        recorded: reader.recorder.open(),
        named: named::mark(reader),
        totals: reader.totals.clone(),
        counts: (reader.values, reader.steps, reader.tests),
    }
}

fn restore<'a>(reader: &mut Reader<'a>, snapshot: &Snapshot<'a>) {
    reader.scanner = snapshot.scanner.clone();
    reader.layout.text.truncate(snapshot.written);
    reader.env.roll_back(snapshot.state);
    named::forget_names(reader, snapshot.named);
    reader.totals.clone_from(&snapshot.totals);
    (reader.values, reader.steps, reader.tests) = snapshot.counts;
    reader.recorder.rewind(snapshot.recorded);
}
