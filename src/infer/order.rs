//! Order and distinctness, within an array or among rows.

use rustc_hash::FxHashSet;

use super::Detail;
use super::layout::{Array, Repeat, Var};
use super::survey::Kind;
use super::trace::Sighting;
use super::write::Writer;

/// The fewest pairs that must all differ in samples, before the values are taken to be distinct.
const PAIRS: usize = 6;
/// The same for one column of several, where there are more chances of a coincidence.
pub const PAIRS_OF_COLUMN: usize = 16;
/// An order is believed where chance would give it less than once in so many times.
const ODDS: f64 = 20.0;

impl Writer<'_> {
    /// `perm` or `perm from 0`, if every array is that.
    pub fn permutation(&self, array: Array) -> Option<&'static str> {
        let groups = self.survey.trace.groups(array.var, array.counter);
        let is_from = |first: i128| {
            groups.iter().all(|group| {
                group.iter().all(|seen| (first..first + group.len() as i128).contains(&seen.value()))
            })
        };
        let spelling = [(1, "perm"), (0, "perm from 0")].into_iter().find(|&(first, _)| is_from(first))?.1;
        (self.survey.is_integer(array.var) && self.are_distinct(&[array.var], array.counter, 3))
            .then_some(spelling)
    }

    pub fn array_order(&self, array: Array) -> String {
        let mut orders = [(1, " sorted"), (-1, " sorted desc")].into_iter();
        let order = orders.find(|&(sign, _)| self.is_sorted(array.var, array.counter, sign, ODDS));
        let are_distinct =
            self.are_distinct(&[array.var], array.counter, if order.is_some() { 1 } else { PAIRS });
        format!("{}{}", order.map_or("", |(_, words)| words), if are_distinct { " distinct" } else { "" })
    }

    /// The words that follow the count of a block of rows.
    pub fn row_order(&self, repeat: &Repeat) -> String {
        let mut counts = repeat.written().into_iter().flat_map(|count| count.base.vars());
        let are_queries =
            self.survey.is_thin() && counts.any(|var| self.survey.counts_queries.contains(&var));
        let Some(row) = repeat.row().filter(|_| !are_queries) else { return String::new() };
        let (row, counter): (Vec<_>, _) = (row.collect(), repeat.counter);
        let by = |words: &str, vars: &[Var]| {
            let names: Vec<_> = vars.iter().map(|&var| self.names[var].as_str()).collect();
            format!(" {words} by {}", names.join(" "))
        };
        let graph = self.survey.graphs.get(&counter);
        if graph.is_some_and(|graph| graph.is_rooted) {
            return by("distinct", &row[1..2]);
        }
        let are_edges = graph.is_some();
        let pairs = if row.len() == 1 { PAIRS } else { PAIRS_OF_COLUMN };
        // That edges differ matters more than their order. And sorted rows cannot have a counter.
        let is_simple = graph.is_some_and(|graph| graph.traits.simple_if_directed);
        let may_sort = !is_simple && !self.counters_used.contains(&counter);
        let odds = ODDS * (row.len() * row.len()) as f64;
        if let Some(&var) = row.iter().find(|&&var| may_sort && self.is_sorted(var, counter, 1, odds)) {
            return by(
                if self.are_distinct(&[var], counter, 1) { "sorted distinct" } else { "sorted" },
                &[var],
            );
        }
        // Of several distinct columns, the one with the least values is the least likely to be so by chance.
        let columns = row.iter().filter(|&&var| self.are_distinct(&[var], counter, pairs));
        match columns.min_by_key(|&&var| self.survey.series(var).most) {
            Some(&var) if !are_edges || var < row[0] + 2 => by("distinct", &[var]),
            _ if row.len() > 2
                && self.are_distinct(&row[..2], counter, if are_edges { 1 } else { PAIRS }) =>
            {
                by("distinct", &row[..2])
            }
            _ if self.are_distinct(&row, counter, if are_edges { 1 } else { PAIRS }) => " distinct".into(),
            _ => String::new(),
        }
    }

    pub fn are_distinct(&self, vars: &[Var], counter: Var, pairs_in_samples: usize) -> bool {
        let (trace, mut pairs) = (self.survey.trace, 0);
        let hold = trace.spans(counter).iter().all(|span| {
            let columns: Vec<_> = vars.iter().map(|&var| trace.within(var, span)).collect();
            let (rows, mut seen) = (columns[0].len(), FxHashSet::default());
            pairs += rows * rows.saturating_sub(1) / 2;
            (0..rows).all(|row| {
                seen.insert(columns.iter().map(|column| column[row].token.text).collect::<Vec<_>>())
            })
        });
        hold && pairs >= self.survey.choose(pairs_in_samples, 1) && self.detail >= Detail::Order
    }

    /// Whether the values never fall, once multiplied by `sign`.
    fn is_sorted(&self, var: Var, counter: Var, sign: i128, odds: f64) -> bool {
        let groups = self.survey.trace.groups(var, counter);
        // About the number of orders that the values could have come in.
        let orders = |group: &&[Sighting]| {
            (1..=group.chunk_by(|one, next| one.value() == next.value()).count().min(20)).product::<usize>()
                as f64
        };
        self.detail >= Detail::Order
            && self.survey.kinds[var] == Kind::Integer
            && groups.iter().all(|group| group.is_sorted_by_key(|seen| sign * seen.value()))
            && groups.iter().map(orders).product::<f64>() >= odds
    }
}
