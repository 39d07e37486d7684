//! Patterns for graphs and for ranges. Where a format forbids loops or repeated edges, they are left out later.

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::trees::TREES;
use super::{Pair, Pairs, pairs, pick};
use crate::model::CaseRng;

pub const GRAPHS: &[Pairs] = &[
    CYCLES,
    GRID,
    LAYERS,
    HOURGLASS,
    TWO_HUBS,
    CLIQUES,
    NEARLY_COMPLETE,
    pairs("dense groups with few edges between them", 3, clusters),
    pairs("a graph of low degrees", 5, low_degrees),
    pairs("a ring of near neighbours", 4, ring),
    pairs("edges that repeat", 2, repeated_edges),
];

pub const RANGES: &[Pairs] = &[WHOLE_RANGE, NESTED_RANGES, WINDOW];

pub const CYCLES: Pairs = pairs("cycles", 1, cycles);
pub const GRID: Pairs = pairs("a grid", 1, grid);
pub const LAYERS: Pairs = pairs("layers that are fully joined", 1, layers);
pub const HOURGLASS: Pairs = pairs("many ways into one vertex and many out", 1, hourglass);
pub const TWO_HUBS: Pairs = pairs("two hubs with the same neighbours", 1, two_hubs);
pub const CLIQUES: Pairs = pairs("cliques in a row", 1, cliques);
pub const NEARLY_COMPLETE: Pairs = pairs("the complement of a sparse graph", 6, nearly_complete);
pub const WHOLE_RANGE: Pairs =
    pairs("the whole range each time", 2, |_, labels, most| vec![[0, labels - 1]; most]);
pub const NESTED_RANGES: Pairs = pairs("nested ranges", 1, |_, labels, most| {
    (0..most).map(|at| at % (labels / 2)).map(|at| [at, labels - 1 - at]).collect()
});
pub const WINDOW: Pairs = pairs("a sliding window", 1, |_, labels, most| {
    (0..most).map(|at| at % (labels / 2)).map(|at| [at, at + labels / 2]).collect()
});

fn cycles(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let vertices = labels.min(most).max(2);
    let length = pick(rng, &[vertices, vertices, vertices / 2, 3, 4, 5]).clamp(2, vertices);
    (0..vertices / length * length).map(|at| [at, at / length * length + (at + 1) % length]).collect()
}

fn grid(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let vertices = labels.min(most / 2 + 1);
    let width = pick(rng, &[2, 10, vertices.isqrt()]).max(1);
    let back = |at: usize| {
        [(!at.is_multiple_of(width)).then(|| [at - 1, at]), at.checked_sub(width).map(|above| [above, at])]
    };
    (1..vertices).flat_map(back).flatten().collect()
}

/// The number of paths through the layers grows exponentially.
fn layers(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let (wide, is_pinched) =
        (pick(rng, &[2, 2, 3, labels.min(2 * most.isqrt()) / 2]).max(1), rng.random::<bool>());
    let (mut pairs, mut last) = (Vec::new(), 0..1);
    loop {
        let width = if is_pinched && last.len() > 1 { 1 } else { wide };
        let next = last.end..(last.end + width).min(labels);
        if next.is_empty() || pairs.len() + last.len() * next.len() > most {
            return pairs;
        }
        pairs.extend(last.flat_map(|from| next.clone().map(move |to| [from, to])));
        last = next;
    }
}

fn hourglass(_: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let ways = ((labels - 2) / 2).min(most / 3);
    let hub = ways + 1;
    let into = (1..hub).map(|way| [0, way]).chain((1..hub).map(|way| [way, hub]));
    into.chain((1..=ways).map(|way| [hub, hub + way])).collect()
}

fn cliques(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let size = pick(rng, &[3, 4, labels.min(2 * most.isqrt()) / 2]).max(2);
    // Neighbouring cliques share a vertex.
    let to_earlier = |at: usize| ((at - 1) / (size - 1) * (size - 1)..at).map(move |earlier| [earlier, at]);
    (1..labels).flat_map(to_earlier).take(most).collect()
}

/// The smallest cut of such a graph is smaller than any degree.
fn clusters(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let (groups, kept) = (pick(rng, &[2, 2, 2, 3]).min(labels), pick(rng, &[1.0, 1.0, 0.8]));
    let size = (labels / groups).min((2 * most / groups).isqrt()).max(1);
    let mut pairs = Vec::new();
    for start in (1..groups).map(|group| group * size) {
        for _ in 0..rng.random_range(1..=size.min(6)) {
            pairs.push([start - size + rng.random_range(0..size), start + rng.random_range(0..size)]);
        }
    }
    let within = (0..groups * size).flat_map(|v| (v / size * size..v).map(move |u| [u, v]));
    pairs.extend(within.filter(|_| rng.random_bool(kept)));
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// A few random matchings on top of each other. With no leaf and no hub, a greedy choice has nothing to go by.
fn low_degrees(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let (degree, is_bipartite) = (rng.random_range(2..=4), rng.random_bool(0.6));
    let mut order: Vec<usize> = (0..labels.min(2 * most / degree).max(2)).collect();
    let (half, mut pairs) = (order.len() / 2, Vec::new());
    for _ in 0..degree {
        order[if is_bipartite { half } else { 0 }..].shuffle(rng);
        let matching = (0..half).map(|at| [order[at].min(order[half + at]), order[at].max(order[half + at])]);
        pairs.extend(matching.filter(|_| rng.random_bool(0.95)));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn two_hubs(_: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    (2..labels).flat_map(|other| [[0, other], [1, other]]).take(most).collect()
}

/// All edges but those of some tree, or but a few at random.
fn nearly_complete(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let vertices = labels.min((8 * most + 1).isqrt().div_ceil(2) + 1);
    let missing: FxHashSet<Pair> = match TREES.choose_weighted(rng, |tree| tree.weight) {
        Ok(tree) if rng.random_bool(0.8) => tree.make(rng, vertices, vertices).into_iter().collect(),
        _ => (0..rng.random_range(0..=2 * vertices))
            .map(|_| [0, 0].map(|_| rng.random_range(0..vertices)))
            .collect(),
    };
    (1..vertices).flat_map(|v| (0..v).map(move |u| [u, v])).filter(|edge| !missing.contains(edge)).collect()
}

/// Each edge leads one or two vertices further round, so paths are long and cycles are many.
fn ring(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let edge = |_| {
        let from = rng.random_range(0..labels);
        [from, (from + rng.random_range(1..=2)) % labels]
    };
    (0..most).map(edge).collect()
}

fn repeated_edges(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let mut edges: Vec<Pair> = Vec::with_capacity(most);
    for _ in 0..most {
        let earlier = edges.choose(rng).copied().filter(|_| rng.random_bool(0.4));
        edges.push(earlier.unwrap_or_else(|| [0, 0].map(|_| rng.random_range(0..labels))));
    }
    edges
}
