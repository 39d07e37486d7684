//! Says in a line what a long input looks like.

use indicatif::HumanCount;

use super::columns::columns;
use super::pairs::pair_lists;
use super::validity::candidate;
use crate::format::tree::AtomKind;
use crate::format::{Format, Magnitudes, QuantityKind};

/// A shorter column can be read off the input itself.
const LONG: usize = 10;

/// Such as `n = 50,000; a is falling`.
pub fn describe(format: &Format, input: &str) -> Option<String> {
    let base = candidate(format, input)?;
    let magnitudes = format.magnitudes(&base.reading);
    let sizes = format.quantities().into_iter().filter(|quantity| quantity.kind != QuantityKind::Value);
    let mut parts: Vec<_> =
        sizes.map(|size| format!("{} = {}", size.name, HumanCount(magnitudes.get(size.id)))).collect();
    let mut ends = Vec::new();
    for graph in pair_lists(&base).filter(|list| list.is_graph()).take(2) {
        ends.extend(graph.vars(base.tree()));
        parts.push(format!("the highest degree is {}", HumanCount(graph.highest_degree(base.tree()))));
    }
    for column in columns(format, &base, &Magnitudes::UNLIMITED) {
        if column.kind != AtomKind::Choice && column.atoms.len() >= LONG && !ends.contains(&column.var) {
            let values = column.atoms.iter().map(|&atom| base.tree().atom(atom).value).collect();
            parts.push(format!("{} {}", format.name(column.var), shape(values)));
        }
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn shape(mut values: Vec<i128>) -> String {
    let (len, is_rising, is_falling) = (values.len(), values.is_sorted(), values.iter().rev().is_sorted());
    values.sort_unstable();
    values.dedup();
    match values.len() {
        1 => "is the same throughout".into(),
        _ if is_rising => "is rising".into(),
        _ if is_falling => "is falling".into(),
        different if different == len => "has no value twice".into(),
        different => format!("has {} different values", HumanCount(different as u64)),
    }
}
