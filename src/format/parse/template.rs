//! Quoted text with values inside it, such as `"({x},{y})"`: as an item, or as the kind of one.

use super::ambiguity;
use super::constructs::array;
use super::items::{self, Items};
use super::parser::{Parser, Result};
use super::scope::Scope;
use crate::format::ast::{Block, Construct, Count, Extent, Literal, Repeat, Shape, Step};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::VarId;
use crate::format::lex::{Cursor, leading_name, lines};

/// Parses quoted text. A value in it that has no kind of its own takes the one at `shared`.
pub fn parse(parser: &mut Parser, shared: Option<&Span>, items: &mut Items) -> Result<()> {
    let start = parser.cursor.here();
    let quote = parser.cursor.open_quote()?;
    let mut text = String::new();
    loop {
        let hole = next_hole(&mut parser.cursor);
        if hole.is_none()
            && let Some(character) = parser.cursor.enclosed_char(start, quote)?
        {
            text.push(character);
            continue;
        }
        if !text.is_empty() {
            let literal =
                Literal { text: std::mem::take(&mut text), is_value: hole.is_none() && !items.joined };
            items::push(parser, Construct::Literal(literal), parser.cursor.since(start), items);
            items.joined = true;
        }
        let Some((name, own)) = hole else { break };
        let text = &parser.cursor.source[name.clone()];
        let kind = items::kind_of(text, own.as_ref().or(shared), name.clone())?;
        items::item(parser, text, name, kind, &[], items)?;
        items.joined = true;
    }
    items.joined = false;
    Ok(())
}

/// Passes `{name}` or `{name: kind}`, and returns where the two are. Other braces are text.
fn next_hole(cursor: &mut Cursor) -> Option<(Span, Option<Span>)> {
    let name = leading_name(cursor.adjacent().strip_prefix('{')?);
    let name = cursor.start + 1..cursor.start + 1 + name.len();
    let close = lines::find(cursor.source, &(name.end..cursor.end), '}')?;
    let kind = match cursor.source[name.end..close].trim_start() {
        _ if name.is_empty() => return None,
        "" => None,
        rest => Some(close - rest.strip_prefix(':')?.len()..close),
    };
    cursor.start = close + 1;
    Some((name, kind))
}

/// Passes quoted text, and returns for each value in it whether it has a kind of its own.
fn skip_quoted(cursor: &mut Cursor) -> Result<Vec<bool>> {
    let (start, mut holes) = (cursor.here(), Vec::new());
    let quote = cursor.open_quote()?;
    loop {
        match next_hole(cursor) {
            Some((_, kind)) => holes.push(kind.is_some()),
            None if cursor.enclosed_char(start, quote)?.is_none() => return Ok(holes),
            None => {}
        }
    }
}

/// Whether a kind is one quoted text whose values all bring their own kinds.
pub fn is_template(cursor: &Cursor, kind: &Span) -> bool {
    let mut ahead = cursor.over(kind.clone());
    let holes = skip_quoted(&mut ahead).unwrap_or_default();
    !holes.is_empty() && !holes.contains(&false) && !ahead.sees("|")
}

/// Warns where a word that is about to be parsed looks as if it held values.
pub fn check_braces(parser: &mut Parser) {
    let (mut ahead, start) = (parser.cursor.clone(), parser.cursor.here());
    if ahead.at_quote() && skip_quoted(&mut ahead).is_ok_and(|holes| !holes.is_empty()) {
        let warning = Diagnostic::new(ahead.since(start), "these braces are plain text, not values").hint(
            "give each value its bounds, as in `\"d{x: 1..9}\"`, and put alternatives under `oneof:`; \
                 for a brace itself, write `\\{`",
        );
        parser.notes.warnings.push(warning);
    }
}

/// Parses `a[n]` or `a[n][m]` as repetitions within a line, for a kind that arrays cannot hold.
pub fn repeated_array<'s>(
    parser: &mut Parser<'s>,
    span: Span,
    kind: Span,
    items: &mut Items,
    parse_element: impl FnOnce(&mut Parser<'s>, &mut Items) -> Result<()>,
) -> Result<()> {
    let visible = parser.scope.visible.len();
    let outer = (array::bracketed_extent(parser)?, parser.step(Construct::EndLine, span.clone()));
    let inner = match parser.cursor.touches("[") {
        true => Some((array::bracketed_extent(parser)?, parser.step(Construct::EndLine, span.clone()))),
        false => None,
    };
    let mut element = Items::default();
    let distinct = parser.within(kind, |parser| {
        parse_element(parser, &mut element)?;
        if parser.cursor.peek_name() == "sorted" {
            return Err(parser
                .cursor
                .expected("nothing more")
                .hint("texts with values in them cannot be sorted"));
        }
        Ok(parser.cursor.eat("distinct"))
    })?;
    parser.scope.visible.truncate(visible);
    // An element is not the end of its line, so it is checked with something after it.
    element.steps.push(parser.step(Construct::EndLine, span.clone()));
    ambiguity::check_line(parser, &mut element.steps)?;
    let end = element.steps.pop();
    let step = match inner {
        None => repeated(&mut parser.scope, outer, element.steps, distinct),
        Some(row) => {
            items.table = Some(span);
            let row = repeated(&mut parser.scope, row, element.steps, distinct);
            repeated(&mut parser.scope, outer, [row].into_iter().chain(end).collect(), false)
        }
    };
    items.steps.push(step);
    Ok(())
}

fn repeated(scope: &mut Scope, (extent, step): (Extent, Step), body: Block, distinct: bool) -> Step {
    let values = body.iter().filter_map(|step| match step.shape() {
        Shape::Item(var, Some(kind)) if distinct => Some((var, kind.clone())),
        _ => None,
    });
    let keys: Vec<(VarId, _)> = values.collect();
    keys.iter().for_each(|(var, _)| scope.vars[var.0].usage.mentioned = true);
    let repeat = Repeat {
        count: Count::Written(extent),
        sorted: false,
        distinct,
        keys,
        columns: Vec::new(),
        depends_on_state: false,
        tests: false,
        body,
    };
    Step { construct: Construct::Repeat(repeat), ..step }
}
