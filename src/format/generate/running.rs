//! Forecasts running values and the lengths of collections, which updates change on the way.

use super::estimate::Estimate;
use super::forecast::Forecaster;
use super::state::is_within;
use crate::format::ast::{Step, VarId};
use crate::format::expr::{Expr, Op};
use crate::format::syntax::construct::Shape;
use crate::model::Interval;

type Ranges = smallvec::SmallVec<[(VarId, Interval); 2]>;

#[derive(Default)]
pub struct Running<'a> {
    /// The range of each variable that has been updated since the forecast began.
    ranges: Ranges,
    /// The same at the end of the blocks that were walked last, all taken together.
    exit: Option<Ranges>,
    pub corridors: &'a [(VarId, Interval)],
    pub probe: Option<&'a mut Probe>,
}

/// Notes taken while a block is tried out with a variable at some value. They serve only to steer, and
/// need not be right.
pub struct Probe {
    pub var: VarId,
    /// All that updates set the variable to.
    pub assigned: Option<Interval>,
    /// Bounds that requirements put on values of the block. A second walk starts from them.
    pub bounds: Vec<(VarId, Interval)>,
}

impl<'a> Running<'a> {
    pub fn within(corridors: &'a [(VarId, Interval)]) -> Self {
        Self { corridors, ..Self::default() }
    }
}

impl Forecaster<'_> {
    pub fn running(&self, var: VarId) -> Interval {
        match self.running.ranges.iter().find(|(own, _)| *own == var) {
            Some(&(_, range)) => range,
            None if var < self.unknown => Interval::point(self.env.value(var)),
            None => self.any_value_of(var),
        }
    }

    /// Whether a collection or an array is still as the environment has it.
    pub fn is_unchanged(&self, var: VarId) -> bool {
        var < self.unknown && self.running.ranges.iter().all(|(own, _)| *own != var)
    }

    pub fn assume(&mut self, var: VarId, range: Interval) {
        match self.running.ranges.iter_mut().find(|(own, _)| *own == var) {
            Some((_, known)) => *known = range,
            None => self.running.ranges.push((var, range)),
        }
    }

    pub fn update(&mut self, var: VarId, range: Interval) -> Option<()> {
        self.assume(var, range);
        if let Some(probe) = self.running.probe.as_mut().filter(|probe| probe.var == var) {
            probe.assigned = Some(probe.assigned.map_or(range, |known| known.join(range)));
        }
        is_within(self.running.corridors, var, range).then_some(())
    }

    /// Forgets what is known of the variables that a step changes.
    pub fn widen(&mut self, step: &Step) {
        step.changes.iter().for_each(|&var| self.assume(var, self.any_value_of(var)));
    }

    fn any_value_of(&self, var: VarId) -> Interval {
        if self.format.vars[var.0].is_collection() { Interval::NATURAL } else { Interval::ANY }
    }

    /// The range of a variable at the end of the steps that were walked last.
    pub fn at_exit(&self, var: VarId) -> Option<Interval> {
        self.running.exit.as_ref()?.iter().find(|(own, _)| *own == var).map(|&(_, range)| range)
    }

    /// Walks one way through a block. What its updates do is left in `exit`, for the step that holds it.
    pub(super) fn walk_with_state(&mut self, steps: &[Step], estimate: &mut Estimate) -> Option<()> {
        let (entry, others) = (Ranges::from_slice(&self.running.ranges), self.running.exit.take());
        let outcome = steps.iter().try_for_each(|step| self.step_with_state(step, estimate));
        let own = std::mem::replace(&mut self.running.ranges, entry);
        self.running.exit = match (others, outcome) {
            (others, None) => others,
            (None, Some(())) => Some(own),
            // Both start with the variables that the enclosing step changes, in the same order.
            (Some(others), Some(())) => {
                Some(others.iter().zip(own).map(|(&(var, other), (_, own))| (var, other.join(own))).collect())
            }
        };
        outcome
    }

    fn step_with_state(&mut self, step: &Step, estimate: &mut Estimate) -> Option<()> {
        let shape = (!step.changes.is_empty()).then(|| step.shape());
        match shape {
            Some(Shape::Loop { .. }) => self.widen(step),
            Some(Shape::Block) => step.changes.iter().for_each(|&var| self.assume(var, self.running(var))),
            _ => {}
        }
        self.running.exit = None;
        step.construct.operations().forecast(self, estimate)?;
        if let Some(Shape::Block) = shape {
            step.changes.iter().for_each(|&var| self.assume(var, self.at_exit(var).unwrap_or(Interval::ANY)));
        }
        Some(())
    }

    /// In a probe, notes the bounds that a required comparison puts on a value still to be drawn.
    pub fn learn_bounds(&mut self, condition: &Expr) {
        let (Some(_), Expr::Binary(op, sides)) = (&self.running.probe, condition) else { return };
        let (low, high, gap) = match op {
            Op::And => return sides.iter().for_each(|side| self.learn_bounds(side)),
            Op::Less | Op::AtMost => (&sides[0], &sides[1], i128::from(*op == Op::Less)),
            Op::Greater | Op::AtLeast => (&sides[1], &sides[0], i128::from(*op == Op::Greater)),
            _ => return,
        };
        let below = Interval::new(i128::MIN, self.range(high).hi.saturating_sub(gap));
        let above = Interval::new(self.range(low).lo.saturating_add(gap), i128::MAX);
        for (side, bounds) in [(low, below), (high, above)] {
            if let (Expr::Var(var), Some(probe)) = (side, &mut self.running.probe) {
                probe.bounds.push((*var, bounds));
            }
        }
    }

    pub fn within_learnt_bounds(&self, var: VarId, range: Interval) -> Interval {
        let bounds = self.running.probe.iter().flat_map(|probe| &probe.bounds);
        bounds.filter(|(own, _)| *own == var).fold(range, |range, &(_, bounds)| range.meet(bounds))
    }
}
