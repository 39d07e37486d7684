//! What can stop a command, and the exit code that each thing gets.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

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
    Fault(#[from] Fault),
    /// The machine would not give us a thread, a pipe or a temporary file.
    #[error("the system refused a resource: {0}")]
    System(#[from] io::Error),
    #[error("this is a bug in disprove, please report it: {0}")]
    Panic(String),
    /// By a signal, or because the result is no longer needed.
    #[error("interrupted")]
    Stopped,
}

/// No verdict is possible, mostly because a program that we must trust has failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub message: String,
    pub input: Option<Vec<u8>>,
    /// The dialogue on that input, in an interactive problem.
    pub transcript: Option<Vec<u8>>,
    /// Set where only this solution cannot be run or judged, so that the others can go on.
    pub solution: Option<usize>,
    /// Whether the program was stopped at a limit, which may have been a shortened one.
    pub is_over_limit: bool,
}

impl Fault {
    pub fn new(message: String, input: Option<&[u8]>) -> Self {
        Self {
            message,
            input: input.map(<[u8]>::to_vec),
            transcript: None,
            solution: None,
            is_over_limit: false,
        }
    }
}

impl Error {
    pub fn invalid(cause: impl Into<Cause>) -> Self {
        Self::Invalid(cause.into())
    }

    pub fn in_input(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Input { path: path.into(), cause: cause.into() }
    }

    pub fn fault(message: String, input: Option<&[u8]>) -> Self {
        Fault::new(message, input).into()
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
        Self::fault(
            format!("the reference passed its limits on {}; raise --time-limit", path.display()),
            None,
        )
    }

    pub fn silent_reference() -> Self {
        let message = "the reference printed nothing on any case, so there is nothing to compare. If it reads or writes \
             named files (freopen, ofstream, open), name them with --io";
        Self::fault(message.into(), None)
    }

    /// Names the file whose input a fault came from.
    pub fn on(mut self, path: &Path) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.message = format!("{}: {}", path.display(), fault.message);
        }
        self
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

    /// The dialogue that led to it.
    pub fn transcript(&self) -> Option<&[u8]> {
        match self {
            Self::Fault(fault) => fault.transcript.as_deref(),
            _ => None,
        }
    }

    /// The input that caused it.
    pub fn input(&self) -> Option<&[u8]> {
        match self {
            Self::Fault(fault) => fault.input.as_deref(),
            _ => None,
        }
    }
}
