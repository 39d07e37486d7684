//! Runs a program: bytes in; bytes, status and resources out.

mod named;
mod plain;
mod prepare;
#[cfg(test)]
mod tests;
mod warm;

use std::ffi::OsString;

pub use named::Named;
pub use prepare::{Request, prepare};

use crate::model::{Limits, Run, Start};
use crate::sys::{Call, Cancel, RunError};

pub trait Program: Send + Sync {
    fn run(&self, call: &Call<'_>) -> Result<Run, RunError>;

    /// Starts one more waiting process, ahead of a run with these limits and no arguments.
    fn stand_by(&self, _limits: Limits) {}

    /// Makes every later run a plain one.
    fn go_cold(&self) {}

    /// What the user should hear about how this program was run. Each is returned once.
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// All of a call but its input and arguments.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// Those of a solution.
    pub limits: Limits,
    pub start: Start,
    pub cancel: Option<&'a Cancel>,
}

impl<'a> Conditions<'a> {
    pub fn plain(limits: Limits) -> Self {
        Self { limits, start: Start::Plain, cancel: None }
    }

    pub fn warm(limits: Limits) -> Self {
        Self { start: Start::Warm, ..Self::plain(limits) }
    }

    pub fn call(self, input: &'a [u8]) -> Call<'a> {
        Call { input, args: &[], limits: self.limits, start: self.start, cancel: self.cancel }
    }

    pub fn call_tool(self, input: &'a [u8], args: &'a [OsString]) -> Call<'a> {
        Call { args, limits: self.limits.for_tools(), ..self.call(input) }
    }
}
