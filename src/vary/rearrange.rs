//! Moves the values of an input about, for the symmetries. Each function gives `None` where it does not apply.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::Candidate;
use crate::format::Format;
use crate::format::tree::{AtomId, GroupId, Node, Tree};

/// Names the edges of a graph, unless the format has a value of that name.
pub const EDGES: &str = "edges";

#[derive(Clone, Copy)]
pub struct Names<'n> {
    pub format: &'n Format,
    pub names: &'n [String],
}

impl Names<'_> {
    /// Each place where the value of this name stands as a whole, with the list of rows that holds it.
    fn places(&self, tree: &Tree, name: &str) -> Vec<(Node, Option<GroupId>)> {
        let mut found = Vec::new();
        self.gather(tree, name, (&tree.top, None), &mut found);
        found
    }

    fn gather(
        &self,
        tree: &Tree,
        name: &str,
        (block, rows): (&[Node], Option<GroupId>),
        found: &mut Vec<(Node, Option<GroupId>)>,
    ) {
        for &node in block {
            match node {
                Node::Group(group) if !tree.is_one_value(group) => {
                    let is_rows = tree.list(group).is_some();
                    let rows = if is_rows { Some(group).filter(|_| tree.tests != Some(group)) } else { rows };
                    self.gather(tree, name, (tree.children(group), rows), found);
                }
                _ => {
                    let is_named = |atom: AtomId| self.format.name(tree.atom(atom).var) == name;
                    found.extend(first_atom(tree, node).is_some_and(is_named).then_some((node, rows)));
                }
            }
        }
    }

    /// The lists that this name stands for: its elements, its characters, or the rows that hold it.
    fn lists(&self, tree: &Tree, name: &str) -> Vec<GroupId> {
        if name == EDGES && self.format.names().all(|own| own != EDGES) {
            return tree.lists().filter(|(_, list)| list.graph.is_some()).map(|(id, _)| id).collect();
        }
        let list = |(node, rows): (Node, Option<GroupId>)| match node {
            Node::Atom(_) => rows,
            // Where an array shares its row with other values, their names serve for the rows.
            Node::Group(array)
                if tree.list(array).is_some() && rows.is_some_and(|it| has_wide_rows(tree, it)) =>
            {
                Some(array)
            }
            Node::Group(group) => rows.or_else(|| own_list(tree, group)),
        };
        let mut lists: Vec<_> = self.places(tree, name).into_iter().filter_map(list).collect();
        lists.dedup();
        lists
    }
}

fn has_wide_rows(tree: &Tree, rows: GroupId) -> bool {
    matches!(tree.children(rows), [Node::Group(row), ..] if tree.children(*row).len() > 1)
}

fn first_atom(tree: &Tree, node: Node) -> Option<AtomId> {
    match node {
        Node::Atom(atom) => Some(atom),
        Node::Group(group) => tree.children(group).iter().find_map(|&child| first_atom(tree, child)),
    }
}

/// A string holds a list for each of its parts, and is taken as a list only if it has one part.
fn own_list(tree: &Tree, group: GroupId) -> Option<GroupId> {
    match tree.children(group) {
        _ if tree.list(group).is_some() => Some(group),
        [Node::Group(part)] => Some(*part),
        _ => None,
    }
}

/// `order` gives the old position of each new one. The lists of several names move alike.
pub fn reordered(tree: &Tree, names: Names, mut order: impl FnMut(usize) -> Vec<usize>) -> Option<Tree> {
    let lists: Vec<_> = names.names.iter().map(|name| names.lists(tree, name)).collect();
    let mut changed = tree.clone();
    for (at, &first) in lists.first()?.iter().enumerate() {
        let order = order(tree.children(first).len());
        for own in &lists {
            let list = *own.get(at).filter(|&&list| tree.children(list).len() == order.len())?;
            changed.set_children(list, order.iter().map(|&old| tree.children(list)[old]).collect());
        }
    }
    Some(changed)
}

/// Two arrays or strings take their lengths with them.
pub fn swapped(tree: &Tree, names: Names) -> Option<Tree> {
    let [ones, others] = [0, 1].map(|which| names.places(tree, &names.names[which]));
    let mut changed = (ones.len() == others.len()).then(|| tree.clone())?;
    for ((one, _), (other, _)) in ones.into_iter().zip(others) {
        for (to, from) in [(one, other), (other, one)] {
            let (to, from) = match (to, from) {
                (Node::Atom(to), Node::Atom(from)) => (Some(to), Some(from)),
                (Node::Group(to), Node::Group(from)) => {
                    let (to, from) = (own_list(tree, to)?, own_list(tree, from)?);
                    changed.set_children(to, tree.children(from).into());
                    (tree.list(to)?.count(), tree.list(from)?.count())
                }
                _ => return None,
            };
            if let (Some(to), Some(from)) = (to, from) {
                changed.atoms.set_value(to, tree.atom(from).value);
            }
        }
    }
    Some(changed)
}

/// By turns, the numbers go as far up as they may, as far down, or one step either way.
pub fn shifted(tree: &Tree, names: Names, turn: usize) -> Option<Tree> {
    let places = names.names.iter().flat_map(|name| names.places(tree, name));
    let atoms: Vec<_> = places.flat_map(|(node, _)| tree.atoms_under(node)).collect();
    let all = || atoms.iter().map(|&atom| tree.atom(atom));
    // One of them may bound another, so only the widest range of all is a bound on the whole.
    let room_above = all().map(|it| it.range.hi).max()?.saturating_sub(all().map(|it| it.value).max()?);
    let room_below = all().map(|it| it.range.lo).min()?.saturating_sub(all().map(|it| it.value).min()?);
    let amount = [room_above, room_below, room_above.min(1), room_below.max(-1)][turn % 4];
    let mut changed = tree.clone();
    atoms
        .iter()
        .for_each(|&atom| changed.atoms.set_value(atom, tree.atom(atom).value.saturating_add(amount)));
    Some(changed)
}

/// Each vertex takes its own values with it. Any other number up to n may be a vertex or a count, so the vertex
/// of that number keeps its label, which is right in either case.
pub fn relabelled(base: &Candidate, mut order: impl FnMut(usize) -> Vec<usize>) -> Option<Tree> {
    let (tree, mut changed) = (base.tree(), base.tree().clone());
    for vertices in base.dimensions() {
        let ends_of = |row: &Node| match *row {
            Node::Group(row) if let [Node::Atom(u), Node::Atom(v), ..] = *tree.children(row) => {
                let is_vertex = |end| tree.atom(end).index.is_some_and(|index| index.count == vertices.count);
                (is_vertex(u) && is_vertex(v)).then_some([u, v])
            }
            _ => None,
        };
        let edges_of = |list: GroupId| tree.children(list).iter().map(ends_of).collect::<Option<Vec<_>>>();
        // With no `graph`, the first rows that each start with two vertices are the edges.
        let plain =
            tree.lists().map(|(list, _)| list).find(|&list| edges_of(list).is_some_and(|it| !it.is_empty()));
        let lists = if vertices.graphs.is_empty() { Vec::from_iter(plain) } else { vertices.graphs.clone() };
        let edges = lists.iter().map(|&list| edges_of(list)).collect::<Option<Vec<_>>>()?.concat();
        if edges.is_empty() {
            continue;
        }
        let ends: FxHashSet<_> = edges.iter().flatten().collect();
        let others = vertices.indexes.iter().filter(|index| !ends.contains(index));
        let fixed: FxHashSet<_> = others.filter_map(|&index| vertices.target(tree, index)).collect();
        let free = Vec::from_iter((0..vertices.positions).filter(|vertex| !fixed.contains(vertex)));
        let moved = order(free.len()).into_iter().map(|at| free[at]);
        let new_label: FxHashMap<_, _> = free.iter().copied().zip(moved).collect();
        let label = |old: usize| new_label.get(&old).copied().unwrap_or(old);
        for &[u, v] in &edges {
            let value = |end| {
                let old = vertices.target(tree, end)?;
                Some(tree.atom(end).value + label(old) as i128 - old as i128)
            };
            let mut values = [value(u)?, value(v)?];
            // Where the lower end must come first, an edge has no direction.
            if tree.atom(v).index?.ends_range {
                values.sort_unstable();
            }
            [u, v].into_iter().zip(values).for_each(|(end, value)| changed.atoms.set_value(end, value));
        }
        for &(list, _) in vertices.lists.iter().filter(|(list, _)| !lists.contains(list)) {
            let old = tree.children(list);
            if old.len() == vertices.positions {
                let mut new = old.to_vec();
                old.iter().enumerate().for_each(|(vertex, &node)| new[label(vertex)] = node);
                changed.set_children(list, new);
            }
        }
    }
    Some(changed)
}

/// Each grid or table changes its rows for its columns. An input that also names cells is left alone.
pub fn transposed(tree: &Tree) -> Option<Tree> {
    let mut changed = tree.clone();
    for (grid, list) in tree.lists() {
        let row_of = |node: &Node| match *node {
            // A row may be a block that holds nothing but one array or string.
            Node::Group(mut row) => loop {
                match tree.children(row) {
                    [Node::Group(inner)] => row = *inner,
                    cells if tree.list(row).is_some() && matches!(cells, [Node::Atom(_), ..]) => {
                        return Some(row);
                    }
                    _ => return None,
                }
            },
            Node::Atom(_) => None,
        };
        let rows = tree.children(grid).iter().map(row_of).collect::<Option<Vec<_>>>();
        let Some(rows @ [first, ..]) = rows.as_deref().filter(|_| tree.tests != Some(grid)) else { continue };
        let (Some(height), Some(width)) = (list.count(), tree.list(*first)?.count()) else { continue };
        let names_cells =
            tree.atoms.iter().any(|it| it.index.is_some_and(|it| [height, width].contains(&it.count)));
        let columns = tree.children(*first).len();
        if names_cells || rows.iter().any(|&row| tree.children(row).len() != columns) {
            return None;
        }
        let new_rows = (0..columns).map(|column| {
            let cells = rows.iter().map(|&row| tree.children(row)[column]).collect();
            wrapped_like(&mut changed, tree.children(grid)[0], cells)
        });
        let new_rows = new_rows.collect();
        changed.set_children(grid, new_rows);
        changed.atoms.set_value(height, tree.atom(width).value);
        changed.atoms.set_value(width, tree.atom(height).value);
    }
    Some(changed)
}

/// A new row of these cells, inside as many groups as the `model` row has.
fn wrapped_like(tree: &mut Tree, model: Node, cells: Vec<Node>) -> Node {
    let Node::Group(group) = model else { return model };
    let children = match *tree.children(group) {
        [inner @ Node::Group(_)] => vec![wrapped_like(tree, inner, cells)],
        _ => cells,
    };
    Node::Group(tree.add_group_like(group, children))
}
