//! The commands and their arguments.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::problem::Options;

const USAGE: &str = "\
disprove [FORMAT] <SOLUTION> [REFERENCE] [GENERATOR] [OPTIONS]
       disprove <COMMAND>";

/// Finds the smallest input on which a solution goes wrong.
#[derive(Parser)]
#[command(name = "disprove", version, override_usage = USAGE, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Search for a failing input, then shrink and save it
    Run(Watchable),
    /// Judge solutions on the samples, or on a package's tests
    #[command(mut_arg("problems", |operand| operand.help("Solutions, and a format file, a package or a folder with a disprove.toml if there is one")))]
    Test(Watchable),
    /// Run the latest failure once, with checks and standard error shown
    #[command(override_usage = "disprove debug [OPTIONS] [PROBLEM] <SOLUTION> [REFERENCE] [FILE]")]
    #[command(mut_arg("problems", |operand| operand.value_name("PROGRAM|FILE").help("The solution, and an input, or - for standard input [default: its latest failure]. A problem and a reference may be named too")))]
    Debug {
        #[command(flatten)]
        operands: Watchable,
        /// Then open gdb, where the program crashes or else at its start
        #[arg(long, conflicts_with = "watch")]
        gdb: bool,
    },
    /// Save samples and limits from the Competitive Companion browser extension
    Listen {
        /// Each problem gets a folder in this one
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// The port on this machine [default: the first free one that the extension sends to]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Guess the input's format from samples or a generator
    Infer {
        /// Inputs, folders of them, or a solution with samples beside it [default: the samples here]
        #[arg(value_name = "FILE|DIR")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Shrink and save an input that is known to fail
    #[command(override_usage = "disprove shrink [OPTIONS] [PROBLEM] [PROGRAM]... <FILE>")]
    #[command(mut_arg("problems", |operand| operand.required(true).value_name("FILE").help("The failing input, or - for standard input, after any problem and programs")))]
    Shrink(Problems),
    /// Choose a strong set of tests, and write it with its answers
    Build {
        #[command(flatten)]
        problem: OptionalProblem,
        /// Write each group's folder here [default: data/secret in a Kattis package, else tests]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Choose again, and do not keep to tests.lock
        #[arg(long)]
        refresh: bool,
        /// Write nothing, and exit with 1 if building would change a file
        #[arg(long, conflicts_with_all = ["refresh", "force"])]
        check: bool,
        /// Replace files that were made or edited by hand, where a built test has their name
        #[arg(long)]
        force: bool,
    },
    /// Print one case, or write many to a folder
    Gen {
        #[command(flatten)]
        problem: OptionalProblem,
        /// Write the cases here, as 000000.in and so on
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Write only cases with every size on its upper bound
        #[arg(long, requires = "out", conflicts_with_all = ["case", "shard", "exhaustive"])]
        large: bool,
        /// Replace files there that disprove did not write
        #[arg(long, requires = "out")]
        force: bool,
    },
    /// Print the answer to an input
    Solve(Input),
    /// Check inputs against a problem's format
    Validate {
        #[command(flatten)]
        problem: OneProblem,
        /// The inputs [default: a package's tests, else standard input]
        files: Vec<PathBuf>,
        /// Demand the exact layout that the generator writes
        #[arg(long)]
        strict: bool,
    },
    /// Look for holes in the tests, the validator and the checker
    Audit(OptionalProblem),
    /// Draw an input of a built-in problem with its solution
    Show(Input),
    /// List the built-in problems and their builtin: programs
    List,
    /// Work with the saved failures and other stored cases
    #[command(subcommand)]
    Corpus(CorpusCommand),
    /// Write a small working example to start from
    Init {
        /// Where to write it
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// With a checker, for a problem that has several right answers; beside your own files, only check.py
        #[arg(long)]
        checker: bool,
        /// With an interactor, for an interactive problem; beside your own files, only talk.py
        #[arg(long, conflicts_with = "checker")]
        interactor: bool,
    },
    /// Say which languages work here, and what to install
    Doctor,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum CorpusCommand {
    /// List the stored cases and where each came from
    #[command(mut_arg("problems", |operand| operand.help("A problem, or a solution [default: all that are stored here]")))]
    List(Problems),
    /// Forget stored cases
    #[command(override_usage = "disprove corpus remove [OPTIONS] [PROBLEM] <NAME>...")]
    #[command(mut_arg("problems", |operand| operand.required(true).value_name("NAME").help("A case's path, its name or the start of that, or `latest` for the last one saved. A problem or a solution narrows the search")))]
    Remove(Problems),
    /// Validate and store inputs, with the reference's answers
    Add {
        #[command(flatten)]
        problem: OneProblem,
        /// The inputs
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Replay the corpus against the stored answers; needs no reference
    Check(Problems),
    /// Recompute the stored answers with the reference
    Regen {
        #[command(flatten)]
        problems: Problems,
        /// Write nothing, and exit with 1 if anything would change
        #[arg(long)]
        check: bool,
        /// Also replace answers that you stored yourself
        #[arg(long, conflicts_with = "check")]
        force: bool,
    },
    /// Write the cases for another tool
    Export {
        #[command(flatten)]
        problem: OptionalProblem,
        /// Where to write them
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// How the files are named [default: polygon for a Polygon package, else kattis]
        #[arg(long, value_enum)]
        layout: Option<Layout>,
        /// Only the fewest cases that fail each wrong submission of a package
        #[arg(long)]
        least: bool,
        /// Replace files there that disprove did not write
        #[arg(long)]
        force: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Layout {
    /// NAME.in and NAME.ans
    Kattis,
    /// NAME.in and NAME.out
    Oj,
    /// NN and NN.a, numbered on from a package's last test
    Polygon,
}

#[derive(Args)]
pub struct OneProblem {
    /// maze, horse, a format file, a Kattis or Polygon package, or a folder with a disprove.toml
    pub problem: PathBuf,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct OptionalProblem {
    /// maze, horse, a format file, a Kattis or Polygon package, or a folder with a disprove.toml [default: ./disprove.toml]
    pub problem: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Problems {
    /// The solution, the reference and the generator, in that order; and any problems, each a format file, a Kattis or Polygon package, a folder with a disprove.toml, maze or horse [default: ./disprove.toml, else both built-ins]
    #[arg(value_name = "PROBLEM|PROGRAM")]
    pub problems: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Watchable {
    #[command(flatten)]
    pub problems: Problems,
    /// Run again whenever one of the files is saved, the latest failure first
    #[arg(long)]
    pub watch: bool,
    /// Marks each run that `--watch` starts.
    #[arg(long, hide = true, conflicts_with = "watch")]
    pub watched: bool,
}

#[derive(Args)]
pub struct Input {
    #[command(flatten)]
    pub problem: OneProblem,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
}
