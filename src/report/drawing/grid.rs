//! Draws a grid with its rows and columns numbered: a table of the input, or a board with the cells that it lists.

use crate::edit::Candidate;
use crate::format::to_count;
use crate::format::tree::{Atom, AtomKind, GroupId, Node, Tree};
use crate::style::{FAINT, paint};
use crate::text::visible;

const LONGEST_SIDE: usize = 12;

type Cells = Vec<Vec<String>>;

pub fn draw(candidate: &Candidate, list: GroupId) -> Option<Vec<String>> {
    let (cells, base) =
        table(candidate, list).map(|cells| (cells, 1)).or_else(|| board(candidate.tree(), list))?;
    let (rows, columns) = (cells.len(), cells.first()?.len());
    if rows.max(columns) > LONGEST_SIDE || rows * columns < 2 {
        return None;
    }
    let width = cells.iter().flatten().map(|cell| cell.chars().count()).max()?.max(columns.to_string().len());
    let numbers: String = (base..).take(columns).map(|column| format!(" {column:>width$}")).collect();
    let rows = (base..).zip(&cells).map(|(row, cells)| {
        let cells = cells.iter().map(|cell| match cell.as_str() {
            "#" => "█",
            "." => "·",
            other => other,
        });
        paint(FAINT, format!("{row:>2} │"))
            + &cells.map(|cell| format!(" {cell:>width$}")).collect::<String>()
    });
    Some([paint(FAINT, format!("    {numbers}"))].into_iter().chain(rows).collect())
}

pub fn number(atom: Atom) -> Option<String> {
    (atom.kind == AtomKind::Number && atom.decimals == 0).then(|| atom.value.to_string())
}

/// A list of rows that share one length.
fn table(candidate: &Candidate, list: GroupId) -> Option<Cells> {
    let tree = candidate.tree();
    let lists: Vec<GroupId> =
        tree.children(list).iter().map(|&row| lone_list(tree, row)).collect::<Option<_>>()?;
    let atom = |node: &Node| if let Node::Atom(id) = *node { Some(tree.atom(id)) } else { None };
    let rows: Vec<Vec<Atom>> =
        lists.iter().map(|&row| tree.children(row).iter().map(atom).collect()).collect::<Option<_>>()?;
    let (first, length) = (rows.first()?.first()?, |&row: &GroupId| {
        (tree.list(row).map(|it| it.count()), tree.children(row).len())
    });
    if tree.tests == Some(list) || lists.iter().any(|row| length(row) != length(&lists[0])) {
        return None;
    }
    if first.kind == AtomKind::Number {
        // Rows of a fixed length are mostly records, such as points or queries.
        let is_table =
            tree.list(lists[0])?.count().is_some() || (rows.len() == rows[0].len() && rows.len() > 2);
        return rows
            .iter()
            .map(|row| row.iter().map(|&atom| number(atom).filter(|_| is_table)).collect())
            .collect();
    }
    // A symbol's atom holds only its rank, so the text is taken from the lines that repeat as the ranks do.
    let split = |line: &str| match line.contains(' ') {
        true => Vec::from_iter(line.split(' ').map(|word| visible(word.as_bytes()))),
        false => Vec::from_iter(line.chars().map(|it| visible(it.to_string().as_bytes()))),
    };
    let lines: Cells = candidate.reading.text.lines().map(split).collect();
    let fits = |window: &&[Vec<String>]| {
        let cells = Vec::from_iter(window.iter().flatten().zip(rows.iter().flatten()));
        window.iter().all(|line| line.len() == rows[0].len())
            && cells.iter().all(|a| {
                cells.iter().all(|b| a.1.range != b.1.range || (a.0 == b.0) == (a.1.value == b.1.value))
            })
    };
    let is_numbers =
        |window: &&[Vec<String>]| window.iter().flatten().any(|cell| cell.parse::<i64>().is_ok());
    let found: Vec<_> = lines.windows(rows.len()).filter(fits).collect();
    match found[..] {
        [only] => Some(only.to_vec()),
        _ => found.iter().copied().find(|window| !is_numbers(window)).map(<[_]>::to_vec),
    }
}

fn lone_list(tree: &Tree, node: Node) -> Option<GroupId> {
    let Node::Group(group) = node else { return None };
    match tree.children(group) {
        _ if tree.list(group).is_some() => Some(group),
        &[only] => lone_list(tree, only),
        _ => None,
    }
}

/// A list of cells, each a row below one count and a column below another. Also returns the number of the first row.
fn board(tree: &Tree, list: GroupId) -> Option<(Cells, u8)> {
    let place = |&node: &Node| match tree.atoms_under(node)[..] {
        [row, column] | [row, column, _] => Some([tree.atom(row), tree.atom(column)]),
        _ => None,
    };
    let places: Vec<[Atom; 2]> = tree.children(list).iter().map(place).collect::<Option<_>>()?;
    let [down, across] = [places.first()?[0].index?, places[0][1].index?];
    let [rows, columns] = [down, across].map(|index| to_count(tree.atom(index.count).value));
    if down.count == across.count || down.base != across.base || rows.max(columns) > LONGEST_SIDE {
        return None;
    }
    let mut cells = vec![vec![".".to_owned(); columns]; rows];
    for [row, column] in
        places.iter().map(|place| place.map(|atom| to_count(atom.value - i128::from(down.base))))
    {
        *cells.get_mut(row)?.get_mut(column)? = "●".into();
    }
    Some((cells, down.base))
}
