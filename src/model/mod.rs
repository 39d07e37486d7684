//! The plain values that every other module shares. Nothing here knows any other module.

mod case;

pub use self::case::{Case, CaseIndex, CaseRng, Seed, Size};
