//! Indented blocks, and which kind of line each line is.

use super::constructs::KEYWORDS;
use super::items;
use super::keywords::{Keyword, LineForm, ParseLine, Statement};
use super::parser::{Parser, Result};
use crate::format::ast::{Block, Shape, Step};
use crate::format::error::Diagnostic;
use crate::format::expr::VarId;
use crate::format::lex::Line;
use crate::text::closest;

/// The lines from the next one on that share its indentation; one entry for each.
pub fn statements(parser: &mut Parser, are_alternatives: bool) -> Result<Vec<Block>> {
    let indent = parser.lines.last().map_or("", |line| line.indent);
    let visible = parser.scope.visible.len();
    let mut statements: Vec<Block> = Vec::new();
    while let Some(line) = next_line_at(parser, indent)? {
        parser.line = line.span.clone();
        parser.within(line.span, |parser| statement(parser, indent, &mut statements))?;
        if are_alternatives {
            parser.scope.visible.truncate(visible);
        }
    }
    parser.scope.visible.truncate(visible);
    Ok(statements)
}

fn next_line_at<'s>(parser: &mut Parser<'s>, indent: &str) -> Result<Option<Line<'s>>> {
    let Some(line) = parser.lines.last() else { return Ok(None) };
    if line.indent == indent {
        return Ok(parser.lines.pop());
    }
    if indent.starts_with(line.indent) && parser.depth > 0 {
        return Ok(None);
    }
    let hint = match line.indent.starts_with(indent) || indent.starts_with(line.indent) {
        true => "indent the lines of a block equally, under a line that ends with a colon",
        false => "tabs and spaces are mixed here; use one or the other",
    };
    Err(Diagnostic::new(line.span.clone(), "this line's indentation matches no block").hint(hint))
}

pub fn indented(parser: &mut Parser, indent: &str, are_alternatives: bool) -> Result<Vec<Block>> {
    match parser.lines.last() {
        Some(line) if line.indent.len() > indent.len() && line.indent.starts_with(indent) => {
            parser.scope.first_var = VarId(parser.scope.vars.len());
            parser.nested(|parser| statements(parser, are_alternatives))
        }
        _ => Err(Diagnostic::new(parser.line.clone(), "this block is empty")
            .hint("indent its lines under it, with the same kind of white space")),
    }
}

fn statement(parser: &mut Parser, indent: &str, statements: &mut Vec<Block>) -> Result<()> {
    let word = parser.cursor.peek_name();
    let after = parser.cursor.after_next();
    let colon = parser.cursor.separator(':');
    let (keyword, visible) =
        (line_keywords().find(|(keyword, ..)| *keyword == word), parser.scope.visible.len());
    let (end, comma) = (parser.cursor.end, parser.cursor.separator(','));
    let has_form = |form| match form {
        LineForm::Block => colon == Some(end - 1),
        LineForm::NoColon => colon.is_none() && (word != "require" || comma.is_none()),
        LineForm::Operand => after.sees_operand() || after.sees("("),
        LineForm::Naming(traits) => {
            let head = after.rest().split(',').next().filter(|head| !head.contains(':')).unwrap_or_default();
            head.split_whitespace().skip(1).any(|word| traits.contains(&word))
        }
        LineForm::Alone => after.is_done(),
    };
    let steps = match keyword {
        Some((_, form, parse)) if has_form(form) && parser.cursor.eat(word) => {
            let step = parse(parser, &mut Statement { word, indent, earlier: statements })?;
            parser.scope.visible.truncate(visible);
            vec![step]
        }
        _ => items::parse(parser).map_err(|error| match (colon, keyword) {
            (Some(colon), _) if colon + 1 == parser.line.end => error.hint(hint_for(word)),
            (Some(_), Some((_, LineForm::Block, _))) => error.hint("a block's lines go under it, indented"),
            _ => error,
        })?,
    };
    statements.push(steps);
    Ok(())
}

fn line_keywords() -> impl Iterator<Item = (&'static str, LineForm, ParseLine)> {
    KEYWORDS.iter().filter_map(|keyword| match *keyword {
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
        step.construct.bodies_mut().into_iter().try_for_each(|body| check_endings(body, is_last))?;
    }
    Ok(())
}
