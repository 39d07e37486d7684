//! Runs one fresh process to its end.

use std::ffi::OsString;

use super::{Child, Event, Launch, ProcessKind, Spawn, Streams, Watch, end_strays};
use crate::model::{Run, Start};

/// What one run is given.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub input: &'a [u8],
    /// These follow the program's own arguments.
    pub args: &'a [OsString],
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
pub enum Stderr {
    Apart,
    WithOutput,
}

pub fn run(launch: &Launch, call: Call<'_>, mut watch: Watch<'_>, stderr: Stderr) -> Result<Run, RunError> {
    watch.check_stopped()?;
    let mut streams = Streams::new()?;
    streams.write_input(call.input)?;
    let mut descriptors = streams.descriptors();
    if stderr == Stderr::WithOutput {
        descriptors[2] = descriptors[1];
    }
    let child = Child::spawn(&Spawn {
        launch,
        more_args: call.args,
        descriptors: &descriptors,
        limits: watch.limits,
        kind: ProcessKind::Program,
    })?;
    let event = watch.wait(&child, child.exit_alarm(), &mut streams)?;
    let exit = child.end()?;
    let run = watch.into_run(event, Some(exit), &mut streams, Start::Plain);
    let has_read_input = streams.was_input_read();
    if event != Event::Finished || streams.has_stderr_writer_left() {
        end_strays();
    }
    Ok(Run { has_read_input, ..run? })
}
