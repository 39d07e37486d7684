//! The range of an expression in which some values are not drawn yet.

use super::forecast::Forecaster;
use crate::format::ast::{Role, VarId};
use crate::format::collection::Key;
use crate::format::expr::{Expr, Measure, Op, Operand, Place};
use crate::model::Interval;

impl Forecaster<'_> {
    pub fn range(&self, expr: &Expr) -> Interval {
        let exactly = |value: Result<i128, _>| value.map_or(Interval::ANY, Interval::point);
        match expr {
            Expr::Const(value) => Interval::point(*value),
            Expr::Running(var) => self.running(*var),
            Expr::Extreme(var, _) if self.is_unchanged(*var) => exactly(expr.eval(self.env)),
            Expr::Extreme(..) => Interval::ANY,
            Expr::Holds(var, member) => self.holds(*var, member),
            Expr::Measured(var, _) | Expr::Element(Place { var, .. }, _)
                if self.format.vars[var.0].role != Role::Input && !self.is_unchanged(*var) =>
            {
                Interval::ANY
            }
            Expr::Var(var) | Expr::Measured(var, _) if *var < self.unknown => exactly(expr.eval(self.env)),
            Expr::Var(var) => self.var_bounds[var.0].value,
            Expr::Measured(var, position) => {
                let hull = self.var_bounds[var.0];
                let assumed =
                    self.assumed.iter().flatten().find(|it| (*var, *position) == (self.unknown, it.0));
                match (assumed, &self.format.vars[var.0].measures[*position]) {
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

    fn holds(&self, source: VarId, member: &[Operand]) -> Interval {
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
}

pub fn combine(op: Op, a: Interval, b: Interval) -> Interval {
    let truth = |always: bool, never: bool| Interval::new(always.into(), (!never).into());
    let monotonic = |overflow| a.corners(b, |a, b| op.apply(a, b).unwrap_or(overflow));
    if let (Some(a), Some(b)) = (a.as_point(), b.as_point())
        && let Ok(exact) = op.apply(a, b)
    {
        return Interval::point(exact);
    }
    match op {
        Op::Add => a.plus(b),
        Op::Sub => a.plus(b.negated()),
        Op::Mul => a.times(b),
        Op::Div if b.lo > 0 => monotonic(0),
        Op::Pow if a.lo >= 0 && b.lo >= 0 => monotonic(i128::MAX),
        Op::Div | Op::Pow => Interval::ANY,
        Op::Rem => match b.as_point() {
            Some(modulus @ 1..) if a.lo.div_euclid(modulus) == a.hi.div_euclid(modulus) => monotonic(0),
            _ => Interval::new(0, (b.abs().hi - 1).max(0)),
        },
        Op::Min | Op::Max | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast | Op::And | Op::Or => {
            monotonic(0)
        }
        Op::Sqrt => monotonic(0),
        Op::Gcd => divisors(a.abs(), b.abs()),
        Op::Xor | Op::Popcount if a.lo < 0 || b.lo < 0 => Interval::ANY,
        Op::Xor => {
            let free = free_bits(a) | free_bits(b);
            Interval::new((a.lo ^ b.lo) & !free, (a.lo ^ b.lo) | free)
        }
        Op::Popcount => {
            // Below the bits that all share, the lowest has a 0 and the highest a 1.
            let (free, shared) = (free_bits(a), a.lo & !free_bits(a));
            let fewest = shared.count_ones() + u32::from(a.lo != shared);
            let most = (shared | free).count_ones() - u32::from(a.hi != shared | free);
            Interval::new(fewest.into(), most.into())
        }
        Op::Equal => truth(false, a.meet(b).is_empty()),
        Op::Unequal => truth(a.meet(b).is_empty(), false),
    }
}

/// The low bits in which the values of a range that is not negative differ, as a mask.
fn free_bits(range: Interval) -> i128 {
    (range.lo ^ range.hi).checked_ilog2().map_or(0, |highest| i128::MAX >> (126 - highest))
}

/// The greatest common divisors of two ranges that are not negative.
fn divisors(a: Interval, b: Interval) -> Interval {
    let most = |own: Interval, other: Interval| if own.lo > 0 { own.hi } else { own.hi.max(other.hi) };
    Interval::new((a.lo > 0 || b.lo > 0).into(), most(a, b).min(most(b, a)))
}
