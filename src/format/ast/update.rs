//! `set`, `multiset`, `var` and `let`, and the updates of what they declare. None of this is in the input.

use super::kind::Kind;
use crate::format::expr::{Contents, Env, EvalError, Expr, Op, Operand, VarId, key_of};

#[derive(Clone, Debug)]
pub struct Update {
    pub var: VarId,
    pub action: Action,
    pub is_declaration: bool,
    /// The values of the input that an added member is made of. One without a kind is an integer.
    pub inputs: Vec<(VarId, Option<Kind>)>,
}

impl Update {
    pub fn adding(var: VarId, member: Vec<Operand>) -> Self {
        Self { var, action: Action::Add(member), is_declaration: false, inputs: Vec::new() }
    }

    /// Returns the effort that it took.
    pub fn apply(&self, env: &mut Env, is_collection: bool) -> Result<usize, EvalError> {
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
