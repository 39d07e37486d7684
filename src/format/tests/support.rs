//! Shorthands for parsing, generating and shrinking, and an oracle that audits the shrinker.

use crate::format::{Draw, Format, GenerateError};
use crate::model::{CaseIndex, Seed, Size};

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
        panic!("{}\nseed {seed}, {index:?}, size {size}:\n{input:.600}\n{error}", format.source())
    });
    assert_eq!(reading.tests, case.tests, "{}", format.source());
    Ok(reading.text)
}

/// A generated case, which has been read back strictly.
pub fn case(format: &Format, seed: u64, index: u64, size: Size) -> String {
    try_case(format, seed, index, size).unwrap_or_else(|error| {
        panic!("{}\nseed {seed}, case {index}, size {size}: {error}", format.source())
    })
}

pub fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}
