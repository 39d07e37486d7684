//! A failure of a limit on queries shrinks to the least size at which the limit can be passed.

use crate::format::Format;
use crate::shrink::{Halt, Oracle, Stage, shrink};

/// A solution that is known by its count of queries on an array, and the limit for each length.
struct Counted {
    queries: fn(&[u32]) -> u64,
    limit: fn(usize) -> u64,
    latest: (usize, u64),
    best: usize,
}

impl Oracle for Counted {
    fn fails(&mut self, input: &str) -> Result<bool, Halt> {
        let items = Vec::from_iter(input.split_whitespace().skip(1).map(|word| word.parse().unwrap()));
        self.latest = (items.len(), (self.queries)(&items));
        Ok(self.latest.1 > (self.limit)(items.len()))
    }

    /// Only the length is of interest, so the long work on values is left out.
    fn proceed(&mut self, stage: Stage) -> Result<(), Halt> {
        if stage == Stage::Polishing { Err(Halt) } else { Ok(()) }
    }

    fn keep(&mut self) {
        self.best = self.latest.0;
    }

    fn counts_queries(&self) -> bool {
        true
    }

    fn queries(&self) -> Option<u64> {
        Some(self.latest.1)
    }
}

fn shrunk_length(kind: &str, items: &[u32], queries: fn(&[u32]) -> u64, limit: fn(usize) -> u64) -> usize {
    let format = Format::parse("a.fmt", &format!("n: 1..999\na[n]: {kind}\n")).unwrap();
    let input = format!("{}\n{}\n", items.len(), Vec::from_iter(items.iter().map(u32::to_string)).join(" "));
    let mut oracle = Counted { queries, limit, latest: (0, 0), best: items.len() };
    assert!(oracle.fails(&input).unwrap());
    shrink(&format, &input, &mut oracle, None).ok();
    oracle.best
}

#[test]
fn a_quicksort_is_shrunk_to_the_least_size_at_which_its_worst_case_passes_the_limit() {
    fn comparisons(items: &[u32]) -> u64 {
        let Some(pivot) = items.get(items.len() / 2) else { return 0 };
        let (low, high): (Vec<_>, Vec<_>) =
            items.iter().filter(|&it| it != pivot).partition(|&it| it < pivot);
        items.len() as u64 - 1 + comparisons(&low) + comparisons(&high)
    }
    let limit = |n| (1.3 * n as f64 * (n as f64).log2()) as u64;
    let items = [19, 22, 18, 16, 10, 11, 1, 24, 14, 8, 21, 23, 3, 4, 5, 2, 17, 20, 6, 15, 7, 12, 13, 9];
    let least = (2..).find(|&n| (n * (n - 1) / 2) as u64 > limit(n));
    assert_eq!(Some(shrunk_length("perm", &items, comparisons, limit)), least);
}

#[test]
fn an_insertion_sort_is_shrunk_to_a_falling_array() {
    let inversions = |items: &[u32]| {
        let pairs = items.iter().enumerate().flat_map(|(at, a)| items[at..].iter().filter(move |&b| a > b));
        pairs.count() as u64
    };
    let items = Vec::from_iter((1..101).map(|at| at * 37 % 101));
    assert_eq!(shrunk_length("perm", &items, inversions, |_| 24 * 25 / 2 - 1), 25);
}

#[test]
fn a_cost_for_each_element_is_shrunk_to_the_costliest_value_alone() {
    let cost = |items: &[u32]| items.iter().map(|&item| u64::from(item * 7 % 26)).sum();
    let items = Vec::from_iter((0..90).map(|at| at % 10));
    assert_eq!(shrunk_length("0..25", &items, cost, |_| 25 * 20), 21);
}
