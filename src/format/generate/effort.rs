//! Counts the work of one attempt, so that it can give up, and be stopped, without a clock.

use super::tuning::POLL_WORK;

pub struct Effort<'f> {
    /// The work spent on drawing and on forecasts, and how much of it was thrown away.
    pub drawing: usize,
    pub forecasting: usize,
    pub wasted: usize,
    /// The caller's check whether to stop, the work at which it is asked next, and its answer.
    stop: &'f dyn Fn() -> bool,
    next_poll: usize,
    pub is_stopped: bool,
}

impl<'f> Effort<'f> {
    pub fn new(stop: &'f dyn Fn() -> bool) -> Self {
        Self { drawing: 0, forecasting: 0, wasted: 0, stop, next_poll: POLL_WORK, is_stopped: false }
    }

    pub fn work(&self) -> usize {
        self.drawing + self.forecasting
    }

    pub fn is_poll_due(&self) -> bool {
        self.is_stopped || self.work() >= self.next_poll
    }

    /// Asks the caller whether to stop. Once it has said so, the answer stays yes.
    pub fn poll(&mut self) -> bool {
        self.is_stopped = self.is_stopped || (self.stop)();
        self.next_poll = self.work() + POLL_WORK;
        self.is_stopped
    }
}
