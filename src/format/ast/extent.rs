//! How many elements or repetitions there are, and what numbers them.

use crate::format::expr::{Env, EvalError, Expr, Op, VarId};
use crate::format::values::to_count;

#[derive(Clone, Debug)]
pub struct Extent {
    pub counter: Option<VarId>,
    pub first: Expr,
    pub last: Expr,
}

impl Extent {
    pub fn up_to(last: Expr) -> Self {
        Self { counter: None, first: Expr::Const(1), last }
    }

    /// The first index, and how many there are.
    pub fn resolve(&self, env: &Env) -> Result<(i128, usize), EvalError> {
        let first = self.first.eval(env)?;
        let count = Op::Add.apply(Op::Sub.apply(self.last.eval(env)?, first)?, 1)?;
        if count < 0 && self.counter.is_none() {
            return Err(EvalError::NegativeCount(count));
        }
        Ok((first, to_count(count)))
    }

    pub fn visit(&self, env: &mut Env, first: i128, position: usize) {
        if let Some(counter) = self.counter {
            env.set(counter, first + position as i128);
        }
    }
}
