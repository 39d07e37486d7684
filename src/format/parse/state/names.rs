//! What the parser knows of the names that are not in the input.

use std::collections::BTreeMap;

use crate::format::ast::Extent;
use crate::format::error::Span;
use crate::format::expr::VarId;
use crate::format::limits;
use crate::format::parse::terms::{Term, Type};
use crate::format::values::{Domain, code};
use crate::model::Interval;

#[derive(Default)]
pub struct Names {
    /// What earlier passes and this one have learnt.
    pub learnt: Sorts,
    /// What to take a variable for, if it is only ever given quoted text.
    pub fallbacks: Sorts,
    pub declarations: BTreeMap<VarId, Declaration>,
    pub aliases: BTreeMap<VarId, Alias>,

    /// The dimensions of each array.
    pub extents: BTreeMap<VarId, Vec<Extent>>,
    /// The place of the latest `in` that has no bounds, and how many names have shared it.
    pub clause: (usize, usize),
}

pub struct Declaration {
    pub span: Span,
    /// What it holds, if that was known when it was declared.
    pub sorts: Option<Vec<Sort>>,
}

/// A `let` whose expression can stand in its place, since no update can change its value.
#[derive(Clone)]
pub struct Alias {
    pub term: Term,
    pub uses: Vec<VarId>,
    pub operators: usize,
}

impl Names {
    /// What the next pass should start from, or `None` if this one knew all there is to know.
    pub fn next_pass(&self, before: &Sorts) -> Option<Sorts> {
        let mut next = self.learnt.clone();
        if next == *before {
            next.0 = self.fallbacks.0.clone().into_iter().chain(next.0).collect();
        }
        (next != *before).then_some(next)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sort {
    pub ty: Type,
    /// Whether it is a whole string or array.
    pub is_sequence: bool,
    /// The characters or words that occur.
    pub symbols: Domain,
}

impl Sort {
    pub fn text(literal: &str) -> Self {
        let mut symbols = Domain::default();
        literal.chars().for_each(|character| symbols.add(Interval::point(code(character))));
        Self { ty: Type::Character, is_sequence: true, symbols }
    }

    /// Takes in another, unless the two cannot be in one place.
    pub fn merge(&mut self, other: &Self) -> Option<()> {
        self.ty = match (self.ty, other.ty) {
            _ if self.is_sequence != other.is_sequence => return None,
            (Type::Number { decimals }, Type::Number { decimals: more }) if !self.is_sequence => {
                Type::Number { decimals: decimals.max(more).min(limits::DECIMALS) }
            }
            (own, other) if own == other => own,
            _ => return None,
        };
        other.symbols.ranges().iter().for_each(|&range| self.symbols.add(range));
        Some(())
    }

    pub fn describe(&self) -> &'static str {
        match (self.ty, self.is_sequence) {
            (Type::Character, true) => "a string",
            (_, true) => "an array",
            (Type::Character, _) => "a character",
            (Type::Word, _) => "a word",
            _ => "a number",
        }
    }
}

/// The sort of each value of a member, or of a running value, by the place of its declaration.
#[derive(Clone, Default, PartialEq)]
pub struct Sorts(pub BTreeMap<usize, Vec<Sort>>);
