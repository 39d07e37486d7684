//! Turns SIGINT, SIGTERM and SIGHUP into the end of every run and build.

use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::model::Error;

pub(super) const SIGNALS: [i32; 3] = [SIGINT, SIGTERM, SIGHUP];

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// This pipe is never drained, so that one signal wakes every waiter, now and later.
static ALARM: OnceLock<PipeReader> = OnceLock::new();

/// Call before the first run or build.
pub fn install() -> io::Result<()> {
    let (reader, writer) = io::pipe()?;
    if ALARM.set(reader).is_err() {
        return Ok(());
    }
    for signal in SIGNALS {
        // Under `nohup` the user has asked us to outlive the terminal.
        if signal == SIGHUP && super::unix::is_ignored(signal) {
            continue;
        }
        // Actions run in this order, so whoever the pipe wakes finds the number set.
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(())
}

/// The number of the signal that arrived, if one has.
pub fn received() -> Option<i32> {
    match RECEIVED.load(Ordering::SeqCst) {
        0 => None,
        signal => Some(signal as i32),
    }
}

/// Fails once a signal has asked us to stop.
pub fn unless_interrupted() -> Result<(), Error> {
    received().map_or(Ok(()), |_| Err(Error::Stopped))
}

/// Readable once a signal has arrived.
pub(super) fn alarm() -> Option<BorrowedFd<'static>> {
    ALARM.get().map(AsFd::as_fd)
}

/// Standard input, which ends when a signal arrives: a plain read would wait on for the keyboard.
pub struct Stdin;

impl io::Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stdin = io::stdin();
        let awaited = alarm().into_iter().chain([stdin.as_fd()]);
        poll(&mut awaited.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect::<Vec<_>>(), None)?;
        if received().is_some() { Ok(0) } else { Ok(rustix::io::read(&stdin, buffer)?) }
    }
}
