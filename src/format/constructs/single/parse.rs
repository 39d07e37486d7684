//! Parses single values and the relations between them.

use super::Single;
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::cursor::leading_name;
use crate::format::syntax::items::Items;

impl Parse for Single {
    fn shape(&self) -> Shape<'_> {
        Shape::Item(self.var, Some(&self.kind))
    }

    fn check_in_line(&mut self, span: &Span, later: &[Step]) -> Result<()> {
        self.kind.set_ending(span, later.is_empty(), later.first().is_some_and(|next| next.joined))
    }
}

impl Parser<'_> {
    /// Parses the kind of `name`. `chain` holds the values before it in a relation, each with its sign.
    pub fn single(&mut self, name: &str, chain: &[(VarId, Op)]) -> Result<Construct> {
        let (mut bounded, member) = self.kind_or_member(Self::kind)?;
        if ["sorted", "distinct"].contains(&leading_name(self.rest())) {
            return Err(self
                .expected("nothing more")
                .hint("this is for arrays; write `a < b` or `a != b` for single values"));
        }
        let relations = self.relations(chain);
        for &(earlier, op) in &relations {
            if matches!(op, Op::Less | Op::AtMost) {
                bounded.floor.push(earlier);
            }
        }
        let var = self.declare_bounded(name, &bounded, 0)?;
        if member.as_ref().is_some_and(|member| member.is_in && self.sorts_in(member.source).is_none()) {
            self.declared[var.0].ty = Type::Unknown;
        }
        let member = member.map(Box::new);
        Ok(Construct::Single(Single { var, kind: bounded.kind, relations, onward: Vec::new(), member }))
    }

    /// The members of a chain that its next one is compared with.
    pub fn relations(&mut self, chain: &[(VarId, Op)]) -> Vec<(VarId, Op)> {
        let relations = match chain.last() {
            Some((_, Op::Unequal)) => chain.to_vec(),
            last => last.copied().into_iter().collect(),
        };
        relations.iter().for_each(|&(earlier, _)| self.mention(earlier));
        relations
    }

    pub fn extend_chain(
        &mut self,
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
        let sign = self.source.floor_char_boundary(self.cursor.start - 1)..self.cursor.start;
        if !is_plain || op == Op::Equal || direction(op) != direction(chain[0].1) {
            return Err(Diagnostic::new(
                sign,
                "a relation is a chain of plain values that all rise, all fall or all differ",
            )
            .hint("put any other condition on a `require` line"));
        }
        Ok(())
    }
}
