//! What is known while a format is parsed. The grammar itself is in free functions that take a `Parser`.

use super::notes::Notes;
use super::scope::{Declared, Scope};
use super::state::names::Names;
use super::terms::Type;
use crate::format::ast::{Construct, Step};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Content, Var, VarId};
use crate::format::lex::{Cursor, Line};
use crate::format::limits;

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

#[derive(Default)]
pub struct Parser<'s> {
    /// What is left of the stretch being parsed.
    pub cursor: Cursor<'s>,
    pub line: Span,
    /// The lines still to parse, the next one last.
    pub lines: Vec<Line<'s>>,
    pub scope: Scope,
    pub state: Names,
    pub notes: Notes,
    /// How deep the current block or bracket is, and how many operators the current expression has.
    pub depth: usize,
    pub operators: usize,
}

impl<'s> Parser<'s> {
    pub fn new(source: &'s str, lines: Vec<Line<'s>>) -> Self {
        Self { cursor: Cursor { source, start: 0, end: 0 }, lines, ..Self::default() }
    }

    /// Makes a step of what has been parsed since the last one.
    pub fn step(&mut self, construct: Construct, span: Span) -> Step {
        let mut uses = std::mem::take(&mut self.scope.uses);
        uses.sort();
        uses.dedup();
        let first_var = std::mem::replace(&mut self.scope.first_var, VarId(self.scope.vars.len()));
        Step { construct, span, joined: false, first_var, uses, changes: Vec::new() }
    }

    /// A step that holds the place of the current line. A block takes it before parsing its body moves on to other
    /// lines, and then puts in its own construct.
    pub fn line_step(&mut self) -> Step {
        self.step(Construct::EndLine, self.line.clone())
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.cursor.at_most(self.depth + 1, limits::NESTING, "levels of nesting")?;
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses all of `span` with `parse`, then returns to where the cursor was.
    pub fn within<T>(&mut self, span: Span, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let inner = self.cursor.over(span);
        let outer = std::mem::replace(&mut self.cursor, inner);
        let parsed = parse(self).and_then(|parsed| self.cursor.expect_end().map(|()| parsed));
        self.cursor = outer;
        parsed
    }

    /// Parses what stands between the keyword that opens a block and its colon.
    pub fn header<T>(&mut self, word: &str, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.cursor.start = self.cursor.end;
        self.within(self.line.start + word.len()..self.line.end - 1, parse)
    }

    pub fn declare(&mut self, name: &str, declared: Declared) -> Result<VarId> {
        self.cursor.at_most(self.scope.vars.len() + 1, limits::NAMES, "names")?;
        let var = VarId(self.scope.vars.len());
        let is_integer = declared.ty == Type::INTEGER && declared.dimensions == 0;
        let content = if is_integer { Content::Integer } else { Content::Other };
        let first_of_name = self.scope.vars.iter().position(|known| known.name == name).map_or(var, VarId);
        self.scope.vars.push(Var { name: name.into(), content, first_of_name, ..Var::default() });
        self.scope.declared.push(declared);
        self.scope.visible.push(var);
        Ok(var)
    }

    /// Passes a keyword that opens a kind, unless it is a variable's name in a bound.
    pub fn eat_kind_word(&mut self, word: &str) -> bool {
        let is_keyword = self.cursor.after_next().sees_operand();
        (is_keyword || self.scope.find(word).is_none()) && self.cursor.eat(word)
    }

    /// Parses something, and returns the variables that it uses.
    pub fn noting<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Vec<VarId>)> {
        let before = self.scope.uses.len();
        let parsed = parse(self)?;
        Ok((parsed, self.scope.uses[before..].to_vec()))
    }
}
