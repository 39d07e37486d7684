//! One number, word, character or string, perhaps in a chain such as `l <= r`.

use super::kind::Kind;
use super::member::Member;
use crate::format::expr::{Env, Op, VarId};
use crate::format::values::Domain;
use crate::model::Interval;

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

    /// What a number, a character or a word may be, given the values before it.
    pub fn allowed(&self, env: &Env) -> Domain {
        match &self.kind {
            Kind::Scalar(scalar) => self.related(scalar.domain(env).unwrap_or_default(), env),
            Kind::Text(_) => Domain::default(),
        }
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
