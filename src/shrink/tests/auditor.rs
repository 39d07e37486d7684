//! Shorthands for shrinking, with an oracle that audits the shrinker.

use crate::edit::Candidate;
use crate::format::Format;
use crate::shrink::{Halt, Oracle, Stage, Suggestions};

/// No shrinking in a test needs more.
pub const CANDIDATES: usize = 20_000;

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
    /// Shrinking is stopped when it reaches this input.
    goal: Option<&'a str>,
}

impl Oracle for Auditor<'_> {
    fn fails(&mut self, input: &str) -> Result<bool, Halt> {
        if let Err(error) = self.format.read_strictly(input.as_bytes()) {
            panic!("an invalid candidate:\n{input}\n{error}");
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
        if self.goal == Some(&self.shrunk.text) {
            return Err(Halt);
        }
        self.candidates_left = self.candidates_left.checked_sub(1).ok_or(Halt)?;
        Ok(())
    }
}

pub fn is_smaller(format: &Format, input: &str, other: &str) -> bool {
    let candidate = |text| Candidate::read(format, text).unwrap();
    candidate(input).is_smaller_than(&candidate(other))
}

pub fn shrink(format: &Format, input: &str, fails: &dyn Fn(&str) -> bool) -> Shrunk {
    shrink_within(format, input, fails, None, CANDIDATES)
}

pub fn shrink_within(
    format: &Format,
    input: &str,
    fails: &dyn Fn(&str) -> bool,
    suggestions: Option<Suggestions>,
    candidates_left: usize,
) -> Shrunk {
    shrink_towards(format, input, fails, suggestions, candidates_left, None)
}

/// Stops at `goal`. Most of a shrinker's runs come after the minimum, and only confirm it.
pub fn shrink_towards(
    format: &Format,
    input: &str,
    fails: &dyn Fn(&str) -> bool,
    suggestions: Option<Suggestions>,
    candidates_left: usize,
    goal: Option<&str>,
) -> Shrunk {
    let shrunk = Shrunk { text: input.into(), runs: 0, runs_to_reach: 0 };
    let (seen, last_failing) = Default::default();
    let mut auditor = Auditor { format, fails, seen, last_failing, shrunk, candidates_left, goal };
    let outcome = crate::shrink::shrink(format, input, &mut auditor, suggestions);
    assert!(outcome.is_ok() || auditor.candidates_left == 0 || goal == Some(&auditor.shrunk.text));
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
