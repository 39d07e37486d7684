//! The limits on a run, and sizes as a user reads and writes them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bytes(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: Bytes,
    pub output: Bytes,
}

impl Limits {
    /// How long a run with this much CPU time may last before it counts as idle.
    pub fn wall_time(cpu: Duration) -> Duration {
        cpu.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary_both_ways() {
        for (written, bytes, shown) in [
            ("256M", 256 << 20, "256 MB"),
            ("1G", 1 << 30, "1 GB"),
            ("1.5 kb", 1536, "1.5 KB"),
            ("100", 100, "100 B"),
            ("1048575", (1 << 20) - 1, "1 MB"),
        ] {
            assert_eq!(written.parse::<Bytes>().unwrap(), Bytes(bytes));
            assert_eq!(Bytes(bytes).to_string(), shown);
        }
        assert!(["", "-1", "big", "99999999T"].iter().all(|text| text.parse::<Bytes>().is_err()));
    }
}
