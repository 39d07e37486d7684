//! Where a rewriting stands, and the values that the draft or a listing asks for.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::draft::Draft;
use super::links::Links;
use crate::format::ast::{Ast, Extent};
use crate::format::expr::{Checkpoint, Env};
use crate::format::layout::Layout;
use crate::format::tree::{AtomId, AtomKind, Node};
use crate::format::values::to_count;
use crate::model::Interval;

pub struct Rewriter<'a> {
    pub ast: &'a Ast,
    pub draft: &'a Draft<'a>,
    /// While inputs are listed, the draft is empty and the values come from here.
    pub choices: Option<&'a RefCell<Choices>>,
    pub env: Env<'a>,
    pub layout: Layout<'a>,
    /// Elements that may still be written: an edit can make a count enormous.
    pub room: usize,
    /// The node that each variable was last written from.
    pub sources: Vec<Option<Node>>,
    /// Changes that would meet the requirements that the draft breaks.
    pub repairs: Vec<(AtomId, i128)>,
    /// The sums with a lower limit that are under way, by their numbers.
    pub tallies: FxHashMap<usize, Tally>,
    pub links: Links,
}

impl<'a> Rewriter<'a> {
    pub fn new(ast: &'a Ast, draft: &'a Draft<'a>) -> Self {
        Self {
            ast,
            draft,
            choices: None,
            env: Env::new(&ast.vars),
            layout: Layout::new(&ast.words),
            room: 2 * (draft.tree.atoms.len() + draft.tree.group_count()) + 64,
            sources: vec![None; ast.vars.len()],
            repairs: Vec::new(),
            tallies: FxHashMap::default(),
            links: Links::default(),
        }
    }

    /// The next choice while inputs are listed, and otherwise what the draft has: `drafted`.
    pub fn choose(&self, drafted: i128, choose: impl FnOnce(&mut Choices) -> i128) -> i128 {
        self.choices.map_or(drafted, |choices| choose(&mut choices.borrow_mut()))
    }

    /// The position of a character among `count`, or of an option of any other kind.
    pub fn position(
        &self,
        node: Option<Node>,
        count: i128,
        choose: fn(&mut Choices, Interval) -> i128,
    ) -> i128 {
        self.choose(self.first_value(node), |choices| choose(choices, Interval::new(0, (count - 1).max(0))))
    }

    /// Ends a listed input whose count is impossible, before any of its elements is chosen. The input by
    /// which a listing is estimated goes on with the highest count that is possible.
    pub fn possible_count(&self, count: usize, possible: Interval) -> Option<usize> {
        match self.choices {
            Some(choices) if choices.borrow().takes_last => Some(count.min(to_count(possible.hi))),
            Some(_) => possible.contains(count as i128).then_some(count),
            None => Some(count),
        }
    }

    pub fn is_listing(&self) -> bool {
        self.choices.is_some()
    }

    pub fn children(&self, node: Option<Node>) -> &'a [Node] {
        match node {
            Some(Node::Group(group)) => self.draft.children(group),
            _ => &[],
        }
    }

    /// The children of the first of some nodes.
    pub fn inside(&self, nodes: &[Node]) -> &'a [Node] {
        self.children(nodes.first().copied())
    }

    /// The first value under a node; 0, the simplest, where there is none.
    pub fn first_value(&self, node: Option<Node>) -> i128 {
        match node {
            Some(Node::Atom(atom)) => self.draft.value(atom),
            Some(Node::Group(_)) => self.first_value(self.children(node).first().copied()),
            None => 0,
        }
    }

    /// Of two nodes that must hold the same, the one that the draft has changed, or else the first.
    pub fn edited(&self, [first, second]: [Option<Node>; 2]) -> Option<Node> {
        let is_edited = |node| match node {
            Some(Node::Atom(id)) => self.draft.value(id) != self.draft.tree.atom(id).value,
            _ => false,
        };
        if is_edited(second) && !is_edited(first) { second } else { first }
    }

    pub fn reserve(&mut self, count: usize) -> Option<usize> {
        self.choices.inspect(|choices| choices.borrow_mut().is_partial |= count > self.room);
        self.room = self.room.checked_sub(count)?;
        Some(count)
    }

    pub fn extent(&mut self, extent: &Extent) -> Option<(i128, usize)> {
        let (first, count) = extent.resolve(&self.env).ok()?;
        Some((first, self.reserve(count)?))
    }

    /// Fails the current step as an orphan: it depends on a member or a running value that the edit took
    /// away.
    pub fn orphan<T>(&mut self) -> Option<T> {
        self.links.is_orphan = true;
        None
    }

    pub fn mark(&self) -> Mark {
        Mark {
            written: self.layout.text.len(),
            state: self.env.checkpoint(),
            repairs: self.repairs.len(),
            dropped: self.links.dropped.len(),
        }
    }

    /// Goes back to a mark if the failure since was that of an orphan, and returns whether it was.
    pub fn recover(&mut self, mark: &Mark) -> bool {
        self.layout.text.truncate(mark.written);
        self.env.roll_back(mark.state);
        self.repairs.truncate(mark.repairs);
        self.links.dropped.truncate(mark.dropped);
        std::mem::take(&mut self.links.is_orphan)
    }

    pub fn is_untouched(&self, id: AtomId) -> bool {
        let atom = self.draft.tree.atom(id);
        atom.kind == AtomKind::Number && self.draft.value(id) == atom.value
    }
}

pub struct Mark {
    written: usize,
    state: Checkpoint,
    repairs: usize,
    dropped: usize,
}

/// A sum with a lower limit while it is rewritten.
#[derive(Default)]
pub struct Tally {
    pub total: i128,
    /// The terms that are values which the edit left alone.
    pub values: Vec<(AtomId, i128)>,
    /// For each counted condition that is false, changes that would make it true.
    pub remedies: Vec<Vec<(AtomId, i128)>>,
}
