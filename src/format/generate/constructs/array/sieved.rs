//! Moves the items of a fitted array back on to odd, even, stepped or prime values, keeping their sum.

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::domains::Domains;
use crate::format::expr::Measure;
use crate::format::generate::feasible::{self, Unknown};
use crate::format::generate::generator::Generator;
use crate::format::generate::tuning::SUM_PAIRS;
use crate::model::Interval;

pub fn back_onto_sieve(
    generator: &mut Generator,
    items: &mut [i128],
    domains: &Domains,
    distinct: bool,
    sum: Option<Unknown>,
) {
    if items.iter().enumerate().all(|(at, &item)| domains.at(at).contains(item)) {
        return;
    }
    let Ok(total) = Measure::Sum.of(items) else { return };
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_key(|&at| items[at]);
    let is_ranked = distinct && domains.shared().is_some();
    let mut owed = round(items, &order, domains, is_ranked, sum.is_some());
    let Some(sum) = sum else { return };
    let mut taken: FxHashSet<i128> = items.iter().copied().filter(|_| distinct).collect();
    for _ in 0..SUM_PAIRS {
        if owed == 0 || feasible::is_possible(generator, &sum, Interval::point(total.saturating_sub(owed))) {
            return;
        }
        // One item moves to another member, and a second takes up all that is then owed if it can.
        let [one, other] = [(); 2].map(|()| generator.sampler.rng.random_range(0..items.len()));
        let domain = domains.at(one);
        let moved = match generator.sampler.rng.random_range(0..8) {
            0 => domain.hull().lo,
            _ => domain
                .at(domain.position(items[one]).saturating_add(generator.sampler.rng.random_range(-9..=9))),
        };
        let left = owed.saturating_sub(moved.saturating_sub(items[one]));
        let partner = items[other].saturating_add(left);
        let is_free = |value: i128| !taken.contains(&value);
        if !is_free(moved) {
            continue;
        }
        if one != other
            && domains.at(other).contains(partner)
            && is_free(partner)
            && !(distinct && partner == moved)
        {
            (items[one], items[other], owed) = (moved, partner, 0);
        } else if feasible::is_possible(generator, &sum, Interval::point(total.saturating_sub(left)))
            || left.abs_diff(0) <= owed.abs_diff(0)
        {
            if taken.remove(&items[one]) {
                taken.insert(moved);
            }
            (items[one], owed) = (moved, left);
        }
    }
}

/// Rounds the items in rising and then in falling order. If `carries`, each item makes up for the rounding of
/// those before it. Returns what the sum has lost. Items that are `ranked` keep their order, and differ.
fn round(items: &mut [i128], order: &[usize], domains: &Domains, ranked: bool, carries: bool) -> i128 {
    let (count, mut owed) = (order.len(), 0_i128);
    for (rank, rises) in (0..count).map(|rank| (rank, true)).chain((0..count).rev().map(|rank| (rank, false)))
    {
        let (at, domain) = (order[rank], domains.at(order[rank]));
        let mut room = Interval::ANY;
        if ranked {
            room.lo = rank.checked_sub(1).map_or(i128::MIN, |below| items[order[below]].saturating_add(1));
            room.hi = match order.get(rank + 1) {
                Some(&above) if !rises => items[above].saturating_sub(1),
                _ => domain.at(domain.count() - (count - rank) as i128),
            };
        }
        let wanted = items[at].saturating_add(if carries { owed } else { 0 });
        let member = domain.within(room).nearest(wanted).unwrap_or(items[at]);
        owed = owed.saturating_add(items[at].saturating_sub(member));
        items[at] = member;
    }
    owed
}
