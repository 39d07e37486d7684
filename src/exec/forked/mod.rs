//! Runs a program as a copy of a waiting process, which saves nearly all the cost of starting it.

mod seed;
mod server;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

pub use self::server::request;
use self::server::{Server, Wiring};
use super::{Call, Conditions, Executor, Party, Program, RunError, run_each, talk_each, with_true_ending};
use crate::build::runtime::Runtime;
use crate::model::{Limits, Run};
use crate::sync::lock;
use crate::sys::{IS_LINUX, Launch};

pub struct Forked {
    launch: Launch,
    pub runtime: &'static dyn Runtime,
    runs: AtomicU64,
    /// Started by `get_ready`, and not yet taken by an executor.
    ready: Mutex<Vec<Server>>,
}

impl Forked {
    /// `launch` starts the program as a server.
    pub fn new(launch: Launch, runtime: &'static dyn Runtime) -> Forked {
        Forked { launch, runtime, runs: AtomicU64::new(0), ready: Mutex::default() }
    }
}

impl Program for Forked {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        Box::new(ForkedExecutor::new(self))
    }

    fn get_ready(&self, limits: Limits) {
        if let Ok(server) = Server::start(self, 0, Wiring::Files, Conditions::fast(limits)) {
            lock(&self.ready).push(server);
        }
    }
}

pub struct ForkedExecutor {
    program: Arc<Forked>,
    server: Option<Server>,
}

impl Executor for ForkedExecutor {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        if let Some(partner) = conditions.partner {
            return talk_each(self, partner, batch, conditions);
        }
        run_each(batch, |call| {
            let watch = conditions.watch();
            watch.check_stopped()?;
            let request = request(call.args).filter(|_| self.program.runtime.can_fork());
            let request = request.ok_or(io::Error::from(io::ErrorKind::Unsupported))?;
            let (server, _) = self.server_for(call, conditions)?;
            let run = server.run(&request, call.input, watch)?;
            self.count_runs(1);
            Ok(with_true_ending(run, self.program.runtime))
        })
    }

    fn begin<'a>(&'a mut self, args: &[OsString], conditions: Conditions<'a>) -> Result<Party<'a>, RunError> {
        let (watch, runtime) = (conditions.watch(), self.program.runtime);
        watch.check_stopped()?;
        // Each run opens the server's pipes anew, which needs `/proc`.
        let request = request(args)
            .filter(|_| runtime.can_fork() && IS_LINUX)
            .ok_or(io::Error::from(io::ErrorKind::Unsupported))?;
        self.program.runs.fetch_add(1, Relaxed);
        let (server, _) = self.server_with(Wiring::Pipes, args.len(), conditions)?;
        server.seed.count_runs(1);
        Ok(Party { speaker: server.begin(&request, watch)?, runtime })
    }
}

impl ForkedExecutor {
    pub fn new(program: Arc<Forked>) -> ForkedExecutor {
        ForkedExecutor { program, server: None }
    }

    /// Also says how many runs that server may make before it is asked for again.
    pub fn server_for(
        &mut self,
        call: Call<'_>,
        conditions: Conditions<'_>,
    ) -> Result<(&mut Server, usize), RunError> {
        self.server_with(Wiring::Files, call.args.len(), conditions)
    }

    fn server_with(
        &mut self,
        wiring: Wiring,
        arg_count: usize,
        conditions: Conditions<'_>,
    ) -> Result<(&mut Server, usize), RunError> {
        let suits = |server: &Server| server.suits(arg_count, wiring, conditions.limits);
        let all_runs = self.program.runs.load(Relaxed);
        let own = self
            .server
            .take()
            .filter(|own| suits(own) && own.seed.runs_left(all_runs, conditions.varies_hash_seed) > 0);
        let server = match own.or_else(|| lock(&self.program.ready).pop()).filter(suits) {
            Some(server) => server,
            None => Server::start(&self.program, arg_count, wiring, conditions)?,
        };
        let runs_left = server.seed.runs_left(all_runs, conditions.varies_hash_seed).max(1);
        Ok((self.server.insert(server), runs_left))
    }

    pub fn end_server(&mut self) {
        self.server = None;
    }

    pub fn count_runs(&mut self, count: usize) {
        self.program.runs.fetch_add(count as u64, Relaxed);
        if let Some(server) = &mut self.server {
            server.seed.count_runs(count);
        }
    }
}
