//! Runs a program as a copy of a waiting process, which saves nearly all the cost of starting it.

mod audit;
mod server;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::plain::Plain;
use crate::exec::{Conditions, Program};
use crate::model::{Limits, Run, Start};
use crate::sync::lock;
use crate::sys::{self, Call, Core, Launch, RunError};
use audit::{Finding, Schedule};
use server::{Failure, Server};

/// After this many servers in a row are lost, warm runs cost more than they save.
const MOST_LOSSES: u32 = 5;

pub struct Warm {
    name: String,
    server: Launch,
    /// A run takes one for itself, so there are as many as there have been runs at once.
    idle: Mutex<Vec<Server>>,
    losses: AtomicU32,
    cold: AtomicBool,
    audits: Schedule,
    warnings: Mutex<Vec<String>>,
    plain: Plain,
}

impl Warm {
    pub fn new(name: String, server: Launch, plain: Plain) -> Warm {
        Warm {
            name,
            server,
            idle: Mutex::default(),
            losses: AtomicU32::new(0),
            cold: AtomicBool::new(false),
            audits: Schedule::default(),
            warnings: Mutex::default(),
            plain,
        }
    }

    /// Falls back on a plain run when the server fails, since that says nothing of the program.
    fn run_copy(&self, call: &Call<'_>) -> Result<Run, RunError> {
        sys::check_stopped(call)?;
        let Some(request) = server::request(call.args) else {
            return self.plain.run(call);
        };
        let core = Core::current();
        let result = self.take_server(call, core).and_then(|mut server| {
            server.follow_to(core);
            let result = server.run(&request, call);
            self.put_back(server);
            result
        });
        match result {
            Ok(run) => {
                self.losses.store(0, Relaxed);
                Ok(run)
            }
            Err(Failure::Stopped) => Err(RunError::Stopped),
            Err(Failure::Lost(reason)) => {
                if self.losses.fetch_add(1, Relaxed) + 1 >= MOST_LOSSES {
                    self.give_up(&format!("its waiting process keeps failing ({reason})"));
                }
                self.plain.run(call)
            }
        }
    }

    fn take_server(&self, call: &Call<'_>, core: Core) -> Result<Server, Failure> {
        let mut idle = lock(&self.idle);
        let suited = idle.iter().enumerate().filter(|(_, server)| server.suits(call));
        if let Some((index, _)) = suited.max_by_key(|(_, server)| server.is_on(core)) {
            return Ok(idle.remove(index));
        }
        // Replacing one that does not suit keeps their number bounded.
        let unsuited = idle.pop();
        drop(idle);
        drop(unsuited);
        Server::start(&self.server, call)
    }

    fn put_back(&self, server: Server) {
        // Read under the lock, or `go_cold` could empty the list just before we add to it.
        let mut idle = lock(&self.idle);
        if server.is_reusable() && !self.cold.load(Relaxed) {
            idle.push(server);
        }
    }

    fn give_up(&self, reason: &str) {
        if !self.cold.swap(true, Relaxed) {
            let name = &self.name;
            let warning = format!("{name} now runs as a fresh process, which is slower: {reason}");
            lock(&self.warnings).push(warning);
        }
        self.go_cold();
    }
}

impl Program for Warm {
    fn run(&self, call: &Call<'_>) -> Result<Run, RunError> {
        if call.start == Start::Plain || self.cold.load(Relaxed) {
            return self.plain.run(call);
        }
        let run = self.run_copy(call)?;
        if !self.audits.is_due(&run) {
            return Ok(run);
        }
        let finding = audit::compare(&run, || self.plain.run(call), || self.run_copy(call))?;
        self.audits.record(&finding);
        match finding {
            Finding::Agrees | Finding::Random => Ok(run),
            Finding::Differs(plain) => {
                self.give_up("a copy of its waiting process gave a different result");
                Ok(plain)
            }
        }
    }

    fn stand_by(&self, limits: Limits) {
        if let Ok(server) = Server::start(&self.server, &Conditions::warm(limits).call(&[])) {
            self.put_back(server);
        }
    }

    fn go_cold(&self) {
        self.cold.store(true, Relaxed);
        let servers = std::mem::take(&mut *lock(&self.idle));
        drop(servers);
    }

    fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }
}
