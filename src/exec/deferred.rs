//! A program that is made only when it is first run, because it is seldom needed or depends on that run.

use std::ffi::OsString;
use std::sync::{Arc, Mutex};

use super::{Call, Conditions, Executor, Party, Program, RunError};
use crate::model::Run;
use crate::sync::lock;

/// The first call, unless that is a dialogue.
pub type FirstCall<'a> = Option<(Call<'a>, Conditions<'a>)>;
type Make = dyn Fn(FirstCall<'_>) -> Result<Arc<dyn Program>, RunError> + Send + Sync;

pub struct Deferred {
    made: Mutex<Option<Arc<dyn Program>>>,
    /// It outlives the program, so it may own what that needs.
    make: Box<Make>,
}

impl Deferred {
    pub fn program(
        make: impl Fn(FirstCall<'_>) -> Result<Arc<dyn Program>, RunError> + Send + Sync + 'static,
    ) -> Arc<dyn Program> {
        Arc::new(Deferred { made: Mutex::default(), make: Box::new(make) })
    }
}

impl Program for Deferred {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        Box::new(DeferredExecutor { inner: None, program: self })
    }

    fn take_warnings(&self) -> Vec<String> {
        lock(&self.made).iter().flat_map(|made| made.take_warnings()).collect()
    }
}

struct DeferredExecutor {
    inner: Option<Box<dyn Executor>>,
    program: Arc<Deferred>,
}

impl DeferredExecutor {
    fn inner(&mut self, first: FirstCall<'_>) -> Result<&mut Box<dyn Executor>, RunError> {
        let inner = match self.inner.take() {
            Some(inner) => inner,
            None => {
                let mut made = lock(&self.program.made);
                let program = made.take().map_or_else(|| (self.program.make)(first), Ok)?;
                Arc::clone(made.insert(program)).executor()
            }
        };
        Ok(self.inner.insert(inner))
    }
}

fn unless_dialogue<'a>(call: Call<'a>, conditions: Conditions<'a>) -> FirstCall<'a> {
    conditions.partner.is_none().then_some((call, conditions))
}

impl Executor for DeferredExecutor {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        self.inner(unless_dialogue(batch[0], conditions))?.run(batch, conditions)
    }

    fn begin<'a>(&'a mut self, args: &[OsString], conditions: Conditions<'a>) -> Result<Party<'a>, RunError> {
        self.inner(None)?.begin(args, conditions)
    }

    fn audit(&mut self, call: Call<'_>, conditions: Conditions<'_>) -> Result<bool, RunError> {
        self.inner(unless_dialogue(call, conditions))?.audit(call, conditions)
    }
}
