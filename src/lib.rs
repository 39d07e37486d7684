//! A stress tester for algorithmic programs. The command line is the interface: see the README.
// Elsewhere the library is empty, so that the binary's one error is all that a user sees.
#![cfg(unix)]

mod build;
mod builtin;
mod cli;
mod corpus;
mod edit;
mod exec;
mod explain;
mod format;
mod infer;
mod judge;
mod model;
mod patterns;
mod problem;
mod report;
mod runtime;
mod search;
mod session;
mod shrink;
mod style;
mod sync;
mod sys;
mod test_set;
mod text;
mod triage;
mod vary;

pub use cli::main;

/// A built-in problem's solver, for the benchmark. Its input must be in the generator's layout.
#[doc(hidden)]
pub fn builtin_solver(problem: &str, solver: &str) -> Option<fn(&str) -> String> {
    Some(builtin::named(problem)?.solver(solver)?.solve)
}
