//! The process layer for a Unix other than Linux. It cannot sample a running program, so the
//! kernel stops it for CPU time, in whole seconds, and its memory is judged when it has ended.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Pid, Resource, setrlimit};

use super::{Activity, ProcessKind, Spawn, Usage, resources};
use crate::model::Bytes;

pub const CAN_RUN_WARM: bool = false;
pub const IS_LINUX: bool = false;

pub struct Process {
    pub pid: Pid,
    pub exit_alarm: Option<OwnedFd>,
}

impl Process {
    pub fn release(&mut self) {}
}

pub fn spawn(spawn: &Spawn<'_>) -> io::Result<Process> {
    let (ProcessKind::Program, [input, output, errors]) = (spawn.kind, spawn.descriptors) else {
        return Err(io::ErrorKind::Unsupported.into());
    };
    let limits = resources::for_program(spawn.limits);
    // The tick-based count behind this limit can run a little ahead of the exact one.
    let seconds = (spawn.limits.cpu.as_secs_f64() + 0.1).ceil() as u32;
    let cpu = resources::soft_limit(Resource::Cpu, seconds.into());
    let mut command = Command::new(&spawn.launch.program);
    command
        .args(&spawn.launch.args)
        .args(spawn.more_args)
        .envs(spawn.launch.env.iter().cloned())
        .current_dir(&spawn.launch.folder)
        .stdin(input.try_clone_to_owned()?)
        .stdout(output.try_clone_to_owned()?)
        .stderr(errors.try_clone_to_owned()?)
        .process_group(0);
    // SAFETY: the closure only makes system calls; it neither allocates nor locks.
    unsafe {
        command.pre_exec(move || {
            for (resource, limit) in limits.into_iter().chain([cpu]) {
                // A limit that the system refuses is no reason not to run.
                let _ = setrlimit(resource, limit);
            }
            Ok(())
        });
    }
    Ok(Process { pid: Pid::from_child(&command.spawn()?), exit_alarm: None })
}

pub fn current_core() -> usize {
    0
}

pub fn hold_to(_process: Pid, _core: usize) {}

pub fn memory_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(super) fn sample(_group: Pid, _role: ProcessKind) -> Usage {
    Usage::default()
}

/// What a process waits for cannot be seen here.
pub fn activity(group: Pid, kind: ProcessKind, _input: &File) -> Activity {
    if sample(group, kind).runnable { Activity::Working } else { Activity::Asleep }
}

pub fn childs_own_peak(reported: Bytes) -> Option<Bytes> {
    Some(reported)
}

/// Orphans pass to `init` here, so one that has left its group is out of reach.
pub fn end_strays() {}
