//! Looks for every sign in every test of some inputs, and sums up what was seen.

use std::collections::{BTreeMap, BTreeSet};

use super::signs::{self, Shown, Sign};
use crate::format::{Column, Point, Value, VarId};

/// Only so many columns of a test are compared with each other.
const MOST_COMPARED: usize = 16;
/// With more kinds of character than this, a string that lacks one is nothing special.
const FEW_CHARACTERS: usize = 4;

/// What a sign is looked for in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Values(VarId),
    Lengths(VarId),
    /// Single values that may be one coordinate of some points: the first of them, and every second one after it.
    Coordinates(VarId),
    Character(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub x: Subject,
    pub y: Option<Subject>,
    pub words: &'static str,
    pub risk: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Seen {
    /// Only a higher value is new.
    pub is_fact: bool,
    pub least: i128,
    pub most: i128,
    pub times: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub least: i128,
    pub most: i128,
    pub is_size: bool,
    pub is_single: bool,
    pub values: i128,
}

#[derive(Debug, Default)]
pub struct Profile {
    pub signs: BTreeMap<Key, Seen>,
    pub ranges: BTreeMap<Subject, Range>,
}

/// The characters that the strings of each variable hold.
#[derive(Debug, Default)]
pub struct Alphabets(BTreeMap<VarId, BTreeSet<char>>);

impl Alphabets {
    pub fn of(tests: &[Vec<Column>]) -> Self {
        let mut all = BTreeMap::<_, BTreeSet<_>>::new();
        for column in tests.iter().flatten() {
            all.entry(column.var).or_default().extend(texts(&column.value).concat().chars());
        }
        all.retain(|_, alphabet| alphabet.len() <= FEW_CHARACTERS);
        Self(all)
    }
}

/// The numbers of a column, or the lengths of its strings.
struct Numbers {
    subject: Subject,
    is_size: bool,
    is_single: bool,
    /// A row that lacks the value has a gap, so that the rows of two columns stay side by side.
    rows: Vec<Option<i128>>,
    values: Vec<i128>,
}

impl Profile {
    pub fn of(tests: &[Vec<Column>], alphabets: &Alphabets) -> Self {
        let mut profile = Self::default();
        for test in tests {
            let mut numbers: Vec<_> =
                test.iter().map(|column| profile.add_column(column, alphabets)).collect();
            numbers.truncate(MOST_COMPARED);
            for (at, one) in numbers.iter().enumerate() {
                for (gap, other) in numbers[at + 1..].iter().enumerate() {
                    profile.add_two(one, other, gap == 0);
                    if let (Value::Text(x), Value::Text(y)) = (&test[at].value, &test[at + 1 + gap].value) {
                        let subjects =
                            (Subject::Values(test[at].var), Subject::Values(test[at + 1 + gap].var));
                        profile.add(signs::OF_TWO_STRINGS, subjects.0, Some(subjects.1), |look| look(x, y));
                    }
                }
            }
            profile.add_points(test);
        }
        profile
    }

    fn add<F>(&mut self, signs: &[Sign<F>], x: Subject, y: Option<Subject>, look: impl Fn(&F) -> Shown) {
        for sign in signs {
            let shown = look(&sign.look);
            let value = match shown {
                Shown::Nothing => continue,
                Shown::Fact(holds) => holds.into(),
                Shown::Number(number) | Shown::Most(number) => number,
            };
            let key = Key { x, y, words: sign.words, risk: sign.risk };
            let is_fact = !matches!(shown, Shown::Number(_));
            let seen = self.signs.entry(key).or_insert(Seen { is_fact, least: value, most: value, times: 0 });
            (seen.least, seen.most, seen.times) =
                (seen.least.min(value), seen.most.max(value), seen.times + 1);
        }
    }

    fn add_column(&mut self, Column { var, is_size, value }: &Column, alphabets: &Alphabets) -> Numbers {
        let (own, is_single) = (Subject::Values(*var), !matches!(value, Value::List(_)));
        let (strings, leaves) = (texts(value), leaves(value));
        let rows: Vec<_> = leaves.into_iter().map(number).collect();
        let values: Vec<_> = rows.iter().flatten().copied().collect();
        let subject = if strings.is_empty() { own } else { Subject::Lengths(*var) };
        let is_size = *is_size || !strings.is_empty();
        for &value in &values {
            let start = Range { least: value, most: value, is_size, is_single, values: 0 };
            let range = self.ranges.entry(subject).or_insert(start);
            (range.least, range.most) = (range.least.min(value), range.most.max(value));
            range.values += 1;
        }
        match value {
            Value::Integer(number) => self.add(signs::OF_SINGLE, own, None, |look| look(number)),
            Value::List(rows) if strings.is_empty() && !values.is_empty() => match &rows[..] {
                [Value::List(_), ..] => {
                    for row in rows {
                        let row: Vec<_> = self::leaves(row).into_iter().filter_map(number).collect();
                        self.add(signs::OF_NUMBERS, own, None, |look| look(&row));
                    }
                }
                _ => self.add(signs::OF_NUMBERS, own, None, |look| look(&values)),
            },
            _ => {}
        }
        if !strings.is_empty() {
            self.add(signs::OF_TEXTS, own, None, |look| look(&strings));
            for string in &strings {
                let characters: Vec<_> = string.chars().collect();
                self.add(signs::OF_STRING, own, None, |look| look(&characters));
            }
            for &character in alphabets.0.get(var).into_iter().flatten() {
                let count = strings.iter().map(|string| string.matches(character).count()).sum();
                self.add(signs::OF_COUNT, own, Some(Subject::Character(character)), |look| look(&count));
            }
        }
        Numbers { subject, is_size, is_single, rows, values }
    }

    fn add_two(&mut self, one: &Numbers, other: &Numbers, are_neighbours: bool) {
        let (x, y) = (one.subject, other.subject);
        let is_text = |subject| matches!(subject, Subject::Lengths(_));
        let beside = |single: &Numbers| {
            if single.is_size { signs::OF_LIST_AND_SIZE } else { signs::OF_LIST_AND_SINGLE }
        };
        match (one.is_single, other.is_single, &one.values[..], &other.values[..]) {
            (false, false, ..) if !is_text(x) && !is_text(y) => self.add_lists(one, other, are_neighbours),
            (_, _, [], _) | (_, _, _, []) => {}
            (true, true, [first], [second]) => {
                let signs =
                    if one.is_size && other.is_size { signs::OF_TWO_SIZES } else { signs::OF_TWO_SINGLES };
                self.add(signs, x, Some(y), |look| look(first, second))
            }
            (true, false, [single], list) if !is_text(y) => {
                self.add(beside(one), y, Some(x), |look| look(list, single))
            }
            (false, true, list, [single]) if !is_text(x) => {
                self.add(beside(other), x, Some(y), |look| look(list, single))
            }
            _ => {}
        }
    }

    fn add_lists(&mut self, one: &Numbers, other: &Numbers, are_neighbours: bool) {
        let (x, y) = (one.subject, other.subject);
        if !one.values.is_empty() && !other.values.is_empty() {
            self.add(signs::OF_TWO_LISTS, x, Some(y), |look| look(&one.values, &other.values));
        }
        if one.rows.len() != other.rows.len() {
            return;
        }
        let rows: Vec<_> = one.rows.iter().zip(&other.rows).map(|(&x, &y)| [x, y]).collect();
        let pairs: Vec<Point> = rows.iter().filter_map(|&[x, y]| Some([x?, y?])).collect();
        if pairs.is_empty() {
            let swapped: Vec<_> = rows.iter().map(|&[x, y]| [y, x]).collect();
            self.add(signs::OF_TWO_KINDS, x, Some(y), |look| look(&rows));
            return self.add(signs::OF_TWO_KINDS, y, Some(x), |look| look(&swapped));
        }
        self.add(signs::OF_PAIRS, x, Some(y), |look| look(&pairs));
        if are_neighbours {
            self.add(signs::OF_NEIGHBOURS, x, Some(y), |look| look(&pairs));
        }
    }

    /// A test that is only three or more pairs of single numbers is often so many points.
    fn add_points(&mut self, test: &[Column]) {
        let single =
            |column: &Column| if let Value::Integer(value) = column.value { Some(value) } else { None };
        let Some(values) = test.iter().map(single).collect::<Option<Vec<_>>>() else { return };
        if let (points @ [_, _, _, ..], []) = values.as_chunks::<2>() {
            let [x, y] = [0, 1].map(|axis| Subject::Coordinates(test[axis].var));
            self.add(signs::OF_NEIGHBOURS, x, Some(y), |look| look(points));
            for (axis, subject) in [x, y].into_iter().enumerate() {
                let coordinates: Vec<_> = points.iter().map(|point| point[axis]).collect();
                self.add(signs::OF_NUMBERS, subject, None, |look| look(&coordinates));
            }
        }
    }
}

fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::List(values) if matches!(values.first(), Some(Value::List(_))) => {
            values.iter().flat_map(leaves).collect()
        }
        Value::List(values) => values.iter().collect(),
        single => vec![single],
    }
}

fn texts(value: &Value) -> Vec<&str> {
    leaves(value)
        .into_iter()
        .filter_map(|leaf| if let Value::Text(text) = leaf { Some(&**text) } else { None })
        .collect()
}

fn number(value: &Value) -> Option<i128> {
    match value {
        Value::Integer(number) => Some(*number),
        Value::Text(text) => Some(text.chars().count() as i128),
        _ => None,
    }
}
