//! A stress tester for algorithmic programs. The command line is the interface: see the README.

mod build;
mod builtin;
mod check;
mod cli;
mod corpus;
mod engine;
mod exec;
mod format;
mod generator;
mod model;
mod problem;
mod report;
mod style;
mod sync;
mod sys;
mod text;

pub use cli::main;

/// A built-in problem's solver, for the benchmark. Its input must be in the generator's layout.
#[doc(hidden)]
pub fn builtin_solver(problem: &str, solver: &str) -> Option<fn(&str) -> String> {
    Some(builtin::named(problem)?.solver(solver)?.solve)
}
