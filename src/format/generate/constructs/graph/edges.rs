//! Builds the edges of trees and graphs, in a shape drawn for each.

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::skeletons;
use crate::format::draw::Extreme;
use crate::format::graph::Traits;
use crate::model::CaseRng;
use crate::patterns::{drawn, mixes, pick, trees};

type Edge = [u32; 2];

/// Edges on the labels below `vertices`. The traits must allow `count` of them.
pub fn random(
    rng: &mut CaseRng,
    traits: Traits,
    (vertices, root): (usize, usize),
    count: usize,
    extreme: Option<Extreme>,
) -> Vec<[usize; 2]> {
    // More vertices than this cannot all have an edge, and there may be billions.
    let used = vertices.min(2 * count + 2);
    let mut builder = Builder::new(rng, traits, used as u32, count);
    if traits.forest {
        skeletons::forest(&mut builder, count, extreme);
    } else if traits.strong {
        skeletons::ears(&mut builder, count, extreme);
    } else if traits.connected {
        builder.span(extreme);
    }
    builder.fill(count);
    let mut edges = builder.edges;
    // Some graphs keep their edges in the order built, as tests written by hand do.
    if rng.random_bool(0.85) {
        edges.shuffle(rng);
        edges.iter_mut().filter(|_| !traits.directed && rng.random()).for_each(|edge| edge.reverse());
    }
    let mut labels = match traits.acyclic || traits.bipartite || used < vertices || rng.random_bool(0.8) {
        true => rand::seq::index::sample(rng, vertices, used).into_vec(),
        false => (0..used).collect(),
    };
    // Programs start from the first vertex, so it is often the end of the path or the hub.
    if let Some(first) =
        labels.iter().position(|&label| label == 0).filter(|_| extreme.is_some() || rng.random_bool(0.2))
    {
        labels.swap(0, first);
    }
    if traits.rooted && traits.ordered {
        labels.sort_unstable();
    } else if let Some(at) = labels.iter().position(|&label| traits.rooted && label == root) {
        labels.swap(0, at);
    }
    edges.into_iter().map(|edge| edge.map(|end| labels[end as usize])).collect()
}

/// The parent of each vertex of a tree. The root is its own.
pub fn rooted_tree(
    rng: &mut CaseRng,
    (vertices, root): (usize, usize),
    extreme: Option<Extreme>,
) -> Vec<usize> {
    let traits = Traits {
        tree: true,
        simple: true,
        connected: true,
        directed: true,
        rooted: true,
        ..Traits::default()
    };
    let mut parents = vec![root; vertices];
    for [parent, child] in random(rng, traits, (vertices, root), vertices - 1, extreme) {
        parents[child] = parent;
    }
    parents
}

/// Works on vertices in a hidden order, which is the topological one where there must be one.
pub struct Builder<'r> {
    pub rng: &'r mut CaseRng,
    pub traits: Traits,
    pub vertices: u32,
    /// The two sides of a bipartite graph, the larger first.
    pub sides: Option<[Vec<u32>; 2]>,
    /// Whether loops and repeated edges are avoided, as they are in some plain graphs too.
    is_simple: bool,
    seen: FxHashSet<Edge>,
    pub edges: Vec<Edge>,
}

impl<'r> Builder<'r> {
    pub fn new(rng: &'r mut CaseRng, traits: Traits, vertices: u32, count: usize) -> Self {
        let as_simple = Traits { simple: true, ..traits };
        let is_simple = traits.simple
            || (as_simple.edge_counts(vertices.into()).hi >= count as i128 && rng.random_bool(0.3));
        let sides = (traits.bipartite && vertices > 1).then(|| {
            let ways = if traits.two_way() { 2 } else { 1 };
            let mut left = rng.random_range(1..=vertices / 2) as usize;
            while (is_simple && left * (vertices as usize - left) * ways < count)
                || (traits.strong && 2 * (vertices as usize - left) > count)
            {
                left += 1;
            }
            let mut all: Vec<u32> = (0..vertices).collect();
            all.shuffle(rng);
            [all.split_off(left), all]
        });
        let tracked = if is_simple && !traits.tree { count } else { 0 };
        let seen = FxHashSet::with_capacity_and_hasher(tracked, Default::default());
        Self { rng, traits, vertices, sides, is_simple, seen, edges: Vec::with_capacity(count) }
    }

    /// Adds an edge unless the traits forbid it.
    pub fn add(&mut self, [u, v]: Edge) -> bool {
        let edge = if self.traits.acyclic { [u.min(v), u.max(v)] } else { [u, v] };
        let is_refused = (u == v && (self.is_simple || !self.traits.allows_loops()))
            || (self.is_simple && !self.traits.tree && !self.seen.insert(self.traits.key(edge[0], edge[1])));
        if !is_refused {
            self.edges.push(edge);
        }
        !is_refused
    }

    fn add_either_way(&mut self, [u, v]: Edge) -> bool {
        let is_turned = self.traits.two_way() && self.rng.random();
        self.add(if is_turned { [v, u] } else { [u, v] })
    }

    /// A spanning tree, in one of the patterns for trees.
    pub fn span(&mut self, extreme: Option<Extreme>) {
        if let Some(mut sides) = self.sides.take_if(|_| self.traits.rooted) {
            skeletons::span_sides_from_root(self, &mut sides);
            self.sides = Some(sides);
            return;
        }
        if let Some([left, right]) = self.sides.clone() {
            // The left side is the longer, so each vertex finds one placed on the other side.
            for (position, &vertex) in left.iter().enumerate() {
                if position < right.len() {
                    let anchor = left[self.rng.random_range(0..=position.saturating_sub(1))];
                    self.add_either_way([anchor, right[position]]);
                }
                if position > 0 {
                    let anchor = right[self.rng.random_range(0..=position.min(right.len() - 1))];
                    self.add_either_way([anchor, vertex]);
                }
            }
            return;
        }
        let pattern = match extreme {
            Some(Extreme::Highest | Extreme::Ordered) => &trees::PATH,
            Some(Extreme::Lowest) => &trees::STAR,
            _ => mixes::TREE.choose(self.rng),
        };
        let (vertices, leads_out) = (self.vertices as usize, self.rng.random::<bool>() || self.traits.rooted);
        for edge in pattern.make(self.rng, vertices, vertices) {
            let edge = edge.map(|end| end as u32);
            if leads_out {
                self.add(edge)
            } else {
                self.add_either_way(edge)
            };
        }
    }

    pub fn fill(&mut self, count: usize) {
        if self.edges.len() >= count {
            return;
        }
        let pairs = match &self.sides {
            Some([left, right]) => left.len() * right.len(),
            None => self.vertices as usize * (self.vertices as usize - 1) / 2,
        };
        if self.sides.is_none() {
            let keeps_direction = self.rng.random_bool(0.3);
            for edge in drawn::edges(self.rng, self.vertices as usize, count - self.edges.len()) {
                let edge = edge.map(|end| end as u32);
                if keeps_direction {
                    self.add(edge)
                } else {
                    self.add_either_way(edge)
                };
            }
        }
        if self.is_simple && 2 * count > pairs {
            return self.fill_densely(count);
        }
        while self.edges.len() < count {
            let edge = match &self.sides {
                Some([left, right]) => [pick(self.rng, left), pick(self.rng, right)],
                None => [(); 2].map(|()| self.rng.random_range(0..self.vertices)),
            };
            self.add_either_way(edge);
        }
    }

    fn fill_densely(&mut self, count: usize) {
        let mut pairs: Vec<Edge> = match &self.sides {
            Some([left, right]) => left.iter().flat_map(|&u| right.iter().map(move |&v| [u, v])).collect(),
            None => (0..self.vertices).flat_map(|v| (0..v).map(move |u| [u, v])).collect(),
        };
        if self.traits.two_way() {
            pairs.extend_from_within(..);
            let half = pairs.len() / 2;
            pairs[half..].iter_mut().for_each(|pair| pair.reverse());
        }
        // Unshuffled, the edges fill a clique and leave the other vertices out.
        if self.rng.random_bool(0.85) {
            pairs.shuffle(self.rng);
        }
        for pair in pairs {
            if self.edges.len() < count {
                self.add(pair);
            }
        }
    }
}
