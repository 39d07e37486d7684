//! With no reference, a pass has to wait for the builds with checks. So until they are made, the workers
//! leave their cores to the compilers for the share of the time that the checks will have.

use std::ops::Range;
use std::thread;
use std::time::Duration;

use super::checks::{Builds, SHARE_ALONE, SOURCES};
use super::explorer::{FIRST_CASES, after_head_start};
use super::one_by_one;
use crate::model::{Exploration, Origin};
use crate::search::{Feedback, Job, Record, Skip, Source};

const REST: Duration = Duration::from_millis(10);

pub struct Compilers(pub Builds);

impl<'a> Source<'a> for Compilers {
    fn share(&self, feedback: &Feedback) -> f64 {
        let share = after_head_start(feedback, SOURCES * SHARE_ALONE);
        let is_due = share > 0.0 && !self.0.has_reference && feedback.observed >= FIRST_CASES;
        if is_due && !self.0.advance().1 { share } else { 0.0 }
    }

    fn learns_from_skips(&self) -> bool {
        true
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        one_by_one(positions, |_, _| {
            thread::sleep(REST);
            let origin = Origin::Explored { source: Exploration::Checks, shape: String::new() };
            Ok(Record { skip: Some(Skip::Repeat), ..Record::empty(origin) })
        })
    }
}
