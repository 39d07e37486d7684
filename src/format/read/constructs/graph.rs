//! Reads the edges of a tree or a graph, and checks its traits.

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::ast::Graph;
use crate::format::graph::{Traits, reach};
use crate::format::layout::Notation;
use crate::format::read::reader::{Reader, Result};
use crate::format::read::{scalar, steps};
use crate::format::tree::{Edges, Index, List};
use crate::format::values::to_count;
use crate::model::Interval;

pub fn read(reader: &mut Reader, graph: &Graph) -> Result<()> {
    let (_, vertices) = graph.vertices.resolve(&reader.env).map_err(|error| reader.fail(error))?;
    let (_, count) = reader.extent(&graph.edges)?;
    let labels = Interval::new(graph.base, graph.base + vertices as i128 - 1).into();
    let vertex_count = reader.list_of(&graph.vertices).count();
    let index = vertex_count.map(|count| Index::new(count, graph.base));
    let root = graph.root(&reader.env, vertices).map_err(|error| reader.fail(error))?;
    let edges = Some(Edges { vertices: vertex_count, traits: graph.traits, root });
    let (list, start) = (List { graph: edges, ..reader.list_of(&graph.edges) }, reader.recorder.open());
    let (span, mut places, mut edges) = (reader.span.clone(), Vec::new(), Vec::new());
    for _ in 0..count {
        let (at, edge_start) = (reader.scanner.skip_space(), reader.recorder.open());
        (reader.span, reader.is_followed) = (span.clone(), false);
        for end in graph.ends {
            let label = scalar::number(reader, reader.label(end), Notation::Integer, &labels, index)?;
            reader.env.set(end, label);
        }
        let first_link = [graph.base, graph.base + 1] == graph.ends.map(|end| reader.env.value(end));
        reader.recorder.note_forced(|| first_link && !graph.traits.allows_loops());
        places.push(at);
        edges.push(graph.ends.map(|end| to_count(reader.env.value(end) - graph.base)));
        steps::each(reader, &graph.body)?;
        reader.recorder.close(edge_start, None);
    }
    reader.recorder.close(start, Some(list));
    reader.span = span;
    match broken_trait(graph.traits, vertices, &edges) {
        None if vertices > 0 && (graph.traits.rooted || graph.traits.strong) => {
            reach::needed(graph.traits, (vertices, root), &edges, |_| false).map(drop).map_err(|ends| {
                let [from, to] = ends.map(|end| end as i128 + graph.base);
                reader.fail(format!("vertex {to} cannot be reached from vertex {from}"))
            })
        }
        None => Ok(()),
        Some((None, message)) => Err(reader.fail(message)),
        Some((Some(edge), message)) => {
            let [u, v] = edges[edge].map(|end| end as i128 + graph.base);
            Err(reader.fail_at(places[edge], format!("the edge {u} {v} {message}")))
        }
    }
}

/// Finds a trait that the edges break. Returns the first edge at fault, if there is one, and a message.
fn broken_trait(
    traits: Traits,
    vertices: usize,
    labels: &[[usize; 2]],
) -> Option<(Option<usize>, &'static str)> {
    // Where there are far more vertices than edges, only those that occur get a number.
    let (mut numbers, is_sparse) = (FxHashMap::default(), vertices > 2 * labels.len());
    for &label in labels.as_flattened().iter().filter(|_| is_sparse) {
        let next = numbers.len();
        numbers.entry(label).or_insert(next);
    }
    let edges = || labels.iter().map(|ends| ends.map(|end| *numbers.get(&end).unwrap_or(&end) as u32));
    let occurring = if is_sparse { numbers.len() } else { vertices } as u32;
    let mut components = UnionFind::<u32>::new(occurring as usize);
    // Each vertex is here twice, once for each side that it could be on.
    let mut sides = UnionFind::<u32>::new(if traits.bipartite { 2 * occurring as usize } else { 0 });
    let (mut seen, mut joins) = (FxHashSet::default(), 0);
    for (edge, [u, v]) in edges().enumerate() {
        let joined = components.union(u, v);
        joins += usize::from(joined);
        let problem = if u == v && !traits.allows_loops() {
            "is a loop"
        } else if traits.ordered && labels[edge][0] > labels[edge][1] {
            "must name its lower end first"
        } else if traits.tree && !joined {
            "closes a cycle, but the edges must form a tree"
        } else if traits.forest && !joined {
            "closes a cycle, but the edges must form a forest"
        } else if traits.simple && !traits.tree && !seen.insert(traits.key(u, v)) {
            "is repeated, but the graph must be simple"
        } else if traits.bipartite && !oppose(&mut sides, u, v, occurring) {
            "closes an odd cycle, but the graph must be bipartite"
        } else {
            continue;
        };
        return Some((Some(edge), problem));
    }
    if traits.connected && joins + 1 < vertices {
        return Some((None, "the graph is not connected"));
    }
    let has_cycle = || {
        let graph = petgraph::graph::DiGraph::<(), ()>::from_edges(edges().map(|[u, v]| (u, v)));
        petgraph::algo::toposort(&graph, None).is_err()
    };
    (traits.acyclic && has_cycle()).then_some((None, "the graph has a cycle, but must be acyclic"))
}

/// Puts two vertices on opposite sides, if that is still possible.
fn oppose(sides: &mut UnionFind<u32>, u: u32, v: u32, mirror: u32) -> bool {
    sides.union(u, v + mirror);
    sides.union(v, u + mirror);
    sides.find_mut(u) != sides.find_mut(v)
}
