//! Draws a tree or a graph, and the rest of each edge's line.

pub mod edges;
pub mod skeletons;

use crate::format::ast::Graph;
use crate::format::forecast::VarBounds;
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::{repetitions, steps};
use crate::format::layout::Notation;
use crate::model::Interval;

pub fn generate<'f>(generator: &mut Generator<'f>, graph: &'f Graph) -> Result<()> {
    let (_, vertices) = graph.vertices.resolve(&generator.env).map_err(|error| generator.stuck(error))?;
    let (_, count) = generator.extent(&graph.edges)?;
    let possible = graph.traits.edge_counts(vertices as i128);
    if !possible.contains(count as i128) {
        let (limit, bound) =
            if possible.lo > count as i128 { ("at least", possible.lo) } else { ("at most", possible.hi) };
        return Err(generator
            .stuck(format!("such a graph on {vertices} vertices has {limit} {bound} edges, not {count}")));
    }
    let root = graph.root(&generator.env, vertices).map_err(|error| generator.stuck(error))?;
    if graph.traits.ordered && root > 0 {
        return Err(generator.stuck("edges that never lead down cannot reach the first vertex"));
    }
    graph.ends.iter().for_each(|end| generator.var_bounds[end.0] = VarBounds::of(Interval::NATURAL));
    let mut totals = repetitions::totals_of_one(generator, &graph.body, generator.step.first_var);
    totals.least[0] = totals.least[0].max(2);
    generator.check_room(count.saturating_mul(2))?;
    let edges = edges::random(
        generator.sampler.rng,
        graph.traits,
        (vertices, root),
        count,
        generator.sampler.draw.extreme(),
    );
    repetitions::each_repetition(generator, count, &totals, |generator, position| {
        for (end, label) in graph.ends.into_iter().zip(graph.traits.written(edges[position])) {
            generator.env.set(end, label as i128 + graph.base);
            generator.layout.scalar(label as i128 + graph.base, Notation::Integer);
        }
        generator.spend(2)?;
        steps::block(generator, &graph.body)
    })
}
