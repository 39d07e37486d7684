//! Adjusts drawn contents until their measures are what later steps need.

use rand::prelude::*;

use super::feasible::{self, Aspect, EarlierCount, Unknown};
use super::generator::Generator;
use crate::format::ast::Step;
use crate::format::expr::{Measure, VarId};
use crate::format::forecast::VarBounds;
use crate::format::values::Domain;
use crate::model::Interval;
use crate::patterns::uniform;

/// A possible value of a measure within `reachable`, unless `current` is one.
pub fn wanted_measure(
    generator: &mut Generator,
    mut unknown: Unknown,
    current: Option<i128>,
    reachable: Interval,
) -> Option<i128> {
    if current.is_some_and(|current| feasible::is_possible(generator, &unknown, Interval::point(current))) {
        return None;
    }
    let range = feasible::possible_range(generator, &mut unknown, reachable)?;
    let wanted = match current {
        Some(current) if range.contains(current) || generator.sampler.rng.random() => range.clamp(current),
        _ => uniform(generator.sampler.rng, range),
    };
    Some(feasible::nearest_possible(generator, &unknown, wanted, range, range))
}

/// Whether a later step counts some of a variable's items.
pub fn is_counted(generator: &Generator, var: VarId) -> bool {
    generator.ast.vars[var.0].usage.measures.iter().any(|measure| matches!(measure, Measure::Count(_)))
}

/// As `fit_counts`, for items that will each be written twice.
pub fn fit_mirrored_counts<'f>(
    generator: &mut Generator<'f>,
    var: VarId,
    items: &mut Vec<i128>,
    domain: &Domain,
    rest: &'f [Step],
) {
    let mut doubled = items.repeat(2);
    fit_counts(generator, var, &mut doubled, domain, rest);
    if doubled != items.repeat(2) {
        doubled.sort_unstable();
        *items = doubled.into_iter().step_by(2).collect();
        items.shuffle(generator.sampler.rng);
    }
}

/// Changes items into or out of each class that a later step counts.
pub fn fit_counts<'f>(
    generator: &mut Generator<'f>,
    var: VarId,
    items: &mut [i128],
    domain: &Domain,
    rest: &'f [Step],
) {
    let all = Interval::new(0, items.len() as i128);
    let hull =
        VarBounds { value: domain.hull(), len: Interval::NATURAL, items: Interval::new(all.hi, i128::MAX) };
    // Values in none of the classes counted so far are changed first, so that those counts stay right.
    let (mut free, mut before) = (domain.clone(), None::<(usize, &Measure)>);
    for (position, measure) in generator.ast.vars[var.0].usage.measures.iter().enumerate() {
        let Measure::Count(class) = measure else { continue };
        let outside =
            |domain: &Domain| class.ranges().iter().fold(domain.clone(), |left, &range| left.without(range));
        let inside = outside(domain).ranges().iter().fold(domain.clone(), |left, &range| left.without(range));
        free = outside(&free);
        let current = measure.of(items).unwrap_or(0);
        let earlier = before.replace((position, measure)).and_then(|(position, other)| {
            let count = other.of(items).ok()?;
            let is_rest = free.is_empty() && count + current == all.hi;
            Some(if is_rest {
                EarlierCount::Rest(position, all.hi)
            } else {
                EarlierCount::Fixed(position, count)
            })
        });
        let mut unknown = Unknown::new(var, Aspect::Measure(position, hull), rest);
        unknown.earlier = earlier;
        let Some(target) = wanted_measure(generator, unknown, Some(current), all) else { continue };
        let adds = target > current;
        let source = if adds {
            inside
        } else if free.is_empty() {
            outside(domain)
        } else {
            free.clone()
        };
        let mut changeable: Vec<usize> =
            (0..items.len()).filter(|&at| class.contains(items[at]) != adds).collect();
        changeable.shuffle(generator.sampler.rng);
        changeable.sort_by_key(|&at| !free.contains(items[at]));
        for at in
            changeable.into_iter().take(target.abs_diff(current) as usize).filter(|_| !source.is_empty())
        {
            items[at] = source.at(uniform(generator.sampler.rng, Interval::new(0, source.count() - 1)));
        }
    }
}
