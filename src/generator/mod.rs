//! What is case I?

mod program;

pub use self::program::ProgramGenerator;
use crate::builtin::{Builtin, Enumeration};
use crate::exec::{Conditions, Named};
use crate::format::{Draw, Format};
use crate::model::{Case, CaseIndex, Error, Seed, Size};

pub trait Generator: Sync {
    fn case(&self, index: CaseIndex, conditions: Conditions) -> Result<Case, Error>;

    /// How many different indexes there are.
    fn count(&self) -> u64 {
        u64::MAX
    }

    /// The user's program behind it, which may repeat itself, or know rules that the format does not.
    fn program(&self) -> Option<&Named> {
        None
    }
}

/// One of our own generators, with what it draws from.
pub struct Seeded<T> {
    pub source: T,
    pub seed: Seed,
    pub size: Size,
}

impl Generator for Seeded<&'static dyn Builtin> {
    fn case(&self, index: CaseIndex, _: Conditions) -> Result<Case, Error> {
        Ok(self.source.generate(&mut self.seed.stream(index), index, self.size))
    }
}

impl Generator for Seeded<&Format> {
    fn case(&self, index: CaseIndex, _: Conditions) -> Result<Case, Error> {
        let mut rng = self.seed.stream(index);
        let draw = Draw::of_case(&mut rng, index, self.size);
        self.source.generate(&mut rng, &draw).map_err(Error::invalid)
    }
}

pub struct Exhaustive(pub Box<dyn Enumeration>);

impl Generator for Exhaustive {
    fn case(&self, index: CaseIndex, _: Conditions) -> Result<Case, Error> {
        Ok(Case { input: self.0.input(index).into_bytes(), tests: 1 })
    }

    fn count(&self) -> u64 {
        self.0.count()
    }
}
