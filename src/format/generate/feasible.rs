//! Keeps a value to the range in which the steps after it can still be satisfied.

use smallvec::{SmallVec, smallvec};

use super::generator::{Generator, Mode};
use super::tuning::{JUMPS, MOST_FORECASTING};
use crate::format::ast::Step;
use crate::format::expr::VarId;
use crate::format::forecast::{self, Estimate, Forecaster, Sizes, VarBounds};
use crate::model::Interval;

/// A quantity that is about to be drawn.
#[derive(Clone, Copy)]
pub struct Unknown<'f> {
    pub var: VarId,
    pub aspect: Aspect,
    /// The steps of its block that follow.
    pub rest: &'f [Step],
    /// Whether `--size` and a fair share of each sum are to hold, as well as the format.
    pub within_size_cap: bool,
    /// By how much each fair share may be passed.
    slack: i128,
    /// For a count, the one that was fitted before it.
    pub earlier: Option<EarlierCount>,
}

#[derive(Clone, Copy)]
pub enum EarlierCount {
    /// Its position in `Var::measures`, and its value.
    Fixed(usize, i128),
    /// Its position, and the number of items. It counts all those that the unknown does not.
    Rest(usize, i128),
}

#[derive(Clone, Copy)]
pub enum Aspect {
    Value,
    Length,
    /// The measure at this position in `Var::measures`, of contents with these bounds.
    Measure(usize, VarBounds),
}

impl<'f> Unknown<'f> {
    pub fn new(var: VarId, aspect: Aspect, rest: &'f [Step]) -> Self {
        Self { var, aspect, rest, within_size_cap: true, slack: 0, earlier: None }
    }
}

pub fn estimate_with(
    generator: &mut Generator,
    unknown: &Unknown,
    trial: Interval,
    sizes: Sizes,
) -> Option<Estimate> {
    let (hull, assumed, own_weight) = match unknown.aspect {
        Aspect::Value => (VarBounds::of(trial), None, Interval::ZERO),
        Aspect::Length => (VarBounds::many(Interval::NATURAL, trial), None, trial),
        Aspect::Measure(position, hull) => (hull, Some((position, trial)), Interval::ZERO),
    };
    let earlier = unknown.earlier.map(|earlier| match earlier {
        EarlierCount::Fixed(position, count) => (position, Interval::point(count)),
        EarlierCount::Rest(position, items) => (position, Interval::point(items).plus(trial.negated())),
    });
    let assumed = [assumed, earlier];
    generator.var_bounds[unknown.var.0] = hull;
    let mut forecaster = Forecaster { assumed, ..generator.forecaster(unknown.var, sizes) };
    let mut estimate = forecast::walk(&mut forecaster, unknown.rest)?;
    estimate.totals[0] = estimate.totals[0].plus(own_weight);
    Some(estimate)
}

pub fn is_possible(generator: &mut Generator, unknown: &Unknown, trial: Interval) -> bool {
    if generator.effort.forecasting > MOST_FORECASTING || generator.poll_if_due().is_err() {
        return true;
    }
    let sizes = if unknown.within_size_cap { Sizes::Capped } else { Sizes::Any };
    estimate_with(generator, unknown, trial, sizes).is_some_and(|estimate| {
        generator.quotas.iter().zip(estimate.totals).all(|(quota, added)| {
            added.hi >= quota.owed()
                && added.lo
                    <= quota
                        .left(unknown.within_size_cap)
                        .saturating_add(unknown.slack)
                        .min(quota.left(false))
        })
    })
}

/// Moves the ends of `range` in until they are possible, within the size cap if any value is.
pub fn possible_range(generator: &mut Generator, unknown: &mut Unknown, range: Interval) -> Option<Interval> {
    // Outside `Mode::Plain`, a value that cannot keep to its share exceeds it by as little as it can.
    let slacks =
        (0..if generator.retries.mode == Mode::Plain { 0 } else { 30 }).map(|power| (true, 1 << (2 * power)));
    [(true, 0)].into_iter().chain(slacks).chain([(false, 0)]).find_map(|limits| {
        (unknown.within_size_cap, unknown.slack) = limits;
        let lo = first_possible(generator, unknown, range.lo, range.hi)?;
        Some(Interval::new(lo, first_possible(generator, unknown, range.hi, lo)?))
    })
}

/// A possible value near `drawn`, for conditions with gaps such as `n % 2 == 0`.
pub fn nearest_possible(
    generator: &mut Generator,
    unknown: &Unknown,
    drawn: i128,
    range: Interval,
    preferred: Interval,
) -> i128 {
    if is_possible(generator, unknown, Interval::point(drawn)) {
        return drawn;
    }
    for end in [preferred.hi, range.lo] {
        if let Some(value) = first_possible(generator, unknown, drawn, end)
            && is_possible(generator, unknown, Interval::point(value))
        {
            return value;
        }
    }
    range.lo
}

/// The first value on the way from `from` to `to` that is not ruled out.
fn first_possible(generator: &mut Generator, unknown: &Unknown, mut from: i128, to: i128) -> Option<i128> {
    let between = |a: i128, b: i128| Interval::new(a.min(b), a.max(b));
    for _ in 0..JUMPS {
        if is_possible(generator, unknown, Interval::point(from)) {
            break;
        }
        if from == to || !is_possible(generator, unknown, between(from, to)) {
            return None;
        }
        let (mut ruled_out, mut open) = (from, to);
        let mut guesses = likely_ends(generator, unknown, from, to).into_iter();
        while ruled_out.abs_diff(open) > 1 {
            let is_inside = |&guess: &i128| ruled_out.min(open) < guess && guess < ruled_out.max(open);
            let middle = guesses.find(is_inside).unwrap_or(ruled_out.midpoint(open));
            *(if is_possible(generator, unknown, between(from, middle)) {
                &mut open
            } else {
                &mut ruled_out
            }) = middle;
        }
        from = open;
    }
    Some(from)
}

/// Values that bisection tries first, since possible values often start at one of them.
fn likely_ends(generator: &Generator, unknown: &Unknown, from: i128, to: i128) -> SmallVec<[i128; 16]> {
    if from.abs_diff(to) < 1 << 10 {
        return smallvec![];
    }
    let onward = if from < to { 1 } else { -1 };
    let used = unknown.rest.iter().take(4).flat_map(|step| &step.uses).filter(|&&var| var < unknown.var);
    let left = generator.quotas[1..].iter().map(|quota| quota.left(unknown.within_size_cap));
    let ends = used.take(4).map(|&var| generator.env.value(var)).chain(left);
    let mut guesses: SmallVec<_> =
        [from + onward].into_iter().chain(ends.flat_map(|end| [end, end.saturating_sub(onward)])).collect();
    // A running value may be set to the unknown, or be raised or lowered by it.
    for &(var, corridor) in &generator.steering.corridors {
        let now = generator.env.value(var);
        let limit = if corridor.hi < i128::MAX { corridor.hi } else { corridor.lo };
        for end in [limit, limit.saturating_sub(now).saturating_abs(), now] {
            guesses.extend([0, -onward, onward].map(|offset| end.saturating_add(offset)));
        }
    }
    guesses
}
