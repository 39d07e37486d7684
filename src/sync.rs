//! Locks and threads.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Locks a mutex whose data stays valid even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A pool for `tasks` tasks, of which `at_once` may run at a time. Rayon's global pool would not follow `--jobs`.
pub fn pool(at_once: usize, tasks: usize) -> io::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(at_once.min(tasks).max(1)).build().map_err(io::Error::other)
}
