//! Order and distinctness, within an array or among rows.

use rustc_hash::FxHashSet;

use super::study::{Detail, Study};
use crate::infer::outline::{Domain, Trait, Value};
use crate::infer::samples::layout::{Array, Repeat, Sighting, Var};
use crate::infer::samples::survey::Kind;

/// The fewest pairs that must all differ in samples, before the values are taken to be distinct.
const PAIRS: usize = 6;
/// The same for one column of several, where there are more chances of a coincidence.
pub const PAIRS_OF_COLUMN: usize = 16;
/// An order is believed where chance would give it less than once in so many times.
const ODDS: f64 = 20.0;

/// `perm` or `perm from 0`, if every array is that.
pub fn permutation(study: &Study, array: Array) -> Option<Value> {
    let groups = study.survey.trace.groups(array.var, array.counter);
    let is_from = |first: i128| {
        groups.iter().all(|group| {
            group.iter().all(|seen| (first..first + group.len() as i128).contains(&seen.value()))
        })
    };
    let first = [1, 0].into_iter().find(|&first| is_from(first))?;
    (study.survey.is_integer(array.var) && are_distinct(study, &[array.var], array.counter, 3))
        .then(|| study.value(array.var, Domain::Permutation, (first == 0).then_some(Trait::FromZero)))
}

pub fn array_order(study: &Study, array: Array) -> impl Iterator<Item = Trait> {
    let mut orders = [(1, Trait::Sorted), (-1, Trait::SortedDesc)].into_iter();
    let order = orders.find(|&(sign, _)| is_sorted(study, array.var, array.counter, sign, ODDS));
    let differ = are_distinct(study, &[array.var], array.counter, if order.is_some() { 1 } else { PAIRS });
    order.map(|(_, order)| order).into_iter().chain(differ.then_some(Trait::Distinct))
}

/// How the rows of a block are sorted, or differ. Sorted rows cannot have a counter.
pub fn row_order(study: &Study, repeat: &Repeat, has_counter: bool) -> Option<Trait> {
    let mut counts = repeat.written().into_iter().flat_map(|count| count.base.vars());
    let are_queries = study.survey.is_thin() && counts.any(|var| study.survey.counts_queries.contains(&var));
    let row = repeat.row().filter(|_| !are_queries)?;
    let (row, counter): (Vec<_>, _) = (row.collect(), repeat.counter);
    let names = |vars: &[Var]| vars.iter().map(|&var| study.names[var].clone()).collect();
    let graph = study.survey.graphs.get(&counter);
    if graph.is_some_and(|graph| graph.is_rooted) {
        return Some(Trait::DistinctBy(names(&row[1..2])));
    }
    let are_edges = graph.is_some();
    let pairs = if row.len() == 1 { PAIRS } else { PAIRS_OF_COLUMN };
    // That edges differ matters more than their order.
    let is_simple = graph.is_some_and(|graph| graph.traits.simple_if_directed);
    let may_sort = !is_simple && !has_counter;
    let odds = ODDS * (row.len() * row.len()) as f64;
    if let Some(&var) = row.iter().find(|&&var| may_sort && is_sorted(study, var, counter, 1, odds)) {
        return Some(Trait::SortedBy {
            names: names(&[var]),
            is_strict: are_distinct(study, &[var], counter, 1),
        });
    }
    // Of several distinct columns, the one with the least values is the least likely to be so by chance.
    let columns = row.iter().filter(|&&var| are_distinct(study, &[var], counter, pairs));
    match columns.min_by_key(|&&var| study.survey.series(var).most) {
        Some(&var) if !are_edges || var < row[0] + 2 => Some(Trait::DistinctBy(names(&[var]))),
        _ if row.len() > 2 && are_distinct(study, &row[..2], counter, if are_edges { 1 } else { PAIRS }) => {
            Some(Trait::DistinctBy(names(&row[..2])))
        }
        _ if are_distinct(study, &row, counter, if are_edges { 1 } else { PAIRS }) => Some(Trait::Distinct),
        _ => None,
    }
}

pub fn are_distinct(study: &Study, vars: &[Var], counter: Var, pairs_in_samples: usize) -> bool {
    let (trace, mut pairs) = (study.survey.trace, 0);
    let hold = trace.spans(counter).iter().all(|span| {
        let columns: Vec<_> = vars.iter().map(|&var| trace.within(var, span)).collect();
        let (rows, mut seen) = (columns[0].len(), FxHashSet::default());
        pairs += rows * rows.saturating_sub(1) / 2;
        (0..rows)
            .all(|row| seen.insert(columns.iter().map(|column| column[row].token.text).collect::<Vec<_>>()))
    });
    hold && pairs >= study.survey.choose(pairs_in_samples, 1) && study.detail >= Detail::Order
}

/// Whether the values never fall, once multiplied by `sign`.
fn is_sorted(study: &Study, var: Var, counter: Var, sign: i128, odds: f64) -> bool {
    let groups = study.survey.trace.groups(var, counter);
    // About the number of orders that the values could have come in.
    let orders = |group: &&[Sighting]| {
        (1..=group.chunk_by(|one, next| one.value() == next.value()).count().min(20)).product::<usize>()
            as f64
    };
    study.detail >= Detail::Order
        && study.survey.kinds[var] == Kind::Integer
        && groups.iter().all(|group| group.is_sorted_by_key(|seen| sign * seen.value()))
        && groups.iter().map(orders).product::<f64>() >= odds
}
