//! Cases that are ready to judge, such as the samples.

use std::ops::Range;
use std::sync::Arc;

use super::one_by_one;
use crate::search::{Feedback, Job, Proposal, Source};

pub struct Prepared(pub Arc<[Proposal]>);

impl<'a> Source<'a> for Prepared {
    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let proposals = Arc::clone(&self.0);
        one_by_one(positions, move |position, worker| worker.judge_one(proposals[position].clone()))
    }
}
