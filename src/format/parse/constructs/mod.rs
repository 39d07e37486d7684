//! The grammar of each construct, and the words that introduce them.

pub mod array;
pub mod cell;
pub mod columns;
pub mod conditional;
pub mod graph;
pub mod grid;
pub mod huge;
pub mod member;
pub mod member_rule;
pub mod one_of;
pub mod parents;
pub mod polygon;
pub mod quantifier;
pub mod rearrangement;
pub mod repeat;
pub mod require;
pub mod single;
pub mod sum;
pub mod table;

use super::keywords::{Item, Keyword, LineForm};
use super::parser::{Parser, Result};
use crate::format::ast::Construct;
use crate::format::error::Diagnostic;

/// A misspelt word that is equally near to two keywords is taken for the earlier one. The constructs that are
/// not here are recognised by their punctuation, in `items.rs`.
pub const KEYWORDS: &[Keyword] = &[
    Keyword::Line("repeat", LineForm::Block, repeat::parse),
    Keyword::Line("tests", LineForm::Block, repeat::parse),
    Keyword::Line("oneof", LineForm::Block, one_of::parse),
    Keyword::Line("if", LineForm::Block, conditional::parse),
    Keyword::Line("elif", LineForm::Block, conditional::parse),
    Keyword::Line("else", LineForm::Block, conditional::parse),
    Keyword::Line("require", LineForm::NoColon, require::parse),
    Keyword::Line("sum", LineForm::NoColon, sum::parse),
    Keyword::Line("blank", LineForm::Alone, |parser, _| Ok(parser.line_step())),
    Keyword::Line("tree", LineForm::Operand, graph::parse),
    Keyword::Line("graph", LineForm::Operand, graph::parse),
    Keyword::Line("polygon", LineForm::Naming(polygon::TRAITS), polygon::parse),
    Keyword::Item("perm", perm_without_length),
    Keyword::Item("grid", grid::parse),
    Keyword::Item("cell", cell::parse),
    Keyword::Item("parents", parents_without_length),
    Keyword::Item("each", |parser, item| rearrangement::each(parser, item.name, None)),
];

/// With a length, as in `p[n]: perm`, the item is an array and does not come here.
fn perm_without_length(parser: &mut Parser, item: &Item) -> Result<Construct> {
    if parser.cursor.eat("of") {
        return rearrangement::of(parser, item.name, None);
    }
    Err(Diagnostic::new(item.span.clone(), "a permutation needs a length")
        .hint(format!("write `{}[n]: perm`", item.name)))
}

fn parents_without_length(_: &mut Parser, item: &Item) -> Result<Construct> {
    Err(Diagnostic::new(item.span.clone(), "a list of parents needs a length")
        .hint(format!("write `{}[n]: parents root 0`", item.name)))
}
