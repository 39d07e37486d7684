//! The inputs that may become tests. It keeps the first ones, and then only those that add something.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::candidate::{Candidate, MEASURES};
use super::merits::Merit;
use super::recipe::Recipe;
use super::trial::Trial;
use super::workers::Workers;
use crate::model::Error;

/// Past this many candidates, one is kept only for a merit that few have.
const ROOM: usize = 1500;
const FEW: usize = 4;

pub struct Pool<'w, 'p> {
    pub workers: &'w Workers<'p>,
    pub trial: Trial<'w>,
    pub candidates: Vec<Candidate>,
    /// How many candidates have each merit.
    pub counts: FxHashMap<Merit, usize>,
}

impl<'w, 'p> Pool<'w, 'p> {
    pub fn new(workers: &'w Workers<'p>, trial: Trial<'w>) -> Self {
        Self { workers, trial, candidates: Vec::new(), counts: FxHashMap::default() }
    }

    /// Makes and runs the inputs, each with the merit that its recipe gives it, if any. A worker takes `batch` at a time.
    /// Returns the positions of those that were kept.
    pub fn add(&mut self, recipes: &[(Recipe, Option<Merit>)], batch: usize) -> Result<Vec<usize>, Error> {
        let (workers, trial) = (self.workers, &self.trial);
        let batches: Result<Vec<_>, _> = workers.install(|| {
            recipes
                .par_chunks(batch)
                .with_max_len(1)
                .map(|batch| trial.run(&mut workers.own(), batch))
                .collect()
        });
        let mut kept = Vec::new();
        for (candidate, merit) in batches?.into_iter().flatten() {
            // An input that is there already has one more reason to be.
            let at = match candidate {
                Ok(candidate) if merit.is_some() || self.is_worth_keeping(&candidate) => {
                    candidate
                        .merits
                        .iter()
                        .for_each(|merit| *self.counts.entry(merit.clone()).or_default() += 1);
                    self.candidates.push(candidate);
                    Some(self.candidates.len() - 1)
                }
                Ok(_) => None,
                Err(digest) => {
                    merit.as_ref().and_then(|_| self.candidates.iter().position(|it| it.digest == digest))
                }
            };
            if let Some(at) = at {
                let own = &mut self.candidates[at].merits;
                own.extend(merit.filter(|merit| !own.contains(merit)));
                kept.push(at);
            }
        }
        Ok(kept)
    }

    fn is_worth_keeping(&self, candidate: &Candidate) -> bool {
        let is_record = |at: usize| self.candidates.iter().all(|other| other.costs[at] < candidate.costs[at]);
        self.candidates.len() < ROOM
            || candidate.is_large
            || !candidate.catches.is_empty()
            || candidate.merits.iter().any(|merit| self.counts.get(merit).is_none_or(|&count| count < FEW))
            || (0..MEASURES.len()).any(is_record)
    }
}
