//! What the suggestions of both problems share: packing tests, and short sequences of small ones.

use std::iter;

use rand::prelude::*;

use crate::model::{CaseIndex, Seed};

const TESTS_IN_A_SUGGESTION: usize = 20;

/// Bounds the tests that each family of sequences holds in all, however long the sequences are.
const TESTS_IN_A_FAMILY: usize = 4_000;

/// Every ordered couple of this many of the smallest tests is tried.
const COUPLED: usize = 20;

/// Groups the tests in order, since one run of a program costs far more than one small test.
pub fn packed<T>(mut tests: impl Iterator<Item = T>) -> impl Iterator<Item = Vec<T>> {
    iter::from_fn(move || {
        let pack: Vec<T> = tests.by_ref().take(TESTS_IN_A_SUGGESTION).collect();
        (!pack.is_empty()).then_some(pack)
    })
}

/// Sequences as long as `best` (two tests or more) that come before it by `order`, ascending.
/// `pool` holds the tests to make them of, smallest first.
pub fn smaller_sequences<T: Clone + PartialEq, K: Ord>(
    best: &[T],
    pool: &[T],
    order: impl Fn(&[T]) -> K,
) -> Vec<Vec<T>> {
    let length = best.len();
    let share = |most: usize| most.min(TESTS_IN_A_FAMILY / length).max(1);

    let repeats = pool.iter().map(|test| vec![test.clone(); length]);
    let smallest = &pool[..COUPLED.min(pool.len())];
    let couples = smallest.iter().flat_map(|first| {
        smallest.iter().map(move |second| {
            let mut sequence = vec![pool[0].clone(); length - 2];
            sequence.extend([first.clone(), second.clone()]);
            sequence
        })
    });
    let substitutions = pool.iter().flat_map(|test| {
        (0..length).map(move |position| {
            let mut sequence = best.to_vec();
            sequence[position] = test.clone();
            sequence
        })
    });
    let mut rng = Seed(0).stream(CaseIndex(0));
    let mixtures = iter::repeat_with(|| {
        let picks = (0..length).map(|_| favouring_the_first(&mut rng, pool).clone());
        picks.collect()
    });

    let bar = order(best);
    let mut sequences: Vec<Vec<T>> = (repeats.take(share(100)))
        .chain(couples.take(share(COUPLED * COUPLED)))
        .chain(substitutions.take(share(300)))
        .chain(mixtures.take(share(400)))
        .filter(|sequence| order(sequence) < bar)
        .collect();
    sequences.sort_by_cached_key(|sequence| order(sequence));
    sequences.dedup();
    sequences
}

fn favouring_the_first<'a, T>(rng: &mut impl Rng, pool: &'a [T]) -> &'a T {
    let reach = 64_usize << rng.random_range(0..=8_u32);
    &pool[rng.random_range(0..reach.min(pool.len()))]
}
