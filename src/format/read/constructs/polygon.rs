//! Reads the vertices of a polygon, and checks its traits.

use crate::format::ast::{Polygon, TOO_FAR};
use crate::format::geometry::{Fault, REACH, direction, fault};
use crate::format::read::reader::{Reader, Result};
use crate::format::read::{scalar, steps};

pub fn read(reader: &mut Reader, polygon: &Polygon) -> Result<()> {
    let (_, count) = reader.extent(&polygon.vertices)?;
    if count < 3 {
        return Err(reader.fail(format!("a polygon has at least 3 vertices, not {count}")));
    }
    let domains = polygon.domains(&reader.env).map_err(|error| reader.fail(error))?;
    let (list, start) = (reader.list_of(&polygon.vertices), reader.recorder.open());
    let (span, mut points, mut lines) = (reader.span.clone(), Vec::new(), Vec::new());
    for _ in 0..count {
        lines.push(reader.scanner.skip_space());
        let vertex_start = reader.recorder.open();
        (reader.span, reader.is_followed) = (span.clone(), false);
        for ((&var, scalar), domain) in polygon.axes.iter().zip(&polygon.kinds).zip(&domains) {
            let value = scalar::number(reader, reader.label(var), scalar.notation, domain, None)?;
            if !(-REACH..=REACH).contains(&value) {
                return Err(reader.fail(TOO_FAR));
            }
            reader.env.set(var, value);
        }
        points.push(polygon.axes.map(|var| reader.env.value(var)));
        steps::each(reader, &polygon.body)?;
        reader.recorder.close(vertex_start, None);
    }
    reader.recorder.close(start, Some(list));
    reader.span = span;
    if let Some(fault) = fault(&points, polygon.traits) {
        let (vertex, problem) = explain(fault);
        return Err(reader.fail_at(lines[vertex], format!("vertex {} {problem}", vertex + 1)));
    }
    match polygon.traits.direction.filter(|&wanted| wanted != direction(&points)) {
        Some(wanted) if wanted.is_gt() => {
            Err(reader.fail_at(lines[0], "the polygon runs clockwise, but must be `ccw`"))
        }
        Some(_) => Err(reader.fail_at(lines[0], "the polygon runs counterclockwise, but must be `cw`")),
        None => Ok(()),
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
