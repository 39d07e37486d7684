//! Gives a pattern to a list of pairs: the edges of a graph, a run of unions, or the ends of ranges.

use rand::prelude::*;

use crate::edit::Candidate;
use crate::format::tree::{AtomId, AtomKind, GroupId, List, Node, Tree};
use crate::format::{Draft, VarId, to_count};
use crate::model::{CaseRng, Interval};
use crate::patterns::classics::PairKind;
use crate::patterns::{Arrangement, Pairs, mixes};

/// A list whose elements each hold two numbers of one range.
pub struct PairList<'c> {
    id: GroupId,
    list: &'c List,
    ends: Vec<[AtomId; 2]>,
    pub range: Interval,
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

    pub fn kind(&self, tree: &Tree) -> PairKind {
        match self.list.graph {
            Some(edges) if edges.traits.tree => PairKind::Tree,
            Some(_) => PairKind::Graph,
            None if tree.atom(self.ends[0][1]).index.is_some_and(|index| index.ends_range) => {
                PairKind::Ranges
            }
            None => PairKind::Other,
        }
    }

    pub fn random_pattern(&self, rng: &mut CaseRng, tree: &Tree) -> &'static Pairs {
        match self.kind(tree) {
            PairKind::Tree => mixes::TREE.choose(rng),
            PairKind::Graph => mixes::GRAPH.choose(rng),
            PairKind::Ranges | PairKind::Other => mixes::OTHER_PAIRS.choose(rng),
        }
    }

    /// Whether a value stands in the first element, as the weight of an edge does.
    pub fn starts_with(&self, atom: AtomId, tree: &Tree) -> bool {
        tree.atoms_under(tree.children(self.id)[0]).contains(&atom)
    }

    /// Rewrites the pairs in a pattern, and returns the range of the labels that it uses and its number of pairs.
    pub fn restyle(
        &self,
        pattern: &Pairs,
        arrangement: Arrangement,
        rng: &mut CaseRng,
        draft: &mut Draft,
    ) -> (Interval, usize) {
        let Arrangement { is_turned, is_backwards, is_shuffled, is_mirrored, leaves_half, asks_last, .. } =
            arrangement;
        let traits = self.list.graph.map(|edges| edges.traits);
        let labels = to_count(self.range.hi.saturating_sub(self.range.lo)).saturating_add(1);
        // Lines that hold no pair, such as queries of another kind, count towards the half that is left.
        let half = draft.tree.children(self.id).len().div_ceil(2);
        let most = if traits.is_none() && leaves_half { self.ends.len().min(half) } else { self.ends.len() };
        let mut pairs = pattern.make(rng, labels, most);
        let used = pairs.iter().flatten().max().map_or(2, |&last| last + 1).max(2);
        if is_shuffled {
            pairs.shuffle(rng);
        } else if is_backwards {
            pairs.reverse();
        }
        let count = pairs.len();
        if traits.is_some() {
            self.fit_graph(draft, used, count);
        }
        let rest = std::iter::repeat(if asks_last { [used - 1, used / 2] } else { [0, used - 1] });
        let may_turn = !matches!(self.kind(draft.tree), PairKind::Ranges);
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
        (Interval::new(self.range.lo, self.range.lo.saturating_add(used as i128 - 1)), count)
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
