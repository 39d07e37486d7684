//! Keeps the time and memory that sanitizers take from ever becoming a verdict.
//!
//! The build with the checks runs first. Where it passes a limit, an ordinary build decides.

use std::ffi::OsString;
use std::io;
use std::sync::{Arc, Mutex};

use super::{Call, Conditions, Executor, Party, Program, RunError};
use crate::build::PrepareError;
use crate::model::{Bytes, Ending, Limits, Run};
use crate::sync::lock;

/// AddressSanitizer holds this much freed memory back, by default.
const QUARANTINE: u64 = 256 << 20;

type Prepare = dyn Fn() -> Result<Arc<dyn Program>, PrepareError> + Send + Sync;

pub struct Sanitized {
    checked: Arc<dyn Program>,
    /// It is built when first needed, which in most runs is never.
    ordinary: Mutex<Option<Arc<dyn Program>>>,
    prepare_ordinary: Box<Prepare>,
}

impl Sanitized {
    pub fn new(checked: Arc<dyn Program>, prepare_ordinary: Box<Prepare>) -> Sanitized {
        Sanitized { checked, ordinary: Mutex::default(), prepare_ordinary }
    }

    fn ordinary(&self) -> Result<Arc<dyn Program>, RunError> {
        let mut ordinary = lock(&self.ordinary);
        let program =
            ordinary.take().map_or_else(&self.prepare_ordinary, Ok).map_err(|error| match error {
                PrepareError::Stopped => RunError::Stopped,
                error => io::Error::other(error).into(),
            })?;
        Ok(Arc::clone(ordinary.insert(program)))
    }
}

impl Program for Sanitized {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        Box::new(SanitizedExecutor { checked: Arc::clone(&self.checked).executor(), program: self })
    }

    fn get_ready(&self, limits: Limits) {
        self.checked.get_ready(limits);
    }

    fn take_warnings(&self) -> Vec<String> {
        self.checked.take_warnings()
    }
}

struct SanitizedExecutor {
    program: Arc<Sanitized>,
    checked: Box<dyn Executor>,
}

impl Executor for SanitizedExecutor {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        let mut runs = self.checked.run(batch, with_room_for_checks(conditions))?;
        if let Some(index) = runs.iter().position(|run| may_be_overhead(run, conditions.limits)) {
            let plain = Conditions { plain: true, ..conditions };
            runs.truncate(index);
            runs.extend(self.program.ordinary()?.executor().run(&batch[index..=index], plain)?);
        }
        Ok(runs)
    }

    fn begin<'a>(&'a mut self, args: &[OsString], conditions: Conditions<'a>) -> Result<Party<'a>, RunError> {
        self.checked.begin(args, with_room_for_checks(conditions))
    }

    fn audit(&mut self, call: Call<'_>, conditions: Conditions<'_>) -> Result<bool, RunError> {
        self.checked.audit(call, with_room_for_checks(conditions))
    }
}

/// The checks get more than the limits, so that they still find a fault late in a large case.
fn with_room_for_checks(conditions: Conditions<'_>) -> Conditions<'_> {
    let Limits { cpu, memory, output } = conditions.limits;
    let memory = Bytes(memory.0.saturating_mul(2).saturating_add(QUARANTINE));
    Conditions { limits: Limits { cpu: cpu.saturating_mul(2), memory, output }, ..conditions }
}

fn may_be_overhead(run: &Run, limits: Limits) -> bool {
    match run.ending {
        Ending::TimeLimit | Ending::Idle | Ending::MemoryLimit => true,
        Ending::OutputLimit | Ending::Deadlock | Ending::CutOff => false,
        // The checks make stack frames larger too. Any other finding stands, whatever it cost.
        Ending::Exited(1) if run.crash_line().is_some() => {
            run.crash_line().is_some_and(|line| line.contains("AddressSanitizer: stack-overflow"))
        }
        Ending::Signalled(_) | Ending::Exited(101) => false,
        Ending::Exited(_) => run.cpu > limits.cpu || run.memory > Some(limits.memory),
    }
}
