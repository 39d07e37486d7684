//! `distinct by x, distinct by y`: each key is kept out of a set of its earlier values, and then added to it.

use crate::format::ast::Role;
use crate::format::constructs::require::Require;
use crate::format::constructs::single::member::Member;
use crate::format::constructs::state::Update;
use crate::format::expr::{Operand, Place, Sequence};
use crate::format::prelude::*;
use crate::format::syntax::Result;

#[derive(Clone, Debug)]
pub struct Column {
    pub keys: Vec<(VarId, Kind)>,
    /// A set that no line can name.
    pub seen: VarId,
}

impl Parser<'_> {
    /// Inserts the steps for one key into `body`. `header` is the line that asks for it.
    pub(super) fn column(
        &mut self,
        keys: Vec<(VarId, Kind)>,
        body: &mut Block,
        header: &Span,
    ) -> Result<Column> {
        let names: Vec<_> = keys.iter().map(|(var, _)| self.vars[var.0].name.as_str()).collect();
        let seen =
            self.declare(&format!("distinct by {}", names.join(" ")), Declared::new(Type::Unknown, 0))?;
        (self.vars[seen.0].role, self.vars[seen.0].is_constant) = (Role::Set, true);
        self.first_var = VarId(self.vars.len());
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
                let condition =
                    Expr::Binary(Op::Equal, Box::new([Expr::Holds(seen, member), Expr::Const(0)]));
                steps.insert(0, step(Construct::Require(Require::new(condition, uses.clone()))));
            }
        }
        body.splice(last + 1..last + 1, steps);
        Ok(Column { keys, seen })
    }
}
