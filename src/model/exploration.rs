//! The ways in which a timed search makes cases beside the numbered ones.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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
}

impl Exploration {
    /// As `--without` and JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Growth => "growth",
            Self::Sweep => "sweep",
            Self::Literals => "literals",
            Self::Mutation => "mutation",
            Self::Slow => "slow",
            Self::Queries => "queries",
        }
    }
}
