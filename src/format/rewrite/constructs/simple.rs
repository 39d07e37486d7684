//! The constructs that take no value from the draft.

use crate::format::ast::{Action, Conditional, Literal, MemberRule, Require, Update};
use crate::format::expr::{Expr, Op};
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::{follow, repair, steps};
use crate::format::tree::Node;

pub fn literal(rewriter: &mut Rewriter, literal: &Literal) -> Option<()> {
    rewriter.layout.literal(&literal.text);
    Some(())
}

pub fn conditional(rewriter: &mut Rewriter, branches: &Conditional, nodes: &[Node]) -> Option<()> {
    steps::each(rewriter, branches.branch(&rewriter.env).ok()?, rewriter.inside(nodes))
}

pub fn require(rewriter: &mut Rewriter, require: &Require) -> Option<()> {
    if require.condition.holds(&rewriter.env) == Ok(true) {
        return Some(());
    }
    if require.depends_on_state && (rewriter.links.may_drop || rewriter.is_listing()) {
        return rewriter.orphan();
    }
    let proposed = rewriter.repairs.len();
    repair::propose(rewriter, &require.condition);
    if rewriter.repairs.len() == proposed && (require.depends_on_state || is_irregular(&require.condition)) {
        let nudged =
            require.uses.iter().rev().find_map(|&var| repair::nudge(rewriter, var, &require.condition));
        rewriter.repairs.extend(nudged);
    }
    if require.depends_on_state && rewriter.repairs.len() == proposed { rewriter.orphan() } else { Some(()) }
}

/// Whether a condition is about divisors or bits, which no solving for a value can meet.
fn is_irregular(condition: &Expr) -> bool {
    matches!(condition, Expr::Binary(op, sides)
        if matches!(op, Op::Gcd | Op::Xor | Op::Popcount) || sides.iter().any(is_irregular))
}

pub fn member_rule(rewriter: &mut Rewriter, rule: &MemberRule) -> Option<()> {
    let (member, _) = rule.deciding_member(&mut rewriter.env).ok()?;
    if member.is_none() == rule.is_all { Some(()) } else { rewriter.orphan() }
}

pub fn update(rewriter: &mut Rewriter, update: &Update) -> Option<()> {
    update.apply(&mut rewriter.env, rewriter.ast.vars[update.var.0].is_collection()).ok()?;
    match &update.action {
        Action::Add(member) => follow::follow_member(rewriter, update.var, member, &update.inputs),
        Action::AddAll(array) => follow::follow_elements(rewriter, update.var, *array),
        _ => {}
    }
    Some(())
}
