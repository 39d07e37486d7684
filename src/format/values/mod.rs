//! Sets of integers, and the collections that a format keeps. Nothing here knows the language.

mod boxes;
mod collection;
mod domain;
mod key;
mod regions;
mod runs;
mod sieve;

pub use self::boxes::Wanted;
pub use self::collection::Collection;
pub use self::domain::{Domain, character, code, to_count};
pub use self::key::{END_OF_STRING, Key};
pub use self::regions::{count_regions, neighbours};
pub use self::sieve::{PRIMES, Sieve, is_prime};
