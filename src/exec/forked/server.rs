//! Our side of one waiting process.
//!
//! The server holds the program's standard streams, reads requests on descriptor 3 and writes
//! replies on descriptor 4. A request for one run is `ONE_RUN`, then each argument with a NUL after it.
//! A reply is four native 64-bit integers: the copy's wait status, its CPU time in microseconds, its
//! peak memory in kilobytes, and whether it left a process behind. A first reply says "ready": whether
//! copies take back the cores that the server started with, the `SeedUse`, and whether it can reuse.
//!
//! `FIRST_BATCH` asks for a reused copy, which finds its calls in the exchange, on descriptor 5. That
//! copy reads the requests and replies `COPY_IS_WAITING` until it ends, and then the server replies.
//!
//! Go, Node and a JVM cannot fork. Such a server runs the batches itself, gives its CPU time so far in
//! each reply, and ends where a copy would. We end it too, where a run lasts. Its standard error is a file.
//!
//! `ONE_DIALOGUE` is like `ONE_RUN`, but the copy stays on the server's core. An interactor function's
//! driver has one copy, which answers each such request with `COPY_IS_WAITING` and its CPU time so far.
//!
//! Copies stay in the server's process group, and are stopped by ending the whole group. So we
//! never signal a process that we did not start, and a run costs one message each way.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant};

use super::Forked;
use super::seed::{Seed, SeedUse};
use crate::build::runtime::Runtime;
use crate::exec::Conditions;
use crate::exec::reused::exchange;
use crate::model::{Bytes, Ending, Limits, Run, Start};
use crate::sys::{
    self, Child, Core, Event, OneCore, ProcessKind, RunError, Spawn, Speaker, Streams, WaitResult, Watch,
};

/// `PIPE_BUF`: a request of up to this size arrives in one piece.
const LONGEST_REQUEST: usize = 4096;
const ONE_RUN: u8 = b'!';
const ONE_DIALOGUE: u8 = b'=';
const FIRST_BATCH: u8 = b'*';
const NEXT_BATCH: u8 = b'+';
const END_COPY: u8 = b'.';
/// In the last integer of a reply.
const LEFT_A_PROCESS: u64 = 1;
const COPY_IS_WAITING: u64 = 2;
/// How long a cancelled run or batch may take to finish. If it does, its server need not be ended.
const GRACE: Duration = Duration::from_millis(8);
/// The same for a copy whose pipes we have closed. Python needs some of it to report that.
const GRACE_AFTER_DIALOGUE: Duration = Duration::from_millis(40);
const STARTUP_CPU: Duration = Duration::from_secs(5);
/// For a server that cannot fork. A run so long gains little from it.
const LONGEST_BATCH: Duration = Duration::from_secs(1);

/// `None` for arguments that only a plain run can take, or refuse.
pub fn request(args: &[OsString]) -> Option<Vec<u8>> {
    let mut request = vec![ONE_RUN];
    for arg in args {
        if arg.as_bytes().contains(&0) {
            return None;
        }
        request.extend(arg.as_bytes());
        request.push(0);
    }
    (request.len() <= LONGEST_REQUEST).then_some(request)
}

/// What its standard input and output are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wiring {
    Files,
    /// For dialogues.
    Pipes,
}

pub struct Server {
    /// `None` once it is of no further use.
    child: Option<Child>,
    requests: PipeWriter,
    replies: PipeReader,
    streams: Streams,
    wiring: Wiring,
    /// A compiled program's `argc` is fixed before we can act, so a server takes only this many.
    arg_count: usize,
    output_limit: Bytes,
    may_be_held: bool,
    held_to: Option<Core>,
    pub seed: Seed,
    exchange: File,
    can_reuse: bool,
    runtime: &'static dyn Runtime,
    /// The limit that its runtime was told of, if it needs telling.
    memory_limit: Option<Bytes>,
    has_waiting_copy: bool,
    /// What the copy that will make the next run has used so far.
    copy_cpu: Duration,
}

/// The state of a reused copy after a batch.
pub struct BatchEnd {
    pub has_ended: bool,
    pub peak: Bytes,
}

impl Server {
    pub fn start(
        program: &Forked,
        arg_count: usize,
        wiring: Wiring,
        conditions: Conditions<'_>,
    ) -> Result<Server, RunError> {
        let began = Instant::now();
        let launch = program.runtime.with_memory_limit(&program.launch, conditions.limits.memory);
        let mut streams = match wiring {
            Wiring::Files => Streams::new()?,
            Wiring::Pipes => Streams::piped()?.0,
        };
        let (their_requests, requests) = io::pipe()?;
        let (mut replies, their_replies) = io::pipe()?;
        let exchange = sys::memory_file()?;
        exchange.set_len(exchange::SIZE)?;
        if wiring == Wiring::Files {
            // With something to read, the server can tell whether one of its imports reads the input.
            streams.write_input(b"\n")?;
        }
        let [input, output, errors] = streams.descriptors();
        let can_fork = program.runtime.can_fork();
        let error_file = (!can_fork).then(sys::memory_file).transpose()?;
        let child = Child::spawn(&Spawn {
            launch: &launch,
            more_args: &vec![OsString::new(); arg_count],
            descriptors: &[
                input,
                output,
                error_file.as_ref().map_or(errors, AsFd::as_fd),
                their_requests.as_fd(),
                their_replies.as_fd(),
                exchange.as_fd(),
            ],
            limits: conditions.limits,
            kind: if can_fork { ProcessKind::Server } else { ProcessKind::Program },
        })?;
        drop((their_requests, their_replies));

        let limits = program.runtime.with_allowance(conditions.limits);
        let mut watch = Watch::new(Limits { cpu: STARTUP_CPU, ..limits }, conditions.cancel);
        let event = watch.wait(&child, Some(replies.as_fd()), &mut streams)?;
        let Some(Ok([frees_copies, seed_use, can_reuse, _])) =
            (event == Event::Finished).then(|| read_reply(&mut replies))
        else {
            return Err(io::Error::other("it did not start").into());
        };
        streams.errors.take();
        let seed_use = match seed_use {
            0 => SeedUse::Ignored,
            1 => SeedUse::Seen,
            2 => SeedUse::SeenAndStartsSlowly,
            _ => SeedUse::NothingSeen,
        };
        Ok(Server {
            child: Some(child),
            requests,
            replies,
            streams,
            wiring,
            arg_count,
            output_limit: conditions.limits.output,
            may_be_held: frees_copies != 0,
            held_to: None,
            seed: Seed::new(seed_use, began.elapsed()),
            exchange,
            can_reuse: can_reuse != 0,
            runtime: program.runtime,
            memory_limit: matches!(launch, Cow::Owned(_)).then_some(conditions.limits.memory),
            has_waiting_copy: false,
            copy_cpu: watch.cpu(),
        })
    }

    pub fn suits(&self, arg_count: usize, wiring: Wiring, limits: Limits) -> bool {
        (self.arg_count, self.wiring) == (arg_count, wiring)
            && self.output_limit >= limits.output
            && self.memory_limit.is_none_or(|limit| limit == limits.memory)
            && self.child.is_some()
    }

    /// Holds the server to our core. Otherwise the kernel starts each copy on another, where it waits its turn
    /// with cold caches while ours idles. If the system refuses, runs are only slower.
    fn follow_to(&mut self, core: Core) {
        if let Some(child) = &self.child
            && self.may_be_held
            && self.held_to.replace(core) != Some(core)
        {
            child.hold_to(core);
        }
    }

    pub fn can_reuse(&self) -> bool {
        self.can_reuse
    }

    pub fn exchange(&self) -> &File {
        &self.exchange
    }

    /// Has a reused copy run the calls in the exchange. It ends if it runs for long.
    pub fn run_batch(&mut self, conditions: Conditions<'_>) -> Result<BatchEnd, RunError> {
        let child = self.child.take().ok_or_else(|| io::Error::other("it has ended"))?;
        self.requests.write_all(&[if self.has_waiting_copy { NEXT_BATCH } else { FIRST_BATCH }])?;
        let can_fork = self.runtime.can_fork();
        let limits = match can_fork {
            // What the watch samples is the sum of all the copy's runs, so no limit on one applies to it.
            true => Limits { cpu: Duration::MAX, memory: Bytes(u64::MAX), output: Bytes(u64::MAX) },
            false => Limits { cpu: LONGEST_BATCH, ..self.runtime.with_allowance(conditions.limits) },
        };
        let mut watch = Watch::new(limits, conditions.cancel).after(self.copy_cpu);
        let waited = watch.wait(&child, Some(self.replies.as_fd()), &mut self.streams);
        let reply = match sys::is_readable_within(self.replies.as_fd(), GRACE) {
            true => read_reply(&mut self.replies),
            false => Err(io::Error::other("it hung")),
        };
        let [_, micros, kilobytes, state] = match reply {
            Ok(reply) => reply,
            // The run under way is to blame, and the results before it stand.
            Err(_) if !can_fork => [0; 4],
            Err(error) => return Err(waited.err().unwrap_or(error.into())),
        };
        self.has_waiting_copy = state == COPY_IS_WAITING;
        self.copy_cpu = Duration::from_micros(if self.has_waiting_copy { micros } else { 0 });
        self.child = (can_fork || self.has_waiting_copy).then_some(child);
        waited?;
        Ok(BatchEnd { has_ended: !self.has_waiting_copy, peak: Bytes(kilobytes.saturating_mul(1024)) })
    }

    pub fn run(&mut self, request: &[u8], input: &[u8], mut watch: Watch<'_>) -> Result<Run, RunError> {
        self.follow_to(Core::current());
        // Taken, so that every early return ends the server, and its copy with it.
        let child = self.child.take().ok_or_else(|| io::Error::other("it has ended"))?;
        if std::mem::take(&mut self.has_waiting_copy) {
            self.requests.write_all(&[END_COPY])?;
            read_reply(&mut self.replies)?;
        }
        self.streams.reuse(input)?;
        self.requests.write_all(request)?;

        let event = match watch.wait(&child, Some(self.replies.as_fd()), &mut self.streams) {
            Ok(event) => event,
            Err(error) => {
                if sys::is_readable_within(self.replies.as_fd(), GRACE) {
                    let _ = self.finish(child);
                    self.streams.errors.take();
                }
                return Err(error);
            }
        };
        let exit = match event {
            Event::Finished => Some(self.finish(child)?),
            Event::Exceeded(_) => {
                drop(child);
                None
            }
        };
        Ok(watch.into_run(event, exit, &mut self.streams, Start::Warm)?)
    }

    /// Has a copy start on the pipes. In a dialogue the two sides and we take turns, so all share one core:
    /// waking a process on another takes longer than most turns do.
    pub fn begin<'a>(&'a mut self, request: &[u8], watch: Watch<'a>) -> io::Result<Speaker<'a>> {
        let one_core = OneCore::take();
        self.follow_to(Core::current());
        let child = self.child.take().ok_or_else(|| io::Error::other("it has ended"))?;
        let (ends, finished) = (self.streams.reopen()?, self.replies.try_clone()?.into());
        self.requests.write_all(&[&[ONE_DIALOGUE], &request[1..]].concat())?;
        let watch = watch.after(self.copy_cpu);
        let end = move |child, event| {
            let _kept_until_here = one_core;
            match event {
                Event::Finished => self.finish(child).map(Some),
                Event::Exceeded(Ending::CutOff | Ending::Deadlock)
                    if sys::is_readable_within(self.replies.as_fd(), GRACE_AFTER_DIALOGUE) =>
                {
                    Ok(self.finish(child).ok())
                }
                Event::Exceeded(_) => Ok(None),
            }
        };
        Ok(Speaker::of_copy(child, ends, finished, watch, Box::new(end)))
    }

    /// Keeps the server unless the copy left a process behind, which could write into a later run.
    fn finish(&mut self, child: Child) -> io::Result<WaitResult> {
        let [status, micros, kilobytes, state] = read_reply(&mut self.replies)?;
        self.copy_cpu = Duration::from_micros(if state == COPY_IS_WAITING { micros } else { 0 });
        if state != LEFT_A_PROCESS && !child.has_unseen_member() {
            self.child = Some(child);
        }
        Ok(WaitResult {
            status: status as i32,
            cpu: Duration::from_micros(micros),
            memory: Some(Bytes(kilobytes.saturating_mul(1024))),
        })
    }
}

fn read_reply(replies: &mut PipeReader) -> io::Result<[u64; 4]> {
    let mut reply = [[0; 8]; 4];
    replies.read_exact(reply.as_flattened_mut()).map_err(|_| io::Error::other("it died"))?;
    Ok(reply.map(u64::from_ne_bytes))
}
