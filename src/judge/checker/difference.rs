//! Where two outputs first differ, and how to say so in a line.

use super::compare::{is_space, tokens};
use crate::text::{line_number, shorten, visible};

/// Of a long token, this many characters are shown on each side of the difference.
const CONTEXT: usize = 20;

/// An offset into each output: that of the first token that differs, or of the white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: usize,
    pub actual: usize,
}

impl Difference {
    /// Moves past what the outputs have in common, then back to the start of a token.
    pub(super) fn advanced(self, expected: &[u8], actual: &[u8]) -> Self {
        let mut common = self.common_bytes(expected, actual);
        let (expected, actual) = (&expected[self.expected..], &actual[self.actual..]);
        if [expected, actual].iter().any(|rest| rest.get(common).is_some_and(|byte| !is_space(byte))) {
            common = expected[..common].iter().rposition(is_space).map_or(0, |space| space + 1);
        }
        Self { expected: self.expected + common, actual: self.actual + common }
    }

    /// How far the outputs still agree from here, in whole characters.
    pub fn common_bytes(self, expected: &[u8], actual: &[u8]) -> usize {
        let (expected, actual) = (&expected[self.expected..], &actual[self.actual..]);
        let common = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
        str::from_utf8(&expected[..common]).map_or_else(|error| error.valid_up_to(), str::len)
    }

    pub(super) fn describe(self, expected: &[u8], actual: &[u8]) -> String {
        let common = self.common_bytes(expected, actual);
        let (lines_of, at) =
            if self.actual < actual.len() { (actual, self.actual) } else { (expected, self.expected) };
        let (expected, actual) =
            (name(&expected[self.expected..], common), name(&actual[self.actual..], common));
        let place =
            if common > CONTEXT { format!(", after {common} equal characters") } else { String::new() };
        format!("line {}{place}: expected {expected}, got {actual}", line_number(lines_of, at))
    }
}

/// What `rest` starts with. A long token is cut around its first `common` bytes.
fn name(rest: &[u8], common: usize) -> String {
    let token = match rest {
        [] => return "the end of the output".into(),
        [b'\n', ..] => return "a line end".into(),
        [b'\r', ..] => return "a carriage return".into(),
        [first, ..] if is_space(first) => return "white space".into(),
        _ => tokens(rest).next().map_or(rest, |(_, token)| token),
    };
    let (same, differing) = token.split_at(common.min(token.len()));
    let same = String::from_utf8_lossy(same);
    let same = match same.char_indices().rev().nth(CONTEXT) {
        Some((cut, character)) => format!("…{}", &same[cut + character.len_utf8()..]),
        None => same.into(),
    };
    let differing = visible(&differing[..differing.len().min(8 * CONTEXT)]);
    // A letter of another alphabet can look just like the one that was expected.
    let code = differing.chars().next().filter(|first| !first.is_ascii());
    let code = code.map_or(String::new(), |first| format!(" ({first} is U+{:04X})", u32::from(first)));
    format!("{}{}{code}", visible(same.as_bytes()), shorten(&differing, 2 * CONTEXT - same.chars().count()))
}
