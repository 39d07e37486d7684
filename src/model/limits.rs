//! The limits on a run, and sizes as a user reads and writes them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: Bytes,
    pub output: Bytes,
}

impl Limits {
    /// What the reference gets, where a solution gets these.
    pub fn for_reference(self) -> Self {
        Self {
            cpu: self.cpu * 5,
            memory: self.memory.max(Bytes(2 << 30)),
            output: self.output.max(Bytes(64 << 20)),
        }
    }

    /// What a generator, validator or checker gets: a tight limit on solutions is not meant for them.
    pub fn for_tools(self) -> Self {
        let limits = self.for_reference();
        Self { cpu: limits.cpu.max(Duration::from_secs(2)), ..limits }
    }
}

/// In binary units, as on a judge: 1 MB is 1,048,576 bytes.
impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut amount = self.0 as f64;
        let mut unit = "B";
        for larger in ["KB", "MB", "GB", "TB"] {
            // What would round to 1024.0 belongs to the next unit.
            if amount < 1023.95 {
                break;
            }
            amount /= 1024.0;
            unit = larger;
        }
        let amount = format!("{amount:.1}");
        f.pad(&format!("{} {unit}", amount.trim_end_matches(".0")))
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("expected a size such as 256M or 1G")]
pub struct NotASize(#[source] parse_size::Error);

impl FromStr for Bytes {
    type Err = NotASize;

    fn from_str(text: &str) -> Result<Bytes, NotASize> {
        let binary = parse_size::Config::new().with_binary();
        binary.parse_size(text).map(Bytes).map_err(NotASize)
    }
}
