//! Wrong solutions over trees. A comment says why no shorter input can fail.

use super::graphs::{Edge, distances, edges};
use crate::shrink::tests::bug_search::{Bug, Input};

fn tree(input: &mut Input, is_weighted: bool) -> (Vec<Edge>, Vec<Vec<i64>>) {
    let count = input.count();
    let edges = edges(input, count - 1, is_weighted);
    let apart = distances(count, &edges, false);
    (edges, apart)
}

fn parents(input: &mut Input) -> Vec<usize> {
    let count = input.count();
    [0].into_iter().chain((1..count).map(|_| input.index())).collect()
}

fn ancestors(parents: &[usize], vertex: usize) -> Vec<usize> {
    std::iter::successors(Some(vertex), |&at| (at > 0).then(|| parents[at])).collect()
}

const BUGS: &[Bug] = &[
    // A vertex below the root needs two branches that are both longer than its way up.
    Bug {
        name: "diameter through the root",
        format: "n: 1..2e5 / tree n",
        shows: |input| {
            let (_, apart) = tree(input, false);
            let pairs = || (0..apart.len()).flat_map(|u| (0..=u).map(move |v| (u, v)));
            let through = pairs().filter(|&(u, v)| apart[u][v] == apart[0][u] + apart[0][v]);
            through.map(|(u, v)| apart[u][v]).max() != pairs().map(|(u, v)| apart[u][v]).max()
        },
        minimum: "6 / 1 2 / 2 3 / 2 4 / 3 5 / 4 6",
        runs: 1200.0,
    },
    // One edge is its own diameter, or the empty path is.
    Bug {
        name: "two sweeps, negative edges",
        format: "n: 1..2e5 / tree n, w: -1e9..1e9",
        shows: |input| {
            let count = input.count();
            let edges = edges(input, count - 1, true);
            let from = |start: usize| {
                let mut reached = vec![None; count];
                reached[start] = Some(0);
                for &(u, v, weight) in edges.iter().cycle().take(count * count) {
                    reached[u] = reached[u].or(reached[v].map(|far| far + weight));
                    reached[v] = reached[v].or(reached[u].map(|far| far + weight));
                }
                reached.into_iter().zip(0..count).max().unwrap()
            };
            Some(from(from(0).1).0) != (0..count).map(|start| from(start).0).max()
        },
        minimum: "3 / 1 2 -2 / 2 3 1",
        runs: 650.0,
    },
    // One class of depths is a largest independent set until two inner vertices each have two leaves.
    Bug {
        name: "independent set by parity",
        format: "n: 1..2e5 / tree n",
        shows: |input| {
            let (edges, apart) = tree(input, false);
            let is_free = |set: &u32| edges.iter().all(|&(u, v, _)| set >> u & set >> v & 1 == 0);
            let best = (0..1 << apart.len()).filter(is_free).map(u32::count_ones).max().unwrap();
            let even = apart[0].iter().filter(|depth| *depth % 2 == 0).count();
            best as usize != even.max(apart.len() - even)
        },
        minimum: "6 / 1 2 / 1 3 / 1 4 / 2 5 / 2 6",
        runs: 1150.0,
    },
    // Two levels of jumps climb three steps, so the depths must differ by four.
    Bug {
        name: "LCA with too few levels",
        format: "n: 1..2e5 / p[i in 2..n]: 1..i-1 / q: 1..2e5 / repeat q: /   u v: 1..n",
        shows: |input| {
            let parents = parents(input);
            (0..input.count()).any(|_| {
                let [u, v] = [(); 2].map(|()| ancestors(&parents, input.index()).len());
                u.abs_diff(v) > 3
            })
        },
        minimum: "5 / 1 2 3 4 / 1 / 1 5",
        runs: 500.0,
    },
    // Summing children in rising order loses grandchildren.
    Bug {
        name: "subtree sums, wrong order",
        format: "n: 1..2e5 / p[i in 2..n]: 1..i-1 / a[n]: -1e9..1e9",
        shows: |input| {
            let parents = parents(input);
            let mut right = input.ints(parents.len());
            let mut wrong = right.clone();
            (1..parents.len()).for_each(|at| wrong[parents[at]] += wrong[at]);
            (1..parents.len()).rev().for_each(|at| right[parents[at]] += right[at]);
            right != wrong
        },
        minimum: "3 / 1 2 / 0 0 1",
        runs: 400.0,
    },
    // Up to six vertices, some centre of a tree is also a centroid.
    Bug {
        name: "centre for centroid",
        format: "t: 1..1e4 / tests t: /   n: 1..2e5 /   tree n / sum n <= 2e5",
        shows: |input| {
            input.many(|input| tree(input, false).1).iter().any(|apart| {
                let total = |row: &Vec<i64>| row.iter().sum::<i64>();
                let centre = apart.iter().min_by_key(|row| (row.iter().max(), total(row)));
                centre.map(total) != apart.iter().map(total).min()
            })
        },
        minimum: "1 / 7 / 1 2 / 1 3 / 1 4 / 1 5 / 2 6 / 6 7",
        runs: 1400.0,
    },
];

#[test]
fn wrong_solutions_over_trees_are_found_and_minimised() {
    super::find_and_shrink(BUGS);
}
