//! How each construct is read.

pub mod array;
pub mod cell;
pub mod graph;
pub mod grid;
pub mod huge;
pub mod one_of;
pub mod parents;
pub mod polygon;
pub mod rearrangement;
pub mod repeat;
pub mod simple;
pub mod single;
pub mod sum;
pub mod table;

use super::reader::{Reader, Result};
use crate::format::ast::Construct;

/// Takes a construct's text from the input, checks it, and writes it to the reader's layout.
pub fn read(reader: &mut Reader, construct: &Construct) -> Result<()> {
    match construct {
        Construct::Single(it) => single::read(reader, it),
        Construct::Huge(it) => huge::read(reader, it),
        Construct::Array(it) => array::read(reader, it),
        Construct::Table(it) => table::read(reader, it),
        Construct::Grid(it) => grid::read(reader, it),
        Construct::Cell(it) => cell::read(reader, it),
        Construct::Parents(it) => parents::read(reader, it),
        Construct::Rearrangement(it) => rearrangement::read(reader, it),
        Construct::Literal(it) => simple::literal(reader, it),
        Construct::Repeat(it) => repeat::read(reader, it),
        Construct::Conditional(it) => simple::conditional(reader, it),
        Construct::OneOf(it) => one_of::read(reader, it),
        Construct::Graph(it) => graph::read(reader, it),
        Construct::Polygon(it) => polygon::read(reader, it),
        Construct::Sum(it) => sum::sum(reader, it),
        Construct::Addend(it) => sum::addend(reader, it),
        Construct::Require(it) => simple::require(reader, it),
        Construct::Quantifier(it) => simple::quantifier(reader, it),
        Construct::MemberRule(it) => simple::member_rule(reader, it),
        Construct::Update(it) => simple::update(reader, it),
        Construct::EndLine => reader.end_line(),
    }
}
