use std::collections::BTreeSet;

use super::support::{lines, parse};
use crate::format::Scope;

fn listed(source: &str, size: u64, width: u64) -> BTreeSet<String> {
    parse(source).list(Scope { size, width }).flatten().collect()
}

#[test]
fn a_listing_has_as_many_inputs_as_counting_gives() {
    for (source, size, count) in [
        ("n: 1..9 / a[n]: 0..2", 3, 3 + 9 + 27),
        ("n: 1..9 / a[n]: 1..n distinct", 4, 1 + 2 + 6 + 24),
        ("a[3]: 1..4 sorted", 3, 20),
        ("s: [ab]{1..50}", 4, 2 + 4 + 8 + 16),
        ("l <= r: 1..5", 1, 15),
        ("a b: 1..6 / require a + b == 7", 1, 6),
        ("n: 2..9 / p[i in 2..n]: 1..i-1", 4, 1 + 2 + 6),
    ] {
        assert_eq!(listed(source, size, u64::MAX).len(), count, "{source}");
    }
}

#[test]
fn a_listing_has_every_labelled_tree() {
    let edges = |input: &str| -> BTreeSet<BTreeSet<String>> {
        input.lines().skip(1).map(|edge| edge.split(' ').map(String::from).collect()).collect()
    };
    let trees: BTreeSet<_> =
        listed("n: 4..4 / tree n", 4, u64::MAX).iter().map(|input| edges(input)).collect();
    assert_eq!(trees.len(), 16);
}

#[test]
fn a_narrow_listing_has_the_simplest_values_of_a_wide_range() {
    assert_eq!(Vec::from_iter(listed("x: 5..1e18", 1, 3)), ["5\n", "6\n", "7\n"]);
    assert_eq!(Vec::from_iter(listed("x: -1e9..1e9", 1, 3)), ["-1\n", "0\n", "1\n"]);
}

#[test]
fn a_listing_keeps_to_every_range_of_set() {
    for (source, set, inputs) in [
        ("x: 1..10^50", "x=70..72", "70, 71, 72"),
        ("l < r: 1..4", "r=2", "1 2"),
        ("n: 1..3, k: 1..n", "k=3", "3 3"),
        ("s: [a][b]{0..9}", "s=6..7", "abbbbb, abbbbbb"),
        ("n: 1..3 / s: [a]{1..n}", "s=3", "3 / aaa"),
        ("s: words [a]{1..2} upto 9", "s=3", "a a"),
        ("a[2]: 1..2 sorted, x: in a", "x=2", "1 2 2, 2 2 2"),
        ("a[2][2]: 1..9 symmetric diagonal 0", "a=5", "0 5 / 5 0"),
    ] {
        let mut format = parse(source);
        format.narrow(&set.parse().unwrap()).unwrap();
        let found: BTreeSet<_> = format.list(Scope { size: 3, width: u64::MAX }).flatten().collect();
        assert_eq!(found, inputs.split(", ").map(lines).collect(), "{source}");
    }
}

#[test]
fn all_inputs_are_listed_only_where_none_can_be_missing() {
    let count = |source: &str| parse(source).list_all(100_000, &|| false).map(|all| all.len());
    for (source, inputs) in [
        ("n: 1..1000", 1000),
        ("p: 2..1000 prime", 168),
        ("x: -9..9 odd", 10),
        ("n: 1..3 / a[n]: 0..2", 3 + 9 + 27),
        ("a[3]: 1..4 sorted desc", 20),
        ("a b: 1..6 / require a + b == 7", 6),
        ("s: [abc]{2}", 9),
        ("n: 3..3 / tree n", 3 * 2 * 4),
        ("t: 2..2 / tests t: /   x: 1..5", 25),
    ] {
        assert_eq!(count(source), Some(inputs), "{source}");
    }
    for source in ["n: 1..1e9", "t: 1..2 / tests t: /   x: 1..2", "n: 1..999 / a[n]: 1..1", "x: 1..10^50"] {
        assert_eq!(count(source), None, "{source}");
    }
}
