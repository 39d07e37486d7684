//! The structure of an input that has been read: what the shrinker edits.

mod atoms;
mod numbers;

use smallvec::SmallVec;

use self::atoms::Atoms;
pub use self::numbers::Numbers;
use crate::format::expr::VarId;
use crate::format::graph::Traits;
use crate::model::Interval;

/// Atoms are numbered in the order of the text. Both kinds of number are packed, so that a `Node` takes five bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed)]
pub struct AtomId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed)]
pub struct GroupId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Atom(AtomId),
    Group(GroupId),
}

#[derive(Clone, Copy, Debug)]
pub struct Atom {
    pub value: i128,
    pub range: Interval,
    pub var: VarId,
    pub kind: AtomKind,
    /// The decimals of a real, which is held as its value times ten to this power.
    pub decimals: u8,
    /// The count that bounds it, which it may be an index into.
    pub index: Option<Index>,
    /// Whether the values before it rule out all simpler ones, although its range has some.
    pub is_forced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomKind {
    Number,
    /// A character or a word, as its position among those allowed.
    Symbol,
    /// Which alternative of a `oneof` follows.
    Choice,
    /// The length of a list where the text does not give it.
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    pub count: AtomId,
    pub base: u8,
    /// Whether it cannot be below the atom before it, as `r` in `l <= r`.
    pub ends_range: bool,
}

impl Index {
    pub fn new(count: AtomId, base: i128) -> Self {
        Self { count, base: base as u8, ends_range: false }
    }
}

/// A list, or else the values of a block in the order of its steps.
#[derive(Clone, Copy, Debug)]
struct Group {
    /// Where its children lie among the tree's nodes.
    start: u32,
    end: u32,
    /// Whether it is the whole value of one name: an array, a string or a grid.
    is_value: bool,
}

#[derive(Clone, Debug, Default)]
pub struct List {
    /// The atoms that its length depends on, each with the elements gained for a unit of it.
    pub counts: SmallVec<[(AtomId, usize); 1]>,
    /// Whether it has a counter, so that its last element goes with the last index.
    pub counted: bool,
    /// Where it lists edges: each is a group that starts with its two ends.
    pub graph: Option<Edges>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edges {
    pub vertices: Option<AtomId>,
    pub traits: Traits,
    /// The position of the vertex that reaches all others, where the traits call for one.
    pub root: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub atoms: Atoms,
    groups: Vec<Group>,
    nodes: Vec<Node>,
    /// Those of the groups that are lists, in order.
    lists: Vec<(GroupId, List)>,
    /// The values of the outermost block.
    pub top: Vec<Node>,
    /// The list of the first `tests` block.
    pub tests: Option<GroupId>,
}

impl Tree {
    #[inline]
    pub fn atom(&self, id: AtomId) -> Atom {
        self.atoms.get(id.0 as usize).expect("an atom of another tree")
    }

    #[inline]
    pub fn children(&self, id: GroupId) -> &[Node] {
        let Group { start, end, .. } = self.groups[id.0 as usize];
        &self.nodes[start as usize..end as usize]
    }

    pub fn list(&self, id: GroupId) -> Option<&List> {
        Some(&self.lists[self.lists.binary_search_by_key(&id, |(id, _)| *id).ok()?].1)
    }

    #[inline]
    pub fn ids(&self) -> impl Iterator<Item = (AtomId, Atom)> {
        (0..).map(AtomId).zip(self.atoms.iter())
    }

    pub fn lists(&self) -> impl Iterator<Item = (GroupId, &List)> {
        self.lists.iter().map(|(id, list)| (*id, list))
    }

    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// Whether a group is an array, a string or a grid, and no block of several values or list of such blocks.
    pub fn is_one_value(&self, id: GroupId) -> bool {
        self.groups[id.0 as usize].is_value
    }

    pub fn mark_as_one_value(&mut self, id: GroupId) {
        self.groups[id.0 as usize].is_value = true;
    }

    /// Moves the nodes of `top`, from `first` on, into a new group.
    pub fn group_top(&mut self, first: usize, list: Option<List>) -> GroupId {
        let (id, start) = (GroupId(self.groups.len() as u32), self.nodes.len() as u32);
        self.nodes.extend(self.top.drain(first..));
        self.groups.push(Group { start, end: self.nodes.len() as u32, is_value: false });
        self.lists.extend(list.map(|list| (id, list)));
        id
    }

    /// A new group that is like `model` but for its children.
    pub fn add_group_like(&mut self, model: GroupId, children: Vec<Node>) -> GroupId {
        let first = self.top.len();
        self.top.extend(children);
        let id = self.group_top(first, self.list(model).cloned());
        self.groups[id.0 as usize].is_value = self.is_one_value(model);
        id
    }

    pub fn set_children(&mut self, id: GroupId, children: Vec<Node>) {
        let group = &mut self.groups[id.0 as usize];
        group.start = self.nodes.len() as u32;
        self.nodes.extend(children);
        group.end = self.nodes.len() as u32;
    }

    /// Forgets all but the first groups.
    pub fn truncate_groups(&mut self, count: usize) {
        self.groups.truncate(count);
        self.nodes.truncate(self.groups.last().map_or(0, |last| last.end as usize));
        self.lists.truncate(self.lists.partition_point(|(id, _)| (id.0 as usize) < count));
        self.tests.take_if(|tests| tests.0 as usize >= count);
    }

    /// The atoms under a node, in order.
    pub fn atoms_under(&self, node: Node) -> Vec<AtomId> {
        match node {
            Node::Atom(atom) => vec![atom],
            Node::Group(group) => {
                self.children(group).iter().flat_map(|&child| self.atoms_under(child)).collect()
            }
        }
    }
}

impl List {
    pub fn count(&self) -> Option<AtomId> {
        self.counts.first().map(|&(count, _)| count)
    }
}

impl Atom {
    /// The value that shrinking aims for.
    pub fn simplest(self) -> i128 {
        let mut nearest = (0..self.decimals).filter_map(|kept| self.nearest_zero(self.unit(kept)));
        nearest.next().unwrap_or_else(|| self.range.clamp(0))
    }

    pub fn is_simplest(self) -> bool {
        self.value == self.simplest()
    }

    /// Orders values by their decimals, and then as 0, 1, -1, 2, -2...
    pub fn rank(self) -> Rank {
        (self.precision(), self.value.unsigned_abs(), self.value < 0)
    }

    /// The decimals that the value needs.
    pub fn precision(self) -> u8 {
        (0..self.decimals).find(|&kept| self.value % self.unit(kept) == 0).unwrap_or(self.decimals)
    }

    /// What a 1 in that decimal place is held as.
    pub fn unit(self, place: u8) -> i128 {
        10_i128.pow((self.decimals - place).into())
    }

    /// The least change that needs no further decimal.
    pub fn step(self) -> i128 {
        self.unit(self.precision())
    }

    /// The multiple of `unit` in range that is nearest to zero.
    pub fn nearest_zero(self, unit: i128) -> Option<i128> {
        let edge = self.range.clamp(0);
        let outward = if edge % unit == 0 { 0 } else { edge.signum() };
        (edge / unit + outward).checked_mul(unit).filter(|&multiple| self.range.contains(multiple))
    }
}

pub type Rank = (u8, u128, bool);
