//! The command line, tested from outside with real programs.

mod builds;
mod builtins;
mod checkers;
mod config;
mod corpus;
mod dialogues;
mod differences;
mod docs;
mod doctor;
mod examples;
mod faults;
mod files;
mod formats;
mod functions;
mod generators;
mod guesses;
mod interrupts;
mod opinions;
mod packages;
mod passes;
mod reports;
mod runtimes;
mod samples;
mod search;
mod set_ups;
mod shards;
mod soak;
mod statements;
mod support;
#[path = "../common/toolchain.rs"]
mod toolchain;
mod unexplained;
mod verdicts;
