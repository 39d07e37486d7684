//! Draws the values with which an array is mended.

use rand::prelude::*;

use super::domains::Domains;
use crate::format::ast::{Array, Scalar};
use crate::format::expr::{Contents, Env};
use crate::format::generate::generator::{Generator, Result, Stuck};
use crate::format::generate::kinds::scalar;
use crate::format::generate::style::ValueStyle;
use crate::format::mend::{Source, mend};
use crate::format::values::Domain;
use crate::model::Interval;
use crate::patterns::pick;

struct Drawn<'a, 'f> {
    generator: &'a mut Generator<'f>,
    array: &'a Array,
    scalar: &'a Scalar,
    /// `None` where they follow from the earlier elements.
    domains: Option<&'a Domains>,
    style: ValueStyle,
    /// How many elements are still to come, and how many even shares of the range one may take.
    count: usize,
    later: i128,
    shares: i128,
    empty: Option<Box<Stuck>>,
}

impl<'f> Source<'f> for Drawn<'_, 'f> {
    fn env(&mut self) -> &mut Env<'f> {
        &mut self.generator.env
    }

    fn domain(&mut self, position: usize) -> Option<Domain> {
        self.later = (self.count - position - 1) as i128;
        let own = || {
            self.generator.domain(self.array.var, self.scalar).map_err(|stuck| self.empty = Some(stuck)).ok()
        };
        self.domains.map(|domains| domains.at(position).clone()).or_else(own)
    }

    fn value(&mut self, domain: &Domain, _: i128) -> i128 {
        let domain =
            paced(self.array, self.scalar, &mut self.generator.env, domain.clone(), self.later, self.shares);
        scalar::draw(&mut self.generator.sampler, &self.style, self.scalar, &domain)
    }

    fn place(&mut self, count: usize, _: usize) -> usize {
        self.generator.sampler.rng.random_range(0..count)
    }
}

/// Returns whether anything was changed. Without `domains`, the elements are drawn on the way.
pub fn mend_drawn(
    generator: &mut Generator,
    array: &Array,
    scalar: &Scalar,
    domains: Option<&Domains>,
    contents: &mut Contents,
) -> Result<bool> {
    let (style, shares) = (
        generator.sampler.style(array.var, domains.is_none()),
        pick(generator.sampler.rng, &[1, 2, 2, 2, 4, i128::MAX]),
    );
    let count = contents.items.len();
    let mut drawn = Drawn { generator, array, scalar, domains, style, count, later: 0, shares, empty: None };
    let (outcome, effort) = mend(array, &mut drawn, contents, domains.is_none());
    let empty = drawn.empty;
    generator.effort.drawing += effort;
    outcome.ok_or_else(|| {
        let mut stuck =
            empty.unwrap_or_else(|| generator.stuck("no elements were found that keep all their promises"));
        // The array's own values may be the cause, as well as what its rules use.
        stuck.needs.extend(array.rules.iter().flat_map(|rule| &rule.uses).chain([&array.var]));
        stuck
    })
}

/// The part of an element's domain that leaves room for `later` ones, where each element is a bound of the
/// next and the other bound is fixed. It is about `shares` even shares of what is left.
fn paced(array: &Array, scalar: &Scalar, env: &mut Env, domain: Domain, later: i128, shares: i128) -> Domain {
    let (Some(prefix), range) = (array.prefix, domain.hull()) else { return domain };
    let Some(last) = env.items_mut(prefix).pop() else { return domain };
    // The bounds that would follow an element in the middle of the range.
    let middle = range.lo.midpoint(range.hi);
    env.items_mut(prefix).push(middle);
    let next = scalar.domain(env).map_or(range, |next| next.hull());
    env.items_mut(prefix).pop();
    env.items_mut(prefix).push(last);
    let share = |gap: i128| {
        let spare = range.hi.saturating_sub(range.lo).saturating_sub(gap.saturating_mul(later)).max(0);
        spare.min(spare.saturating_mul(shares).saturating_add(later) / (later + 1))
    };
    let least_gap = i128::from(array.distinct);
    let part = if next.hi == range.hi && next.lo >= middle {
        Interval::new(range.lo, range.lo.saturating_add(share((next.lo - middle).max(least_gap))))
    } else if next.lo == range.lo && next.hi <= middle {
        Interval::new(range.hi.saturating_sub(share((middle - next.hi).max(least_gap))), range.hi)
    } else {
        range
    };
    domain.within(part)
}
