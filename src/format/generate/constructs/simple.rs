//! The constructs that draw nothing themselves.

use crate::format::ast::{Conditional, Literal, Quantifier, Require, Update};
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::steps;
use crate::model::Interval;

pub fn literal(generator: &mut Generator, literal: &Literal) -> Result<()> {
    generator.layout.literal(&literal.text);
    Ok(())
}

pub fn conditional<'f>(generator: &mut Generator<'f>, branches: &'f Conditional) -> Result<()> {
    steps::block(generator, branches.branch(&generator.env).map_err(|error| generator.stuck(error))?)
}

pub fn require(generator: &mut Generator, require: &Require) -> Result<()> {
    match require.condition.holds(&generator.env).map_err(|error| generator.stuck(error))? {
        true => Ok(()),
        false => Err(generator.stuck("no values were found that meet this requirement")),
    }
}

pub fn quantifier(generator: &mut Generator, rule: &Quantifier) -> Result<()> {
    let (fault, effort) =
        rule.fault(&mut generator.env, generator.ast).map_err(|error| generator.stuck(error))?;
    generator.effort.drawing += effort;
    fault.map_or(Ok(()), |_| Err(generator.stuck("no values were found that meet this requirement")))
}

pub fn update(generator: &mut Generator, update: &Update) -> Result<()> {
    let effort = update.apply(&mut generator.env, generator.ast.vars[update.var.0].is_collection());
    generator.spend(effort.map_err(|error| generator.stuck(error))?)?;
    match generator.steering.allows(update.var, Interval::point(generator.env.value(update.var))) {
        true => Ok(()),
        false => Err(generator.stuck("it leaves no room for the later repetitions")),
    }
}
