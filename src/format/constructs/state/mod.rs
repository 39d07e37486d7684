//! `set`, `multiset`, `var` and `let`, and the updates of what they declare. None of this is in the input.

mod names;
mod parse;
pub mod sorts;
pub mod usage;

pub use self::names::Names;
use crate::format::expr::{Operand, key_of};
use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct Update {
    pub var: VarId,
    pub action: Action,
    pub is_declaration: bool,
    /// The values of the input that an added member is made of. One without a kind is an integer.
    inputs: Vec<(VarId, Option<Kind>)>,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// Nothing happens when it is passed: an empty collection starts, or an expression gets a name.
    None,
    Assign(Operand),
    /// `+=`, and `-=` as its negative.
    Increase(Expr),
    Add(Vec<Operand>),
    /// Adds the elements of an array.
    AddAll(VarId),
    Remove(Vec<Operand>),
}

impl Update {
    pub fn adding(var: VarId, member: Vec<Operand>) -> Self {
        Self { var, action: Action::Add(member), is_declaration: false, inputs: Vec::new() }
    }

    /// Returns the effort that it took.
    fn apply(&self, env: &mut Env, is_collection: bool) -> Result<usize, EvalError> {
        let var = self.var;
        if self.is_declaration && is_collection {
            env.reset(var);
        }
        match &self.action {
            Action::None => {}
            Action::Assign(Operand::Value(value)) => env.assign(var, value.eval(env)?),
            Action::Assign(Operand::Sequence(sequence)) => {
                let items = sequence.items(env)?.to_vec();
                let effort = items.len();
                env.assign_contents(var, Contents::list(items, 1));
                return Ok(effort);
            }
            Action::Increase(amount) => env.assign(var, Op::Add.apply(env.value(var), amount.eval(env)?)?),
            Action::Add(member) => env.insert(var, key_of(member, env)?),
            Action::AddAll(array) => {
                let elements = env.elements(*array);
                let effort = elements.len();
                elements.into_iter().for_each(|key| env.insert(var, key));
                return Ok(effort);
            }
            Action::Remove(member) => env.remove(var, key_of(member, env)?),
        }
        Ok(0)
    }

    /// 1 if it makes a collection or a count grow, -1 if it makes one shrink, and 0 otherwise.
    pub fn trend(&self) -> i128 {
        match &self.action {
            Action::Add(_) | Action::AddAll(_) => 1,
            Action::Remove(_) => -1,
            Action::Increase(Expr::Binary(Op::Sub, sides)) if sides[0].constant() == Some(0) => -1,
            Action::Increase(amount) => amount.constant().map_or(1, i128::signum),
            Action::None | Action::Assign(_) => 0,
        }
    }
}

impl Parse for Update {
    fn shape(&self) -> Shape<'_> {
        Shape::Unwritten
    }
}

impl Read for Update {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let effort = self.apply(&mut reader.env, reader.format.vars[self.var.0].is_collection());
        // Filling a collection in each of many repetitions counts against the limit on a case.
        reader.steps += effort.map_err(|error| reader.fail(error))?;
        reader.check_room(0)
    }
}

impl Generate for Update {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        let effort = self.apply(&mut generator.env, generator.format.vars[self.var.0].is_collection());
        generator.spend(effort.map_err(|error| generator.stuck(error))?)?;
        match generator.state.allows(self.var, Interval::point(generator.env.value(self.var))) {
            true => Ok(()),
            false => Err(generator.stuck("it leaves no room for the later repetitions")),
        }
    }
}

impl Forecast for Update {
    fn forecast(&self, forecaster: &mut Forecaster, _: &mut Estimate) -> Option<()> {
        let before = if self.is_declaration { Interval::ZERO } else { forecaster.running(self.var) };
        let after = match &self.action {
            Action::None | Action::Assign(Operand::Sequence(_)) => before,
            Action::Assign(Operand::Value(value)) => forecaster.range(value),
            Action::Increase(amount) => before.plus(forecaster.range(amount)),
            Action::Add(_) => Interval::new(before.lo.max(1), before.hi.saturating_add(1)),
            Action::AddAll(_) => Interval::new(before.lo, i128::MAX),
            Action::Remove(_) => Interval::new((before.lo - 1).max(0), before.hi),
        };
        forecaster.update(self.var, after)
    }
}

impl Rewrite for Update {
    fn rewrite(&self, rewriter: &mut Rewriter, _: &[Node]) -> Option<()> {
        self.apply(&mut rewriter.env, rewriter.format.vars[self.var.0].is_collection()).ok()?;
        match &self.action {
            Action::Add(member) => rewriter.follow_member(self.var, member, &self.inputs),
            Action::AddAll(array) => rewriter.follow_elements(self.var, *array),
            _ => {}
        }
        Some(())
    }
}
