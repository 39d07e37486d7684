//! Draws one number, word, character or string.

pub mod brackets;
pub mod scalar;
pub mod text;
