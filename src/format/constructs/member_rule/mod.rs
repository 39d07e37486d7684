//! `require all b < l or r < a for a b in s`, and `require any`: a condition over the members of a collection.

mod crowding;
mod parse;

use rand::prelude::*;

pub use self::crowding::Crowding;
use crate::format::boxes::Wanted;
use crate::format::collection::Key;
use crate::format::generate::ranges::combine;
use crate::format::prelude::*;

/// How many of the members that tries have run into are kept for the next.
const PENDING: usize = 16;
/// The effort that may be thrown away for a line that is accepted in the end.
const FORGIVEN: usize = 3000;

#[derive(Clone, Debug)]
pub struct MemberRule {
    is_all: bool,
    source: VarId,
    /// One for each value of a member.
    names: Vec<VarId>,
    condition: Expr,
    /// The value of a member that rules the most others out.
    leading: Option<usize>,
    uses: Vec<VarId>,
}

/// A search for a member that decides a rule: one that breaks `all`, or meets `any`.
struct Search<'a, 'f> {
    rule: &'a MemberRule,
    env: &'a mut Env<'f>,
    effort: usize,
    error: Option<EvalError>,
}

impl Wanted for Search<'_, '_> {
    fn may_be_within(&mut self, ranges: &[Interval]) -> bool {
        self.effort += 1;
        self.range(&self.rule.condition, ranges).contains((!self.rule.is_all).into())
    }

    fn is(&mut self, member: &Key) -> bool {
        self.effort += 1;
        self.rule.names.iter().zip(member).for_each(|(&name, &value)| self.env.set(name, value));
        let holds = self.rule.condition.holds(self.env);
        let decides = holds != Ok(self.rule.is_all) && self.env.collection(self.rule.source).contains(member);
        self.error = holds.err().filter(|_| decides);
        decides
    }
}

impl Search<'_, '_> {
    fn range(&self, expr: &Expr, ranges: &[Interval]) -> Interval {
        match expr {
            Expr::Running(var) if let Some(at) = self.rule.names.iter().position(|name| name == var) => {
                ranges[at]
            }
            Expr::Abs(inner) => self.range(inner, ranges).abs(),
            Expr::Binary(op, sides) => match (op, self.range(&sides[0], ranges)) {
                (Op::Or, left @ Interval { lo: 1, .. }) | (Op::And, left @ Interval { hi: 0, .. }) => left,
                (_, left) => combine(*op, left, self.range(&sides[1], ranges)),
            },
            // These hold expressions, which may use the member.
            Expr::Element(..) | Expr::RowMeasure(..) | Expr::Order(_) | Expr::Holds(..) => Interval::ANY,
            _ => expr.eval(self.env).map_or(Interval::ANY, Interval::point),
        }
    }
}

impl MemberRule {
    /// The member that decides the rule, if one does, and the effort of the search.
    fn deciding_member(&self, env: &mut Env) -> Result<(Option<Key>, usize), EvalError> {
        let boxes = env.collection_mut(self.source).take_boxes(self.leading);
        let mut search = Search { rule: self, env, effort: 0, error: None };
        let found = boxes.find(&mut search).cloned();
        let Search { effort, error, .. } = search;
        env.collection_mut(self.source).put_back(boxes);
        error.map_or(Ok((found, effort)), Err)
    }
}

impl Parse for MemberRule {
    fn shape(&self) -> Shape<'_> {
        Shape::Unwritten
    }
}

impl Read for MemberRule {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let (member, effort) = self.deciding_member(&mut reader.env).map_err(|error| reader.fail(error))?;
        reader.work += effort;
        let source = reader.label(self.source).name;
        let (fault, shown) = match (member, self.is_all) {
            (Some(_), true) => ("not met for a member", [&self.uses[..], &self.names].concat()),
            (None, false) => ("met for no member", self.uses.clone()),
            _ => return Ok(()),
        };
        Err(reader.fail(format!("a requirement is {fault} of {source}{}", reader.env.describe(&shown))))
    }
}

impl Generate for MemberRule {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        let (member, effort) =
            self.deciding_member(&mut generator.env).map_err(|error| generator.stuck(error))?;
        generator.drawing += effort;
        let collection = generator.env.collection_mut(self.source);
        if member.is_none() == self.is_all {
            // A few tries for a line are no sign of a format in trouble.
            let forgiven = if collection.pending.is_empty() { 0 } else { FORGIVEN };
            collection.pending.clear();
            generator.state.forgiven += forgiven;
            return Ok(());
        }
        let members = collection.members();
        let mut picked = || members.get_index(generator.rng.random_range(0..members.len().max(1)));
        let next = member.or_else(|| Some(picked()?.0.clone()));
        collection.pending.truncate(if self.is_all { PENDING - 1 } else { 0 });
        collection.pending.splice(..0, next.map(|member| (self.names[0], member)));
        if self.is_all {
            generator.note_refusal(self);
        }
        Err(generator.stuck("no values were found that meet this requirement"))
    }
}

impl Forecast for MemberRule {
    /// Steers the try after one that failed. For `all`, it must suit the members that earlier tries ran into.
    /// For `any` it must suit one that was picked at random, which rules out more than the rule itself does.
    fn forecast(&self, forecaster: &mut Forecaster, _: &mut Estimate) -> Option<()> {
        if !forecaster.is_unchanged(self.source) {
            return Some(());
        }
        let collection = forecaster.env.collection(self.source);
        let mut pending = collection
            .pending
            .iter()
            .filter(|(rule, member)| *rule == self.names[0] && collection.contains(member));
        let may_hold = |(_, member): &(VarId, Key)| {
            *forecaster.work += 1;
            let values = self.names.iter().zip(member);
            values.for_each(|(&name, &value)| forecaster.assume(name, Interval::point(value)));
            forecaster.range(&self.condition).hi > 0
        };
        pending.all(may_hold).then_some(())
    }
}

impl Rewrite for MemberRule {
    fn rewrite(&self, rewriter: &mut Rewriter, _: &[Node]) -> Option<()> {
        let (member, _) = self.deciding_member(&mut rewriter.env).ok()?;
        if member.is_none() == self.is_all { Some(()) } else { rewriter.orphan() }
    }
}
