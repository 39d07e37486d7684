//! The commands and their arguments.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::problem::Options;

const EXAMPLES: &str = "\
Examples:
  disprove a.cpp brute.py                          with a format guessed from the samples
  disprove a.cpp brute.py gen.py                   with the generator that you have
  disprove a.fmt a.cpp brute.py                    with your own format
  disprove test a.cpp                              only the samples
  disprove run problems/sums                       the submissions of a Kattis or Polygon package
  disprove run maze -s builtin:fired-blocks        see a failure, with nothing to compile
  disprove init demo && disprove run demo          start from a small working example

With no command, `run` is meant.

Exit codes: 0 nothing found, 1 a solution failed, 2 wrong usage or invalid input,
3 no verdict was possible, 130 interrupted.";

const RUN_EXAMPLES: &str = "\
Examples:
  disprove run mine.cpp brute.py
  disprove run sums.fmt -s mine.cpp -r brute.py
  disprove run sums.fmt -s mine.cpp -r brute.py --size 50 --set a=1..3 --time 1m
  disprove run -g gen.cpp -s mine.cpp -r brute.py --checker float:1e-6
  disprove run problems/* --seed 7 --shard 2/4 --junit report.xml

A format file describes the input, a line for a line:
  n q: 1..2e5
  a[n]: -1e9..1e9
  repeat q:
    l <= r: 1..n";

const SHRINK_EXAMPLES: &str = "Example:\n  disprove shrink sums.fmt test17.in -s mine.cpp -r brute.py";
const GEN_EXAMPLES: &str = "\
Examples:
  disprove gen sums.fmt --case 20
  disprove gen sums.fmt --size max --seed 1 -n 50 --out tests";

/// Finds the smallest input on which a solution goes wrong.
#[derive(Parser)]
#[command(name = "disprove", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Try the samples and the corpus, then generate cases until one fails; shrink, report and save it
    #[command(after_help = RUN_EXAMPLES)]
    Run(Problems),
    /// Judge solutions on the samples only, or a package's submissions on its tests
    #[command(mut_arg("problems", |operand| operand.help("Solutions, and a format file, a package or a folder with a disprove.toml if there is one")))]
    Test(Problems),
    /// Print a format guessed from samples or from a generator's output
    Infer {
        /// Inputs, folders of them, or a solution with samples beside it [default: the samples here]
        #[arg(value_name = "FILE|DIR")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Shrink an input that is known to fail, then report and save it
    #[command(after_help = SHRINK_EXAMPLES, override_usage = "disprove shrink [OPTIONS] [PROBLEM] [PROGRAM]... <FILE>")]
    #[command(mut_arg("problems", |operand| operand.required(true).value_name("FILE").help("The failing input, or - for standard input, after any problem and programs")))]
    Shrink(Problems),
    /// Print one case, or write many to a folder
    #[command(after_help = GEN_EXAMPLES)]
    Gen {
        #[command(flatten)]
        problem: OptionalProblem,
        /// Write the cases here, as 000000.in and so on
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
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
    /// Draw an input of a built-in problem with its solution
    Show(Input),
    /// List the built-in problems and their builtin: programs
    List,
    /// Work with the stored cases
    #[command(subcommand)]
    Corpus(CorpusCommand),
    /// Write a small working example to start from
    Init {
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// With a checker, for a problem that has several right answers; beside your own files, only check.py
        #[arg(long)]
        checker: bool,
        /// With an interactor, for an interactive problem; beside your own files, only talk.py
        #[arg(long, conflicts_with = "checker")]
        interactor: bool,
    },
    /// Say which languages work here, what to install for the rest, and how large the cache is
    Doctor,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum CorpusCommand {
    /// List the stored cases and where each came from
    List(OptionalProblem),
    /// Validate and store inputs, with the reference's answers
    Add {
        #[command(flatten)]
        problem: OneProblem,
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
    },
    /// Write the cases for another tool
    Export {
        #[command(flatten)]
        problem: OptionalProblem,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// [default: polygon for a Polygon package, else kattis]
        #[arg(long, value_enum)]
        layout: Option<Layout>,
        /// Only the fewest cases that fail each wrong submission of a package
        #[arg(long)]
        least: bool,
    },
}

impl CorpusCommand {
    pub fn options(&mut self) -> &mut Options {
        match self {
            Self::List(problem) | Self::Export { problem, .. } => &mut problem.options,
            Self::Add { problem, .. } => &mut problem.options,
            Self::Check(problems) | Self::Regen { problems, .. } => &mut problems.options,
        }
    }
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
    /// maze, horse, a format file, a Kattis or Polygon package, or a folder with a disprove.toml; and the solution, the reference and the generator, in that order [default: ./disprove.toml, else both built-ins]
    #[arg(value_name = "PROBLEM|PROGRAM")]
    pub problems: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Input {
    #[command(flatten)]
    pub problem: OneProblem,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
}
