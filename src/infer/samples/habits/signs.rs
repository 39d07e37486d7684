//! The things that statements sometimes forbid, and how to see each in the values of a test.
//!
//! A new one is a row of a table here.

use std::cmp::Ordering;
use std::hash::Hash;

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::{Point, is_prime, is_simple_polygon};

pub struct Sign<F> {
    /// What follows "no sample has". `$x` and `$y` stand for names, and `$v` for the largest value that samples show.
    pub words: &'static str,
    /// About how many problems in a hundred forbid it, of those whose samples lack it. Most were counted on 700 public
    /// problems. One of 0 is too rare to heed, unless there is more to go by than samples.
    pub risk: u32,
    pub look: F,
}

/// What one value or list shows of a sign.
#[derive(Clone, Copy, Debug)]
pub enum Shown {
    /// It is too short to tell.
    Nothing,
    /// The sign is that this holds.
    Fact(bool),
    /// The sign is that this differs from the one number that all samples show.
    Number(i128),
    /// The sign is that this is above all that samples show.
    Most(i128),
}

use Shown::{Fact, Most, Nothing, Number};

const fn sign<F>(words: &'static str, risk: u32, look: F) -> Sign<F> {
    Sign { words, risk, look }
}

type Of<A> = Sign<fn(&A) -> Shown>;
type OfTwo<A, B> = Sign<fn(&A, &B) -> Shown>;
type OfTexts = Sign<fn(&[&str]) -> Shown>;

/// Of a number that stands alone.
pub const OF_SINGLE: &[Of<i128>] = &[
    sign("$x equal to 0", 2, |&x| Fact(x == 0)),
    sign("an odd $x", 1, |x| Fact(x % 2 != 0)),
    sign("an even $x", 1, |x| Fact(x % 2 == 0)),
    sign("a digit 0 in $x", 4, |x| has_zero(&Vec::from_iter(x.to_string().chars()))),
    sign("$x that 5 does not divide", 0, |x| Fact(x % 5 != 0)),
    // Small numbers are prime by chance.
    sign("$x that is no prime", 3, |&x| if x < 10 && is_prime(x) { Nothing } else { Fact(!is_prime(x)) }),
];

/// Of an array, or of one value of each row.
pub const OF_NUMBERS: &[Of<[i128]>] = &[
    sign("the same $x twice", 12, repeats),
    sign("$x out of order", 4, |x| of_steps(x, |steps| steps.contains(&Ordering::Greater))),
    sign("$x in rising order", 1, |x| of_steps(x, |steps| steps.iter().all(|step| step.is_lt()))),
    sign("every $x the same", 0, |x| of_steps(x, |steps| steps.iter().all(|step| step.is_eq()))),
    sign("the same $x twice in a row", 0, |x| of_steps(x, |steps| steps.contains(&Ordering::Equal))),
    sign("$x equal to 0", 1, |x| Fact(x.contains(&0))),
    sign("every $x equal to 0", 6, |x| Fact(x.iter().all(|&x| x == 0))),
    sign("one value of $x more than $v times", 0, most_copies),
    sign("an odd $x", 2, |x| Fact(x.iter().any(|x| x % 2 != 0))),
    sign("an even $x", 2, |x| Fact(x.iter().any(|x| x % 2 == 0))),
    sign("$x equal to its own position", 3, |x| {
        let are_positions = x.iter().all(|value| (1..=x.len() as i128).contains(value));
        if are_positions { Fact((1..).zip(x).any(|(at, &x)| at == x)) } else { Nothing }
    }),
    sign("a first $x other than $v", 6, |x| x.first().map_or(Nothing, |&first| Number(first))),
    sign("a last $x other than $v", 0, |x| x.last().map_or(Nothing, |&last| Number(last))),
    sign("a total of $x other than $v", 6, |x| Number(total(x))),
    sign("other than $v different values of $x", 2, count_kinds),
];

/// Of the strings of an array, a grid or some rows.
pub const OF_TEXTS: &[OfTexts] = &[sign("the same $x twice", 30, |x| repeats(x))];

/// Of each string.
pub const OF_STRING: &[Of<[char]>] = &[
    sign("a character twice in $x", 20, repeats),
    sign("the same character twice in a row in $x", 0, |x| Fact(x.windows(2).any(|two| two[0] == two[1]))),
    sign("$x with a leading zero", 20, |x| {
        Fact(matches!(x, ['0', _, ..]) && x.iter().all(char::is_ascii_digit))
    }),
    sign("a digit 0 in $x", 4, has_zero),
    sign("$x with other than $v different characters", 5, count_kinds),
];

/// Of how often a character `$y` stands in a string or a grid.
pub const OF_COUNT: &[Of<usize>] = &[
    sign("$x without $y", 3, |&count| Fact(count == 0)),
    sign("$y twice in $x", 10, |&count| Fact(count > 1)),
];

/// Of two counts, or lengths, that stand alone.
pub const OF_TWO_SIZES: &[OfTwo<i128, i128>] = &[sign("$y above $x", 8, |x, y| Fact(y > x))];

/// Of two other numbers that stand alone.
pub const OF_TWO_SINGLES: &[OfTwo<i128, i128>] = &[
    sign("$y below $x", 1, |x, y| Fact(y < x)),
    sign("$y equal to $x", 8, |x, y| Fact(y == x)),
    sign("$y above $x", 2, |x, y| Fact(y > x)),
    sign("a digit of $y that base $x lacks", 0, |&x, y| {
        let is_too_high = |digit: char| digit.to_digit(10).is_some_and(|digit| x <= digit.into());
        Fact(y.to_string().chars().any(is_too_high))
    }),
];

/// Of a list and a count, or a length, that stands alone.
pub const OF_LIST_AND_SIZE: &[OfTwo<[i128], i128>] = &[
    sign("$x above $y", 2, |x, y| Fact(x.iter().any(|x| x > y))),
    sign("a total of $x above $y", 2, |x, y| Fact(total(x) > *y)),
    sign("no $x equal to $y", 0, |x, y| Fact(!x.contains(y))),
];

/// Of a list and another number that stands alone.
pub const OF_LIST_AND_SINGLE: &[OfTwo<[i128], i128>] = &[
    sign("$x below $y", 2, |x, y| Fact(x.iter().any(|x| x < y))),
    sign("$x equal to $y", 1, |x, y| Fact(x.contains(y))),
    sign("$x above $y", 2, |x, y| Fact(x.iter().any(|x| x > y))),
    sign("no $x equal to $y", 0, |x, y| Fact(!x.contains(y))),
    sign("a total of $x above $y", 6, |x, y| Fact(total(x) > *y)),
    sign("fewer than $y different values of $x", 0, |x, y| Fact((kinds(x) as i128) < *y)),
];

/// Of any two lists.
pub const OF_TWO_LISTS: &[OfTwo<[i128], [i128]>] = &[
    sign("$y equal to some $x", 4, |x, y| Fact(kinds(&[x, y].concat()) < kinds(x) + kinds(y))),
    sign("$y that is no $x", 0, |x, y| Fact(kinds(&[x, y].concat()) > kinds(x))),
    sign("different totals of $x and $y", 20, |x, y| Fact(total(x) != total(y))),
];

/// Of the values of two kinds of query, in the order of the queries. A row has one of them at most.
pub const OF_TWO_KINDS: &[Of<[[Option<i128>; 2]]>] = &[
    sign("$y that an earlier $x has had", 0, |rows| Fact(comes_again(rows).any(|is_old| is_old))),
    sign("$y that no earlier $x has had", 0, |rows| Fact(comes_again(rows).any(|is_old| !is_old))),
];

/// Of two lists of one length, taken as pairs.
pub const OF_PAIRS: &[Of<[Point]>] = &[
    sign("$y below its $x", 1, |rows| Fact(rows.iter().any(|[x, y]| y < x))),
    sign("$y equal to its $x", 2, |rows| Fact(rows.iter().any(|[x, y]| y == x))),
    sign("$y above its $x", 2, |rows| Fact(rows.iter().any(|[x, y]| y > x))),
];

/// The same, for two lists that are neighbours in the input.
pub const OF_NEIGHBOURS: &[Of<[Point]>] = &[
    sign("the same $x and $y twice", 10, repeats),
    sign("one value more than $v times among $x and $y", 0, |rows| most_copies(rows.as_flattened())),
    sign("a pair $x $y and its reverse", 1, |rows| Fact(has_reversed(rows))),
    sign("a pair $x $y that overlaps the one before it", 1, |rows| {
        Fact(rows.windows(2).any(|two| two[1][0] <= two[0][1]))
    }),
    sign("edges $x $y that are not connected", 0, |rows| Fact(!are_connected(rows))),
    sign("points $x $y that are no counterclockwise polygon", 4, |rows| {
        if rows.len() < 3 { Nothing } else { Fact(!is_simple_polygon(rows)) }
    }),
];

/// Of two strings that stand alone.
pub const OF_TWO_STRINGS: &[OfTwo<str, str>] = &[sign("$y the same as $x", 4, |x, y| Fact(x == y))];

fn kinds<T: Eq + Hash>(values: &[T]) -> usize {
    FxHashSet::from_iter(values).len()
}

fn repeats<T: Eq + Hash>(values: &[T]) -> Shown {
    if values.len() < 2 { Nothing } else { Fact(kinds(values) < values.len()) }
}

fn count_kinds<T: Eq + Hash>(values: &[T]) -> Shown {
    if values.len() < 3 { Nothing } else { Number(kinds(values) as i128) }
}

fn most_copies(values: &[i128]) -> Shown {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(i128::eq).map(|run| run.len() as i128).max().map_or(Nothing, Most)
}

/// A short number lacks a zero by chance.
fn has_zero(digits: &[char]) -> Shown {
    let is_telling = digits.iter().all(char::is_ascii_digit) && (digits.len() >= 10 || digits.contains(&'0'));
    if is_telling { Fact(digits.contains(&'0')) } else { Nothing }
}

/// For each second value, whether an earlier row has it as its first.
fn comes_again(rows: &[[Option<i128>; 2]]) -> impl Iterator<Item = bool> {
    let mut earlier = FxHashSet::default();
    rows.iter().filter_map(move |&[x, y]| {
        earlier.extend(x);
        y.map(|y| earlier.contains(&y))
    })
}

fn total(values: &[i128]) -> i128 {
    values.iter().fold(0, |total, &value| total.saturating_add(value))
}

/// `test` is given how each value compares with the next.
fn of_steps(values: &[i128], test: fn(&[Ordering]) -> bool) -> Shown {
    let steps: Vec<_> = values.windows(2).map(|two| two[0].cmp(&two[1])).collect();
    if steps.is_empty() { Nothing } else { Fact(test(&steps)) }
}

fn has_reversed(rows: &[Point]) -> bool {
    let all = FxHashSet::from_iter(rows);
    rows.iter().any(|&[x, y]| x != y && all.contains(&[y, x]))
}

fn are_connected(edges: &[Point]) -> bool {
    let (mut vertices, mut parts) = (FxHashMap::default(), UnionFind::new(2 * edges.len()));
    let mut number = |label| {
        let next = vertices.len();
        *vertices.entry(label).or_insert(next)
    };
    let joins = edges.iter().filter(|&&[u, v]| parts.union(number(u), number(v))).count();
    joins + 1 >= vertices.len()
}
