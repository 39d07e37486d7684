//! Balanced brackets. Each is its position in a class: an even one opens, and the next closes it.
//! Characters that are no brackets may follow them in the class, and may stand anywhere.

use rand::prelude::*;

use crate::format::domain::character;
use crate::format::generate::draw::Extreme;
use crate::format::prelude::*;
use crate::model::CaseRng;

/// How many pairs of brackets a class has, and how many other characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brackets {
    pairs: i128,
    pub others: i128,
}

/// What may come next in a sequence that is being written.
#[derive(Clone, Copy)]
struct Room {
    depth: usize,
    may_open: bool,
    fits_other: bool,
}

enum Next {
    /// The bracket of this pair.
    Open(i128),
    Close,
    /// The character of this position among those that are no brackets.
    Other(i128),
}

impl Brackets {
    /// Any two characters can be a pair, as in `[LR]`. But those after the last real bracket are no brackets.
    /// `None` where a bracket is left without a partner.
    pub fn of(class: &Domain) -> Option<Self> {
        let real = "()[]{}<>".chars().filter(|&c| class.holds(c));
        let after_real = real.map(|c| class.position(code(c)) + 1).max();
        let has_letter_among_them =
            (0..after_real.unwrap_or(0)).any(|at| character(class.at(at)).is_alphanumeric());
        let brackets = after_real.unwrap_or(class.count());
        (brackets % 2 == 0 && !has_letter_among_them)
            .then_some(Self { pairs: brackets / 2, others: class.count() - brackets })
    }

    /// The places of the brackets that nothing matches: the closing ones, and then the opening ones.
    pub fn unmatched(self, positions: impl Iterator<Item = i128>) -> Vec<usize> {
        let (mut open, mut strays) = (Vec::new(), Vec::new());
        for (at, bracket) in positions.enumerate().filter(|&(_, position)| position < 2 * self.pairs) {
            if bracket % 2 == 0 {
                open.push((at, bracket));
            } else if open.pop_if(|(_, opener)| *opener + 1 == bracket).is_none() {
                strays.push(at);
            }
        }
        strays.into_iter().chain(open.into_iter().map(|(at, _)| at)).collect()
    }

    /// `next` is overruled where it would leave the sequence unbalanced. Brackets alone need an even length.
    fn write(self, length: usize, mut next: impl FnMut(usize, Room) -> Next) -> Vec<i128> {
        let mut owed = Vec::new();
        let position = |at: usize| {
            let (depth, spare) = (owed.len(), length - at - owed.len());
            let room = Room { depth, may_open: spare >= 2, fits_other: spare >= 1 && self.others > 0 };
            let pair = match next(at, room) {
                Next::Other(other) if room.fits_other => return 2 * self.pairs + other,
                Next::Open(pair) if room.may_open => pair,
                _ if depth == 0 && room.may_open => 0,
                _ => return owed.pop().unwrap_or(2 * self.pairs),
            };
            owed.push(2 * pair + 1);
            2 * pair
        };
        (0..length).map(position).collect()
    }

    /// Brackets, and anything from a few other characters among them to nothing else.
    pub fn random(
        self,
        rng: &mut CaseRng,
        length: usize,
        style: &ValueStyle,
        extreme: Option<Extreme>,
    ) -> Vec<i128> {
        if self.others == 0 {
            return self.random_brackets(rng, length, style, extreme);
        }
        let count = 2 * if extreme.is_some() { length / 4 } else { rng.random_range(0..=length / 2) };
        let mut brackets = self.random_brackets(rng, count, style, extreme).into_iter();
        // The others are scattered, or stand together in the middle, which in a nest is its deepest place.
        let is_scattered =
            if extreme.is_some() { extreme != Some(Extreme::Ordered) } else { rng.random_bool(0.8) };
        let position = |at: usize| {
            let is_bracket = match is_scattered {
                true => rng.random_range(0..length - at) < brackets.len(),
                false => at < count / 2 || length - at <= count / 2,
            };
            let bracket = if is_bracket { brackets.next() } else { None };
            bracket.unwrap_or_else(|| 2 * self.pairs + style.letter(rng, self.others))
        };
        (0..length).map(position).collect()
    }

    /// One deep nest, pairs side by side, hills of one height, one pair around all the rest, or any sequence.
    fn random_brackets(
        self,
        rng: &mut CaseRng,
        length: usize,
        style: &ValueStyle,
        extreme: Option<Extreme>,
    ) -> Vec<i128> {
        let shape = match extreme {
            Some(Extreme::Highest | Extreme::Ordered) => 0,
            Some(Extreme::Lowest) => 1,
            Some(Extreme::Random) => 9,
            _ => rng.random_range(0..12),
        };
        let height = rng.random_range(1..=length / 2 + 1) >> rng.random_range(0..3);
        self.write(length, |at, Room { depth, .. }| {
            let left = (length - at) as u64;
            let opens = match shape {
                0 => true,
                1 => false,
                2 => (at / height.max(1)).is_multiple_of(2),
                3 => depth <= height,
                4 => depth < 2 || rng.random(),
                5 => depth < 3 && rng.random(),
                // With these odds, every sequence is as likely as any other.
                _ => {
                    rng.random_range(0..2 * left * (depth as u64 + 1))
                        >= depth as u64 * (left + depth as u64 + 2)
                }
            };
            if opens || depth == 0 { Next::Open(style.letter(rng, self.pairs)) } else { Next::Close }
        })
    }

    /// The sequence of this length that follows `wanted` as far as it can, or the next one of a listing.
    pub fn nearest(self, rewriter: &Rewriter, mut wanted: Vec<i128>, length: usize) -> Vec<i128> {
        // With a bracket deleted, its partner goes too.
        if wanted.len() > length {
            let mut is_stray = vec![false; wanted.len()];
            self.unmatched(wanted.iter().copied())
                .into_iter()
                .take(wanted.len() - length)
                .for_each(|at| is_stray[at] = true);
            wanted = wanted
                .into_iter()
                .zip(is_stray)
                .filter(|(_, is_stray)| !is_stray)
                .map(|(bracket, _)| bracket)
                .collect();
        }
        self.write(length, |at, room| {
            if !rewriter.is_listing() {
                return match wanted.get(at) {
                    Some(&other) if other >= 2 * self.pairs => Next::Other(other - 2 * self.pairs),
                    Some(&bracket) if bracket % 2 == 0 || room.depth == 0 => Next::Open(bracket / 2),
                    _ => Next::Close,
                };
            }
            let says_yes = || rewriter.position(None, 2, Choices::any) == 0;
            if room.fits_other && ((room.depth == 0 && !room.may_open) || says_yes()) {
                Next::Other(rewriter.position(None, self.others, Choices::simple))
            } else if room.may_open && (room.depth == 0 || says_yes()) {
                Next::Open(rewriter.position(None, self.pairs, Choices::simple))
            } else {
                Next::Close
            }
        })
    }
}
