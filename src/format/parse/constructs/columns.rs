//! `distinct by x, distinct by y`: each key is kept out of a set of its earlier values, and then added to it.

use crate::format::ast::{Block, Column, Construct, Kind, Member, Require, Step, Update};
use crate::format::error::Span;
use crate::format::expr::{Expr, Op, Operand, Place, Role, Sequence, VarId};
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::terms::Type;

/// Inserts the steps for one key into `body`. `header` is the line that asks for it.
pub fn column(
    parser: &mut Parser,
    keys: Vec<(VarId, Kind)>,
    body: &mut Block,
    header: &Span,
) -> Result<Column> {
    let names: Vec<_> = keys.iter().map(|(var, _)| parser.scope.vars[var.0].name.as_str()).collect();
    let seen =
        parser.declare(&format!("distinct by {}", names.join(" ")), Declared::new(Type::Unknown, 0))?;
    (parser.scope.vars[seen.0].role, parser.scope.vars[seen.0].range.is_constant) = (Role::Set, true);
    parser.scope.first_var = VarId(parser.scope.vars.len());
    let operand = |(var, kind): &(VarId, Kind)| match kind {
        Kind::Scalar(_) => Operand::Value(Expr::Var(*var)),
        Kind::Text(_) => Operand::Sequence(Sequence::Place(Place { var: *var, row: None })),
    };
    let member: Vec<_> = keys.iter().map(operand).collect();
    let uses: Vec<VarId> = keys.iter().map(|(var, _)| *var).collect();
    let last =
        body.iter().rposition(|step| step.declares().is_some_and(|var| uses.contains(&var))).unwrap_or(0);
    let first_var = VarId(body[last].declares().map_or(0, |var| var.0 + 1));
    let step = |construct| Step {
        construct,
        span: header.clone(),
        joined: false,
        first_var,
        uses: uses.clone(),
        changes: Vec::new(),
    };
    let mut steps = vec![step(Construct::Update(Update::adding(seen, member.clone())))];
    let outer = body[last].uses.clone();
    match &mut body[last].construct {
        Construct::Single(single) if keys.len() == 1 && single.member.is_none() => {
            single.member = Some(Box::new(Member::absent_from(seen, single, outer)));
        }
        _ => {
            let condition = Expr::Binary(Op::Equal, Box::new([Expr::Holds(seen, member), Expr::Const(0)]));
            steps.insert(0, step(Construct::Require(Require::new(condition, uses.clone()))));
        }
    }
    body.splice(last + 1..last + 1, steps);
    Ok(Column { keys, seen })
}
