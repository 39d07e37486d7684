//! Hunts for the hidden inputs that cost a solution the most queries.
//!
//! A limit on queries is mostly passed only near the worst case, which random inputs miss. So at each of
//! a few sizes the costliest input so far is kept, and changed a little at a time.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use rand::prelude::*;

use super::explorer::{Explorer, SMALL_PATIENCE, after_head_start, judge_large, proposal};
use crate::judge::AnswerFrom;
use crate::model::{Case, Error, Exploration, Run};
use crate::search::{Feedback, Job, Record, Source};
use crate::vary::{Recipe, Template};

const SHARE: f64 = 20.0;
/// Each size, and its part of the time. A limit that follows the bits of n is tightest at a power of two,
/// and a fixed one at the largest size.
const SIZES: [(u64, f64); 7] = [(6, 1.0), (8, 1.0), (12, 1.0), (16, 1.0), (32, 2.0), (64, 1.0), (1024, 4.0)];
/// The climb that compares templates for those above it, and how many it tries before they start.
const SURVEY: usize = 4;
const SURVEYED: usize = 2 * Recipe::CLASSICS;
/// An input that is longer than this in the survey, such as a grid, would be too long at the last size.
const LONG: usize = 1000;
/// The first cases of a size are drawn afresh, and so are a few later ones.
const FIRST_DRAWS: usize = 8;
const LATER_DRAWS: f64 = 0.05;
/// After this many cases with no gain, for each unit of its size, a climb gets a quarter of the time it had.
const PATIENCE: f64 = 10.0;

pub struct Queries<'a> {
    explorer: Explorer<'a>,
    climbs: [Climb; SIZES.len()],
    costliest_template: Costliest<Template>,
    /// Each case that has not been observed yet: its position, its climb, and its template if it has one.
    pending: VecDeque<(u64, usize, Option<Template>)>,
}

#[derive(Default)]
struct Climb {
    costliest: Costliest<String>,
    proposed: usize,
    observed: u32,
    since_gain: u32,
    spent: Duration,
}

/// The latest of those that cost the most queries, and how many.
type Costliest<T> = Option<(T, u64)>;

fn queries_of<T>(costliest: &Costliest<T>) -> Option<u64> {
    costliest.as_ref().map(|(_, queries)| *queries)
}

impl<'a> Queries<'a> {
    pub fn new(explorer: Explorer<'a>) -> Self {
        Self { explorer, climbs: Default::default(), costliest_template: None, pending: VecDeque::new() }
    }

    /// From 1 for a climb that has just gained, down to 0.
    fn promise(&self, level: usize) -> f64 {
        let survey = &self.climbs[SURVEY];
        let is_long = survey.costliest.as_ref().is_none_or(|(input, _)| input.len() > LONG);
        if (level > SURVEY && survey.proposed < SURVEYED) || (level + 1 == SIZES.len() && is_long) {
            return 0.0;
        }
        let patience = PATIENCE * SIZES[level].0.min(64) as f64;
        (1.0 + f64::from(self.climbs[level].since_gain) / patience).powi(-2)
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
        let climb = &mut self.climbs[level];
        let (turn, parent) = (climb.proposed, climb.costliest.as_ref().map(|(input, _)| input.clone()));
        climb.proposed += 1;
        let template = match self.costliest_template {
            _ if level == SURVEY && turn < SURVEYED => Some(Template::of_turn(turn, &mut rng)),
            Some((template, _)) if level > SURVEY && turn == 0 => Some(template),
            _ if turn < FIRST_DRAWS || parent.is_none() || rng.random_bool(LATER_DRAWS) => {
                Some(Template::random(&mut rng))
            }
            _ => None,
        };
        self.pending.retain(|case| case.0 < positions.start);
        self.pending.push_back((positions.start, level, template));
        let (format, size) = (self.explorer.format, SIZES[level].0.min(self.explorer.largest_size));
        let (caps, patience) = (feedback.caps, feedback.patience(SMALL_PATIENCE));
        let (defers_limits, too_slow) = (feedback.defers_limits, feedback.too_slow.clone());
        Box::new(move |worker| {
            let input = match template {
                Some(template) => format.fill(&template, size, caps),
                None => parent.and_then(|parent| format.nudge(&parent, &mut rng, &caps)),
            };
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
        self.pending.retain(|case| case.0 >= position);
        let Some((_, level, template)) = self.pending.pop_front() else { return Ok(()) };
        let climb = &mut self.climbs[level];
        climb.observed += 1;
        climb.since_gain += 1;
        climb.spent += record.took;
        let Some(queries) = record.evaluation.runs().filter_map(Run::queries).reduce(u64::saturating_add)
        else {
            return Ok(());
        };
        if Some(queries) > queries_of(&climb.costliest) {
            climb.since_gain = 0;
        }
        if Some(queries) >= queries_of(&climb.costliest) {
            climb.costliest = Some((String::from_utf8_lossy(&record.case.input).into(), queries));
        }
        if let Some(template) = template
            && level == SURVEY
            && Some(queries) > queries_of(&self.costliest_template)
        {
            self.costliest_template = Some((template, queries));
        }
        Ok(())
    }
}
