//! `balanced`, `palindrome` and `distinct`: a rule on all the characters of a string.

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::brackets::Brackets;
use super::{Part, Text};
use crate::format::constructs::array::make_distinct;
use crate::format::domain::character;
use crate::format::prelude::*;
use crate::patterns::drawn;

pub const SPELLINGS: [&str; 3] = ["balanced", "palindrome", "distinct"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Balanced(Brackets),
    Palindrome,
    Distinct,
}

impl Parser<'_> {
    /// Parses the rule that may follow a string. After an array, `distinct` is about whole strings instead.
    pub fn rule(&mut self, parts: &[Part], is_element: bool) -> syntax::Result<Option<Rule>> {
        let start = self.here();
        let allowed = &SPELLINGS[..if is_element { 2 } else { 3 }];
        let Some(&word) = allowed.iter().find(|word| self.eat_word(word)) else {
            return self.refuse_misspelt(allowed).map(|()| None);
        };
        let error = |message: String| Diagnostic::new(self.since(start), message);
        match (parts, word) {
            ([part], _) if part.class.holds(' ') => Err(error(format!("a `{word}` string cannot hold a space"))),
            ([part], "balanced") => Brackets::of(&part.class).map(|it| Some(Rule::Balanced(it))).ok_or_else(|| {
                error("`balanced` takes the brackets of its class in pairs, and one is left over".into())
                    .hint("put each opening bracket before its closing one, and other characters last: `[()\\[\\]a-z]`")
            }),
            ([_], "palindrome") => Ok(Some(Rule::Palindrome)),
            ([_], _) => Ok(Some(Rule::Distinct)),
            _ => Err(error(format!("a `{word}` string has one class and one length"))),
        }
    }
}

impl Text {
    /// The rule, and the only part of a string that has one.
    pub(super) fn ruled(&self) -> Option<(Rule, &Part)> {
        self.rule.zip(self.parts.first())
    }

    /// Moves the ends of a range of lengths in to those that the rule allows.
    pub fn allowed_lengths(&self, lengths: Interval) -> Interval {
        match self.ruled() {
            Some((Rule::Balanced(Brackets { others: 0, .. }), _)) => {
                Interval::new(lengths.lo.saturating_add(lengths.lo & 1), lengths.hi & !1)
            }
            Some((Rule::Distinct, part)) => Interval::new(lengths.lo, lengths.hi.min(part.class.count())),
            Some((Rule::Balanced(_) | Rule::Palindrome, _)) | None => lengths,
        }
    }
}

impl Rule {
    /// Why a length may be impossible, as the end of a message.
    pub(super) fn on_lengths(self) -> &'static str {
        match self {
            Self::Balanced(Brackets { others: 0, .. }) => ", since balanced brackets come in pairs",
            Self::Distinct => ", since its class has too few characters",
            Self::Balanced(_) | Self::Palindrome => "",
        }
    }

    /// What is wrong with a string of the class, if anything.
    pub(super) fn broken(self, codes: &[i128], class: &Domain) -> Option<String> {
        match self {
            Self::Balanced(brackets) => {
                brackets.unmatched(codes.iter().map(|&code| class.position(code))).first().map(|&at| {
                    format!(
                        "is not balanced: nothing matches the `{}` at position {}",
                        character(codes[at]),
                        at + 1
                    )
                })
            }
            Self::Palindrome => codes.iter().zip(codes.iter().rev()).position(|(a, b)| a != b).map(|at| {
                format!("is no palindrome: its characters {} and {} differ", at + 1, codes.len() - at)
            }),
            Self::Distinct => {
                let mut seen = FxHashSet::default();
                let repeat = codes.iter().find(|&&code| !seen.insert(code))?;
                Some(format!("holds `{}` twice, but its characters must be distinct", character(*repeat)))
            }
        }
    }
}

impl<'f> Generator<'f> {
    /// Makes drawn characters keep to a rule. Their number is one that it allows.
    pub(super) fn impose(
        &mut self,
        var: VarId,
        (rule, part): (Rule, &Part),
        codes: &mut [i128],
        rest: &'f [Step],
    ) {
        let (class, len) = (&part.class, codes.len());
        match rule {
            Rule::Balanced(brackets) => {
                let style = self.style(var, false);
                let extreme = self.draw.extreme().filter(|_| !self.is_uniform);
                let positions = brackets.random(self.rng, len, &style, extreme);
                codes.iter_mut().zip(positions).for_each(|(code, position)| *code = class.at(position));
            }
            Rule::Palindrome => {
                if self.is_counted(var) {
                    self.fit_counts(var, codes, class, rest);
                    pair_up(codes);
                    codes[..len / 2].shuffle(self.rng);
                }
                (0..len / 2).for_each(|at| codes[len - 1 - at] = codes[at]);
            }
            Rule::Distinct => {
                // The first letters alone give strings that share their characters.
                let letters =
                    if self.is_uniform || self.rng.random() { to_count(class.count()) } else { len };
                let positions = rand::seq::index::sample(self.rng, letters, len);
                codes
                    .iter_mut()
                    .zip(positions)
                    .for_each(|(code, position)| *code = class.at(position as i128));
                drawn::distinct(self.rng, codes);
            }
        }
    }
}

/// Puts one of each two equal characters in the first half, and one that has no twin in the middle.
fn pair_up(codes: &mut [i128]) {
    codes.sort_unstable();
    let (mut half, mut single) = (Vec::new(), Vec::new());
    for pair in codes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(2)) {
        (if pair.len() == 2 { &mut half } else { &mut single }).push(pair[0]);
    }
    codes.iter_mut().zip(half.into_iter().chain(single)).for_each(|(code, paired)| *code = paired);
}

impl Rewriter<'_> {
    /// The positions in its class of the characters of a string with a rule. `length` is one that it allows.
    pub(super) fn ruled(
        &self,
        (rule, part): (Rule, &Part),
        letters: &[Node],
        length: usize,
    ) -> Option<Vec<i128>> {
        let (count, letter) = (part.class.count(), |at: usize| letters.get(at).copied());
        let mut positions = Vec::with_capacity(length);
        match rule {
            Rule::Balanced(brackets) => {
                let wanted = letters.iter().map(|&node| self.first_value(Some(node)).clamp(0, count - 1));
                return Some(brackets.nearest(self, wanted.collect(), length));
            }
            Rule::Palindrome => {
                let twins =
                    (0..length.div_ceil(2)).map(|at| self.edited([letter(at), letter(length - 1 - at)]));
                positions.extend(twins.map(|node| self.position(node, count, Choices::simple)));
                positions.extend_from_within(..length / 2);
                positions[length.div_ceil(2)..].reverse();
            }
            Rule::Distinct if self.is_listing() => {
                let mut left = Domain::from(Interval::new(0, count - 1));
                for _ in 0..length {
                    let next = left.at(self.position(None, left.count(), Choices::simple));
                    left = left.without(Interval::point(next));
                    positions.push(next);
                }
            }
            Rule::Distinct => {
                positions.extend((0..length).map(|at| self.first_value(letter(at))));
                make_distinct(&mut positions, &Interval::new(0, count - 1).into())?;
            }
        }
        Some(positions)
    }
}
