//! The steps of a block, and the list of all constructs.

use super::array::{Array, Table};
use super::branches::{Conditional, OneOf};
use super::cell::Cell;
use super::graph::Graph;
use super::grid::Grid;
use super::huge::Huge;
use super::kind::Kind;
use super::literal::Literal;
use super::member_rule::MemberRule;
use super::parents::Parents;
use super::polygon::Polygon;
use super::quantifier::Quantifier;
use super::rearrangement::Rearrangement;
use super::repeat::{Count, Repeat};
use super::require::Require;
use super::single::Single;
use super::sum::{Addend, Sum};
use super::update::Update;
use crate::format::error::Span;
use crate::format::expr::VarId;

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
#[expect(clippy::large_enum_variant, reason = "a format holds few, and reads them for every value")]
pub enum Construct {
    Single(Single),
    Huge(Huge),
    Array(Array),
    Table(Table),
    Grid(Grid),
    Cell(Cell),
    Parents(Parents),
    Rearrangement(Rearrangement),
    Literal(Literal),
    /// Follows the items of every line. On its own, it is written `blank`.
    EndLine,
    Repeat(Repeat),
    Conditional(Conditional),
    OneOf(OneOf),
    Graph(Graph),
    Polygon(Polygon),
    Sum(Sum),
    Addend(Addend),
    Require(Require),
    Quantifier(Quantifier),
    MemberRule(MemberRule),
    Update(Update),
}

/// What a construct stands for in the input.
pub enum Shape<'a> {
    /// Nothing: it is a rule about other values.
    Unwritten,
    /// The same text in every input.
    Fixed(&'a str),
    /// A part of a line that gives a variable its value. Without a kind, it is an integer.
    Item(VarId, Option<&'a Kind>),
    /// Whole lines that give a variable its value.
    Lines(VarId),
    /// At most one of its bodies, once.
    Block,
    /// Its body several times, each with new values for the variables `given`.
    Loop { given: &'a [VarId], ends_input: bool },
}

impl Step {
    pub fn shape(&self) -> Shape<'_> {
        match &self.construct {
            Construct::Single(Single { var, kind, .. })
            | Construct::Array(Array { var, kind, rows: None, .. }) => Shape::Item(*var, Some(kind)),
            Construct::Huge(Huge { var, .. })
            | Construct::Parents(Parents { var, .. })
            | Construct::Rearrangement(Rearrangement { var, .. }) => Shape::Item(*var, None),
            Construct::Cell(cell) => Shape::Item(cell.var(), None),
            Construct::Array(array) | Construct::Table(Table { array, .. }) => Shape::Lines(array.var),
            Construct::Grid(grid) => Shape::Lines(grid.var),
            Construct::Literal(literal) => Shape::Fixed(&literal.text),
            Construct::EndLine => Shape::Fixed("\n"),
            Construct::Repeat(repeat) => match &repeat.count {
                Count::Written(extent) => Shape::Loop { given: extent.counter.as_slice(), ends_input: false },
                Count::Unwritten { closing, .. } => Shape::Loop { given: &[], ends_input: closing.is_none() },
            },
            Construct::Graph(Graph { ends: given, .. }) | Construct::Polygon(Polygon { axes: given, .. }) => {
                Shape::Loop { given, ends_input: false }
            }
            Construct::Conditional(_) | Construct::OneOf(_) | Construct::Sum(_) => Shape::Block,
            Construct::Addend(_)
            | Construct::Require(_)
            | Construct::Quantifier(_)
            | Construct::MemberRule(_)
            | Construct::Update(_) => Shape::Unwritten,
        }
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

impl Construct {
    /// The blocks inside it. Only a construct whose shape is a block or a loop has any.
    pub fn bodies(&self) -> Vec<&Block> {
        match self {
            Self::Repeat(Repeat { body, .. })
            | Self::Graph(Graph { body, .. })
            | Self::Polygon(Polygon { body, .. })
            | Self::Sum(Sum { body, .. }) => vec![body],
            Self::Conditional(Conditional(branches)) => branches.iter().map(|(_, body)| body).collect(),
            Self::OneOf(one_of) => one_of.alternatives.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn bodies_mut(&mut self) -> Vec<&mut Block> {
        match self {
            Self::Repeat(Repeat { body, .. })
            | Self::Graph(Graph { body, .. })
            | Self::Polygon(Polygon { body, .. })
            | Self::Sum(Sum { body, .. }) => vec![body],
            Self::Conditional(Conditional(branches)) => branches.iter_mut().map(|(_, body)| body).collect(),
            Self::OneOf(one_of) => one_of.alternatives.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}
