//! What an input is good for as a test: the bounds that it reaches, its shapes, and its kind of answer.

use std::cmp::Ordering;

use indexmap::{IndexMap, IndexSet};

use super::recipe::sizes;
use crate::format::Format;
use crate::format::tree::{AtomKind, Tree};
use crate::model::Interval;
use crate::vary::Dictionary;

/// Only so many names are compared with each other, and so many words of an answer are looked at.
const COMPARED_NAMES: usize = 8;
const ANSWER_WORDS: usize = 1000;
const FEW_SYMBOLS: u128 = 12;
/// An input of up to so many numbers, or so many bytes of text, is told apart by its whole outline.
const OUTLINED_NUMBERS: usize = 4;
const OUTLINED_BYTES: usize = 5;

/// The kinds of answer that hold more than one.
pub const OPEN_KINDS: [&str; 3] = ["positive", "negative", "text"];

/// One reason to keep an input. Its name may become the test's.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Merit {
    pub name: String,
    pub rank: Rank,
}

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rank {
    /// A detail, in which the tests should differ.
    Detail,
    /// A shape that a setter would name.
    Shape,
    /// A place where one case of a program is likely to end and the next to begin.
    Border,
    /// Each of these should have a test.
    Wanted,
    /// A set that lacks one of these is wrong.
    Needed,
}

impl Rank {
    pub fn merit(self, name: impl Into<String>) -> Merit {
        Merit { name: name.into(), rank: self }
    }
}

/// The least or the greatest value of one name, where that is on a bound. Only the farthest of all inputs has the merit.
pub struct Reach {
    pub name: String,
    pub distance: i128,
}

/// All the values of one name.
struct Column {
    kind: AtomKind,
    values: Vec<i128>,
    /// Each value's own range, within the group's limits.
    ranges: Vec<Interval>,
}

/// What the input and its answer, which is of this `kind`, show by themselves.
pub fn of(
    format: Option<&Format>,
    (input, answer): (&[u8], &[u8]),
    kind: &str,
    dictionary: &Dictionary,
) -> (Vec<Merit>, Vec<Reach>) {
    let reading = format
        .zip(str::from_utf8(input).ok())
        .and_then(|(format, text)| Some((format, format.read_tree(text)?)));
    let columns = reading.map(|(format, reading)| columns(format, &reading.tree)).unwrap_or_default();
    let (mut shapes, mut details) = (Vec::new(), Vec::new());
    for (at, (name, column)) in columns.iter().enumerate() {
        shapes.extend(column.shapes(dictionary).into_iter().map(|shape| format!("{name} {shape}")));
        details.extend(column.details().into_iter().map(|detail| format!("{name} {detail}")));
        for (other_name, other) in columns.iter().take(at).filter(|_| at < COMPARED_NAMES) {
            details.extend(
                other.relations(column).into_iter().map(|relation| format!("{other_name} {relation} {name}")),
            );
        }
    }
    details.push(format!("of {} bytes", 1_u64 << input.len().max(1).ilog2()));
    // A program often has a branch for each kind of answer, so each branch should meet each kind of input.
    let crossed = shapes.iter().chain(&details).map(|it| format!("{it}, answer {kind}")).collect::<Vec<_>>();
    details.extend(crossed);
    details.extend(answer_details(answer, &columns));
    let mut merits = Vec::from_iter(shapes.into_iter().map(|name| Rank::Shape.merit(name)));
    merits.extend(
        outline(input, format.is_some_and(|it| sizes(it).is_empty())).map(|name| Rank::Border.merit(name)),
    );
    merits.extend(details.into_iter().map(|name| Rank::Detail.merit(name)));
    (merits, columns.iter().flat_map(|(name, column)| column.reaches(name)).collect())
}

fn columns(format: &Format, tree: &Tree) -> IndexMap<String, Column> {
    let mut by_var = IndexMap::<_, Column>::new();
    for atom in tree.atoms.iter() {
        let new = || Column { kind: atom.kind, values: Vec::new(), ranges: Vec::new() };
        let column = by_var.entry((format.name(atom.var), atom.kind)).or_insert_with(new);
        let is_measured = matches!(atom.kind, AtomKind::Number | AtomKind::Length);
        let set = format.narrowed(atom.var).filter(|_| is_measured).unwrap_or(Interval::ANY);
        column.values.push(atom.value);
        column.ranges.push(atom.range.meet(set));
    }
    let title = |name: &str, kind| match kind {
        AtomKind::Length => format!("length of {name}"),
        AtomKind::Choice => "query".into(),
        AtomKind::Number | AtomKind::Symbol => name.into(),
    };
    by_var.into_iter().map(|((name, kind), column)| (title(name, kind), column)).collect()
}

impl Column {
    fn is_numeric(&self) -> bool {
        matches!(self.kind, AtomKind::Number | AtomKind::Length)
    }

    fn entries(&self) -> impl Iterator<Item = (i128, Interval)> {
        self.values.iter().copied().zip(self.ranges.iter().copied())
    }

    fn span(&self) -> Interval {
        self.values
            .iter()
            .map(|&value| Interval::point(value))
            .reduce(Interval::join)
            .unwrap_or(Interval::ZERO)
    }

    fn reaches(&self, name: &str) -> impl Iterator<Item = Reach> {
        let lowest = self
            .entries()
            .filter(|(value, range)| *value == range.lo)
            .map(|(value, _)| value.saturating_neg())
            .max();
        let highest =
            self.entries().filter(|(value, range)| *value == range.hi).map(|(value, _)| value).max();
        let ends = [("min", lowest), ("max", highest)].into_iter().filter(|_| self.is_numeric());
        ends.filter_map(move |(end, distance)| {
            Some(Reach { name: format!("{name} {end}"), distance: distance? })
        })
    }

    fn shapes(&self, dictionary: &Dictionary) -> Vec<String> {
        let (values, span) = (&self.values, self.span());
        let mut shapes = Vec::new();
        if let (&[value], true) = (&values[..], self.is_numeric()) {
            let range = self.ranges[0];
            let is_literal = dictionary.numbers.iter().any(|literal| literal.abs_diff(value) <= 1);
            if is_literal || value.abs() <= 3 {
                shapes.push(format!("is {value}"));
            }
            shapes.extend((value == range.hi).then(|| "highest".into()));
            shapes.extend((value == range.lo).then(|| "lowest".into()));
            return shapes;
        }
        let mut sorted = values.clone();
        sorted.sort_unstable();
        sorted.dedup();
        let shape = match sorted.len() {
            1 if self.entries().all(|(value, range)| value == range.hi) => "all highest",
            1 if self.entries().all(|(value, range)| value == range.lo) => "all lowest",
            1 => "all equal",
            _ if values.is_sorted() => "rising",
            _ if values.iter().rev().is_sorted() => "falling",
            _ if values.iter().eq(values.iter().rev()) => "a palindrome",
            different if different == values.len() => "distinct",
            _ => "with ties",
        };
        shapes.push(shape.into());
        shapes.extend((self.is_numeric() && span.hi < 0).then(|| "negative".into()));
        shapes
    }

    fn details(&self) -> Vec<String> {
        let (values, span) = (&self.values, self.span());
        let (first, last) = (values[0], values[values.len() - 1]);
        if !self.is_numeric() {
            // In a whole alphabet, one letter is like another.
            if self.ranges[0].width() > FEW_SYMBOLS {
                return Vec::new();
            }
            let present: IndexSet<_> = values.iter().take(ANSWER_WORDS).collect();
            let ends = [format!("starts with {first}"), format!("ends with {last}")];
            return present.into_iter().map(|symbol| format!("has {symbol}")).chain(ends).collect();
        }
        let size = |value: i128| {
            value.signum() * i128::from(value.unsigned_abs().checked_ilog2().unwrap_or(0) / 4 + 1)
        };
        let mut details = vec![format!("from {}", size(span.lo)), format!("to {}", size(span.hi))];
        let facts = match values.len() {
            1 => vec![
                ("even", first % 2 == 0),
                ("odd", first % 2 != 0),
                ("next to highest", first.checked_add(1) == Some(self.ranges[0].hi)),
                ("next to lowest", first.checked_sub(1) == Some(self.ranges[0].lo)),
            ],
            _ if span.lo == span.hi => Vec::new(),
            _ => vec![
                ("least first", first == span.lo),
                ("least last", last == span.lo),
                ("greatest first", first == span.hi),
                ("greatest last", last == span.hi),
                ("has zero", values.contains(&0)),
                ("has highest", self.entries().any(|(value, range)| value == range.hi)),
                ("has lowest", self.entries().any(|(value, range)| value == range.lo)),
            ],
        };
        details.extend(facts.into_iter().filter(|(_, holds)| *holds).map(|(fact, _)| fact.into()));
        details
    }

    fn relations(&self, other: &Self) -> Vec<&'static str> {
        if self.is_numeric() != other.is_numeric() {
            return Vec::new();
        }
        let pairs: Vec<(i128, i128)> = match (&self.values[..], &other.values[..]) {
            (&[one], others) => others.iter().map(|&other| (one, other)).collect(),
            (own, &[other]) => own.iter().map(|&one| (one, other)).collect(),
            (own, others) if own.len() == others.len() => {
                own.iter().copied().zip(others.iter().copied()).collect()
            }
            _ => return Vec::new(),
        };
        let orders = [
            (Ordering::Less, "below", "at times below"),
            (Ordering::Equal, "equal to", "at times equal to"),
            (Ordering::Greater, "above", "at times above"),
        ];
        let mut relations = Vec::from_iter(orders.into_iter().filter_map(|(order, always, at_times)| {
            let count = pairs.iter().filter(|(one, other)| one.cmp(other) == order).count();
            (count > 0).then_some(if count == pairs.len() { always } else { at_times })
        }));
        if let ([(one, other)], true) = (&pairs[..], self.is_numeric()) {
            relations.extend((one.abs_diff(*other) == 1).then_some("next to"));
            let divides = |one: i128, other: i128| one.unsigned_abs() > 1 && one != other && other % one == 0;
            relations.extend((divides(*one, *other) || divides(*other, *one)).then_some("in step with"));
        }
        relations
    }
}

/// For a few numbers, their signs and their order. For a short text, its capitals, small letters and digits.
fn outline(input: &[u8], has_fixed_length: bool) -> Option<String> {
    let numbers: Option<Vec<i128>> =
        words(input).take(OUTLINED_NUMBERS + 1).map(|word| word.parse().ok()).collect();
    let Some(numbers) = numbers else {
        let class = |&byte: &u8| match byte {
            b'A'..=b'Z' => 'A',
            b'a'..=b'z' => 'a',
            b'1'..=b'9' => '9',
            other => other.into(),
        };
        return (input.len() <= OUTLINED_BYTES)
            .then(|| format!("like {}", String::from_iter(input.iter().map(class))));
    };
    let rank = |&number: &i128| {
        let nearer = numbers.iter().filter(|other| {
            other.signum() == number.signum() && other.unsigned_abs() <= number.unsigned_abs()
        });
        format!("{}", number.signum() * nearer.count() as i128)
    };
    (has_fixed_length && numbers.len() <= OUTLINED_NUMBERS)
        .then(|| format!("ordered as {}", Vec::from_iter(numbers.iter().map(rank)).join(" ")))
}

fn words(answer: &[u8]) -> impl Iterator<Item = &str> {
    let words = answer.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.take(ANSWER_WORDS).filter_map(|word| str::from_utf8(word).ok())
}

/// The kinds of the words of an answer, that of the first word first.
pub fn kinds_of(answer: &[u8], dictionary: &Dictionary) -> IndexSet<String> {
    let kind = |word: &str| match word.parse::<f64>().ok().filter(|number| number.is_finite()) {
        Some(0.0) => "0".into(),
        Some(-1.0) => "-1".into(),
        Some(..0.0) => "negative".into(),
        Some(_) => "positive".into(),
        // A word that stands in the program is one of its few verdicts.
        None if word.len() > 1 && dictionary.words.iter().any(|own| own.eq_ignore_ascii_case(word)) => {
            word.into()
        }
        None => "text".into(),
    };
    words(answer).map(kind).collect()
}

fn answer_details(answer: &[u8], columns: &IndexMap<String, Column>) -> Vec<String> {
    let mut details = vec![format!("answer of {} words", words(answer).count().next_power_of_two())];
    let Some(first) = words(answer).next() else { return details };
    details.push(match first.len() {
        1 => format!("answer starting {first}"),
        length => format!("answer of {} characters", length.min(20)),
    });
    if let Ok(number) = first.parse::<i128>() {
        let equal =
            columns.iter().filter(|(_, column)| column.is_numeric() && column.values.contains(&number));
        details.extend(equal.map(|(name, _)| format!("answer equal to {name}")));
    }
    details
}
