//! Reads a grid.

use crate::format::ast::Grid;
use crate::format::expr::{Contents, Expr};
use crate::format::layout::Notation;
use crate::format::read::reader::{Reader, Result};
use crate::format::values::{Domain, character, code};
use crate::model::Interval;

pub fn read(reader: &mut Reader, grid: &Grid) -> Result<()> {
    let label = reader.label(grid.var);
    let ((_, rows), (_, columns)) = (reader.extent(&grid.rows)?, reader.extent(&grid.columns)?);
    grid.traits.free_cells(rows, columns).map_err(|why| reader.fail(why))?;
    let fixed = grid.traits.fixed_value().and_then(Expr::constant);
    let fixed = fixed.map(|fixed| Domain::from(Interval::point(fixed)));
    let is_fixed = |row: usize, column| grid.traits.is_fixed((row - 1, column), (rows, columns));
    let allowed = |row: usize, column: usize| {
        fixed.as_ref().filter(|_| is_fixed(row, column)).unwrap_or(&grid.characters)
    };
    let (list, row_list) = (reader.list_of(&grid.rows), reader.list_of(&grid.columns));
    let (start, mut table) = (reader.recorder.open(), Contents::table(1));
    let (mut placed, mut row_starts) = (vec![false; grid.once.len()], Vec::new());
    for row in 1..=rows {
        let (mut at, mut text) = (reader.scanner.place(), "");
        if columns > 0 {
            at = reader.scanner.skip_space();
            text = reader.scanner.take_while(|c| !c.is_whitespace());
        }
        let length = text.chars().count();
        reader.count(length)?;
        let codes: Vec<i128> = text.chars().map(code).collect();
        let problem = match (0..length).find(|&column| !allowed(row, column).contains(codes[column])) {
            _ if length == 0 && columns > 0 => Some("is missing: the input ends here".into()),
            Some(column) => {
                let place = grid.traits.place().filter(|_| is_fixed(row, column));
                let place = place.map(|place| format!(" on the {}", place.name())).unwrap_or_default();
                let allowed = reader.layout.show_all(allowed(row, column), Notation::Character);
                Some(format!("holds `{}`{place}, which is not in {allowed}", character(codes[column])))
            }
            None if length != columns => Some(format!("has {length} characters, but must have {columns}")),
            None => codes.iter().find_map(|code| {
                let once = grid.once.iter().position(|once| once == code)?;
                std::mem::replace(&mut placed[once], true)
                    .then(|| format!("holds a second `{}`", character(*code)))
            }),
        };
        if let Some(problem) = problem {
            return Err(reader.fail_at(at, format!("row {row} of {label} {problem}")));
        }
        let row_start = reader.recorder.open();
        (0..)
            .zip(&codes)
            .for_each(|(column, &code)| reader.recorder.record_symbol(grid.var, code, allowed(row, column)));
        row_starts.push(at);
        reader.recorder.close(row_start, Some(row_list.clone()));
        reader.layout.string(&codes);
        table.push_row(&codes);
        reader.end_line()?;
    }
    if let Some(missing) = placed.iter().position(|placed| !placed) {
        return Err(reader.fail(format!("{label} holds no `{}`", character(grid.once[missing]))));
    }
    if let Some((cell, problem)) = grid.traits.broken(label.name, &table.items, columns) {
        return Err(reader.fail_at(row_starts[cell / columns], problem));
    }
    reader.recorder.note_length(grid.var, &list);
    reader.recorder.note_width(grid.var, &row_list);
    reader.recorder.close(start, Some(list));
    reader.env.store(grid.var, table);
    Ok(())
}
