//! How large an input is: for each name of the format, and as a whole.

use crate::format::ast::Ast;
use crate::format::expr::{Purpose, Var, VarId, VarRange};
use crate::format::tree::{Atom, AtomId, AtomKind, Node, Tree};

/// Names past this many are measured and capped only as part of the whole.
const NAMES: usize = 32;

/// Something about an input that can grow: a size, or the values of one name.
#[derive(Clone, Debug)]
pub struct Quantity {
    pub id: QuantityId,
    pub name: String,
    pub kind: QuantityKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuantityId(usize);

impl QuantityId {
    /// The first variable of its name.
    pub fn var(self) -> VarId {
        VarId(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuantityKind {
    /// A count, or the length of a string.
    Size,
    Edges,
    /// It is measured by its distance from the simplest value that is allowed.
    Value,
}

/// A magnitude for each quantity: what an input has, or the most that it may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Magnitudes {
    each: [u64; NAMES],
    /// The largest size. Counts of tests and of edges are left out, as they are from `--size`.
    pub size: u64,
}

impl Magnitudes {
    pub const UNLIMITED: Self = Self { each: [u64::MAX; NAMES], size: u64::MAX };

    pub fn get(&self, QuantityId(at): QuantityId) -> u64 {
        self.each[at]
    }

    pub fn set(&mut self, QuantityId(at): QuantityId, magnitude: u64) {
        self.each[at] = magnitude;
    }

    /// As a cap, for the first variable of a name.
    pub fn cap_of(&self, var: VarId) -> i128 {
        self.each.get(var.0).filter(|&&cap| cap < u64::MAX).map_or(i128::MAX, |&cap| cap.into())
    }

    /// Whether each is within `caps`, or at least no larger than it was `before`.
    pub fn keep_to(&self, caps: &Self, before: &Self) -> bool {
        self.size <= caps.size.max(before.size)
            && (0..NAMES).all(|at| self.each[at] <= caps.each[at].max(before.each[at]))
    }

    fn raise(&mut self, var: VarId, magnitude: u64) {
        if let Some(known) = self.each.get_mut(var.0) {
            *known = magnitude.max(*known);
        }
    }
}

/// Those that `--set` has narrowed are left out: the user has chosen their range.
pub fn quantities(ast: &Ast) -> Vec<Quantity> {
    let vars = ast.vars.iter().take(NAMES).enumerate();
    let free = vars
        .filter(|(at, var)| var.first_of_name.0 == *at && !var.range.is_constant && var.narrowed.is_none());
    let quantities = free.filter_map(|(at, var)| {
        let (kind, name) = match var.purpose {
            Purpose::Size => (QuantityKind::Size, var.name.clone()),
            Purpose::EdgeCount => (QuantityKind::Edges, var.name.clone()),
            Purpose::Value if var.has_free_length() => (QuantityKind::Size, format!("len({})", var.name)),
            Purpose::Value if var.range.narrowable.is_some() && !var.is_text() => {
                (QuantityKind::Value, var.name.clone())
            }
            Purpose::Value | Purpose::TestCount | Purpose::Counter => return None,
        };
        Some(Quantity { id: QuantityId(at), name, kind })
    });
    quantities.collect()
}

pub fn magnitudes(ast: &Ast, tree: &Tree) -> Magnitudes {
    let mut found = Magnitudes { each: [0; NAMES], size: 0 };
    let clamped = |magnitude: u128| u64::try_from(magnitude).unwrap_or(u64::MAX);
    for (at, atom) in tree.atoms.iter().enumerate().filter(|(_, atom)| atom.kind == AtomKind::Number) {
        let Var { purpose, range: VarRange { ends_range, .. }, .. } = ast.vars[atom.var.0];
        let origin = match purpose {
            // In `l <= r`, the least that r may be is l.
            Purpose::Value if ends_range && at > 0 => {
                tree.atom(AtomId(at as u32 - 1)).value.max(atom.range.clamp(0))
            }
            Purpose::Value => atom.range.clamp(0),
            Purpose::Size | Purpose::EdgeCount | Purpose::TestCount | Purpose::Counter => 0,
        };
        let magnitude = clamped(atom.value.abs_diff(origin));
        found.raise(atom.var, magnitude);
        found.size = found.size.max(if purpose == Purpose::Size { magnitude } else { 0 });
    }
    let has_free_length = |count: Atom| count.kind == AtomKind::Length;
    for (id, list) in tree.lists().filter(|(id, _)| tree.tests != Some(*id)) {
        if list.count().is_some_and(|count| has_free_length(tree.atom(count))) {
            let elements = tree.children(id);
            found.size = found.size.max(elements.len() as u64);
            if let Some(&Node::Atom(first)) = elements.first() {
                found.raise(tree.atom(first).var, elements.len() as u64);
            }
        }
    }
    found
}
