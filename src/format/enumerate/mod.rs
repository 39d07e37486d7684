//! Lists the small inputs of a format.
//!
//! The rewriter writes an input from a sequence of choices, and the reader keeps those that are
//! valid. So a construct can be listed as soon as it can be shrunk.

mod choices;

use std::cell::RefCell;

pub use self::choices::{Choices, Scope};
use super::rewrite::write_choices;
use super::{Format, read};

/// The inputs of one scope. Some come more than once, where different choices give one text.
pub struct Listing<'f> {
    format: &'f Format,
    /// `None` once all have been given.
    choices: Option<RefCell<Choices>>,
}

/// Yields `None` for choices that give no valid input, so that each step takes little time.
impl Iterator for Listing<'_> {
    type Item = Option<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = write_choices(self.format, self.choices.as_ref()?);
        self.choices.take_if(|choices| !choices.get_mut().advance());
        Some(text.filter(|text| {
            read::read_within_set(self.format, text).is_ok_and(|reading| reading.text == *text)
        }))
    }
}

impl Format {
    pub fn list(&self, scope: Scope) -> Listing<'_> {
        Listing { format: self, choices: Some(RefCell::new(Choices::first(scope))) }
    }

    /// About how many steps a listing takes, judged by the choices behind its largest input.
    pub fn listing_steps(&self, scope: Scope) -> f64 {
        let choices = RefCell::new(Choices::last(scope));
        write_choices(self, &choices);
        choices.into_inner().product()
    }
}
