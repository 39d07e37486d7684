//! Rearranges the elements of an array or a string into the shapes that random order never makes.

use rand::prelude::*;

use super::style::pick;
use crate::format::domain::{Domain, code};
use crate::model::CaseRng;

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

/// Strings of brackets are often balanced or nearly so, which random ones hardly ever are.
pub fn arrange_text(rng: &mut CaseRng, items: &mut [i128], class: &Domain) {
    let kinds = BRACKETS.iter().filter(|kind| kind.iter().all(|&bracket| class.holds(bracket)));
    let kinds: Vec<[i128; 2]> = kinds.map(|kind| kind.map(code)).collect();
    if kinds.is_empty() || items.len() < 2 || rng.random() {
        return arrange(rng, items, true, true);
    }
    balance(rng, items, &kinds);
    for _ in 0..rng.random_range(0..3) {
        let at = rng.random_range(1..items.len());
        match rng.random() {
            true => items.swap(at - 1, at),
            false => items[at] = class.at(rng.random_range(0..class.count())),
        }
    }
}

pub fn arrange(rng: &mut CaseRng, items: &mut [i128], may_repeat: bool, is_text: bool) {
    if items.len() < 2 {
        return;
    }
    // Order matters more to numbers, and repetition more to strings.
    let is_patterned = rng.random_bool(if is_text { 0.45 } else { 0.35 });
    if !is_patterned {
        return;
    }
    if may_repeat && rng.random_bool(if is_text { 0.85 } else { 0.3 }) {
        repeat(rng, items, is_text);
    } else {
        order(rng, items);
    }
    if rng.random_bool(0.3) {
        items.swap(rng.random_range(0..items.len()), rng.random_range(0..items.len()));
    }
}

/// Copies the items from `model`, and may then disturb them: a pattern that occurs in its text or
/// nearly does, an anagram, or an array that a few steps turn into the one before.
pub fn imitate(rng: &mut CaseRng, items: &mut [i128], model: &[i128], domain: &Domain) {
    let Some(&stray) = items.choose(rng) else { return };
    let from = rng.random_range(0..=model.len().saturating_sub(items.len()));
    let copies = items.iter_mut().zip(model[from..].iter().cycle());
    copies.filter(|(_, copied)| domain.contains(**copied)).for_each(|(own, copied)| *own = *copied);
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

fn order(rng: &mut CaseRng, items: &mut [i128]) {
    let middle = rng.random_range(0..items.len());
    match rng.random_range(0..6) {
        0 | 1 => items.sort_unstable(),
        2 | 3 => items.sort_unstable_by(|a, b| b.cmp(a)),
        4 => {
            // The items rise and then fall.
            items[..middle].sort_unstable();
            items[middle..].sort_unstable_by(|a, b| b.cmp(a));
        }
        _ => {
            items.sort_unstable();
            items.rotate_left(middle);
        }
    }
}

fn repeat(rng: &mut CaseRng, items: &mut [i128], is_text: bool) {
    let length = items.len();
    match rng.random_range(0..if is_text { 7 } else { 5 }) {
        0..3 => {
            let longest = if rng.random() { 3 } else { length.div_ceil(2) };
            let period = rng.random_range(1..=longest);
            let stray = items[length - 1];
            (period..length).for_each(|at| items[at] = items[at - period]);
            if rng.random_bool(0.4) {
                items[rng.random_range(0..length)] = stray;
            }
        }
        3 => (0..length / 2).for_each(|at| items[length - 1 - at] = items[at]),
        4 => (1..length).filter(|_| rng.random_bool(0.7)).for_each(|at| items[at] = items[at - 1]),
        5 => self_similar(rng, items),
        _ => {
            let ends =
                items.iter().fold([i128::MAX, i128::MIN], |[lo, hi], &item| [lo.min(item), hi.max(item)]);
            balance(rng, items, &[ends]);
        }
    }
}

/// Copies prefixes, so that borders nest as they do in the worst cases of string matching.
fn self_similar(rng: &mut CaseRng, items: &mut [i128]) {
    let mut done = rng.random_range(1..=2);
    while done < items.len() {
        let copied = rng.random_range(1..=done).min(items.len() - done);
        items.copy_within(..copied, done);
        done += copied + rng.random_range(0..=1);
    }
}

/// A balanced sequence of brackets, each kind given as its opening and its closing item.
fn balance(rng: &mut CaseRng, items: &mut [i128], kinds: &[[i128; 2]]) {
    let (mut owed, length) = (Vec::new(), items.len());
    for (at, item) in items.iter_mut().enumerate() {
        let may_open = owed.len() + 2 <= length - at;
        *item = owed.pop_if(|_| !may_open || rng.random()).unwrap_or_else(|| {
            let [open, close] = pick(rng, kinds);
            owed.push(close);
            open
        });
    }
}
