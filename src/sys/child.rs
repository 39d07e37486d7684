//! A process group of our own making, which ends when it is dropped.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Once;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};

use super::{Activity, Core, ProcessKind, Spawn, Usage, os, unix};
use crate::model::Bytes;

/// How a process ended and what it used, as `wait4` tells it.
#[derive(Clone, Copy, Debug)]
pub struct WaitResult {
    pub status: i32,
    pub cpu: Duration,
    pub memory: Option<Bytes>,
}

pub struct Child {
    process: os::Process,
    kind: ProcessKind,
    /// Until the leader is reaped its id cannot pass to another process, so it is safe to signal.
    reaped: bool,
}

impl Child {
    pub fn spawn(spawn: &Spawn<'_>) -> io::Result<Child> {
        static SETUP: Once = Once::new();
        SETUP.call_once(unix::keep_exit_statuses);
        match os::spawn(spawn) {
            Ok(process) => Ok(Child { process, kind: spawn.kind, reaped: false }),
            Err(error) => {
                let program = spawn.launch.program.display();
                let hint = match error.raw_os_error() {
                    Some(libc::ENOEXEC | libc::ENOENT) => "; if it is a script, check its #! line",
                    _ => "",
                };
                Err(io::Error::new(error.kind(), format!("cannot start {program}: {error}{hint}")))
            }
        }
    }

    fn pid(&self) -> Pid {
        self.process.pid
    }

    /// Readable once the leader has ended, on systems that offer such a thing.
    pub fn exit_alarm(&self) -> Option<BorrowedFd<'_>> {
        self.process.exit_alarm.as_ref().map(AsFd::as_fd)
    }

    /// Lets the leader run on that core alone, if the system allows it.
    pub fn hold_to(&self, core: Core) {
        os::hold_to(self.pid(), core.0);
    }

    /// Whether the group holds a process that its leader cannot know of.
    pub fn has_unseen_member(&self) -> bool {
        os::has_unseen_member(self.pid())
    }

    pub(super) fn has_exited(&self) -> bool {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.pid()), peek), Ok(None))
    }

    pub(super) fn sample(&self) -> Usage {
        os::sample(self.pid(), self.kind)
    }

    /// `input` is the pipe that it reads.
    pub(super) fn activity(&self, input: &File) -> Activity {
        os::activity(self.pid(), self.kind, input)
    }

    /// Kills whatever is left of the group, and says how its leader ended.
    pub fn end(mut self) -> io::Result<WaitResult> {
        let exit = self.kill_and_reap()?;
        Ok(WaitResult { memory: exit.memory.and_then(os::childs_own_peak), ..exit })
    }

    fn kill_and_reap(&mut self) -> io::Result<WaitResult> {
        // Both calls may find nothing to kill. The second is for a leader that has left its group.
        let _ = kill_process_group(self.pid(), Signal::KILL);
        let _ = kill_process(self.pid(), Signal::KILL);
        self.reaped = true;
        unix::reap(self.pid())
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.kill_and_reap();
            self.process.release();
            os::end_strays();
        }
    }
}
