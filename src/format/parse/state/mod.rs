//! Parses `set`, `multiset`, `var` and `let`, their updates, and their uses in expressions.

pub mod in_expressions;
pub mod names;
pub mod sorts;
pub mod updates;
pub mod usage;
