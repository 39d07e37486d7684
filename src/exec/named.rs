//! A program with the name that the user gave it, and what is said of it when it fails.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::{Cancel, Conditions, Executor, Program, RunError};
use crate::model::{Ending, Error, Limits, Run, Start};
use crate::sync::lock;

#[derive(Clone)]
pub struct Named {
    /// Such as `the reference`.
    pub role: &'static str,
    pub name: String,
    pub program: Arc<Pool>,
}

impl Named {
    pub fn run(&self, call: &Call) -> Result<Run, Error> {
        self.program.run(call).map_err(|error| match error {
            RunError::Stopped => Error::Stopped,
            RunError::Io(cause) => {
                Error::fault(format!("cannot run {} {}: {cause}", self.role, self.name), None)
            }
        })
    }

    /// Runs a trusted program. Where a warm run ends in a way that `is_normal` does not know, a
    /// plain one has the last word.
    pub fn consult(&self, call: &Call, is_normal: impl Fn(i32) -> bool) -> Result<Run, Error> {
        let run = self.run(call)?;
        let is_odd = match run.ending {
            Ending::Exited(code) => !is_normal(code),
            ending => matches!(ending, Ending::Signalled(_)),
        };
        if is_odd && run.start == Start::Warm { self.run(&Call { plain: true, ..*call }) } else { Ok(run) }
    }

    /// The fault that it is for a trusted program to end as `run` did.
    pub fn fault(&self, run: &Run, input: Option<&[u8]>) -> Error {
        let said = run.last_words().iter().fold(String::new(), |said, line| said + "\n  " + line);
        Error::fault(format!("{} {} failed: {}{said}", self.role, self.name, run.ending), input)
    }
}

impl Run {
    pub fn last_words(&self) -> Vec<String> {
        self.stderr_excerpt()
    }

    pub fn finding(&self) -> Option<String> {
        self.crash_line()
    }
}

/// Lends executors to callers that keep none of their own.
pub struct Pool {
    program: Arc<dyn Program>,
    idle: Mutex<Vec<Box<dyn Executor>>>,
    is_cold: AtomicBool,
}

impl Pool {
    pub fn new(program: Arc<dyn Program>) -> Arc<Pool> {
        Arc::new(Pool { program, idle: Mutex::default(), is_cold: AtomicBool::new(false) })
    }

    fn run(&self, call: &Call) -> Result<Run, RunError> {
        let idle = lock(&self.idle).pop();
        let mut executor = idle.unwrap_or_else(|| Arc::clone(&self.program).executor());
        let plain = call.plain || self.is_cold.load(Relaxed);
        let conditions = Conditions { limits: call.limits, plain, cancel: call.cancel };
        let runs = executor.run(&[super::Call { input: call.input, args: call.args }], conditions);
        lock(&self.idle).push(executor);
        Ok(runs?.remove(0))
    }

    pub fn go_cold(&self) {
        self.is_cold.store(true, Relaxed);
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.program.take_warnings()
    }
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub input: &'a [u8],
    pub args: &'a [OsString],
    pub limits: Limits,
    pub plain: bool,
    pub cancel: Option<&'a Cancel>,
}

impl<'a> Conditions<'a> {
    pub fn warm(limits: Limits) -> Self {
        Self::fast(limits)
    }

    pub fn call(self, input: &'a [u8]) -> Call<'a> {
        Call { input, args: &[], limits: self.limits, plain: self.plain, cancel: self.cancel }
    }

    pub fn call_tool(self, input: &'a [u8], args: &'a [OsString]) -> Call<'a> {
        Call { args, limits: self.limits.for_tools(), ..self.call(input) }
    }
}

pub fn builtin(solve: fn(&str) -> String, output_cap: usize) -> Arc<dyn Program> {
    Arc::new(super::InProcess { solve, output_cap })
}
