//! Wrong solutions whose bugs need a promise. The minimum of each is found by listing.

use super::validators::{gcd, is_prime};
use crate::format::tests::shapes::bugs::{Bug, find_and_shrink};
use crate::shrink::tests::bug_search::Input;

/// Queries of a kind and a value each.
fn queries(input: &mut Input) -> Vec<(i64, i64)> {
    input.many(|input| (input.int(), input.int()))
}

const STATE: &[Bug] = &[
    // A lazily deleted value stays marked as deleted when it comes back.
    (
        "q: 1..2e5 / set s / repeat q: /   oneof: /     \"1\", x: 1..1e9 not in s, add x to s /     \
         \"2\", x: in s, remove x from s",
        (4, 2),
        |input| {
            let all = queries(input);
            (0..all.len()).any(|at| all[at].0 == 1 && all[..at].contains(&(2, all[at].1)))
        },
    ),
    // Erasing a value from a multiset erases all its copies, which shows when another is asked for.
    (
        "q: 1..2e5 / multiset s / repeat q: /   oneof: /     \"1\", x: 1..1e9, add x to s /     \
         \"2\", x: in s, remove x from s",
        (4, 2),
        |input| {
            let mut held = Vec::new();
            queries(input).into_iter().any(|(kind, x)| {
                let is_missing = kind == 2 && !held.contains(&x);
                held.retain(|&other| other != x);
                held.extend((kind == 1).then_some(x));
                is_missing
            })
        },
    ),
    // Cutting an edge marks its first end as isolated, although it has another edge.
    (
        "n: 2..1e5 size, q: 1..2e5 / set s / repeat q: /   oneof: /     \"1\", u < v: 1..n not in s, add u v to s /     \
         \"2\", u v: in s, remove u v from s",
        (3, 3),
        |input| {
            let (_, mut edges) = (input.int(), Vec::new());
            input.many(|input| (input.int(), input.int(), input.int())).into_iter().any(|(kind, u, v)| {
                edges.retain(|&edge| edge != (u, v));
                edges.extend((kind == 1).then_some((u, v)));
                kind == 2 && edges.iter().any(|edge| edge.0 == u)
            })
        },
    ),
    // The least value of a stack is not reset when the stack runs empty.
    (
        "q: 1..2e5 / var depth = 0 / repeat q: /   oneof: /     \"1\", x: 1..1e9, depth += 1 /     \
         \"2\", require depth > 0, depth -= 1",
        (3, 2),
        |input| {
            let (mut depth, mut least) = (0, i64::MAX);
            input.many(|input| (input.int() == 1).then(|| input.int())).into_iter().any(|pushed| {
                let is_stale = depth == 0 && pushed.is_some_and(|x| x > least);
                (depth, least) = pushed.map_or((depth - 1, least), |x| (depth + 1, least.min(x)));
                is_stale
            })
        },
    ),
    // Disjoint segments that touch are not merged, when the first is more than a point.
    ("n: 1..2e5 / var last = 0 / repeat n: /   l: last+1..1e9, r: l..1e9, last = r", (2, 3), |input| {
        queries(input).windows(2).any(|pair| pair[0].0 < pair[0].1 && pair[1].0 == pair[0].1 + 1)
    }),
    // A search finds the last occurrence of a value that is there, and not the first.
    ("n: 1..2e5 / a[n]: 1..1e9 / x: in a", (3, 2), |input| {
        let (a, x) = (input.list(), input.int());
        a[0] != x && a.iter().filter(|&&other| other == x).count() > 1
    }),
    // Rows that differ from the one before are taken for all different.
    (
        "n: 1..2e5 / var before = 0 / repeat n: /   x: 1..1e9, require x != before, before = x",
        (3, 3),
        |input| {
            let a = input.list();
            (0..a.len()).any(|at| a[..at].contains(&a[at]))
        },
    ),
    // Disjoint segments are taken to come from left to right.
    (
        "n: 1..2e5 / set s / repeat n: /   l < r: 1..1e9, require all b < l or r < a for a b in s, add l r to s",
        (2, 4),
        |input| !queries(input).is_sorted(),
    ),
    // A frame is counted as 2w + 2h - 4 cells, also when the board is one row.
    ("w h: 1..1e3 / let area = w * h / require area >= 4 / k: 1..area", (9, 9), |input| {
        let (w, h) = (input.int(), input.int());
        2 * w + 2 * h - 4 > w * h
    }),
];

const VALUES: &[Bug] = &[
    // The middle of an array of odd length is taken without sorting.
    ("n: 1..2e5 odd / a[n]: 2..1e9 even", (3, 3), |input| {
        let mut a = input.list();
        let middle = a[a.len() / 2];
        a.sort_unstable();
        a[a.len() / 2] != middle
    }),
    // Minutes are turned into hours by a division by 100.
    ("t: 0..1435 step 5", (1, 99), |input| {
        let minutes = input.int();
        minutes / 100 != minutes / 60
    }),
    // Between two odd primes there is taken to be an odd number.
    ("p < q: 100..1e18 prime", (1, 9), |input| input.int() + 2 == input.int()),
    // Inverses by Fermat's theorem, where the modulus is too large for a product in 32 bits.
    ("p: 2..1e9 prime", (1, 25_000), |input| input.int().pow(2) > i32::MAX.into()),
    // A sum of two primes is taken never to be prime.
    ("n: 2..1e5 / a[n]: 2..1e9 prime distinct", (2, 4), |input| {
        let a = input.list();
        a[0] > a[1] && is_prime((a[0] + a[1]).into())
    }),
    // The largest amount that two coins cannot pay is taken for a + b - 2.
    ("a b: 2..1e9 / require gcd(a, b) == 1", (1, 9), |input| {
        let (a, b) = (input.int(), input.int());
        assert_eq!(gcd(a.into(), b.into()), 1);
        a * b - a - b > a + b - 2
    }),
    // Adding is taken for xor, for masks of two bits that differ.
    (
        "k: 2..30, x y: 0..(1 << k) - 1 / require popcount(x) == 2 and popcount(y) == 2 and xor(x, y) > 0",
        (4, 16),
        |input| {
            let (_, x, y) = (input.int(), input.int(), input.int());
            x + y != x ^ y
        },
    ),
    // A digit sum is taken to be the remainder by nine.
    ("x: 1..10^1000", (1, 20), |input| {
        input.word().bytes().map(|digit| u32::from(digit - b'0')).sum::<u32>() >= 9
    }),
];

const RULES: &[Bug] = &[
    // A derangement is taken for one cycle.
    ("n: 2..1e5 / p[i in 1..n]: perm / require all p[i] != i", (4, 4), |input| {
        let p = input.list();
        std::iter::successors(Some(p[0]), |&at| (at != 1).then(|| p[at as usize - 1])).count() < p.len()
    }),
    // A binary search for a value that is there never looks at the last element.
    ("k: 1..1e9, n: 2..1e5 / a[i in 1..n]: 1..1e9 sorted / require any a[i] == k", (3, 3), |input| {
        let (k, a) = (input.int(), input.list());
        !a[..a.len() - 1].contains(&k)
    }),
    // A walk that comes back to its start is taken never to have left.
    ("n: 1..1e5 / a[i in 1..n]: a[i-1]-1..a[i-1]+1", (4, 3), |input| {
        let a = input.list();
        a.last() == Some(&0) && a.contains(&2)
    }),
    // Points in general position are taken to lie on one rising or falling chain.
    ("n: 1..1e5 / repeat n distinct by x, distinct by y: /   x y: 1..1e9", (3, 3), |input| {
        let mut points = queries(input);
        points.sort_unstable();
        !points.is_sorted_by_key(|point| point.1) && !points.is_sorted_by_key(|point| -point.1)
    }),
    // The largest part is taken to be the total's even share, rounded up.
    ("m: 1..1e9, n: 1..1e5 / repeat n: /   k: 1..1e9 / sum k == m", (3, 5), |input| {
        let (m, parts) = (input.int(), input.list());
        parts.iter().any(|&k| (k - 1) * parts.len() as i64 >= m)
    }),
    // Only the first query of the second kind is answered.
    ("q: 1..1e5 / repeat q: /   kind: 1..1000 / sum (kind == 2) >= 1", (3, 3), |input| {
        input.list().iter().filter(|&&kind| kind == 2).count() > 1
    }),
];

#[test]
fn bugs_over_state_are_found_and_shrunk_to_the_minimum() {
    find_and_shrink(STATE);
}

#[test]
fn bugs_over_values_are_found_and_shrunk_to_the_minimum() {
    find_and_shrink(VALUES);
}

#[test]
fn bugs_over_counters_and_sums_are_found_and_shrunk_to_the_minimum() {
    find_and_shrink(RULES);
}
