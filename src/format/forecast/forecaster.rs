//! The ranges of names and expressions at one point of a forecast.

use super::estimate::{ONE, VarBounds};
use super::running::{Running, is_within};
use crate::format::ast::{Ast, Extent, Step};
use crate::format::draw::{Draw, Sizing, sizing};
use crate::format::expr::{Env, Expr, Measure, Op, Operand, Place, Role, VarId, combine};
use crate::format::values::Key;
use crate::model::Interval;

/// How far the sizes to come are taken to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    Any,
    Capped,
    Grown,
}

pub struct Forecaster<'a> {
    pub ast: &'a Ast,
    pub env: &'a Env<'a>,
    pub draw: &'a Draw,
    pub sizes: Sizes,
    /// Variables from this one on have no values yet, only bounds.
    pub unknown: VarId,
    pub var_bounds: &'a mut [VarBounds],
    /// Measures of `unknown`, by their positions, that are each taken to lie in a range.
    pub assumed: [Option<(usize, Interval)>; 2],
    pub running: Running<'a>,
    pub work: &'a mut usize,
}

impl Forecaster<'_> {
    pub fn sized(&self, var: VarId, range: Interval) -> Interval {
        sizing(self.ast, var).map_or(range, |sizing| self.held(range, sizing))
    }

    pub fn held(&self, range: Interval, sizing: Sizing) -> Interval {
        match self.sizes {
            Sizes::Any => range,
            Sizes::Capped => self.draw.capped(range, sizing),
            Sizes::Grown => self.draw.grown(range, sizing),
        }
    }

    pub fn extent(&mut self, extent: &Extent) -> Option<Interval> {
        let (first, last) = (self.range(&extent.first), self.range(&extent.last));
        let count = last.plus(first.negated()).plus(ONE);
        let Some(counter) = extent.counter else { return count.meet(Interval::NATURAL).nonempty() };
        self.var_bounds[counter.0] = VarBounds::of(Interval::new(first.lo, last.hi.max(first.lo)));
        Some(Interval::new(count.lo.max(0), count.hi.max(0)))
    }

    pub fn range(&self, expr: &Expr) -> Interval {
        let exactly = |value: Result<i128, _>| value.map_or(Interval::ANY, Interval::point);
        match expr {
            Expr::Const(value) => Interval::point(*value),
            Expr::Running(var) => self.running(*var),
            Expr::Extreme(var, _) if self.is_unchanged(*var) => exactly(expr.eval(self.env)),
            Expr::Extreme(..) => Interval::ANY,
            Expr::Holds(var, member) => self.holds(*var, member),
            Expr::Measured(var, _) | Expr::Element(Place { var, .. }, _)
                if self.ast.vars[var.0].role != Role::Input && !self.is_unchanged(*var) =>
            {
                Interval::ANY
            }
            Expr::Var(var) | Expr::Measured(var, _) if *var < self.unknown => exactly(expr.eval(self.env)),
            Expr::Var(var) => self.var_bounds[var.0].value,
            Expr::Measured(var, position) => {
                let hull = self.var_bounds[var.0];
                let assumed =
                    self.assumed.iter().flatten().find(|it| (*var, *position) == (self.unknown, it.0));
                match (assumed, &self.ast.vars[var.0].usage.measures[*position]) {
                    (Some(&(_, range)), _) => range,
                    (_, Measure::Len) => hull.len,
                    (_, Measure::Sum) => hull.items.times(hull.value),
                    (_, Measure::Min | Measure::Max) => hull.value,
                    (_, Measure::Count(_) | Measure::Regions(_)) => Interval::new(0, hull.items.hi),
                    (_, Measure::Gcd) => Interval::new(0, hull.value.abs().hi),
                }
            }
            Expr::Element(place, _) if place.var >= self.unknown => self.var_bounds[place.var.0].value,
            Expr::Element(place, index) => match (self.known_place(place), self.range(index).as_point()) {
                (Some(place), Some(index)) => {
                    exactly(self.env.element(&place, index).map(|(_, value)| value))
                }
                _ => Interval::ANY,
            },
            Expr::RowMeasure(..) => Interval::ANY,
            Expr::Abs(inner) => self.range(inner).abs(),
            Expr::Binary(op, sides) => combine(*op, self.range(&sides[0]), self.range(&sides[1])),
            Expr::Order(_) => Interval::new(-1, 1),
        }
    }

    pub fn holds(&self, source: VarId, member: &[Operand]) -> Interval {
        let value = |operand: &Operand| self.range(operand.value()?).as_point();
        match member.iter().map(value).collect::<Option<Key>>().filter(|_| self.is_unchanged(source)) {
            Some(key) => Interval::point(self.env.collection(source).contains(&key).into()),
            None if let ([Operand::Value(value)], true) = (member, self.is_unchanged(source)) => {
                self.env.collection(source).holds_within(self.range(value))
            }
            None => Interval::new(0, 1),
        }
    }

    /// The place, if it is known which row it is.
    fn known_place(&self, place: &Place) -> Option<Place> {
        let row = match &place.row {
            Some(row) => Some(Box::new(Expr::Const(self.range(row).as_point()?))),
            None => None,
        };
        Some(Place { var: place.var, row })
    }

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
        if self.ast.vars[var.0].is_collection() { Interval::NATURAL } else { Interval::ANY }
    }

    /// The range of a variable at the end of the steps that were walked last.
    pub fn at_exit(&self, var: VarId) -> Option<Interval> {
        self.running.exit.as_ref()?.iter().find(|(own, _)| *own == var).map(|&(_, range)| range)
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
