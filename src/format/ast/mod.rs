//! A parsed format: a flat list of steps for each block, with every name resolved.
//!
//! The types here are data, with the few methods that several passes need to agree on, such as the values
//! that some bounds allow. Each pass (`read`, `forecast`, `generate`, `rewrite`) has one `match` on
//! `Construct`.

mod array;
mod brackets;
mod branches;
mod cell;
mod extent;
mod graph;
mod grid;
mod huge;
mod kind;
mod literal;
mod member;
mod member_rule;
mod parents;
mod polygon;
mod quantifier;
mod rearrangement;
mod repeat;
mod require;
mod single;
mod step;
mod sum;
mod table_traits;
mod text;
mod update;

pub use self::array::{Array, Table};
pub use self::brackets::{Brackets, Next, Room};
pub use self::branches::{Conditional, OneOf};
pub use self::cell::{Axis, Cell};
pub use self::extent::Extent;
pub use self::graph::Graph;
pub use self::grid::Grid;
pub use self::huge::{Allowed, Bound, Huge, SHORT, digit_weight, short_part};
pub use self::kind::{Kind, Scalar, Spacing};
pub use self::literal::Literal;
pub use self::member::Member;
pub use self::member_rule::MemberRule;
pub use self::parents::{Parents, Root, cycle_ends};
pub use self::polygon::{Polygon, TOO_FAR};
pub use self::quantifier::{Indexes, Quantifier};
pub use self::rearrangement::{Pool, Rearrangement, Supply};
pub use self::repeat::{Column, Count, Repeat, RepeatKey};
pub use self::require::{Require, required_conditions};
pub use self::single::Single;
pub use self::step::{Block, Construct, Shape, Step};
pub use self::sum::{Addend, Sum, SumId};
pub use self::table_traits::{FixedCells, TableTraits, places};
pub use self::text::{Part, Rule, Text};
pub use self::update::{Action, Update};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::Var;
use crate::text::{line_number, shorten};

#[derive(Clone, Debug)]
pub struct Ast {
    /// Only names the file in messages.
    pub path: String,
    pub source: String,
    pub body: Block,
    pub vars: Vec<Var>,
    /// The quoted words that values can be.
    pub words: Vec<String>,
    /// How many `sum` lines there are.
    pub sums: usize,
    /// The place of each `sum` line that has a lower limit.
    pub floors: Vec<(SumId, Span)>,
    /// Whether any line depends on a collection or a running value.
    pub has_state: bool,
    pub warnings: Vec<Diagnostic>,
    /// A place that could be read in several ways, so that generated cases must be read back.
    pub ambiguity: Option<Span>,
}

impl Ast {
    /// The line at a place, after its file and its number.
    pub fn quote_line(&self, span: &Span) -> String {
        let number = line_number(self.source.as_bytes(), span.start);
        let line = self.source.lines().nth(number - 1).unwrap_or_default();
        format!("{}:{number}: {}", self.path, shorten(line.trim(), 100))
    }
}
