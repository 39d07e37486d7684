//! Small changes to stored cases, and to earlier cases that had a rare answer or a slow run.

use std::ops::Range;

use rand::prelude::*;

use super::explorer::{Explorer, after_head_start};
use crate::edit::single_test;
use crate::format::Format;
use crate::model::{CaseRng, Error, Exploration};
use crate::search::pool::Parent;
use crate::search::{Feedback, Job, Record, Source};
use crate::vary::{mutate, plant};

const SHARE: f64 = 1.5;

pub struct Mutation<'a>(pub Explorer<'a>);

impl<'a> Source<'a> for Mutation<'a> {
    fn share(&self, feedback: &Feedback) -> f64 {
        if feedback.pool.is_empty() { 0.0 } else { after_head_start(feedback, SHARE) }
    }

    /// All the cases of a job have one parent.
    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        let parent = feedback.pool.choose(&mut self.0.stream(Exploration::Mutation, positions.start));
        let (dictionary, mut test) = (self.0.dictionary, None);
        self.0.small_job(Exploration::Mutation, positions, feedback, move |maker| {
            let test =
                test.get_or_insert_with(|| test_of(parent.as_ref()?, maker.format, maker.rng)).as_ref()?;
            match maker.rng.random_bool(0.9) {
                true => mutate(maker.format, test, maker.rng, &maker.caps),
                false => plant(maker.format, test, maker.rng, dictionary, &maker.caps),
            }
        })
    }

    fn observe(&mut self, _: u64, record: &Record, feedback: &mut Feedback) -> Result<(), Error> {
        self.0.observe_small(record, feedback);
        Ok(())
    }
}

fn test_of(parent: &Parent, format: &Format, rng: &mut CaseRng) -> Option<String> {
    let input = str::from_utf8(&parent.input).ok()?;
    if parent.tests < 2 {
        return Some(input.into());
    }
    single_test(format, input, parent.test.unwrap_or_else(|| rng.random_range(0..parent.tests as usize)))
}
