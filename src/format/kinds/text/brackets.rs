//! Balanced brackets. Each is its position in a class: an even one opens, and the next closes it.

use rand::prelude::*;

use crate::format::generate::draw::Extreme;
use crate::format::prelude::*;
use crate::model::CaseRng;

/// The places of the brackets that nothing matches: the closing ones, and then the opening ones.
pub fn unmatched(brackets: impl Iterator<Item = i128>) -> Vec<usize> {
    let (mut open, mut strays) = (Vec::new(), Vec::new());
    for (at, bracket) in brackets.enumerate() {
        if bracket % 2 == 0 {
            open.push((at, bracket));
        } else if open.pop_if(|(_, opener)| *opener + 1 == bracket).is_none() {
            strays.push(at);
        }
    }
    strays.into_iter().chain(open.into_iter().map(|(at, _)| at)).collect()
}

/// What may come next in a sequence that is being written.
#[derive(Clone, Copy)]
struct Room {
    depth: usize,
    may_open: bool,
}

/// A sequence of an even length. `next` gives the kind of bracket to open, or none to close one. It is
/// overruled where that would leave the sequence unbalanced.
fn write(length: usize, mut next: impl FnMut(usize, Room) -> Option<i128>) -> Vec<i128> {
    let mut owed = Vec::new();
    let bracket = |at: usize| {
        let room = Room { depth: owed.len(), may_open: owed.len() + 2 <= length - at };
        let kind = next(at, room);
        owed.pop_if(|_| kind.is_none() || !room.may_open).unwrap_or_else(|| {
            let opener = 2 * kind.unwrap_or(0);
            owed.push(opener + 1);
            opener
        })
    };
    (0..length).map(bracket).collect()
}

/// One deep nest, pairs side by side, hills of one height, one pair around all the rest, or any sequence.
pub fn random(
    rng: &mut CaseRng,
    length: usize,
    (style, kinds): (&ValueStyle, i128),
    extreme: Option<Extreme>,
) -> Vec<i128> {
    let shape = match extreme {
        Some(Extreme::Highest | Extreme::Ordered) => 0,
        Some(Extreme::Lowest) => 1,
        Some(Extreme::Random) => 9,
        _ => rng.random_range(0..12),
    };
    let height = rng.random_range(1..=length / 2 + 1) >> rng.random_range(0..3);
    write(length, |at, Room { depth, .. }| {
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
                rng.random_range(0..2 * left * (depth as u64 + 1)) >= depth as u64 * (left + depth as u64 + 2)
            }
        };
        (opens || depth == 0).then(|| style.letter(rng, kinds))
    })
}

/// The sequence of this length that follows `wanted` as far as it can, or the next one of a listing.
pub fn nearest(rewriter: &Rewriter, mut wanted: Vec<i128>, length: usize, kinds: i128) -> Vec<i128> {
    // With a bracket deleted, its partner goes too.
    if wanted.len() > length {
        let mut is_stray = vec![false; wanted.len()];
        unmatched(wanted.iter().copied())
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
    write(length, |at, room| {
        if !rewriter.is_listing() {
            return wanted
                .get(at)
                .filter(|&&bracket| bracket % 2 == 0 || room.depth == 0)
                .map(|bracket| bracket / 2);
        }
        let opens = room.may_open && (room.depth == 0 || rewriter.position(None, 2, Choices::any) == 0);
        opens.then(|| rewriter.position(None, kinds, Choices::simple))
    })
}
