//! How each construct is generated.

pub mod array;
pub mod cell;
pub mod graph;
pub mod grid;
pub mod huge;
pub mod member;
pub mod member_rule;
pub mod one_of;
pub mod pace;
pub mod parents;
pub mod polygon;
pub mod rearrangement;
pub mod regions;
pub mod repeat;
pub mod simple;
pub mod single;
pub mod sum;
pub mod table;
pub mod vacancies;

use super::generator::{Generator, Result};
use crate::format::ast::{Construct, Step};

/// Draws a construct's values and writes them. `rest` holds the later steps of its block.
pub fn generate<'f>(generator: &mut Generator<'f>, construct: &'f Construct, rest: &'f [Step]) -> Result<()> {
    match construct {
        Construct::Single(it) => single::generate(generator, it, rest),
        Construct::Huge(it) => huge::generate(generator, it),
        Construct::Array(it) => array::generate(generator, it, rest),
        Construct::Table(it) => table::generate(generator, it, rest),
        Construct::Grid(it) => grid::generate(generator, it, rest),
        Construct::Cell(it) => cell::generate(generator, it),
        Construct::Parents(it) => parents::generate(generator, it),
        Construct::Rearrangement(it) => rearrangement::generate(generator, it),
        Construct::Literal(it) => simple::literal(generator, it),
        Construct::Repeat(it) => repeat::generate(generator, it, rest),
        Construct::Conditional(it) => simple::conditional(generator, it),
        Construct::OneOf(it) => one_of::generate(generator, it),
        Construct::Graph(it) => graph::generate(generator, it),
        Construct::Polygon(it) => polygon::generate(generator, it),
        Construct::Sum(it) => sum::sum(generator, it),
        Construct::Addend(it) => sum::addend(generator, it),
        Construct::Require(it) => simple::require(generator, it),
        Construct::Quantifier(it) => simple::quantifier(generator, it),
        Construct::MemberRule(it) => member_rule::generate(generator, it),
        Construct::Update(it) => simple::update(generator, it),
        Construct::EndLine => {
            generator.layout.end_line();
            Ok(())
        }
    }
}
