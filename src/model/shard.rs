//! A share of the numbered cases.

use std::str::FromStr;

use super::CaseIndex;

/// The cases whose index is `offset` modulo `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    offset: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { offset: 0, count: 1 };

    /// The shard whose first case is `index`.
    pub fn starting_at(index: CaseIndex) -> Self {
        Self { offset: index.0, count: u64::MAX }
    }

    /// The last of every `period` cases.
    pub const fn every(period: u64) -> Self {
        Self { offset: period - 1, count: period }
    }

    /// How many of its cases lie below `end`.
    pub fn cases_below(self, end: u64) -> u64 {
        end.saturating_sub(self.offset).div_ceil(self.count)
    }

    pub fn case(self, position: u64) -> CaseIndex {
        CaseIndex(self.offset + position * self.count)
    }

    pub fn contains(self, index: CaseIndex) -> bool {
        index.0 % self.count == self.offset
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(own, count)| Some((own.parse::<u64>().ok()?, count.parse().ok()?)));
        let (own, count) = numbers
            .filter(|(own, count)| (1..=*count).contains(own))
            .ok_or("expected I/N with I from 1 to N, such as 2/4")?;
        Ok(Self { offset: own - 1, count })
    }
}
