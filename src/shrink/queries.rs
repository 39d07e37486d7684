//! Looks for a shorter input that still costs too many queries.
//!
//! Such a failure needs nearly the worst case of its size, so deleting soon loses it. The count of
//! queries on inputs that pass shows the way on.

use std::cmp::Reverse;

use rand::prelude::*;

use super::dimension::mask;
use super::fingerprint::fingerprint;
use super::passes::removals;
use super::{Candidate, Halt, SWEPT, Shrinker, Stage};
use crate::format::Magnitudes;
use crate::format::rewrite::rewrite;
use crate::model::{CaseIndex, CaseRng, Seed};
use crate::vary::{Recipe, Template};

/// Templates are compared at no more than this size, where a dialogue is short.
const TRIAL_SIZE: u64 = 32;
const TEMPLATES: usize = 4 * Recipe::CLASSICS;
/// The costliest go on to larger sizes.
const GROWN: usize = 3;
/// Steps with no gain before a climb is given up, for each value of the input and in all.
const PATIENCE: (usize, usize) = (40, 1000);
/// Where this many inputs of one length cost the same, so will the others.
const FLAT: usize = 30;
/// The fresh starts of `explore` cover shorter inputs than this.
const FEWEST_VALUES: usize = 6;

enum Cost {
    /// It failed, and is now the current input.
    TooMany,
    Queries(u64),
    /// It was no shorter, was refused, or failed in another way.
    Unknown,
}

impl Shrinker<'_> {
    /// Finds the patterns that cost the most, and the least size at which each fails.
    pub fn try_templates(&mut self) -> Result<(), Halt> {
        let mut rng = Seed(0).stream(CaseIndex(0));
        let size = (self.size() * 3 / 4).min(TRIAL_SIZE);
        let mut costs = Vec::new();
        for turn in (0..TEMPLATES).take_while(|_| size >= FEWEST_VALUES as u64) {
            let template = Template::of_turn(turn, &mut rng);
            match self.cost_of(self.format.fill(&template, size, Magnitudes::UNLIMITED).as_deref())? {
                Cost::TooMany => return self.find_least_size(&template, 0),
                Cost::Queries(queries) => costs.push((queries, template)),
                Cost::Unknown => {}
            }
        }
        costs.sort_by_key(|(queries, _)| Reverse(*queries));
        costs.dedup_by_key(|(queries, _)| *queries);
        costs.iter().take(GROWN).try_for_each(|(_, template)| self.find_least_size(template, size))
    }

    fn size(&self) -> u64 {
        self.format.magnitudes(&self.current.reading).size
    }

    /// Bisects between a size at which the template passes and that of the current input.
    fn find_least_size(&mut self, template: &Template, mut passing: u64) -> Result<(), Halt> {
        let mut above = self.size();
        while above > passing + 1 {
            // Doubling from below spares most of the long dialogues.
            let size = passing.midpoint(above).min(2 * passing.max(1));
            let input = self.format.fill(template, size, Magnitudes::UNLIMITED);
            match self.cost_of(input.as_deref())? {
                Cost::Queries(_) => passing = size,
                Cost::Unknown if self.shorter(input.as_deref()).is_some() => passing = size,
                Cost::TooMany | Cost::Unknown => above = size,
            }
        }
        Ok(())
    }

    /// Deletes some of the input, and changes the rest until it fails again. Returns whether it did.
    pub fn climb(&mut self) -> Result<bool, Halt> {
        let base = self.current();
        if !(FEWEST_VALUES..=SWEPT).contains(&base.values()) {
            return Ok(false);
        }
        let mut rng = Seed(fingerprint(&base.reading.text)).stream(CaseIndex(0));
        let longest = base.dimensions().iter().map(|dimension| dimension.positions).max().unwrap_or(0);
        // A limit such as n times the bits of n may be out of reach at one size, and not at a lower one.
        let mut counts = vec![1 + longest / 6, 1 + longest / 24];
        counts.dedup();
        for count in counts {
            let start = self.costliest_deletion(&base, count, &mut rng)?;
            if self.current.values() < base.values() {
                return Ok(true);
            }
            if let Some((input, queries)) = start
                && self.climb_from(input, queries, &mut rng)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries deleting `count` positions in a row, and stops at a deletion that fails.
    fn costliest_deletion(
        &mut self,
        base: &Candidate,
        count: usize,
        rng: &mut CaseRng,
    ) -> Result<Option<(String, u64)>, Halt> {
        let mut passed = Vec::new();
        for _ in 0..FLAT {
            let Some(dimension) = base.dimensions().iter().filter(|it| it.spare >= count).choose(rng) else {
                break;
            };
            let start = rng.random_range(0..=dimension.positions - count);
            let ways = removals(base, dimension, mask(dimension.positions, start..start + count));
            let input = ways.choose(rng).and_then(|draft| rewrite(self.format, draft));
            match self.cost_of(input.as_deref())? {
                Cost::TooMany => break,
                Cost::Queries(queries) => passed.extend(input.map(|input| (input, queries))),
                Cost::Unknown => {}
            }
        }
        Ok(passed.into_iter().max_by_key(|(_, queries)| *queries))
    }

    /// Keeps each change that does not lower the count of queries.
    fn climb_from(&mut self, mut input: String, mut most: u64, rng: &mut CaseRng) -> Result<bool, Halt> {
        let patience = (PATIENCE.0 * self.current.values()).min(PATIENCE.1);
        let (mut stale, mut is_flat) = (0, true);
        while stale < if is_flat { FLAT } else { patience } {
            stale += 1;
            let Some(next) = self.format.nudge(&input, rng, &Magnitudes::UNLIMITED) else { continue };
            match self.cost_of(Some(&next))? {
                Cost::TooMany => return Ok(true),
                Cost::Queries(queries) => {
                    is_flat &= queries == most;
                    if queries > most {
                        stale = 0;
                    }
                    if queries >= most {
                        (input, most) = (next, queries);
                    }
                }
                Cost::Unknown => {}
            }
        }
        Ok(false)
    }

    fn shorter(&self, input: Option<&str>) -> Option<Candidate> {
        self.read(input?).filter(|candidate| candidate.values() < self.current.values())
    }

    /// Runs an input if it is valid and shorter than the current one, and accepts it if it fails.
    fn cost_of(&mut self, input: Option<&str>) -> Result<Cost, Halt> {
        self.proceed(Stage::Reducing)?;
        let Some(candidate) = self.shorter(input) else { return Ok(Cost::Unknown) };
        let text = &candidate.reading.text;
        if !self.is_new(text) {
            return Ok(self.queries.get(&fingerprint(text)).map_or(Cost::Unknown, |&it| Cost::Queries(it)));
        }
        if self.fails(text)? {
            self.accept(candidate);
            return Ok(Cost::TooMany);
        }
        Ok(self.oracle.queries().map_or(Cost::Unknown, Cost::Queries))
    }
}

#[cfg(test)]
mod tests {
    use crate::format::Format;
    use crate::shrink::{Halt, Oracle, Stage};

    /// A solution that is known by its count of queries on an array, and the limit for each length.
    struct Counted {
        queries: fn(&[u32]) -> u64,
        limit: fn(usize) -> u64,
        latest: (usize, u64),
        best: usize,
    }

    impl Oracle for Counted {
        fn fails(&mut self, input: &str) -> Result<bool, Halt> {
            let items = Vec::from_iter(input.split_whitespace().skip(1).map(|word| word.parse().unwrap()));
            self.latest = (items.len(), (self.queries)(&items));
            Ok(self.latest.1 > (self.limit)(items.len()))
        }

        /// Only the length is of interest, so the long work on values is left out.
        fn proceed(&mut self, stage: Stage) -> Result<(), Halt> {
            if stage == Stage::Polishing { Err(Halt) } else { Ok(()) }
        }

        fn keep(&mut self) {
            self.best = self.latest.0;
        }

        fn counts_queries(&self) -> bool {
            true
        }

        fn queries(&self) -> Option<u64> {
            Some(self.latest.1)
        }
    }

    fn shrunk_length(
        kind: &str,
        items: &[u32],
        queries: fn(&[u32]) -> u64,
        limit: fn(usize) -> u64,
    ) -> usize {
        let format = Format::parse("a.fmt", &format!("n: 1..999\na[n]: {kind}\n")).unwrap();
        let input =
            format!("{}\n{}\n", items.len(), Vec::from_iter(items.iter().map(u32::to_string)).join(" "));
        let mut oracle = Counted { queries, limit, latest: (0, 0), best: items.len() };
        assert!(oracle.fails(&input).unwrap());
        format.shrink(&input, &mut oracle, None).ok();
        oracle.best
    }

    #[test]
    fn a_quicksort_is_shrunk_to_the_least_size_at_which_its_worst_case_passes_the_limit() {
        fn comparisons(items: &[u32]) -> u64 {
            let Some(pivot) = items.get(items.len() / 2) else { return 0 };
            let (low, high): (Vec<_>, Vec<_>) =
                items.iter().filter(|&it| it != pivot).partition(|&it| it < pivot);
            items.len() as u64 - 1 + comparisons(&low) + comparisons(&high)
        }
        let limit = |n| (1.3 * n as f64 * (n as f64).log2()) as u64;
        let items = [19, 22, 18, 16, 10, 11, 1, 24, 14, 8, 21, 23, 3, 4, 5, 2, 17, 20, 6, 15, 7, 12, 13, 9];
        let least = (2..).find(|&n| (n * (n - 1) / 2) as u64 > limit(n));
        assert_eq!(Some(shrunk_length("perm", &items, comparisons, limit)), least);
    }

    #[test]
    fn an_insertion_sort_is_shrunk_to_a_falling_array() {
        let inversions = |items: &[u32]| {
            let pairs =
                items.iter().enumerate().flat_map(|(at, a)| items[at..].iter().filter(move |&b| a > b));
            pairs.count() as u64
        };
        let items = Vec::from_iter((1..101).map(|at| at * 37 % 101));
        assert_eq!(shrunk_length("perm", &items, inversions, |_| 24 * 25 / 2 - 1), 25);
    }

    #[test]
    fn a_cost_for_each_element_is_shrunk_to_the_costliest_value_alone() {
        let cost = |items: &[u32]| items.iter().map(|&item| u64::from(item * 7 % 26)).sum();
        let items = Vec::from_iter((0..90).map(|at| at % 10));
        assert_eq!(shrunk_length("0..25", &items, cost, |_| 25 * 20), 21);
    }
}
