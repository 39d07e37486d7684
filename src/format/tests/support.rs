//! Shorthands for parsing, generating and shrinking, and an oracle that audits the shrinker.

use crate::format::{Draw, Format, GenerateError, read};
use crate::model::{CaseIndex, Seed, Size};
use crate::shrink::Candidate;
use crate::shrink::{Halt, Oracle, Stage, Suggestions};

pub const TEN: Size = Size::AtMost(10);

/// A property of the numbers of a case.
pub type Holds = fn(&[i64]) -> bool;

/// Lets a test write several lines as one, with ` / ` between them.
pub fn lines(text: &str) -> String {
    text.replace(" / ", "\n") + "\n"
}

pub fn parse(source: &str) -> Format {
    Format::parse("f.fmt", &lines(source)).unwrap_or_else(|error| panic!("{error}"))
}

/// Formats of the kinds that contests use.
pub fn contest_formats() -> impl Iterator<Item = &'static str> {
    include_str!("contest_formats.txt").trim_end().split("\n\n")
}

pub fn try_case(format: &Format, seed: u64, index: u64, size: Size) -> Result<String, GenerateError> {
    let index = CaseIndex(index);
    let mut rng = Seed(seed).stream(index);
    let draw = Draw::of_case(&mut rng, index, size);
    let case = format.generate(&mut rng, &draw)?;
    let reading = format.read_strictly(&case.input).unwrap_or_else(|error| {
        let input = String::from_utf8_lossy(&case.input);
        panic!("{}\nseed {seed}, {index:?}, size {size}:\n{input:.600}\n{error}", format.source)
    });
    assert_eq!(reading.tests, case.tests, "{}", format.source);
    Ok(reading.text)
}

/// A generated case, which has been read back strictly.
pub fn case(format: &Format, seed: u64, index: u64, size: Size) -> String {
    try_case(format, seed, index, size)
        .unwrap_or_else(|error| panic!("{}\nseed {seed}, case {index}, size {size}: {error}", format.source))
}

pub fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

pub struct Shrunk {
    pub text: String,
    pub runs: usize,
    /// The runs until the result was first seen; the others only confirmed it.
    pub runs_to_reach: usize,
}

/// Checks that every candidate is valid and new, and that every input kept is smaller.
pub struct Auditor<'a> {
    format: &'a Format,
    fails: &'a dyn Fn(&str) -> bool,
    seen: std::collections::HashSet<String>,
    last_failing: String,
    shrunk: Shrunk,
    candidates_left: usize,
}

impl Oracle for Auditor<'_> {
    fn fails(&mut self, input: &str) -> Result<bool, Halt> {
        if let Err(error) = self.format.read_strictly(input.as_bytes()) {
            panic!("{}\nan invalid candidate:\n{input}\n{error}", self.format.source);
        }
        assert!(input.len() > 1000 || self.seen.insert(input.into()), "{input} is run twice");
        self.shrunk.runs += 1;
        let fails = (self.fails)(input);
        if fails {
            input.clone_into(&mut self.last_failing);
        }
        Ok(fails)
    }

    fn keep(&mut self) {
        assert!(is_smaller(self.format, &self.last_failing, &self.shrunk.text));
        self.shrunk.text = std::mem::take(&mut self.last_failing);
        self.shrunk.runs_to_reach = self.shrunk.runs;
    }

    fn proceed(&mut self, _: Stage) -> Result<(), Halt> {
        self.candidates_left = self.candidates_left.checked_sub(1).ok_or(Halt)?;
        Ok(())
    }
}

pub fn is_smaller(format: &Format, input: &str, other: &str) -> bool {
    let candidate = |text| Candidate::new(read::read(format, text, true).unwrap());
    candidate(input).is_smaller_than(&candidate(other))
}

pub fn shrink(format: &Format, input: &str, fails: &dyn Fn(&str) -> bool) -> Shrunk {
    shrink_within(format, input, fails, None, 20_000)
}

pub fn shrink_within(
    format: &Format,
    input: &str,
    fails: &dyn Fn(&str) -> bool,
    suggestions: Option<Suggestions>,
    candidates_left: usize,
) -> Shrunk {
    let shrunk = Shrunk { text: input.into(), runs: 0, runs_to_reach: 0 };
    let mut auditor = Auditor {
        format,
        fails,
        seen: Default::default(),
        last_failing: String::new(),
        shrunk,
        candidates_left,
    };
    let outcome = format.shrink(input, &mut auditor, suggestions);
    assert!(outcome.is_ok() || auditor.candidates_left == 0);
    auditor.shrunk
}

/// Fails on about `percent` of all inputs, in no orderly way.
pub fn erratic(percent: u64) -> impl Fn(&str) -> bool {
    use std::hash::BuildHasher;
    move |input| (rustc_hash::FxBuildHasher.hash_one(input) >> 20) % 100 < percent
}

/// Shrinks with no fresh starts and no random walk, which a problem's own suggestions replace.
pub fn edit_only(format: &Format, input: &str, fails: &dyn Fn(&str) -> bool, candidates: usize) -> Shrunk {
    shrink_within(format, input, fails, Some(&|_| Box::new(std::iter::empty())), candidates)
}
