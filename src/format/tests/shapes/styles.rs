//! The shapes that find bugs come out among the first cases, and large cases reach their bounds.

use super::validators::{Pair, area, turns};
use crate::format::Scope;
use crate::format::tests::support::{Holds, TEN, case, numbers, parse};
use crate::model::Size;

fn points(numbers: &[i64]) -> Vec<Pair> {
    numbers[1..].chunks(2).map(|point| (point[0].into(), point[1].into())).collect()
}

fn is_wide(numbers: &[i64]) -> bool {
    numbers[1..].iter().step_by(2).any(|x| x.abs_diff(numbers[1]) > 10_000_000)
}

#[test]
fn telling_shapes_are_common() {
    let (simple, convex) =
        ("n: 3..99 / polygon n simple, x y: -1e9..1e9", "n: 3..99 / polygon n convex, x y: -1e9..1e9");
    let shapes: &[(&str, &str, Holds)] = &[
        ("complete", "n: 2..1e5, m: 0..1e5 / graph n m simple ordered", |it| {
            it[0] > 6 && it[1] == it[0] * (it[0] - 1) / 2
        }),
        ("one cycle", "n: 2..1e5, m: 0..1e5 / graph n m strongly connected", |it| {
            it[0] > 5 && it[1] == it[0]
        }),
        ("several trees", "n: 2..1e5, m: 0..1e5 / graph n m forest", |it| it[1] > 3 && it[1] < it[0] - 2),
        ("a late root", "n: 2..1e5 / p[n]: parents root 0", |it| it[0] > 5 && it[it.len() - 1] == 0),
        ("unchanged", "n: 6..9 / a[n]: 1..99 distinct / b[n]: perm of a", |it| {
            it[1..].chunks(it[0] as usize).all(|row| it.ends_with(row))
        }),
        ("straight angles", simple, |it| turns(&points(it)).contains(&0)),
        ("parallel to the axes", simple, |it| {
            it[0] > 5 && points(it).windows(2).all(|edge| edge[0].0 == edge[1].0 || edge[0].1 == edge[1].1)
        }),
        ("many dents", simple, |it| {
            turns(&points(it)).iter().filter(|turn| turn.signum() * area(&points(it)) < 0).count() > 2
        }),
        ("clockwise", convex, |it| area(&points(it)) < 0),
        ("a sliver", convex, |it| is_wide(it) && area(&points(it)).abs() < 1000),
        ("round and large", convex, |it| area(&points(it)).abs() > 1 << 60),
    ];
    for (name, source, holds) in shapes {
        let format = parse(source);
        let count = (0..600).filter(|&index| holds(&numbers(&case(&format, 1, index, TEN)))).count();
        assert!(count >= 6, "{name}: {count} of 600");
    }
}

#[test]
fn nearly_every_tiny_input_is_generated() {
    for source in [
        "s: [()]{8} balanced",
        "c[6]: each 1..3 times 2",
        "p[4]: parents root 0",
        "graph 3 3 strongly connected",
        "g: grid 2 3 [.#] / require connected(g, '#')",
        "polygon 3 convex, x y: 0..1",
    ] {
        let format = parse(source);
        let cases: std::collections::BTreeSet<_> =
            (0..1500).map(|index| case(&format, 1, index, TEN)).collect();
        let all: Vec<_> = format.list(Scope { size: 9, width: 9 }).flatten().collect();
        let missed = all.iter().filter(|input| !cases.contains(*input)).count();
        assert!(10 * missed <= all.len(), "{source}: {missed} of {} never came", all.len());
    }
}

#[test]
fn crowded_and_large_cases_are_built_at_their_full_size() {
    for source in [
        "n: 3000 / polygon n convex, x y: -1e9..1e9",
        "n: 339 / polygon n convex, x y: 0..1000",
        "n: 3391 / polygon n convex, x: 0..31623, y: 0..60000",
        "n: 400 / polygon n convex collinear, x y: 0..100",
        "n: 900 / polygon n simple, x y: 1..30",
        "n: 3000 / polygon n simple strict ccw, x y: 0..1 decimals 9",
        "n: 3000 / graph n n simple strongly connected",
        "n: 41 / graph n n*(n-1) simple strongly connected",
        "n: 60 / g: grid n n [#.] once 'S' 'G' / require connected(g, [.SG])",
        "n: 40 / a[n][n]: 1..n*n all distinct",
    ] {
        let format = parse(source);
        (12..20).for_each(|index| drop(case(&format, 1, index, Size::Max)));
    }
}

#[test]
fn a_polygon_keeps_to_odd_stepped_and_prime_coordinates() {
    for source in [
        "n: 3..9 / polygon n simple, x y: -9..9 odd",
        "n: 3..9 / polygon n convex ccw, x: 0..500 step 5, y: 0..99",
        "n: 3..5 / polygon n simple cw, x y: 2..99 prime",
    ] {
        let format = parse(source);
        let cases = Vec::from_iter((0..20).map(|index| case(&format, 1, index, TEN)));
        assert!(cases.iter().any(|case| numbers(case)[0] > 4), "{source}");
    }
}
