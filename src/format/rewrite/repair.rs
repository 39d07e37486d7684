//! Finds changes to other values that make a broken condition hold again.

use super::rewriter::Rewriter;
use super::tuning::NUDGE;
use crate::format::expr::{Expr, Measure, Op, Purpose, VarId};
use crate::format::tree::{AtomId, AtomKind, Node};

/// Proposes changes that meet a broken condition, to values that the edit left alone.
pub fn propose(rewriter: &mut Rewriter, condition: &Expr) {
    let (Expr::Binary(op, sides), Ok(false)) = (condition, condition.holds(&rewriter.env)) else { return };
    let margin = match op {
        Op::And => return sides.iter().for_each(|side| propose(rewriter, side)),
        Op::Equal | Op::AtMost | Op::AtLeast => 0,
        Op::Less => 1,
        Op::Greater => -1,
        _ => return,
    };
    let Some(excess) = difference(rewriter, sides).and_then(|excess| excess.checked_add(margin)) else {
        return;
    };
    let mut vars = Vec::new();
    condition.each_operand(&mut |operand| {
        if let Expr::Var(var) = operand {
            vars.push(*var);
        }
    });
    vars.retain(|var| rewriter.ast.vars[var.0].purpose == Purpose::Value);
    let repairs = (vars.into_iter().rev().find_map(|var| solve(rewriter, var, sides, excess)))
        .or_else(|| distribute_over(rewriter, &sides[0], excess.checked_neg()?))
        .or_else(|| distribute_over(rewriter, &sides[1], excess));
    rewriter.repairs.extend(repairs.into_iter().flatten());
}

/// A value near that of `var` which meets a condition. The later lines go on with it.
pub fn nudge(rewriter: &mut Rewriter, var: VarId, condition: &Expr) -> Option<(AtomId, i128)> {
    let Node::Atom(id) = rewriter.sources[var.0]? else { return None };
    let (atom, value) = (rewriter.draft.tree.atom(id), rewriter.env.value(var));
    (atom.kind == AtomKind::Number && rewriter.ast.vars[var.0].purpose == Purpose::Value).then_some(())?;
    let near =
        (1..=NUDGE).flat_map(|distance| [value.saturating_sub(distance), value.saturating_add(distance)]);
    let found = near.filter(|&near| atom.range.contains(near)).find(|&near| {
        rewriter.env.set(var, near);
        condition.holds(&rewriter.env) == Ok(true)
    });
    rewriter.env.set(var, found.unwrap_or(value));
    Some((id, found?))
}

fn difference(rewriter: &Rewriter, [left, right]: &[Expr; 2]) -> Option<i128> {
    left.eval(&rewriter.env).ok()?.checked_sub(right.eval(&rewriter.env).ok()?)
}

/// The value of `var` that takes `excess` off the difference of the sides, if that is linear.
fn solve(
    rewriter: &mut Rewriter,
    var: VarId,
    sides: &[Expr; 2],
    excess: i128,
) -> Option<Vec<(AtomId, i128)>> {
    let Node::Atom(id) = rewriter.sources[var.0]? else { return None };
    let (value, now) = (rewriter.env.value(var), difference(rewriter, sides)?);
    rewriter.env.set(var, value.checked_add(1)?);
    let next = difference(rewriter, sides);
    rewriter.env.set(var, value);
    let solved = value.checked_sub(excess.checked_div(next?.checked_sub(now)?)?)?;
    let is_allowed = rewriter.is_untouched(id) && rewriter.draft.tree.atom(id).range.contains(solved);
    (is_allowed && solved != value).then(|| vec![(id, solved)])
}

/// Adds `amount` to a side that is the sum of an array, from its last element backwards.
fn distribute_over(rewriter: &Rewriter, side: &Expr, mut amount: i128) -> Option<Vec<(AtomId, i128)>> {
    let Expr::Measured(var, position) = side else { return None };
    (rewriter.ast.vars[var.0].usage.measures[*position] == Measure::Sum).then_some(())?;
    let mut repairs = Vec::new();
    for node in rewriter.children(rewriter.sources[var.0]).iter().rev() {
        if let Node::Atom(id) = *node
            && amount != 0
            && rewriter.is_untouched(id)
        {
            let atom = rewriter.draft.tree.atom(id);
            let moved = atom.range.clamp(atom.value.saturating_add(amount));
            amount -= moved - atom.value;
            repairs.push((id, moved));
        }
    }
    (amount == 0).then_some(repairs)
}
