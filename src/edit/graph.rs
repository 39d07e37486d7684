//! Deletes vertices and contracts edges, and updates everything that refers to them.

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::Candidate;
use super::dimension::{Dimension, Replacement, new_positions};
use crate::format::Draft;
use crate::format::graph::{Traits, reach};
use crate::format::tree::{Edges, GroupId, Node};

/// A list of edges, on the positions of a dimension.
pub struct EdgeList<'s> {
    candidate: &'s Candidate,
    vertices: &'s Dimension,
    list: GroupId,
    pub traits: Traits,
    root: usize,
    pub edges: Vec<[usize; 2]>,
}

impl<'s> EdgeList<'s> {
    pub fn new(candidate: &'s Candidate, vertices: &'s Dimension, list: GroupId) -> Option<Self> {
        let tree = candidate.tree();
        let ends = |edge: &Node| match *edge {
            Node::Group(edge) if let [Node::Atom(u), Node::Atom(v), ..] = *tree.children(edge) => {
                Some([vertices.target(tree, u)?, vertices.target(tree, v)?])
            }
            _ => None,
        };
        let edges = tree.children(list).iter().map(ends).collect::<Option<_>>()?;
        let Edges { traits, root, .. } = tree.list(list)?.graph?;
        Some(Self { candidate, vertices, list, traits, root, edges })
    }

    /// Deletes vertices with their edges.
    pub fn without(&self, gone: &[bool]) -> Draft<'s> {
        self.draft(gone, &new_positions(gone, Replacement::Below), |[u, v]| gone[u] || gone[v])
    }

    /// Merges each vertex that goes into the nearest that stays, which keeps a tree a tree.
    pub fn merged(&self, gone: &[bool]) -> Draft<'s> {
        // The edges at a vertex form a chain, where an edge is named by the place of its far end.
        const NONE: u32 = u32::MAX;
        let ends = self.edges.as_flattened();
        let (mut first, mut next) = (vec![NONE; gone.len()], vec![NONE; ends.len()]);
        for far in (0..ends.len()).rev().filter(|&far| gone[ends[far]]) {
            next[far] = std::mem::replace(&mut first[ends[far ^ 1]], far as u32);
        }
        let mut links = vec![None; gone.len()];
        let mut queue: VecDeque<usize> = (0..gone.len()).filter(|&vertex| !gone[vertex]).collect();
        while let Some(from) = queue.pop_front() {
            let mut far = first[from];
            while far != NONE {
                let to = ends[far as usize];
                if links[to].is_none() {
                    links[to] = Some(from);
                    queue.push_back(to);
                }
                far = next[far as usize];
            }
        }
        drop((first, next, queue));
        self.linked(gone, links)
    }

    /// Merges the ends of some edges into the lowest vertex among them, or the highest.
    pub fn contracted(&self, edges: std::ops::Range<usize>, keeps_lowest: bool) -> Draft<'s> {
        let count = self.vertices.positions;
        let mut sets = UnionFind::<usize>::new(count);
        for &[u, v] in &self.edges[edges] {
            sets.union(u, v);
        }
        let (mut kept, mut links) = (vec![None; count], vec![None; count]);
        for step in 0..count {
            let vertex = if keeps_lowest { step } else { count - 1 - step };
            links[vertex] = Some(*kept[sets.find_mut(vertex)].get_or_insert(vertex))
                .filter(|&replacement| replacement != vertex);
        }
        self.linked(&links.iter().map(Option::is_some).collect::<Vec<_>>(), links)
    }

    /// The edges among `gone` that the graph stays connected without.
    pub fn redundant(&self, gone: &[bool]) -> Vec<bool> {
        let vertices = self.vertices.positions;
        if (self.traits.rooted || self.traits.strong)
            && self.root < vertices
            && let Ok(needed) =
                reach::needed(self.traits, (vertices, self.root), &self.edges, |edge| gone[edge])
        {
            return gone.iter().zip(needed).map(|(&gone, is_needed)| gone && !is_needed).collect();
        }
        let mut sets = UnionFind::<usize>::new(self.vertices.positions);
        for (&[u, v], _) in self.edges.iter().zip(gone).filter(|(_, gone)| !**gone) {
            sets.union(u, v);
        }
        self.edges.iter().zip(gone).map(|(&[u, v], &gone)| gone && !sets.union(u, v)).collect()
    }

    fn linked(&self, gone: &[bool], links: Vec<Option<usize>>) -> Draft<'s> {
        let moved_to = &new_positions(gone, Replacement::Linked(&links));
        drop(links);
        // Merging neighbours in a tree repeats no edge.
        let (mut seen, may_repeat) = (FxHashSet::default(), self.traits.simple && !self.traits.tree);
        self.draft(gone, moved_to, move |[u, v]| {
            let is_new_loop = moved_to[u] == moved_to[v] && (gone[u] || gone[v]);
            is_new_loop
                || (may_repeat && !seen.insert(self.traits.key(moved_to[u] as u32, moved_to[v] as u32)))
        })
    }

    fn draft(&self, gone: &[bool], moved_to: &[usize], drops: impl FnMut([usize; 2]) -> bool) -> Draft<'s> {
        let (tree, vertices) = (self.candidate.tree(), self.vertices);
        let dropped: Vec<bool> = self.edges.iter().copied().map(drops).collect();
        let mut draft = Draft::new(tree);
        vertices.cut(&mut draft, gone);
        vertices.renumber(&mut draft, moved_to);
        for &list in vertices.graphs.iter().filter(|&&list| list != self.list) {
            if let Some(other) = Self::new(self.candidate, vertices, list) {
                other.drop_edges(&mut draft, &other.lost_edges(gone, moved_to));
            }
        }
        self.drop_edges(&mut draft, &dropped);
        draft
    }

    /// The edges that go when another graph on the same vertices loses some.
    fn lost_edges(&self, gone: &[bool], moved_to: &[usize]) -> Vec<bool> {
        let mut sets = UnionFind::<usize>::new(gone.len());
        let mut lost: Vec<bool> = self.edges.iter().map(|&[u, v]| gone[u] || gone[v]).collect();
        // In a tree, the edges of a deleted vertex that is not a leaf are needed to hold the rest together.
        for is_second_choice in [false, true].into_iter().filter(|_| self.traits.tree) {
            for (edge, &[u, v]) in self.edges.iter().enumerate() {
                if (gone[u] || gone[v]) == is_second_choice {
                    lost[edge] = !sets.union(moved_to[u], moved_to[v]);
                }
            }
        }
        lost
    }

    fn drop_edges(&self, draft: &mut Draft, dropped: &[bool]) {
        let moved_to = new_positions(dropped, Replacement::Below);
        match self.candidate.dimension_of(self.list).filter(|edges| edges.count != self.vertices.count) {
            Some(edges) if edges.positions == dropped.len() => {
                // A count of edges that the vertices bound has been renumbered as if it were a vertex.
                draft.set(edges.count, draft.tree.atom(edges.count).value);
                edges.cut(draft, dropped);
                edges.renumber(draft, &moved_to);
            }
            _ => self.follow_tree_edges(draft, dropped, &moved_to),
        }
    }

    /// In a tree, a list of n-1 elements or an index up to n-1 is taken to be about the edges.
    fn follow_tree_edges(&self, draft: &mut Draft, dropped: &[bool], moved_to: &[usize]) {
        let (tree, vertices) = (draft.tree, self.vertices);
        let is_per_edge = |list: &GroupId| {
            self.traits.tree
                && tree.children(*list).len() == dropped.len()
                && vertices.offset(tree, *list, 1) == 0
        };
        for list in vertices.lists.iter().map(|&(list, _)| list).filter(is_per_edge).chain([self.list]) {
            draft.set_children(list, tree.children(list).to_vec());
            draft.retain(list, |edge| !dropped[edge]);
        }
        for &index in vertices.indexes.iter().filter(|_| self.traits.tree) {
            let atom = tree.atom(index);
            let is_edge_index = atom.range.width() + 1 == dropped.len() as u128
                && atom.index.is_some_and(|index| atom.range.lo == index.base.into());
            if let Some(edge) = vertices.target(tree, index).filter(|_| is_edge_index) {
                draft.set(index, atom.range.lo + moved_to[edge] as i128);
            }
        }
    }
}
