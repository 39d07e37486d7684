//! The cases that find bugs must come up, and large cases must reach their bounds by construction.

use std::cell::Cell;

use crate::format::tests::support::{TEN, case, numbers, parse};
use crate::format::{Draw, extreme_cases};
use crate::model::{Seed, Size};

fn count(source: &str, size: Size, holds: impl Fn(&[i64]) -> bool) -> usize {
    let format = parse(source);
    (0..200).filter(|&index| holds(&numbers(&case(&format, 1, index, size)))).count()
}

#[test]
fn sets_fill_up_and_drain() {
    let source = "set s / repeat 40: /   oneof: /     \"1\", x: 1..12 not in s, add x to s /     \"-1\", x: in s, remove x from s";
    let fills_and_drains = |it: &[i64]| {
        let sizes = it.iter().step_by(2).scan(0, |size, change| {
            *size += change;
            Some(*size)
        });
        sizes.skip_while(|&size| size < 12).any(|size| size == 0)
    };
    assert!(count(source, TEN, fills_and_drains) >= 20);
}

#[test]
fn a_value_that_is_required_to_be_a_member_is_made_one() {
    let source = "a[5]: 1e8..9e8 / repeat 20: /   t: 1..2, x: 1..1e9 /   require t == 1 or x in a";
    assert!(count(source, TEN, |it| it[5..].iter().filter(|&&t| t == 2).count() > 5) >= 100);
}

#[test]
fn a_count_that_the_state_rules_out_is_drawn_again_and_not_made_small() {
    let source = "q: 1..99 / set s / repeat q: /   oneof: /     \"1\", x: 1..99 not in s, add x to s /     \
                  \"2\", x: in s, remove x from s / require len(s) == 0";
    assert!(count(source, Size::AtMost(9), |it| it[0] > 4) >= 50);
}

#[test]
fn many_shapes_that_must_not_touch_find_room() {
    let shapes = [
        "l <= r: 1..1e9, require all b < l or r < a for a b in s, add l r to s",
        "x y: 0..1e6, r: 1..1e6, require all (x-a)^2 + (y-b)^2 > (r+c)^2 for a b c in s, add x y r to s",
    ];
    for shape in shapes {
        let format = parse(&format!("n: 1..1000 / set s / repeat n: /   {shape}"));
        for index in [16, 33, 50] {
            assert!(case(&format, 1, index, Size::Max).starts_with("1000\n"), "{shape}: {index}");
        }
    }
}

#[test]
fn a_value_that_bounds_a_size_rises_with_it_on_the_upper_bounds() {
    for (line, largest) in [("n: 2..20, m: 1..n*(n-1)/2", "20 190\n"), ("n: 1..20, m: 1..50-n", "1 49\n")] {
        let format = parse(&format!("{line} / a[m]: 1..9"));
        for index in [16, 33, 50] {
            assert!(case(&format, 1, index, Size::Max).starts_with(largest), "{line}: {index}");
        }
    }
}

#[test]
fn primes_are_small_large_and_twins() {
    let source = "p q: 2..1e18 prime";
    assert!(count(source, TEN, |it| it.contains(&2)) >= 10);
    assert!(count(source, TEN, |it| it.contains(&999_999_999_999_999_989)) >= 5);
    assert!(
        count("a[9]: 1e6..1e18 prime", TEN, |it| it.iter().any(|p| *p > 1 << 40 && it.contains(&(p + 2))))
            >= 3
    );
}

#[test]
fn segments_spread_over_their_range_and_a_counted_row_may_be_anywhere() {
    let segments = "var last = 0 / repeat 30: /   l <= r: 1..1e9, require l > last, last = r";
    assert!(
        count(segments, TEN, |it| (200_000_000..800_000_000).contains(&it[30]) && it[59] - it[50] > 1000)
            >= 20
    );
    let rare = "repeat 5: /   kind: 1..1e9 / sum (kind == 77777) >= 1";
    (0..5).for_each(|at| assert!(count(rare, TEN, |it| it[at] == 77777) >= 10, "{at}"));
}

#[test]
fn a_value_marked_as_a_size_is_held_back() {
    assert_eq!(count("k: 1..1e18 size", TEN, |it| it[0] <= 10), 200);
    assert_eq!(case(&parse("k: 1..1e18 size"), 1, 16, Size::Max), "1000000000000000000\n");
}

#[test]
fn large_cases_reach_their_bounds_with_little_effort() {
    for source in [
        "set s / repeat n: /   oneof: /     \"+\", x: 1..1e9 not in s, add x to s /     \"-\", x: in s, remove x from s",
        "set s / repeat n: /   x: 1..n not in s, add x to s",
        "set s / repeat n: /   u < v: 1..78 not in s, add u v to s",
        "var k = 0 / repeat n: /   oneof: /     \"(\", k += 1 /     \")\", require k > 0, k -= 1 / require k == 0",
        "var last = 0 / repeat n: /   l <= r: 1..1e9, require l > last, last = r",
        "var last = 0 / repeat n: /   l: last+1..2*n, r: l..2*n, last = r",
        "var left = 1e6 / repeat n: /   x: 1..left, left -= x",
        "repeat n distinct by x, distinct by y: /   x y: 1..n",
        "repeat n: /   a b: 1..1e9, require gcd(a, b) == 1",
        "repeat n: /   k: 1..1e9 / sum k == 1e9",
        "a[n]: 2..1e18 prime distinct",
        "a[n]: 2..27449 prime distinct",
        "a[n]: 1..1e9 odd / require sum(a) == 1e9",
        "p[i in 1..n]: perm / require all p[i] != i",
        "a[i in 1..n]: a[i-1]+1..1e9",
    ] {
        let format = parse(&format!("n: 1..3000 / {source}"));
        for index in extreme_cases().take(4) {
            let (mut rng, polls) = (Seed(1).stream(index), Cell::new(0));
            let draw = Draw::of_case(&mut rng, index, Size::Max);
            let made = format.generate_until(&mut rng, &draw, &|| polls.replace(polls.get() + 1) > 60);
            let input = made.unwrap_or_else(|error| panic!("{source}, {index:?}: {error}")).case.input;
            assert!(
                input.starts_with(b"3000\n") && format.read_strictly(&input).is_ok(),
                "{source}, {index:?}"
            );
        }
    }
}
