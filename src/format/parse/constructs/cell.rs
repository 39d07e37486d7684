//! Parses `x y: cell g '.'`.

use crate::format::ast::{Axis, Cell, Construct, Step};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Measure, VarId};
use crate::format::parse::keywords::Item;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::terms::Type;
use crate::format::parse::{counts, names};

/// Parses the row of a cell, or its column if the line so far holds a row without one.
pub fn parse(parser: &mut Parser, &Item { name, earlier, .. }: &Item) -> Result<Construct> {
    let start = parser.cursor.here();
    let grid = parser.cursor.name()?;
    let grid = names::look_up(parser, grid, parser.cursor.since(start))?;
    if !parser.scope.declared[grid.0].is_grid {
        return Err(Diagnostic::new(parser.cursor.since(start), "this is not a grid"));
    }
    let (class, base) = (parser.cursor.class_or_char()?, counts::base(&mut parser.cursor)?);
    let row = parser.declare(name, Declared::new(Type::INTEGER, 0))?;
    if let Some(previous) = earlier.iter().rfind(|step| step.declares().is_some())
        && let Construct::Cell(cell) = &previous.construct
        && (cell.axis, cell.grid, &cell.class) == (Axis::Row, grid, &class)
    {
        parser.scope.mention(cell.row);
        return Ok(Construct::Cell(Cell { axis: Axis::Column, ..cell.clone() }));
    }
    let matches = parser.scope.measured(grid, Measure::Count(class.clone()));
    Ok(Construct::Cell(Cell { axis: Axis::Row, row, column: VarId(row.0 + 1), grid, class, matches, base }))
}

/// Refuses the row of a cell if its column does not follow on the line.
pub fn check_pair(row: &Cell, span: &Span, later: &[Step]) -> Result<()> {
    let is_column =
        |step: &Step| matches!(&step.construct, Construct::Cell(cell) if cell.axis == Axis::Column);
    if row.axis == Axis::Row && !later.iter().any(is_column) {
        return Err(Diagnostic::new(span.clone(), "a cell needs two names").hint("write `x y: cell g '.'`"));
    }
    Ok(())
}
