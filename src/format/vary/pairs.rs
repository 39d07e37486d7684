//! Patterns for a list of pairs: the edges of a graph, a run of unions, or the ends of ranges.

use rand::prelude::*;

use crate::format::prelude::*;
use crate::format::shrink::{Candidate, Draft};
use crate::format::tree::{AtomId, AtomKind, GroupId, List, Tree};
use crate::model::CaseRng;

type Pair = [usize; 2];

struct Pattern {
    /// Follows "the pairs form" in a report.
    name: &'static str,
    /// Gives about `most` pairs at most, on labels below `labels`, of which there are at least two.
    make: fn(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair>,
}

const TREES: &[Pattern] = &[
    Pattern { name: "a path", make: |_, labels, most| tree(labels, most, |child, _| child - 1) },
    Pattern { name: "a path", make: |_, labels, most| tree(labels, most, |child, _| child - 1) },
    Pattern { name: "a star", make: |_, labels, most| tree(labels, most, |_, _| 0) },
    Pattern { name: "a star", make: |_, labels, most| tree(labels, most, |_, _| 0) },
    Pattern {
        name: "a broom",
        make: |_, labels, most| tree(labels, most, |child, all| (child - 1).min(all / 2)),
    },
    Pattern { name: "a comb", make: |_, labels, most| tree(labels, most, |child, _| (child - 1) & !1) },
    Pattern { name: "a binary tree", make: |_, labels, most| tree(labels, most, |child, _| (child - 1) / 2) },
    Pattern { name: "a few long legs", make: legs },
];

const GRAPHS: &[Pattern] = &[
    Pattern { name: "cycles", make: cycles },
    Pattern { name: "a grid", make: grid },
    Pattern { name: "layers that are fully joined", make: layers },
    Pattern { name: "many ways into one vertex and many out", make: hourglass },
    Pattern { name: "cliques in a row", make: cliques },
    Pattern { name: "the complement of a sparse graph", make: nearly_complete },
    Pattern { name: "the complement of a sparse graph", make: nearly_complete },
];

const RANGES: &[Pattern] = &[
    Pattern { name: "the whole range each time", make: |_, labels, most| vec![[0, labels - 1]; most] },
    Pattern { name: "the whole range each time", make: |_, labels, most| vec![[0, labels - 1]; most] },
    Pattern {
        name: "nested ranges",
        make: |_, labels, most| {
            (0..most).map(|at| at % (labels / 2)).map(|at| [at, labels - 1 - at]).collect()
        },
    },
    Pattern {
        name: "a sliding window",
        make: |_, labels, most| {
            (0..most).map(|at| at % (labels / 2)).map(|at| [at, at + labels / 2]).collect()
        },
    },
];

/// A list whose elements each hold two numbers of one range.
pub struct PairList<'c> {
    id: GroupId,
    list: &'c List,
    ends: Vec<[AtomId; 2]>,
    range: Interval,
}

pub fn pair_lists(base: &Candidate) -> impl Iterator<Item = PairList<'_>> {
    let tree = base.tree();
    let ends_in = |element: &Node| {
        let Node::Group(group) = *element else { return None };
        let is_flat = tree.list(group).is_none() && tree.children(group).len() <= 8;
        let atoms = if is_flat { tree.atoms_under(*element) } else { return None };
        let pairs = atoms.windows(2).map(|pair| [pair[0], pair[1]]);
        pairs.take(4).find(|pair| {
            let [u, v] = pair.map(|atom| tree.atom(atom));
            u.kind == AtomKind::Number
                && v.kind == AtomKind::Number
                && u.var != v.var
                && u.range == v.range
                && u.range.width() > 0
        })
    };
    tree.lists().filter(|(id, _)| tree.tests != Some(*id)).filter_map(move |(id, list)| {
        let ends: Vec<_> = tree.children(id).iter().filter_map(ends_in).collect();
        let range = tree.atom(ends.first()?[0]).range;
        Some(PairList { id, list, ends, range })
    })
}

impl PairList<'_> {
    pub fn vars(&self, tree: &Tree) -> [VarId; 2] {
        self.ends[0].map(|end| tree.atom(end).var)
    }

    pub fn is_graph(&self) -> bool {
        self.list.graph.is_some()
    }

    pub fn highest_degree(&self, tree: &Tree) -> u64 {
        let mut ends: Vec<i128> = self.ends.iter().flatten().map(|&end| tree.atom(end).value).collect();
        ends.sort_unstable();
        ends.chunk_by(|a, b| a == b).map(|same| same.len() as u64).max().unwrap_or(0)
    }

    /// Rewrites the pairs in a pattern, and returns its name.
    pub fn restyle(&self, rng: &mut CaseRng, draft: &mut Draft) -> &'static str {
        let traits = self.list.graph.map(|edges| edges.traits);
        let tables = match traits {
            Some(traits) if traits.tree => [TREES, TREES, TREES],
            Some(_) => [TREES, GRAPHS, GRAPHS],
            None => [TREES, GRAPHS, RANGES],
        };
        let table = pick(rng, &tables);
        let pattern = &table[rng.random_range(0..table.len())];
        let [is_turned, is_backwards, is_shuffled, is_mirrored, leaves_half] =
            [0.5, 0.3, 0.15, 0.2, 0.5].map(|share| rng.random_bool(share));
        let asks_last = rng.random_bool(0.3);
        let labels = to_count(self.range.hi.saturating_sub(self.range.lo)).saturating_add(1);
        // In a list of operations, the first half builds something and the second asks about it.
        let most =
            if traits.is_none() && leaves_half { self.ends.len().div_ceil(2) } else { self.ends.len() };
        let mut pairs = (pattern.make)(rng, labels, most);
        pairs.truncate(most);
        let used = pairs.iter().flatten().max().map_or(2, |&last| last + 1).max(2);
        if is_shuffled {
            pairs.shuffle(rng);
        } else if is_backwards {
            pairs.reverse();
        }
        if traits.is_some() {
            self.fit_graph(draft, used, pairs.len());
        }
        let rest = std::iter::repeat(if asks_last { [used - 1, used / 2] } else { [0, used - 1] });
        let may_turn =
            traits.is_some() || !draft.tree.atom(self.ends[0][1]).index.is_some_and(|index| index.ends_range);
        for (ends, mut pair) in self.ends.iter().zip(pairs.into_iter().chain(rest)) {
            pair = pair.map(|label| if is_mirrored { used - 1 - label } else { label });
            if !may_turn {
                pair.sort_unstable();
            } else if is_turned {
                pair.reverse();
            }
            ends.iter()
                .zip(pair)
                .for_each(|(&end, label)| draft.set(end, self.range.lo.saturating_add(label as i128)));
        }
        pattern.name
    }

    /// Lowers the counts of a graph to what its pattern uses.
    fn fit_graph(&self, draft: &mut Draft, vertices: usize, edges: usize) {
        let count_of_vertices = self.list.graph.and_then(|edges| edges.vertices);
        let unused = to_count(self.range.hi - self.range.lo + 1).saturating_sub(vertices);
        count_of_vertices.into_iter().for_each(|count| draft.add(count, -(unused as i128)));
        if let Some(count) = self.list.count().filter(|&count| Some(count) != count_of_vertices) {
            draft.add(count, edges as i128 - draft.tree.children(self.id).len() as i128);
        }
    }
}

/// `parent` is given a child and the number of vertices.
fn tree(labels: usize, most: usize, parent: impl Fn(usize, usize) -> usize) -> Vec<Pair> {
    let vertices = labels.min(most + 1);
    (1..vertices).map(|child| [parent(child, vertices), child]).collect()
}

fn legs(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let count = pick(rng, &[2, 3, 4, labels.min(most).isqrt().max(1)]);
    tree(labels, most, |child, _| child.saturating_sub(count))
}

fn cycles(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let vertices = labels.min(most).max(2);
    let length = pick(rng, &[vertices, vertices, vertices / 2, 3, 4, 5]).clamp(2, vertices);
    (0..vertices / length * length).map(|at| [at, at / length * length + (at + 1) % length]).collect()
}

fn grid(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let vertices = labels.min(most / 2 + 1);
    let width = pick(rng, &[2, 10, vertices.isqrt()]).max(1);
    let back = |at: usize| {
        [(!at.is_multiple_of(width)).then(|| [at - 1, at]), at.checked_sub(width).map(|above| [above, at])]
    };
    (1..vertices).flat_map(back).flatten().collect()
}

/// The number of paths through them grows exponentially.
fn layers(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let (wide, is_pinched) =
        (pick(rng, &[2, 2, 3, labels.min(2 * most.isqrt()) / 2]).max(1), rng.random::<bool>());
    let (mut pairs, mut last) = (Vec::new(), 0..1);
    loop {
        let width = if is_pinched && last.len() > 1 { 1 } else { wide };
        let next = last.end..(last.end + width).min(labels);
        if next.is_empty() || pairs.len() + last.len() * next.len() > most {
            return pairs;
        }
        pairs.extend(last.flat_map(|from| next.clone().map(move |to| [from, to])));
        last = next;
    }
}

fn hourglass(_: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let ways = ((labels - 2) / 2).min(most / 3);
    let hub = ways + 1;
    let into = (1..hub).map(|way| [0, way]).chain((1..hub).map(|way| [way, hub]));
    into.chain((1..=ways).map(|way| [hub, hub + way])).collect()
}

fn cliques(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let size = pick(rng, &[3, 4, labels.min(2 * most.isqrt()) / 2]).max(2);
    // Neighbouring cliques share a vertex.
    let to_earlier = |at: usize| ((at - 1) / (size - 1) * (size - 1)..at).map(move |earlier| [earlier, at]);
    (1..labels).flat_map(to_earlier).take(most).collect()
}

fn nearly_complete(rng: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let vertices = labels.min((8 * most + 1).isqrt().div_ceil(2) + 1);
    let (one_side, missing) =
        (pick(rng, &[0, 0, 1, 2, vertices / 2]), pick(rng, &[0.5, 1.0, 2.0, 4.0]) / vertices as f64);
    // The missing edges may include all those across a cut, so that the graph falls apart.
    let cuts = rng.random_bool(0.2);
    let all = (1..vertices).flat_map(|v| (0..v).map(move |u| [u, v]));
    let is_kept =
        |&[u, v]: &Pair| !(rng.random_bool(missing.min(0.5)) || (cuts && u < one_side && v >= one_side));
    all.filter(is_kept).collect()
}
