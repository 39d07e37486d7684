//! Gives a `sum` line its quota, and spends it term by term.

use crate::format::ast::{Addend, Sum};
use crate::format::expr::Op;
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::quota::Quota;
use crate::format::generate::steps;
use crate::model::Interval;

pub fn sum<'f>(generator: &mut Generator<'f>, sum: &'f Sum) -> Result<()> {
    let (id, body, step) = (sum.id, &sum.body, generator.step);
    let Interval { lo: floor, hi: limit } =
        sum.limits(&generator.env).map_err(|error| generator.stuck(error))?;
    generator.quotas[id.0] = Quota { spent: 0, ceiling: limit, share: limit, floor };
    let outcome = steps::block(generator, body);
    let spent = std::mem::replace(&mut generator.quotas[id.0], Quota::UNLIMITED).spent;
    outcome?;
    generator.step = step;
    if spent > limit { Err(generator.stuck(format!("this sum cannot stay within {limit}"))) } else { Ok(()) }
}

pub fn addend(generator: &mut Generator, addend: &Addend) -> Result<()> {
    let Addend { id, term } = addend;
    let spent = term.eval(&generator.env).and_then(|term| Op::Add.apply(generator.quotas[id.0].spent, term));
    generator.quotas[id.0].spent = spent.map_err(|error| generator.stuck(error))?;
    match generator.quotas[id.0].left(false) {
        0.. => Ok(()),
        _ => Err(generator.stuck("this sum cannot stay within its limit")),
    }
}
