//! Runs one fresh process to its end.

use std::ffi::OsString;

use super::{Cancel, Child, Event, Launch, Role, Spawn, Streams, Watch, check_stopped, end_strays};
use crate::model::{Limits, Run, Start};

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub input: &'a [u8],
    /// Follow the program's own arguments.
    pub args: &'a [OsString],
    pub limits: Limits,
    pub start: Start,
    pub cancel: Option<&'a Cancel>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// By its `Cancel`, or by an interrupt.
    #[error("stopped")]
    Stopped,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Where standard error goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errors {
    Apart,
    WithOutput,
}

pub fn run(launch: &Launch, call: &Call<'_>, errors: Errors) -> Result<Run, RunError> {
    check_stopped(call)?;
    let mut streams = Streams::new()?;
    streams.write_input(call.input)?;
    let mut descriptors = streams.descriptors();
    if errors == Errors::WithOutput {
        descriptors[2] = descriptors[1];
    }
    let child = Child::spawn(&Spawn {
        launch,
        more_args: call.args,
        descriptors: &descriptors,
        limits: call.limits,
        role: Role::Program,
    })?;
    let mut watch = Watch::new(call);
    let event = watch.wait(&child, child.exit_alarm(), &mut streams)?;
    let exit = child.end()?;
    let run = watch.verdict(event, Some(exit), &mut streams, Start::Plain);
    if event != Event::Finished || streams.are_still_held() {
        end_strays();
    }
    Ok(run?)
}
