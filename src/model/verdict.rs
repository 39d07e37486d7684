//! The ways in which a solution can fail.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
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

impl FromStr for Verdict {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "wrong-answer" | "wa" => Self::WrongAnswer,
            "runtime-error" | "re" | "rte" => Self::RuntimeError,
            "time-limit" | "tle" => Self::TimeLimit,
            "memory-limit" | "mle" => Self::MemoryLimit,
            "output-limit" | "ole" => Self::OutputLimit,
            _ => {
                return Err(
                    "the verdicts are wrong-answer, runtime-error, time-limit, memory-limit and output-limit",
                );
            }
        })
    }
}
