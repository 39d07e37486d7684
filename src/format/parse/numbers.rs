//! Numbers as a format file writes them.

use super::parser::Result;
use super::terms::{Term, Type, apply};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Op};
use crate::format::lex::{Cursor, Numeral, is_name_part, is_superscript};

/// Such as `200_000`, `2e5`, `1.5e6`, `0.25` and `1e-9`.
pub fn number(cursor: &mut Cursor) -> Result<Term> {
    let start = cursor.here();
    let Numeral { whole, fraction, exponent } =
        cursor.numeral().ok_or_else(|| cursor.expected("a number"))?;
    let span = cursor.since(start);
    if cursor.adjacent().starts_with(|c| is_name_part(c) && !is_superscript(c)) {
        return Err(cursor.expected("an operator").hint("multiply with `*`, as in `2*n`"));
    }
    let fraction = fraction.trim_end_matches('0');
    let (Ok(mut digits), Ok(exponent)) = ((whole + fraction).parse::<i128>(), exponent.parse::<i8>()) else {
        return Err(Diagnostic::new(span, "this number does not fit in 128 bits"));
    };
    let mut decimals = fraction.len() as i64 - i64::from(exponent);
    while decimals > 0 && digits % 10 == 0 {
        (digits, decimals) = (digits / 10, decimals - 1);
    }
    let power = apply(Op::Pow, Expr::Const(10), Expr::Const((-decimals).max(0).into()), &span)?;
    let value = apply(Op::Mul, Expr::Const(digits), power, &span)?;
    Ok(Term::Value(value, Type::Number { decimals: decimals.max(0) as u32 }))
}
