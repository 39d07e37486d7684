//! Patterns for trees. Vertex 0 is the root, and each pair is a parent and then its child, which is higher.

use rand::prelude::*;

use super::{Pair, Pairs, pairs, pick};
use crate::model::CaseRng;

pub const TREES: &[Pairs] = &[
    PATH,
    STAR,
    BROOM,
    COMB,
    BINARY_TREE,
    LEGS,
    pairs("a caterpillar", 1, caterpillar),
    pairs("a deep tree", 2, |rng, labels, most| {
        tree(labels, most, |child, _| child - rng.random_range(1..=child.min(3)))
    }),
    pairs("a random tree", 5, |rng, labels, most| tree(labels, most, |child, _| rng.random_range(0..child))),
];

pub const PATH: Pairs = pairs("a path", 3, |_, labels, most| tree(labels, most, |child, _| child - 1));
pub const STAR: Pairs = pairs("a star", 2, |_, labels, most| tree(labels, most, |_, _| 0));
pub(super) const BROOM: Pairs = pairs("a broom", 1, broom);
pub(super) const COMB: Pairs =
    pairs("a comb", 1, |_, labels, most| tree(labels, most, |child, _| (child - 1) & !1));
pub(super) const BINARY_TREE: Pairs =
    pairs("a binary tree", 1, |_, labels, most| tree(labels, most, |child, _| (child - 1) / 2));
pub(super) const LEGS: Pairs = pairs("a few long legs", 1, legs);

/// `parent` is given a child and the number of vertices, and returns a vertex below the child.
fn tree(labels: usize, most: usize, mut parent: impl FnMut(usize, usize) -> usize) -> Vec<Pair> {
    let vertices = labels.min(most + 1);
    (1..vertices).map(|child| [parent(child, vertices), child]).collect()
}

/// A path with a star at its end.
fn broom(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let percent = rng.random_range(30..=70);
    tree(labels, most, |child, vertices| (child - 1).min(vertices * percent / 100))
}

/// A path with leaves along it.
fn caterpillar(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let spine = rng.random_range(1..=labels.min(most + 1));
    tree(labels, most, |child, _| if child < spine { child - 1 } else { rng.random_range(0..spine) })
}

fn legs(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let count = pick(rng, &[2, 3, 4, labels.min(most).isqrt().max(1)]);
    tree(labels, most, |child, _| child.saturating_sub(count))
}
