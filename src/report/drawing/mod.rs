//! Small pictures of an input's tree, graph or grid, to stand beside its numbers.

mod graph;
mod grid;
#[cfg(test)]
mod tests;
mod tree;

use crate::edit::{Candidate, EdgeList};
use crate::format::Format;
use crate::format::tree::{GroupId, Node, Tree};

/// Nobody takes in a picture of more.
const MOST_VERTICES: usize = 14;
const LONGEST_INPUT: usize = 1000;

struct Graph {
    /// The label of the first vertex.
    base: i128,
    vertices: usize,
    edges: Vec<Edge>,
    is_directed: bool,
    root: usize,
}

struct Edge {
    ends: [usize; 2],
    /// The rest of its line, such as a weight.
    label: String,
}

/// `None` where the input holds nothing to draw, or too much.
pub fn draw(format: &Format, input: &str) -> Option<String> {
    let candidate =
        Candidate::read(format, input).filter(|it| input.len() <= LONGEST_INPUT && it.reading.tests <= 1)?;
    let lists = || candidate.tree().lists().map(|(list, _)| list);
    let of_graph = |list| {
        let graph =
            listed_edges(&candidate, list).or_else(|| listed_parents(format, candidate.tree(), list))?;
        let is_worth_it = graph.vertices <= MOST_VERTICES && !graph.edges.is_empty();
        is_worth_it.then(|| tree::draw(&graph).or_else(|| graph::draw(&graph)))?
    };
    let lines =
        lists().find_map(of_graph).or_else(|| lists().find_map(|list| grid::draw(&candidate, list)))?;
    Some(Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n"))
}

fn listed_edges(candidate: &Candidate, list: GroupId) -> Option<Graph> {
    let tree = candidate.tree();
    let stated = tree.list(list)?.graph?;
    let vertices = candidate.dimension(stated.vertices?)?;
    let ends = EdgeList::new(candidate, vertices, list)?.edges;
    let atoms = |&edge: &Node| Vec::from_iter(tree.atoms_under(edge).into_iter().map(|id| tree.atom(id)));
    let lines: Vec<_> = tree.children(list).iter().map(atoms).collect();
    let edges = ends.into_iter().zip(&lines).map(|(ends, atoms)| {
        let numbers = atoms[2..].iter().map(|&atom| grid::number(atom)).collect::<Option<Vec<_>>>();
        Edge { ends, label: numbers.unwrap_or_default().join(" ") }
    });
    Some(Graph {
        base: lines.first()?[0].index?.base.into(),
        vertices: vertices.positions,
        edges: edges.collect(),
        is_directed: stated.traits.directed,
        root: stated.root,
    })
}

/// An array that gives the parent of each vertex: a `parents`, or one whose entries are each below their own position.
fn listed_parents(format: &Format, tree: &Tree, list: GroupId) -> Option<Graph> {
    let lone = |&node: &Node| if let [id] = tree.atoms_under(node)[..] { Some(tree.atom(id)) } else { None };
    let atoms: Vec<_> = tree.children(list).iter().map(lone).collect::<Option<_>>()?;
    let (first, entries) = (atoms.first()?, Vec::from_iter(atoms.iter().map(|atom| atom.value)));
    let earlier = || {
        let base = Some(first.range.lo).filter(|base| (0..=1).contains(base) && atoms.len() > 1)?;
        let is_below =
            (base..).zip(&atoms).all(|(last, atom)| (atom.range.lo, atom.range.hi) == (base, last));
        is_below.then(|| {
            ([0].into_iter().chain(entries.iter().map(|entry| (entry - base) as usize)).collect(), base)
        })
    };
    let (parents, base): (Vec<usize>, _) = format.parents(first.var, &entries).or_else(earlier)?;
    let edges = parents.iter().enumerate().filter(|&(child, &parent)| child != parent);
    Some(Graph {
        base,
        vertices: parents.len(),
        edges: edges.map(|(child, &parent)| Edge { ends: [parent, child], label: String::new() }).collect(),
        is_directed: false,
        root: (0..parents.len()).find(|&vertex| parents[vertex] == vertex)?,
    })
}

impl Graph {
    fn name(&self, vertex: usize) -> String {
        (self.base + vertex as i128).to_string()
    }

    /// Each edge at a vertex, with its other end.
    fn edges_at(&self, vertex: usize) -> impl Iterator<Item = (&Edge, usize)> {
        let touching = self.edges.iter().filter(move |edge| edge.ends.contains(&vertex));
        touching.map(move |edge| (edge, edge.ends[0] + edge.ends[1] - vertex))
    }
}
