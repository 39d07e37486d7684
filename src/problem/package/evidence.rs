//! What a package's tests give to the search: a guess of the format, and cases to vary.

use std::sync::Arc;

use crate::corpus::{self, Corpus};
use crate::format::Format;
use crate::infer::{Example, Guesser, Source};
use crate::judge::{Role, Settings};
use crate::model::{Case, Error};
use crate::problem::statement::input_text;
use crate::problem::{Plan, Programs, stated_pages};
use crate::sys::unless_interrupted;

/// A guess is made from the smallest tests, up to this many bytes in all.
const EVIDENCE_BYTES: u64 = 4 << 20;
/// A larger test is too slow to vary.
const SEED_BYTES: u64 = 32 << 10;

impl Plan {
    /// Whether it is a package whose validators all run. What they accept is legal, whatever the reference makes of it.
    pub fn is_validated_package(&self) -> bool {
        self.package.as_ref().is_some_and(|package| !package.lacks_validator) && !self.validators.is_empty()
    }

    /// Makes the tests that a package leaves to its generators.
    pub fn make_tests(&self) -> Result<(), Error> {
        let made = self.package.as_ref().and_then(|package| package.made_tests.as_ref());
        made.map_or(Ok(()), |made| made.make(self))
    }

    /// Guesses a package's format from its statement and its tests, and widens that as far as its validators allow.
    pub fn learn_from_tests(&self) -> Result<(), Error> {
        self.learn_from_tests_and(Vec::new())
    }

    /// The same, with further tests that are not in the package yet.
    pub fn learn_from_tests_and(&self, inputs: Vec<Example>) -> Result<(), Error> {
        let Some(guesser) = self.guesser().filter(|_| self.package.is_some()) else { return Ok(()) };
        self.show_tests_to(guesser, inputs)?;
        self.widen(guesser)?;
        // A stored case that the guess does not read would not be replayed.
        let widened = guesser.guess();
        for path in self.corpus.iter().flat_map(Corpus::inputs).flatten() {
            if let Ok(Some(stored)) = corpus::load(&path) {
                guesser.covering(&stored.input);
            }
        }
        if Arc::ptr_eq(&widened, &guesser.guess()) { Ok(()) } else { self.widen(guesser) }
    }

    /// The format that a group's `set` narrows, for reading this test: the package's own, or else a guess.
    pub fn format_of_test(&self, input: &[u8]) -> Result<Option<Format>, Error> {
        let Some(guesser) = self.guesser() else { return Ok(self.own_format().cloned()) };
        if !guesser.has_evidence() {
            self.show_tests_to(guesser, Vec::new())?;
        }
        Ok(guesser.covering(input).format.clone())
    }

    fn show_tests_to(&self, guesser: &Guesser, mut inputs: Vec<Example>) -> Result<(), Error> {
        self.make_tests()?;
        let mut tests: Vec<_> = self.package.iter().flat_map(|package| &package.tests).collect();
        tests.sort_by_cached_key(|test| test.bytes());
        let mut bytes = 0;
        inputs.sort_by_key(|example| example.input.len());
        inputs.retain(|example| {
            bytes += example.input.len() as u64;
            bytes <= EVIDENCE_BYTES
        });
        for test in tests {
            bytes += test.bytes().unwrap_or(0);
            if bytes > EVIDENCE_BYTES && !inputs.is_empty() {
                break;
            }
            let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
            inputs.push(Example { input: text(test.input()?), answer: test.answer().ok().map(text) });
        }
        // Groups often share tests.
        inputs.sort_by(|one, other| one.input.cmp(&other.input));
        inputs.dedup_by(|one, other| one.input == other.input);
        guesser.learn(inputs, Source::Samples);
        guesser.state(stated_pages(self.statement.as_deref(), &self.phrases, self.argument.as_deref())?);
        Ok(())
    }

    /// What the statement and `--limits` say of the input.
    pub fn stated_input(&self) -> Result<String, Error> {
        let pages = match self.package {
            Some(_) => stated_pages(self.statement.as_deref(), &self.phrases, self.argument.as_deref())?,
            None => self.guesser().map(|guesser| guesser.pages()).unwrap_or_default(),
        };
        Ok(pages.iter().map(input_text).collect())
    }

    fn widen(&self, guesser: &Guesser) -> Result<(), Error> {
        if self.is_validated_package() {
            let mut judge = Programs::build(self, &[Role::Validator])?.judge;
            let settings = Settings::fast(judge.limits);
            guesser.widen(|input| matches!(judge.refusal(input, settings), Ok(None)));
        }
        unless_interrupted()
    }

    /// The small tests of a package, for the search to vary.
    pub fn seeds(&self) -> impl Iterator<Item = Case> {
        let tests = self.package.iter().flat_map(|package| &package.tests);
        let small = tests.filter(|test| test.bytes().is_some_and(|bytes| bytes <= SEED_BYTES));
        small
            .filter_map(|test| self.admit(&test.path, &test.input().ok()?).ok())
            .filter(|case| case.tests > 0)
    }
}
