//! Keeps the evidence behind a guess, so that the guess can grow to take in one more input.

use std::sync::{Arc, Mutex};

use super::widen::widen;
use super::{Evidence, Guess, infer};
use crate::sync::lock;
use crate::text;

/// All workers share one.
#[derive(Default)]
pub struct Guesser(Mutex<State>);

#[derive(Default)]
struct State {
    inputs: Vec<String>,
    evidence: Evidence,
    /// Made when it is first wanted.
    guess: Option<Arc<Guess>>,
}

impl Guesser {
    /// Replaces the evidence.
    pub fn learn(&self, inputs: Vec<String>, evidence: Evidence) {
        *lock(&self.0) = State { inputs, evidence, guess: None };
    }

    pub fn has_evidence(&self) -> bool {
        !lock(&self.0).inputs.is_empty()
    }

    pub fn evidence(&self) -> Evidence {
        lock(&self.0).evidence
    }

    pub fn guess(&self) -> Arc<Guess> {
        lock(&self.0).guess()
    }

    /// Loosens the guess as far as a validator allows, until the evidence changes.
    pub fn widen(&self, accepts: impl FnMut(&[u8]) -> bool) {
        if let Some(wider) = widen(&self.guess(), accepts) {
            lock(&self.0).guess = Some(Arc::new(wider));
        }
    }

    /// A guess that reads this input too, unless its layout cannot be told.
    pub fn covering(&self, input: &[u8]) -> Arc<Guess> {
        let mut state = lock(&self.0);
        if !state.inputs.is_empty()
            && let guess = state.guess()
            && guess.format.as_ref().is_none_or(|format| format.read(input).is_ok())
        {
            return guess;
        }
        state.inputs.push(text::decode(input));
        let wider = Arc::new(state.infer());
        match wider.format {
            Some(_) => state.guess = Some(Arc::clone(&wider)),
            // An input that fits no layout of the others must not spoil their guess.
            None => drop(state.inputs.pop()),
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
        infer(&self.inputs.iter().map(String::as_str).collect::<Vec<_>>(), self.evidence)
    }
}
