//! The lexer. It splits a format file into lines, and a stretch of a line into tokens.
//!
//! The parser asks for one token at a time, because the meaning of a character depends on its place: `[`
//! opens an index after a name, and a class of characters after a colon.

mod cursor;
pub mod lines;
mod token;

pub use self::cursor::{Cursor, Numeral};
pub use self::lines::Line;
pub use self::token::{Token, closing_quote, is_name_part, is_superscript, leading_name};
