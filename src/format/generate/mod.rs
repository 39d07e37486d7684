//! Generates a valid case from a format.
//!
//! Each value is drawn from the range that the steps after it leave possible (`feasible`). Where a
//! step fails all the same, the values that it depends on are drawn again (`steps`).
//! Where that fails too, the whole case is (`attempts`).

mod attempts;
mod constructs;
mod effort;
mod feasible;
mod fit;
mod floors;
mod generator;
mod kinds;
mod quota;
mod repetitions;
mod retry;
mod sampler;
mod shares;
mod shortfall;
mod steering;
mod steps;
mod style;
mod tuning;

pub use self::attempts::{Attempts, Generated, Learnt};
