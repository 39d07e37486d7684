//! The first edges of a forest, or of a graph whose vertices must reach each other.

use rand::prelude::*;

use super::edges::Builder;
use crate::format::draw::Extreme;
use crate::patterns::pick;

/// Cuts a tree down to `count` edges: into pieces, or into one tree and vertices that stand alone.
pub fn forest(builder: &mut Builder, count: usize, extreme: Option<Extreme>) {
    builder.span(extreme);
    if extreme.is_none() && builder.rng.random_bool(0.75) {
        builder.edges.shuffle(builder.rng);
    }
    builder.edges.truncate(count);
    if builder.traits.directed && !builder.traits.rooted {
        let turned = pick(builder.rng, &[0.0, 0.5, 0.5, 1.0]);
        builder.edges.iter_mut().filter(|_| builder.rng.random_bool(turned)).for_each(|edge| edge.reverse());
    }
}

/// A tree out of vertex 0 in a bipartite graph. Each edge leads to a higher vertex.
pub fn span_sides_from_root(builder: &mut Builder, sides: &mut [Vec<u32>; 2]) {
    let mut side_of = vec![0; builder.vertices as usize];
    sides[1].iter().for_each(|&vertex| side_of[vertex as usize] = 1);
    if let Some(opposite) = side_of.iter().position(|&side| side != side_of[0]) {
        side_of.swap(1, opposite);
    }
    let is_deep = builder.rng.random();
    sides.iter_mut().for_each(Vec::clear);
    for (vertex, side) in (0..).zip(side_of) {
        let across = &sides[1 - side];
        if let Some(&parent) = if is_deep { across.last() } else { across.choose(builder.rng) } {
            builder.add([parent, vertex]);
        }
        sides[side].push(vertex);
    }
}

/// Makes the graph strongly connected with at most `count` edges. Each ear is a path through new
/// vertices between two earlier ones, and every such graph can be built so.
pub fn ears(builder: &mut Builder, count: usize, extreme: Option<Extreme>) {
    let Some(last) = builder.vertices.checked_sub(1).filter(|&last| last > 0) else { return };
    if let Some([larger, smaller]) = builder.sides.clone() {
        for (at, &vertex) in larger.iter().enumerate() {
            let [from, to] = match at < smaller.len() {
                true => [smaller[at], smaller[(at + 1) % smaller.len()]],
                false => [(); 2].map(|()| pick(builder.rng, &smaller)),
            };
            builder.add([from, vertex]);
            builder.add([vertex, to]);
        }
        return;
    }
    let most = (count - last as usize).min(last as usize);
    let ears = match (extreme, builder.rng.random_range(0..6)) {
        (Some(Extreme::Highest), _) | (_, 0) => 1,
        (_, 1..4) => most,
        _ => builder.rng.random_range(1..=most),
    };
    let mut ends: Vec<u32> = rand::seq::index::sample(builder.rng, last as usize - 1, ears - 1)
        .iter()
        .map(|at| at as u32 + 1)
        .collect();
    ends.sort_unstable();
    let (shape, mut built) = (builder.rng.random_range(0..7), 0);
    for end in ends.into_iter().chain([last]) {
        let [any, other] = [(); 2].map(|()| builder.rng.random_range(0..=built));
        let [from, to] = match shape {
            // Cycles in a chain, through one hub, and in a cactus.
            0 => [built, built],
            1 => [0, 0],
            2 => [any, any],
            // One long path with edges that lead back.
            3 => [built, any],
            _ => [any, other],
        };
        let path: Vec<u32> = [from].into_iter().chain(built + 1..=end).chain([to]).collect();
        for step in path.windows(2) {
            builder.add([step[0], step[1]]);
        }
        built = end;
    }
}
