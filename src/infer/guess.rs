//! Puts together what the inputs show and what a statement says.

use std::sync::Arc;

use super::check::{SMALL, sound_format};
use super::outline::Outline;
use super::page::Page;
use super::samples::{self, Example, Habits, Reading, Source};
use super::statement;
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
    /// There are none where a validator, or a statement that was read whole, says what is legal.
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
    /// A statement's own layout is taken if it reads the inputs. Otherwise what is stated narrows the guess from them.
    pub(super) fn new(examples: &[Example], source: Source, pages: &[Page]) -> Self {
        let mut inputs: Vec<_> = examples.iter().map(|example| example.input.as_str()).collect();
        inputs.sort_by_key(|input| input.len());
        let pages: Vec<_> = pages.iter().collect();
        let sound = |outline: Outline, basis| {
            sound_format(&outline, &inputs).map(|format| Self::of(outline, Some(format), basis))
        };
        let stated = if pages.is_empty() { None } else { statement::read(&pages, &inputs) };
        let stated = match stated.and_then(|outline| sound(outline, Basis::Statement)) {
            Some(whole) if whole.unread.is_empty() => return whole,
            partial => partial,
        };
        let Reading { outline, format, habits } = samples::read(examples, source);
        let stated = stated.or_else(|| {
            let narrowed = (format.is_some() && !pages.is_empty())
                .then(|| statement::apply(&pages, &outline, &inputs))?;
            let basis = if narrowed.steps == outline.steps { Basis::Inputs } else { Basis::Limits };
            sound(narrowed, basis)
        });
        let guess = stated.unwrap_or_else(|| Self::of(outline, format, Basis::Inputs));
        let habits = if guess.basis == Basis::Inputs { habits } else { habits.map(Habits::without_ranges) };
        Self { habits: habits.map(Arc::new), ..guess }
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
        // A statement has its own names, and its unread sentences say more.
        self.habits.as_ref().filter(|_| self.basis == Basis::Inputs)?.describe(input)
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
