//! What a format promises of a graph, and how many edges that allows.

use crate::model::Interval;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    pub tree: bool,
    /// No cycle, even when directions are ignored. A tree is not marked as one.
    pub forest: bool,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    /// Whether one vertex, the root, reaches all the others.
    pub rooted: bool,
    /// Whether every vertex reaches all the others.
    pub strong: bool,
    pub acyclic: bool,
    pub bipartite: bool,
    /// Whether no edge names its higher end first.
    pub ordered: bool,
    /// The same, and no edge is a loop.
    pub rising: bool,
}

impl Traits {
    pub fn allows_loops(self) -> bool {
        !(self.simple || self.acyclic || self.bipartite || self.rising)
    }

    /// Whether `1 2` and `2 1` may both be edges of a simple graph.
    pub fn two_way(self) -> bool {
        self.directed && !(self.acyclic || self.ordered || self.forest || self.tree)
    }

    /// A value that two edges share exactly when one repeats the other.
    pub fn key<T: Ord>(self, u: T, v: T) -> [T; 2] {
        if (self.directed && !self.ordered) || u <= v { [u, v] } else { [v, u] }
    }

    /// The ends of an edge in the order in which they are written.
    pub fn written<T: Ord>(self, [u, v]: [T; 2]) -> [T; 2] {
        if self.ordered && u > v { [v, u] } else { [u, v] }
    }

    /// The numbers of edges that a graph with these traits can have.
    pub fn edge_counts(self, vertices: i128) -> Interval {
        let pairs = match self.bipartite {
            true => (vertices / 2).saturating_mul(vertices - vertices / 2),
            false => vertices.saturating_mul(vertices - 1) / 2,
        };
        let in_tree = (vertices - 1).max(0);
        let most = match self.simple {
            _ if self.forest => in_tree,
            true => pairs.saturating_mul(if self.two_way() { 2 } else { 1 }),
            false if pairs > 0 || (vertices > 0 && self.allows_loops()) => i128::MAX,
            false => 0,
        };
        let least = match self.connected {
            // Each vertex on the larger side of a bipartite graph needs a way in and a way out of its own.
            _ if self.strong && vertices > 1 => {
                vertices.saturating_add(if self.bipartite { vertices % 2 } else { 0 })
            }
            true => in_tree,
            false => 0,
        };
        Interval::new(least, most)
    }
}
