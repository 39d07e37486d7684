//! Leaves a local minimum by starting again from other small inputs that fail.

use std::rc::Rc;

use super::tuning::{FIRST_FRESH_CASE, MOST_FRESH_BYTES, MOST_FRESH_CASES, STALE_STARTS};
use super::{Halt, Shrinker, Stage};
use crate::edit::Candidate;
use crate::format::Draw;
use crate::model::{CaseIndex, Seed, Size};

impl<'a> Shrinker<'a> {
    /// Returns whether the best input has improved.
    pub fn explore(&mut self) -> Result<bool, Halt> {
        let best = Rc::clone(&self.best);
        let (inputs, runs): (Box<dyn Iterator<Item = String>>, _) = match self.suggestions {
            Some(suggestions) => (suggestions(&best.reading.text), usize::MAX),
            None => (Box::new(self.small_cases(&best)), 2 * self.search_runs()),
        };
        let (mut tried, mut stale) = (0, 0);
        for input in inputs {
            if tried >= runs || stale == STALE_STARTS {
                break;
            }
            self.proceed(if self.suggestions.is_some() { Stage::Reducing } else { Stage::Polishing })?;
            let Some(start) = self.read(&input) else { continue };
            let is_small = start.values() as u64 <= best.values() as u64 * start.reading.tests;
            if !is_small || !self.is_new(&start.reading.text) {
                continue;
            }
            tried += 1;
            if self.oracle.fails(&start.reading.text)? {
                self.restart_from(start)?;
                if !Rc::ptr_eq(&self.best, &best) {
                    break;
                }
                stale += 1;
            }
        }
        self.current = Rc::clone(&self.best);
        Ok(!Rc::ptr_eq(&self.best, &best))
    }

    fn restart_from(&mut self, start: Candidate) -> Result<(), Halt> {
        self.accept(start);
        self.reduce()?;
        // Finer passes seldom take away more than a third.
        if 2 * self.current.values() <= 3 * self.best.values() {
            self.minimise(false)?;
        }
        Ok(())
    }

    /// Generated cases whose sizes go up to the longest list of `best`, the smaller more often.
    fn small_cases(&self, best: &Candidate) -> impl Iterator<Item = String> + use<'a> {
        let longest = best
            .dimensions()
            .iter()
            .map(|dimension| dimension.positions as u64)
            .max()
            .unwrap_or(0)
            .clamp(1, 30);
        let (format, mut bytes) = (self.format, 0);
        (0..MOST_FRESH_CASES).map_while(move |turn| {
            let (index, size) = (CaseIndex(FIRST_FRESH_CASE + turn), 1 + turn % longest.min(1 + turn / 8));
            let mut rng = Seed(0).stream(index);
            let draw = Draw::of_case(&mut rng, index, Size::AtMost(size));
            let case = format.generate(&mut rng, &draw).ok()?;
            bytes += case.input.len();
            String::from_utf8(case.input).ok().filter(|_| bytes < MOST_FRESH_BYTES)
        })
    }
}
