//! Wrong solutions that answer queries. A comment says why no shorter input can fail.

use std::ops::Range;

use crate::shrink::tests::bug_search::{Bug, Input};

const RANGE_UPDATES: &str = "n q: 1..2e5 / a[n]: 0..1e9 / repeat q: /   oneof: \
    /     \"1\", l <= r: 1..n, x: 1..1e9 /     \"2\", l <= r: 1..n";

/// A segment tree of sums whose `push` overwrites what a child still has pending.
struct Lazy {
    sums: Vec<i64>,
    pending: Vec<i64>,
}

impl Lazy {
    /// Adds to a range, and returns its sum.
    fn add(&mut self, node: usize, own: Range<usize>, range: &Range<usize>, amount: i64) -> i64 {
        if range.end <= own.start || own.end <= range.start {
            return 0;
        }
        if range.start <= own.start && own.end <= range.end {
            self.sums[node] += amount * own.len() as i64;
            self.pending[node] += amount;
            return self.sums[node];
        }
        let (middle, pending) = (own.start.midpoint(own.end), std::mem::take(&mut self.pending[node]));
        let mut sum = 0;
        for (child, half) in [(2 * node, own.start..middle), (2 * node + 1, middle..own.end)] {
            if pending != 0 {
                self.sums[child] += pending * half.len() as i64;
                self.pending[child] = pending;
            }
            sum += self.add(child, half, range, amount);
        }
        self.sums[node] = self.sums[2 * node] + self.sums[2 * node + 1];
        sum
    }
}

fn overwrites_pending(input: &mut Input) -> bool {
    let (count, queries) = (input.count(), input.count());
    let mut list = input.ints(count);
    let mut tree = Lazy { sums: vec![0; 4 * count], pending: vec![0; 4 * count] };
    for (at, &value) in list.iter().enumerate() {
        tree.add(1, 0..count, &(at..at + 1), value);
    }
    (0..queries).any(|_| {
        let (is_update, range) = (input.int() == 1, input.index()..input.count());
        let amount = if is_update { input.int() } else { 0 };
        list[range.clone()].iter_mut().for_each(|value| *value += amount);
        tree.add(1, 0..count, &range, amount) != list[range].iter().sum::<i64>() && !is_update
    })
}

const BUGS: &[Bug] = &[
    // It takes two updates that meet at an inner node below the root, and a query.
    Bug {
        name: "lazy push overwrites",
        format: RANGE_UPDATES,
        shows: overwrites_pending,
        minimum: "3 3 / 0 0 0 / 1 2 3 1 / 1 1 3 1 / 2 1 2",
        runs: 1800.0,
    },
    // One update is right; the second must hit the same place, and a query must see it.
    Bug {
        name: "point set, stale original",
        format: "n q: 1..2e5 / a[n]: 1..1e9 / repeat q: /   k: 1..2 /   if k == 1: /     i: 1..n, x: 1..1e9 \
            /   else: /     l <= r: 1..n",
        shows: |input| {
            let (count, queries) = (input.count(), input.count());
            let original = input.ints(count);
            let (mut right, mut wrong) = (original.clone(), original.clone());
            (0..queries).any(|_| {
                let (is_update, at, last) = (input.int() == 1, input.index(), input.int());
                if is_update {
                    (right[at], wrong[at]) = (last, wrong[at] + last - original[at]);
                }
                !is_update && (at..last as usize).map(|at| right[at] - wrong[at]).sum::<i64>() != 0
            })
        },
        minimum: "1 3 / 1 / 1 / 1 2 / 1 / 1 1 / 2 / 1 1",
        runs: 950.0,
    },
    // Two blocks of half the length miss the middle of three.
    Bug {
        name: "sparse table level",
        format: "n q: 1..2e5 / a[n]: 1..1e9 / repeat q: /   l <= r: 1..n",
        shows: |input| {
            let (count, queries) = (input.count(), input.count());
            let list = input.ints(count);
            (0..queries).any(|_| {
                let part = &list[input.index()..input.count()];
                let block = 1 << (part.len() / 2).max(1).ilog2();
                part[..block].iter().chain(&part[part.len() - block..]).min() != part.iter().min()
            })
        },
        minimum: "3 1 / 2 1 2 / 1 3",
        runs: 650.0,
    },
    // The difference of two residues is negative only once the prefix has wrapped.
    Bug {
        name: "negative residue",
        format: "n q: 1..2e5 / a[n]: 0..1e9 / repeat q: /   l <= r: 1..n",
        shows: |input| {
            let (count, queries) = (input.count(), input.count());
            let list = input.ints(count);
            let prefix = |end: usize| list[..end].iter().sum::<i64>() % 1_000_000_007;
            (0..queries).any(|_| prefix(input.index()) > prefix(input.count()))
        },
        minimum: "2 1 / 7 1000000000 / 2 2",
        runs: 1200.0,
    },
    // Linking a vertex that is not a root needs an earlier union, and then a question.
    Bug {
        name: "union without find",
        format: "n q: 1..2e5 / repeat q: /   op: \"union\" | \"get\", u v: 1..n",
        shows: |input| {
            let (count, queries) = (input.count(), input.count());
            let (mut right, mut wrong): (Vec<_>, Vec<_>) = (0..count).map(|at| (at, at)).unzip();
            let root = |links: &[usize], at| (0..count).fold(at, |at, _| links[at]);
            (0..queries).any(|_| {
                let (is_union, u, v) = (input.word() == "union", input.index(), input.index());
                let is_joined = root(&wrong, u) == root(&wrong, v);
                let (from, to) = (root(&right, u), root(&right, v));
                if is_union {
                    right[from] = to;
                    wrong[u] = if is_joined { wrong[u] } else { root(&wrong, v) };
                }
                !is_union && is_joined != (from == to)
            })
        },
        minimum: "3 3 / union 1 2 / union 1 3 / get 1 2",
        runs: 1100.0,
    },
    // Two equal values must be added, one removed, and the size asked for.
    Bug {
        name: "multiset erases all",
        format: "q: 1..2e5 / repeat q: /   oneof: /     \"add\", x: 1..1e9 /     \"remove\", x: 1..1e9 /     \"size\"",
        shows: |input| {
            let (mut right, mut wrong) = (Vec::new(), Vec::new());
            (0..input.count()).any(|_| {
                let command = input.word();
                if command == "add" {
                    right.push(input.int());
                    wrong.extend(right.last());
                } else if command == "remove" {
                    let gone = input.int();
                    right.iter().position(|&held| held == gone).map(|at| right.remove(at));
                    wrong.retain(|&held: &i64| held != gone);
                }
                command == "size" && right.len() != wrong.len()
            })
        },
        minimum: "4 / add 1 / add 1 / remove 1 / size",
        runs: 550.0,
    },
];

#[test]
fn wrong_solutions_over_queries_are_found_and_minimised() {
    super::find_and_shrink(BUGS);
}
