//! No result of shrinking stays valid and failing when one part of it is deleted.
//!
//! The deletions here are edits of the text, and share no code with the shrinker's.

use std::ops::Range;

use crate::format::tests::support::{case, lines, numbers, parse};
use crate::model::Size;
use crate::shrink::tests::auditor::{edit_only, erratic, shrink};

type Rows = Vec<Vec<i64>>;
type Deletions = fn(&Rows) -> Vec<Rows>;

fn rows(input: &str) -> Rows {
    input.lines().map(numbers).collect()
}

fn text(rows: &Rows) -> String {
    rows.iter().map(|row| Vec::from_iter(row.iter().map(i64::to_string)).join(" ") + "\n").collect()
}

/// Deletes each of some lines in turn, and lowers the count at `place` of the first line.
fn each_line(rows: &Rows, lines: Range<usize>, place: usize) -> Vec<Rows> {
    let without = |line| {
        let mut rows = rows.clone();
        rows.remove(line);
        rows[0][place] -= 1;
        rows
    };
    lines.map(without).collect()
}

/// Lowers the labels above `gone` in the first two places of some lines. Fails if one is `gone` itself.
fn relabel(lines: &mut [Vec<i64>], gone: i64) -> Option<()> {
    let mut labels = lines.iter_mut().flat_map(|line| line.iter_mut().take(2));
    labels.try_for_each(|label| (*label != gone).then(|| *label -= i64::from(*label > gone)))
}

/// For `n m`, m edges and then lines of vertices: each edge, and each vertex with its edges.
fn of_graph(rows: &Rows) -> Vec<Rows> {
    let edges = 1..1 + rows[0][1] as usize;
    let vertices = (1..=rows[0][0]).filter_map(|gone| {
        let stays = |&(at, line): &(usize, &Vec<i64>)| !edges.contains(&at) || !line[..2].contains(&gone);
        let mut left: Rows = rows.iter().enumerate().filter(stays).map(|(_, line)| line.clone()).collect();
        left[0][0] -= 1;
        left[0][1] -= (rows.len() - left.len()) as i64;
        relabel(&mut left[1..], gone).map(|()| left)
    });
    vertices.chain(each_line(rows, edges.clone(), 1)).collect()
}

/// For `n` and then only edges of trees: each vertex with its edges.
fn of_trees(rows: &Rows) -> Vec<Rows> {
    let vertices = (1..=rows[0][0]).filter_map(|gone| {
        let mut edges: Rows = rows[1..].iter().filter(|edge| !edge[..2].contains(&gone)).cloned().collect();
        relabel(&mut edges, gone).map(|()| [vec![vec![rows[0][0] - 1, rows[0][1]]], edges].concat())
    });
    vertices.collect()
}

/// For `n q`, an array and q ranges: each query, and each element that is no end of a range.
fn of_queries(rows: &Rows) -> Vec<Rows> {
    let elements = (1..=rows[0][0]).filter_map(|gone| {
        let mut left = rows.clone();
        left[0][0] -= 1;
        left[1].remove(gone as usize - 1);
        relabel(&mut left[2..], gone).map(|()| left)
    });
    elements.chain(each_line(rows, 2..rows.len(), 1)).collect()
}

/// For `n m` and a table: each row and each column.
fn of_table(rows: &Rows) -> Vec<Rows> {
    let columns = (0..rows[0][1] as usize).map(|gone| {
        let mut left = rows.clone();
        left[0][1] -= 1;
        left[1..].iter_mut().for_each(|row| _ = row.remove(gone));
        left
    });
    columns.chain(each_line(rows, 1..rows.len(), 0)).collect()
}

const ROADS: &str = "n: 2..1e5, m: n-1..min(2e5, n*(n-1)/2) / graph n m simple connected, w: 1..1e9";

#[test]
fn no_result_stays_failing_when_one_vertex_edge_element_row_or_query_is_deleted() {
    let table: [(&str, Deletions); 9] = [
        (ROADS, of_graph),
        ("n: 1..99, m: 0..n, k: 1..n / graph n m directed, w: 1..n / s t: 1..n", of_graph),
        ("n: 2..99, m: 1..12 / graph n m simple bipartite / s != t: 1..n", of_graph),
        ("n: 1..99, k: 1..n / tree n, w: 1..n", of_trees),
        ("n: 1..99, k: 1..9 / tree n / tree n", of_trees),
        ("n q: 1..99 / a[n]: 1..99 / repeat q: /   l <= r: 1..n", of_queries),
        ("n: 1..99, q: 1..n / a[n]: 1..99 / repeat q: /   l r: 1..n", of_queries),
        ("n q: 1..99, k: 1..n / a[n]: 1..n / repeat q: /   l <= r: 1..n, x: 1..n", of_queries),
        ("n: 1..99, m: 1..n / a[n][m]: 1..n", of_table),
    ];
    for (source, deletions) in table {
        let (format, mut shrunk) = (parse(source), 0);
        for seed in 0..12 {
            let input = case(&format, seed, 16, Size::AtMost(7));
            // Only some deletions and no other edits keep the failure, so each deletion has to be found.
            let mut failing = vec![input.clone()];
            for at in 0..6 {
                let smaller = failing.get(at).map(|input| deletions(&rows(input))).unwrap_or_default();
                let valid =
                    smaller.iter().map(text).filter(|input| format.read_strictly(input.as_bytes()).is_ok());
                failing.extend(valid.filter(|input| erratic(40)(input)));
            }
            let fails = |input: &str| failing.iter().any(|known| known == input);
            let result = edit_only(&format, &input, &fails, usize::MAX).text;
            for smaller in deletions(&rows(&result)).iter().map(text) {
                assert!(!fails(&smaller), "{source}\n{result}\nstill fails as\n{smaller}");
            }
            shrunk += usize::from(result != input);
        }
        assert!(shrunk >= 3, "{source}: {shrunk}");
    }
}

#[test]
fn leaves_that_play_no_part_are_deleted_from_a_graph_whose_vertices_bound_its_edges() {
    // A way of three roads from the first vertex to the last is as long as the direct road.
    let fails = |input: &str| {
        let rows = rows(input);
        let road = |u, v| {
            rows[1..].iter().find(|edge| edge[..2] == [u, v] || edge[..2] == [v, u]).map(|edge| edge[2])
        };
        let last = rows[0][0];
        let ties = |a, b| Some(road(1, a)? + road(a, b)? + road(b, last)? == road(1, last)?);
        (2..last).any(|a| (2..last).any(|b| ties(a, b) == Some(true)))
    };
    let input = lines("8 8 / 1 2 1 / 1 3 1 / 1 5 1 / 1 6 1 / 1 7 1 / 1 8 3 / 2 4 1 / 4 8 1");
    assert_eq!(rows(&shrink(&parse(ROADS), &input, &fails).text)[0], [4, 4]);
}

#[test]
fn vertices_with_no_edge_are_deleted_however_many_they_are() {
    let fails = |input: &str| matches!(numbers(input)[..], [n, 1, u, v] if u > 2 && [u + 3, v + 1] == [n, n]);
    let result =
        edit_only(&parse("n: 1..1e9, m: 1..9 / graph n m"), "1000000 1\n999997 999999\n", &fails, 5000);
    assert_eq!(result.text, lines("6 1 / 3 5"));
}
