//! One `disprove run` on a problem, and what it reported.

use std::path::Path;
use std::process::Command;

use serde::Deserialize;

use crate::problems::Problem;
use crate::{Options, Result};

/// The part of a result of `--json` that the table shows.
#[derive(Deserialize)]
pub struct Outcome {
    pub status: String,
    pub seconds: f64,
    pub failure: Option<Failure>,
    pub error: Option<Error>,
}

#[derive(Deserialize)]
pub struct Failure {
    pub verdict: String,
    /// The first release does not report it.
    pub source: Option<String>,
}

#[derive(Deserialize)]
pub struct Error {
    pub message: String,
}

#[derive(Deserialize)]
struct Report {
    results: [Outcome; 1],
}

pub fn run(binary: &Path, problem: &Problem, options: &Options) -> Result<Outcome> {
    let solution = problem.program(if options.right { "right" } else { "wrong" })?;
    let output = Command::new(binary)
        .current_dir(problem.folder())
        .args(["run", "input.fmt", "-s", &solution, "-r", &problem.program("brute")?])
        .args(["--no-corpus", "--json", "--seed", &options.seed.to_string()])
        .args(options.without.iter().flat_map(|source| ["--without", source]))
        .output()?;
    // Exit code 2 is wrong usage, which must not be counted as a miss.
    if !matches!(output.status.code(), Some(0 | 1 | 3)) {
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        return Err(format!("{}: {}", problem.title(), output.status).into());
    }
    let Report { results: [outcome] } = serde_json::from_slice(&output.stdout)?;
    Ok(outcome)
}
