//! Our side of one waiting process.
//!
//! The server holds the program's standard streams, reads requests on descriptor 3 and writes
//! replies on descriptor 4. A request is one byte, then each argument with a NUL after it. A reply
//! is four native 64-bit integers: the copy's wait status, its CPU time in microseconds, its peak
//! memory in kilobytes, and whether it left a process behind. A first reply says "ready",
//! in its first integer whether copies take back the cores that the server started with, and in its
//! second whether the program may depend on the hash seed, which all copies share.
//!
//! Copies stay in the server's process group, and are stopped by ending the whole group. So we
//! never signal a process that we did not start, and a run costs one message each way.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant};

use crate::exec::Conditions;
use crate::model::{Bytes, Limits, Run, Start};
use crate::sys::{
    self, Call, Child, Core, Event, Launch, ProcessKind, RunError, Spawn, Streams, WaitResult, Watch,
};

/// `PIPE_BUF`: a request of up to this size arrives in one piece.
const LONGEST_REQUEST: usize = 4096;
/// How long a cancelled copy may take to finish. If it does, its server need not be ended.
const GRACE: Duration = Duration::from_millis(3);
/// Copies share their server's address layout and hash seed, so it is replaced when it has lived
/// this many times as long as it took to start. That bounds the cost at 2%.
const LIFETIME_IN_STARTS: u32 = 50;
/// One hash seed serves no more than one in this many of the runs so far. So the first runs each have
/// their own, the first 300 see some 70 seeds, and the cost of new servers fades as a search goes on.
const SHARE_OF_ONE_SEED: u64 = 20;
/// Against the clock, more cases find more than more seeds do, so new seeds take at most a tenth of the time.
const SHORTEST_LIFETIME_IN_STARTS: u32 = 10;
const STARTUP_CPU: Duration = Duration::from_secs(5);

/// `None` for arguments that only a plain run can take, or refuse.
pub fn request(args: &[OsString]) -> Option<Vec<u8>> {
    let mut request = vec![b'!'];
    for arg in args {
        if arg.as_bytes().contains(&0) {
            return None;
        }
        request.extend(arg.as_bytes());
        request.push(0);
    }
    (request.len() <= LONGEST_REQUEST).then_some(request)
}

pub struct Server {
    /// `None` once it is of no further use.
    child: Option<Child>,
    requests: PipeWriter,
    replies: PipeReader,
    streams: Streams,
    /// A compiled program's `argc` is fixed before we can act, so a server takes only this many.
    arg_count: usize,
    output_limit: Bytes,
    start_time: Duration,
    first_used: Option<Instant>,
    may_be_held: bool,
    held_to: Option<Core>,
    sees_hash_seed: bool,
    runs: u64,
}

impl Server {
    pub fn start(launch: &Launch, arg_count: usize, conditions: Conditions<'_>) -> Result<Server, RunError> {
        let began = Instant::now();
        let mut streams = Streams::new()?;
        let (their_requests, requests) = io::pipe()?;
        let (mut replies, their_replies) = io::pipe()?;
        let [input, output, errors] = streams.descriptors();
        let child = Child::spawn(&Spawn {
            launch,
            more_args: &vec![OsString::new(); arg_count],
            descriptors: &[input, output, errors, their_requests.as_fd(), their_replies.as_fd()],
            limits: conditions.limits,
            kind: ProcessKind::Server,
        })?;
        drop((their_requests, their_replies));

        let mut watch = Watch::new(Limits { cpu: STARTUP_CPU, ..conditions.limits }, conditions.cancel);
        let event = watch.wait(&child, Some(replies.as_fd()), &mut streams)?;
        let Some(Ok([frees_copies, sees_hash_seed, ..])) =
            (event == Event::Finished).then(|| read_reply(&mut replies))
        else {
            return Err(io::Error::other("it did not start").into());
        };
        streams.errors.take();
        Ok(Server {
            child: Some(child),
            requests,
            replies,
            streams,
            arg_count,
            output_limit: conditions.limits.output,
            start_time: began.elapsed(),
            first_used: None,
            may_be_held: frees_copies != 0,
            held_to: None,
            sees_hash_seed: sees_hash_seed != 0,
            runs: 0,
        })
    }

    pub fn suits(&self, call: Call<'_>, limits: Limits) -> bool {
        self.arg_count == call.args.len() && self.output_limit >= limits.output && self.is_reusable()
    }

    /// Left alone, the kernel starts a copy on another core, where it waits its turn with cold
    /// caches while this core idles. A refusal costs only that speed.
    pub fn follow_to(&mut self, core: Core) {
        if let Some(child) = &self.child
            && self.may_be_held
            && self.held_to.replace(core) != Some(core)
        {
            child.hold_to(core);
        }
    }

    /// Whether it is time for another hash seed, when the program has had `all_runs` in all.
    pub fn has_used_up_its_seed(&self, all_runs: u64, conditions: Conditions<'_>) -> bool {
        let is_affordable = conditions.favours_seeds || self.has_lived(SHORTEST_LIFETIME_IN_STARTS);
        self.sees_hash_seed && is_affordable && self.runs > all_runs / SHARE_OF_ONE_SEED
    }

    fn is_reusable(&self) -> bool {
        self.child.is_some() && !self.has_lived(LIFETIME_IN_STARTS)
    }

    fn has_lived(&self, starts: u32) -> bool {
        self.first_used.is_some_and(|time| time.elapsed() >= self.start_time * starts)
    }

    pub fn run(&mut self, request: &[u8], input: &[u8], mut watch: Watch<'_>) -> Result<Run, RunError> {
        // Taken, so that every early return ends the server, and its copy with it.
        let child = self.child.take().ok_or_else(|| io::Error::other("it has ended"))?;
        self.first_used.get_or_insert_with(Instant::now);
        self.runs += 1;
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

    /// Keeps the server unless the copy left a process behind, which could write into a later run.
    fn finish(&mut self, child: Child) -> io::Result<WaitResult> {
        let [status, micros, kilobytes, left_a_process] = read_reply(&mut self.replies)?;
        if left_a_process == 0 {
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
