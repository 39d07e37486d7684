//! The items of one line: names, relations and literal text, each with the kind that follows it.

use super::blocks::hint_for;
use super::constructs::{KEYWORDS, array, huge, member, single};
use super::keywords::{Item, Keyword};
use super::parser::{Parser, Result};
use super::state::updates;
use super::{ambiguity, expressions, stray_words, template};
use crate::format::ast::{Block, Construct, Shape, Step};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Op, VarId};
use crate::format::lex::{Cursor, lines};

/// The steps of a line so far.
#[derive(Default)]
pub struct Items {
    pub steps: Block,
    /// Whether the next step stands inside literal text.
    pub joined: bool,
    /// A table of texts among the steps, which ends its own lines.
    pub table: Option<Span>,
}

/// The rest of the line, up to and including its end.
pub fn parse(parser: &mut Parser) -> Result<Block> {
    let line = parser.cursor.here()..parser.cursor.end;
    let (segments, is_continued) = (segments(&parser.cursor)?, line.start > parser.line.start);
    let mut items = Items::default();
    for (position, (head, own_kind)) in segments.iter().enumerate() {
        let kind = segments[position..].iter().find_map(|(_, kind)| kind.clone());
        if own_kind.is_none() && unwritten(parser, head, kind.is_some(), &mut items)? {
            continue;
        }
        let declared = parser.scope.vars.len();
        stray_words::check_names(parser, head);
        parser.within(head.clone(), |parser| names(parser, kind.as_ref(), &mut items))?;
        let is_shared = position > 0 && segments[position - 1].1.is_none();
        if let Some(unused) = own_kind.clone().filter(|_| parser.scope.vars.len() == declared && !is_shared) {
            return Err(Diagnostic::new(unused, "no name stands before this"));
        }
    }
    parser.cursor.start = parser.cursor.end;
    let mut steps = items.steps;
    // A stray word, as in `long long x`, is the likely cause of an error on its line.
    ambiguity::check_line(parser, &mut steps).map_err(|error| {
        let warning = parser.notes.warnings.last().filter(|warning| line.contains(&warning.span.start));
        Diagnostic { hint: error.hint.or_else(|| warning?.hint.clone()), ..error }
    })?;
    member::bind_members(parser, &mut steps)?;
    if let Some(table) = items.table.clone().filter(|_| steps.len() > 1) {
        return Err(Diagnostic::new(table, "this stands for several lines, so it needs a line of its own"));
    }
    let is_written = steps.is_empty() || steps.iter().any(|step| !matches!(step.shape(), Shape::Unwritten));
    if (is_written || is_continued)
        && items.table.is_none()
        && !matches!(steps.last().map(Step::shape), Some(Shape::Lines(_)))
    {
        steps.push(parser.step(Construct::EndLine, line));
    }
    Ok(steps)
}

/// Parses a piece of the line if it stands for nothing in the input, and returns whether it does.
fn unwritten(parser: &mut Parser, head: &Span, shares_range: bool, items: &mut Items) -> Result<bool> {
    let inner = parser.cursor.over(head.clone());
    let outer = std::mem::replace(&mut parser.cursor, inner);
    let parsed = updates::unwritten_item(parser, shares_range);
    let left = std::mem::replace(&mut parser.cursor, outer);
    let Some(construct) = parsed? else { return Ok(false) };
    left.expect_end()?;
    push(parser, construct, head.clone(), items);
    Ok(true)
}

/// Splits at commas, and each piece at its colon.
fn segments(cursor: &Cursor) -> Result<Vec<(Span, Option<Span>)>> {
    let mut rest = cursor.span();
    let mut segments = Vec::new();
    while !cursor.source[rest.clone()].trim().is_empty() {
        let comma = lines::find(cursor.source, &rest, ',');
        let piece = rest.start..comma.unwrap_or(rest.end);
        rest.start = comma.map_or(rest.end, |comma| comma + 1);
        let colon = lines::find(cursor.source, &piece, ':');
        let head = lines::trim(cursor.source, piece.start..colon.unwrap_or(piece.end));
        if head.is_empty() {
            return Err(Diagnostic::new(head, "expected a name"));
        }
        segments.push((head, colon.map(|colon| lines::trim(cursor.source, colon + 1..piece.end))));
    }
    Ok(segments)
}

fn names(parser: &mut Parser, kind: Option<&Span>, items: &mut Items) -> Result<()> {
    let mut chain: Vec<(VarId, Op)> = Vec::new();
    while !parser.cursor.is_done() || !chain.is_empty() {
        if parser.cursor.at_quote() && chain.is_empty() {
            template::parse(parser, kind, items)?;
            continue;
        }
        let start = parser.cursor.here();
        let name = parser.cursor.name().map_err(|error| match error.hint {
            None => error.hint("an item is written `n: 1..1e5`, and literal text goes in quotes"),
            Some(_) => error,
        })?;
        let kind = kind_of(name, kind, parser.cursor.since(start))?;
        if chain.is_empty() && template::is_template(&parser.cursor, &kind) {
            match parser.cursor.touches("[") {
                true => template::repeated_array(
                    parser,
                    parser.cursor.since(start),
                    kind,
                    items,
                    |parser, element| template::parse(parser, None, element),
                )?,
                false => parser.within(kind, |parser| template::parse(parser, None, items))?,
            }
            continue;
        }
        if parser.cursor.touches("[") && chain.is_empty() && huge::is_huge(parser, &kind) {
            template::repeated_array(parser, parser.cursor.since(start), kind, items, |parser, element| {
                let huge = huge::parse(parser, name, &[])?;
                push(parser, huge, start..start + name.len(), element);
                Ok(())
            })?;
            continue;
        }
        if parser.cursor.touches("[") && chain.is_empty() {
            let array = array::parse(parser, name, kind)?;
            push(parser, array, parser.cursor.since(start), items);
            continue;
        }
        let var = item(parser, name, parser.cursor.since(start), kind, &chain, items)?;
        match expressions::comparison_sign(&mut parser.cursor) {
            Some(op) => single::extend_chain(&mut parser.cursor, &mut chain, var, op, items)?,
            None => chain.clear(),
        }
    }
    Ok(())
}

pub fn kind_of(name: &str, kind: Option<&Span>, span: Span) -> Result<Span> {
    kind.cloned().ok_or_else(|| Diagnostic::new(span, format!("`{name}` has no range")).hint(hint_for(name)))
}

/// Parses one name that is not an array, whose kind is at `kind`.
pub fn item(
    parser: &mut Parser,
    name: &str,
    span: Span,
    kind: Span,
    chain: &[(VarId, Op)],
    items: &mut Items,
) -> Result<VarId> {
    let var = VarId(parser.scope.vars.len());
    let item = Item { name, span: span.clone(), earlier: &items.steps };
    let is_huge = huge::is_huge(parser, &kind);
    let construct = parser.within(kind, |parser| {
        if is_huge {
            return huge::parse(parser, name, chain);
        }
        for keyword in KEYWORDS.iter() {
            if let Keyword::Item(word, parse) = keyword
                && parser.eat_kind_word(word)
            {
                return parse(parser, &item);
            }
        }
        single::parse(parser, name, chain)
    })?;
    push(parser, construct, span, items);
    Ok(var)
}

pub fn push(parser: &mut Parser, construct: Construct, span: Span, items: &mut Items) {
    let mut step = parser.step(construct, span);
    step.joined = items.joined;
    items.steps.push(step);
}
