//! Draws that may have to be made again: distinct values, preferred attempts and sizes.

use rand::prelude::*;

use super::generator::{Generator, Mode, Result};
use super::tuning::{RETRIES_WITHIN_CAP, TRIES};
use crate::format::draw::Sizing;
use crate::format::expr::VarId;
use crate::model::{Interval, Size};
use crate::patterns::uniform;

/// Calls `draw` until it returns a value. It returns `None` for a draw that repeats an earlier one.
pub fn until_new<'f, T>(
    generator: &mut Generator<'f>,
    tries: usize,
    mut draw: impl FnMut(&mut Generator<'f>) -> Result<Option<T>>,
) -> Result<T> {
    let (outer, step) = ((generator.retries.depth, generator.sampler.is_uniform), generator.step);
    let (mut outcome, wasted) = (Ok(None), generator.effort.wasted);
    for miss in 0..tries {
        let mark = generator.mark();
        generator.effort.drawing += 1;
        outcome = draw(generator);
        if !matches!(outcome, Ok(None)) || generator.has_given_up() {
            break;
        }
        generator.rewind(&mark);
        (generator.retries.depth, generator.sampler.is_uniform) = (outer.0.max(miss.min(3) as u32), true);
    }
    ((generator.retries.depth, generator.sampler.is_uniform), generator.step) = (outer, step);
    // Drawing all of n values takes about n log n draws, which must not count towards giving up.
    if matches!(outcome, Ok(Some(_))) {
        generator.effort.wasted = wasted;
    }
    outcome?.ok_or_else(|| {
        let mut stuck = generator.stuck("too few different values are possible here");
        stuck.needs.extend((0..step.first_var.0).map(VarId));
        stuck
    })
}

/// Runs an attempt that is allowed to fail, and undoes all that it did if it fails.
pub fn succeeds<'f>(
    generator: &mut Generator<'f>,
    attempt: impl FnOnce(&mut Generator<'f>) -> Result<()>,
) -> bool {
    let (mark, step) = (generator.mark(), generator.step);
    let has_failed = attempt(generator).is_err();
    if has_failed {
        generator.rewind(&mark);
        generator.step = step;
    }
    !has_failed
}

/// Draws a size. Retries try smaller ones, and at last ones above the cap.
pub fn size(generator: &mut Generator, mut range: Interval, sizing: Sizing) -> i128 {
    if let Mode::Limited { step, limit } = generator.retries.mode
        && step == generator.step.span.start
    {
        range.hi = range.clamp(limit);
    }
    let mut draw = generator.sampler.draw;
    if let Size::AtMost(cap) = &mut draw.cap
        && generator.retries.depth > RETRIES_WITHIN_CAP
    {
        *cap =
            (*cap).max(1).saturating_mul(2 << ((generator.retries.depth - RETRIES_WITHIN_CAP) / 10).min(20));
    }
    let mut range =
        match generator.retries.depth >= 3 && draw.cap != Size::Max && generator.sampler.rng.random() {
            true => draw.capped(range, sizing),
            false => draw.grown(range, sizing),
        };
    if generator.retries.depth == 0 {
        return draw.size(generator.sampler.rng, range, sizing.purpose);
    }
    if !generator.sampler.is_uniform {
        let halvings = generator
            .sampler
            .rng
            .random_range(0..=(2 * generator.retries.depth).min(range.width().max(1).ilog2()));
        range.hi = range.lo.saturating_add_unsigned(range.width() >> halvings);
    }
    uniform(generator.sampler.rng, range)
}

/// How many draws may miss in search of the next of `count` distinct things, when `found` are there.
pub fn tries_for_distinct(found: usize, count: usize) -> usize {
    // If enough things are left for all that are still needed, a miss cannot be much likelier than this.
    let crowding = if count > 10_000 { 64 * (count / (count - found)) } else { usize::MAX };
    TRIES + crowding.min(8 * found)
}
