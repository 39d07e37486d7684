//! Indented blocks, and which kind of line each line is.

use super::construct::{Keyword, LineForm, ParseLine, Shape, Statement};
use super::cursor::leading_name;
use super::lines::{self, Line};
use super::{Parser, Result};
use crate::format::ast::{Block, Step, VarId};
use crate::format::constructs::Construct;
use crate::format::error::Diagnostic;
use crate::text::closest;

impl<'s> Parser<'s> {
    /// The lines from the next one on that share its indentation; one entry for each.
    pub fn statements(&mut self, are_alternatives: bool) -> Result<Vec<Block>> {
        let indent = self.lines.last().map_or("", |line| line.indent);
        let visible = self.scope.len();
        let mut statements: Vec<Block> = Vec::new();
        while let Some(line) = self.next_line_at(indent)? {
            self.line = line.span.clone();
            self.within(line.span, |parser| parser.statement(indent, &mut statements))?;
            if are_alternatives {
                self.scope.truncate(visible);
            }
        }
        self.scope.truncate(visible);
        Ok(statements)
    }

    fn next_line_at(&mut self, indent: &str) -> Result<Option<Line<'s>>> {
        let Some(line) = self.lines.last() else { return Ok(None) };
        if line.indent == indent {
            return Ok(self.lines.pop());
        }
        if indent.starts_with(line.indent) && self.depth > 0 {
            return Ok(None);
        }
        let hint = match line.indent.starts_with(indent) || indent.starts_with(line.indent) {
            true => "indent the lines of a block equally, under a line that ends with a colon",
            false => "tabs and spaces are mixed here; use one or the other",
        };
        Err(Diagnostic::new(line.span.clone(), "this line's indentation matches no block").hint(hint))
    }

    pub fn body(&mut self, indent: &str, are_alternatives: bool) -> Result<Vec<Block>> {
        match self.lines.last() {
            Some(line) if line.indent.len() > indent.len() && line.indent.starts_with(indent) => {
                self.first_var = VarId(self.vars.len());
                self.nested(|parser| parser.statements(are_alternatives))
            }
            _ => Err(Diagnostic::new(self.line.clone(), "this block is empty")
                .hint("indent its lines under it, with the same kind of white space")),
        }
    }

    fn statement(&mut self, indent: &str, statements: &mut Vec<Block>) -> Result<()> {
        let word = leading_name(self.rest());
        let after = self.rest()[word.len()..].trim_start();
        let colon = lines::find(self.source, &self.cursor, ':');
        let (keyword, visible) = (line_keywords().find(|(keyword, ..)| *keyword == word), self.scope.len());
        let (end, comma) = (self.cursor.end, lines::find(self.source, &self.cursor, ','));
        let has_form = |form| match form {
            LineForm::Block => colon == Some(end - 1),
            LineForm::NoColon => colon.is_none() && (word != "require" || comma.is_none()),
            LineForm::Operand => after.starts_with(|c: char| c.is_alphanumeric() || c == '(' || c == '_'),
            LineForm::Naming(traits) => {
                let head = after.split(',').next().filter(|head| !head.contains(':')).unwrap_or_default();
                head.split_whitespace().skip(1).any(|word| traits.contains(&word))
            }
            LineForm::Alone => after.is_empty(),
        };
        let steps = match keyword {
            Some((_, form, parse)) if has_form(form) && self.eat(word) => {
                let step = parse(self, &mut Statement { word, indent, earlier: statements })?;
                self.scope.truncate(visible);
                vec![step]
            }
            _ => self.items().map_err(|error| match (colon, keyword) {
                (Some(colon), _) if colon + 1 == self.line.end => error.hint(hint_for(word)),
                (Some(_), Some((_, LineForm::Block, _))) => {
                    error.hint("a block's lines go under it, indented")
                }
                _ => error,
            })?,
        };
        statements.push(steps);
        Ok(())
    }

    /// Parses what stands between the keyword that opens a block and its colon.
    pub fn header<T>(&mut self, word: &str, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.cursor.start = self.cursor.end;
        self.within(self.line.start + word.len()..self.line.end - 1, parse)
    }
}

fn line_keywords() -> impl Iterator<Item = (&'static str, LineForm, ParseLine)> {
    Construct::keywords().filter_map(|keyword| match *keyword {
        Keyword::Line(word, form, parse) => Some((word, form, parse)),
        Keyword::Item(..) => None,
    })
}

pub fn similar_keyword(word: &str) -> Option<&'static str> {
    closest(word, line_keywords().map(|(keyword, ..)| keyword)).filter(|_| word.len() > 2)
}

/// Help for a line that starts with `word` and makes no sense.
pub fn hint_for(word: &str) -> String {
    let similar = similar_keyword(word);
    match (line_keywords().find(|(keyword, ..)| *keyword == word), similar) {
        (Some((_, LineForm::Block, _)), _) => "a line that opens a block ends with a colon".into(),
        (Some((_, LineForm::NoColon, _)), _) => format!("a `{word}` line has no colon"),
        (None, Some(keyword)) => format!("did you mean `{keyword}`?"),
        _ if ["odd", "even", "prime"].contains(&word) => {
            format!("a property follows a range with no comma, as in `n: 1..100 {word}`")
        }
        _ if ["for", "while", "loop"].contains(&word) => "write `repeat n:`, or `repeat i in 1..n:`".into(),
        _ => format!("write its range after a colon, as in `{word}: 1..10`; literal text goes in quotes"),
    }
}

/// Refuses anything after `until eof`, which could never be read.
pub fn check_endings(mut steps: &mut [Step], is_last: bool) -> Result<()> {
    while let Some(step) = steps.split_off_first_mut() {
        let mut is_last = is_last && steps.iter().all(|next| matches!(next.shape(), Shape::Unwritten));
        if let Shape::Loop { ends_input, .. } = step.shape() {
            if ends_input && !is_last {
                return Err(Diagnostic::new(step.span.clone(), "more input follows `until eof`")
                    .hint("end the block with a closing line instead, as in `until \"0\"`"));
            }
            is_last = false;
        }
        step.construct
            .operations_mut()
            .bodies()
            .into_iter()
            .try_for_each(|body| check_endings(body, is_last))?;
    }
    Ok(())
}
