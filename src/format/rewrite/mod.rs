//! Writes a draft out by its format, giving each value the nearest that is allowed there.
//!
//! It follows counts, bounds, the order of arrays and simple requirements. Whether the rest holds
//! is the reader's to say.

pub mod draft;
pub mod links;

use std::borrow::Cow;
use std::cell::RefCell;

use rustc_hash::FxHashMap;

use self::draft::Draft;
use self::links::Links;
use crate::format::Format;
use crate::format::ast::{Extent, Step, to_count};
use crate::format::constructs::sum::Tally;
use crate::format::enumerate::Choices;
use crate::format::env::Env;
use crate::format::layout::Layout;
use crate::format::syntax::construct::Shape;
use crate::format::tree::{AtomId, Node, Tree};
use crate::model::Interval;

/// Repairing one requirement can break another.
const ROUNDS: usize = 3;
/// The elements that a listed input may have.
const LISTED_ROOM: usize = 100_000;

pub trait Rewrite {
    /// Writes the construct with the allowed values nearest to those that a draft asks for.
    /// `nodes` starts with the one that was recorded when the construct was read, if it records one.
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()>;
}

pub struct Rewriter<'a> {
    pub format: &'a Format,
    pub draft: &'a Draft<'a>,
    /// While inputs are listed, the draft is empty and the values come from here.
    choices: Option<&'a RefCell<Choices>>,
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

pub fn rewrite(format: &Format, draft: &Draft) -> Option<String> {
    let mut draft = Cow::Borrowed(draft);
    for _ in 0..ROUNDS + usize::from(format.has_state) {
        let mut rewriter = Rewriter::new(format, &draft);
        rewriter.steps(&format.body, &draft.tree.top)?;
        let Rewriter { layout, repairs, links, .. } = rewriter;
        if links.has_dropped() {
            links.drop_from(draft.to_mut());
            continue;
        }
        if repairs.is_empty() {
            return Some(layout.text);
        }
        draft = Cow::Owned(draft.into_owned().with(repairs));
    }
    None
}

/// The text that a sequence of choices gives, which may well be invalid.
pub fn write_choices(format: &Format, choices: &RefCell<Choices>) -> Option<String> {
    let tree = Tree::default();
    let draft = Draft::new(&tree);
    let mut rewriter =
        Rewriter { choices: Some(choices), room: LISTED_ROOM, ..Rewriter::new(format, &draft) };
    rewriter.steps(&format.body, &[])?;
    Some(rewriter.layout.text)
}

impl<'a> Rewriter<'a> {
    fn new(format: &'a Format, draft: &'a Draft<'a>) -> Self {
        Self {
            format,
            draft,
            choices: None,
            env: Env::new(&format.vars),
            layout: Layout::new(&format.words),
            room: 2 * (draft.tree.atoms.len() + draft.tree.groups.len()) + 64,
            sources: vec![None; format.vars.len()],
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

    /// Ends a listed input whose count is impossible, before any of its elements is chosen. The input by which
    /// a listing is estimated goes on with the highest count that is possible.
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

    pub fn steps(&mut self, steps: &[Step], mut nodes: &[Node]) -> Option<()> {
        for step in steps {
            self.layout.join_next(step.joined);
            step.declares().into_iter().for_each(|var| self.sources[var.0] = nodes.first().copied());
            step.construct.operations().rewrite(self, nodes)?;
            if let Some(array) = step.declares().filter(|var| self.format.vars[var.0].is_searched) {
                self.follow_elements(array, array);
            }
            if !matches!(step.shape(), Shape::Unwritten | Shape::Fixed(_)) {
                nodes.split_off_first();
            }
        }
        Some(())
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
        let is_edited = |node| matches!(node, Some(Node::Atom(id)) if self.draft.value(id) != self.draft.tree.atom(id).value);
        if is_edited(second) && !is_edited(first) { second } else { first }
    }

    pub fn reserve(&mut self, count: usize) -> Option<usize> {
        self.room = self.room.checked_sub(count)?;
        Some(count)
    }

    pub fn extent(&mut self, extent: &Extent) -> Option<(i128, usize)> {
        let (first, count) = extent.resolve(&self.env).ok()?;
        Some((first, self.reserve(count)?))
    }
}
