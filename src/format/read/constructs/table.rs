//! Reads a table whose rows depend on each other.

use crate::format::ast::{Scalar, Table};
use crate::format::expr::Contents;
use crate::format::read::reader::{Reader, Result};
use crate::format::read::scalar;

pub fn read(reader: &mut Reader, ruled: &Table) -> Result<()> {
    let label = reader.label(ruled.array.var);
    let ((_, rows), (_, columns)) = (reader.extent(&ruled.rows)?, reader.extent(&ruled.array.extent)?);
    ruled.traits.free_cells(rows, columns).map_err(|why| reader.fail(why))?;
    let domain = ruled.scalar.domain(&reader.env).map_err(|error| reader.fail(error))?;
    let only = ruled.traits.fixed_value().into_iter().map(|value| [value.clone(), value.clone()]);
    let only = Scalar::new(only.collect(), ruled.scalar.notation);
    let fixed = only.domain(&reader.env).map_err(|error| reader.fail(error))?;
    let (list, row_list) = (reader.list_of(&ruled.rows), reader.list_of(&ruled.array.extent));
    let (start, mut table, mut row_starts) = (reader.recorder.open(), Contents::table(1), Vec::new());
    for row in 0..rows {
        row_starts.push(reader.scanner.peek());
        let row_start = reader.recorder.open();
        let cells = (0..columns).map(|column| {
            let label = label.at(row as i128 + 1).at(column as i128 + 1);
            match ruled.traits.is_fixed((row, column), (rows, columns)) {
                true => {
                    // `--set` narrows the free cells only.
                    let keeps_to_set = std::mem::take(&mut reader.keeps_to_set);
                    let cell = scalar::read(reader, label, &only, &fixed);
                    reader.keeps_to_set = keeps_to_set;
                    cell
                }
                false => scalar::read(reader, label, &ruled.scalar, &domain),
            }
        });
        table.push_row(&cells.collect::<Result<Vec<_>>>()?);
        reader.recorder.close(row_start, Some(row_list.clone()));
        reader.end_line()?;
    }
    if let Some((cell, problem)) = ruled.traits.broken(label.name, &table.items, columns) {
        return Err(reader.fail_at(row_starts[cell / columns], problem));
    }
    reader.recorder.note_length(ruled.array.var, &list);
    reader.recorder.close(start, Some(list));
    reader.env.store(ruled.array.var, table);
    Ok(())
}
