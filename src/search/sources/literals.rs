//! Small cases that hold the numbers and words which stand in the programs, or that add up to them.

use std::ops::Range;

use rand::prelude::*;

use super::explorer::{Explorer, after_head_start};
use crate::format::{Bounds, Values};
use crate::model::{Error, Exploration};
use crate::search::{Feedback, Job, Record, Source};
use crate::vary::plant;

const SHARE: f64 = 2.0;
const SIZES: [u64; 5] = [3, 5, 10, 10, 30];

pub struct Literals<'a>(pub Explorer<'a>);

impl<'a> Source<'a> for Literals<'a> {
    fn share(&self, feedback: &Feedback) -> f64 {
        after_head_start(feedback, SHARE)
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        let dictionary = self.0.dictionary;
        self.0.small_job(Exploration::Literals, positions, feedback, |maker| {
            let drawn = match maker.rng.random_range(0..3) {
                // Among zeros and ones, a planted number comes through sums and products as it is.
                0 => {
                    let size = maker.rng.random_range(1..=3);
                    maker.drawn_at(size, Bounds::Neither, Values::Within(1))?
                }
                _ => maker.drawn(&SIZES)?,
            };
            plant(maker.format, &drawn, maker.rng, dictionary, &maker.caps)
        })
    }

    fn observe(&mut self, _: u64, record: &Record, feedback: &mut Feedback) -> Result<(), Error> {
        self.0.observe_small(record, feedback);
        Ok(())
    }
}
