//! Wrong solutions over a few numbers or points. A comment says why no shorter input can fail.

use crate::shrink::tests::bug_search::Bug;

const BUGS: &[Bug] = &[
    // The first square of a prime.
    Bug {
        name: "trial division stops early",
        format: "n: 2..1e9",
        shows: |input| {
            let number = input.int();
            (2..=number.isqrt())
                .find(|divisor| number % divisor == 0)
                .is_some_and(|least| least * least == number)
        },
        minimum: "4",
        runs: 50.0,
    },
    // The product is what passes 2^63.
    Bug {
        name: "product of a pair overflows",
        format: "t: 1..1e4 / tests t: /   a b: 1..1e12",
        shows: |input| input.many(|input| input.int().checked_mul(input.int())).contains(&None),
        minimum: "1 / 9223373 999999895576",
        runs: 700.0,
    },
    Bug {
        name: "division rounds to zero",
        format: "l <= r: -1e18..1e18, k: 1..1e18",
        shows: |input| {
            let (l, r, k) = (input.int(), input.int(), input.int());
            r / k - (l - 1) / k != r.div_euclid(k) - (l - 1).div_euclid(k)
        },
        minimum: "0 0 2",
        runs: 50.0,
    },
    // Three numbers can share no factor while every two do.
    Bug {
        name: "gcd of pairs for gcd of all",
        format: "n: 2..1e5 / a[n]: 1..1e6",
        shows: |input| {
            fn gcd(a: i64, b: &i64) -> i64 {
                if *b == 0 { a } else { gcd(*b, &(a % b)) }
            }
            let list = input.list();
            list.iter().fold(0, gcd) == 1 && list.iter().all(|&a| list.iter().all(|b| gcd(a, b) > 1))
        },
        minimum: "3 / 6 10 15",
        runs: 650.0,
    },
    // Collinear segments that do not meet pass the test of sides.
    Bug {
        name: "collinear segments",
        format: "repeat 4 distinct: /   x y: -1e9..1e9",
        shows: |input| {
            let [a, b, c, d] = [(); 4].map(|()| (input.int(), input.int()));
            let is_in_line = |p: (i64, i64)| (b.0 - a.0) * (p.1 - a.1) == (b.1 - a.1) * (p.0 - a.0);
            is_in_line(c) && is_in_line(d) && (a.max(b) < c.min(d) || c.max(d) < a.min(b))
        },
        minimum: "0 0 / 0 1 / 0 -1 / 0 -2",
        runs: 700.0,
    },
    // Any order of two elements is a rotation.
    Bug {
        name: "rotation taken for anagram",
        format: "n: 1..2e5 / a[n]: 1..1e9 / b[n]: 1..1e9",
        shows: |input| {
            let mut a = input.list();
            let mut b = input.ints(a.len());
            let is_rotation = a.repeat(2).windows(b.len()).any(|turned| turned == b);
            a.sort_unstable();
            b.sort_unstable();
            a == b && !is_rotation
        },
        minimum: "3 / 1 2 3 / 1 3 2",
        runs: 1100.0,
    },
];

#[test]
fn wrong_solutions_over_numbers_are_found_and_minimised() {
    super::find_and_shrink(BUGS);
}
