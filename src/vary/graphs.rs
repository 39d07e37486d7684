//! Patterns for the edges of a graph, a run of unions, or the ends of ranges.

use rand::prelude::*;

use crate::format::prelude::*;
use crate::model::CaseRng;

type Pair = [usize; 2];

pub struct Pattern {
    /// Follows "the pairs form" in a report.
    pub name: &'static str,
    /// Gives about `most` pairs at most, on labels below `labels`, of which there are at least two.
    pub make: fn(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair>,
}

pub const TREES: &[Pattern] = &[PATH, PATH, STAR, STAR, BROOM, COMB, BINARY_TREE, LEGS];
pub const GRAPHS: &[Pattern] = &[
    CYCLES,
    GRID,
    LAYERS,
    HOURGLASS,
    TWO_HUBS,
    CLIQUES,
    CLUSTERS,
    LOW_DEGREES,
    LOW_DEGREES,
    LOW_DEGREES,
    REPEATED_EDGE,
    ALL_BUT_A_TREE,
    ALL_BUT_A_TREE,
    NEARLY_COMPLETE,
];
pub const RANGES: &[Pattern] = &[WHOLE_RANGE, WHOLE_RANGE, NESTED_RANGES, WINDOW];

pub const PATH: Pattern =
    Pattern { name: "a path", make: |_, labels, most| tree(labels, most, |child, _| child - 1) };
pub const STAR: Pattern = Pattern { name: "a star", make: |_, labels, most| tree(labels, most, |_, _| 0) };
pub const BROOM: Pattern = Pattern {
    name: "a broom",
    make: |_, labels, most| tree(labels, most, |child, all| (child - 1).min(all / 2)),
};
pub const COMB: Pattern =
    Pattern { name: "a comb", make: |_, labels, most| tree(labels, most, |child, _| (child - 1) & !1) };
pub const BINARY_TREE: Pattern =
    Pattern { name: "a binary tree", make: |_, labels, most| tree(labels, most, |child, _| (child - 1) / 2) };
pub const LEGS: Pattern = Pattern { name: "a few long legs", make: legs };
pub const CYCLES: Pattern = Pattern { name: "cycles", make: cycles };
pub const GRID: Pattern = Pattern { name: "a grid", make: grid };
pub const LAYERS: Pattern = Pattern { name: "layers that are fully joined", make: layers };
pub const HOURGLASS: Pattern = Pattern { name: "many ways into one vertex and many out", make: hourglass };
pub const TWO_HUBS: Pattern = Pattern {
    name: "two hubs with the same neighbours",
    make: |_, labels, most| (2..labels).flat_map(|other| [[0, other], [1, other]]).take(most).collect(),
};
pub const CLIQUES: Pattern = Pattern { name: "cliques in a row", make: cliques };
pub const CLUSTERS: Pattern = Pattern { name: "dense groups with few edges between them", make: clusters };
pub const LOW_DEGREES: Pattern = Pattern { name: "a graph of low degrees", make: low_degrees };
pub const REPEATED_EDGE: Pattern =
    Pattern { name: "one edge many times, and a star at its end", make: repeated_edge };
pub const SHORTCUTS: Pattern = Pattern { name: "a path with shortcuts from its start", make: shortcuts };
pub const ALL_BUT_A_TREE: Pattern = Pattern { name: "the complement of a tree", make: all_but_a_tree };
pub const NEARLY_COMPLETE: Pattern =
    Pattern { name: "the complement of a sparse graph", make: nearly_complete };
pub const WHOLE_RANGE: Pattern =
    Pattern { name: "the whole range each time", make: |_, labels, most| vec![[0, labels - 1]; most] };
pub const NESTED_RANGES: Pattern = Pattern {
    name: "nested ranges",
    make: |_, labels, most| (0..most).map(|at| at % (labels / 2)).map(|at| [at, labels - 1 - at]).collect(),
};
pub const WINDOW: Pattern = Pattern {
    name: "a sliding window",
    make: |_, labels, most| (0..most).map(|at| at % (labels / 2)).map(|at| [at, at + labels / 2]).collect(),
};

/// `parent` is given a child and the number of vertices.
fn tree(labels: usize, most: usize, parent: impl Fn(usize, usize) -> usize) -> Vec<Pair> {
    let vertices = labels.min(most + 1);
    (1..vertices).map(|child| [parent(child, vertices), child]).collect()
}

fn legs(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let count = pick(rng, &[2, 3, 4, labels.min(most).isqrt().max(1)]);
    tree(labels, most, |child, _| child.saturating_sub(count))
}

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

/// The number of paths through them grows exponentially.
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

/// A cut or a bottleneck is then smaller than any degree.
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

fn nearly_complete(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let vertices = labels.min((8 * most + 1).isqrt().div_ceil(2) + 1);
    let (one_side, missing) =
        (pick(rng, &[0, 0, 1, 2, vertices / 2]), pick(rng, &[0.5, 1.0, 2.0, 4.0]) / vertices as f64);
    // The missing edges may include all those across a cut, so that the graph falls apart.
    let cuts = rng.random_bool(0.2);
    let all = (1..vertices).flat_map(|v| (0..v).map(move |u| [u, v]));
    let is_kept =
        |&[u, v]: &Pair| !(rng.random_bool(missing.min(0.5)) || (cuts && u < one_side && v >= one_side));
    all.filter(is_kept).collect()
}

/// A dense graph whose complement has long paths.
fn all_but_a_tree(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let (vertices, reach) =
        (labels.min((8 * most + 1).isqrt().div_ceil(2) + 1), pick(rng, &[1, 1, 2, 3, labels]));
    let to_earlier = |child: usize| {
        let parent = rng.random_range(child.saturating_sub(reach)..child);
        (0..child).filter(move |&other| other != parent).map(move |other| [other, child])
    };
    (1..vertices).flat_map(to_earlier).collect()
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

/// With falling weights, the centre of the star is improved again and again.
fn repeated_edge(_: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let rays = (labels - 2).min(most / 2);
    std::iter::repeat_n([0, 1], most - rays).chain((0..rays).map(|ray| [1, 2 + ray])).collect()
}

/// The path comes first. The shortcuts lead to its far end first, and to its second vertex last.
fn shortcuts(_: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let last = (labels - 1).min(most.div_ceil(2));
    (1..last).map(|at| [at, at + 1]).chain((1..=last).rev().map(|at| [0, at])).collect()
}
