//! Our ends of the pipes that are a program's input and output in a dialogue.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use rustix::buffer::spare_capacity;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::{Errno, ioctl_fionread};

/// What a pipe holds by default.
const CHUNK: usize = 64 << 10;

/// Neither end ever blocks.
pub struct Pipes {
    /// `None` once it is closed.
    to_program: Option<OwnedFd>,
    from_program: OwnedFd,
    /// The program's own end of its input. While we hold it too, a write cannot fail for want of a reader.
    their_input: File,
}

impl Pipes {
    /// Also returns the program's ends: its input, and its output.
    pub(super) fn new() -> io::Result<(Pipes, [File; 2])> {
        let ((input, to_program), (from_program, output)) = (io::pipe()?, io::pipe()?);
        let (input, output) = (File::from(OwnedFd::from(input)), File::from(OwnedFd::from(output)));
        Ok((Pipes::of(to_program.into(), from_program.into(), &input)?, [input, output]))
    }

    /// New ends for the pipes that a waiting process holds, with nothing left in them from its last run.
    /// A run sees its input end when we close ours, and Linux lets us open a pipe again by its other end.
    pub(super) fn reopen(input: &File, output: &File) -> io::Result<Pipes> {
        let path = |end: &File| format!("/proc/self/fd/{}", end.as_raw_fd());
        let (to_program, from_program) =
            (File::options().write(true).open(path(input))?, File::open(path(output))?);
        for (reader, theirs) in [(input, input), (&from_program, output)] {
            io::copy(&mut reader.take(ioctl_fionread(reader)?), &mut io::sink())?;
            fcntl_setfl(theirs, OFlags::empty())?;
        }
        Pipes::of(to_program.into(), from_program.into(), input)
    }

    fn of(to_program: OwnedFd, from_program: OwnedFd, their_input: &File) -> io::Result<Pipes> {
        fcntl_setfl(&to_program, OFlags::NONBLOCK)?;
        fcntl_setfl(&from_program, OFlags::NONBLOCK)?;
        Ok(Pipes { to_program: Some(to_program), from_program, their_input: their_input.try_clone()? })
    }

    /// Adds to `output` what has arrived, and says how much that was.
    pub fn read(&self, output: &mut Vec<u8>) -> io::Result<usize> {
        output.try_reserve(CHUNK)?;
        or_nothing(rustix::io::read(&self.from_program, spare_capacity(output)))
    }

    /// Writes as much as the pipe has room for, and returns that number of bytes.
    pub fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        self.to_program.as_ref().map_or(Ok(bytes.len()), |pipe| or_nothing(rustix::io::write(pipe, bytes)))
    }

    pub fn close_input(&mut self) {
        self.to_program = None;
    }

    /// Whether a read of its input would have to wait.
    pub fn is_input_empty(&self) -> bool {
        self.to_program.is_some() && ioctl_fionread(&self.their_input) == Ok(0)
    }

    pub(super) fn their_input(&self) -> &File {
        &self.their_input
    }

    pub(super) fn output_alarm(&self) -> BorrowedFd<'_> {
        self.from_program.as_fd()
    }

    /// Writable while its input has room.
    pub(super) fn room_alarm(&self) -> Option<BorrowedFd<'_>> {
        self.to_program.as_ref().map(AsFd::as_fd)
    }
}

fn or_nothing(result: Result<usize, Errno>) -> io::Result<usize> {
    match result {
        Err(Errno::AGAIN | Errno::INTR) => Ok(0),
        result => Ok(result?),
    }
}
