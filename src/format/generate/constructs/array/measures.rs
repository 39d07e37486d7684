//! Adjusts a drawn array until its sum, extremes, counts and fixed elements are what later steps need.

use rand::prelude::*;

use super::domains::Domains;
use super::sieved;
use crate::format::ast::{Array, Step, required_conditions};
use crate::format::expr::{Contents, Expr, Measure, Op, VarId};
use crate::format::forecast::VarBounds;
use crate::format::generate::feasible::{self, Aspect, Unknown};
use crate::format::generate::fit;
use crate::format::generate::generator::Generator;
use crate::format::generate::sampler::Sampler;
use crate::format::values::to_count;
use crate::model::Interval;
use crate::patterns::uniform;

/// Leaves the contents alone where fitting would break the array's own rules.
pub fn fit<'f>(
    generator: &mut Generator<'f>,
    array: &Array,
    contents: &mut Contents,
    domains: &Domains,
    rest: &'f [Step],
) {
    let measures = &generator.ast.vars[array.var.0].usage.measures;
    if contents.items.is_empty() || !generator.ast.vars[array.var.0].usage.is_operand {
        return;
    }
    let pins = if contents.rows.is_none() { pinned_elements(generator, array.var, rest) } else { Vec::new() };
    if pins.is_empty() && measures.iter().all(|measure| *measure == Measure::Len) {
        return;
    }
    let mut items = contents.items.clone();
    let mut bounds: Vec<Interval> = (0..items.len()).map(|at| domains.at(at).hull()).collect();
    for (index, value) in pins {
        let at = to_count(index.saturating_sub(contents.first)).min(items.len() - 1);
        match items.iter().position(|&item| item == value).filter(|_| array.distinct) {
            Some(holder) => items.swap(at, holder),
            None => items[at] = value,
        }
        bounds[at] = Interval::point(value);
    }
    let len = Interval::point(contents.rows.as_ref().map_or(items.len(), |rows| rows.ends.len()) as i128);
    let hull = VarBounds {
        value: bounds.iter().copied().fold(bounds[0], Interval::join),
        len,
        items: Interval::point(items.len() as i128),
    };
    let unknown = |measure: Measure| {
        let position = measures.iter().position(|known| *known == measure)?;
        Some(Unknown::new(array.var, Aspect::Measure(position, hull), rest))
    };
    for (extreme, is_max) in [(unknown(Measure::Max), true), (unknown(Measure::Min), false)] {
        if let Some(allowed) =
            extreme.and_then(|mut extreme| feasible::possible_range(generator, &mut extreme, hull.value))
        {
            fit_extreme(&mut generator.sampler, &mut items, &mut bounds, allowed, is_max);
        }
    }
    if let Some(domain) = domains.shared() {
        fit::fit_counts(generator, array.var, &mut items, domain, rest);
    }
    if let Some(sum) = unknown(Measure::Sum) {
        fit_sum(generator, sum, &mut items, &mut bounds, array.distinct && domains.shared().is_some());
    }
    if domains.at(0).sieve().is_some() {
        sieved::back_onto_sieve(generator, &mut items, domains, array.distinct, unknown(Measure::Sum));
    }
    let mut ordered = items.clone();
    array.sort(&mut ordered);
    let repeats = array.distinct && ordered.windows(2).any(|pair| pair[0] == pair[1]);
    let items = if array.sorted { ordered } else { items };
    if !repeats && items.iter().enumerate().all(|(at, &item)| domains.at(at).contains(item)) {
        contents.items = items;
    }
}

/// The indexes and values that later lines such as `require a[1] == 0` demand of an array.
fn pinned_elements(generator: &Generator, var: VarId, rest: &[Step]) -> Vec<(i128, i128)> {
    let mut pins = Vec::new();
    for condition in required_conditions(rest).into_iter().rev() {
        if let Expr::Binary(Op::Equal, sides) = condition
            && let [Expr::Element(place, index), value] = &**sides
            && place.var == var
            && index.is_known_before(var)
            && value.is_known_before(var)
        {
            pins.extend(index.eval(&generator.env).ok().zip(value.eval(&generator.env).ok()));
        }
    }
    pins
}

/// Keeps all items on one side of `allowed`, and pins one inside it if none is.
fn fit_extreme(
    sampler: &mut Sampler,
    items: &mut [i128],
    bounds: &mut [Interval],
    allowed: Interval,
    is_max: bool,
) {
    let side =
        if is_max { Interval::new(i128::MIN, allowed.hi) } else { Interval::new(allowed.lo, i128::MAX) };
    for (item, bound) in items.iter_mut().zip(bounds.iter_mut()) {
        *bound = bound.meet(side).nonempty().unwrap_or(*bound);
        if !bound.contains(*item) {
            *item = uniform(sampler.rng, *bound);
        }
    }
    let pinned = items.iter().position(|&item| allowed.contains(item));
    let pinned = pinned.unwrap_or_else(|| sampler.rng.random_range(0..items.len()));
    bounds[pinned] = bounds[pinned].meet(allowed).nonempty().unwrap_or(bounds[pinned]);
    items[pinned] = bounds[pinned].clamp(items[pinned]);
}

fn fit_sum(
    generator: &mut Generator,
    unknown: Unknown,
    items: &mut [i128],
    bounds: &mut [Interval],
    distinct: bool,
) {
    // Subtracting each distinct value's rank leaves values that may be equal, which can be moved freely.
    let count = items.len() as i128;
    let ranks = Interval::point(if distinct { count * (count - 1) / 2 } else { 0 });
    if distinct {
        bounds.iter_mut().for_each(|bound| bound.hi = bound.hi.saturating_sub(count - 1).max(bound.lo));
    }
    let reachable = bounds.iter().copied().fold(ranks, Interval::plus);
    let Some(target) = fit::wanted_measure(generator, unknown, Measure::Sum.of(items).ok(), reachable) else {
        return;
    };
    if distinct {
        items.sort_unstable();
        (0..).zip(items.iter_mut()).for_each(|(rank, item)| *item = item.saturating_sub(rank));
    }
    distribute(&mut generator.sampler, items, bounds, target.saturating_sub(ranks.lo));
    if distinct {
        items.sort_unstable();
        (0..).zip(items.iter_mut()).for_each(|(rank, item)| *item = item.saturating_add(rank));
        items.shuffle(generator.sampler.rng);
    }
}

/// Brings the total to `target`. All items move by the same fraction of their room, which keeps the
/// style.
fn distribute(sampler: &mut Sampler, items: &mut [i128], bounds: &[Interval], target: i128) {
    let missing = |items: &[i128]| items.iter().fold(target, |left, &item| left.saturating_sub(item));
    let rises = missing(items) > 0;
    let room =
        |item: i128, bound: &Interval| (if rises { bound.hi } else { bound.lo }).saturating_sub(item) as f64;
    let share =
        missing(items) as f64 / items.iter().zip(bounds).map(|(&item, bound)| room(item, bound)).sum::<f64>();
    for (item, bound) in items.iter_mut().zip(bounds) {
        *item = bound.clamp(item.saturating_add((room(*item, bound) * share) as i128));
    }
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.shuffle(sampler.rng);
    let mut left = missing(items);
    for stride in [Interval::new(-1, 1), Interval::ANY] {
        for &at in &order {
            let moved = bounds[at].clamp(items[at].saturating_add(stride.clamp(left)));
            left = left.saturating_sub(moved.saturating_sub(items[at]));
            items[at] = moved;
        }
    }
}
