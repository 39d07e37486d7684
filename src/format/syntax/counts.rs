//! Counts, counters and bases, which several constructs take.

use super::cursor::leading_name;
use super::scope::Declared;
use super::terms::Type;
use super::{Parser, Result};
use crate::format::ast::{Extent, Purpose, Span, VarId};
use crate::format::error::Diagnostic;
use crate::format::expr::Expr;

impl Parser<'_> {
    /// `n`, or `i in 2..n`, which declares `i`.
    pub fn extent(&mut self, purpose: Purpose) -> Result<Extent> {
        let name = leading_name(self.rest());
        if name.is_empty() || leading_name(self.rest()[name.len()..].trim_start()) != "in" {
            return self.count(purpose).map(Extent::up_to);
        }
        self.eat(name);
        self.eat("in");
        let first = self.count(purpose)?;
        self.expect("..")?;
        let (last, ceiling) = self.noting(|parser| parser.count(purpose))?;
        let counter = self.declare(name, Declared::new(Type::INTEGER, 0))?;
        let var = &mut self.vars[counter.0];
        (var.purpose, var.ceiling) = (Purpose::Counter, ceiling.first().copied());
        var.from_zero = first.constant() == Some(0);
        Ok(Extent { counter: Some(counter), first, last })
    }

    /// Parses a whole number that sets a count, and gives its variables that purpose.
    pub fn count(&mut self, purpose: Purpose) -> Result<Expr> {
        let (count, uses) = self.noting(Self::integer)?;
        self.give_purpose(uses, purpose);
        Ok(count)
    }

    pub fn give_purpose(&mut self, mut pending: Vec<VarId>, purpose: Purpose) {
        // A variable in the lower bound of a size must stay small too.
        while let Some(var) = pending.pop() {
            if self.vars[var.0].purpose < purpose {
                self.vars[var.0].purpose = purpose;
                pending.extend(&self.declared[var.0].floor);
                let mut above = self.vars[var.0].ceiling.filter(|_| purpose != Purpose::TestCount);
                while let Some(bound) = above.filter(|bound| !self.vars[bound.0].bounds_size) {
                    self.vars[bound.0].bounds_size = true;
                    above = self.vars[bound.0].ceiling;
                }
            }
        }
    }

    /// An optional `from 0`.
    pub fn base(&mut self) -> Result<i128> {
        if !self.eat_word("from") || self.eat("1") {
            return Ok(1);
        }
        if self.eat("0") { Ok(0) } else { Err(self.expected("0 or 1")) }
    }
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
