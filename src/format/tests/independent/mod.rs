//! Compares the reader with validators that share no code with it.
//!
//! Each random format is built together with a plain predicate on the tokens of an input.

mod blocks;
mod lines;

use std::collections::HashMap;

use rand::prelude::*;

use super::support::{TEN, parse, try_case};
use crate::model::{CaseIndex, CaseRng, Seed};

/// The tokens still to check, the latest value of each integer, and the total of all its values so far.
#[derive(Default)]
struct Tokens {
    left: Vec<String>,
    values: HashMap<String, i64>,
    totals: HashMap<String, i64>,
}

impl Tokens {
    fn word(&mut self) -> Option<String> {
        self.left.pop()
    }

    fn int(&mut self, lo: i64, hi: i64) -> Option<i64> {
        self.word()?.parse().ok().filter(|value| (lo..=hi).contains(value))
    }

    fn ints(&mut self, count: i64, lo: i64, hi: i64) -> Option<Vec<i64>> {
        (0..count).map(|_| self.int(lo, hi)).collect()
    }

    fn named(&mut self, name: &str, lo: i64, hi: i64) -> Option<i64> {
        let value = self.int(lo, hi)?;
        self.values.insert(name.into(), value);
        *self.totals.entry(name.into()).or_default() += value;
        Some(value)
    }
}

type Predicate = dyn Fn(&mut Tokens) -> Option<bool>;

/// Some lines of a format, and the predicate that takes their tokens.
struct Piece {
    text: String,
    accepts: Box<Predicate>,
}

impl Piece {
    fn new(text: String, accepts: impl Fn(&mut Tokens) -> Option<bool> + 'static) -> Self {
        Self { text, accepts: Box::new(accepts) }
    }

    /// Returns `None` unless the tokens are accepted.
    fn check(&self, tokens: &mut Tokens) -> Option<()> {
        (self.accepts)(tokens)?.then_some(())
    }

    fn accepts_whole(&self, input: &str) -> bool {
        let left = input.split_whitespace().rev().map(String::from).collect();
        let mut tokens = Tokens { left, ..Tokens::default() };
        self.check(&mut tokens).is_some() && tokens.left.is_empty()
    }
}

struct Builder {
    rng: CaseRng,
    names: usize,
    /// The visible integers, which are all at least 1.
    counts: Vec<String>,
}

impl Builder {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn count(&mut self) -> String {
        self.counts.choose(&mut self.rng).unwrap().clone()
    }
}

fn are_distinct<T: PartialEq>(items: &[T]) -> bool {
    (0..items.len()).all(|at| !items[..at].contains(&items[at]))
}

/// The input with one token or line changed, which may well leave it valid.
pub(super) fn disturbed(rng: &mut CaseRng, input: &str) -> String {
    let mut lines: Vec<Vec<String>> =
        input.lines().map(|line| line.split_whitespace().map(String::from).collect()).collect();
    let at = rng.random_range(0..lines.len());
    let other = (at + rng.random_range(1..=2)) % lines.len();
    let (stray, place) =
        (input.split_whitespace().choose(rng).unwrap(), rng.random_range(0..lines[at].len().max(1)));
    match (rng.random_range(0..10), lines[at].get_mut(place)) {
        (0, _) => lines.swap(at, other),
        (1, _) => lines[at] = lines[other].clone(),
        (2, Some(_)) => drop(lines[at].remove(place)),
        (2 | 3, _) => lines[at].push(stray.into()),
        (4, _) => lines[at].reverse(),
        (5, Some(token)) => *token = stray.into(),
        (_, Some(token)) if let Ok(value) = token.parse::<i64>() => {
            *token = (value + if rng.random() { 1 } else { -1 }).to_string();
        }
        (_, Some(token)) => {
            let at = rng.random_range(0..token.len());
            token.replace_range(at..=at, ["a", "b", "c", ".", "#", "S", "2"].choose(rng).unwrap());
        }
        (_, None) => {}
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

#[test]
fn random_formats_accept_and_refuse_the_same_inputs_as_plain_predicates() {
    let mut outcomes = [0; 2];
    for seed in 0..400 {
        let mut builder = Builder { rng: Seed(seed).stream(CaseIndex(0)), names: 0, counts: Vec::new() };
        let piece = builder.block(0);
        let format = parse(&piece.text);
        for index in [3, 9, 16, 40, 41] {
            let input =
                try_case(&format, seed, index, TEN).unwrap_or_else(|error| panic!("{}\n{error}", piece.text));
            assert!(piece.accepts_whole(&input), "{}\ngenerated:\n{input}", piece.text);
            for _ in 0..if input.len() < 2000 { 25 } else { 2 } {
                let near = disturbed(&mut builder.rng, &input);
                let (ours, theirs) = (format.read(near.as_bytes()), piece.accepts_whole(&near));
                assert_eq!(ours.is_ok(), theirs, "{}\n{near}\n{:?}", piece.text, ours.err());
                outcomes[usize::from(theirs)] += usize::from(near != input);
            }
        }
    }
    println!("{} refused, {} accepted", outcomes[0], outcomes[1]);
    assert!(outcomes.iter().all(|&count| count > 5000), "{outcomes:?}");
}
