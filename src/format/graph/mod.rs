//! The traits of graphs, and the algorithms that check and repair them.

pub mod reach;
mod traits;

pub use self::traits::Traits;
