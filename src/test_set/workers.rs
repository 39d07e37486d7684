//! The threads that make and judge the inputs of one folder of tests, each with programs of its own.

use std::sync::{Mutex, MutexGuard};

use rayon::ThreadPool;

use super::panel::Bench;
use super::recipe::Maker;
use crate::format::Format;
use crate::model::Error;
use crate::problem::{Group, Plan, ProgramGenerator, ProgramSpec};
use crate::sync::{lock, pool};

#[derive(Clone)]
pub struct Worker<'p> {
    pub maker: Maker<'p>,
    pub bench: Bench<'p>,
    /// Whether the format is the user's own, so that every input must fit it.
    has_own_format: bool,
}

/// The programs stay warm from one task to the next, as they would not with a copy for each.
pub struct Workers<'p> {
    threads: ThreadPool,
    all: Vec<Mutex<Worker<'p>>>,
}

impl<'p> Workers<'p> {
    pub fn new(worker: Worker<'p>, count: usize) -> Result<Self, Error> {
        Ok(Self {
            threads: pool(count, count)?,
            all: vec![worker; count].into_iter().map(Mutex::new).collect(),
        })
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Parallel iterators within `work` use these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.threads.install(work)
    }

    /// That of the calling thread. While it is held, no other pool may be waited for, as building a program does:
    /// the thread would take up another task meanwhile, and wait for itself.
    pub fn own(&self) -> MutexGuard<'_, Worker<'p>> {
        lock(&self.all[self.threads.current_thread_index().unwrap_or(0)])
    }
}

impl<'p> Worker<'p> {
    /// Builds the group's generators. `format` has the group's limits.
    pub fn new(
        plan: &'p Plan,
        bench: Bench<'p>,
        format: Option<&'p Format>,
        group: &Group,
    ) -> Result<Self, Error> {
        let generator = |spec: &ProgramSpec| Ok((spec.text.clone(), ProgramGenerator::build(plan, spec)?));
        let generators = group.generators.iter().map(generator).collect::<Result<_, Error>>()?;
        Ok(Self { maker: Maker { format, generators }, bench, has_own_format: plan.own_format().is_some() })
    }

    /// Why an input cannot be a test here, if it cannot.
    pub fn refusal(&mut self, input: &[u8], is_plain: bool) -> Result<Option<String>, Error> {
        if let Some(format) = self.maker.format {
            if let Some(Err(cause)) = self.has_own_format.then(|| format.read(input)) {
                return Ok(Some(format!("it does not fit the format: line {cause}")));
            }
            if !format.keeps_to_set(&String::from_utf8_lossy(input)) {
                return Ok(Some("it is outside the group's `set`".into()));
            }
        }
        Ok(self.bench.refusal(input, is_plain)?.map(|reason| format!("the validator refuses it: {reason}")))
    }
}
