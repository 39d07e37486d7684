//! Looks ahead over the steps still to come, with a range for each value that is not drawn yet.
//!
//! A forecast may call an impossible value possible, but never the reverse.

use smallvec::smallvec;

use super::draw::{Draw, Sizing};
use super::estimate::{Estimate, ONE, VarBounds};
use super::running::Running;
use super::sizing;
use crate::format::Format;
use crate::format::ast::{Extent, Step, VarId};
use crate::format::env::Env;
use crate::model::Interval;

pub trait Forecast {
    /// Notes the bounds of the construct's variables, and adds its size to `estimate`.
    /// Returns `None` only if it surely cannot be satisfied.
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()>;
}

/// How far the sizes to come are taken to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    Any,
    Capped,
    Grown,
}

pub struct Forecaster<'a> {
    pub format: &'a Format,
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
    /// `None` where the steps cannot be satisfied.
    pub fn walk(&mut self, steps: &[Step]) -> Option<Estimate> {
        let mut estimate = Estimate {
            totals: smallvec![Interval::ZERO; self.format.sums + 1],
            variety: 1,
            fewest_values: 0,
        };
        *self.work += steps.len();
        match self.format.has_state {
            true => self.walk_with_state(steps, &mut estimate)?,
            false => {
                steps.iter().try_for_each(|step| step.construct.operations().forecast(self, &mut estimate))?
            }
        }
        Some(estimate)
    }

    pub fn sized(&self, var: VarId, range: Interval) -> Interval {
        sizing(self.format, var).map_or(range, |sizing| self.held(range, sizing))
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
}
