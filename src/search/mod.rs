//! Looks for a failing case: sources propose cases, and a scheduler hands them to the workers.

mod scheduler;
mod source;
mod sources;
mod tally;
#[cfg(test)]
mod tests;
mod workers;

pub use self::scheduler::Scheduler;
pub use self::source::{Job, Proposal, Record, Skip, Source};
pub use self::sources::{NamedFile, Numbered, Replay, UpperBounds, Written};
pub use self::tally::{Counts, Tally};
pub use self::workers::{Worker, Workers};
