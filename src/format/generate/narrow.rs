//! Keeps a value to the range in which the steps after it can still be satisfied.

use super::Generator;
use super::forecast::{Forecast, Sizes};
use super::outlook::{Hull, Outlook};
use crate::format::ast::{Step, VarId};
use crate::format::interval::Interval;

/// Past this much looking ahead in one case, values are drawn blind and checked afterwards.
const MOST_FORECASTING: usize = 200_000_000;
/// Gaps to jump in search of a value that is possible on its own.
const JUMPS: usize = 16;

/// A quantity that is about to be drawn.
#[derive(Clone, Copy)]
pub struct Unknown<'f> {
    pub var: VarId,
    pub aspect: Aspect,
    /// The steps of its block that follow.
    pub rest: &'f [Step],
    /// Whether `--size` and a fair share of each sum are to hold, as well as the format.
    pub modestly: bool,
}

#[derive(Clone, Copy)]
pub enum Aspect {
    Value,
    Length,
    /// A measure, by its position, of contents with this hull.
    Measure(usize, Hull),
}

impl<'f> Unknown<'f> {
    pub fn new(var: VarId, aspect: Aspect, rest: &'f [Step]) -> Self {
        Self { var, aspect, rest, modestly: true }
    }
}

impl<'f> Generator<'f> {
    pub fn forecast(&mut self, unknown: VarId, sizes: Sizes) -> Forecast<'_> {
        let Self { format, env, draw, hulls, forecasting: work, .. } = self;
        Forecast { format, env, draw, sizes, unknown, hulls, assumed: None, work }
    }

    pub fn outlook(&mut self, unknown: &Unknown, trial: Interval, sizes: Sizes) -> Option<Outlook> {
        let (hull, assumed, own_weight) = match unknown.aspect {
            Aspect::Value => (Hull::of(trial), None, Interval::ZERO),
            Aspect::Length => (Hull::many(Interval::NATURAL, trial), None, trial),
            Aspect::Measure(position, hull) => (hull, Some((position, trial)), Interval::ZERO),
        };
        self.hulls[unknown.var.0] = hull;
        let mut outlook = Forecast { assumed, ..self.forecast(unknown.var, sizes) }.walk(unknown.rest)?;
        outlook.totals[0] = outlook.totals[0].plus(own_weight);
        Some(outlook)
    }

    pub fn is_possible(&mut self, unknown: &Unknown, trial: Interval) -> bool {
        if self.forecasting > MOST_FORECASTING {
            return true;
        }
        let sizes = if unknown.modestly { Sizes::Capped } else { Sizes::Any };
        self.outlook(unknown, trial, sizes).is_some_and(|outlook| {
            self.budgets
                .iter()
                .zip(outlook.totals)
                .all(|(budget, added)| added.lo <= budget.left(unknown.modestly))
        })
    }

    /// The ends of `range` moved in to where they are possible; modestly, if that leaves any.
    pub fn narrow(&mut self, unknown: &mut Unknown, range: Interval) -> Option<Interval> {
        [true, false].into_iter().find_map(|modestly| {
            unknown.modestly = modestly;
            let lo = self.first_possible(unknown, range.lo, range.hi)?;
            Some(Interval::new(lo, self.first_possible(unknown, range.hi, lo)?))
        })
    }

    /// A possible value near `drawn`, for conditions with gaps such as `n % 2 == 0`.
    pub fn settle(&mut self, unknown: &Unknown, drawn: i128, range: Interval, preferred: Interval) -> i128 {
        if self.is_possible(unknown, Interval::point(drawn)) {
            return drawn;
        }
        for end in [preferred.hi, range.lo] {
            if let Some(value) = self.first_possible(unknown, drawn, end)
                && self.is_possible(unknown, Interval::point(value))
            {
                return value;
            }
        }
        range.lo
    }

    /// The first value on the way from `from` to `to` that is not ruled out.
    fn first_possible(&mut self, unknown: &Unknown, mut from: i128, to: i128) -> Option<i128> {
        let between = |a: i128, b: i128| Interval::new(a.min(b), a.max(b));
        for _ in 0..JUMPS {
            if self.is_possible(unknown, Interval::point(from)) {
                break;
            }
            if from == to || !self.is_possible(unknown, between(from, to)) {
                return None;
            }
            let (mut ruled_out, mut open) = (from, to);
            while ruled_out.abs_diff(open) > 1 {
                let middle = ruled_out.midpoint(open);
                *(if self.is_possible(unknown, between(from, middle)) {
                    &mut open
                } else {
                    &mut ruled_out
                }) = middle;
            }
            from = open;
        }
        Some(from)
    }
}
