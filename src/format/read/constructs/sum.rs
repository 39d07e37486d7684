//! Adds up the terms of a `sum` line, and checks the total.

use crate::format::ast::{Addend, Sum};
use crate::format::expr::Op;
use crate::format::read::reader::{Reader, Result, Total};
use crate::format::read::steps;
use crate::model::Interval;

pub fn sum(reader: &mut Reader, sum: &Sum) -> Result<()> {
    let (id, body) = (sum.id, &sum.body);
    let Interval { lo: least, hi: limit } = sum.limits(&reader.env).map_err(|error| reader.fail(error))?;
    let span = reader.span.clone();
    reader.totals[id.0 - 1] = Total { limit, sum: 0, passed_at: None };
    steps::block(reader, body)?;
    reader.span = span;
    let total = reader.totals[id.0 - 1];
    if total.sum < least {
        return Err(reader.fail(format!("the sum comes to {}, but must reach {least}", total.sum)));
    }
    if total.sum <= limit {
        return Ok(());
    }
    let message = format!("the sum passes its limit of {limit} here, and comes to {}", total.sum);
    Err(reader.fail_at(total.passed_at.unwrap_or(reader.scanner.place()), message))
}

/// The sum is checked when its block ends, since a later term may be negative.
pub fn addend(reader: &mut Reader, addend: &Addend) -> Result<()> {
    let Addend { id, term } = addend;
    let added = term.eval(&reader.env).and_then(|term| Op::Add.apply(reader.totals[id.0 - 1].sum, term));
    let added = added.map_err(|error| reader.fail(error))?;
    let at = reader.last_token();
    let total = &mut reader.totals[id.0 - 1];
    total.sum = added;
    total.passed_at = total.passed_at.or((added > total.limit).then_some(at));
    Ok(())
}
