//! Locks and threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Locks a mutex whose data stays valid even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A pool for `tasks` tasks, of which `at_once` may run at a time. Rayon's global pool would not follow `--jobs`.
pub fn pool(at_once: usize, tasks: usize) -> io::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(at_once.min(tasks).max(1)).build().map_err(io::Error::other)
}

/// Does `work` for each position below `count`, on a thread for each of the `states`. Positions are started in order.
pub fn in_parallel<S: Send, T: Send>(
    states: Vec<S>,
    count: usize,
    work: impl Fn(&mut S, usize) -> T + Sync,
) -> Vec<T> {
    let (positions, results) = (Mutex::new(0..count), Mutex::new(BTreeMap::new()));
    let next = || lock(&positions).next();
    thread::scope(|scope| {
        for mut state in states.into_iter().take(count) {
            let (next, results, work) = (&next, &results, &work);
            scope.spawn(move || {
                while let Some(position) = next() {
                    let result = work(&mut state, position);
                    lock(results).insert(position, result);
                }
            });
        }
    });
    std::mem::take(&mut *lock(&results)).into_values().collect()
}
