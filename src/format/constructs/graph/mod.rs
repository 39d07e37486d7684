//! `tree n` and `graph n m`: a line for each edge.

mod edges;
mod parse;
mod read;

use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct Graph {
    pub vertices: Extent,
    pub edges: Extent,
    pub traits: Traits,
    pub base: i128,
    pub ends: [VarId; 2],
    /// The rest of each edge's line.
    pub body: Block,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    pub tree: bool,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub bipartite: bool,
    /// Whether each edge names its lower end first.
    pub rising: bool,
}

impl Traits {
    pub fn allows_loops(self) -> bool {
        !(self.simple || self.acyclic || self.bipartite || self.rising)
    }

    /// Whether `1 2` and `2 1` may both be edges of a simple graph.
    pub fn two_way(self) -> bool {
        self.directed && !self.acyclic
    }

    /// A value that two edges share exactly when one repeats the other.
    pub fn key<T: Ord>(self, u: T, v: T) -> [T; 2] {
        if self.directed || u <= v { [u, v] } else { [v, u] }
    }

    /// The ends of an edge in the order in which they are written.
    fn written<T: Ord>(self, [u, v]: [T; 2]) -> [T; 2] {
        if self.rising && u > v { [v, u] } else { [u, v] }
    }

    /// The numbers of edges that a graph with these traits can have.
    pub fn edge_counts(self, vertices: i128) -> Interval {
        let pairs = match self.bipartite {
            true => (vertices / 2).saturating_mul(vertices - vertices / 2),
            false => vertices.saturating_mul(vertices - 1) / 2,
        };
        let most = match self.simple {
            true => pairs.saturating_mul(if self.two_way() { 2 } else { 1 }),
            false if pairs > 0 || (vertices > 0 && self.allows_loops()) => i128::MAX,
            false => 0,
        };
        Interval::new(if self.connected { (vertices - 1).max(0) } else { 0 }, most)
    }
}

impl Generate for Graph {
    fn generate<'f>(&'f self, generator: &mut Generator<'f>, _: &[Step]) -> generate::Result<()> {
        let (_, vertices) = self.vertices.resolve(&generator.env).map_err(|error| generator.stuck(error))?;
        let (_, count) = generator.extent(&self.edges)?;
        let possible = self.traits.edge_counts(vertices as i128);
        if !possible.contains(count as i128) {
            let (limit, bound) = if possible.lo > count as i128 {
                ("at least", possible.lo)
            } else {
                ("at most", possible.hi)
            };
            return Err(generator.stuck(format!(
                "such a graph on {vertices} vertices has {limit} {bound} edges, not {count}"
            )));
        }
        self.ends.iter().for_each(|end| generator.var_bounds[end.0] = VarBounds::of(Interval::NATURAL));
        let mut least = generator.least_totals(&self.body, generator.step.first_var);
        least[0] = least[0].max(2);
        generator.check_room(count.saturating_mul(2))?;
        let edges = edges::random(generator.rng, self.traits, vertices, count, generator.draw.extreme());
        generator.each_repetition(count, &least, |generator, position| {
            for (end, label) in self.ends.into_iter().zip(self.traits.written(edges[position])) {
                generator.env.set(end, label as i128 + self.base);
                generator.layout.scalar(label as i128 + self.base, Notation::Integer);
            }
            generator.spend(2)?;
            generator.block(&self.body)
        })
    }
}

impl Forecast for Graph {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let vertices = forecaster.extent(&self.vertices)?;
        let possible =
            Interval::new(self.traits.edge_counts(vertices.lo).lo, self.traits.edge_counts(vertices.hi).hi);
        let edges = forecaster.extent(&self.edges)?.meet(possible).nonempty()?;
        for end in self.ends {
            forecaster.var_bounds[end.0] = VarBounds::of(Interval::new(0, vertices.hi));
        }
        // Vertices with no edge take no room in the input, but a program has to hold them.
        estimate.add_values(edges.plus(edges).plus(Interval::new(0, vertices.hi)), 1);
        estimate.repeat(forecaster.walk(&self.body), edges, false)
    }
}

impl Rewrite for Graph {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let nodes = rewriter.inside(nodes);
        let (_, vertices) = self.vertices.resolve(&rewriter.env).ok()?;
        let labels = Interval::new(self.base, self.base + vertices as i128 - 1);
        for position in 0..rewriter.extent(&self.edges)?.1 {
            let mut edge = rewriter.children(nodes.get(position).copied());
            let drafted = self.ends.map(|_| rewriter.first_value(edge.split_off_first().copied()));
            for (end, drafted) in self.ends.into_iter().zip(self.traits.written(drafted)) {
                let label = labels.clamp(rewriter.choose(drafted, |choices| choices.any(labels)));
                rewriter.env.set(end, label);
                rewriter.layout.scalar(label, Notation::Integer);
            }
            rewriter.steps(&self.body, edge)?;
        }
        Some(())
    }
}
