//! Widens a string's alphabet from the letters or digits that were seen to all of their kind.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Widener;

const KINDS: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];
/// A validator that accepts these does not check the alphabet at all.
const ABSURD: &str = "~`";

static ALPHABET: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r": \[((?:[^\]\\]|\\.)+)\]").expect("it is valid"));
/// An escape, a range or one character.
static MEMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\.|.-[^\\]|.").expect("it is valid"));

impl<A: FnMut(&[u8]) -> bool> Widener<A> {
    pub(super) fn widen_alphabets(&mut self) {
        for line in 0..self.lines.len() {
            for position in 0..ALPHABET.find_iter(&self.lines[line].0).count() {
                self.widen_alphabet(line, position);
            }
        }
    }

    fn widen_alphabet(&mut self, line: usize, position: usize) -> Option<()> {
        let (before, end) = ((self.lines.clone(), self.format.clone()), self.alphabet(line, position)?.end);
        if self.loosen(line, end..end, ABSURD) {
            (self.lines, self.format) = before;
            return None;
        }
        for kind in KINDS {
            let place = self.alphabet(line, position)?;
            let is_of_kind = |member: &&str| {
                member.starts_with(|it| kind.contains(&it)) && member.ends_with(|it| kind.contains(&it))
            };
            let members = MEMBER.find_iter(&self.lines[line].0[place.clone()]).map(|member| member.as_str());
            let (seen, others): (Vec<_>, Vec<_>) = members.partition(is_of_kind);
            if !seen.is_empty() {
                let wider = format!("{}{}-{}", others.concat(), kind.start(), kind.end());
                self.loosen(line, place, &wider);
            }
        }
        Some(())
    }

    /// Where the characters of one of a line's alphabets stand.
    fn alphabet(&self, line: usize, position: usize) -> Option<Range<usize>> {
        Some(ALPHABET.captures_iter(&self.lines[line].0).nth(position)?.get(1)?.range())
    }
}
