//! What a statement says of the input, in terms of its values.

pub mod clauses;
pub mod conditions;
pub mod hints;
pub mod names;
mod promises;
mod relations;

use std::collections::BTreeSet;

use self::names::Path;
use super::formula::term::{Name, Term, ValueId};
use crate::infer::outline::Trait;

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// The value is a string, even where it has only digits.
    Text(ValueId),
    /// A name that is not in the input stands for this, as `n` may for `len(s)`.
    Alias(Name, Term),
    /// On a number, or on the length of a string.
    Bound(ValueId, Side, Term),
    /// An upper bound that follows from another rule, for a value that has none of its own.
    Implied(ValueId, Term),
    /// The number is in one of these ranges.
    Among(ValueId, Vec<(Term, Term)>),
    Words(ValueId, Vec<String>),
    Class(ValueId, BTreeSet<char>),
    /// The characters that a string may start with. Without a class, it is any of its own but `0`.
    Head(ValueId, Option<BTreeSet<char>>),
    PowerOfTwo(ValueId),
    /// The first value is at least so much above what the second was on the row before.
    Follows(ValueId, ValueId, i128),
    /// The fewest and the most.
    Decimals(ValueId, u32, u32),
    /// The modulus and the remainder.
    Remainder(ValueId, i128, i128),
    /// Of its own indexes, counted from this number.
    Permutation(ValueId, i128),
    /// Each number of its range occurs so many times.
    Each(ValueId, i128),
    PermutationOf(ValueId, ValueId),
    /// The array holds the parents of all vertices but the first.
    Parents(ValueId),
    Trait(ValueId, Trait),
    /// Of the rows of a block.
    Block(Path, Trait),
    Require(Term),
    /// The condition holds at some index of its array.
    RequireAny(Term),
    /// Some query has this tag.
    HasKind(String),
    /// A condition on a total over the block.
    Total(Path, Term),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Low,
    High,
}

/// Rules that stand or fall together when the samples test them.
#[derive(Clone, Debug)]
pub struct Claim {
    pub rules: Vec<Rule>,
    pub sentence: usize,
    /// The sentence only suggests it, so nothing is amiss if the samples refute it.
    pub is_hint: bool,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Low { Self::High } else { Self::Low }
    }
}

impl Claim {
    /// The end of a value's range that it gives, if it is a bound.
    pub fn end(&self) -> Option<(ValueId, Side)> {
        if let [Rule::Bound(id, side, _)] = self.rules[..] { Some((id, side)) } else { None }
    }
}
