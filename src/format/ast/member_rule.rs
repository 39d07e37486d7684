//! `require all b < l or r < a for a b in s`, and `require any`: a condition over the members of a
//! collection.

use crate::format::expr::{Env, EvalError, Expr, Op, VarId, combine};
use crate::format::values::{Key, Wanted};
use crate::model::Interval;

#[derive(Clone, Debug)]
pub struct MemberRule {
    pub is_all: bool,
    pub source: VarId,
    /// One for each value of a member.
    pub names: Vec<VarId>,
    pub condition: Expr,
    /// The position of a name that the condition compares with `==` or `!=`. The search splits by it first.
    pub leading: Option<usize>,
    pub uses: Vec<VarId>,
}

impl MemberRule {
    /// The member that decides the rule, if one does, and the effort of the search.
    pub fn deciding_member(&self, env: &mut Env) -> Result<(Option<Key>, usize), EvalError> {
        let boxes = env.collection_mut(self.source).take_boxes(self.leading);
        let mut search = Search { rule: self, env, effort: 0, error: None };
        let found = boxes.find(&mut search).cloned();
        let Search { effort, error, .. } = search;
        env.collection_mut(self.source).put_back(boxes);
        error.map_or(Ok((found, effort)), Err)
    }
}

/// A search for a member that decides a rule: one that breaks `all`, or meets `any`.
struct Search<'a, 'f> {
    rule: &'a MemberRule,
    env: &'a mut Env<'f>,
    effort: usize,
    error: Option<EvalError>,
}

impl Search<'_, '_> {
    fn range(&self, expr: &Expr, ranges: &[Interval]) -> Interval {
        match expr {
            Expr::Running(var) if let Some(at) = self.rule.names.iter().position(|name| name == var) => {
                ranges[at]
            }
            Expr::Abs(inner) => self.range(inner, ranges).abs(),
            Expr::Binary(op, sides) => match (op, self.range(&sides[0], ranges)) {
                (Op::Or, left @ Interval { lo: 1, .. }) | (Op::And, left @ Interval { hi: 0, .. }) => left,
                (_, left) => combine(*op, left, self.range(&sides[1], ranges)),
            },
            // These hold expressions, which may use the member.
            Expr::Element(..) | Expr::RowMeasure(..) | Expr::Order(_) | Expr::Holds(..) => Interval::ANY,
            _ => expr.eval(self.env).map_or(Interval::ANY, Interval::point),
        }
    }
}

impl Wanted for Search<'_, '_> {
    fn may_be_within(&mut self, ranges: &[Interval]) -> bool {
        self.effort += 1;
        self.range(&self.rule.condition, ranges).contains((!self.rule.is_all).into())
    }

    fn is(&mut self, member: &Key) -> bool {
        self.effort += 1;
        self.rule.names.iter().zip(member).for_each(|(&name, &value)| self.env.set(name, value));
        let holds = self.rule.condition.holds(self.env);
        let decides = holds != Ok(self.rule.is_all) && self.env.collection(self.rule.source).contains(member);
        self.error = holds.err().filter(|_| decides);
        decides
    }
}
