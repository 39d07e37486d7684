//! How each construct is rewritten.

pub mod array;
pub mod cell;
pub mod graph;
pub mod grid;
pub mod huge;
pub mod member;
pub mod one_of;
pub mod parents;
pub mod polygon;
pub mod rearrangement;
pub mod repeat;
pub mod simple;
pub mod single;
pub mod sum;
pub mod table;

use super::rewriter::Rewriter;
use crate::format::ast::Construct;
use crate::format::tree::Node;

/// Writes a construct with the allowed values nearest to those that a draft asks for.
/// `nodes` starts with the one that was recorded when the construct was read, if it records one.
pub fn rewrite(rewriter: &mut Rewriter, construct: &Construct, nodes: &[Node]) -> Option<()> {
    match construct {
        Construct::Single(it) => single::rewrite(rewriter, it, nodes),
        Construct::Huge(it) => huge::rewrite(rewriter, it, nodes),
        Construct::Array(it) => array::rewrite(rewriter, it, nodes),
        Construct::Table(it) => table::rewrite(rewriter, it, nodes),
        Construct::Grid(it) => grid::rewrite(rewriter, it, nodes),
        Construct::Cell(it) => cell::rewrite(rewriter, it, nodes),
        Construct::Parents(it) => parents::rewrite(rewriter, it, nodes),
        Construct::Rearrangement(it) => rearrangement::rewrite(rewriter, it, nodes),
        Construct::Literal(it) => simple::literal(rewriter, it),
        Construct::Repeat(it) => repeat::rewrite(rewriter, it, nodes),
        Construct::Conditional(it) => simple::conditional(rewriter, it, nodes),
        Construct::OneOf(it) => one_of::rewrite(rewriter, it, nodes),
        Construct::Graph(it) => graph::rewrite(rewriter, it, nodes),
        Construct::Polygon(it) => polygon::rewrite(rewriter, it, nodes),
        Construct::Sum(it) => sum::sum(rewriter, it, nodes),
        Construct::Addend(it) => sum::addend(rewriter, it),
        Construct::Require(it) => simple::require(rewriter, it),
        Construct::MemberRule(it) => simple::member_rule(rewriter, it),
        Construct::Update(it) => simple::update(rewriter, it),
        Construct::EndLine => {
            rewriter.layout.end_line();
            Some(())
        }
        // It writes nothing, and the array that it speaks of was made to keep it when that was written.
        Construct::Quantifier(_) => Some(()),
    }
}
