//! The cases of the generators that a problem's groups or its `generators.yaml` name, each in turn.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rand::prelude::*;

use super::explorer::judge_large;
use super::one_by_one;
use super::upper_bounds::LARGE_PATIENCE;
use crate::judge::AnswerFrom;
use crate::model::{Error, Exploration, Origin, Seed};
use crate::problem::{Plan, ProgramGenerator};
use crate::search::{Feedback, Job, Proposal, Record, Skip, Source};
use crate::sync::lock;

/// A setter knows which inputs are hard, so these get about as much time as the hunt for slow ones.
const SHARE: f64 = 12.0;

pub struct Generators<'a> {
    plan: &'a Plan,
    seed: Seed,
    /// Each with its command. Workers seldom want the same one at once, so they share it.
    all: Arc<[(String, Mutex<ProgramGenerator<'a>>)]>,
}

impl<'a> Generators<'a> {
    /// Builds them. `None` where the problem names none.
    pub fn new(plan: &'a Plan, seed: Seed) -> Result<Option<Self>, Error> {
        let specs = plan.own_generators().into_iter();
        let all = specs.map(|spec| Ok((spec.text.clone(), ProgramGenerator::build(plan, &spec)?.into())));
        let all: Arc<[_]> = all.collect::<Result<_, Error>>()?;
        Ok((!all.is_empty()).then_some(Self { plan, seed, all }))
    }
}

impl<'a> Source<'a> for Generators<'a> {
    fn share(&self, _: &Feedback) -> f64 {
        SHARE
    }

    fn largest_batch(&self) -> u64 {
        16
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        let (plan, seed, all) = (self.plan, self.seed, Arc::clone(&self.all));
        let (patience, defers_limits) = (feedback.patience(LARGE_PATIENCE), feedback.defers_limits);
        let too_slow = feedback.too_slow.clone();
        one_by_one(positions, move |position, worker| {
            let (command, generator) = &all[position % all.len()];
            let seed = seed.stream(plan.search.shard.case(position as u64)).random_range(1..i32::MAX as u64);
            let case = lock(generator).case_of_seed(seed, worker.settings)?;
            let shape = format!("{command} made it, with the seed {seed}");
            let origin = Origin::Explored { source: Exploration::Generators, shape };
            if plan.format().is_some_and(|format| !format.keeps_to_set(&String::from_utf8_lossy(&case.input)))
            {
                return Ok(Record { skip: Some(Skip::Repeat), ..Record::empty(origin) });
            }
            worker.wait_at_most(patience);
            worker.solutions.retain(|solution| !too_slow.contains(solution));
            let proposal = Proposal { case, origin, answer_from: AnswerFrom::ReferenceIfAble };
            judge_large(worker, proposal, defers_limits).map(Record::needing_no_answer)
        })
    }
}
