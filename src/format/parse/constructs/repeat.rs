//! The header of a repetition: its count, `until`, `sorted`, `distinct` and `by`.

use super::columns;
use crate::format::ast::{Construct, Count, Kind, Repeat, Step};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Purpose, VarId};
use crate::format::lex::Cursor;
use crate::format::parse::counts::{self, ordered};
use crate::format::parse::keywords::Statement;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Scope;
use crate::format::parse::{blocks, expressions};

#[derive(Default)]
struct Order<'s> {
    sorted: bool,
    distinct: bool,
    /// The names after `by`, which the body has yet to declare.
    names: Vec<(&'s str, Span)>,
    span: Span,
    /// The names after each further `distinct by`.
    further: Vec<Vec<(&'s str, Span)>>,
}

pub fn parse(parser: &mut Parser, statement: &mut Statement) -> Result<Step> {
    let tests = statement.word == "tests";
    let (count, order) = parser.header(statement.word, |parser| repetitions(parser, tests))?;
    let (step, mut body) = (parser.line_step(), blocks::indented(parser, statement.indent, false)?.concat());
    check_order(&order, &count)?;
    let (mut keys, sorted, mut distinct) =
        (key_values(&mut parser.scope, &order.names, &body)?, order.sorted, order.distinct);
    let mut further: Vec<_> = order
        .further
        .iter()
        .map(|names| key_values(&mut parser.scope, names, &body))
        .collect::<Result<_>>()?;
    // Of several keys each is constructed, since rejecting whole repetitions would seldom leave one.
    if !further.is_empty() && distinct && !keys.is_empty() {
        further.insert(0, if sorted { keys.clone() } else { std::mem::take(&mut keys) });
        distinct = false;
    }
    let columns = further
        .into_iter()
        .map(|keys| columns::column(parser, keys, &mut body, &step.span))
        .collect::<Result<_>>()?;
    let repeat = Repeat { count, sorted, distinct, keys, columns, depends_on_state: false, tests, body };
    Ok(Step { construct: Construct::Repeat(repeat), ..step })
}

fn check_order(order: &Order, count: &Count) -> Result<()> {
    if order.sorted && order.names.is_empty() {
        return Err(Diagnostic::new(order.span.clone(), "`sorted` needs the names to sort by")
            .hint("write `repeat n sorted by x:`"));
    }
    if order.sorted && matches!(count, Count::Written(extent) if extent.counter.is_some()) {
        return Err(Diagnostic::new(order.span.clone(), "sorted repetitions have no counter"));
    }
    Ok(())
}

fn repetitions<'s>(parser: &mut Parser<'s>, tests: bool) -> Result<(Count, Order<'s>)> {
    let (start, purpose) = (parser.cursor.here(), if tests { Purpose::TestCount } else { Purpose::Size });
    let first = parser.cursor.peek_name();
    let is_bare = parser.scope.find(first).is_none() && ["until", "distinct", "sorted"].contains(&first);
    let extent = if is_bare { None } else { Some(counts::extent(parser, purpose)?) };
    let most = if parser.cursor.eat("..") { Some(expressions::integer(parser)?) } else { None };
    let span = parser.cursor.since(start);
    let mut order = Order::default();
    add_order(&mut parser.cursor, &mut order)?;
    let count = if parser.cursor.eat("until") {
        let closing = if parser.cursor.eat("eof") { None } else { Some(closing_line(&mut parser.cursor)?) };
        let (least, most) = match extent {
            None => (Expr::Const(1), Expr::Const(100)),
            Some(extent) if extent.counter.is_none() => (extent.last.clone(), most.unwrap_or(extent.last)),
            Some(_) => return Err(Diagnostic::new(span, "a count that is not written has no counter")),
        };
        ordered(&least, &most, span)?;
        Count::Unwritten { least, most, closing }
    } else {
        Count::Written(extent.filter(|_| most.is_none()).ok_or_else(|| {
            Diagnostic::new(span, "nothing in the input says how many repetitions there are")
                .hint("declare the count on a line before, or add `until eof`")
        })?)
    };
    add_order(&mut parser.cursor, &mut order)?;
    Ok((count, order))
}

fn closing_line(cursor: &mut Cursor) -> Result<String> {
    if !cursor.at_quote() {
        return Err(cursor.expected("`eof`, or the closing line in quotes"));
    }
    let start = cursor.here();
    match cursor.quoted()?.trim() {
        "" => Err(Diagnostic::new(cursor.since(start), "the closing line cannot be blank")),
        closing => Ok(closing.into()),
    }
}

/// Adds to `order`, since its words may stand on either side of `until`.
fn add_order<'s>(cursor: &mut Cursor<'s>, order: &mut Order<'s>) -> Result<()> {
    let start = cursor.here();
    while let Some(word) = ["sorted", "distinct"].into_iter().find(|word| cursor.eat(word)) {
        *(if word == "sorted" { &mut order.sorted } else { &mut order.distinct }) = true;
        order.span = cursor.since(start);
    }
    if (order.sorted || order.distinct) && order.names.is_empty() && cursor.eat("by") {
        order.names = key_names(cursor)?;
        while at_further_key(cursor) {
            cursor.eat("distinct");
            cursor.eat("by");
            order.further.push(key_names(cursor)?);
        }
    }
    Ok(())
}

fn key_names<'s>(cursor: &mut Cursor<'s>) -> Result<Vec<(&'s str, Span)>> {
    let mut names = Vec::new();
    loop {
        let start = cursor.here();
        names.push((cursor.name()?, cursor.since(start)));
        let has_more = cursor.eat(",") || !["", "until", "sorted", "distinct"].contains(&cursor.peek_name());
        if !has_more || at_further_key(cursor) {
            return Ok(names);
        }
        if cursor.sees_phrase("sorted", "by") {
            return Err(cursor
                .expected("`distinct by`")
                .hint("only the first key can be sorted: `sorted by x, distinct by y`"));
        }
    }
}

fn at_further_key(cursor: &Cursor) -> bool {
    cursor.sees_phrase("distinct", "by")
}

/// The values in `body` that have the names after `by`.
fn key_values(scope: &mut Scope, names: &[(&str, Span)], body: &[Step]) -> Result<Vec<(VarId, Kind)>> {
    let keys = names.iter().map(|(name, span)| {
        let name_of = |var: VarId| scope.vars[var.0].name.as_str();
        let key = body.iter().rev().find_map(|step| {
            let var = step.declares().filter(|&var| name_of(var) == *name)?;
            match &step.construct {
                Construct::Single(single) => Some((var, single.kind.clone())),
                Construct::Cell(cell) => {
                    let has_row = names.iter().any(|(other, _)| *other == name_of(cell.row()));
                    Some((var, cell.key_kind(has_row)))
                }
                _ => None,
            }
        });
        let (var, kind) = key.ok_or_else(|| {
            Diagnostic::new(span.clone(), format!("this block has no value named `{name}`")).hint(
                "`by` takes values of the block's own lines, but no arrays and no integers past 128 bits",
            )
        })?;
        // A string is kept only where something uses it.
        scope.vars[var.0].usage.mentioned = true;
        Ok((var, kind))
    });
    keys.collect()
}
