//! Remembers a program's results between commands, by the content of all that decides them.
//!
//! Only a result that is sure to come again is used. A crash may be the machine's fault, and a time near the limit
//! may fall on either side of it, so such a run is always made anew.

mod store;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::store::Store;
use crate::build::Key;
use crate::exec::Identity;
use crate::model::{Ending, Error, Limits, Ruling, Run, Start};

/// A time is clearly on one side of a limit if it is this many times longer or shorter.
const MARGIN: f64 = 1.5;
/// A dialogue is stored as text, so a long one would take too much room.
const MOST_DIALOGUE_BYTES: usize = 1 << 20;

/// The results of one program.
pub struct ResultCache {
    identity: Identity,
    store: Store,
    hits: AtomicU64,
}

#[derive(Clone, Copy)]
pub struct Wanted {
    pub limits: Limits,
    /// If so, a new run gets more time than the limit, since only one that is clearly too slow is remembered as such.
    pub may_be_slow: bool,
    pub may_be_warm: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredRun {
    /// Without its output.
    run: Run,
    /// The names of its standard output and its standard error in the store.
    outputs: [String; 2],
    time_limit: Duration,
    wall_time: Duration,
}

impl ResultCache {
    /// `None` where the user has no cache.
    pub fn new(identity: Identity) -> Option<Self> {
        Some(Self { identity, store: Store::open()?, hits: AtomicU64::new(0) })
    }

    /// How many runs it has spared.
    pub fn hits(&self) -> u64 {
        self.hits.load(Relaxed)
    }

    /// The start of a key, to which the caller adds what the program is given.
    pub(super) fn key(&self, limits: Limits) -> Key {
        self.identity.key.clone().bytes(limits.memory.0.to_le_bytes()).bytes(limits.output.0.to_le_bytes())
    }

    /// What `make` returns, or returned before. An error is not kept.
    pub(super) fn value<T: Serialize + DeserializeOwned>(
        &self,
        key: &Key,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        match self.load(key) {
            Some(value) => Ok(self.hit(value)),
            None => make().inspect(|value| self.save(key, value)),
        }
    }

    /// A run from the store, or else from `make`.
    pub(super) fn run(
        &self,
        key: &Key,
        Wanted { limits, may_be_slow, may_be_warm }: Wanted,
        mut make: impl FnMut(Limits) -> Result<Run, Error>,
    ) -> Result<Run, Error> {
        let stored = self.load::<StoredRun>(key).filter(|stored| stored.is_sure_under(limits.cpu));
        if let Some(StoredRun { run, outputs, .. }) = stored
            && (may_be_warm || run.start == Start::Plain)
            && let [Some(stdout), Some(stderr)] = outputs.map(|name| self.store.shared(&name))
        {
            return Ok(self.hit(held_to(limits.cpu, Run { stdout, stderr, ..run })));
        }
        let mut timed = |cpu| {
            let started = Instant::now();
            make(Limits { cpu, ..limits }).map(|run| (run, cpu, started.elapsed()))
        };
        let mut made = timed(if may_be_slow { limits.cpu.mul_f64(MARGIN) } else { limits.cpu })?;
        // More time also lets a program sleep for longer.
        if may_be_slow
            && made.0.cpu <= limits.cpu
            && !made.0.ending.is_limit()
            && may_be_idle(made.2, limits.cpu)
        {
            made = timed(limits.cpu)?;
        }
        let (mut run, time_limit, wall_time) = made;
        if is_repeatable(&run, limits) {
            let streams = [&mut run.stdout, &mut run.stderr].map(std::mem::take);
            let outputs = streams.each_ref().map(|bytes| self.store.share(bytes));
            self.save(key, &StoredRun { run: run.clone(), outputs, time_limit, wall_time });
            [run.stdout, run.stderr] = streams;
        }
        Ok(held_to(limits.cpu, run))
    }

    fn hit<T>(&self, value: T) -> T {
        self.hits.fetch_add(1, Relaxed);
        value
    }

    fn load<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        serde_json::from_slice(&self.store.get(key)?).ok()
    }

    fn save(&self, key: &Key, value: &impl Serialize) {
        if let (Ok(bytes), true) = (serde_json::to_vec(value), self.identity.is_current()) {
            self.store.put(key, &bytes);
        }
    }
}

impl StoredRun {
    fn is_sure_under(&self, limit: Duration) -> bool {
        let is_quick = self.run.ending != Ending::TimeLimit
            && self.run.cpu.mul_f64(MARGIN) <= limit
            && (self.time_limit <= limit || !may_be_idle(self.wall_time, limit));
        is_quick || (self.run.dialogue.is_none() && self.run.cpu >= limit.mul_f64(MARGIN))
    }
}

/// Whether it ended as its protocol foresees, with memory to spare, or else ran out of time.
fn is_repeatable(run: &Run, limits: Limits) -> bool {
    let has_room = run.memory.is_none_or(|peak| peak.0 <= limits.memory.0 / 10 * 9);
    match &run.dialogue {
        None => {
            run.ending == Ending::TimeLimit || (has_room && matches!(run.ending, Ending::Exited(0 | 42 | 43)))
        }
        Some(dialogue) => {
            (has_room && run.ending == Ending::Exited(0) && run.bytes() <= MOST_DIALOGUE_BYTES)
                && matches!(dialogue.ruling, Some(Ruling::Accepted { .. }))
        }
    }
}

/// Whether a run that lasted this long may have been stopped for sleeping, under this limit.
fn may_be_idle(wall_time: Duration, limit: Duration) -> bool {
    wall_time > Limits::wall_time(limit)
}

/// A run that was given more time has still passed the limit.
fn held_to(limit: Duration, run: Run) -> Run {
    if run.cpu > limit { Run { ending: Ending::TimeLimit, only_lost_thread: false, ..run } } else { run }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_remembered_only_where_it_is_clearly_on_one_side_of_the_limit() {
        let millis = Duration::from_millis;
        let is_sure = |ending, (cpu, wall), (then, now)| {
            let run = Run::new(ending, Vec::new(), millis(cpu));
            StoredRun { run, outputs: Default::default(), time_limit: millis(then), wall_time: millis(wall) }
                .is_sure_under(millis(now))
        };
        let finished = [600, 700, 1400, 1600].map(|cpu| is_sure(Ending::Exited(0), (cpu, cpu), (9000, 1000)));
        assert_eq!(finished, [true, false, false, true]);
        let stopped = [1000, 1100, 9000].map(|now| is_sure(Ending::TimeLimit, (1510, 1510), (1500, now)));
        assert_eq!(stopped, [true, false, false]);
        let slept = [1000, 9000].map(|now| is_sure(Ending::Exited(0), (1, 5000), (9000, now)));
        assert_eq!(slept, [false, true]);
    }
}
