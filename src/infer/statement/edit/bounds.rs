//! Settles one lower and one upper bound for each value, from all the rules that touch it.

use crate::infer::statement::formula::term::{Function, Term, ValueId, apply};
use crate::infer::statement::rules::{Rule, Side};

pub struct Bounds<'b> {
    /// Each rule with the sentence that it came from.
    pub rules: &'b [(&'b Rule, &'b str)],
}

impl<'b> Bounds<'b> {
    /// The bound, and a sentence that gives it.
    pub fn of(&self, id: ValueId, side: Side) -> Option<(Term, &'b str)> {
        let stated = self.stated(id, side);
        let Some(&(_, sentence)) = stated.first() else { return self.implied(id, side) };
        let is_exact =
            |(limit, _): &&(&Term, &str)| self.stated(id, side.other()).iter().any(|other| other.0 == *limit);
        if let Some(&(limit, sentence)) =
            stated.iter().filter(is_exact).min_by_key(|(limit, _)| limit.values().into_iter().max())
        {
            return Some((limit.clone(), sentence));
        }
        let is_tighter =
            |one: i128, other: i128| if side == Side::High { one <= other } else { one >= other };
        let mut limits: Vec<&Term> = Vec::new();
        for (limit, _) in stated {
            // One limit makes another needless if even its loosest value is as tight.
            let covers = |one: &Term, other: &Term| {
                one == other
                    || self.extreme(one, side, 0).zip(other.constant()).is_some_and(|(a, b)| is_tighter(a, b))
            };
            if !limits.iter().any(|kept| covers(kept, limit)) {
                limits.retain(|kept| !covers(limit, kept));
                limits.push(limit);
            }
        }
        let function = if side == Side::High { Function::Min } else { Function::Max };
        let limit =
            limits.into_iter().cloned().reduce(|one, other| Term::Call(function, vec![one, other]))?;
        Some((limit, sentence))
    }

    fn stated(&self, id: ValueId, side: Side) -> Vec<(&'b Term, &'b str)> {
        let limit = |&(rule, sentence): &(&'b Rule, &'b str)| match rule {
            Rule::Bound(own, own_side, limit) if (*own, *own_side) == (id, side) => Some((limit, sentence)),
            _ => None,
        };
        self.rules.iter().filter_map(limit).collect()
    }

    /// The bound that a limit on a later value, a sum or a product gives: `n ≤ 100` from `n·m ≤ 100`.
    fn implied(&self, id: ValueId, side: Side) -> Option<(Term, &'b str)> {
        let grows = |term: &Term| {
            let is_monotone = |part: &&Term| {
                matches!(
                    part,
                    Term::Value(_)
                        | Term::Number(0..)
                        | Term::Binary('+' | '*' | '^', ..)
                        | Term::Call(Function::Len | Function::Sum, _)
                )
            };
            term.values().contains(&id) && term.all().iter().all(is_monotone)
        };
        let limits = self.rules.iter().filter_map(|&(rule, sentence)| {
            let limit = match rule {
                Rule::Bound(later, own, limit)
                    if *own == side.other() && limit.clone().plus(0) == Term::Value(id) =>
                {
                    Term::Number(self.extreme(&Term::Value(*later), side, 0)?)
                }
                Rule::Bound(later, own, Term::Binary('+' | '-', value, offset))
                    if *own == side.other() && **value == Term::Value(id) =>
                {
                    let Rule::Bound(_, _, Term::Binary(sign, ..)) = rule else { return None };
                    let undo = if *sign == '+' { '-' } else { '+' };
                    Term::Number(apply(
                        undo,
                        self.extreme(&Term::Value(*later), side, 0)?,
                        offset.constant()?,
                    )?)
                }
                Rule::Implied(own, limit) if (*own, side) == (id, Side::High) => limit.clone(),
                Rule::Require(Term::Chain(groups, relations))
                | Rule::Total(_, Term::Chain(groups, relations)) => {
                    let (left, right) = (&groups[0][0], &groups[1][0]);
                    let (low, high) =
                        if "<≤=".contains(relations[0]) { (left, right) } else { (right, left) };
                    match side {
                        Side::High if relations[0] != '≠' && grows(low) => {
                            Term::Number(self.extreme(high, side, 0)?)
                        }
                        Side::Low if *high == Term::Value(id) && relations[0] != '≠' => {
                            Term::Number(self.extreme(low, side, 0)?)
                        }
                        Side::Low
                            if matches!(high, Term::Binary('*', ..))
                                && grows(high)
                                && low.constant()? > 0 =>
                        {
                            Term::Number(1)
                        }
                        _ => return None,
                    }
                }
                _ => return None,
            };
            Some((limit, sentence))
        });
        limits.min_by_key(|(limit, _)| {
            limit.constant().map(|it| if side == Side::High { it } else { it.saturating_neg() })
        })
    }

    /// The furthest that a term can go to one side, by the stated bounds.
    fn extreme(&self, term: &Term, side: Side, depth: usize) -> Option<i128> {
        const DEEPEST: usize = 6;
        let inner = |term, side| self.extreme(term, side, depth + 1);
        match term {
            _ if term.is_constant() || depth == DEEPEST => term.constant(),
            Term::Value(id) => {
                let limits =
                    self.stated(*id, side).into_iter().take(2).filter_map(|(limit, _)| inner(limit, side));
                if side == Side::High { limits.min() } else { limits.max() }
            }
            Term::Call(Function::Len | Function::Floor, value) => inner(&value[0], side),
            Term::Call(Function::Sum, value) if side == Side::Low => {
                inner(&value[0], side).filter(|least| *least >= 0)
            }
            Term::Binary('+', left, right) => inner(left, side)?.checked_add(inner(right, side)?),
            Term::Binary('-', left, right) => inner(left, side)?.checked_sub(inner(right, side.other())?),
            Term::Binary('*', left, right)
                if inner(left, Side::Low)? >= 0 && inner(right, Side::Low)? >= 0 =>
            {
                inner(left, side)?.checked_mul(inner(right, side)?)
            }
            Term::Binary('^', left, right) => apply('^', inner(left, side)?, inner(right, side)?),
            Term::Binary('/', left, right) => inner(left, side)?.checked_div(inner(right, side.other())?),
            _ => None,
        }
    }
}
