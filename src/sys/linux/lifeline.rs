//! Has the kernel kill a process group when we die, even by SIGKILL.
//!
//! We hold both ends of an unused pipe. Each is set to signal the group when the other closes,
//! with SIGKILL in place of SIGIO. Unlike `PR_SET_PDEATHSIG`, this reaches grandchildren and is
//! not tied to the thread that started the child. The kernel remembers the group itself, not its
//! number, so it cannot strike a later group that reuses the number.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use rustix::process::Pid;

/// From `asm-generic/fcntl.h`; the `libc` crate has it for few targets.
const F_SETSIG: libc::c_int = 10;

pub struct Lifeline([OwnedFd; 2]);

impl Lifeline {
    pub fn new() -> io::Result<Lifeline> {
        let (reader, writer) = io::pipe()?;
        Ok(Lifeline([reader.into(), writer.into()]))
    }

    /// Called by the child before `exec`. Until then it holds the pipe open too, so there is no
    /// moment at which our death would go unnoticed.
    pub fn tie_to(&self, group: Pid) {
        for end in &self.0 {
            // SAFETY: the descriptor is open, and each of these commands takes an integer.
            unsafe {
                libc::fcntl(end.as_raw_fd(), libc::F_SETOWN, -group.as_raw_pid());
                libc::fcntl(end.as_raw_fd(), F_SETSIG, libc::SIGKILL);
                libc::fcntl(end.as_raw_fd(), libc::F_SETFL, libc::O_ASYNC);
            }
        }
    }
}
