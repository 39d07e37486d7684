//! Leaves a local minimum by a random walk over failing inputs of its length, in search of one
//! from which something can be deleted.

use std::rc::Rc;

use rand::prelude::*;

use super::passes::{by_appearance, related_values};
use super::tuning::{SMALL, STEPS_A_RUN};
use super::{Halt, Shrinker, Stage, fingerprint};
use crate::edit::{Candidate, Dimension, mask, permuted, removals};
use crate::format::Draft;
use crate::format::tree::Atom;
use crate::model::{CaseIndex, CaseRng, Seed};

impl Shrinker<'_> {
    /// Returns whether the best input has improved.
    pub fn random_walk(&mut self) -> Result<bool, Halt> {
        let best = Rc::clone(&self.best);
        let mut runs = if best.values() <= SMALL { self.search_runs() } else { 0 };
        let mut rng = Seed(fingerprint(&best.reading.text)).stream(CaseIndex(0));
        for _ in 0..STEPS_A_RUN * runs {
            if runs == 0 || !Rc::ptr_eq(&self.best, &best) {
                break;
            }
            self.proceed(Stage::Polishing)?;
            let base = self.current();
            let Some(next) = step(&mut rng, &base).and_then(|draft| self.write(&draft)) else { continue };
            if next.values() <= base.values() && self.is_new(&next.reading.text) {
                runs -= 1;
                if self.oracle.fails(&next.reading.text)? {
                    self.accept(next);
                }
            }
        }
        self.current = Rc::clone(&self.best);
        Ok(!Rc::ptr_eq(&self.best, &best))
    }
}

fn step<'s>(rng: &mut CaseRng, base: &'s Candidate) -> Option<Draft<'s>> {
    let (draft, changes) = match rng.random_range(0..12) {
        0..5 => {
            let dimension = base.dimensions().iter().filter(|dimension| dimension.spare > 0).choose(rng)?;
            let position = rng.random_range(0..dimension.positions);
            let ways = removals(base, dimension, mask(dimension.positions, position..position + 1));
            (ways.into_iter().choose(rng)?, rng.random_range(0..=2))
        }
        5 | 6 => {
            let dimension = base.dimensions().choose(rng)?;
            (permuted(base, dimension, &order(rng, dimension)), 0)
        }
        7 | 8 => (by_appearance(base, related_values(base).choose(rng)?), 0),
        _ => (base.draft(), rng.random_range(1..=2)),
    };
    let atoms: Vec<_> = base.free_atoms().collect();
    let changes = (0..changes).filter_map(|_| {
        let (&(id, atom), &(_, other)) = (atoms.choose(rng)?, atoms.choose(rng)?);
        Some((id, changed(rng, atom, other)))
    });
    Some(draft.with(changes))
}

fn order(rng: &mut CaseRng, dimension: &Dimension) -> Vec<usize> {
    let mut order: Vec<usize> = (0..dimension.positions).collect();
    match rng.random_range(0..3) {
        0 => order.reverse(),
        1 => order.shuffle(rng),
        _ => order.swap(rng.random_range(0..dimension.positions), rng.random_range(0..dimension.positions)),
    }
    order
}

fn changed(rng: &mut CaseRng, atom: Atom, other: Atom) -> i128 {
    let value = match rng.random_range(0..4) {
        0 => atom.value.saturating_add(if rng.random() { atom.step() } else { -atom.step() }),
        1 => other.value,
        2 => atom.value.saturating_add(other.value),
        _ => atom.simplest().saturating_add(rng.random_range(-4..=6) * atom.step()),
    };
    // Wrapping round keeps the values of a narrow range equally likely.
    match atom.range.hi.checked_sub(atom.range.lo) {
        Some(width @ 0..16) => atom.range.lo + value.saturating_sub(atom.range.lo).rem_euclid(width + 1),
        _ => value,
    }
}
