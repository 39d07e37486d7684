//! What the parser collects about a format as a whole.

use crate::format::ast::SumId;
use crate::format::error::{Diagnostic, Span};
use crate::format::layout::FIRST_WORD;

/// Each field becomes the one of its name in `Ast`.
#[derive(Default)]
pub struct Notes {
    pub words: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub ambiguity: Option<Span>,
    pub sums: usize,
    pub floors: Vec<(SumId, Span)>,
}

impl Notes {
    /// The value that stands for a word: itself, if it is written as an integer would be.
    pub fn word_value(&mut self, word: &str) -> i128 {
        if let Some(number) = word.parse::<i64>().ok().filter(|number| number.to_string() == word) {
            return number.into();
        }
        let position = self.words.iter().position(|known| known == word).unwrap_or_else(|| {
            self.words.push(word.into());
            self.words.len() - 1
        });
        FIRST_WORD + position as i128
    }
}
