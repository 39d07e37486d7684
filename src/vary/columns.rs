//! A column is all the values of one name in an input, in the order of the text.

use std::collections::BTreeMap;

use crate::edit::Candidate;
use crate::format::tree::{AtomId, AtomKind, Node};
use crate::format::{Format, Magnitudes, VarId};
use crate::model::Interval;

pub struct Column {
    pub var: VarId,
    pub kind: AtomKind,
    pub atoms: Vec<AtomId>,
    /// What its values may be, at the widest.
    pub range: Interval,
    /// How many of its values stand in one list: the width of a grid, or the length of a string.
    pub row: usize,
    /// Whether it is one number that other values go up to, as n is for vertices from 1 to n.
    pub is_bound: bool,
}

/// The columns that can change without changing any size, each held to its cap and to `--set`.
pub fn columns(format: &Format, base: &Candidate, caps: &Magnitudes) -> Vec<Column> {
    let (tree, mut found) = (base.tree(), BTreeMap::<_, Column>::new());
    let choices = tree.ids().filter(|(_, atom)| atom.kind == AtomKind::Choice);
    let values = base.free_atoms().filter(|(_, atom)| format.is_plain_value(atom.var));
    for (id, atom) in choices.chain(values) {
        let new = || Column {
            var: atom.var,
            kind: atom.kind,
            atoms: Vec::new(),
            range: atom.range,
            row: 1,
            is_bound: false,
        };
        let column = found
            .entry((atom.kind != AtomKind::Choice, atom.var, atom.kind == AtomKind::Symbol))
            .or_insert_with(new);
        column.atoms.push(id);
        column.range = column.range.join(atom.range);
    }
    let mut columns: Vec<Column> = found.into_values().collect();
    for column in &mut columns {
        let first = Node::Atom(column.atoms[0]);
        let mut lists = tree.lists().map(|(list, _)| tree.children(list));
        column.row = lists.find(|elements| elements.first() == Some(&first)).map_or(1, <[Node]>::len);
        column.is_bound = column.atoms.len() == 1 && format.is_ceiling(column.var);
        if column.kind == AtomKind::Number {
            let set = format.narrowed(column.var).unwrap_or(Interval::ANY);
            column.range =
                column.range.meet(set).nonempty().unwrap_or(column.range).near_zero(caps.cap_of(column.var));
        }
    }
    columns
}
