//! One program in a dialogue, while it runs.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::PollFlags;

use super::streams::StderrTail;
use super::watch::{ASK_EVERY, ready};
use super::{Child, Event, Launch, Pipes, ProcessKind, RunError, Spawn, Streams, WaitResult, Watch};
use super::{end_strays, interrupt};
use crate::model::{Ending, Run, Start};

/// What the threads of a program are doing at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(any(not(target_os = "linux"), portable), allow(dead_code, reason = "only Linux shows a read"))]
pub enum Activity {
    Working,
    /// Its only thread waits in a read of its input, so nothing but input can wake it.
    Reading,
    /// One thread waits in such a read, and the others sleep. A timer may yet wake one of those.
    ProbablyReading,
    /// It sleeps in some other way, or the system does not tell.
    Asleep,
}

/// Stops what is left of a run, and says how it ended, if that is known.
type End<'a> = Box<dyn FnOnce(Child, Event) -> io::Result<Option<WaitResult>> + 'a>;

pub struct Speaker<'a> {
    pub pipes: Pipes,
    pub watch: Watch<'a>,
    child: Child,
    /// Readable once the run has finished. Without it, that is when `child` has exited.
    finished: Option<OwnedFd>,
    errors: StderrTail,
    start: Start,
    end: End<'a>,
}

/// What a wait has shown of one speaker.
#[derive(Clone, Copy, Default)]
pub struct News {
    pub has_output: bool,
    pub has_finished: bool,
}

impl<'a> Speaker<'a> {
    /// Starts a fresh process.
    pub fn spawn(launch: &Launch, args: &[OsString], watch: Watch<'a>) -> Result<Speaker<'a>, RunError> {
        watch.check_stopped()?;
        let (streams, pipes) = Streams::piped()?;
        let child = Child::spawn(&Spawn {
            launch,
            more_args: args,
            descriptors: &streams.descriptors(),
            limits: watch.limits,
            kind: ProcessKind::Program,
        })?;
        let finished = child.exit_alarm().map(|alarm| alarm.try_clone_to_owned()).transpose()?;
        let errors = streams.errors.try_clone()?;
        let end = Box::new(move |child: Child, event| {
            let exit = child.end()?;
            if event != Event::Finished || streams.has_stderr_writer_left() {
                end_strays();
            }
            Ok(Some(exit))
        });
        Ok(Speaker { pipes, watch, child, finished, errors, start: Start::Plain, end })
    }

    /// Watches the copy that a waiting process has been asked to make.
    pub fn of_copy(
        server: Child,
        (pipes, errors): (Pipes, StderrTail),
        finished: OwnedFd,
        watch: Watch<'a>,
        end: End<'a>,
    ) -> Speaker<'a> {
        Speaker { pipes, watch, child: server, finished: Some(finished), errors, start: Start::Warm, end }
    }

    /// Waits until a speaker has written or ended, or has room in its input where we have more to give it.
    pub fn wait(
        mut speakers: [Option<(&mut Speaker<'_>, bool)>; 2],
        mut timeout: Duration,
    ) -> Result<[News; 2], RunError> {
        let mut alarms = [None; 11];
        alarms[10] = interrupt::alarm().map(|alarm| (alarm, PollFlags::IN));
        for (alarms, speaker) in alarms.chunks_exact_mut(5).zip(&speakers) {
            let Some((speaker, is_owed)) = speaker else { continue };
            alarms[..4].copy_from_slice(&speaker.alarms().map(|alarm| Some((alarm?, PollFlags::IN))));
            alarms[4] = speaker.pipes.room_alarm().filter(|_| *is_owed).map(|alarm| (alarm, PollFlags::OUT));
            if speaker.finished.is_none() {
                timeout = timeout.min(ASK_EVERY);
            }
        }
        let (ready, mut news) = (ready(alarms, timeout)?, [News::default(); 2]);
        for ((ready, speaker), news) in ready.chunks_exact(5).zip(&mut speakers).zip(&mut news) {
            let (Some((speaker, _)), &[has_output, has_errors, has_finished, ..]) = (speaker, ready) else {
                continue;
            };
            speaker.watch.check_stopped()?;
            if has_errors {
                // A failure here loses only text, and the next turn tries again.
                let _ = speaker.errors.read_some();
            }
            let has_finished = has_finished || (speaker.finished.is_none() && speaker.child.has_exited());
            *news = News { has_output, has_finished };
        }
        Ok(news)
    }

    fn alarms(&self) -> [Option<BorrowedFd<'_>>; 4] {
        let finished = self.finished.as_ref().map(AsFd::as_fd);
        [Some(self.pipes.output_alarm()), Some(self.errors.alarm()), finished, self.watch.cancel_alarm()]
    }

    /// The limit that it has passed, if any. `idle` is the time since the last call that counts as its sleep.
    pub fn exceeded(&mut self, idle: Duration) -> Option<Ending> {
        self.watch.sample(&self.child, idle, 0)
    }

    pub fn activity(&self) -> Activity {
        // The pipe is looked at first. If it was empty and a read waits after that, no input is on its way.
        let is_empty = self.pipes.is_input_empty();
        match self.child.activity(self.pipes.their_input()) {
            Activity::Reading | Activity::ProbablyReading if !is_empty => Activity::Working,
            activity => activity,
        }
    }

    /// What it has written to standard error so far. That is then forgotten.
    pub fn take_errors(&mut self) -> Vec<u8> {
        self.errors.take()
    }

    /// The run without its output, which came to `written` bytes.
    pub fn into_run(mut self, event: Event, written: u64) -> io::Result<Run> {
        let stderr = self.errors.take();
        // With its pipes closed, a program mostly ends at its next read or write. Its server then need not be killed.
        drop(self.pipes);
        let exit = (self.end)(self.child, event)?;
        Ok(Run { stderr, ..self.watch.conclude(event, exit, written, self.start)? })
    }
}
