//! A dimension is a count, the lists whose length it sets, and the indexes that point into them.

use std::collections::BTreeMap;

use crate::format::tree::{AtomId, GroupId, Node, Tree};
use crate::format::{Draft, to_count};

#[derive(Debug)]
pub struct Dimension {
    pub count: AtomId,
    /// How many positions there are to delete or to reorder, and how many may go.
    pub positions: usize,
    pub spare: usize,
    /// Each list, with its elements for one position.
    pub lists: Vec<(GroupId, usize)>,
    pub indexes: Vec<AtomId>,
    /// The lists of edges whose vertices are these positions.
    pub graphs: Vec<GroupId>,
}

/// The dimensions of a tree, in the order of their counts.
pub fn dimensions(tree: &Tree) -> Vec<Dimension> {
    let mut found = BTreeMap::new();
    fn of(found: &mut BTreeMap<AtomId, Dimension>, count: AtomId) -> &mut Dimension {
        found.entry(count).or_insert(Dimension {
            count,
            positions: 0,
            spare: 0,
            lists: Vec::new(),
            indexes: Vec::new(),
            graphs: Vec::new(),
        })
    }
    for (id, list) in tree.lists() {
        let vertices = list.graph.and_then(|edges| edges.vertices);
        vertices.into_iter().for_each(|vertices| of(&mut found, vertices).graphs.push(id));
        for &(count, slope) in list.counts.iter().filter(|(count, _)| Some(*count) != vertices) {
            of(&mut found, count).lists.push((id, slope));
        }
    }
    for (id, atom) in tree.ids() {
        atom.index.iter().for_each(|index| of(&mut found, index.count).indexes.push(id));
    }
    let sized = found.into_values().filter_map(|mut dimension| {
        let count = tree.atom(dimension.count);
        let longest =
            dimension.lists.iter().map(|&(list, slope)| tree.children(list).len() / slope).max().unwrap_or(0);
        // A count far above its lists and indexes is a bound on values, and has no positions.
        let is_near = to_count(count.value) <= 2 * longest + 4 * dimension.indexes.len() + 16;
        dimension.positions = if is_near { longest.max(to_count(count.value)) } else { longest };
        dimension.spare = dimension.positions.min(to_count(count.value.saturating_sub(count.range.lo)));
        (dimension.positions > 0).then_some(dimension)
    });
    sized.collect()
}

impl Dimension {
    /// The position that an index points to, if any.
    pub fn target(&self, tree: &Tree, index: AtomId) -> Option<usize> {
        let atom = tree.atom(index);
        let position = usize::try_from(atom.value.checked_sub(atom.index?.base.into())?).ok()?;
        (position < self.positions).then_some(position)
    }

    /// The position of a list's first element: `p[i in 2..n]` starts at the second.
    pub fn offset(&self, tree: &Tree, list: GroupId, slope: usize) -> usize {
        let is_counted = tree.list(list).is_some_and(|list| list.counted);
        if is_counted { self.positions.saturating_sub(tree.children(list).len() / slope) } else { 0 }
    }

    /// What the lists hold at a position.
    pub fn elements(&self, tree: &Tree, position: usize) -> Vec<Node> {
        let held = |&(list, slope): &(GroupId, usize)| {
            let start = position.checked_sub(self.offset(tree, list, slope))? * slope;
            tree.children(list).get(start..start + slope)
        };
        self.lists.iter().filter_map(held).flatten().copied().collect()
    }

    /// Deletes positions from the lists, and lowers the count.
    pub fn cut(&self, draft: &mut Draft, gone: &[bool]) {
        for &(list, slope) in &self.lists {
            let offset = self.offset(draft.tree, list, slope);
            // If a position before the list's first is deleted, the first element moves there and is deleted
            // too.
            let mut owed = gone[..offset].iter().filter(|&&gone| gone).count();
            let mut gone = gone[offset..].to_vec();
            for slot in &mut gone {
                owed -= usize::from(owed > 0 && !std::mem::replace(slot, true));
            }
            draft.retain(list, |element| gone.get(element / slope) != Some(&true));
        }
        draft.add(self.count, -(gone.iter().filter(|&&gone| gone).count() as i128));
    }

    /// Points each index at the new position of its old target.
    pub fn renumber(&self, draft: &mut Draft, moved_to: &[usize]) {
        for &index in &self.indexes {
            let atom = draft.tree.atom(index);
            match self.target(draft.tree, index) {
                Some(position) => {
                    draft.set(index, atom.value + (moved_to[position] as i128 - position as i128))
                }
                // An index just past the end, as `0..n` allows, stays just past the end.
                None if atom.value > 0 => {
                    let lost = draft.tree.atom(self.count).value.saturating_sub(draft.value(self.count));
                    draft.set(index, atom.value.saturating_sub(lost))
                }
                None => {}
            }
        }
    }

    /// Puts the old position `order[p]` at `p` in every list that has all the positions.
    pub fn permute(&self, draft: &mut Draft, order: &[usize]) {
        for &(list, slope) in &self.lists {
            let (children, offset) = (draft.tree.children(list), self.offset(draft.tree, list, slope));
            if children.len() == (self.positions - offset) * slope
                && order[offset..].iter().all(|&old| old >= offset)
            {
                let moved =
                    order[offset..].iter().flat_map(|old| &children[(old - offset) * slope..][..slope]);
                draft.set_children(list, moved.copied().collect());
            }
        }
    }

    /// For each position, the one that its own element points to, as in an array of parents.
    pub fn parents(&self, tree: &Tree) -> Option<Vec<Option<usize>>> {
        let is_own = |atom: &AtomId| self.indexes.binary_search(atom).is_ok();
        let pointer = |node: Node| tree.atoms_under(node).into_iter().find(is_own);
        let &(list, _) = self.lists.iter().find(|&&(list, slope)| {
            slope == 1 && tree.children(list).last().is_some_and(|&last| pointer(last).is_some())
        })?;
        let mut parents = vec![None; self.offset(tree, list, 1)];
        parents.extend(tree.children(list).iter().map(|&node| self.target(tree, pointer(node)?)));
        parents.resize(self.positions, None);
        Some(parents)
    }
}

/// Which surviving position stands in for a deleted one.
#[derive(Clone, Copy)]
pub enum Replacement<'a> {
    Below,
    Above,
    /// The first survivor on the way through these links, or else the one below.
    Linked(&'a [Option<usize>]),
}

/// The new position of each old one, or of its replacement.
pub fn new_positions(gone: &[bool], replacement: Replacement) -> Vec<usize> {
    let last = gone.iter().filter(|&&gone| !gone).count().saturating_sub(1);
    let mut survivors = 0_usize;
    let nearest = gone.iter().map(|&gone| {
        let position = if gone && !matches!(replacement, Replacement::Above) {
            survivors.saturating_sub(1)
        } else {
            survivors.min(last)
        };
        survivors += usize::from(!gone);
        position
    });
    let mut moved_to: Vec<usize> = nearest.collect();
    if let Replacement::Linked(links) = replacement {
        let mut is_open = gone.to_vec();
        for start in 0..gone.len() {
            let (mut path, mut at) = (Vec::new(), start);
            while std::mem::take(&mut is_open[at]) {
                path.push(at);
                at = links[at].unwrap_or(at);
            }
            path.into_iter().for_each(|passed| moved_to[passed] = moved_to[at]);
        }
    }
    moved_to
}

pub fn mask(len: usize, range: std::ops::Range<usize>) -> Vec<bool> {
    (0..len).map(|position| range.contains(&position)).collect()
}
