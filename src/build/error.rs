//! Why a PROGRAM could not be made ready to run.

use std::io;
use std::path::PathBuf;

use super::languages;
use crate::model::Error;
use crate::sys::RunError;

#[derive(Debug, thiserror::Error)]
pub enum PrepareError {
    #[error("the program is empty: give a source file, an executable or a command")]
    Empty,
    #[error("cannot split `{0}` into words: a quote is not closed, or it ends in a backslash")]
    Quoting(String),
    #[error("no such file or command: {0}")]
    NotFound(String),
    #[error(
        "cannot run {}: it is not an executable file, and its extension is none of {}; \
         for another language give a command, such as \"ruby mine.rb\"",
        .0.display(),
        languages::extensions()
    )]
    UnknownKind(PathBuf),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} needs `{tool}`, which was not found: install {install}", path.display())]
    MissingToolchain { path: PathBuf, tool: String, install: &'static str },
    #[error("{} does not compile:\n{message}", path.display())]
    Compile { path: PathBuf, message: String },
    #[error("`{tool}` does not work:\n{message}")]
    BrokenToolchain { tool: String, message: String },
    #[error(
        "AddressSanitizer cannot start where address space is limited: lift `ulimit -v`, or leave --sanitize out"
    )]
    SanitizerUnderAddressLimit,
    /// By an interrupt.
    #[error("stopped")]
    Stopped,
    #[error("cannot build the program: {0}")]
    Io(#[from] io::Error),
}

impl PrepareError {
    /// Adds to a compile error the advice that `hint` has for its message, if any.
    pub fn with_hint(mut self, hint: impl FnOnce(&str) -> Option<String>) -> Self {
        if let Self::Compile { message, .. } = &mut self
            && let Some(hint) = hint(message)
        {
            *message += &format!("\nhint: {hint}");
        }
        self
    }

    /// Puts a bundle's name for that of a file in its copy. The user did not name that file, so it is no usage error.
    pub fn in_bundle(self, name: &str) -> Self {
        match self {
            Self::Compile { message, .. } => Self::Compile { path: name.into(), message },
            _ if self.is_usage() => Self::Compile { path: name.into(), message: self.to_string() },
            _ => self,
        }
    }

    /// Whether the fault is in how the program was named, not in the program or the machine.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            Self::Empty
                | Self::Quoting(_)
                | Self::NotFound(_)
                | Self::UnknownKind(_)
                | Self::Unreadable { .. }
        )
    }
}

impl From<RunError> for PrepareError {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Stopped => Self::Stopped,
            RunError::Io(error) => Self::Io(error),
        }
    }
}

impl From<PrepareError> for Error {
    fn from(error: PrepareError) -> Self {
        match error {
            PrepareError::Stopped => Self::Stopped,
            _ if error.is_usage() => Self::invalid(error),
            _ => Self::Build(error.into()),
        }
    }
}
