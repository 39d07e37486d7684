//! Goes through the steps of a block.

use smallvec::smallvec;

use super::constructs;
use super::estimate::Estimate;
use super::forecaster::Forecaster;
use super::running::Ranges;
use crate::format::ast::{Shape, Step};
use crate::model::Interval;

/// `None` where the steps cannot be satisfied.
pub fn walk(forecaster: &mut Forecaster, steps: &[Step]) -> Option<Estimate> {
    let mut estimate =
        Estimate { totals: smallvec![Interval::ZERO; forecaster.ast.sums + 1], variety: 1, fewest_values: 0 };
    *forecaster.work += steps.len();
    match forecaster.ast.has_state {
        true => walk_with_state(forecaster, steps, &mut estimate)?,
        false => steps
            .iter()
            .try_for_each(|step| constructs::forecast(forecaster, &step.construct, &mut estimate))?,
    }
    Some(estimate)
}

/// Walks one way through a block. What its updates do is left in `exit`, for the step that holds it.
fn walk_with_state(forecaster: &mut Forecaster, steps: &[Step], estimate: &mut Estimate) -> Option<()> {
    let (entry, others) = (Ranges::from_slice(&forecaster.running.ranges), forecaster.running.exit.take());
    let outcome = steps.iter().try_for_each(|step| step_with_state(forecaster, step, estimate));
    let own = std::mem::replace(&mut forecaster.running.ranges, entry);
    forecaster.running.exit = match (others, outcome) {
        (others, None) => others,
        (None, Some(())) => Some(own),
        // Both start with the variables that the enclosing step changes, in the same order.
        (Some(others), Some(())) => {
            Some(others.iter().zip(own).map(|(&(var, other), (_, own))| (var, other.join(own))).collect())
        }
    };
    outcome
}

fn step_with_state(forecaster: &mut Forecaster, step: &Step, estimate: &mut Estimate) -> Option<()> {
    let shape = (!step.changes.is_empty()).then(|| step.shape());
    match shape {
        Some(Shape::Loop { .. }) => forecaster.widen(step),
        Some(Shape::Block) => {
            step.changes.iter().for_each(|&var| forecaster.assume(var, forecaster.running(var)))
        }
        _ => {}
    }
    forecaster.running.exit = None;
    constructs::forecast(forecaster, &step.construct, estimate)?;
    if let Some(Shape::Block) = shape {
        step.changes
            .iter()
            .for_each(|&var| forecaster.assume(var, forecaster.at_exit(var).unwrap_or(Interval::ANY)));
    }
    Some(())
}
