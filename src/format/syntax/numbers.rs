//! Numbers as a format file writes them.

use super::cursor::is_name_part;
use super::pasted::is_superscript;
use super::terms::{Term, Type, apply};
use super::{Parser, Result};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Op};

impl Parser<'_> {
    /// Such as `200_000`, `2e5`, `1.5e6`, `0.25` and `1e-9`.
    pub fn number(&mut self) -> Result<Term> {
        let start = self.here();
        let whole = self.digits();
        let fraction = if self.eat_before_digit(".") { self.digits() } else { String::new() };
        let sign = ["e", "E", "e+", "e-", "E-"].into_iter().find(|sign| self.eat_before_digit(sign));
        let exponent = sign.map_or("0".into(), |sign| format!("{}{}", &sign[1..], self.digits()));
        let span = self.since(start);
        if self.adjacent().starts_with(|c| is_name_part(c) && !is_superscript(c)) {
            return Err(self.expected("an operator").hint("multiply with `*`, as in `2*n`"));
        }
        let fraction = fraction.trim_end_matches('0');
        let (Ok(mut digits), Ok(exponent)) = ((whole + fraction).parse::<i128>(), exponent.parse::<i8>())
        else {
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

    pub fn eat_before_digit(&mut self, sign: &str) -> bool {
        let after = self.adjacent().strip_prefix(sign);
        after.is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit())) && self.eat(sign)
    }

    pub fn digits(&mut self) -> String {
        let rest = self.rest();
        let digits = &rest[..rest.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(rest.len())];
        self.eat(digits);
        digits.replace('_', "")
    }
}
