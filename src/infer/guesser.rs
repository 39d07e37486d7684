//! Keeps the evidence behind a guess, so that the guess can grow to take in one more input.

use std::sync::{Arc, Mutex};

use super::guess::Guess;
use super::page::Page;
use super::samples::{Example, Source};
use crate::sync::lock;
use crate::text;

/// All workers share one.
#[derive(Default)]
pub struct Guesser(Mutex<State>);

#[derive(Default)]
struct State {
    examples: Vec<Example>,
    source: Source,
    /// The samples, once a generator's outputs have taken their place.
    samples: Vec<Example>,
    /// A statement, and then `--limits`.
    pages: Vec<Page>,
    /// Made when it is first wanted.
    guess: Option<Arc<Guess>>,
}

impl Guesser {
    /// Replaces the inputs that it knows.
    pub fn learn(&self, examples: impl IntoIterator<Item = impl Into<Example>>, source: Source) {
        let mut state = lock(&self.0);
        if (state.source, source) == (Source::Samples, Source::Generator) {
            state.samples = std::mem::take(&mut state.examples);
        }
        (state.examples, state.source, state.guess) =
            (examples.into_iter().map(Into::into).collect(), source, None);
    }

    /// Replaces what is stated of the input: by a statement, and then by `--limits`.
    pub fn state(&self, pages: Vec<Page>) {
        let mut state = lock(&self.0);
        (state.pages, state.guess) = (pages, None);
    }

    pub fn pages(&self) -> Vec<Page> {
        lock(&self.0).pages.clone()
    }

    pub fn has_evidence(&self) -> bool {
        !lock(&self.0).examples.is_empty()
    }

    pub fn source(&self) -> Source {
        lock(&self.0).source
    }

    pub fn guess(&self) -> Arc<Guess> {
        lock(&self.0).guess()
    }

    /// Loosens the guess as far as a validator allows, until the evidence changes.
    pub fn widen(&self, mut accepts: impl FnMut(&[u8]) -> bool) {
        if let Some(wider) = self.guess().widened(&mut accepts) {
            lock(&self.0).guess = Some(Arc::new(wider));
        }
    }

    /// A guess that reads this input too, unless its layout cannot be told.
    pub fn covering(&self, input: &[u8]) -> Arc<Guess> {
        let mut state = lock(&self.0);
        if !(state.examples.is_empty() && state.pages.is_empty())
            && let guess = state.guess()
            && guess.format.as_ref().map_or(!state.examples.is_empty(), |format| format.read(input).is_ok())
        {
            return guess;
        }
        state.examples.push(text::decode(input).into());
        let wider = Arc::new(state.infer());
        match wider.format {
            Some(_) => state.guess = Some(Arc::clone(&wider)),
            // An input that fits no layout of the others must not spoil their guess.
            None => drop(state.examples.pop()),
        }
        wider
    }
}

impl State {
    fn guess(&mut self) -> Arc<Guess> {
        let guess = self.guess.take().unwrap_or_else(|| Arc::new(self.infer()));
        Arc::clone(self.guess.insert(guess))
    }

    fn infer(&self) -> Guess {
        Guess::new(&self.examples, self.source, &self.samples, &self.pages)
    }
}
