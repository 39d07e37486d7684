//! The styles of generated cases, and formats that cannot be satisfied.

use std::collections::BTreeSet;

use super::support::{Holds, TEN, case, contest_formats, numbers, parse, try_case};
use crate::model::Size;

fn assert_comes_up(source: &str, styles: &[(&str, Holds)]) {
    let format = parse(source);
    let cases: Vec<_> = (0..300).map(|index| numbers(&case(&format, 1, index, TEN))).collect();
    for (style, holds) in styles {
        assert!(cases.iter().filter(|case| holds(case)).count() >= 2, "{style}");
    }
}

fn different(values: &[i64]) -> usize {
    BTreeSet::from_iter(values).len()
}

fn highest_degree(ends: &[i64]) -> usize {
    ends.iter().map(|end| ends.iter().filter(|other| end == *other).count()).max().unwrap()
}

#[test]
fn arrays_come_in_every_style_early() {
    assert_comes_up(
        "a[8]: -1e9..1e9",
        &[
            ("ties", |a| different(a) == 3),
            ("all equal", |a| different(a) == 1),
            ("the whole range", |a| different(a) == 8 && a.iter().all(|value| value.abs() > 1_000_000)),
            ("both bounds", |a| a.contains(&-1_000_000_000) && a.contains(&1_000_000_000)),
            ("next to a bound", |a| a.contains(&999_999_999)),
            ("sorted", |a| a.is_sorted() && different(a) > 5),
            ("reversed", |a| a.iter().rev().is_sorted() && different(a) > 5),
        ],
    );
}

#[test]
fn trees_and_graphs_come_in_every_shape_early() {
    assert_comes_up(
        "tree 9",
        &[
            ("a path", |ends| highest_degree(ends) == 2),
            ("a star", |ends| highest_degree(ends) == 8),
            ("in between", |ends| highest_degree(ends) == 4),
            ("relabelled", |ends| {
                highest_degree(ends) == 8 && ends.iter().filter(|&&end| end == 1).count() == 1
            }),
        ],
    );
    assert_comes_up(
        "n: 8, m: 0..1e5 / graph n m simple",
        &[
            ("sparse", |case| case[1] < 5),
            ("complete", |case| case[1] == 28),
            ("disconnected", |case| case[1] >= 8 && different(&case[2..]) < 8),
        ],
    );
    assert_comes_up(
        "graph 5 4",
        &[
            ("a loop", |ends| ends.chunks(2).any(|edge| edge[0] == edge[1])),
            ("a repeated edge", |ends| BTreeSet::from_iter(ends.chunks(2)).len() < 4),
        ],
    );
    assert_comes_up("graph 5 4 directed acyclic", &[("a hidden order", |ends| ends[0] > ends[1])]);
}

#[test]
fn strings_are_periodic_and_grids_open_or_crowded_early() {
    let format = parse("s: [a-z]{10} / g: grid 6 6 [.#]");
    let cases: Vec<String> = (0..300).map(|index| case(&format, 1, index, TEN)).collect();
    let period = |case: &String| (1..10).find(|&period| case[period..10] == case[..10 - period]);
    assert!((1..=3).all(|wanted| cases.iter().any(|case| period(case) == Some(wanted))));
    for walls in [0..1, 5..12, 24..37] {
        assert!(cases.iter().any(|case| walls.contains(&case.matches('#').count())));
    }
}

#[test]
fn a_required_sum_is_constructed_even_where_chance_would_never_meet_it() {
    let format = parse("a[1000]: 1..1e9 / require sum(a) == 123456789012");
    assert_eq!(numbers(&case(&format, 0, 50, TEN)).iter().sum::<i64>(), 123_456_789_012);
}

#[test]
fn a_case_depends_on_its_seed_and_index_and_not_on_the_cases_before_it() {
    let mut changed_by_seed = 0;
    for source in contest_formats() {
        let (used, fresh) = (parse(source), parse(source));
        let forwards = [5, 16, 99].map(|index| case(&used, 1, index, TEN));
        let backwards = [99, 16, 5].map(|index| case(&fresh, 1, index, TEN));
        assert!(forwards.iter().eq(backwards.iter().rev()), "{source}");
        changed_by_seed += usize::from(case(&used, 2, 99, TEN) != forwards[2]);
    }
    assert!(10 * changed_by_seed > 9 * contest_formats().count());
}

#[test]
fn a_format_that_cannot_be_satisfied_says_which_line_and_why() {
    for (source, line, words) in [
        ("n: 1..9 / m: 10..n", 2, "range of `m` is empty"),
        ("n: 1..2e5 / a[n]: 1..9 / require n > 2e5", 3, "requirement"),
        ("n: 1..2e5 / a[n]: 2..9 / require sum(a) == n", 3, "requirement"),
        ("n: 1..2e5 / a[n]: 1..9 / require a[1] > a[1]", 3, "requirement"),
        ("n: 1..1e9 / require n % 7 == 3 / m: 1..1e9 / require m * m == 2", 4, "requirement"),
        ("n: 6..1e5 / a[n]: 1..5 distinct", 2, "only 5 are allowed"),
        ("a < b < c: 1..2", 1, "relation"),
        ("n: 1..4, m: 7..9 / graph n m simple", 2, "at most"),
        ("n: 5..9, m: 0..3 / graph n m connected", 2, "at least"),
        ("repeat 5 distinct: /   a b: 0..1", 1, "too few different"),
        ("repeat until \"0\": /   a: 0", 1, "too few different"),
        ("g: grid 1 1 [.] once 'S' 'G'", 1, "no room"),
        ("g: grid 9 9 [.] / x y: cell g '#'", 2, "no such cell"),
        ("t: 5..9 / tests t: /   n: 3..9 / sum n <= 14", 4, "sum"),
        ("t: 1..1e4 / tests t: /   s: [01]{12e5} / sum len(s) <= 2e5", 4, "sum"),
        ("n: 1e9..2e9 / a[n]: 1..9", 2, "larger than the limit"),
        ("repeat 1e5: /   repeat 1e5: /     blank", 1, "larger than the limit"),
        ("n: 2..9 / m: 1..n^200", 2, "overflows"),
        ("a[3]: 1..9 / b: 1..a[4]", 2, "no element 4"),
    ] {
        for (index, size) in [(0, TEN), (16, Size::Max)] {
            let error = try_case(&parse(source), 0, index, size).unwrap_err().to_string();
            assert!(error.contains(&format!("f.fmt:{line}:")) && error.contains(words), "{source}\n{error}");
        }
    }
}
