//! Tests of shrinking, on formats and with programs modelled as functions.

pub mod auditor;
pub mod bug_search;
mod builtins;
mod challenges;
mod deletions;
mod known_bugs;
mod large;
mod passes;
mod queries;
