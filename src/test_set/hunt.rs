//! Fills the pool of one group: with small inputs of every kind, then with the extremes, and then with large ones.

use std::time::{Duration, Instant};

use rand::prelude::*;

use super::candidate::{MEASURES, SHORT_INPUT};
use super::merits::{Merit, Rank};
use super::pool::Pool;
use super::recipe::{Recipe, packed, sizes};
use crate::format::{Format, Magnitudes, extreme_cases};
use crate::model::{CaseRng, Error, Progress};
use crate::patterns::pick;
use crate::vary::{Climber, Draws, Template, mutate, plant};

/// The parts of the time after which each stage ends. A stage does its first steps however long they take.
const GENERATORS_END: f64 = 0.15;
const SMALL_END: f64 = 0.5;
const CLIMBS_END: f64 = 0.6;
const TRIALS_END: f64 = 0.7;
/// Mostly sizes at which a special case is still likely, and some at which every rule is likely to be used.
const SMALL_SIZES: [u32; 14] = [1, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 14, 25, 80];
/// The first small inputs end after this many. More follow at the end, while a wrong submission is not caught.
const ENOUGH_SMALL: usize = 6000;
const CLIMBING_STEPS: usize = 40;
/// Patterns are compared at this size, where a quadratic time already stands out.
const TRIAL_SIZE: u32 = 1000;
const PACKED_SIZES: [u32; 3] = [5, 12, 60];
/// After so many inputs that get no answer in time, none is tried that would outlast `--time`.
const MOST_UNANSWERED: usize = 3;

pub struct Hunt<'h, 'w, 'p> {
    pub pool: &'h mut Pool<'w, 'p>,
    /// The problem's own short inputs, such as its samples. They show what the setter had in mind.
    pub examples: &'h [String],
    pub rng: CaseRng,
    /// How many tests the group wants.
    pub tests: usize,
    pub time: Duration,
    pub started: Instant,
    pub progress: &'h dyn Progress,
}

type Proposal = (Recipe, Option<Merit>);

impl Hunt<'_, '_, '_> {
    /// `stored` are the inputs of the corpus.
    pub fn run(
        &mut self,
        format: Option<&Format>,
        generators: &[String],
        stored: Vec<Vec<u8>>,
    ) -> Result<(), Error> {
        let stored = stored
            .iter()
            .filter_map(|input| Some((Recipe::text(input)?, Some(Rank::Shape.merit("stored case")))));
        self.add(stored.collect(), 8)?;
        self.generators(generators, if format.is_some() { GENERATORS_END } else { 1.0 })?;
        let Some(format) = format else { return Ok(()) };
        self.add(vec![(Recipe::Smallest, Some(Rank::Wanted.merit("smallest")))], 1)?;
        let enough = ENOUGH_SMALL.max(4 * self.tests);
        self.small(format, |hunt| hunt.tried() < enough && hunt.is_before(SMALL_END))?;
        self.climb(format)?;
        self.pack(format)?;
        let patterns = self.trials(format)?;
        self.large(format, patterns)?;
        self.small(format, |hunt| !hunt.uncaught().is_empty() && hunt.is_before(1.0))
    }

    fn add(&mut self, proposals: Vec<Proposal>, batch: usize) -> Result<Vec<usize>, Error> {
        let kept = self.pool.add(&proposals, batch)?;
        self.progress.advance(self.tried() as u64);
        Ok(kept)
    }

    fn tried(&self) -> usize {
        self.pool.trial.tally().tried
    }

    fn is_before(&self, end: f64) -> bool {
        self.started.elapsed() < self.time.mul_f64(end)
    }

    fn has_given_up(&self) -> bool {
        self.pool.trial.tally().unanswered >= MOST_UNANSWERED
    }

    fn uncaught(&self) -> Vec<usize> {
        let (mut wrong, tally) = (self.pool.workers.own().bench.wrong.clone(), self.pool.trial.tally());
        wrong.retain(|&member| !tally.is_done_with(member));
        wrong
    }

    /// A seed that any program can take.
    fn seed(&mut self) -> u32 {
        self.rng.random_range(1..i32::MAX as u32)
    }

    fn generators(&mut self, commands: &[String], end: f64) -> Result<(), Error> {
        let least = if end < 1.0 { 2 } else { self.tests.div_ceil(commands.len().max(1)) };
        for round in 0..10 * self.tests {
            if commands.is_empty() || (round >= least && !self.is_before(end)) {
                break;
            }
            let mut proposals = Vec::new();
            for command in commands {
                let merit =
                    Rank::Wanted.merit(command.trim_start_matches("generators/").replace("{seed}", ""));
                proposals
                    .push((Recipe::Generator { command: command.clone(), seed: self.seed() }, Some(merit)));
            }
            self.add(proposals, 1)?;
        }
        Ok(())
    }

    fn small(&mut self, format: &Format, wants_more: impl Fn(&Self) -> bool) -> Result<(), Error> {
        let (mut batch, mut barren_rounds) = (2, 0);
        // Where rounds bring nothing new, the format has no more small inputs.
        while barren_rounds < 16 {
            let (before, started) = (self.tried(), Instant::now());
            if (before >= self.tests || self.has_given_up()) && !wants_more(self) {
                break;
            }
            let parents = self.parents();
            let count = batch * self.pool.workers.count();
            let proposals =
                (0..count).filter_map(|_| Some((self.small_recipe(format, &parents)?, None))).collect();
            self.add(proposals, batch)?;
            barren_rounds = if self.tried() == before { barren_rounds + 1 } else { 0 };
            if started.elapsed() < self.time / 100 {
                batch = (2 * batch).min(64);
            }
        }
        Ok(())
    }

    /// The short candidates, each with a weight that is high where it has a rare kind of answer or a rare shape.
    fn parents(&self) -> Vec<(String, f64)> {
        let rarity = |merit: &Merit| {
            let weight = if merit.rank >= Rank::Wanted { 10.0 } else { 1.0 };
            weight / self.pool.counts.get(merit).map_or(1.0, |&count| count as f64)
        };
        let parents = self.pool.candidates.iter().filter_map(|candidate| {
            let text = candidate.text()?;
            let named = candidate.merits.iter().filter(|merit| merit.rank > Rank::Detail);
            Some((text.into(), named.map(rarity).fold(0.001, f64::max) / (1.0 + text.len() as f64 / 100.0)))
        });
        parents.collect()
    }

    fn small_recipe(&mut self, format: &Format, parents: &[(String, f64)]) -> Option<Recipe> {
        let (seed, size, rng) = (self.seed(), pick(&mut self.rng, &SMALL_SIZES), &mut self.rng);
        let example = self.examples.choose(rng).filter(|_| rng.random_bool(0.3));
        let parent = example.or_else(|| Some(&parents.choose_weighted(rng, |(_, weight)| *weight).ok()?.0));
        Some(match (rng.random_range(0..10), parent) {
            (0..3, Some(parent)) => {
                Recipe::Text { text: mutate(format, parent, rng, &Magnitudes::UNLIMITED)? }
            }
            (3, Some(parent)) => Recipe::Text {
                text: plant(format, parent, rng, self.pool.trial.dictionary, &Magnitudes::UNLIMITED)?,
            },
            (4, _) => {
                let least = sizes(format).into_iter().filter(|_| rng.random_bool(0.3)).collect();
                Recipe::Corner { seed, size: Some(size), least }
            }
            (5, _) => Recipe::Pattern { seed, size: Some(size), turn: None },
            _ => Recipe::Drawn { seed, size },
        })
    }

    /// Varies the short inputs towards the largest and the least answer, and the most queries.
    fn climb(&mut self, format: &Format) -> Result<(), Error> {
        let mut climbers = MEASURES.map(|(measure, _)| Climber::new(measure, Draws::default()));
        let mut new = Vec::from_iter(0..self.pool.candidates.len());
        for _ in 0..CLIMBING_STEPS {
            let mut proposals = Vec::new();
            for (side, climber) in climbers.iter_mut().enumerate() {
                for candidate in new.iter().map(|&at| &self.pool.candidates[at]) {
                    if let Recipe::Text { text } = &candidate.recipe {
                        climber.observe(None, text.as_bytes(), candidate.costs[side]);
                    }
                }
                for _ in (0..4).filter(|_| !climber.is_flat()).collect::<Vec<_>>() {
                    let text =
                        climber.propose(&mut self.rng).input(format, &mut self.rng, Magnitudes::UNLIMITED);
                    proposals.extend(
                        text.filter(|text| text.len() <= SHORT_INPUT)
                            .map(|text| (Recipe::Text { text }, None)),
                    );
                }
            }
            if !self.is_before(CLIMBS_END) {
                break;
            }
            new = self.add(proposals, 4)?;
        }
        Ok(())
    }

    /// Where an input holds several tests, fills some with small ones.
    fn pack(&mut self, format: &Format) -> Result<(), Error> {
        if !format.has_tests() {
            return Ok(());
        }
        let (rare, _) = super::choice::choose(&self.pool.candidates, 100);
        let rare = rare.into_iter().filter_map(|(at, _)| match &self.pool.candidates[at].recipe {
            Recipe::Text { text } => Some(text.clone()),
            _ => None,
        });
        let special = packed(format, rare).map(|text| (Recipe::Text { text }, "special cases packed".into()));
        let drawn = PACKED_SIZES
            .map(|size| (Recipe::Packed { seed: self.seed(), size }, format!("size {size} packed")));
        let all =
            [(Recipe::EverySmall, "every small test packed".into())].into_iter().chain(drawn).chain(special);
        self.add(all.map(|(recipe, name): (_, String)| (recipe, Some(Rank::Wanted.merit(name)))).collect(), 1)
            .map(drop)
    }

    /// Tries patterns at a middle size. Returns the seeds and turns of all, first those that promise an extreme.
    fn trials(&mut self, format: &Format) -> Result<Vec<(u32, Option<u32>)>, Error> {
        let classics = Template::classics(format) as u32;
        let all: Vec<_> =
            (0..classics + 12).map(|turn| (self.seed(), (turn < classics).then_some(turn))).collect();
        let mut tried = Vec::new();
        for (round, patterns) in all.chunks(self.pool.workers.count().max(4)).enumerate() {
            if round > 0 && !self.is_before(TRIALS_END) {
                break;
            }
            let recipe = |&(seed, turn)| {
                (Recipe::Pattern { seed, size: Some(TRIAL_SIZE), turn }, Some(Rank::Detail.merit("pattern")))
            };
            tried.extend(self.add(patterns.iter().map(recipe).collect(), 1)?);
        }
        let trials =
            tried.iter().map(|&at| &self.pool.candidates[at]).filter_map(|candidate| {
                match candidate.recipe {
                    Recipe::Pattern { seed, turn, .. } => Some(((seed, turn), candidate)),
                    _ => None,
                }
            });
        let slowest_for = |member: usize| trials.clone().max_by_key(|(_, it)| it.time_of(member));
        let farthest = (0..MEASURES.len()).filter_map(|side| {
            trials.clone().filter(|(_, it)| it.costs[side].is_some()).max_by_key(|(_, it)| it.costs[side])
        });
        let best = [0].into_iter().chain(self.uncaught()).filter_map(slowest_for).chain(farthest);
        // For a tree, the first two are a path and a star.
        let first = all[..2].iter().copied().chain(best.map(|(pattern, _)| pattern));
        let patterns: indexmap::IndexSet<_> = first.chain(all.iter().copied()).collect();
        Ok(patterns.into_iter().collect())
    }

    fn large(&mut self, format: &Format, patterns: Vec<(u32, Option<u32>)>) -> Result<(), Error> {
        let upper = (0..extreme_cases().count() as u32).map(|turn| Recipe::Upper { seed: self.seed(), turn });
        let mut first = Vec::from_iter(upper);
        // Where sizes hold each other back, as two sides of a grid may, each needs an input in which the others are least.
        let names = sizes(format);
        for name in names.iter().filter(|_| names.len() > 1).take(4) {
            let others = Vec::from_iter(names.iter().filter(|other| *other != name).cloned());
            first.push(Recipe::Corner { seed: self.seed(), size: None, least: others });
        }
        let patterns = patterns.into_iter().map(|(seed, turn)| Recipe::Pattern { seed, size: None, turn });
        let least = first.len() + 5;
        let all: Vec<_> = first
            .into_iter()
            .chain(patterns)
            .map(|recipe| (recipe, Some(Rank::Shape.merit("on the upper bounds"))))
            .collect();
        let at_once = self.pool.workers.count();
        for (round, proposals) in all.chunks(at_once).enumerate() {
            let wants_more = round * at_once < least + self.tests / 2 || !self.uncaught().is_empty();
            let is_due = round * at_once < least || (wants_more && self.is_before(1.0));
            if !is_due || self.has_given_up() {
                break;
            }
            self.add(proposals.into(), 1)?;
        }
        Ok(())
    }
}
