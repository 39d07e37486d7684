//! Where an input came from.

use std::path::PathBuf;

use super::{CaseIndex, Exploration};

#[derive(Clone, Debug)]
pub enum Origin {
    Generated(CaseIndex),
    /// The case of this index at `--size max`.
    UpperBounds(CaseIndex),
    /// Made by one of the sources that have no numbers. `shape` tells of its patterns, and may be empty.
    Explored {
        source: Exploration,
        shape: String,
    },
    Corpus(PathBuf),
    File(PathBuf),
    Sample(PathBuf),
    /// A search ended on it, because of a package's reference. It is tried again with another.
    Disputed,
}

impl Origin {
    pub fn case(&self) -> Option<CaseIndex> {
        match self {
            Self::Generated(index) | Self::UpperBounds(index) => Some(*index),
            Self::Explored { .. } | Self::Corpus(_) | Self::File(_) | Self::Sample(_) | Self::Disputed => {
                None
            }
        }
    }

    /// The name of its source, as JSON spells it.
    pub fn source(&self) -> &'static str {
        match self {
            Self::Generated(_) => "numbered",
            Self::UpperBounds(_) => "upper-bounds",
            Self::Explored { source, .. } => source.name(),
            Self::Corpus(_) => "corpus",
            Self::File(_) => "file",
            Self::Sample(_) => "sample",
            Self::Disputed => "disputed",
        }
    }
}
