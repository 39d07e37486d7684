//! The plain values that every other module shares. Nothing here knows any other module.

mod case;
mod error;
mod limits;
mod run;
mod signature;
mod stderr;

pub use self::case::{Case, CaseIndex, CaseRng, Seed, Size};
pub use self::error::{Error, Exit};
pub use self::limits::{Bytes, Limits};
pub use self::run::{Ending, Run, Start};
#[allow(unused_imports)]
pub use self::signature::Signature;
