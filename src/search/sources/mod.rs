//! One file for each source of cases.

mod checks;
mod compilers;
mod every_input;
mod explorer;
mod extremes;
mod generators;
mod growth;
mod literals;
mod mutation;
mod named_file;
mod numbered;
mod pending;
mod prepared;
mod queries;
mod replay;
mod retry;
mod skips;
mod slow;
mod sweep;
mod upper_bounds;
mod variety;
mod written;

use std::ops::Range;

pub use self::checks::{Builds, LargeChecks, SmallChecks};
pub use self::compilers::Compilers;
pub use self::every_input::EveryInput;
pub use self::explorer::Explorer;
pub use self::extremes::Extremes;
pub use self::generators::Generators;
pub use self::growth::{Ceiling, Direction, Growth, Ladder};
pub use self::literals::Literals;
pub use self::mutation::Mutation;
pub use self::named_file::NamedFile;
pub use self::numbered::Numbered;
pub use self::prepared::Prepared;
pub use self::queries::Queries;
pub use self::replay::Replay;
pub use self::slow::Slow;
pub use self::sweep::Sweep;
pub use self::upper_bounds::UpperBounds;
pub use self::written::Written;
use super::source::is_suspect;
use super::{Job, Record, Worker};
use crate::model::Error;

/// The job of a source that takes its cases one at a time.
fn one_by_one<'a>(
    positions: Range<u64>,
    work: impl Fn(usize, &mut Worker<'a, '_>) -> Result<Record, Error> + Send + 'a,
) -> Job<'a> {
    Box::new(move |worker| {
        let mut results = Vec::new();
        for position in positions {
            results.push(work(position as usize, worker));
            if results.last().is_some_and(is_suspect) || worker.is_late() {
                break;
            }
        }
        results
    })
}
