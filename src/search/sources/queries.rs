//! Hunts for the hidden inputs that cost a solution the most queries.
//!
//! A limit on queries is mostly passed only near the worst case, which random inputs miss. So each of a few
//! sizes has a `Climber`, and the time goes to those that still gain.

use std::ops::Range;
use std::time::Duration;

use rand::prelude::*;

use super::explorer::{Explorer, SMALL_PATIENCE, after_head_start, judge_large, proposal};
use super::pending::Pending;
use crate::judge::AnswerFrom;
use crate::model::{Case, Error, Exploration};
use crate::search::{Feedback, Job, Record, Source};
use crate::vary::{Climber, Draws, Measure, Recipe, Step, Template};

const SHARE: f64 = 20.0;
/// Each size, and its part of the time. A limit that follows the bits of n is tightest at a power of two,
/// and a fixed one at the largest size.
const SIZES: [(u64, f64); 7] = [(6, 1.0), (8, 1.0), (12, 1.0), (16, 1.0), (32, 2.0), (64, 1.0), (1024, 4.0)];
/// The position in `SIZES` of the survey, which compares many templates while dialogues are still short.
/// The larger sizes wait for it, and start from its costliest template.
const SURVEY: usize = 4;
const SURVEY_DRAWS: Draws = Draws { classic: Recipe::CLASSICS, random: Recipe::CLASSICS, ..DRAWS };
/// Small changes gain the most, so fresh templates are few.
const DRAWS: Draws = Draws { classic: 0, random: 8, later: 0.05 };
/// An input with more bytes than this in the survey, such as a grid, would be too long at the last size.
const LONG: usize = 1000;
/// After this many cases with no gain, for each unit of its size, a climb gets a quarter of the time it had.
const PATIENCE: f64 = 10.0;

pub struct Queries<'a> {
    explorer: Explorer<'a>,
    /// One for each of `SIZES`.
    climbs: [Climb; SIZES.len()],
    /// Each case's climb, and its template if it has one.
    pending: Pending<(usize, Option<Template>)>,
}

struct Climb {
    climber: Climber,
    observed: u32,
    spent: Duration,
}

impl<'a> Queries<'a> {
    pub fn new(explorer: Explorer<'a>) -> Self {
        let climbs = std::array::from_fn(|level| {
            let climber = Climber::new(Measure::Queries, if level == SURVEY { SURVEY_DRAWS } else { DRAWS });
            Climb { climber, observed: 0, spent: Duration::ZERO }
        });
        Self { explorer, climbs, pending: Pending::new() }
    }

    /// From 1 for a climb that has just gained, down to 0.
    fn promise(&self, level: usize) -> f64 {
        let survey = &self.climbs[SURVEY].climber;
        let is_long = survey.costliest().is_none_or(|input| input.len() > LONG);
        if (level > SURVEY && survey.is_opening()) || (level + 1 == SIZES.len() && is_long) {
            return 0.0;
        }
        let patience = PATIENCE * SIZES[level].0.min(64) as f64;
        (1.0 + self.climbs[level].climber.since_gain() as f64 / patience).powi(-2)
    }

    fn choose_level(&self, rng: &mut impl Rng) -> usize {
        let weight = |&level: &usize| {
            let Climb { spent, observed, .. } = self.climbs[level];
            let cost = (spent + Duration::from_millis(10)) / (observed + 1);
            SIZES[level].1 * self.promise(level) / cost.as_secs_f64()
        };
        Vec::from_iter(0..SIZES.len()).choose_weighted(rng, weight).map_or(0, |&level| level)
    }
}

impl<'a> Source<'a> for Queries<'a> {
    fn share(&self, feedback: &Feedback) -> f64 {
        let promise = (0..SIZES.len()).map(|level| self.promise(level)).fold(0.0, f64::max);
        after_head_start(feedback, SHARE * promise)
    }

    /// Each case builds on the gains before it.
    fn largest_batch(&self) -> u64 {
        1
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        let mut rng = self.explorer.stream(Exploration::Queries, positions.start);
        let level = self.choose_level(&mut rng);
        let mut step = self.climbs[level].climber.propose(&mut rng);
        if level > SURVEY
            && self.climbs[level].climber.proposed() == 1
            && let Some(&(costliest, _)) = self.climbs[SURVEY].climber.templates().first()
        {
            step = Step::Fill(costliest);
        }
        self.pending.cancel_from(positions.start);
        self.pending.push(positions.start, (level, step.template()));
        let (format, mut caps, patience) =
            (self.explorer.format, feedback.caps, feedback.patience(SMALL_PATIENCE));
        caps.size = SIZES[level].0.min(self.explorer.largest_size);
        let (defers_limits, too_slow) = (feedback.defers_limits, feedback.too_slow.clone());
        Box::new(move |worker| {
            let input = step.input(format, &mut rng, caps);
            let case = Case { tests: input.is_some().into(), input: input.unwrap_or_default().into_bytes() };
            let proposal = proposal(Exploration::Queries, case, AnswerFrom::ReferenceIfAble);
            worker.wait_at_most(patience);
            // Only `judge_all` passes over a repeat, or a case that could not be made.
            if level <= SURVEY || proposal.case.tests == 0 {
                return worker.judge_all([Ok(proposal)]);
            }
            worker.solutions.retain(|solution| !too_slow.contains(solution));
            vec![judge_large(worker, proposal, defers_limits)]
        })
    }

    fn observe(&mut self, position: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        let Some((level, template)) = self.pending.take(position) else { return Ok(()) };
        let climb = &mut self.climbs[level];
        climb.observed += 1;
        climb.spent += record.took;
        climb.climber.observe(template, &record.case.input, Measure::Queries.of(record.evaluation.runs()));
        Ok(())
    }
}
