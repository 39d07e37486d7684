//! Reads the vertices of a polygon, and checks its traits.

use super::geometry::{Fault, REACH, direction, fault};
use super::{Polygon, TOO_FAR};
use crate::format::prelude::*;
use crate::format::read::Result;

impl Read for Polygon {
    fn read(&self, reader: &mut Reader) -> Result<()> {
        let (_, count) = reader.extent(&self.vertices)?;
        if count < 3 {
            return Err(reader.fail(format!("a polygon has at least 3 vertices, not {count}")));
        }
        let domains = self.domains(&reader.env).map_err(|error| reader.fail(error))?;
        let (list, start) = (reader.list_of(&self.vertices), reader.open());
        let (span, mut points, mut lines) = (reader.span.clone(), Vec::new(), Vec::new());
        for _ in 0..count {
            lines.push(reader.scanner.skip_space());
            let vertex_start = reader.open();
            (reader.span, reader.is_followed) = (span.clone(), false);
            for ((&var, scalar), domain) in self.axes.iter().zip(&self.kinds).zip(&domains) {
                let value = reader.number(reader.label(var), scalar.notation, domain, None)?;
                if !(-REACH..=REACH).contains(&value) {
                    return Err(reader.fail(TOO_FAR));
                }
                reader.env.set(var, value);
            }
            points.push(self.axes.map(|var| reader.env.value(var)));
            reader.steps(&self.body)?;
            reader.close(vertex_start, None);
        }
        reader.close(start, Some(list));
        reader.span = span;
        if let Some(fault) = fault(&points, self.traits) {
            let (vertex, problem) = explain(fault);
            return Err(reader.fail_at(lines[vertex], format!("vertex {} {problem}", vertex + 1)));
        }
        match self.traits.direction.filter(|&wanted| wanted != direction(&points)) {
            Some(wanted) if wanted.is_gt() => {
                Err(reader.fail_at(lines[0], "the polygon runs clockwise, but must be `ccw`"))
            }
            Some(_) => Err(reader.fail_at(lines[0], "the polygon runs counterclockwise, but must be `cw`")),
            None => Ok(()),
        }
    }
}

/// The vertex at fault, and what is wrong with it.
fn explain(fault: Fault) -> (usize, String) {
    match fault {
        Fault::Repeat(at) => (at, "repeats an earlier one".into()),
        Fault::Backtrack(at) => (at, "has two edges that overlap".into()),
        Fault::Straight(at) => {
            (at, "is on one line with its neighbours, which needs the trait `collinear`".into())
        }
        Fault::Reflex(at) => (at, "points inwards, but the polygon must be convex".into()),
        Fault::Touch([first, at]) => {
            (at, format!("starts an edge that meets the one from vertex {}", first + 1))
        }
    }
}
