//! Balanced brackets. Each is its position in a class: an even one opens, and the next closes it.
//! Characters that are no brackets may follow them in the class, and may stand anywhere.

use crate::format::values::{Domain, character, code};

/// How many pairs of brackets a class has, and how many other characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brackets {
    pub pairs: i128,
    pub others: i128,
}

/// What may come next in a sequence that is being written.
#[derive(Clone, Copy)]
pub struct Room {
    pub depth: usize,
    pub may_open: bool,
    pub fits_other: bool,
}

pub enum Next {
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
    pub fn write(self, length: usize, mut next: impl FnMut(usize, Room) -> Next) -> Vec<i128> {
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
}
