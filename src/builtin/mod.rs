//! The built-in problems: each is a format file with a generator, solvers and a drawing of its own.

mod horse;
mod maze;
mod picture;
mod suggesting;
#[cfg(test)]
mod testing;

use crate::model::{Case, CaseIndex, CaseRng, Size};

/// A solver stops once its output is longer than this, so a longer output may be incomplete and
/// counts as over the output limit. A valid `horse` input can ask for 21 GB.
pub const OUTPUT_CAP: usize = 256 << 20;

/// Every input given to a built-in problem is valid and in its generator's layout.
pub trait Builtin: Sync {
    fn name(&self) -> &'static str;

    /// One line for `disprove list`.
    fn summary(&self) -> &'static str;

    /// The text of its format file.
    fn format(&self) -> &'static str;

    /// Its checker, spelled as for `--checker`.
    fn checker(&self) -> &'static str;

    /// `fast`, then `naive`, then the known mistakes.
    fn solvers(&self) -> &'static [Solver];

    fn solver(&self, name: &str) -> Option<&'static Solver> {
        self.solvers().iter().find(|solver| solver.name == name)
    }

    fn mistakes(&self) -> &'static [Solver] {
        &self.solvers()[2..]
    }

    fn generate(&self, rng: &mut CaseRng, index: CaseIndex, size: Size) -> Case;

    /// Every input of one test, within `size` where one is given.
    fn exhaustive(&self, size: Option<Size>) -> Result<Box<dyn Enumeration>, TooMany>;

    /// Inputs worth trying once shrinking is stuck at `best`, smallest first: their tests are
    /// smaller than `best`, and may be out of reach of any edit.
    fn suggestions(&self, best: &str) -> Box<dyn Iterator<Item = String>>;

    /// A picture of the input with its solution, in at most `limit` lines where one is given.
    /// It holds colour codes.
    fn draw(&self, input: &str, limit: Option<usize>) -> String;
}

/// A program that runs in our own process, and cannot be killed. So each must end on any valid input.
pub struct Solver {
    /// What follows `builtin:`.
    pub name: &'static str,
    pub summary: &'static str,
    pub solve: fn(&str) -> String,
}

/// A finite list of inputs, with quick access to any one.
pub trait Enumeration: Send + Sync {
    fn count(&self) -> u64;

    /// The input at an index below `count`.
    fn input(&self, index: CaseIndex) -> String;
}

#[derive(Debug, thiserror::Error)]
#[error("there are too many inputs to list above --size {largest}")]
pub struct TooMany {
    pub largest: u64,
}

pub static ALL: [&dyn Builtin; 2] = [&maze::Problem, &horse::Problem];

pub fn named(name: &str) -> Option<&'static dyn Builtin> {
    ALL.into_iter().find(|builtin| builtin.name() == name)
}
