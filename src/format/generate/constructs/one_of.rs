//! Picks an alternative by weight, and another if that one cannot be satisfied.

use rand::prelude::*;

use crate::format::ast::{OneOf, Step};
use crate::format::forecast::{self, Sizes};
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::steps;
use crate::format::generate::style::ValueStyle;
use crate::format::generate::tuning::TIDE_WEIGHT;

pub fn generate<'f>(generator: &mut Generator<'f>, one_of: &'f OneOf) -> Result<()> {
    let is_even = generator.sampler.is_uniform || generator.sampler.draw.extreme().is_some();
    let style = *generator
        .sampler
        .styles
        .of_choices
        .entry(generator.step.span.start)
        .or_insert_with(|| ValueStyle::random(generator.sampler.rng, &generator.sampler.draw));
    let style = if is_even { ValueStyle::WHOLE } else { style };
    let mut left: smallvec::SmallVec<[usize; 8]> = (0..one_of.alternatives.len()).collect();
    let (mark, mut needs) = (generator.mark(), Vec::new());
    let tide = generator.steering.tide;
    let weight = |at: usize| match one_of.trends[at] * tide {
        1 => TIDE_WEIGHT * style.weight(at),
        0 if tide != 0 => TIDE_WEIGHT / 4 * style.weight(at),
        _ => style.weight(at),
    };
    loop {
        let mut roll = generator.sampler.rng.random_range(0..left.iter().map(|&at| weight(at)).sum::<u32>());
        let is_rolled = |&at: &usize| roll.checked_sub(weight(at)).map(|rest| roll = rest).is_none();
        let body = &one_of.alternatives[left.remove(left.iter().position(is_rolled).unwrap_or(0))];
        if !left.is_empty() && !is_promising(generator, body) {
            needs.extend(body.iter().flat_map(|step| &step.uses));
            continue;
        }
        let Err(mut stuck) = steps::block(generator, body) else { return Ok(()) };
        needs.append(&mut stuck.needs);
        if left.is_empty() || generator.has_given_up() {
            stuck.needs = needs;
            return Err(stuck);
        }
        generator.rewind(&mark);
    }
}

fn is_promising(generator: &mut Generator, alternative: &[Step]) -> bool {
    let estimate =
        forecast::walk(&mut generator.forecaster(alternative[0].first_var, Sizes::Any), alternative);
    estimate.is_some_and(|it| {
        generator.quotas.iter().zip(it.totals).all(|(quota, added)| added.hi >= quota.owed())
    })
}
