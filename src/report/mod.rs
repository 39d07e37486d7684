//! Tells people and machines what was found.

pub mod audit;
mod diff;
mod drawing;
mod error;
mod failure;
pub mod github;
pub mod json;
pub mod junit;
mod listing;
mod narrow_terminal;
mod package;
mod progress;
mod sections;
mod summary;
pub mod terminal;
pub mod test_set;

use std::path::PathBuf;

pub use self::error::describe_error;
pub use self::failure::{FailureReport, cause_row, first_input_line, verdict_line};
pub use self::progress::{ProgressLine, watch_for_stalls};
pub use self::summary::summarize;
use crate::session::{Outcome, Status};

/// An outcome, with the command that shows its failure again.
pub struct Report {
    pub outcome: Outcome,
    pub reproduce: Option<String>,
    /// The solution's own file, where it is one.
    pub source: Option<PathBuf>,
}

impl Report {
    /// What went wrong, as the terminal shows it but without colour or drawing.
    fn plain_description(&self) -> String {
        let described = match &self.outcome.conclusion() {
            Status::Error(error) => describe_error(error),
            _ if let Some(miss) = package::miss(&self.outcome) => crate::text::one_line(&miss),
            _ => FailureReport::of(&self.outcome, None).map_or(String::new(), |report| {
                let Outcome { solution, problem, .. } = &self.outcome;
                let verdict = verdict_line(report.finding.failure.verdict, solution, Some(problem));
                [verdict, report.evidence(), report.closing(self.reproduce.as_deref())].join("\n")
            }),
        };
        anstream::adapter::strip_str(&described).to_string()
    }
}
