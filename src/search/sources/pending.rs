//! What a source remembers of each case between proposing and observing it.

use std::collections::VecDeque;

/// Cases can be cancelled and their positions handed out again, so not every one is observed.
pub struct Pending<T>(VecDeque<(u64, T)>);

impl<T> Pending<T> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    /// Forgets the cases from this position on, which have been cancelled.
    pub fn cancel_from(&mut self, position: u64) {
        self.0.retain(|(own, _)| *own < position);
    }

    pub fn push(&mut self, position: u64, case: T) {
        self.0.push_back((position, case));
    }

    /// Also forgets the cases before this position, which will never be observed.
    pub fn take(&mut self, position: u64) -> Option<T> {
        self.0.retain(|(own, _)| *own >= position);
        self.0.pop_front().map(|(_, case)| case)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, case)| case)
    }
}
