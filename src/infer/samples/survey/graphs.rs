//! Recognises rows that are the edges of a tree or a graph.

use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Dfs, Walker};
use rustc_hash::FxHashSet;

use super::Source;
use crate::infer::outline::{self, Evidence, Expr, Item, Trait};
use crate::infer::samples::layout::{Base, Repeat, Sighting, Term, Trace, Var};

#[derive(Clone, Copy)]
pub struct Graph {
    pub vertices: Var,
    pub edges: Term,
    pub is_from_zero: bool,
    /// Whether a generator always writes a tree as parent and child, with the parent lower. That may be a
    /// promise, and plain rows can keep it.
    pub is_rooted: bool,
    /// Whether the evidence is enough to believe that its rows are edges, and never close a cycle.
    pub is_forest: bool,
    /// Whether rows that never fall are edges, and not intervals.
    pub is_ordered: bool,
    pub traits: Traits,
}

/// What holds for every graph in the evidence.
#[derive(Clone, Copy)]
pub struct Traits {
    pub connected: bool,
    pub strong: bool,
    /// The first vertex reaches all others, if each edge leads from its first end to its second.
    pub reachable: bool,
    pub forest: bool,
    /// No loop and no edge twice, in either direction.
    pub simple: bool,
    pub simple_if_directed: bool,
    pub acyclic: bool,
    pub bipartite: bool,
    /// Every edge names its lower end first.
    pub rising: bool,
    /// No vertex is the second end of two edges.
    pub one_parent: bool,
    /// No edge names its higher end first, but some may be loops.
    pub never_falling: bool,
}

impl Traits {
    const ALL: Self = Self {
        connected: true,
        strong: true,
        reachable: true,
        forest: true,
        simple: true,
        simple_if_directed: true,
        acyclic: true,
        bipartite: true,
        rising: true,
        one_parent: true,
        never_falling: true,
    };

    fn narrow(&mut self, vertices: usize, edges: &[(u32, u32)]) {
        let are_distinct = |key: fn(u32, u32) -> (u32, u32)| {
            let mut seen = FxHashSet::default();
            edges.iter().all(|&(u, v)| u != v && seen.insert(key(u, v)))
        };
        self.simple = self.simple && are_distinct(|u, v| (u.min(v), u.max(v)));
        self.simple_if_directed = self.simple_if_directed && are_distinct(|u, v| (u, v));
        self.one_parent = self.one_parent && are_distinct(|_, v| (v, v));
        self.rising &= edges.iter().all(|(u, v)| u < v);
        self.never_falling &= edges.iter().all(|(u, v)| u <= v);
        // Only the vertices that edges touch are numbered, since a count of vertices may be huge.
        let mut touched: Vec<_> = edges.iter().flat_map(|&(u, v)| [u, v]).collect();
        touched.sort_unstable();
        touched.dedup();
        let rank = |vertex| touched.partition_point(|&other| other < vertex) as u32;
        let edges: Vec<_> = edges.iter().map(|&(u, v)| (rank(u), rank(v))).collect();
        let (mut parts, mut sides) = (UnionFind::new(touched.len()), UnionFind::new(2 * touched.len()));
        let joins = edges.iter().filter(|&&(u, v)| parts.union(u, v)).count();
        self.connected &= joins + 1 == vertices;
        self.forest &= joins == edges.len();
        for &(u, v) in &edges {
            sides.union(2 * u, 2 * v + 1);
            sides.union(2 * u + 1, 2 * v);
            self.bipartite &= !sides.equiv(2 * u, 2 * u + 1);
        }
        let graph = || DiGraph::<(), ()>::from_edges(&edges);
        self.acyclic = self.acyclic && toposort(&graph(), None).is_ok();
        self.reachable = self.reachable && self.connected && (vertices == 1 || reached(&graph()) == vertices);
        self.strong = self.strong && self.connected && kosaraju_scc(&graph()).len() <= 1;
    }
}

fn reached(graph: &DiGraph<(), ()>) -> usize {
    Dfs::new(graph, 0.into()).iter(graph).count()
}

impl Graph {
    /// The graph on the first of `counts` that holds both ends of every row.
    pub fn find(trace: &Trace, repeat: &Repeat, counts: &[Var], source: Source) -> Option<Self> {
        let (row, edges) = (repeat.row().filter(|row| row.len() >= 2)?, repeat.written()?);
        let ends = [row.start, row.start + 1];
        if !ends.iter().all(|&end| trace.are_integers(end)) || trace.of(row.start).len() < 2 {
            return None;
        }
        let is_from_zero = ends.iter().any(|&end| trace.of(end).iter().any(|sighting| sighting.value() == 0));
        let on = |vertices: Var| {
            let mut traits = Traits::ALL;
            for span in trace.spans(repeat.counter) {
                let count = u32::try_from(trace.latest(vertices, span.start).number?).ok()?;
                let index = |end: &Sighting| {
                    u32::try_from(end.value() - i128::from(!is_from_zero)).ok().filter(|&index| index < count)
                };
                let rows = trace.within(ends[0], &span).iter().zip(trace.within(ends[1], &span));
                let rows: Option<Vec<_>> = rows.map(|(u, v)| index(u).zip(index(v))).collect();
                traits.narrow(count as usize, &rows?);
            }
            traits.bipartite &= source == Source::Generator && !traits.forest;
            let is_rooted = source == Source::Generator
                && traits.rising
                && traits.one_parent
                && edges == Base::Value(vertices).plus(-1);
            // A cycle written edge by edge is strongly connected by chance.
            traits.strong &= source == Source::Generator;
            let is_ample = trace.of(row.start).len() >= if source == Source::Generator { 50 } else { 6 };
            // People list the edges of an undirected graph outward from vertex 1, and with the lower end first.
            traits.reachable &= !traits.strong && !traits.never_falling && is_ample;
            // It makes the graph directed, and so would let in an edge that repeats another the other way round.
            traits.reachable &= !traits.simple || traits.acyclic;
            let is_forest = traits.forest && !traits.connected && is_ample;
            let is_ordered = source == Source::Generator
                && is_ample
                && !is_rooted
                && traits.never_falling
                && (traits.connected || traits.simple);
            Some(Self { vertices, edges, is_from_zero, is_rooted, is_forest, is_ordered, traits })
        };
        let graphs = counts.iter().filter_map(|&vertices| on(vertices));
        // So many rows as there are vertices are more likely points or intervals.
        graphs
            .filter(|graph| graph.traits.connected || edges != Base::Value(graph.vertices).plus(0))
            .min_by_key(|graph| !graph.traits.connected)
    }

    pub fn is_tree(&self) -> bool {
        self.traits.connected && self.traits.forest
    }

    /// Whether `tree` or `graph` keeps more of the promises than plain rows would.
    pub fn needs_construct(&self) -> bool {
        let Traits { connected, rising, simple_if_directed, acyclic, bipartite, .. } = self.traits;
        // Pairs that may be equal but never fall are more likely intervals, which happen to connect.
        let are_intervals = self.traits.never_falling && !rising;
        (self.is_forest && !self.is_rooted)
            || self.is_ordered
            || (connected && !self.is_rooted && !are_intervals)
            || (!rising && (simple_if_directed || acyclic || bipartite))
    }

    /// `items` follow the ends of each edge.
    pub fn outline(&self, names: &[String], items: Vec<Item>) -> outline::Graph {
        let traits = self.traits;
        let is_tree = self.edges == Base::Value(self.vertices).plus(-1) && self.is_tree();
        let first = Expr::from(i128::from(!self.is_from_zero));
        let mut holding = vec![
            (self.is_from_zero, Trait::FromZero),
            (traits.rising, Trait::Rising),
            (!traits.rising && traits.reachable, Trait::ReachableFrom(first)),
            (!traits.rising && !traits.reachable && self.is_ordered, Trait::Ordered),
            (!is_tree && self.is_forest, Trait::Forest),
        ];
        if !is_tree && !self.is_forest {
            holding.extend([
                (traits.simple_if_directed, Trait::Simple),
                (traits.strong, Trait::StronglyConnected),
                (traits.connected && !traits.strong && !traits.reachable, Trait::Connected),
                (
                    !traits.rising && (traits.acyclic || traits.simple_if_directed != traits.simple),
                    Trait::Directed,
                ),
                (!traits.rising && traits.acyclic, Trait::Acyclic),
                (traits.bipartite, Trait::Bipartite),
            ]);
        }
        let promises =
            holding.into_iter().filter(|(holds, _)| *holds).map(|(_, what)| what.because(Evidence::Always));
        outline::Graph {
            vertices: Expr::name(&names[self.vertices]),
            edges: (!is_tree).then(|| self.edges.expr(names)),
            promises: promises.collect(),
            items,
        }
    }
}
