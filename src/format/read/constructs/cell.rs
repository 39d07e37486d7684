//! Reads the row or the column of a cell.

use crate::format::ast::{Axis, Cell};
use crate::format::layout::Notation;
use crate::format::read::reader::{Reader, Result};
use crate::format::read::scalar;
use crate::format::tree::Index;
use crate::format::values::character;
use crate::model::Interval;

pub fn read(reader: &mut Reader, cell: &Cell) -> Result<()> {
    let grid = reader.env.contents(cell.grid);
    let (width, cells) = (grid.width(), grid.items.len());
    let (var, length) = match cell.axis {
        Axis::Row => (cell.row, cells.checked_div(width).unwrap_or(0)),
        Axis::Column => (cell.column, width),
    };
    let index =
        reader.recorder.counts_of(cell.grid)[cell.axis as usize].map(|count| Index::new(count, cell.base));
    let domain = Interval::new(cell.base, cell.base + length as i128 - 1).into();
    let value = scalar::number(reader, reader.label(var), Notation::Integer, &domain, index)?;
    reader.env.set(var, value);
    if cell.axis == Axis::Row {
        return Ok(());
    }
    let row = reader.env.value(cell.row);
    let position = (row - cell.base) as usize * width + (value - cell.base) as usize;
    let held = reader.env.contents(cell.grid).items[position];
    if cell.class.contains(held) {
        return Ok(());
    }
    let (grid, wanted) = (reader.label(cell.grid), reader.layout.show_all(&cell.class, Notation::Character));
    Err(reader.fail(format!(
        "the cell {row} {value} of {grid} holds `{}`, but must be in {wanted}",
        character(held)
    )))
}
