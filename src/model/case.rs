//! What identifies a generated case, and the random stream that it is drawn from.

use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub type CaseRng = ChaCha8Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

/// The number of a case within a run, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseIndex(pub u64);

impl Seed {
    /// Below 2^53, so that it survives a trip through JSON or a spreadsheet.
    pub fn random() -> Self {
        Self(rand::random_range(0..1 << 53))
    }

    /// Each case has a stream of its own, so that no case depends on which others were made.
    pub fn stream(self, index: CaseIndex) -> CaseRng {
        let mut rng = CaseRng::seed_from_u64(self.0);
        rng.set_stream(index.0);
        rng
    }
}

/// The cap on lengths and counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    AtMost(u64),
    Max,
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "max" => Ok(Self::Max),
            _ => text.parse().map(Self::AtMost).or(Err("expected a whole number or `max`")),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtMost(cap) => cap.fmt(f),
            Self::Max => f.write_str("max"),
        }
    }
}

/// One input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub input: Vec<u8>,
    /// How many tests it holds: 1 where the problem has no test count.
    pub tests: u64,
}
