//! Looks for a shorter input that still costs too many queries.
//!
//! Such a failure needs nearly the worst case of its size, so deleting soon loses it. A `Climber` finds the
//! way back to it, guided by the counts of queries on inputs that pass.

use rand::prelude::*;

use super::tuning::{
    FLAT_STEPS, GROWN_TEMPLATES, MOST_STALE_STEPS, RANDOM_TEMPLATES, SHORTEST_CLIMB, STALE_STEPS_A_VALUE,
    SWEPT, TEMPLATE_SIZE,
};
use super::{Halt, Shrinker, Stage, fingerprint};
use crate::edit::{Candidate, mask, removals};
use crate::format::Magnitudes;
use crate::model::{CaseIndex, CaseRng, Seed};
use crate::vary::{Climber, Draws, Measure, Recipe, Step, Template};

enum Cost {
    /// It failed, and is now the current input.
    TooMany,
    Queries(u64),
    /// It was no shorter, was refused, or failed in another way.
    Unknown,
}

impl Cost {
    fn queries(&self) -> Option<u64> {
        if let Self::Queries(queries) = *self { Some(queries) } else { None }
    }
}

fn at_most(size: u64) -> Magnitudes {
    let mut caps = Magnitudes::UNLIMITED;
    caps.size = size;
    caps
}

impl Shrinker<'_> {
    /// Finds the templates that cost the most, and the least size at which each fails.
    pub fn try_templates(&mut self) -> Result<(), Halt> {
        let rng = &mut Seed(0).stream(CaseIndex(0));
        let size = (self.size() * 3 / 4).min(TEMPLATE_SIZE);
        let draws = Draws { classic: Recipe::CLASSICS, random: RANDOM_TEMPLATES, later: 0.0 };
        let mut climber = Climber::new(Measure::Queries, draws);
        while climber.is_opening() && size >= SHORTEST_CLIMB as u64 {
            if let Some(Step::Fill(failing)) = self.take_step(&mut climber, rng, at_most(size))? {
                return self.find_least_size(failing, 0, rng);
            }
        }
        // Templates of one cost are most likely the same worst case.
        let different = climber.templates().chunk_by(|(_, one), (_, next)| one == next);
        different.take(GROWN_TEMPLATES).try_for_each(|same| self.find_least_size(same[0].0, size, rng))
    }

    /// Runs the climber's next input. Returns its step if it failed, and so is now the current input.
    fn take_step(
        &mut self,
        climber: &mut Climber,
        rng: &mut CaseRng,
        caps: Magnitudes,
    ) -> Result<Option<Step>, Halt> {
        let step = climber.propose(rng);
        let input = step.input(self.format, rng, caps);
        let cost = self.cost_of(input.as_deref())?;
        climber.observe(step.template(), input.unwrap_or_default().as_bytes(), cost.queries());
        Ok(matches!(cost, Cost::TooMany).then_some(step))
    }

    fn size(&self) -> u64 {
        self.format.magnitudes(&self.current.reading).size
    }

    /// Bisects between a size at which the template passes and that of the current input.
    fn find_least_size(
        &mut self,
        template: Template,
        mut passing: u64,
        rng: &mut CaseRng,
    ) -> Result<(), Halt> {
        let mut above = self.size();
        while above > passing + 1 {
            // Doubling from below spares most of the long dialogues.
            let size = passing.midpoint(above).min(2 * passing.max(1));
            let input = Step::Fill(template).input(self.format, rng, at_most(size));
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
        if !(SHORTEST_CLIMB..=SWEPT).contains(&base.values()) {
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
                && self.climb_from(&input, queries, &mut rng)?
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
        for _ in 0..FLAT_STEPS {
            let Some(dimension) = base.dimensions().iter().filter(|it| it.spare >= count).choose(rng) else {
                break;
            };
            let start = rng.random_range(0..=dimension.positions - count);
            let ways = removals(base, dimension, mask(dimension.positions, start..start + count));
            let input = ways.choose(rng).and_then(|draft| self.format.rewrite(draft));
            match self.cost_of(input.as_deref())? {
                Cost::TooMany => break,
                Cost::Queries(queries) => passed.extend(input.map(|input| (input, queries))),
                Cost::Unknown => {}
            }
        }
        Ok(passed.into_iter().max_by_key(|(_, queries)| *queries))
    }

    /// Changes an input that passes until it fails, and returns whether it did.
    fn climb_from(&mut self, input: &str, queries: u64, rng: &mut CaseRng) -> Result<bool, Halt> {
        let patience = (STALE_STEPS_A_VALUE * self.current.values()).min(MOST_STALE_STEPS);
        let mut climber = Climber::new(Measure::Queries, Draws::default());
        climber.observe(None, input.as_bytes(), Some(queries));
        while climber.since_gain() < if climber.is_flat() { FLAT_STEPS } else { patience } {
            if self.take_step(&mut climber, rng, Magnitudes::UNLIMITED)?.is_some() {
                return Ok(true);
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
