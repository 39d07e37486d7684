//! Reads repetitions, and checks their count and their order.

use rustc_hash::FxHashSet;

use super::{Count, Repeat};
use crate::format::prelude::*;
use crate::format::read::Result;

impl Read for Repeat {
    fn read(&self, reader: &mut Reader) -> Result<()> {
        let (first, allowed) = self.count.resolve(&reader.env).map_err(|error| reader.fail(error))?;
        reader.check_room(to_count(allowed.lo))?;
        let list = match &self.count {
            Count::Written(extent) => reader.list_of(extent),
            Count::Unwritten { .. } => reader.free_list(allowed),
        };
        let (span, start) = (reader.span.clone(), reader.open());
        let (mut seen, mut previous, mut count) = (FxHashSet::default(), None, 0);
        self.start(&mut reader.env);
        while reader.continues(&self.count, count, allowed)? {
            let (at, written) = (reader.scanner.peek(), reader.layout.text.len());
            let tests = reader.tests;
            self.count.visit(&mut reader.env, first, count);
            reader.block(&self.body)?;
            reader.span = span.clone();
            reader.tick()?;
            count += 1;
            let key = || self.key(&reader.env, &reader.layout.text[written..]);
            if self.distinct && !seen.insert(key()) {
                return Err(reader.fail_at(at, "this repeats an earlier one, but all must be distinct"));
            }
            if self.sorted && previous.replace(key()) > previous {
                return Err(reader.fail_at(at, "this is below the one before, but all must be sorted"));
            }
            if self.tests && reader.tests == tests {
                *reader.tests.get_or_insert(0) += 1;
            }
        }
        if !allowed.contains(count as i128) {
            return Err(
                reader.fail(format!("there are {count} repetitions, but must be at least {}", allowed.lo))
            );
        }
        if let Some(closing) = self.count.closing() {
            reader.scanner.literal(closing);
            reader.layout.literal(closing);
            reader.end_line()?;
        }
        if let Count::Unwritten { .. } = self.count {
            reader.set_length(&list, count);
        }
        let group = reader.close(start, Some(list));
        if let Some(recorder) = reader.recorder.as_mut().filter(|_| self.tests) {
            recorder.tree.tests = recorder.tree.tests.or(group);
        }
        Ok(())
    }
}

impl Reader<'_> {
    fn continues(&mut self, count: &Count, done: usize, allowed: Interval) -> Result<bool> {
        let has_room = (done as i128) < allowed.hi;
        let Count::Unwritten { closing, .. } = count else { return Ok(has_room) };
        let ends = closing.as_ref().map_or(self.scanner.is_finished(), |closing| self.scanner.sees(closing));
        if ends || (has_room && !self.scanner.is_finished()) {
            return Ok(!ends);
        }
        let at = self.scanner.peek();
        let wanted = closing
            .as_ref()
            .map_or("the end of the input".into(), |line| format!("the closing line `{line}`"));
        Err(self.fail_at(
            at,
            format!("expected {wanted} after {done} repetitions, found {}", self.scanner.found(at)),
        ))
    }
}
