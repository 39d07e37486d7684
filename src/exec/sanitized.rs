//! Keeps the time and memory that sanitizers take from ever becoming a verdict.
//!
//! The build with the checks runs first. Where it passes a limit, an ordinary build decides.

use std::ffi::OsString;
use std::sync::Arc;

use super::{Call, Conditions, Executor, Party, Program, RunError};
use crate::model::{Bytes, Ending, Limits, Run};

/// AddressSanitizer holds this much freed memory back, by default.
const QUARANTINE: u64 = 256 << 20;

pub struct Sanitized {
    pub checked: Arc<dyn Program>,
    /// `None` where only a run with checks is of use. One that passes a limit is then returned as it is.
    pub ordinary: Option<Arc<dyn Program>>,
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
        let Some(ordinary) = &self.program.ordinary else {
            runs.iter_mut()
                .filter(|run| has_overflowed_stack(run))
                .for_each(|run| run.ending = Ending::MemoryLimit);
            return Ok(runs);
        };
        if let Some(index) = runs.iter().position(|run| may_be_overhead(run, conditions.limits)) {
            let plain = Conditions { plain: true, ..conditions };
            runs.truncate(index);
            runs.extend(Arc::clone(ordinary).executor().run(&batch[index..=index], plain)?);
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
        // Any other finding stands, whatever it cost.
        Ending::Exited(1) if run.crash_line().is_some() => has_overflowed_stack(run),
        Ending::Signalled(_) | Ending::Exited(101) => false,
        Ending::Exited(_) => run.cpu > limits.cpu || run.memory > Some(limits.memory),
    }
}

/// The checks make stack frames larger, so this is no fault of the program.
fn has_overflowed_stack(run: &Run) -> bool {
    run.ending == Ending::Exited(1)
        && run.crash_line().is_some_and(|line| line.contains("AddressSanitizer: stack-overflow"))
}
