//! The ways in which a solution can fail.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Verdict {
    #[value(alias = "wa")]
    WrongAnswer,
    #[value(alias = "re", alias = "rte")]
    RuntimeError,
    #[value(alias = "tle")]
    TimeLimit,
    #[value(alias = "mle")]
    MemoryLimit,
    #[value(alias = "ole")]
    OutputLimit,
}

impl Verdict {
    /// As JSON and the corpus spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
        }
    }

    pub fn words(self) -> String {
        self.name().replace('-', " ")
    }
}
