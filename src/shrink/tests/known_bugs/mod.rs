//! Classic wrong solutions: each must be found at `--size 10`, and shrink to its minimum.

mod arrays;
mod graphs;
mod grids;
mod numbers;
mod queries;
mod strings;
mod trees;

use super::bug_search::Bug;
use crate::format::tests::support::TEN;

/// Demands the least length on nine seeds of ten, and the very minimum on one of three.
fn find_and_shrink(bugs: &[Bug]) {
    let seeds = std::env::var("KNOWN_BUGS_SEEDS").map_or(10, |seeds| seeds.parse().unwrap());
    let misses = bugs.iter().filter(|bug| {
        let outcomes = bug.search(seeds, TEN);
        outcomes.found < seeds
            || 10 * outcomes.shortest < 9 * seeds
            || 3 * outcomes.minimal < seeds
            || outcomes.mean_runs >= bug.runs
    });
    assert_eq!(misses.map(|bug| bug.name).collect::<Vec<_>>(), [""; 0]);
}
