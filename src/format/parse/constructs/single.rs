//! Parses single values and the relations between them.

use super::member;
use crate::format::ast::{Construct, Single};
use crate::format::error::Diagnostic;
use crate::format::expr::{Op, VarId};
use crate::format::lex::Cursor;
use crate::format::parse::items::Items;
use crate::format::parse::kinds;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Scope;
use crate::format::parse::state::in_expressions;
use crate::format::parse::terms::Type;

/// Parses the kind of `name`. `chain` holds the values before it in a relation, each with its sign.
pub fn parse(parser: &mut Parser, name: &str, chain: &[(VarId, Op)]) -> Result<Construct> {
    let (mut bounded, member) = member::kind_or_member(parser, kinds::single_kind)?;
    if ["sorted", "distinct"].contains(&parser.cursor.peek_name()) {
        return Err(parser
            .cursor
            .expected("nothing more")
            .hint("this is for arrays; write `a < b` or `a != b` for single values"));
    }
    let relations = chain_relations(&mut parser.scope, chain);
    for &(earlier, op) in &relations {
        if matches!(op, Op::Less | Op::AtMost) {
            bounded.floor.push(earlier);
        }
    }
    let var = kinds::declare_bounded(parser, name, &bounded, 0)?;
    if member
        .as_ref()
        .is_some_and(|member| member.is_in && in_expressions::sorts_in(parser, member.source).is_none())
    {
        parser.scope.declared[var.0].ty = Type::Unknown;
    }
    let member = member.map(Box::new);
    Ok(Construct::Single(Single { var, kind: bounded.kind, relations, onward: Vec::new(), member }))
}

/// The members of a chain that its next one is compared with.
pub fn chain_relations(scope: &mut Scope, chain: &[(VarId, Op)]) -> Vec<(VarId, Op)> {
    let relations = match chain.last() {
        Some((_, Op::Unequal)) => chain.to_vec(),
        last => last.copied().into_iter().collect(),
    };
    relations.iter().for_each(|&(earlier, _)| scope.mention(earlier));
    relations
}

pub fn extend_chain(
    cursor: &mut Cursor,
    chain: &mut Vec<(VarId, Op)>,
    var: VarId,
    op: Op,
    items: &mut Items,
) -> Result<()> {
    let direction = |op| match op {
        Op::Less | Op::AtMost => Op::Less,
        Op::Greater | Op::AtLeast => Op::Greater,
        other => other,
    };
    chain.push((var, op));
    let members = items.steps.iter_mut().rev().take(chain.len());
    let mut is_plain = true;
    for step in members {
        match &mut step.construct {
            Construct::Single(single) => single.onward.push(op),
            Construct::Huge(huge) => huge.onward.push(op),
            _ => is_plain = false,
        }
    }
    let sign = cursor.source.floor_char_boundary(cursor.start - 1)..cursor.start;
    if !is_plain || op == Op::Equal || direction(op) != direction(chain[0].1) {
        return Err(Diagnostic::new(
            sign,
            "a relation is a chain of plain values that all rise, all fall or all differ",
        )
        .hint("put any other condition on a `require` line"));
    }
    Ok(())
}
