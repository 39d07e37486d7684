//! For each promise, a wrong solution to a problem that makes no sense without it. Each must be found, and
//! shrunk to the least failing input of a listing.

use super::validators::{Pair, area, both_ways, cross, reached, sorted, turns};
use crate::format::Scope;
use crate::format::tests::support::{TEN, case, parse};
use crate::shrink::tests::auditor::{is_smaller, shrink_towards};
use crate::shrink::tests::bug_search::Input;

const SEEDS: u64 = 5;

/// A format, the size and width of a listing that holds the minimum, and whether the bug shows.
pub type Bug = (&'static str, (u64, u64), fn(&mut Input) -> bool);

fn pairs(input: &mut Input, count: usize) -> Vec<Pair> {
    (0..count).map(|_| (input.int().into(), input.int().into())).collect()
}

fn graph(input: &mut Input) -> (i128, Vec<Pair>) {
    let (vertices, count) = (input.int().into(), input.count());
    (vertices, pairs(input, count))
}

fn polygon(input: &mut Input) -> Vec<Pair> {
    let count = input.count();
    pairs(input, count)
}

fn rows<'a>(input: &mut Input<'a>) -> Vec<&'a [u8]> {
    let (rows, _) = (input.count(), input.count());
    (0..rows).map(|_| input.word().as_bytes()).collect()
}

const SEQUENCES: &[Bug] = &[
    // Ranks on a leaderboard: a tie resets the count of places.
    ("n: 1..1e5 / a[n]: 1..1e9 sorted desc", (3, 3), |input| {
        let scores = input.list();
        let rank = |at: usize| scores.iter().filter(|&&score| score > scores[at]).count();
        (0..scores.len())
            .any(|at| rank(at) != scores[..=at].windows(2).filter(|pair| pair[0] != pair[1]).count())
    }),
    // The swaps that turn a into b: equal elements are all sent to the first of their places.
    ("n: 1..1e5 / a[n]: 1..1e9 / b[n]: perm of a", (3, 2), |input| {
        let a = input.list();
        let b = input.ints(a.len());
        let first = |value: &i64| b.iter().position(|other| other == value);
        a == b && !a.iter().map(first).is_sorted()
    }),
    // Crossing chords: one is missed where another lies within both.
    ("n: 1..1e5 / c[2*n]: each 1..n times 2", (3, 3), |input| {
        let count = 2 * input.count();
        let ends = input.ints(count);
        let chord = |at: usize| Some((at, at + 1 + ends[at + 1..].iter().position(|&end| end == ends[at])?));
        let chords: Vec<_> = (0..count).filter_map(chord).collect();
        let cross = |a: &(usize, usize), b: &(usize, usize)| a.0 < b.0 && b.0 < a.1 && a.1 < b.1;
        chords.iter().any(|a| chords.iter().any(|b| cross(a, b)))
            != chords.windows(2).any(|pair| cross(&pair[0], &pair[1]))
    }),
    // The depth of nesting is taken for the longest run of opening brackets.
    ("n: 1..1e5 / s: [()]{2*n} balanced", (5, 2), |input| {
        let (_, text) = (input.count(), input.word());
        let depths = text.bytes().scan(0, |depth, bracket| {
            *depth = if bracket == b'(' { *depth + 1 } else { *depth - 1 };
            Some(*depth)
        });
        depths.max() != text.split(')').map(str::len).max()
    }),
    // Breaking a palindrome by the least change: the middle is changed, which breaks nothing.
    ("s: [a-z]{2..1e5} palindrome", (4, 2), |input| {
        let text = input.word();
        text.find(|letter| letter != 'a').is_some_and(|at| 2 * at + 1 == text.len())
    }),
    // The next order of an alphabet: the tail is not reversed.
    ("s: [a-z]{1..26} distinct", (3, 3), |input| {
        let letters = input.word().as_bytes();
        letters.windows(2).rposition(|pair| pair[0] < pair[1]).is_some_and(|at| at + 2 < letters.len())
    }),
    // The longest word: the last is never closed.
    ("line: words [a-z]{1..9} upto 80", (2, 2), |input| {
        let words: Vec<_> = input.rest().map(str::len).collect();
        words.len() > 1 && words[..words.len() - 1].iter().max() < words.last()
    }),
    // The octave is read from the second character.
    ("\"{note: \"C\" | \"C#\" | \"D\"}{octave: 1..9}\"", (1, 3), |input| {
        !input.word().as_bytes()[1].is_ascii_digit()
    }),
];

const TABLES: &[Bug] = &[
    // Whether distances are shortest: only detours through the first town are tried.
    ("n: 1..300 / a[n][n]: 1..1e9 symmetric diagonal 0", (3, 3), |input| {
        let n = input.count();
        let a: Vec<_> = (0..n).map(|_| input.ints(n)).collect();
        let shortens = |k: usize| (0..n).any(|i| (0..n).any(|j| a[i][k] + a[k][j] < a[i][j]));
        (0..n).any(shortens) != shortens(0)
    }),
    // Whether 1, 2, 3... is a walk: the end of a row is taken to touch the start of the next.
    ("n m: 1..300 / a[n][m]: 1..n*m all distinct", (2, 4), |input| {
        let (n, m) = (input.count(), input.count());
        let cells = input.ints(n * m);
        m > 1 && (m..n * m).step_by(m).any(|at| cells[at].abs_diff(cells[at - 1]) == 1)
    }),
    // The perimeter of an island is taken for that of the box around it.
    ("n m: 1..300 / g: grid n m [.#] / require connected(g, '#')", (3, 2), |input| {
        let grid = rows(input);
        let is_land = |i: usize, j: usize| grid.get(i).and_then(|row| row.get(j)) == Some(&b'#');
        let coasts = |line: Vec<bool>| line.chunk_by(|a, b| a == b).filter(|run| run[0]).count();
        (0..10).any(|at| {
            coasts((0..10).map(|j| is_land(at, j)).collect()) > 1
                || coasts((0..10).map(|i| is_land(i, at)).collect()) > 1
        })
    }),
];

const GRAPHS: &[Bug] =
    &[
        // The largest tree is looked for from vertex 1 alone.
        ("n: 1..1e5, m: 0..1e5 / graph n m forest", (3, 1), |input| {
            let (n, edges) = graph(input);
            (1..=n).map(|from| reached(from, &both_ways(&edges)).len()).max()
                != Some(reached(1, &both_ways(&edges)).len())
        }),
        // The way back to vertex 1 is taken to be as short as the way out.
        ("n: 1..1e5, m: 0..3 / graph n m simple strongly connected", (3, 1), |input| {
            let (n, edges) = graph(input);
            (1..=n).any(|other| edges.contains(&(1, other)) != edges.contains(&(other, 1)))
        }),
        // Distances are relaxed once, in the order of the edges.
        ("n: 1..1e5, m: 0..3 / graph n m reachable from 1", (3, 1), |input| {
            let (n, edges) = graph(input);
            let known = edges.iter().fold(vec![1], |known, &(u, v)| {
                if known.contains(&u) { [known, vec![v]].concat() } else { known }
            });
            (1..=n).any(|vertex| !known.contains(&vertex))
        }),
        // With u < v, u is taken for the parent of v.
        ("n: 1..1e5 / tree n ordered", (3, 1), |input| {
            let count = input.count() - 1;
            let children: Vec<_> = pairs(input, count).into_iter().map(|(_, v)| v).collect();
            sorted(&children).windows(2).any(|pair| pair[0] == pair[1])
        }),
        // Depths are filled in from the first vertex to the last.
        ("n: 1..1e5 / p[n]: parents root 0", (3, 1), |input| {
            let parents = input.list();
            (1..).zip(&parents).any(|(vertex, &parent)| parent > vertex && parents[parent as usize - 1] != 0)
        }),
        ("n: 1..1e5 / p[n]: parents root 1 omitted", (3, 1), |input| {
            let count = input.count() - 1;
            (2..).zip(input.ints(count)).any(|(vertex, parent)| parent > vertex)
        }),
    ];

const POLYGONS: &[Bug] = &[
    // The area is the sum of unsigned triangles from the first vertex.
    ("n: 3..1e5 / polygon n simple, x y: 0..1e9", (4, 3), |input| {
        let points = polygon(input);
        points.windows(2).map(|edge| cross(points[0], edge[0], edge[1]).abs()).sum::<i128>()
            != area(&points).abs()
    }),
    // The direction is read from the turn at the first vertex, which may be straight.
    ("n: 3..1e5 / polygon n convex collinear ccw, x y: 0..1e9", (4, 3), |input| {
        turns(&polygon(input))[0] == 0
    }),
    // The lowest vertex is taken to be the only one at its height.
    ("n: 3..1e5 / polygon n convex cw, x y: 0..1e9", (3, 3), |input| {
        let heights = sorted(&polygon(input).iter().map(|point| point.1).collect::<Vec<_>>());
        heights[0] == heights[1]
    }),
];

/// Demands the least length on every seed, and the very minimum on most.
pub fn find_and_shrink(bugs: &[Bug]) {
    let misses = bugs.iter().filter_map(|&(source, (size, width), shows)| {
        let (format, fails) = (parse(source), |input: &str| shows(&mut Input::new(input)));
        let failing = format.list(Scope { size, width }).flatten().filter(|input| fails(input));
        let least =
            |least: String, next: String| if is_smaller(&format, &next, &least) { next } else { least };
        let minimum = failing.reduce(least).unwrap_or_else(|| panic!("no listed input of {source} fails"));
        let shrunk = (0..SEEDS).map(|seed| {
            let found = (0..3000).map(|index| case(&format, seed, index, TEN)).find(|input| fails(input));
            let found = found.unwrap_or_else(|| panic!("{source}: nothing found"));
            shrink_towards(&format, &found, &fails, None, 20_000, Some(&minimum)).text
        });
        let shrunk: Vec<String> = shrunk.collect();
        let values = |input: &str| format.read(input.as_bytes()).unwrap().values;
        let minimal = shrunk.iter().filter(|input| **input == minimum).count() as u64;
        println!("{minimal} of {SEEDS}: {source}");
        let is_good = 2 * minimal > SEEDS && shrunk.iter().all(|input| values(input) == values(&minimum));
        (!is_good).then(|| format!("{source}: {shrunk:?}, not {minimum:?}"))
    });
    let misses: Vec<String> = misses.collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn bugs_over_strings_and_arrays_are_found_and_shrunk_to_the_minimum() {
    find_and_shrink(SEQUENCES);
}

#[test]
fn bugs_over_tables_are_found_and_shrunk_to_the_minimum() {
    find_and_shrink(TABLES);
}

#[test]
fn bugs_over_graphs_are_found_and_shrunk_to_the_minimum() {
    find_and_shrink(GRAPHS);
}

#[test]
fn bugs_over_polygons_are_found_and_shrunk_to_the_minimum() {
    find_and_shrink(POLYGONS);
}
