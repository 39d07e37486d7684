//! What one run of a program showed.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Bytes, Dialogue};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The last 64 KiB.
    pub stderr: Vec<u8>,
    /// How many bytes it wrote there in all. A dialogue and a reused run, which never writes more than is kept, leave 0.
    pub stderr_bytes: u64,
    pub cpu: Duration,
    /// Peak resident memory, where it is known.
    pub memory: Option<Bytes>,
    /// How it was in fact started. Only `exec` has a use for this.
    pub start: Start,
    /// Whether the process exited with 0, and `ending` says otherwise only because one of its threads died.
    pub only_lost_thread: bool,
    /// Whether it read from standard input. This is known only for a plain run.
    pub has_read_input: bool,
    /// Present where it ran against an interactor.
    pub dialogue: Option<Box<Dialogue>>,
}

impl Run {
    /// A run that wrote nothing to standard error, and whose memory was not measured.
    pub fn new(ending: Ending, stdout: Vec<u8>, cpu: Duration) -> Run {
        Run {
            ending,
            stdout,
            stderr: Vec::new(),
            stderr_bytes: 0,
            cpu,
            memory: None,
            start: Start::Plain,
            only_lost_thread: false,
            has_read_input: false,
            dialogue: None,
        }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let dialogue =
            self.dialogue.as_ref().map_or(0, |it| it.interactor.bytes() + size_of_val(&it.turns[..]));
        self.stdout.len() + self.stderr.len() + dialogue
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Past the limit on CPU time.
    TimeLimit,
    /// Asleep or waiting for too long, with CPU time to spare.
    Idle,
    MemoryLimit,
    OutputLimit,
    /// In a dialogue, it and the other side each waited for input.
    Deadlock,
    /// In a dialogue, the other side had rejected it or had failed, so its own end does not matter.
    CutOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// As a copy of a waiting process, where the program has one.
    Warm,
    /// In a process that had served other runs, or went on to.
    Reused,
    Plain,
}

impl Ending {
    /// Whether the run passed a limit or was stopped, as opposed to ending by itself.
    pub fn is_limit(self) -> bool {
        !matches!(self, Ending::Exited(_) | Ending::Signalled(_))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::Exited(code) => write!(f, "exit code {code}"),
            Ending::Signalled(signal) => {
                match (signal_hook::low_level::signal_name(signal), meaning(signal)) {
                    (Some(name), Some(meaning)) => write!(f, "{name} ({meaning})"),
                    (Some(name), None) => f.write_str(name),
                    (None, _) => write!(f, "signal {signal}"),
                }
            }
            Ending::TimeLimit => f.write_str("time limit exceeded"),
            Ending::Idle => f.write_str("time limit exceeded while asleep or waiting"),
            Ending::MemoryLimit => f.write_str("memory limit exceeded"),
            Ending::OutputLimit => f.write_str("output limit exceeded"),
            Ending::Deadlock => f.write_str("deadlock"),
            Ending::CutOff => f.write_str("cut off"),
        }
    }
}

fn meaning(signal: i32) -> Option<&'static str> {
    Some(match signal {
        libc::SIGSEGV => "segmentation fault",
        libc::SIGABRT => "aborted",
        libc::SIGFPE => "arithmetic error, such as division by zero",
        libc::SIGILL => "illegal instruction",
        libc::SIGBUS => "bus error",
        libc::SIGTRAP => "trap",
        libc::SIGKILL => "killed",
        libc::SIGTERM => "terminated",
        libc::SIGPIPE => "broken pipe",
        libc::SIGXFSZ => "file too large",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_read_well() {
        assert_eq!(Ending::Exited(3).to_string(), "exit code 3");
        assert_eq!(Ending::Signalled(libc::SIGSEGV).to_string(), "SIGSEGV (segmentation fault)");
        assert_eq!(Ending::Signalled(99).to_string(), "signal 99");
    }
}
