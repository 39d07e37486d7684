//! Builds the tree of an input while it is read, where one is wanted.

use smallvec::{SmallVec, smallvec};

use crate::format::expr::{Env, Expr, Measure, Purpose, Var, VarId};
use crate::format::tree::{Atom, AtomId, AtomKind, GroupId, Index, List, Node, Tree};
use crate::format::values::Domain;
use crate::model::Interval;

/// Does nothing unless a tree is wanted.
pub struct Recorder<'a> {
    vars: &'a [Var],
    notes: Option<Notes>,
}

struct Notes {
    tree: Tree,
    /// For each variable, the atom of its value or length, of its first element, and of its width.
    origins: Vec<Option<AtomId>>,
    elements: Vec<Option<AtomId>>,
    widths: Vec<Option<AtomId>>,
}

#[derive(Clone, Copy, Default)]
pub struct Mark {
    atoms: usize,
    groups: usize,
    nodes: usize,
}

impl Notes {
    pub fn new(vars: usize) -> Self {
        let none = vec![None; vars];
        Self { tree: Tree::default(), origins: none.clone(), elements: none.clone(), widths: none }
    }

    pub fn mark(&self) -> Mark {
        Mark { atoms: self.tree.atoms.len(), groups: self.tree.group_count(), nodes: self.tree.top.len() }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.tree.atoms.truncate(mark.atoms);
        self.tree.truncate_groups(mark.groups);
        self.tree.top.truncate(mark.nodes);
    }

    fn next_id(&self) -> AtomId {
        AtomId(self.tree.atoms.len() as u32)
    }
}

impl<'a> Recorder<'a> {
    pub fn new(vars: &'a [Var], is_on: bool) -> Self {
        Self { vars, notes: is_on.then(|| Notes::new(vars.len())) }
    }

    pub fn is_on(&self) -> bool {
        self.notes.is_some()
    }

    pub fn into_tree(self) -> Tree {
        let mut tree = self.notes.map(|notes| notes.tree).unwrap_or_default();
        // It has held the elements of the longest list.
        tree.top.shrink_to_fit();
        tree
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.notes.iter_mut().for_each(|notes| notes.rewind(mark));
    }

    /// Notes that a list holds the tests of the input, unless an earlier one does.
    pub fn note_tests(&mut self, list: Option<GroupId>) {
        self.notes.iter_mut().for_each(|notes| notes.tree.tests = notes.tree.tests.or(list));
    }

    /// Notes that the last node is the whole value of one name.
    pub fn note_whole_value(&mut self) {
        if let Some(Notes { tree, .. }) = &mut self.notes
            && let Some(&Node::Group(last)) = tree.top.last()
        {
            tree.mark_as_one_value(last);
        }
    }

    /// Starts a group: the nodes recorded from here to `close` are its children.
    pub fn open(&self) -> Mark {
        self.notes.as_ref().map(Notes::mark).unwrap_or_default()
    }

    pub fn close(&mut self, start: Mark, list: Option<List>) -> Option<GroupId> {
        let tree = &mut self.notes.as_mut()?.tree;
        let id = tree.group_top(start.nodes, list);
        tree.top.push(Node::Group(id));
        Some(id)
    }

    pub fn record(&mut self, var: VarId, kind: AtomKind, value: i128, range: Interval, index: Option<Index>) {
        let Some(notes) = &mut self.notes else { return };
        notes.tree.top.push(Node::Atom(notes.next_id()));
        let var = self.vars.get(var.0).map_or(var, |var| var.first_of_name);
        notes.tree.atoms.push(Atom { value, range, var, kind, decimals: 0, index, is_forced: false });
    }

    /// Records a character or a word by its position among those allowed.
    pub fn record_symbol(&mut self, var: VarId, value: i128, domain: &Domain) {
        if self.notes.is_some() {
            self.record(
                var,
                AtomKind::Symbol,
                domain.position(value),
                Interval::new(0, domain.count() - 1),
                None,
            );
        }
    }

    /// Keeps the range of the last atom within `bounds`, if it is a number that lies there.
    pub fn narrow_last_number(&mut self, bounds: Interval) {
        if let Some(atom) = self.notes.as_mut().and_then(|notes| notes.tree.atoms.last_mut())
            && atom.kind == AtomKind::Number
            && bounds.contains(atom.value)
        {
            atom.range = atom.range.meet(bounds);
        }
    }

    /// Notes that the last atom is a real.
    pub fn note_decimals(&mut self, decimals: u32) {
        if let Some(atom) = self.notes.as_mut().and_then(|notes| notes.tree.atoms.last_mut()) {
            atom.decimals = decimals as u8;
        }
    }

    /// Notes that the values before the last atom allow it no simpler one, if `is_forced` says so.
    pub fn note_forced(&mut self, is_forced: impl FnOnce() -> bool) {
        if let Some(atom) = self.notes.as_mut().and_then(|notes| notes.tree.atoms.last_mut()) {
            atom.is_forced = atom.kind == AtomKind::Number && atom.decimals == 0 && is_forced();
        }
    }

    /// Notes that the next atom is the value of `var`.
    pub fn note_value(&mut self, var: VarId) {
        if let Some(notes) = &mut self.notes {
            notes.origins[var.0] = Some(notes.next_id());
        }
    }

    pub fn note_length(&mut self, var: VarId, list: &List) {
        if let Some(notes) = &mut self.notes {
            notes.origins[var.0] = list.count();
        }
    }

    /// Notes that the atoms from `start` on are the elements of `var`.
    pub fn note_elements(&mut self, var: VarId, start: Mark) {
        if let Some(notes) = &mut self.notes {
            notes.elements[var.0] = Some(AtomId(start.atoms as u32));
        }
    }

    /// The count that a number with this upper end may be an index into.
    pub fn index(&self, var: VarId, upper: i128) -> Option<Index> {
        let (notes, vars) = (self.notes.as_ref()?, self.vars);
        let mut ceiling = vars[var.0].range.ceiling?;
        while vars[ceiling.0].purpose != Purpose::Size
            && let Some(higher) = vars[ceiling.0].range.ceiling
        {
            ceiling = higher;
        }
        let count = notes.origins[ceiling.0]?;
        let from_zero = vars[var.0].range.from_zero && upper < notes.tree.atoms.get(count.0 as usize)?.value;
        Some(Index { ends_range: vars[var.0].range.ends_range, ..Index::new(count, (!from_zero).into()) })
    }

    pub fn note_width(&mut self, table: VarId, row: &List) {
        if let Some(notes) = &mut self.notes {
            notes.widths[table.0] = row.count();
        }
    }

    /// The atoms that count the rows and the columns of a table.
    pub fn counts_of(&self, table: VarId) -> [Option<AtomId>; 2] {
        self.notes.as_ref().map_or([None; 2], |notes| [notes.origins[table.0], notes.widths[table.0]])
    }

    /// A list whose length the text does not give. Its atom is set by `set_length`.
    pub fn free_list(&mut self, lengths: Interval) -> List {
        let Some(notes) = &mut self.notes else { return List::default() };
        let id = notes.next_id();
        let length = Atom {
            value: 0,
            range: lengths,
            var: VarId(0),
            kind: AtomKind::Length,
            decimals: 0,
            index: None,
            is_forced: false,
        };
        notes.tree.atoms.push(length);
        List { counts: smallvec![(id, 1)], ..List::default() }
    }

    pub fn set_length(&mut self, list: &List, length: usize) {
        if let (Some(notes), Some((id, _))) = (&mut self.notes, list.counts.first()) {
            notes.tree.atoms.set_value(*id, length as i128);
        }
    }

    /// The atoms that `length` grows with, and by how much for a unit of each.
    pub fn counts_in(&self, env: &mut Env, length: &Expr) -> SmallVec<[(AtomId, usize); 1]> {
        let mut counts = SmallVec::<[(AtomId, usize); 1]>::new();
        let Some(notes) = &self.notes else { return counts };
        let vars = self.vars;
        length.each_operand(&mut |operand| {
            let count = match operand {
                Expr::Var(var) => notes.origins[var.0].and_then(|atom| {
                    let (value, now) = (env.value(*var), length.eval(env).ok()?);
                    env.set(*var, value.saturating_sub(1));
                    let before = length.eval(env);
                    env.set(*var, value);
                    Some((atom, usize::try_from(now.checked_sub(before.ok()?)?).ok()?))
                }),
                Expr::Measured(var, position) if vars[var.0].usage.measures[*position] == Measure::Len => {
                    notes.origins[var.0].map(|atom| (atom, 1))
                }
                Expr::Element(place, index) => notes.elements[place.var.0].and_then(|first| {
                    let (position, _) = env.element(place, index.eval(env).ok()?).ok()?;
                    Some((AtomId(first.0 + position as u32), 1))
                }),
                _ => None,
            };
            let is_new =
                |(atom, slope): &(AtomId, usize)| *slope > 0 && counts.iter().all(|(known, _)| known != atom);
            counts.extend(count.filter(is_new));
        });
        counts
    }
}
