//! Looks for a failing case: sources propose cases, and a scheduler shares the workers' time among them.

mod explored;
mod feedback;
mod lane;
mod pool;
mod scheduler;
mod source;
mod sources;
mod tally;
#[cfg(test)]
mod tests;
mod worker;
mod workers;

pub use self::explored::Explorations;
pub use self::feedback::{Feedback, SMALL_SIZE, is_small};
pub use self::scheduler::Scheduler;
pub use self::source::{Job, Proposal, Record, Skip, Source};
pub use self::sources::{
    Builds, Ceiling, Compilers, Direction, EveryInput, Explorer, Generators, Ladder, LargeChecks, NamedFile,
    Numbered, Prepared, Replay, SmallChecks, UpperBounds, Written,
};
pub use self::tally::{Counts, Tally};
pub use self::worker::Worker;
pub use self::workers::Workers;
