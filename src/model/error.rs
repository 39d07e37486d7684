//! What can stop a command, and the exit code that each thing gets.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use super::Fault;

/// Of several, the greatest is the one to exit with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    NothingFound,
    NoVerdict,
    Failed,
    Invalid,
    Interrupted,
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Usage(String),
    #[error("{}:{line}: {message}", path.display())]
    Config { path: PathBuf, line: usize, message: String },
    /// A format file, a program's name or an option that a module has refused, in its own words.
    #[error(transparent)]
    Invalid(Cause),
    #[error("{}:{cause}", path.display())]
    Input { path: PathBuf, cause: Cause },
    #[error("{}: the validator refuses this input: {reason}", path.display())]
    Refused { path: PathBuf, reason: String },
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Build(Cause),
    #[error(transparent)]
    Fault(Box<Fault>),
    /// The machine would not give us a thread, a pipe or a temporary file.
    #[error("the system refused a resource: {0}")]
    System(#[from] io::Error),
    #[error("this is a bug in disprove: {0}")]
    Panic(String),
    /// By a signal, or because the result is no longer needed.
    #[error("interrupted")]
    Stopped,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(Box::new(fault))
    }
}

impl Error {
    pub fn invalid(cause: impl Into<Cause>) -> Self {
        Self::Invalid(cause.into())
    }

    pub fn in_input(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Input { path: path.into(), cause: cause.into() }
    }

    pub fn fault(message: impl Into<String>, next: impl Into<String>) -> Self {
        Fault::new(message, next).into()
    }

    pub fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let message =
            payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Self::Panic(message.unwrap_or("a thread panicked").into())
    }

    /// Marks a fault as ending the test of this solution only.
    pub fn of_solution(mut self, solution: usize) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.solution = Some(solution);
        }
        self
    }

    pub fn reference_over_limit(path: &Path) -> Self {
        Self::fault(format!("the reference passed its limits on {}", path.display()), "raise --time-limit")
    }

    /// Names the file whose input a fault came from.
    pub fn on(self, path: &Path) -> Self {
        if let Self::Fault(fault) = self { fault.on_file(path).into() } else { self }
    }

    pub fn exit(&self) -> Exit {
        match self {
            Self::Stopped => Exit::Interrupted,
            Self::Build(_) | Self::Panic(_) | Self::Fault(_) | Self::Write { .. } | Self::System(_) => {
                Exit::NoVerdict
            }
            _ => Exit::Invalid,
        }
    }

    /// The one thing to do next. Each error that leaves no verdict has one.
    pub fn next_step(&self) -> Option<&str> {
        Some(match self {
            Self::Fault(fault) => &fault.next,
            Self::Build(_) => {
                "mend what keeps the program from building; `disprove doctor` tries the compilers"
            }
            Self::Write { .. } => "make sure that the place can be written and has room",
            Self::System(_) => "run again with fewer --jobs, or on a machine with more to spare",
            Self::Panic(_) => "report it, with the command and the files",
            _ => return None,
        })
    }

    /// The input that caused it.
    pub fn input(&self) -> Option<&[u8]> {
        match self {
            Self::Fault(fault) => fault.input.as_deref(),
            _ => None,
        }
    }
}
