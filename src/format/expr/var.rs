//! What a format says about each of its names.

use super::expression::Measure;
use crate::model::Interval;

/// Variables are numbered in the order of the file, which is the order in which they get values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VarId(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Var {
    pub name: String,
    /// The first variable of its name. Those of one name are drawn in one style, and shrunk together.
    pub first_of_name: VarId,
    pub role: Role,
    pub content: Content,
    pub purpose: Purpose,
    pub range: VarRange,
    pub usage: Usage,
    /// The range given by `--set`, which affects only generating.
    pub narrowed: Option<Interval>,
}

/// Where a variable gets its value from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Input,
    /// A `let`.
    Named,
    /// A `var`.
    Running,
    Set,
    Multiset,
}

/// What a variable holds, as far as anything outside its own construct needs to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    /// One integer that fits in 128 bits.
    Integer,
    /// One integer that may not.
    Huge,
    /// A string, or an array of strings. Its length is free unless other values fix it.
    Text { has_free_length: bool },
    #[default]
    Other,
}

/// What a variable is used for. If it has several uses, the last in this list counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    #[default]
    Value,
    TestCount,
    EdgeCount,
    Size,
    Counter,
}

/// What a variable's own bounds say about it.
#[derive(Clone, Copy, Debug, Default)]
pub struct VarRange {
    /// Whether it is one value whose bounds allow no other.
    pub is_constant: bool,
    /// The variable in its upper bound: it may be an index into what that one counts.
    pub ceiling: Option<VarId>,
    /// Whether its lower bound is at most 0, so that as an index it may count from 0.
    pub from_zero: bool,
    /// Whether the variable just before it is its lower bound.
    pub ends_range: bool,
    /// The decimals of what `--set` would narrow: a number's value, or a string's length.
    pub narrowable: Option<u32>,
}

/// What the later lines do with a variable. Work that none of them needs is skipped.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// Whether any later step depends on it.
    pub mentioned: bool,
    /// Whether an expression names it, which a relation such as `l <= r` does not.
    pub is_operand: bool,
    /// Whether it is in the upper bound of a size.
    pub bounds_size: bool,
    /// Whether it is an array or a string that a later line takes members from.
    pub is_searched: bool,
    /// Whether it is a collection of single values whose members an expression asks about.
    pub is_ordered: bool,
    /// What expressions ask of its contents, such as `sum(a)`.
    pub measures: Vec<Measure>,
}

impl Var {
    pub fn is_integer(&self) -> bool {
        self.content == Content::Integer
    }

    pub fn is_huge(&self) -> bool {
        self.content == Content::Huge
    }

    pub fn is_text(&self) -> bool {
        matches!(self.content, Content::Text { .. })
    }

    pub fn has_free_length(&self) -> bool {
        self.content == Content::Text { has_free_length: true }
    }

    pub fn is_collection(&self) -> bool {
        matches!(self.role, Role::Set | Role::Multiset)
    }

    /// Whether lines that use it depend on more of the input than their own values.
    pub fn is_state(&self) -> bool {
        self.role != Role::Input || self.usage.is_searched
    }
}
