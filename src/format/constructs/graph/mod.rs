//! `tree n` and `graph n m`: a line for each edge.

pub mod edges;
mod parse;
pub mod reach;
mod read;
mod skeletons;
mod traits;

pub use self::traits::Traits;
use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct Graph {
    pub vertices: Extent,
    pub edges: Extent,
    pub traits: Traits,
    /// The vertex named by `reachable from`.
    pub root: Option<Expr>,
    pub base: i128,
    pub ends: [VarId; 2],
    /// The rest of each edge's line.
    pub body: Block,
}

impl Graph {
    /// The position of the vertex that must reach all others. It is the first where none is named.
    fn root(&self, env: &Env, vertices: usize) -> Result<usize, String> {
        let Some(root) = &self.root else { return Ok(0) };
        let label = root.eval(env).map_err(|error| error.to_string())?;
        let position = usize::try_from(label.saturating_sub(self.base)).ok();
        position.filter(|&at| at < vertices).ok_or_else(|| format!("the graph has no vertex {label}"))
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
        let root = self.root(&generator.env, vertices).map_err(|error| generator.stuck(error))?;
        if self.traits.ordered && root > 0 {
            return Err(generator.stuck("edges that never lead down cannot reach the first vertex"));
        }
        self.ends.iter().for_each(|end| generator.var_bounds[end.0] = VarBounds::of(Interval::NATURAL));
        let mut totals = generator.totals(&self.body, generator.step.first_var);
        totals.least[0] = totals.least[0].max(2);
        generator.check_room(count.saturating_mul(2))?;
        let edges =
            edges::random(generator.rng, self.traits, (vertices, root), count, generator.draw.extreme());
        generator.each_repetition(count, &totals, |generator, position| {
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
        let count = rewriter.extent(&self.edges)?.1;
        let count = rewriter.possible_count(count, self.traits.edge_counts(vertices as i128))?;
        let drafted = |position: usize| {
            let line = rewriter.children(nodes.get(position).copied());
            let label = |end: usize| rewriter.first_value(line.get(end).copied());
            [0, 1].map(|end| to_count(labels.clamp(label(end)) - self.base))
        };
        let mut edges: Vec<_> = (0..count).map(drafted).collect();
        // There may be billions of vertices, and then hardly any edges need repair.
        if (1..=4 * count + 64).contains(&vertices) && !rewriter.is_listing() {
            reach::repair(self.traits, (vertices, self.root(&rewriter.env, vertices).ok()?), &mut edges);
        }
        for (position, edge) in edges.into_iter().enumerate() {
            for (end, drafted) in self.ends.into_iter().zip(self.traits.written(edge)) {
                let label = rewriter.choose(drafted as i128 + self.base, |choices| choices.any(labels));
                rewriter.env.set(end, label);
                rewriter.layout.scalar(label, Notation::Integer);
            }
            let line = rewriter.children(nodes.get(position).copied());
            rewriter.steps(&self.body, line.get(2..).unwrap_or_default())?;
        }
        Some(())
    }
}
