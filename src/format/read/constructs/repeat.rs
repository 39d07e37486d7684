//! Reads repetitions, and checks their count and their order.

use rustc_hash::FxHashSet;

use crate::format::ast::{Count, Repeat};
use crate::format::read::reader::{Reader, Result};
use crate::format::read::steps;
use crate::format::values::to_count;
use crate::model::Interval;

pub fn read(reader: &mut Reader, repeat: &Repeat) -> Result<()> {
    let (first, allowed) = repeat.count.resolve(&reader.env).map_err(|error| reader.fail(error))?;
    reader.check_room(to_count(allowed.lo))?;
    let list = match &repeat.count {
        Count::Written(extent) => reader.list_of(extent),
        Count::Unwritten { .. } => reader.recorder.free_list(allowed),
    };
    let (span, start) = (reader.span.clone(), reader.recorder.open());
    let (mut seen, mut previous, mut count) = (FxHashSet::default(), None, 0);
    repeat.start(&mut reader.env);
    while continues(reader, &repeat.count, count, allowed)? {
        let (at, written) = (reader.scanner.peek(), reader.layout.text.len());
        let tests = reader.tests;
        repeat.count.visit(&mut reader.env, first, count);
        steps::block(reader, &repeat.body)?;
        reader.span = span.clone();
        reader.tick()?;
        count += 1;
        let key = || repeat.key(&reader.env, &reader.layout.text[written..]);
        if repeat.distinct && !seen.insert(key()) {
            return Err(reader.fail_at(at, "this repeats an earlier one, but all must be distinct"));
        }
        if repeat.sorted && previous.replace(key()) > previous {
            return Err(reader.fail_at(at, "this is below the one before, but all must be sorted"));
        }
        if repeat.tests && reader.tests == tests {
            *reader.tests.get_or_insert(0) += 1;
        }
    }
    if !allowed.contains(count as i128) {
        return Err(
            reader.fail(format!("there are {count} repetitions, but must be at least {}", allowed.lo))
        );
    }
    if let Some(closing) = repeat.count.closing() {
        reader.scanner.literal(closing);
        reader.layout.literal(closing);
        reader.end_line()?;
    }
    if let Count::Unwritten { .. } = repeat.count {
        reader.recorder.set_length(&list, count);
    }
    let group = reader.recorder.close(start, Some(list));
    reader.recorder.note_tests(group.filter(|_| repeat.tests));
    Ok(())
}

fn continues(reader: &mut Reader, count: &Count, done: usize, allowed: Interval) -> Result<bool> {
    let has_room = (done as i128) < allowed.hi;
    let Count::Unwritten { closing, .. } = count else { return Ok(has_room) };
    let ends = closing.as_ref().map_or(reader.scanner.is_finished(), |closing| reader.scanner.sees(closing));
    if ends || (has_room && !reader.scanner.is_finished()) {
        return Ok(!ends);
    }
    let at = reader.scanner.peek();
    let wanted =
        closing.as_ref().map_or("the end of the input".into(), |line| format!("the closing line `{line}`"));
    Err(reader.fail_at(
        at,
        format!("expected {wanted} after {done} repetitions, found {}", reader.scanner.found(at)),
    ))
}
