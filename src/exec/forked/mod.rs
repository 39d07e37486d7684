//! Runs a program as a copy of a waiting process, which saves nearly all the cost of starting it.

mod server;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use self::server::Server;
use super::{Call, Conditions, Executor, Program, RunError, run_each, with_true_ending};
use crate::build::runtime::Runtime;
use crate::model::{Limits, Run};
use crate::sync::lock;
use crate::sys::{Core, Launch};

pub struct Forked {
    launch: Launch,
    runtime: &'static dyn Runtime,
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
        Box::new(ForkedExecutor { program: self, server: None })
    }

    fn get_ready(&self, limits: Limits) {
        if let Ok(server) = Server::start(&self.launch, 0, Conditions::fast(limits)) {
            lock(&self.ready).push(server);
        }
    }
}

struct ForkedExecutor {
    program: Arc<Forked>,
    server: Option<Server>,
}

impl Executor for ForkedExecutor {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        run_each(batch, |call| {
            let watch = conditions.watch();
            watch.check_stopped()?;
            let request = server::request(call.args).ok_or(io::Error::from(io::ErrorKind::Unsupported))?;
            let server = self.server_for(call, conditions)?;
            server.follow_to(Core::current());
            let run = server.run(&request, call.input, watch)?;
            Ok(with_true_ending(run, self.program.runtime))
        })
    }
}

impl ForkedExecutor {
    fn server_for(&mut self, call: Call<'_>, conditions: Conditions<'_>) -> Result<&mut Server, RunError> {
        let suits = |server: &Server| server.suits(call, conditions.limits);
        let all_runs = self.program.runs.fetch_add(1, Relaxed);
        let own =
            self.server.take().filter(|own| suits(own) && !own.has_used_up_its_seed(all_runs, conditions));
        let server = match own.or_else(|| lock(&self.program.ready).pop()).filter(suits) {
            Some(server) => server,
            None => Server::start(&self.program.launch, call.args.len(), conditions)?,
        };
        Ok(self.server.insert(server))
    }
}
