//! A program with the name that the user gave it, and what is said of it when it fails.

use std::sync::Arc;

use crate::exec::Program;
use crate::model::{Ending, Error, Run, Start};
use crate::sys::{Call, RunError};
use crate::text;

/// What runtimes and sanitizers print on the line that says what went wrong.
const FINDINGS: [&str; 7] = [
    "runtime error: ",
    "ERROR: AddressSanitizer",
    "Exception in thread",
    "panicked at",
    "panic: ",
    "Assertion",
    "Error: ",
];

#[derive(Clone)]
pub struct Named {
    /// Such as `the reference`.
    pub role: &'static str,
    pub name: String,
    pub program: Arc<dyn Program>,
}

impl Named {
    pub fn run(&self, call: &Call) -> Result<Run, Error> {
        self.program.run(call).map_err(|error| match error {
            RunError::Stopped => Error::Stopped,
            RunError::Io(cause) => {
                Error::fault(format!("cannot run {} {}: {cause}", self.role, self.name), None)
            }
        })
    }

    /// Runs a trusted program. Where a warm run ends in a way that `is_normal` does not know, a
    /// plain one has the last word.
    pub fn consult(&self, call: &Call, is_normal: impl Fn(i32) -> bool) -> Result<Run, Error> {
        let run = self.run(call)?;
        let is_odd = match run.ending {
            Ending::Exited(code) => !is_normal(code),
            ending => matches!(ending, Ending::Signalled(_)),
        };
        if is_odd && run.start == Start::Warm {
            self.run(&Call { start: Start::Plain, ..*call })
        } else {
            Ok(run)
        }
    }

    /// The fault that it is for a trusted program to end as `run` did.
    pub fn fault(&self, run: &Run, input: Option<&[u8]>) -> Error {
        let said = run.last_words().iter().fold(String::new(), |said, line| said + "\n  " + line);
        Error::fault(format!("{} {} failed: {}{said}", self.role, self.name, run.ending), input)
    }
}

impl Run {
    /// The lines of standard error that are worth showing: from a finding on, or else the last.
    pub fn last_words(&self) -> Vec<String> {
        const LINES: usize = 14;
        let stderr = String::from_utf8_lossy(&self.stderr);
        let lines: Vec<&str> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
        let tail = lines.len().saturating_sub(LINES);
        let start = lines.iter().position(|line| is_finding(line)).map_or(tail, |finding| finding.min(tail));
        lines[start..].iter().take(LINES).map(|line| text::shorten(line, 200)).collect()
    }

    /// The one line of standard error that says what went wrong.
    pub fn finding(&self) -> Option<String> {
        let stderr = String::from_utf8_lossy(&self.stderr);
        let summary = stderr
            .lines()
            .find_map(|line| line.strip_prefix("SUMMARY: ").filter(|rest| rest.starts_with("Address")));
        summary
            .or_else(|| stderr.lines().find(|line| is_finding(line)))
            .map(|line| text::shorten(line.trim(), 200))
    }
}

fn is_finding(line: &str) -> bool {
    FINDINGS.iter().any(|marker| line.contains(marker))
}
