//! One number, word, character or string, perhaps in a chain such as `l <= r`.

mod generate;
pub mod member;
mod parse;

use self::member::Member;
use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct Single {
    pub var: VarId,
    pub kind: Kind,
    /// Each earlier value that this one is compared with, as `earlier op this`.
    pub relations: Vec<(VarId, Op)>,
    /// The comparisons that lead on from this value in its chain.
    pub onward: Vec<Op>,
    pub member: Option<Box<Member>>,
}

impl Single {
    /// The members of `domain` that stand in this value's relations to the earlier ones.
    pub fn related(&self, domain: Domain, env: &Env) -> Domain {
        self.relations.iter().fold(domain, |domain, &(earlier, op)| {
            let earlier = env.value(earlier);
            let from = Interval::new(earlier, i128::MAX);
            let up_to = Interval::new(i128::MIN, earlier);
            match op {
                Op::Less => domain.without(up_to),
                Op::AtMost => domain.within(from),
                Op::Greater => domain.without(from),
                Op::AtLeast => domain.within(up_to),
                _ => domain.without(Interval::point(earlier)),
            }
        })
    }

    /// The part of `range` that leaves room for the rest of a chain such as `a < b < c`.
    pub fn leaving_room(&self, range: Interval) -> Interval {
        let strict = |op| self.onward.iter().filter(|&&onward| onward == op).count() as i128;
        range.plus(Interval::new(strict(Op::Greater), -strict(Op::Less)))
    }

    /// The first earlier string whose relation to `text` does not hold.
    pub fn broken_by(&self, text: &[i128], env: &Env) -> Option<VarId> {
        let broken = |&&(earlier, op): &&(VarId, Op)| {
            op.apply(env.contents(earlier).items.as_slice().cmp(text) as i128, 0) == Ok(0)
        };
        self.relations.iter().find(broken).map(|&(earlier, _)| earlier)
    }
}

impl Read for Single {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let (label, start) = (reader.label(self.var), reader.scanner.peek());
        match &self.kind {
            Kind::Scalar(scalar) => {
                let domain = scalar.domain(&reader.env).map_err(|error| reader.fail(error))?;
                let at = reader.scanner.skip_space();
                reader.note_value(self.var);
                let value = reader.scalar(label, scalar, &domain)?;
                let related = self.related(domain, &reader.env);
                if !related.contains(value) {
                    return Err(reader.outside(at, label, value, &related, scalar.notation));
                }
                reader.note_forced(|| related.nearest(0) == Some(value));
                reader.env.set(self.var, value);
            }
            Kind::Text(text) => {
                let (at, codes) = reader.string(label, text)?;
                if let Some(earlier) = self.broken_by(&codes, &reader.env) {
                    let earlier = reader.label(earlier);
                    return Err(reader.fail_at(at, format!("{label} is not in its relation to {earlier}")));
                }
                reader.env.store(self.var, Contents::list(codes, 1));
            }
        }
        self.member.as_ref().map_or(Ok(()), |member| member.check(reader, start))
    }
}

impl Forecast for Single {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let (mut hull, count) = forecaster.kind(self.var, &self.kind)?;
        (count > self.relations.len() as i128 || self.relations.iter().all(|(_, op)| *op != Op::Unequal))
            .then_some(())?;
        if let Kind::Scalar(_) = self.kind {
            for &(earlier, op) in &self.relations {
                let earlier = forecaster.range(&Expr::Var(earlier));
                match op {
                    Op::Less | Op::AtMost => {
                        hull.value.lo = hull.value.lo.max(earlier.lo.checked_add((op == Op::Less).into())?)
                    }
                    Op::Greater | Op::AtLeast => {
                        hull.value.hi = hull.value.hi.min(earlier.hi.checked_sub((op == Op::Greater).into())?)
                    }
                    _ => {}
                }
            }
            hull.value =
                forecaster.sized(self.var, forecaster.within_learnt_bounds(self.var, hull.value).nonempty()?);
        }
        if let Some(member) = &self.member {
            hull.value = member.forecast(forecaster, hull.value)?;
        }
        forecaster.var_bounds[self.var.0] = hull;
        // Of all pairs, about half are in order.
        let (choices, orders) = match self.relations.last() {
            None => (count, 1),
            Some((_, Op::Unequal)) => (count - self.relations.len() as i128, 1),
            Some((_, Op::Less | Op::Greater)) => (count - 1, 2),
            Some(_) => (count.saturating_add(1), 2),
        };
        estimate.add_values(hull.items, choices);
        if estimate.variety < i128::MAX {
            estimate.variety /= orders;
        }
        Some(())
    }
}

impl Rewrite for Single {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        if let Some(member) = &self.member {
            return member.rewrite(rewriter, nodes);
        }
        let node = nodes.first().copied();
        match &self.kind {
            Kind::Scalar(scalar) => {
                let domain = scalar.domain(&rewriter.env).ok()?;
                let leaving_room = self.leaving_room(domain.hull());
                let wanted = rewriter.wanted(self.var, scalar, &domain, node);
                let value = self.related(domain, &rewriter.env).within(leaving_room).nearest(wanted)?;
                rewriter.env.set(self.var, value);
                rewriter.layout.scalar(value, scalar.notation);
            }
            Kind::Text(text) => {
                let codes = rewriter.string(self.var, text, node)?;
                rewriter.layout.string(&codes);
                rewriter.env.store(self.var, Contents::list(codes, 1));
            }
        }
        Some(())
    }
}
