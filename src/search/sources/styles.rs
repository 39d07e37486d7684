//! Small cases whose columns and graphs have patterns that the format's own styles lack.

use std::ops::Range;

use super::explorer::{Explorer, after_head_start};
use crate::model::{Error, Exploration};
use crate::search::{Feedback, Job, Record, Source};
use crate::vary::Recipe;

const SHARE: f64 = 4.0;
/// A pattern needs some room to show.
const SIZES: [u64; 6] = [8, 10, 16, 24, 40, 100];

pub struct Styles<'a>(pub Explorer<'a>);

impl<'a> Source<'a> for Styles<'a> {
    fn share(&self, feedback: &Feedback) -> f64 {
        after_head_start(feedback, SHARE)
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        self.0.small_job(Exploration::Styles, positions, feedback, |maker| {
            let (drawn, recipe) = (maker.drawn(&SIZES)?, Recipe::random(maker.rng));
            Some(maker.format.restyle(&drawn, &recipe, &maker.caps).map_or(drawn, |(text, _)| text))
        })
    }

    fn observe(&mut self, _: u64, record: &Record, feedback: &mut Feedback) -> Result<(), Error> {
        self.0.observe_small(record, feedback);
        Ok(())
    }
}
