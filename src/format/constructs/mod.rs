//! The constructs of the language. Each has a module that parses, reads, generates, forecasts and
//! rewrites it, and one row in the table below.

pub mod array;
pub mod cell;
pub mod conditional;
pub mod graph;
pub mod grid;
pub mod huge;
pub mod literal;
pub mod member_rule;
pub mod one_of;
pub mod parents;
pub mod polygon;
pub mod quantifier;
pub mod rearrangement;
pub mod repeat;
pub mod require;
pub mod single;
pub mod state;
pub mod sum;
mod table_traits;

use super::generate::Generate;
use super::generate::forecast::Forecast;
use super::read::Read;
use super::rewrite::Rewrite;
use super::syntax::construct::{Keyword, Parse};

/// All that a construct must be able to do.
pub trait Operations: Parse + Read + Generate + Forecast + Rewrite {}

/// Makes the enum of all constructs, the dispatch to their operations and the list of their keywords.
macro_rules! constructs {
    ($($module:ident::$name:ident,)*) => {
        #[derive(Clone, Debug)]
        #[expect(clippy::large_enum_variant, reason = "a format holds few, and reads them for every value")]
        pub enum Construct {
            $($name($module::$name),)*
        }

        $(impl Operations for $module::$name {})*

        impl Construct {
            pub fn operations(&self) -> &dyn Operations {
                match self {
                    $(Self::$name(construct) => construct,)*
                }
            }

            pub fn operations_mut(&mut self) -> &mut dyn Operations {
                match self {
                    $(Self::$name(construct) => construct,)*
                }
            }

            pub fn keywords() -> impl Iterator<Item = &'static Keyword> {
                [$($module::$name::keywords(),)*].into_iter().flatten()
            }
        }
    };
}

// A misspelt word that is equally near to two keywords is taken for the earlier one.
constructs! {
    repeat::Repeat,
    one_of::OneOf,
    conditional::Conditional,
    require::Require,
    quantifier::Quantifier,
    member_rule::MemberRule,
    state::Update,
    sum::Sum,
    sum::Addend,
    literal::Literal,
    literal::EndLine,
    graph::Graph,
    single::Single,
    huge::Huge,
    array::Array,
    grid::Grid,
    cell::Cell,
    array::Table,
    parents::Parents,
    rearrangement::Rearrangement,
    polygon::Polygon,
}
