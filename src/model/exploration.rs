//! The ways in which a timed search makes cases beside the numbered ones.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exploration {
    /// Ever larger cases, while the reference keeps up
    Growth,
    /// Every small input in turn
    Sweep,
    /// Numbers and words from the programs' text
    Literals,
    /// Changes to stored cases, and to those with a rare result
    Mutation,
    /// A hunt for inputs that make the solution slow
    Slow,
    /// A hunt for hidden inputs that cost many queries
    Queries,
    /// A hunt for the largest and the least answers
    Extremes,
    /// Cases for the builds with checks
    Checks,
    /// The generators that the groups of a test set name
    Generators,
}

impl Exploration {
    pub const ALL: [Self; 9] = [
        Self::Growth,
        Self::Sweep,
        Self::Literals,
        Self::Mutation,
        Self::Slow,
        Self::Queries,
        Self::Extremes,
        Self::Checks,
        Self::Generators,
    ];

    /// As `--without` and JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Growth => "growth",
            Self::Sweep => "sweep",
            Self::Literals => "literals",
            Self::Mutation => "mutation",
            Self::Slow => "slow",
            Self::Queries => "queries",
            Self::Extremes => "extremes",
            Self::Checks => "checks",
            Self::Generators => "generators",
        }
    }
}

impl FromStr for Exploration {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let unknown = || format!("the sources are {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(|source| source.name() == text).ok_or_else(unknown)
    }
}
