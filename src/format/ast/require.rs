//! `require`: a condition on the values before it.

use super::step::{Construct, Step};
use crate::format::expr::{Expr, Op, VarId};

#[derive(Clone, Debug)]
pub struct Require {
    pub condition: Expr,
    /// The variables in the condition, whose values an error message shows.
    pub uses: Vec<VarId>,
    pub depends_on_state: bool,
}

impl Require {
    pub fn new(condition: Expr, uses: Vec<VarId>) -> Self {
        Self { condition, uses, depends_on_state: false }
    }
}

/// The conditions that the `require` lines among `steps` demand, in order, with each `and` taken apart.
pub fn required_conditions(steps: &[Step]) -> Vec<&Expr> {
    fn add<'a>(condition: &'a Expr, parts: &mut Vec<&'a Expr>) {
        match condition {
            Expr::Binary(Op::And, sides) => sides.iter().for_each(|side| add(side, parts)),
            _ => parts.push(condition),
        }
    }
    let mut parts = Vec::new();
    for step in steps {
        if let Construct::Require(require) = &step.construct {
            add(&require.condition, &mut parts);
        }
    }
    parts
}
