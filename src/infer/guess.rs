//! Puts together what the inputs show and what a statement says.

use std::sync::Arc;

use super::check::SMALL;
use super::outline::Outline;
use super::page::Page;
use super::samples::{self, Example, Habits, Source};
use super::widen::widen;
use crate::format::{Draw, Format};
use crate::model::{CaseIndex, Seed};

/// Cases grow with their index, and so the indexes of small cases start again after so many.
const SMALL_INDEXES: u64 = 300;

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
    /// There are none where a statement or a validator says better what is legal.
    habits: Option<Arc<Habits>>,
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
        Self {
            habits: reading.habits.map(Arc::new),
            ..Self::of(reading.outline, reading.format, Basis::Inputs)
        }
    }

    fn of(outline: Outline, format: Option<Format>, basis: Basis) -> Self {
        Self {
            text: outline.to_string(),
            format,
            unread: outline.unread.clone(),
            basis,
            outline,
            habits: None,
        }
    }

    /// How likely an input is to be illegal, as far as samples tell: 0 for one that is like them.
    pub fn risk(&self, input: &str) -> u32 {
        self.habits.as_ref().map_or(0, |habits| habits.risk(input))
    }

    /// Says each way in which an input is unlike those that the guess was made from.
    pub fn unlikeness(&self, input: &str) -> Option<String> {
        self.habits.as_ref()?.describe(input)
    }

    /// Small inputs of one test each, the same in every run.
    pub fn small_cases(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..).map_while(|number| {
            let index = CaseIndex(number % SMALL_INDEXES);
            let mut rng = Seed(number / SMALL_INDEXES).stream(index);
            let draw = Draw { most_tests: 1, ..Draw::of_case(&mut rng, index, SMALL) };
            Some(self.format.as_ref()?.generate(&mut rng, &draw).ok()?.input)
        })
    }

    /// `None` where it has no format.
    pub(super) fn widened(&self, accepts: &mut dyn FnMut(&[u8]) -> bool) -> Option<Self> {
        let (outline, format) = widen(self.outline.clone(), self.format.clone()?, accepts);
        Some(Self::of(outline, Some(format), self.basis))
    }
}
