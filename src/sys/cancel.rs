//! Lets one thread end the run that another is waiting for.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Mutex;

use crate::sync::lock;

/// Ends the run in progress, and every later one until `reset`, with `RunError::Stopped`.
#[derive(Debug)]
pub struct Cancel {
    /// True exactly while the pipe holds one byte, so neither end ever blocks. The lock keeps a
    /// `cancel` that races a `reset` from leaving the two in disagreement.
    cancelled: Mutex<bool>,
    reader: PipeReader,
    writer: PipeWriter,
}

impl Cancel {
    pub fn new() -> io::Result<Cancel> {
        super::resources::allow_many_open_files();
        let (reader, writer) = io::pipe()?;
        Ok(Cancel { cancelled: Mutex::new(false), reader, writer })
    }

    pub fn cancel(&self) {
        let mut cancelled = lock(&self.cancelled);
        if !*cancelled {
            *cancelled = (&self.writer).write_all(&[0]).is_ok();
        }
    }

    pub fn reset(&self) {
        let mut cancelled = lock(&self.cancelled);
        if *cancelled {
            *cancelled = (&self.reader).read_exact(&mut [0]).is_err();
        }
    }

    pub fn is_cancelled(&self) -> bool {
        *lock(&self.cancelled)
    }

    /// Readable while cancelled.
    pub(super) fn alarm(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}
