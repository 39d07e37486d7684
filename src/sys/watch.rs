//! Waits for a run to end, holds it to its limits, and says how it ended. Plain and warm runs
//! share all of this, so their results cannot drift apart.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use smallvec::SmallVec;

use super::{Child, Streams, WaitResult};
use crate::model::{Bytes, Ending, Limits, Run, Start};
use crate::sys::{Cancel, RunError, interrupt};

/// The kernel has no event for a use of memory, so a run that lasts is sampled this often.
pub const SAMPLE_EVERY: Duration = Duration::from_millis(20);
/// A longer gap between samples means that we were suspended, and says nothing of the program.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// How often to ask whether a process has exited, where no descriptor announces it.
pub(super) const ASK_EVERY: Duration = Duration::from_micros(500);
/// How much of an output that passed its limit is kept, to be shown.
const EXCESS_OUTPUT_KEPT: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Finished,
    Exceeded(Ending),
}

pub struct Watch<'a> {
    pub limits: Limits,
    cancel: Option<&'a Cancel>,
    cpu: Duration,
    memory: Option<Bytes>,
    /// Time with no thread wanting a core. Time spent queueing on a busy machine is not in it.
    asleep: Duration,
    /// The CPU time that the process had used before this run.
    earlier_cpu: Duration,
}

impl<'a> Watch<'a> {
    pub fn new(limits: Limits, cancel: Option<&'a Cancel>) -> Watch<'a> {
        Watch {
            limits,
            cancel,
            cpu: Duration::ZERO,
            memory: None,
            asleep: Duration::ZERO,
            earlier_cpu: Duration::ZERO,
        }
    }

    /// Leaves out the CPU time that the process has used in earlier runs.
    pub fn after(self, earlier_cpu: Duration) -> Watch<'a> {
        Watch { earlier_cpu, ..self }
    }

    /// Fails once the run has been cancelled, or a signal has asked us to stop.
    pub fn check_stopped(&self) -> Result<(), RunError> {
        if self.cancel.is_some_and(Cancel::is_cancelled) || interrupt::received().is_some() {
            return Err(RunError::Stopped);
        }
        Ok(())
    }

    /// The run has finished when `finished` is readable or, without one, when `child` has exited.
    pub fn wait(
        &mut self,
        child: &Child,
        finished: Option<BorrowedFd<'_>>,
        streams: &mut Streams,
    ) -> Result<Event, RunError> {
        let mut sampled = Instant::now();
        let mut timeout = SAMPLE_EVERY;
        loop {
            if finished.is_none() {
                timeout = ASK_EVERY;
            }
            let alarms = [finished, Some(streams.errors.alarm()), self.cancel_alarm(), interrupt::alarm()];
            let [has_finished, has_errors, ..] = readable(alarms, timeout)?;
            self.check_stopped()?;
            if has_finished || (finished.is_none() && child.has_exited()) {
                return Ok(Event::Finished);
            }
            if has_errors {
                // A failure here loses only text, and the next turn tries again.
                let _ = streams.errors.read_some();
            }
            let gap = sampled.elapsed();
            if gap >= SAMPLE_EVERY {
                sampled += gap;
                if let Some(limit) = self.sample(child, gap, streams.output_size()?) {
                    return Ok(Event::Exceeded(limit));
                }
            }
            timeout = SAMPLE_EVERY.saturating_sub(sampled.elapsed());
        }
    }

    pub(super) fn cancel_alarm(&self) -> Option<BorrowedFd<'a>> {
        self.cancel.map(Cancel::alarm)
    }

    /// As of the last sample.
    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    pub(super) fn sample(&mut self, child: &Child, gap: Duration, output: u64) -> Option<Ending> {
        let sample = child.sample();
        self.cpu = self.cpu.max(sample.cpu.saturating_sub(self.earlier_cpu));
        self.memory = self.memory.max(sample.memory);
        if !sample.runnable {
            self.asleep += gap.min(LONGEST_GAP);
        }
        let wall_limit = Limits::wall_time(self.limits.cpu);
        let idle = (self.asleep + self.cpu > wall_limit).then_some(Ending::Idle);
        self.exceeded(output).or(idle)
    }

    fn exceeded(&self, output: u64) -> Option<Ending> {
        let limits = self.limits;
        if output > limits.output.0 {
            Some(Ending::OutputLimit)
        } else if self.memory > Some(limits.memory) {
            Some(Ending::MemoryLimit)
        } else if self.cpu > limits.cpu {
            Some(Ending::TimeLimit)
        } else {
            None
        }
    }

    pub fn into_run(
        self,
        event: Event,
        exit: Option<WaitResult>,
        streams: &mut Streams,
        start: Start,
    ) -> io::Result<Run> {
        let (size, limit) = (streams.output_size()?, self.limits.output.0);
        let run = self.conclude(event, exit, size, start)?;
        let kept = if run.ending == Ending::OutputLimit { limit.min(EXCESS_OUTPUT_KEPT) } else { size };
        let (stderr, stderr_bytes) = streams.errors.take_counted();
        Ok(Run { stdout: streams.read_output(kept)?, stderr, stderr_bytes, ..run })
    }

    /// The run without what it wrote. A limit counts even if the program ended by itself before a sample
    /// could catch it.
    pub(super) fn conclude(
        mut self,
        event: Event,
        exit: Option<WaitResult>,
        size: u64,
        start: Start,
    ) -> io::Result<Run> {
        if let Some(exit) = exit {
            self.cpu = self.cpu.max(exit.cpu.saturating_sub(self.earlier_cpu));
            self.memory = self.memory.max(exit.memory);
        }
        let ending = match (self.exceeded(size), event, exit) {
            (Some(limit), ..) | (None, Event::Exceeded(limit), _) => limit,
            (None, Event::Finished, Some(exit)) => ending_of(exit.status),
            (None, Event::Finished, None) => return Err(io::Error::other("a run left no status")),
        };
        Ok(Run { memory: self.memory, start, ..Run::new(ending, Vec::new(), self.cpu) })
    }
}

fn ending_of(status: i32) -> Ending {
    if libc::WIFSIGNALED(status) {
        Ending::Signalled(libc::WTERMSIG(status))
    } else {
        Ending::Exited(libc::WEXITSTATUS(status))
    }
}

pub fn is_readable_within(descriptor: BorrowedFd<'_>, timeout: Duration) -> bool {
    matches!(readable([Some(descriptor)], timeout), Ok([true]))
}

/// Waits until one is readable or closed, and says which are. A signal ends the wait early.
fn readable<const N: usize>(
    descriptors: [Option<BorrowedFd<'_>>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    ready(descriptors.map(|fd| Some((fd?, PollFlags::IN))), timeout)
}

/// Waits until one has the event that it is paired with, and says which have.
pub(super) fn ready<const N: usize>(
    descriptors: [Option<(BorrowedFd<'_>, PollFlags)>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let present = descriptors.iter().flatten();
    let mut polled: SmallVec<[_; 12]> = present.map(|(fd, event)| PollFd::new(fd, *event)).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    match poll(&mut polled, Some(&timeout)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut ready = polled.iter().map(|fd| !fd.revents().is_empty());
    Ok(descriptors.map(|fd| fd.is_some() && ready.next() == Some(true)))
}
