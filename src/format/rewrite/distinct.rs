//! Makes the values of a draft differ.

use rustc_hash::FxHashSet;

use crate::format::values::Domain;

/// A permutation keeps the order of its items. Otherwise a repeat becomes the simplest value left.
pub fn make_distinct(items: &mut [i128], domain: &Domain) -> Option<()> {
    let count = domain.count();
    if count <= items.len() as i128 {
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by_key(|&at| items[at]);
        (0..).zip(order).for_each(|(rank, at)| items[at] = domain.at(rank));
        return Some(());
    }
    let mut taken = FxHashSet::default();
    let mut repeats = Vec::new();
    for item in items {
        *item = domain.nearest(*item)?;
        if !taken.insert(*item) {
            repeats.push(item);
        }
    }
    let simplest = domain.position(domain.nearest(0)?);
    let positions = (0..count).flat_map(|distance| [simplest.saturating_add(distance), simplest - distance]);
    let mut free = positions.map(|position| domain.at(position)).filter(|&value| taken.insert(value));
    repeats.into_iter().try_for_each(|item| free.next().map(|value| *item = value))
}
