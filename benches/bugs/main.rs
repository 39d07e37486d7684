//! How many wrong solutions the default search finds, and how soon: `cargo bench --bench bugs -- --help`.

mod problems;
mod search;
mod table;

use std::path::PathBuf;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs each wrong solution against its brute force, with default settings.
///
/// The environment variable DISPROVE names a binary to measure in place of the one just built.
#[derive(Parser)]
struct Options {
    /// Only the problems whose KIND/NAME contains one of these
    filters: Vec<String>,
    /// Run the right solutions instead, and fail if one is reported. A brute force that overruns its arrays leaves no verdict
    #[arg(long)]
    right: bool,
    /// The seed of every search
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Leave a source of cases out of the search; may be repeated
    #[arg(long, value_name = "SOURCE")]
    without: Vec<String>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimized and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let options = Options::parse();
    let binary: PathBuf = match std::env::var_os("DISPROVE") {
        Some(name) => which::which(name).map_err(|error| format!("DISPROVE: {error}"))?,
        None => env!("CARGO_BIN_EXE_disprove").into(),
    };
    let problems = problems::matching(&options.filters)?;
    if problems.is_empty() {
        // A bare `cargo bench -- PART` gives every benchmark the words meant for one of them.
        eprintln!("no problem matches {}", options.filters.join(" or "));
        return Ok(());
    }

    table::print_header();
    let mut rows = Vec::new();
    for problem in problems {
        let outcome = search::run(&binary, &problem, &options)?;
        table::print_row(&problem, &outcome);
        rows.push((problem, outcome));
    }
    table::print_summary(&rows);

    let blamed = rows.iter().filter(|(_, outcome)| outcome.status == "failed").count();
    if options.right && blamed > 0 {
        return Err(format!("{blamed} of the right solutions were reported").into());
    }
    Ok(())
}
