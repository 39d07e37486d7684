//! The checkers that compare two outputs, each in one linear pass.

use super::{Checker, Rejection};
use crate::judge::Settings;
use crate::model::Error;
use crate::text::{excerpt, line_number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Tokens,
    Lines,
    Exact,
    NoCase,
    /// Tokens, with numbers equal within an absolute or relative tolerance.
    Float(f64),
}

/// Where two outputs first differ: an offset into each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: usize,
    pub actual: usize,
}

impl Comparison {
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if expected == actual {
            return None;
        }
        match self {
            Self::Tokens => mismatch(tokens, expected, actual, |a, b| a == b),
            Self::NoCase => mismatch(tokens, expected, actual, <[u8]>::eq_ignore_ascii_case),
            Self::Float(tolerance) => {
                mismatch(tokens, expected, actual, |a, b| a == b || are_close(a, b, tolerance))
            }
            Self::Lines => {
                mismatch(lines, expected, actual, |a, b| a == b).map(|start| start.advanced(expected, actual))
            }
            Self::Exact => Some(Difference { expected: 0, actual: 0 }.advanced(expected, actual)),
        }
    }
}

impl Checker for Comparison {
    fn for_worker(&self) -> Box<dyn Checker> {
        Box::new(*self)
    }

    fn reject(
        &mut self,
        _: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
        _: Settings,
    ) -> Result<Option<Rejection>, Error> {
        let Some(expected) = expected else { return Ok(None) };
        let rejection =
            |at: Difference| Rejection { reason: at.describe(expected, actual), difference: Some(at) };
        Ok(self.difference(expected, actual).map(rejection))
    }

    fn advice(&self, expected: &[u8], actual: &[u8]) -> Option<String> {
        let accepts = |comparison: Self| comparison.difference(expected, actual).is_none();
        // Integers that are merely close are wrong, however large they are.
        let is_rounding = |tolerance| {
            let is_real = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
            mismatch(tokens, expected, actual, |a, b| {
                a == b || ((is_real(a) || is_real(b)) && are_close(a, b, tolerance))
            })
            .is_none()
        };
        let (difference, checker) =
            match [1e-9, 1e-6, 1e-4].into_iter().find(|&tolerance| is_rounding(tolerance)) {
                _ if accepts(Self::Tokens) => ("in white space", "tokens".into()),
                _ if accepts(Self::NoCase) => ("in letter case", "nocase".into()),
                Some(tolerance) if !matches!(self, Self::Float(_)) => {
                    ("by a rounding error", format!("float:{:e}", tolerance.max(1e-6)))
                }
                _ => return None,
            };
        Some(format!(
            "the outputs differ only {difference}; if the judge allows that, use --checker {checker}"
        ))
    }
}

impl Difference {
    /// Moves past what the outputs have in common, then back to the start of a token.
    fn advanced(self, expected: &[u8], actual: &[u8]) -> Self {
        let (expected, actual) = (&expected[self.expected..], &actual[self.actual..]);
        let mut common = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
        if [expected, actual].iter().any(|rest| rest.get(common).is_some_and(|byte| !is_space(byte))) {
            common = expected[..common].iter().rposition(is_space).map_or(0, |space| space + 1);
        }
        Self { expected: self.expected + common, actual: self.actual + common }
    }

    fn describe(self, expected: &[u8], actual: &[u8]) -> String {
        let name = |rest: &[u8]| match rest {
            [] => "the end of the output".into(),
            [b'\n', ..] => "a line end".into(),
            [b'\r', ..] => "a carriage return".into(),
            [first, ..] if is_space(first) => "white space".into(),
            _ => excerpt(tokens(rest).next().map_or(rest, |(_, token)| token), 40),
        };
        let (lines_of, at) =
            if self.actual < actual.len() { (actual, self.actual) } else { (expected, self.expected) };
        let line = line_number(lines_of, at);
        format!(
            "line {line}: expected {}, got {}",
            name(&expected[self.expected..]),
            name(&actual[self.actual..])
        )
    }
}

fn mismatch<'a, I: Iterator<Item = (usize, &'a [u8])>>(
    split: impl Fn(&'a [u8]) -> I,
    expected: &'a [u8],
    actual: &'a [u8],
    agree: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    let (mut wanted, mut given) = (split(expected), split(actual));
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some((_, a)), Some((_, b))) if agree(a, b) => {}
            (a, b) => {
                return Some(Difference {
                    expected: a.map_or(expected.len(), |a| a.0),
                    actual: b.map_or(actual.len(), |b| b.0),
                });
            }
        }
    }
}

/// The pieces between single separators, each with its offset.
fn pieces(text: &[u8], separates: fn(&u8) -> bool) -> impl Iterator<Item = (usize, &[u8])> {
    text.split(separates)
        .scan(0, |next, piece| Some((std::mem::replace(next, *next + piece.len() + 1), piece)))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    pieces(text, is_space).filter(|(_, token)| !token.is_empty())
}

fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    pieces(text.trim_ascii_end(), |&byte| byte == b'\n').map(|(at, line)| (at, line.trim_ascii_end()))
}

fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace()
}

fn are_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|number| number.is_finite());
    let (Some(expected), Some(actual)) = (number(expected), number(actual)) else { return false };
    // Reading the decimals is inexact itself: 0.500001 must be within 1e-6 of 0.5.
    (expected - actual).abs() <= (tolerance + 4.0 * f64::EPSILON) * expected.abs().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::Comparison::*;
    use super::*;

    fn detail(comparison: Comparison, expected: &str, actual: &str) -> Option<String> {
        let (expected, actual) = (expected.as_bytes(), actual.as_bytes());
        Some(comparison.difference(expected, actual)?.describe(expected, actual))
    }

    #[test]
    fn each_comparison_overlooks_just_what_it_says() {
        for (comparison, expected, actual) in [
            (Tokens, "1 2\n3\n", " 1\r\n2\t3"),
            (Lines, "1 2\n\n3\n", "1 2 \r\n \n3\n\n"),
            (NoCase, "YES\n", "yEs"),
            (Float(1e-6), "0.5 1000000 x", "0.500001 1000000.9 x"),
        ] {
            assert_eq!(detail(comparison, expected, actual), None, "{comparison:?}");
            assert!(detail(Exact, expected, actual).is_some());
        }
    }

    #[test]
    fn a_difference_is_named_with_its_line() {
        for (comparison, expected, actual, wanted) in [
            (Tokens, "-1\n", "1\n", "line 1: expected -1, got 1"),
            (Tokens, "1\n2\n", "1\n", "line 2: expected 2, got the end of the output"),
            (Tokens, "1\n", "1\n\n7\n", "line 3: expected the end of the output, got 7"),
            (Lines, "a\n\nb\n", "a\nb\n", "line 2: expected a line end, got b"),
            (Lines, "1 23 4\n", "1 24 4\n", "line 1: expected 23, got 24"),
            (Exact, "1\n", "1 \n", "line 1: expected a line end, got white space"),
            (Float(1e-6), "0.5", "0.500002", "line 1: expected 0.5, got 0.500002"),
            (Float(1e-6), "0.5", "nan", "line 1: expected 0.5, got nan"),
            (Float(1e-6), "1e400", "inf", "line 1: expected 1e400, got inf"),
        ] {
            assert_eq!(detail(comparison, expected, actual).as_deref(), Some(wanted));
        }
    }

    #[test]
    fn advice_is_given_for_case_and_rounding_but_not_for_close_integers() {
        let advice = |expected: &str, actual: &str| Tokens.advice(expected.as_bytes(), actual.as_bytes());
        assert!(advice("Yes", "YES").unwrap().ends_with("--checker nocase"));
        assert!(advice("0.333333", "0.33333333").unwrap().ends_with("--checker float:1e-6"));
        assert_eq!(advice("1000000000000", "1000000000001"), None);
        assert_eq!(advice("0.5", "0.6"), None);
    }
}
