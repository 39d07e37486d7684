//! Puts together what the inputs show and what a statement says.

use super::outline::Outline;
use super::page::Page;
use super::samples::{self, Example, Source};
use super::widen::widen;
use crate::format::Format;

#[derive(Clone, Debug)]
pub struct Guess {
    /// An ordinary format file, with the evidence for each line as its comment.
    pub text: String,
    /// It reads every input and generates. Where the layout could not be told there is none, and the
    /// text is only something to edit.
    pub format: Option<Format>,
    /// Sentences that may restrict the input, and were not read whole.
    pub unread: Vec<String>,
    pub basis: Basis,
    outline: Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Only samples, or a generator's outputs.
    Inputs,
    /// The layout is that of the inputs, and some limits or promises are stated.
    Limits,
    /// A statement gives the layout too.
    Statement,
}

impl Guess {
    pub(super) fn new(examples: &[Example], source: Source, _pages: &[Page]) -> Self {
        let reading = samples::read(examples, source);
        Self::of(reading.outline, reading.format, Basis::Inputs)
    }

    fn of(outline: Outline, format: Option<Format>, basis: Basis) -> Self {
        Self { text: outline.to_string(), format, unread: outline.unread.clone(), basis, outline }
    }

    /// `None` where it has no format.
    pub(super) fn widened(&self, accepts: &mut dyn FnMut(&[u8]) -> bool) -> Option<Self> {
        let (outline, format) = widen(self.outline.clone(), self.format.clone()?, accepts);
        Some(Self::of(outline, Some(format), self.basis))
    }
}
