//! One worker's handle on a program, with the name that messages call it by.

use std::ffi::OsString;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::cache::{ResultCache, Wanted};
use super::shortcut::Shortcut;
use crate::exec::{Call, Conditions, Executor, Party, Program, RunError};
use crate::model::{Ending, Error, Fault, Run, Waiting};

/// A batch that has used this much time is cut short, so that its results are not held up.
pub const BATCH_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Solution,
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
}

pub struct Runner {
    role: Role,
    /// As the user wrote it.
    pub name: String,
    /// The user's arguments that cannot come first, because they hold a seed or must follow our own.
    pub later_args: Vec<String>,
    /// For a validator that accepts only with exit code 42, and not with 0 too.
    pub demands_42: bool,
    /// Present where its results are remembered between commands.
    pub cache: Option<Arc<ResultCache>>,
    /// It is taken only beside a cache, which a program that may vary from run to run does not have.
    pub shortcut: Shortcut,
    program: Arc<dyn Program>,
    executor: Box<dyn Executor>,
    /// The CPU time of its latest run.
    pub latest_cpu: Duration,
}

impl Runner {
    pub fn new(role: Role, name: String, program: Arc<dyn Program>) -> Self {
        let executor = Arc::clone(&program).executor();
        Self {
            role,
            name,
            later_args: Vec::new(),
            demands_42: false,
            cache: None,
            shortcut: Shortcut::default(),
            executor,
            program,
            latest_cpu: Duration::ZERO,
        }
    }

    /// The runs of the first calls, at least one. They end after a run that met a limit or a signal.
    pub fn run(&mut self, calls: &[Call], conditions: Conditions) -> Result<Vec<Run>, Error> {
        // A checker is given the paths of files, and a dialogue has two sides, so their callers ask the cache.
        let is_whole = self.role != Role::Checker && conditions.partner.is_none();
        // Only a plain run has a judge's time, which does not matter for a validator.
        let is_final = conditions.plain || self.role == Role::Validator;
        let (Some(cache), &[call], true) = (self.cache.clone(), calls, is_whole && is_final) else {
            return self.run_anew(calls, conditions);
        };
        let args: Vec<_> = call.args.iter().map(|arg| arg.as_encoded_bytes()).collect();
        let key =
            cache.key(conditions.limits).bytes([u8::from(conditions.plain)]).each(&args).bytes(call.input);
        let mut shortcut = std::mem::take(&mut self.shortcut);
        let wanted = Wanted {
            limits: conditions.limits,
            may_be_slow: self.role == Role::Solution,
            may_be_warm: shortcut.is_allowed || !conditions.plain,
        };
        let run = cache.run(&key, wanted, |limits| {
            shortcut.run(call, Conditions { limits, ..conditions }, |it| {
                Ok(self.run_anew(calls, it)?.swap_remove(0))
            })
        });
        self.shortcut = shortcut;
        Ok(vec![run?])
    }

    fn run_anew(&mut self, calls: &[Call], conditions: Conditions) -> Result<Vec<Run>, Error> {
        let (mut runs, _waiting) = (Vec::<Run>::new(), Waiting::on(&self));
        while runs.len() < calls.len()
            && runs.last().is_none_or(|run| matches!(run.ending, Ending::Exited(_)))
            && runs.iter().map(|run| run.cpu).sum::<Duration>() < BATCH_TIME
        {
            runs.extend(
                self.executor.run(&calls[runs.len()..], conditions).map_err(|error| self.error(error))?,
            );
        }
        self.latest_cpu = runs.last().map_or(self.latest_cpu, |run| run.cpu);
        Ok(runs)
    }

    /// For a program whose word we take. A run that ends in a way that its protocol does not
    /// foresee would stop the search, so it is repeated as a plain process first.
    pub fn run_trusted(
        &mut self,
        calls: &[Call],
        conditions: Conditions,
        is_foreseen: impl Fn(&Run) -> bool,
    ) -> Result<Vec<Run>, Error> {
        let mut runs = self.run(calls, conditions)?;
        let is_suspect =
            |run: &Run| matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_)) && !is_foreseen(run);
        if let Some(at) = runs.iter().position(is_suspect).filter(|_| !conditions.plain) {
            runs.truncate(at);
            runs.extend(self.run(&calls[at..=at], Conditions { plain: true, ..conditions })?);
        }
        Ok(runs)
    }

    /// Starts it as a side of a dialogue.
    pub fn begin<'a>(
        &'a mut self,
        args: &[OsString],
        conditions: Conditions<'a>,
    ) -> Result<Party<'a>, RunError> {
        self.executor.begin(args, conditions)
    }

    /// Whether our way of running the program is to blame for its result on this input.
    /// If so, the executor gives that way up.
    pub fn audit(&mut self, input: &[u8], conditions: Conditions) -> Result<bool, Error> {
        self.executor.audit(Call { input, args: &[] }, conditions).map_err(|error| self.error(error))
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.program.take_warnings()
    }

    /// The fault that it is for a trusted program to end as `run` did.
    pub fn fault(&self, run: &Run, input: Option<&[u8]>) -> Fault {
        let is_over_limit = run.ending.is_limit();
        let next = format!("mend {self}{}", if is_over_limit { ", or raise the limit" } else { "" });
        let fault = Fault::new(format!("{self} failed: {}", run.describe_ending()), next);
        Fault { is_over_limit, input: input.map(Vec::from), ..fault }
    }

    /// The fault that it is for a trusted program to do `what` on this input.
    pub fn mistake(&self, what: &str, input: &[u8]) -> Fault {
        Fault::new(format!("{self} {what}"), format!("mend {self}")).on_input(input)
    }

    fn error(&self, error: RunError) -> Error {
        match error {
            RunError::Stopped => Error::Stopped,
            RunError::Io(cause) => {
                Error::fault(format!("cannot run {self}: {cause}"), "make sure that it starts by hand")
            }
        }
    }
}

/// A copy has an executor of its own, so it can go to another worker.
impl Clone for Runner {
    fn clone(&self) -> Self {
        Self {
            later_args: self.later_args.clone(),
            demands_42: self.demands_42,
            cache: self.cache.clone(),
            ..Self::new(self.role, self.name.clone(), Arc::clone(&self.program))
        }
    }
}

impl fmt::Display for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = match self.role {
            Role::Solution => "solution",
            Role::Reference => "reference",
            Role::Generator => "generator",
            Role::Validator => "validator",
            Role::Checker => "checker",
            Role::Interactor => "interactor",
        };
        write!(f, "the {role} {}", self.name)
    }
}
