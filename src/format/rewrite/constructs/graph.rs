//! Writes the edges of a draft, changed where a trait needs it.

use crate::format::ast::Graph;
use crate::format::graph::reach;
use crate::format::layout::Notation;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::steps;
use crate::format::tree::Node;
use crate::format::values::to_count;
use crate::model::Interval;

pub fn rewrite(rewriter: &mut Rewriter, graph: &Graph, nodes: &[Node]) -> Option<()> {
    let nodes = rewriter.inside(nodes);
    let (_, vertices) = graph.vertices.resolve(&rewriter.env).ok()?;
    let labels = Interval::new(graph.base, graph.base + vertices as i128 - 1);
    let count = rewriter.extent(&graph.edges)?.1;
    let count = rewriter.possible_count(count, graph.traits.edge_counts(vertices as i128))?;
    let drafted = |position: usize| {
        let line = rewriter.children(nodes.get(position).copied());
        let label = |end: usize| rewriter.first_value(line.get(end).copied());
        [0, 1].map(|end| to_count(labels.clamp(label(end)) - graph.base))
    };
    let mut edges: Vec<_> = (0..count).map(drafted).collect();
    // There may be billions of vertices, and then hardly any edges need repair.
    if (1..=4 * count + 64).contains(&vertices) && !rewriter.is_listing() {
        reach::repair(graph.traits, (vertices, graph.root(&rewriter.env, vertices).ok()?), &mut edges);
    }
    for (position, edge) in edges.into_iter().enumerate() {
        for (end, drafted) in graph.ends.into_iter().zip(graph.traits.written(edge)) {
            let label = rewriter.choose(drafted as i128 + graph.base, |choices| choices.any(labels));
            rewriter.env.set(end, label);
            rewriter.layout.scalar(label, Notation::Integer);
        }
        let line = rewriter.children(nodes.get(position).copied());
        steps::each(rewriter, &graph.body, line.get(2..).unwrap_or_default())?;
    }
    Some(())
}
