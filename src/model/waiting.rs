//! What the process is waiting for just now, so that a command that stalls can say why.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::sync::lock;

static WAITS: Mutex<Vec<(Instant, String)>> = Mutex::new(Vec::new());

/// Stands for one wait, until it is dropped.
pub struct Waiting(Instant);

impl Waiting {
    /// `what` follows the words "waiting for".
    pub fn on(what: impl ToString) -> Self {
        let since = Instant::now();
        lock(&WAITS).push((since, what.to_string()));
        Self(since)
    }

    /// The wait that has lasted longest.
    pub fn longest() -> Option<(String, Duration)> {
        lock(&WAITS).iter().min().map(|(since, what)| (what.clone(), since.elapsed()))
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let mut waits = lock(&WAITS);
        if let Some(own) = waits.iter().position(|(since, _)| *since == self.0) {
            waits.swap_remove(own);
        }
    }
}
