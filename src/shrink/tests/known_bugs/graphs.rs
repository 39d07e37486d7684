//! Wrong solutions over graphs. A comment says why no shorter input can fail.

use petgraph::unionfind::UnionFind;

use crate::shrink::tests::bug_search::{Bug, Input};

pub type Edge = (usize, usize, i64);

const FAR: i64 = i64::MAX / 4;

pub fn edges(input: &mut Input, count: usize, is_weighted: bool) -> Vec<Edge> {
    (0..count).map(|_| (input.index(), input.index(), if is_weighted { input.int() } else { 1 })).collect()
}

fn graph(input: &mut Input, is_weighted: bool) -> (usize, Vec<Edge>) {
    let (vertices, count) = (input.count(), input.count());
    (vertices, edges(input, count, is_weighted))
}

pub fn distances(count: usize, edges: &[Edge], is_directed: bool) -> Vec<Vec<i64>> {
    let mut apart = vec![vec![FAR; count]; count];
    (0..count).for_each(|at| apart[at][at] = 0);
    for &(u, v, weight) in edges {
        apart[u][v] = apart[u][v].min(weight);
        apart[v][u] = apart[v][u].min(if is_directed { FAR } else { weight });
    }
    relax(&mut apart, |via, from, to| [via, from, to]);
    apart
}

/// Floyd and Warshall's loops, with `roles` naming them from the outermost.
fn relax(apart: &mut [Vec<i64>], roles: fn(usize, usize, usize) -> [usize; 3]) {
    let count = apart.len();
    for step in 0..count.pow(3) {
        let [via, from, to] = roles(step / count / count, step / count % count, step % count);
        apart[from][to] = apart[from][to].min(apart[from][via] + apart[via][to]);
    }
}

/// The weight and the number of the edges that Kruskal's method takes, in the order given.
fn forest(count: usize, edges: impl IntoIterator<Item = Edge>) -> (i64, usize) {
    let mut sets = UnionFind::new(count);
    let taken = edges.into_iter().filter(|&(u, v, _)| sets.union(u, v));
    taken.fold((0, 0), |(weight, count), edge| (weight + edge.2, count + 1))
}

const BUGS: &[Bug] = &[
    // A better way that is found later needs a triangle.
    Bug {
        name: "Dijkstra closes on push",
        format: "n: 2..1e5, m: 1..2e5 / graph n m simple connected, w: 1..1e9",
        shows: |input| {
            let (count, edges) = graph(input, true);
            let (mut reached, mut open) = (vec![FAR; count], vec![0]);
            reached[0] = 0;
            while let Some(at) = open.pop() {
                for (from, to, weight) in edges.iter().flat_map(|&(u, v, w)| [(u, v, w), (v, u, w)]) {
                    if from == at && reached[to] == FAR {
                        reached[to] = reached[at] + weight;
                        open.push(to);
                    }
                }
                open.sort_by_key(|&at| -reached[at]);
            }
            reached != distances(count, &edges, false)[0]
        },
        minimum: "3 3 / 1 2 1 / 1 3 3 / 2 3 1",
        runs: 600.0,
    },
    // A way of three edges has to be put together against the order of the loops.
    Bug {
        name: "Floyd's loops misordered",
        format: "n: 1..400, m: 0..1e4 / graph n m directed simple, w: 1..1e6",
        shows: |input| {
            let (count, edges) = graph(input, true);
            let mut apart = distances(count, &[], true);
            edges.iter().for_each(|&(u, v, weight)| apart[u][v] = weight);
            relax(&mut apart, |from, to, via| [via, from, to]);
            apart != distances(count, &edges, true)
        },
        minimum: "4 3 / 1 2 1 / 2 4 1 / 4 3 1",
        runs: 1200.0,
    },
    // It takes two edges between the same ends, the dearer one last.
    Bug {
        name: "MST keeps the last edge",
        format: "n: 1..1000, m: 0..1e5 / graph n m connected, w: 1..1e9",
        shows: |input| {
            let (count, mut edges) = graph(input, true);
            let by_ends = edges.iter().map(|&(u, v, weight)| ((u.min(v), u.max(v)), (u, v, weight)));
            let mut last: Vec<Edge> = std::collections::BTreeMap::from_iter(by_ends).into_values().collect();
            [&mut edges, &mut last].into_iter().for_each(|edges| edges.sort_by_key(|edge| edge.2));
            forest(count, edges) != forest(count, last)
        },
        minimum: "2 2 / 1 2 1 / 1 2 2",
        runs: 450.0,
    },
    // Skipping the parent vertex takes a doubled edge for a bridge.
    Bug {
        name: "bridges, repeated edges",
        format: "n: 1..1e5, m: 0..1e5 / graph n m",
        shows: |input| {
            let (count, edges) = graph(input, false);
            let joins = forest(count, edges.clone()).1;
            edges.iter().any(|&(u, v, _)| {
                let (twins, rest): (Vec<Edge>, _) =
                    edges.iter().partition(|e| [(u, v), (v, u)].contains(&(e.0, e.1)));
                twins.len() > 1 && forest(count, rest).1 < joins
            })
        },
        minimum: "2 2 / 1 2 / 1 2",
        runs: 50.0,
    },
    // An odd cycle has three vertices, and the first must be elsewhere.
    Bug {
        name: "bipartite from vertex 1",
        format: "n: 1..1e5, m: 0..2e5 / graph n m simple",
        shows: |input| {
            let (count, edges) = graph(input, false);
            let apart = distances(count, &edges, false);
            let is_odd = |row: &Vec<i64>| edges.iter().any(|&(u, v, _)| row[u] == row[v] && row[u] < FAR);
            is_odd(&apart[0]) != apart.iter().any(is_odd)
        },
        minimum: "4 3 / 2 3 / 2 4 / 3 4",
        runs: 600.0,
    },
    // A freed vertex must be smaller than one that waits.
    Bug {
        name: "least order by a queue",
        format: "n: 1..1e5, m: 0..2e5 / graph n m directed acyclic",
        shows: |input| {
            let (count, edges) = graph(input, false);
            let order = |sorts: bool| {
                let mut order: Vec<usize> = Vec::new();
                for done in 0..count {
                    let is_free =
                        |at: &usize| edges.iter().all(|e| e.1 != *at || order[..done].contains(&e.0));
                    let freed: Vec<_> = (0..count).filter(|at| !order.contains(at)).filter(is_free).collect();
                    order.extend(freed);
                    order[done..].sort_by_key(|&at| if sorts { at } else { 0 });
                }
                order
            };
            order(true) != order(false)
        },
        minimum: "3 1 / 1 2",
        runs: 50.0,
    },
    // Greedy fails only where it takes the middle of a path of three edges.
    Bug {
        name: "greedy matching",
        format: "n: 2..500, m: 0..1e4 / graph n m bipartite simple",
        shows: |input| {
            let (count, edges) = graph(input, false);
            let ends = |edge: &Edge| 1 << edge.0 | 1 << edge.1;
            let mut matchable = vec![false; 1 << count];
            matchable[0] = true;
            for ends in edges.iter().map(ends) {
                (0..1 << count)
                    .filter(|set| set & ends == 0)
                    .for_each(|set: usize| matchable[set | ends] |= matchable[set]);
            }
            let greedy =
                edges.iter().map(ends).fold(0, |set, ends| if set & ends == 0 { set | ends } else { set });
            (0..1_usize << count).any(|set| matchable[set] && set.count_ones() > greedy.count_ones())
        },
        minimum: "4 3 / 1 2 / 1 3 / 2 4",
        runs: 400.0,
    },
    // Two cycles share a vertex and no edge only in a bow tie.
    Bug {
        name: "cut vertices by bridges",
        format: "n: 1..1e5, m: 0..2e5 / graph n m simple connected",
        shows: |input| {
            let (count, edges) = graph(input, false);
            let joins = |keeps: &dyn Fn(&Edge) -> bool| forest(count, edges.iter().copied().filter(keeps)).1;
            (0..count).any(|at| {
                let touches = |edge: &Edge| edge.0 == at || edge.1 == at;
                joins(&|edge| !touches(edge)) + 2 < count
                    && edges
                        .iter()
                        .filter(|edge| touches(edge))
                        .all(|own| joins(&|edge| edge != own) + 1 == count)
            })
        },
        minimum: "5 6 / 1 2 / 1 3 / 1 4 / 1 5 / 2 3 / 4 5",
        runs: 1700.0,
    },
];

#[test]
fn wrong_solutions_over_graphs_are_found_and_minimised() {
    super::find_and_shrink(BUGS);
}
