//! `if` and `oneof`: blocks of which at most one is in the input.

use super::step::{Block, Step};
use crate::format::expr::{Env, EvalError, Expr};

/// Each branch has a condition and a body. The condition of `else` always holds.
#[derive(Clone, Debug)]
pub struct Conditional(pub Vec<(Expr, Block)>);

impl Conditional {
    /// The steps of the first branch whose condition holds.
    pub fn branch(&self, env: &Env) -> Result<&[Step], EvalError> {
        for (condition, body) in &self.0 {
            if condition.holds(env)? {
                return Ok(body);
            }
        }
        Ok(&[])
    }
}

#[derive(Clone, Debug)]
pub struct OneOf {
    pub alternatives: Vec<Block>,
    /// Whether each alternative starts with a word of its own, so that at most one can match.
    pub tagged: bool,
    /// For each alternative, 1 if it adds to the state, -1 if it takes from it, and otherwise 0.
    pub trends: Vec<i128>,
}
