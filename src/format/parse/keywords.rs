//! How a word introduces a construct. The words themselves are in `constructs/mod.rs`.

use super::parser::{Parser, Result};
use crate::format::ast::{Block, Construct, Step};
use crate::format::error::Span;

/// A word that introduces a construct, with the function that parses the rest.
pub enum Keyword {
    /// The first word of a line.
    Line(&'static str, LineForm, ParseLine),
    /// The first word after the colon of an item.
    Item(&'static str, fn(&mut Parser, &Item) -> Result<Construct>),
}

pub type ParseLine = fn(&mut Parser, &mut Statement) -> Result<Step>;

/// Keywords are not reserved, so a first word is a keyword only on a line of the right form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineForm {
    /// The line's first colon ends it, and indented lines follow.
    Block,
    NoColon,
    /// A number, a name or a bracket follows the word.
    Operand,
    /// A count and one of these words follow the word, with no colon among them, as in `polygon n convex`.
    Naming(&'static [&'static str]),
    /// The word is the whole line.
    Alone,
}

/// A line that starts with a keyword.
pub struct Statement<'a> {
    pub word: &'a str,
    pub indent: &'a str,
    /// The steps of each earlier line of its block.
    pub earlier: &'a mut Vec<Block>,
}

/// A name whose kind starts with a keyword.
pub struct Item<'a> {
    pub name: &'a str,
    pub span: Span,
    /// The steps of its line so far.
    pub earlier: &'a [Step],
}
