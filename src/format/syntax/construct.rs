//! What the parser asks of a construct.

use super::{Parser, Result};
use crate::format::ast::{Block, Span, Step, VarId};
use crate::format::constructs::Construct;
use crate::format::kinds::Kind;

pub trait Parse {
    /// The words that introduce it. One that is recognised by its punctuation has none.
    fn keywords() -> &'static [Keyword]
    where
        Self: Sized,
    {
        &[]
    }

    fn shape(&self) -> Shape<'_>;

    /// The blocks inside it, if its shape is a block or a loop.
    fn bodies(&mut self) -> Vec<&mut Block> {
        Vec::new()
    }

    /// Checks an item against the later ones of its line, once the whole line is parsed.
    fn check_in_line(&mut self, _: &Span, _later: &[Step]) -> Result<()> {
        Ok(())
    }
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
    /// A count and one of these words follow the word, with no colon among them.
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
