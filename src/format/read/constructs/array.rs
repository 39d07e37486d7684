//! Reads arrays and tables.

use rustc_hash::FxHashSet;

use crate::format::ast::{Array, Kind};
use crate::format::expr::Contents;
use crate::format::read::reader::{Label, Reader, Result};
use crate::format::read::{scalar, text};
use crate::format::values::Domain;

pub fn read(reader: &mut Reader, array: &Array) -> Result<()> {
    let Some(rows) = &array.rows else {
        let contents = read_row(reader, array, reader.label(array.var))?;
        reader.env.store(array.var, contents);
        return Ok(());
    };
    let (first, count) = reader.extent(rows)?;
    let (list, start) = (reader.list_of(rows), reader.recorder.open());
    let mut table = Contents::table(first);
    for position in 0..count {
        rows.visit(&mut reader.env, first, position);
        let row = read_row(reader, array, reader.label(array.var).at(first + position as i128))?;
        table.first = row.first;
        table.push_row(&row.items);
        reader.end_line()?;
    }
    reader.recorder.note_length(array.var, &list);
    reader.recorder.close(start, Some(list));
    reader.env.store(array.var, table);
    Ok(())
}

fn read_row(reader: &mut Reader, array: &Array, label: Label) -> Result<Contents> {
    let (first, count) = reader.extent(&array.extent)?;
    let (list, start) = (reader.list_of(&array.extent), reader.recorder.open());
    let mut contents = match array.kind {
        Kind::Scalar(_) => Contents::list(Vec::new(), first),
        Kind::Text(_) => Contents::table(first),
    };
    let (mut domain, mut seen) = (Domain::default(), Seen::default());
    for position in 0..count {
        match array.prefix {
            Some(_) => array.visit(&mut reader.env, first, &contents.items),
            None => array.extent.visit(&mut reader.env, first, position),
        }
        let (label, at) = (label.at(first + position as i128), reader.scanner.skip_space());
        let broken = match &array.kind {
            Kind::Scalar(scalar) => {
                if position == 0 || array.varies {
                    domain = scalar.domain(&reader.env).map_err(|error| reader.fail(error))?;
                }
                let value = scalar::read(reader, label, scalar, &domain)?;
                reader.recorder.note_forced(|| {
                    // If each value before it is forced too, they have taken all the lower ones.
                    let lowest = domain.hull().lo;
                    array.distinct && !array.varies && lowest >= 0 && value - lowest == position as i128
                });
                contents.items.push(value);
                seen.values.admit(value, array)
            }
            Kind::Text(text) => {
                let (_, codes) = text::read(reader, label, text)?;
                contents.push_row(&codes);
                seen.strings.admit(codes, array)
            }
        };
        if let Some(rule) = broken {
            return Err(reader.fail_at(at, format!("{label} is {}, {rule}", reader.scanner.found(at))));
        }
    }
    reader.recorder.note_length(array.var, &list);
    if array.rows.is_none() && matches!(array.kind, Kind::Scalar(_)) {
        reader.recorder.note_elements(array.var, start);
    }
    reader.recorder.close(start, Some(list));
    Ok(contents)
}

#[derive(Default)]
struct Seen {
    values: Order<i128>,
    strings: Order<Vec<i128>>,
}

#[derive(Default)]
struct Order<T> {
    last: Option<T>,
    all: FxHashSet<T>,
}

impl<T: Clone + Ord + std::hash::Hash> Order<T> {
    /// The rule of the array that its next element breaks, if any.
    fn admit(&mut self, element: T, array: &Array) -> Option<&'static str> {
        if array.distinct && !self.all.insert(element.clone()) {
            return Some("but the elements must be distinct");
        }
        let is_astray = |last: &T| if array.falls { *last < element } else { *last > element };
        let is_astray = array.sorted && self.last.as_ref().is_some_and(is_astray);
        self.last = Some(element);
        is_astray.then_some(if array.falls {
            "but the elements must never rise"
        } else {
            "but the elements must be sorted"
        })
    }
}
