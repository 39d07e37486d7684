//! Decides which cases are tried next, and puts their results back in order.
//!
//! It has no threads and reads no clock: workers ask it for jobs and bring the results back.
//!
//! Each source has a lane. The next job comes from the lane that has had the least time for its
//! share, where time spent on cases that could not be judged counts extra. Within a lane, results
//! are observed in the order of their positions, and the search stops at the lowest that fails. So
//! with one source, what is counted and found does not depend on the workers or the batches.

use std::time::Duration;

use super::lane::Lane;
use super::{Feedback, Job, Record, Source, Tally};
use crate::model::Error;

pub struct Scheduler<'s, 'a> {
    lanes: Vec<Lane<'s, 'a>>,
    /// The lane that was the first to have a suspect. No job of another lane is needed then.
    stopped_by: Option<usize>,
    running: usize,
    pub tally: &'s mut Tally,
    pub feedback: &'s mut Feedback,
}

/// Names a job that has been handed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ticket {
    pub(super) lane: usize,
    first: u64,
    share: f64,
}

impl Ticket {
    /// The first case of a search is tried however late it is.
    pub fn is_first(self) -> bool {
        self.lane == 0 && self.first == 0
    }
}

pub enum Next<'a> {
    Work(Ticket, Job<'a>),
    /// There may be more once another worker has finished.
    Wait,
    Done,
}

impl<'s, 'a> Scheduler<'s, 'a> {
    pub fn new(
        sources: Vec<&'s mut dyn Source<'a>>,
        tally: &'s mut Tally,
        feedback: &'s mut Feedback,
    ) -> Self {
        Self {
            lanes: sources.into_iter().map(Lane::new).collect(),
            stopped_by: None,
            running: 0,
            tally,
            feedback,
        }
    }

    /// `left` is the time until the deadline, if there is one.
    pub fn next(&mut self, left: Option<Duration>) -> Next<'a> {
        self.feedback.set_time_left(left);
        let is_late = left == Some(Duration::ZERO) && self.lanes[0].has_started();
        if self.stopped_by.is_some() || is_late || self.lanes.iter().any(Lane::has_tried_everything) {
            return Next::Done;
        }
        let shares: Vec<f64> = self.lanes.iter().map(|lane| lane.share(self.feedback)).collect();
        let ready = (0..shares.len()).filter(|&lane| shares[lane] > 0.0);
        let Some(chosen) = ready.min_by(|&a, &b| self.lanes[a].charged.total_cmp(&self.lanes[b].charged))
        else {
            return if self.running > 0 { Next::Wait } else { Next::Done };
        };
        // An idle lane is charged as if it had worked, or it would crowd out the others once it has jobs again.
        let level = self.lanes[chosen].charged;
        self.lanes.iter_mut().for_each(|lane| lane.charged = lane.charged.max(level));
        self.running += 1;
        let (first, job) = self.lanes[chosen].hand_out(self.feedback);
        // A worker's first job also starts its programs, which is no cost of that source.
        let share = if self.tally.done == 0 { f64::INFINITY } else { shares[chosen] };
        Next::Work(Ticket { lane: chosen, first, share }, job)
    }

    pub fn complete(&mut self, ticket: Ticket, results: Vec<Result<Record, Error>>, took: Duration) {
        self.running -= 1;
        let lane = &mut self.lanes[ticket.lane];
        lane.charge(&results, took, ticket.share);
        lane.receive(ticket.first, results, self.tally, self.feedback);
        self.stopped_by = self.stopped_by.or(lane.is_stopped().then_some(ticket.lane));
    }

    /// Whether a suspect has made a job needless, so that its worker may as well be stopped.
    pub fn is_needless(&self, ticket: Ticket) -> bool {
        self.stopped_by.is_some_and(|lane| lane != ticket.lane || self.lanes[lane].stops_before(ticket.first))
    }

    /// Call once every worker has stopped. The search can then go on from where each lane stands.
    pub fn take_suspects(&mut self) -> Vec<Result<Record, Error>> {
        (self.stopped_by, self.running) = (None, 0);
        self.lanes.iter_mut().filter_map(|lane| lane.take_suspect(self.tally, self.feedback)).collect()
    }
}
