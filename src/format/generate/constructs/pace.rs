//! Steers the state through the repetitions of a block.
//!
//! A value that only rises, as the end of the last segment does, must not use up its range at once. One that
//! a later line requires to be 0 must be able to get there. Each such value gets a range (a corridor) for
//! each repetition,
//!
//! which is found by forecasting the body with the value set here and there. A repetition that fails within
//! its corridor is drawn again without it, so a wrong corridor only costs time.

use rand::prelude::*;

use crate::format::ast::{Repeat, Step};
use crate::format::draw::Extreme;
use crate::format::expr::VarId;
use crate::format::forecast::{self, Probe, Sizes};
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::retry;
use crate::format::generate::sampler::Sampler;
use crate::format::generate::tuning::CORRIDOR_MISSES;
use crate::model::Interval;
use crate::patterns::{pick, uniform};

/// Stands for no limit, and is small enough that arithmetic on it cannot overflow.
const FAR: i128 = 1 << 100;

#[derive(Default)]
pub struct Pace {
    count: i128,
    climbs: Vec<Climb>,
    goals: Vec<Goal>,
    /// The first value of `Steering::tide`, and after how many repetitions it changes sign.
    tide: Option<(i128, i128)>,
    misses: usize,
}

/// A running value that moves only one way. All is multiplied by `sign`, so that it rises.
struct Climb {
    var: VarId,
    sign: i128,
    top: i128,
    /// The least that a repetition adds.
    least: i128,
    /// How many even shares of what is left one repetition may take.
    shares: i128,
}

/// What the lines after the block need of a running value or of a length.
struct Goal {
    var: VarId,
    range: Interval,
    /// What one repetition can add.
    change: Interval,
}

pub fn plan(generator: &mut Generator, repeat: &Repeat, count: i128, rest: &[Step]) -> Pace {
    let (step, mut pace) = (generator.step, Pace { count, ..Pace::default() });
    if step.changes.is_empty() || count == 0 {
        return pace;
    }
    pace.tide = Some(draw_tide(&mut generator.sampler, count));
    for &var in &step.changes {
        let declared = &generator.ast.vars[var.0];
        if declared.is_integer() && count > 1 {
            pace.climbs
                .extend([1, -1].into_iter().find_map(|sign| find_climb(generator, var, sign, &repeat.body)));
        }
        if rest.iter().any(|later| later.uses.contains(&var) || !later.changes.is_empty()) {
            pace.goals.extend(find_goal(generator, var, &repeat.body, rest));
        }
    }
    pace
}

/// Collections fill up and then drain, drain and refill, only grow, or swing back and forth.
fn draw_tide(sampler: &mut Sampler, count: i128) -> (i128, i128) {
    let half = (count + 1) / 2;
    match (sampler.draw.uncapped_extreme(), sampler.rng.random_range(0..10)) {
        (Some(Extreme::Random), _) | (None, 0..3) => (0, count),
        (Some(Extreme::Highest), _) | (None, 3) => (1, count),
        (Some(Extreme::Lowest), _) | (None, 4) => (-1, half),
        (Some(Extreme::Ordered), _) | (None, 5 | 6) => (1, half),
        _ => (1, uniform(sampler.rng, Interval::new(1, 1 + half / 2))),
    }
}

/// Generates one repetition within its corridors, or else without them.
pub fn paced<'f>(
    generator: &mut Generator<'f>,
    pace: &mut Pace,
    position: i128,
    mut body: impl FnMut(&mut Generator<'f>) -> Result<()>,
) -> Result<()> {
    let Some((first, period)) = pace.tide else { return body(generator) };
    let (outer, outer_tide) = (generator.steering.corridors.len(), generator.steering.tide);
    generator.steering.tide = if position / period % 2 == 0 { first } else { -first };
    let later = pace.count - position - 1;
    if pace.misses < CORRIDOR_MISSES {
        let climbs =
            pace.climbs.iter().filter_map(|climb| climb.corridor(generator.env.value(climb.var), later));
        let goals = pace.goals.iter().filter_map(|goal| goal.corridor(generator.env.value(goal.var), later));
        generator.steering.corridors.extend(climbs.chain(goals));
    }
    let is_steered = generator.steering.corridors.len() > outer;
    let is_done = is_steered && retry::succeeds(generator, &mut body);
    generator.steering.corridors.truncate(outer);
    pace.misses += usize::from(is_steered && !is_done);
    let outcome = if is_done { Ok(()) } else { body(generator) };
    generator.steering.tide = outer_tide;
    outcome
}

/// Forecasts `steps` with `var` in `range`. Returns its range after them, and all that it is set to.
fn try_out(
    generator: &mut Generator,
    var: VarId,
    range: Interval,
    steps: &[Step],
) -> Option<(Interval, Interval)> {
    let (step, mut probe) = (generator.step, Probe { var, assigned: None, bounds: Vec::new() });
    let mut after = None;
    for _ in 0..2 {
        probe.assigned = None;
        let mut forecaster = generator.forecaster(step.first_var, Sizes::Any);
        (forecaster.running.corridors, forecaster.running.probe) = (&[], Some(&mut probe));
        forecaster.widen(step);
        forecaster.assume(var, range);
        forecast::walk(&mut forecaster, steps)?;
        after = forecaster.at_exit(var);
        if probe.bounds.is_empty() {
            break;
        }
    }
    Some((after?, probe.assigned.unwrap_or(range)))
}

/// The highest value from `from` on, times `sign`, with which `steps` seem possible. `None` if there is
/// no limit.
fn highest_possible(
    generator: &mut Generator,
    var: VarId,
    sign: i128,
    from: i128,
    steps: &[Step],
) -> Option<i128> {
    let mut is_possible = |lo| try_out(generator, var, signed(Interval::new(lo, FAR), sign), steps).is_some();
    if is_possible(FAR) {
        return None;
    }
    let (mut possible, mut stride) = (from, 1);
    while possible + stride < FAR && is_possible(possible + stride) {
        (possible, stride) = (possible + stride, 2 * stride);
    }
    while stride > 1 {
        stride /= 2;
        possible += if possible + stride < FAR && is_possible(possible + stride) { stride } else { 0 };
    }
    Some(possible)
}

fn find_climb(generator: &mut Generator, var: VarId, sign: i128, body: &[Step]) -> Option<Climb> {
    let now = generator.env.value(var).checked_mul(sign).filter(|now| now.unsigned_abs() < FAR as u128)?;
    let mut probe = |range| {
        let (after, assigned) = try_out(generator, var, signed(range, sign), body)?;
        Some((signed(after, sign), signed(assigned, sign)))
    };
    let (after, _) = probe(Interval::point(now)).filter(|(_, set)| set.lo >= now && set.hi > now)?;
    let (least, highest) = (after.lo.checked_sub(now)?, probe(Interval::new(now, FAR))?.1.hi);
    let top = highest_possible(generator, var, sign, now, body)
        .map_or(highest, |limit| highest.min(limit.saturating_add(least)));
    let middle = Some(now.midpoint(top)).filter(|_| top < FAR / 2)?;
    // The value before the first is often below the whole range, so rising from there proves nothing.
    let (after, assigned) = try_out(generator, var, Interval::point(middle * sign), body)?;
    (signed(assigned, sign).lo >= middle).then_some(())?;
    let least = least.min(signed(after, sign).lo.saturating_sub(middle));
    let shares = if generator.sampler.draw.extreme().is_some() {
        2
    } else {
        pick(generator.sampler.rng, &[1, 2, 2, 2, 4, FAR])
    };
    Some(Climb { var, sign, top, least, shares })
}

fn find_goal(generator: &mut Generator, var: VarId, body: &[Step], rest: &[Step]) -> Option<Goal> {
    let now = Some(generator.env.value(var)).filter(|now| now.unsigned_abs() < FAR as u128)?;
    try_out(generator, var, Interval::new(-FAR, FAR), rest)?;
    let mut end = |sign: i128| {
        let is_near = try_out(generator, var, signed(Interval::new(now * sign, FAR), sign), rest).is_some();
        highest_possible(generator, var, sign, if is_near { now * sign } else { -FAR }, rest)
            .map(|limit| limit * sign)
    };
    let (lo, hi) = (end(-1), end(1));
    let inside = lo.or(hi)?;
    let changes = [now, inside, inside + 1, inside - 1].map(|value| {
        Some(try_out(generator, var, Interval::point(value), body)?.0.plus(Interval::point(-value)))
    });
    let range = Interval::new(lo.unwrap_or(i128::MIN), hi.unwrap_or(i128::MAX));
    Some(Goal { var, range, change: changes.into_iter().flatten().reduce(Interval::join)? })
}

impl Climb {
    fn corridor(&self, value: i128, later: i128) -> Option<(VarId, Interval)> {
        let now = value.saturating_mul(self.sign);
        let spare = self.top.saturating_sub(now).saturating_sub(self.least.saturating_mul(later + 1));
        // Rounding up keeps a narrow range in use, though it then runs out early.
        let share = spare.saturating_mul(self.shares).saturating_add(later) / (later + 1);
        let highest = now.saturating_add(self.least).saturating_add(share.min(spare));
        (spare >= 0).then_some((self.var, signed(Interval::new(i128::MIN, highest), self.sign)))
    }
}

impl Goal {
    /// `None` while no repetition could leave the corridor.
    fn corridor(&self, value: i128, later: i128) -> Option<(VarId, Interval)> {
        let back = self.change.times(Interval::point(later)).negated();
        let corridor = Interval::new(
            if self.range.lo == i128::MIN { i128::MIN } else { self.range.lo.saturating_add(back.lo) },
            if self.range.hi == i128::MAX { i128::MAX } else { self.range.hi.saturating_add(back.hi) },
        );
        let next = self.change.plus(Interval::point(value));
        corridor.meet(next).nonempty().filter(|left| *left != next).map(|_| (self.var, corridor))
    }
}

fn signed(range: Interval, sign: i128) -> Interval {
    if sign > 0 { range } else { range.negated() }
}
