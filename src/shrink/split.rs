//! Takes some of the tests of an input, as a valid input of their own.

use std::ops::Range;

use super::Candidate;
use crate::format::rewrite;
use crate::format::{Format, read};

/// The input with only its first tests, where the format has tests and allows so few.
pub fn first_tests(format: &Format, input: &str, count: usize) -> Option<String> {
    let candidate = Candidate::new(read::read(format, input, true).ok()?);
    let tests = candidate.dimension_of(candidate.tree().tests?)?;
    let kept = count.max(tests.positions - tests.spare);
    (kept < tests.positions).then(|| only(format, &candidate, 0..kept))?
}

/// Each test of an input that has several. Where the format demands more than one, the simplest are added.
pub fn single_tests<'f>(format: &'f Format, input: &str) -> impl Iterator<Item = String> + use<'f> {
    let candidate = read::read(format, input, true).ok().map(Candidate::new);
    candidate.into_iter().flat_map(move |candidate| {
        let tests = candidate.tree().tests.and_then(|tests| candidate.dimension_of(tests));
        let count = tests.filter(|tests| tests.positions > 1).map_or(0, |tests| tests.positions);
        (0..count).filter_map(move |test| only(format, &candidate, test..test + 1))
    })
}

pub fn single_test(format: &Format, input: &str, position: usize) -> Option<String> {
    only(format, &Candidate::new(read::read(format, input, true).ok()?), position..position + 1)
}

fn only(format: &Format, candidate: &Candidate, kept: Range<usize>) -> Option<String> {
    let tests = candidate.dimension_of(candidate.tree().tests?)?;
    let mut draft = candidate.draft();
    tests.cut(&mut draft, &Vec::from_iter((0..tests.positions).map(|test| !kept.contains(&test))));
    Some(read::read(format, &rewrite::rewrite(format, &draft)?, false).ok()?.text)
}
