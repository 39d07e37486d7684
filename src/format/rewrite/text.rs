//! The string that is nearest to a draft's and keeps to its parts and its rule.

use super::choices::Choices;
use super::distinct::make_distinct;
use super::rewriter::Rewriter;
use crate::format::ast::{Brackets, Next, Part, Rule, Text};
use crate::format::expr::{Purpose, VarId};
use crate::format::tree::Node;
use crate::format::values::{Domain, code, to_count};
use crate::model::Interval;

pub fn nearest(rewriter: &mut Rewriter, var: VarId, text: &Text, node: Option<Node>) -> Option<Vec<i128>> {
    if let Some(word) = &text.word {
        return words(rewriter, var, text, word, node);
    }
    parts(rewriter, text, node, rewriter.ast.vars[var.0].narrowed)
}

/// A listing keeps the length within `set`, or no longer than that where there are several parts.
fn parts(
    rewriter: &mut Rewriter,
    text: &Text,
    node: Option<Node>,
    set: Option<Interval>,
) -> Option<Vec<i128>> {
    let set = set.map(|set| if text.parts.len() == 1 { set } else { Interval::new(0, set.hi) });
    let mut codes = Vec::new();
    for (position, (part, lengths)) in text.parts.iter().zip(text.lengths(&rewriter.env).ok()?).enumerate() {
        let letters = rewriter.children(rewriter.children(node).get(position).copied());

        let length = rewriter.choose(letters.len() as i128, |choices| {
            match set.and_then(|set| lengths.meet(set).nonempty()) {
                Some(set) => choices.any(set),
                None => choices.count(lengths, Purpose::Size),
            }
        });
        if let Some(ruled) = text.ruled() {
            let allowed = text.allowed_lengths(lengths).nonempty()?;
            let length = text.allowed_lengths(Interval::new(0, allowed.clamp(length))).hi;
            let length = rewriter.reserve(to_count(length))?;
            return Some(
                ruled_positions(rewriter, ruled, letters, length)?
                    .into_iter()
                    .map(|at| part.class.at(at))
                    .collect(),
            );
        }
        for at in 0..rewriter.reserve(to_count(lengths.clamp(length)))? {
            codes.push(part.class.at(rewriter.position(
                letters.get(at).copied(),
                part.class.count(),
                Choices::simple,
            )));
        }
    }
    Some(codes)
}

/// The positions in its class of the characters of a string with a rule. `length` is one that it allows.
fn ruled_positions(
    rewriter: &Rewriter,
    (rule, part): (Rule, &Part),
    letters: &[Node],
    length: usize,
) -> Option<Vec<i128>> {
    let (count, letter) = (part.class.count(), |at: usize| letters.get(at).copied());
    let mut positions = Vec::with_capacity(length);
    match rule {
        Rule::Balanced(brackets) => {
            let wanted = letters.iter().map(|&node| rewriter.first_value(Some(node)).clamp(0, count - 1));
            return Some(nearest_balanced(rewriter, brackets, wanted.collect(), length));
        }
        Rule::Palindrome => {
            let twins =
                (0..length.div_ceil(2)).map(|at| rewriter.edited([letter(at), letter(length - 1 - at)]));
            positions.extend(twins.map(|node| rewriter.position(node, count, Choices::simple)));
            positions.extend_from_within(..length / 2);
            positions[length.div_ceil(2)..].reverse();
        }
        Rule::Distinct if rewriter.is_listing() => {
            let mut left = Domain::from(Interval::new(0, count - 1));
            for _ in 0..length {
                let next = left.at(rewriter.position(None, left.count(), Choices::simple));
                left = left.without(Interval::point(next));
                positions.push(next);
            }
        }
        Rule::Distinct => {
            positions.extend((0..length).map(|at| rewriter.first_value(letter(at))));
            make_distinct(&mut positions, &Interval::new(0, count - 1).into())?;
        }
    }
    Some(positions)
}

/// The words of a draft, as far as they fit.
fn words(
    rewriter: &mut Rewriter,
    var: VarId,
    line: &Text,
    word: &Text,
    node: Option<Node>,
) -> Option<Vec<i128>> {
    let (nodes, room) = (rewriter.children(node), to_count(line.total(&rewriter.env).ok()?.hi));
    let counts = Interval::new(1, room.div_ceil(2).max(1) as i128);
    let count = rewriter.choose(nodes.len().max(1) as i128, |choices| choices.count(counts, Purpose::Size));
    let set = rewriter.ast.vars[var.0].narrowed.map(|set| Interval::new(0, set.hi));
    let mut codes = parts(rewriter, word, nodes.first().copied(), set)?;
    for at in 1..to_count(count) {
        let next = parts(rewriter, word, nodes.get(at).copied(), set)?;
        if codes.len() + 1 + next.len() <= room || rewriter.is_listing() {
            codes.push(code(' '));
            codes.extend(next);
        }
    }
    Some(codes)
}

/// The sequence of this length that follows `wanted` as far as it can, or the next one of a listing.
fn nearest_balanced(rewriter: &Rewriter, pairs: Brackets, mut wanted: Vec<i128>, length: usize) -> Vec<i128> {
    // With a bracket deleted, its partner goes too.
    if wanted.len() > length {
        let mut is_stray = vec![false; wanted.len()];
        pairs
            .unmatched(wanted.iter().copied())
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
    pairs.write(length, |at, room| {
        if !rewriter.is_listing() {
            return match wanted.get(at) {
                Some(&other) if other >= 2 * pairs.pairs => Next::Other(other - 2 * pairs.pairs),
                Some(&bracket) if bracket % 2 == 0 || room.depth == 0 => Next::Open(bracket / 2),
                _ => Next::Close,
            };
        }
        let says_yes = || rewriter.position(None, 2, Choices::any) == 0;
        if room.fits_other && ((room.depth == 0 && !room.may_open) || says_yes()) {
            Next::Other(rewriter.position(None, pairs.others, Choices::simple))
        } else if room.may_open && (room.depth == 0 || says_yes()) {
            Next::Open(rewriter.position(None, pairs.pairs, Choices::simple))
        } else {
            Next::Close
        }
    })
}
