//! Counts, counters and bases, which several constructs take.

use super::expressions;
use super::parser::{Parser, Result};
use super::scope::Declared;
use super::terms::Type;
use crate::format::ast::Extent;
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Purpose};
use crate::format::lex::Cursor;

/// `n`, or `i in 2..n`, which declares `i`.
pub fn extent(parser: &mut Parser, purpose: Purpose) -> Result<Extent> {
    let name = parser.cursor.peek_name();
    if name.is_empty() || !parser.cursor.after_next().sees("in") {
        return count(parser, purpose).map(Extent::up_to);
    }
    parser.cursor.eat(name);
    parser.cursor.eat("in");
    let first = count(parser, purpose)?;
    parser.cursor.expect("..")?;
    let (last, ceiling) = parser.noting(|parser| count(parser, purpose))?;
    let counter = parser.declare(name, Declared::new(Type::INTEGER, 0))?;
    let var = &mut parser.scope.vars[counter.0];
    (var.purpose, var.range.ceiling) = (Purpose::Counter, ceiling.first().copied());
    var.range.from_zero = first.constant() == Some(0);
    Ok(Extent { counter: Some(counter), first, last })
}

/// Parses a whole number that sets a count, and gives its variables that purpose.
pub fn count(parser: &mut Parser, purpose: Purpose) -> Result<Expr> {
    let (count, uses) = parser.noting(expressions::integer)?;
    parser.scope.give_purpose(uses, purpose);
    Ok(count)
}

/// An optional `from 0`.
pub fn base(cursor: &mut Cursor) -> Result<i128> {
    if !cursor.eat("from") || cursor.eat("1") {
        return Ok(1);
    }
    if cursor.eat("0") { Ok(0) } else { Err(cursor.expected("0 or 1")) }
}

/// Refuses a range whose bounds are constants in the wrong order.
pub fn ordered(lo: &Expr, hi: &Expr, span: Span) -> Result<()> {
    match (lo.constant(), hi.constant()) {
        (Some(lo), Some(hi)) if lo > hi => {
            Err(Diagnostic::new(span, "this range is reversed").hint("the lower bound comes first"))
        }
        _ => Ok(()),
    }
}
