//! An edited input, which need not be valid: `rewrite` repairs what it can.

use rustc_hash::FxHashMap;

use crate::format::tree::{AtomId, GroupId, Node, Numbers, Tree};

#[derive(Clone)]
pub struct Draft<'t> {
    pub tree: &'t Tree,
    values: Numbers,
    children: FxHashMap<GroupId, Vec<Node>>,
}

impl<'t> Draft<'t> {
    pub fn new(tree: &'t Tree) -> Self {
        Self { tree, values: tree.atoms.values(), children: FxHashMap::default() }
    }

    pub fn value(&self, atom: AtomId) -> i128 {
        self.values.get(atom.0 as usize)
    }

    pub fn set(&mut self, atom: AtomId, value: i128) {
        self.values.set(atom.0 as usize, value);
    }

    pub fn add(&mut self, atom: AtomId, amount: i128) {
        self.set(atom, self.value(atom).saturating_add(amount));
    }

    pub fn swap(&mut self, [a, b]: [AtomId; 2]) {
        let first = self.value(a);
        self.set(a, self.value(b));
        self.set(b, first);
    }

    pub fn with(mut self, changes: impl IntoIterator<Item = (AtomId, i128)>) -> Self {
        changes.into_iter().for_each(|(atom, value)| self.set(atom, value));
        self
    }

    pub fn children(&self, group: GroupId) -> &[Node] {
        self.children.get(&group).map_or(self.tree.children(group), Vec::as_slice)
    }

    pub fn set_children(&mut self, group: GroupId, children: Vec<Node>) {
        self.children.insert(group, children);
    }

    /// The values in the order of the text.
    pub fn in_order(&self) -> Vec<i128> {
        let (mut values, mut left) = (Vec::new(), Vec::from_iter(self.tree.top.iter().rev()));
        while let Some(node) = left.pop() {
            match *node {
                Node::Atom(atom) => values.push(self.value(atom)),
                Node::Group(group) => left.extend(self.children(group).iter().rev()),
            }
        }
        values
    }

    pub fn retain(&mut self, group: GroupId, keeps: impl Fn(usize) -> bool) {
        let kept = self.children(group).iter().enumerate().filter(|(position, _)| keeps(*position));
        self.set_children(group, kept.map(|(_, &node)| node).collect());
    }
}
