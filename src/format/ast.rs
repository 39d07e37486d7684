//! A parsed format: a flat list of steps for each block, with every name resolved.

use std::ops::Range;

use super::constructs::Construct;
use super::env::Env;
use super::expr::{EvalError, Expr, Measure, Op};
use super::syntax::construct::Shape;
use crate::model::Interval;

/// Bytes of the format file.
pub type Span = Range<usize>;

/// Variables are numbered in the order of the file, which is the order in which they get values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VarId(pub usize);

/// Numbers the `sum` lines from 1. Total 0 is the size of the case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SumId(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Var {
    pub name: String,
    pub purpose: Purpose,
    pub role: Role,
    /// Whether it is an array or a string that a later line takes members from.
    pub is_searched: bool,
    /// Whether it is a collection of single values whose members an expression asks about.
    pub is_ordered: bool,
    pub is_integer: bool,
    /// Whether it is an integer past 128 bits.
    pub is_huge: bool,
    /// Whether it is a string, and one whose length no other value fixes.
    pub is_text: bool,
    pub has_free_length: bool,
    /// Whether it is one value whose bounds allow no other.
    pub is_constant: bool,
    /// Whether a later step depends on it.
    pub mentioned: bool,
    /// Whether an expression names it, which a relation such as `l <= r` does not.
    pub is_operand: bool,
    pub measures: Vec<Measure>,
    /// The variable in its upper bound: it may be an index into what that one counts.
    pub ceiling: Option<VarId>,
    /// Whether it is in the upper bound of a size.
    pub bounds_size: bool,
    /// Whether its lower bound is at most 0, so that as an index it may count from 0.
    pub from_zero: bool,
    /// Whether the variable just before it is its lower bound.
    pub ends_range: bool,
    /// The first variable of its name. Those of one name are drawn in one style, and shrunk together.
    pub first_of_name: VarId,
    /// The decimals of what `--set` would narrow: a number's value, or a string's length.
    pub narrowable: Option<u32>,
    /// The range given by `--set`, which affects only generating.
    pub narrowed: Option<Interval>,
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

impl Var {
    pub fn is_collection(&self) -> bool {
        matches!(self.role, Role::Set | Role::Multiset)
    }

    /// Whether lines that use it depend on more of the input than their own values.
    pub fn is_state(&self) -> bool {
        self.role != Role::Input || self.is_searched
    }
}

pub type Block = Vec<Step>;

#[derive(Clone, Debug)]
pub struct Step {
    pub construct: Construct,
    pub span: Span,
    /// Whether it stands inside literal text, so that no space comes before it.
    pub joined: bool,
    /// Variables below this one have their values when the step starts.
    pub first_var: VarId,
    /// The variables that it uses directly.
    pub uses: Vec<VarId>,
    /// The collections and running values that it changes, and that outlast it.
    pub changes: Vec<VarId>,
}

#[derive(Clone, Debug)]
pub struct Extent {
    pub counter: Option<VarId>,
    pub first: Expr,
    pub last: Expr,
}

impl Step {
    pub fn shape(&self) -> Shape<'_> {
        self.construct.operations().shape()
    }

    /// The variable that this step gives a value for the rest of its block.
    pub fn declares(&self) -> Option<VarId> {
        match self.shape() {
            Shape::Item(var, _) | Shape::Lines(var) => Some(var),
            Shape::Unwritten | Shape::Fixed(_) | Shape::Block | Shape::Loop { .. } => None,
        }
    }

    /// The name that this step makes visible, whether or not its value is in the input.
    pub fn binds(&self) -> Option<VarId> {
        match &self.construct {
            Construct::Update(update) if update.is_declaration => Some(update.var),
            _ => self.declares(),
        }
    }
}

impl Extent {
    pub fn up_to(last: Expr) -> Self {
        Self { counter: None, first: Expr::Const(1), last }
    }

    /// The first index, and how many there are.
    pub fn resolve(&self, env: &Env) -> Result<(i128, usize), EvalError> {
        let first = self.first.eval(env)?;
        let count = Op::Add.apply(Op::Sub.apply(self.last.eval(env)?, first)?, 1)?;
        if count < 0 && self.counter.is_none() {
            return Err(EvalError::NegativeCount(count));
        }
        Ok((first, to_count(count)))
    }

    pub fn visit(&self, env: &mut Env, first: i128, position: usize) {
        if let Some(counter) = self.counter {
            env.set(counter, first + position as i128);
        }
    }
}

pub fn to_count(value: i128) -> usize {
    usize::try_from(value.max(0)).unwrap_or(usize::MAX)
}
