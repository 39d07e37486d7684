//! `require all a[i] != i` and `require any a[i] == k`: a condition over the counter of an array.
//!
//! An index at which the condition reads outside an array, as `a[i-1]` does at the first, is passed over.

use smallvec::{SmallVec, smallvec};

use super::Ast;
use super::extent::Extent;
use crate::format::expr::{Env, EvalError, Expr, VarId, combine};
use crate::format::limits;
use crate::model::Interval;

/// A value for each counter.
pub type Indexes = SmallVec<[i128; 2]>;

#[derive(Clone, Debug)]
pub struct Quantifier {
    pub is_all: bool,
    /// Each counter, with the dimension of an array that it goes through.
    pub counters: Vec<(VarId, Extent)>,
    pub condition: Expr,
    pub uses: Vec<VarId>,
}

impl Quantifier {
    /// Every combination of the counters' values.
    pub fn instances(&self, env: &mut Env) -> Result<Vec<Indexes>, String> {
        let mut instances: Vec<Indexes> = vec![smallvec![]];
        for (_, extent) in &self.counters {
            let mut longer = Vec::new();
            for indexes in instances {
                self.visit(env, &indexes);
                let (first, count) = extent.resolve(env).map_err(|error| error.to_string())?;
                if longer.len().saturating_add(count) > limits::CASE_VALUES / 4 {
                    return Err("this condition has too many indexes to go through".into());
                }
                longer.extend(
                    (0..count as i128)
                        .map(|offset| indexes.iter().copied().chain([first + offset]).collect()),
                );
            }
            instances = longer;
        }
        Ok(instances)
    }

    pub fn visit(&self, env: &mut Env, indexes: &[i128]) {
        for ((counter, extent), &index) in self.counters.iter().zip(indexes) {
            env.set(*counter, index);
            // The length of a row may depend on the array's own counter of rows.
            extent.visit(env, index, 0);
        }
    }

    /// `None` where the condition reads outside an array.
    pub fn holds_at(&self, env: &mut Env, indexes: &[i128]) -> Result<Option<bool>, EvalError> {
        self.visit(env, indexes);
        match self.condition.holds(env) {
            Err(EvalError::NoElement(_)) => Ok(None),
            holds => holds.map(Some),
        }
    }

    /// Whether the condition may hold, with the element of an array at a position anywhere in a range.
    pub fn may_hold_at(&self, env: &mut Env, indexes: &[i128], unknown: (VarId, usize, Interval)) -> bool {
        self.visit(env, indexes);
        range(&self.condition, env, unknown).hi > 0
    }

    /// The last position of an array that the condition reads, unless it reads outside the array.
    pub fn last_read(&self, env: &mut Env, indexes: &[i128], array: VarId) -> Option<usize> {
        self.visit(env, indexes);
        let mut last = None;
        self.condition.each_operand(&mut |operand| last = last.max(last_position(operand, env, array)));
        last
    }

    /// Why the condition does not hold, if it does not, and the effort of finding that out.
    pub fn fault(&self, env: &mut Env, ast: &Ast) -> Result<(Option<String>, usize), String> {
        let instances = self.instances(env)?;
        for indexes in &instances {
            match self.holds_at(env, indexes).map_err(|error| error.to_string())? {
                Some(true) if !self.is_all => return Ok((None, instances.len())),
                Some(false) if self.is_all => {
                    let names = self.counters.iter().map(|(counter, _)| &ast.vars[counter.0].name);
                    let at: Vec<_> =
                        names.zip(indexes).map(|(name, index)| format!("{name} = {index}")).collect();
                    return Ok((
                        Some(format!("a requirement is not met at {}", at.join(", "))),
                        instances.len(),
                    ));
                }
                _ => {}
            }
        }
        Ok(((!self.is_all).then(|| "a requirement is met at no index".into()), instances.len()))
    }
}

fn last_position(operand: &Expr, env: &Env, array: VarId) -> Option<usize> {
    match operand {
        Expr::Element(place, index) => {
            let own = (place.var == array).then(|| Some(env.element(place, index.eval(env).ok()?).ok()?.0));
            own.flatten().or_else(|| {
                let mut last = None;
                index.each_operand(&mut |inner| last = last.max(last_position(inner, env, array)));
                last
            })
        }
        Expr::Holds(_, member) => member
            .iter()
            .filter_map(|part| part.value())
            .filter_map(|part| last_position(part, env, array))
            .max(),
        _ => None,
    }
}

fn range(expr: &Expr, env: &Env, unknown @ (array, position, values): (VarId, usize, Interval)) -> Interval {
    match expr {
        Expr::Abs(inner) => range(inner, env, unknown).abs(),
        Expr::Binary(op, sides) => {
            combine(*op, range(&sides[0], env, unknown), range(&sides[1], env, unknown))
        }
        _ if last_position(expr, env, array) != Some(position) => {
            expr.eval(env).map_or(Interval::ANY, Interval::point)
        }
        Expr::Element(place, _) if place.var == array => values,
        Expr::Holds(..) => Interval::new(0, 1),
        _ => Interval::ANY,
    }
}
