//! Gives a pattern, some of the time, to values that the generator has drawn.
//!
//! A pattern keeps between the lowest and the highest value drawn, so a test that is meant to have small or
//! extreme values still has them. `is_allowed` tells which values the format permits.

use rand::prelude::*;

use super::grids::STREWN;
use super::strings::balance;
use super::{Frame, Make, Pair, Sequence, mixes, pick};
use crate::model::{CaseRng, Interval};

// How often each kind gets a pattern. The rest stay uniformly random, which finds most bugs.
const PATTERNED_NUMBERS: f64 = 0.45;
const PATTERNED_DISTINCT: f64 = 0.35;
const PATTERNED_TEXT: f64 = 0.53;
const PATTERNED_GRIDS: f64 = 0.15;
const PATTERNED_EDGES: f64 = 0.65;
/// How often two values of a pattern change places. Code that handles a pattern may fail where it just breaks.
const DISTURBED: f64 = 0.3;

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

pub fn numbers(rng: &mut CaseRng, items: &mut [i128], is_allowed: impl Fn(i128) -> bool) {
    if items.len() < 2 || !rng.random_bool(PATTERNED_NUMBERS) {
        return;
    }
    let pattern = mixes::DRAWN_NUMBERS.choose(rng);
    let hull =
        items.iter().map(|&item| Interval::point(item)).fold(Interval::point(items[0]), Interval::join);
    impose(rng, pattern, items, hull, |value| Some(value).filter(|&value| is_allowed(value)));
}

/// Changes only the order.
pub fn distinct(rng: &mut CaseRng, items: &mut [i128]) {
    if items.len() >= 2 && rng.random_bool(PATTERNED_DISTINCT) {
        mixes::DISTINCT.choose(rng).rearrange(rng, items);
        disturb(rng, items);
    }
}

/// The items are the codes of characters.
pub fn text(rng: &mut CaseRng, items: &mut [i128], is_allowed: impl Fn(i128) -> bool) {
    if items.len() < 2 {
        return;
    }
    let kinds = BRACKETS.map(|kind| kind.map(|bracket| i128::from(u32::from(bracket))));
    let kinds = Vec::from_iter(kinds.into_iter().filter(|kind| kind.iter().all(|&code| is_allowed(code))));
    if !kinds.is_empty() && rng.random() {
        nearly_balanced(rng, items, &kinds);
    } else if rng.random_bool(PATTERNED_TEXT) {
        let pattern = mixes::DRAWN_TEXT.choose(rng);
        // A few of the characters drawn are enough for any pattern.
        let mut letters = items[..items.len().min(64)].to_vec();
        letters.sort_unstable();
        letters.dedup();
        impose(rng, pattern, items, Interval::new(0, letters.len() as i128 - 1), |at| {
            Some(letters[at as usize])
        });
    }
}

/// The cells of a grid, row by row, as positions among the `letters` allowed.
pub fn grid(rng: &mut CaseRng, cells: usize, columns: usize, letters: i128) -> Vec<i128> {
    let pattern = if rng.random_bool(PATTERNED_GRIDS) { mixes::GRID.choose(rng) } else { &STREWN };
    pattern.fill(rng, Frame { len: cells, range: Interval::new(0, letters - 1), row: columns.max(1) })
}

/// Up to `count` edges in a pattern, or none. They may include loops and repeats.
pub fn edges(rng: &mut CaseRng, vertices: usize, count: usize) -> Vec<Pair> {
    match rng.random_bool(PATTERNED_EDGES) {
        true => mixes::GRAPH.choose(rng).make(rng, vertices, count),
        false => Vec::new(),
    }
}

/// Copies the items from `model`, and may then disturb them. That gives a word that occurs in a text or
/// nearly does, an anagram, or an array that a few steps turn into the one before.
pub fn imitate(rng: &mut CaseRng, items: &mut [i128], model: &[i128], is_allowed: impl Fn(i128) -> bool) {
    let Some(&stray) = items.choose(rng) else { return };
    let from = rng.random_range(0..=model.len().saturating_sub(items.len()));
    let copies = items.iter_mut().zip(model[from..].iter().cycle());
    copies.filter(|(_, copied)| is_allowed(**copied)).for_each(|(own, copied)| *own = *copied);
    let [here, there] = [(); 2].map(|()| rng.random_range(0..items.len()));
    match rng.random_range(0..10) {
        0 => items.shuffle(rng),
        1 => items.swap(here, there),
        2 => items.rotate_left(here),
        3 => items[here.min(there)..=here.max(there)].reverse(),
        4 => items[here] = stray,
        _ => {}
    }
}

/// A pattern that makes new values makes them within `range`. `item_for` turns each into an item, or
/// refuses it, and the item drawn then stays.
fn impose(
    rng: &mut CaseRng,
    pattern: &Sequence,
    items: &mut [i128],
    range: Interval,
    item_for: impl Fn(i128) -> Option<i128>,
) {
    if let Make::Fill(_) = pattern.how {
        let values = pattern.fill(rng, Frame { len: items.len(), range, row: items.len() });
        items.iter_mut().zip(values).for_each(|(item, value)| *item = item_for(value).unwrap_or(*item));
    } else {
        pattern.rearrange(rng, items);
    }
    disturb(rng, items);
}

fn disturb(rng: &mut CaseRng, items: &mut [i128]) {
    if rng.random_bool(DISTURBED) {
        items.swap(rng.random_range(0..items.len()), rng.random_range(0..items.len()));
    }
}

/// Balanced brackets with up to two faults. Random brackets are hardly ever near to balanced.
fn nearly_balanced(rng: &mut CaseRng, items: &mut [i128], kinds: &[[i128; 2]]) {
    let (drawn, bracket) = (pick(rng, items), pick(rng, kinds.as_flattened()));
    balance(rng, items, kinds);
    for stray in [drawn, bracket].into_iter().take(rng.random_range(0..3)) {
        let at = rng.random_range(1..items.len());
        match rng.random() {
            true => items.swap(at - 1, at),
            false => items[at] = stray,
        }
    }
}
