//! Adds up a sum with a lower limit, and proposes changes where it misses its limits.

use crate::format::ast::{Addend, Sum};
use crate::format::expr::{Expr, Op};
use crate::format::rewrite::rewriter::{Rewriter, Tally};
use crate::format::rewrite::{repair, steps};
use crate::format::tree::Node;
use crate::format::values::to_count;

pub fn sum(rewriter: &mut Rewriter, sum: &Sum, nodes: &[Node]) -> Option<()> {
    if sum.least.is_none() {
        return steps::each(rewriter, &sum.body, rewriter.inside(nodes));
    }
    let limits = sum.limits(&rewriter.env).ok()?;
    rewriter.tallies.insert(sum.id.0, Tally::default());
    steps::each(rewriter, &sum.body, rewriter.inside(nodes))?;
    let tally = rewriter.tallies.remove(&sum.id.0)?;
    if !limits.contains(tally.total) {
        let (limit, op) = match &sum.least {
            Some(least) if tally.total < limits.lo => (least, Op::AtLeast),
            _ => (&sum.most, Op::AtMost),
        };
        let proposed = rewriter.repairs.len();
        repair::propose(rewriter, &Expr::Binary(op, Box::new([Expr::Const(tally.total), limit.clone()])));
        if rewriter.repairs.len() == proposed {
            make_up(rewriter, limits.clamp(tally.total).saturating_sub(tally.total), tally);
        }
    }
    Some(())
}

/// Proposes changes that add `amount` to a sum, from its last term backwards.
fn make_up(rewriter: &mut Rewriter, mut amount: i128, tally: Tally) {
    for (id, value) in tally.values.into_iter().rev() {
        let moved = rewriter.draft.tree.atom(id).range.clamp(value.saturating_add(amount));
        amount -= moved - value;
        rewriter.repairs.extend((moved != value).then_some((id, moved)));
    }
    rewriter.repairs.extend(tally.remedies.into_iter().rev().take(to_count(amount)).flatten());
}

pub fn addend(rewriter: &mut Rewriter, addend: &Addend) -> Option<()> {
    let Some(mut tally) = rewriter.tallies.remove(&addend.id.0) else { return Some(()) };
    let value = addend.term.eval(&rewriter.env).ok()?;
    tally.total = tally.total.checked_add(value)?;
    if let Expr::Var(var) = addend.term
        && let Some(Node::Atom(id)) = rewriter.sources[var.0]
    {
        tally.values.extend(rewriter.is_untouched(id).then_some((id, value)));
    } else {
        let proposed = rewriter.repairs.len();
        repair::propose(rewriter, &addend.term);
        tally.remedies.extend(Some(rewriter.repairs.split_off(proposed)).filter(|remedy| !remedy.is_empty()));
    }
    rewriter.tallies.insert(addend.id.0, tally);
    Some(())
}
