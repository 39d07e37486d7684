//! `p[n]: parents root 0`: the parent of each vertex of a rooted tree with any labels.

use super::extent::Extent;
use super::kind::Scalar;
use crate::format::expr::VarId;
use crate::format::values::to_count;

#[derive(Clone, Debug)]
pub struct Parents {
    pub var: VarId,
    /// The entries that are written.
    pub extent: Extent,
    pub scalar: Scalar,
    pub base: i128,
    pub root: Root,
}

impl Parents {
    pub fn omitted(&self) -> usize {
        (self.root == Root::Omitted).into()
    }

    /// The position of each vertex's parent. An entry that marks the root gives the vertex's own.
    pub fn positions(&self, entries: &[i128]) -> Vec<usize> {
        let written = (self.omitted()..).zip(entries).map(|(vertex, &entry)| match self.root {
            Root::Marked(mark) if entry == mark => vertex,
            _ => to_count(entry - self.base),
        });
        (0..self.omitted()).chain(written).collect()
    }

    pub fn entries(&self, parents: &[usize]) -> Vec<i128> {
        let entry = |(vertex, &parent): (usize, &usize)| match self.root {
            Root::Marked(mark) if parent == vertex => mark,
            _ => parent as i128 + self.base,
        };
        parents.iter().enumerate().skip(self.omitted()).map(entry).collect()
    }

    /// Why the entries are no tree, if they are none.
    pub fn broken(&self, entries: &[i128]) -> Option<String> {
        let (parents, label) = (self.positions(entries), |vertex: usize| vertex as i128 + self.base);
        let is_root = |&vertex: &usize| match self.root {
            Root::Marked(mark) => entries[vertex] == mark,
            Root::Itself => parents[vertex] == vertex,
            Root::First | Root::Omitted => vertex == 0 && parents[0] == 0,
        };
        let (roots, cycles): (Vec<_>, Vec<_>) = cycle_ends(&parents).into_iter().partition(is_root);
        match (&roots[..], &cycles[..]) {
            ([one, other, ..], _) => Some(format!("has two roots, {} and {}", label(*one), label(*other))),
            ([], _) => Some("has no root".into()),
            (_, [vertex, ..]) => Some(format!("makes vertex {} its own ancestor", label(*vertex))),
            ([_], []) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    /// Any vertex, whose entry is this number, which is no label.
    Marked(i128),
    /// Any vertex, which is its own parent.
    Itself,
    /// The first vertex, which is its own parent.
    First,
    /// The first vertex, which has no entry.
    Omitted,
}

/// One vertex of each cycle in which following the parents ends. A root is a cycle of one.
pub fn cycle_ends(parents: &[usize]) -> Vec<usize> {
    let mut first_passed_from = vec![None; parents.len()];
    let end_from = |start: usize| {
        let mut at = start;
        while first_passed_from[at].is_none() {
            (first_passed_from[at], at) = (Some(start), parents[at]);
        }
        (first_passed_from[at] == Some(start)).then_some(at)
    };
    (0..parents.len()).filter_map(end_from).collect()
}
