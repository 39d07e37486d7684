//! Guesses a format. Samples, a generator and a statement are read into an outline, which is then written once.

mod check;
mod guess;
mod guesser;
pub mod outline;
pub mod page;
mod samples;
pub mod statement;
mod widen;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use self::guess::{Basis, Guess};
pub use self::guesser::Guesser;
pub use self::samples::{Example, Source};
