//! Reads arrays and tables.

use rustc_hash::FxHashSet;

use super::Array;
use crate::format::prelude::*;
use crate::format::read::{Label, Result};

impl Read for Array {
    fn read(&self, reader: &mut Reader) -> Result<()> {
        let Some(rows) = &self.rows else {
            let contents = reader.row(self, reader.label(self.var))?;
            reader.env.store(self.var, contents);
            return Ok(());
        };
        let (first, count) = reader.extent(rows)?;
        let (list, start) = (reader.list_of(rows), reader.open());
        let mut table = Contents::table(first);
        for position in 0..count {
            rows.visit(&mut reader.env, first, position);
            let row = reader.row(self, reader.label(self.var).at(first + position as i128))?;
            table.first = row.first;
            table.push_row(&row.items);
            reader.end_line()?;
        }
        reader.note_length(self.var, &list);
        reader.close(start, Some(list));
        reader.env.store(self.var, table);
        Ok(())
    }
}

impl Reader<'_> {
    fn row(&mut self, array: &Array, label: Label) -> Result<Contents> {
        let (first, count) = self.extent(&array.extent)?;
        let (list, start) = (self.list_of(&array.extent), self.open());
        let mut contents = match array.kind {
            Kind::Scalar(_) => Contents::list(Vec::new(), first),
            Kind::Text(_) => Contents::table(first),
        };
        let (mut domain, mut seen) = (Domain::default(), Seen::default());
        for position in 0..count {
            match array.prefix {
                Some(_) => array.visit(&mut self.env, first, &contents.items),
                None => array.extent.visit(&mut self.env, first, position),
            }
            let (label, at) = (label.at(first + position as i128), self.scanner.skip_space());
            let broken = match &array.kind {
                Kind::Scalar(scalar) => {
                    if position == 0 || array.varies {
                        domain = scalar.domain(&self.env).map_err(|error| self.fail(error))?;
                    }
                    let value = self.scalar(label, scalar, &domain)?;
                    self.note_forced(|| {
                        // If each value before it is forced too, they have taken all the lower ones.
                        let lowest = domain.hull().lo;
                        array.distinct && !array.varies && lowest >= 0 && value - lowest == position as i128
                    });
                    contents.items.push(value);
                    seen.values.admit(value, array)
                }
                Kind::Text(text) => {
                    let (_, codes) = self.string(label, text)?;
                    contents.push_row(&codes);
                    seen.strings.admit(codes, array)
                }
            };
            if let Some(rule) = broken {
                return Err(self.fail_at(at, format!("{label} is {}, {rule}", self.scanner.found(at))));
            }
        }
        self.note_length(array.var, &list);
        if array.rows.is_none() && matches!(array.kind, Kind::Scalar(_)) {
            self.note_elements(array.var, start);
        }
        self.close(start, Some(list));
        Ok(contents)
    }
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
