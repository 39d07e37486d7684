//! `sum n <= 2e5`, `sum k == m` and `sum (k == 2) >= 1`: a limit on the total of a term
//! over the block before it.
//!
//! The line becomes a `Sum` around that block, and an `Addend` wherever the term gets a value.

use super::step::Block;
use crate::format::expr::{Env, EvalError, Expr};
use crate::model::Interval;

/// Numbers the `sum` lines from 1. Total 0 is the size of the case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SumId(pub usize);

#[derive(Clone, Debug)]
pub struct Sum {
    pub id: SumId,
    pub least: Option<Expr>,
    pub most: Expr,
    pub body: Block,
}

impl Sum {
    pub fn limits(&self, env: &Env) -> Result<Interval, EvalError> {
        let least = self.least.as_ref().map_or(Ok(i128::MIN), |least| least.eval(env))?;
        Ok(Interval::new(least, self.most.eval(env)?))
    }
}

#[derive(Clone, Debug)]
pub struct Addend {
    pub id: SumId,
    pub term: Expr,
}
