//! Where an input came from.

use std::path::PathBuf;

use super::CaseIndex;

#[derive(Clone, Debug)]
pub enum Origin {
    Generated(CaseIndex),
    /// The case of this index at `--size max`.
    UpperBounds(CaseIndex),
    Corpus(PathBuf),
    File(PathBuf),
}

impl Origin {
    pub fn case(&self) -> Option<CaseIndex> {
        match self {
            Self::Generated(index) | Self::UpperBounds(index) => Some(*index),
            Self::Corpus(_) | Self::File(_) => None,
        }
    }
}
