//! Makes new inputs from old ones, in ways that drawing from a format seldom does.
//!
//! Like the shrinker, it edits a draft freely, has the rewriter repair what it can, and leaves it to
//! the reader to say whether the result is valid.

mod classics;
mod collisions;
mod columns;
mod describe;
mod dictionary;
mod edits;
mod graphs;
mod nudge;
mod pairs;
mod restyle;
mod scale_down;
mod sequences;
mod special;
mod template;
mod word_grids;
mod words;

pub use self::dictionary::Dictionary;
pub use self::restyle::Recipe;
pub use self::template::Template;
use crate::format::limits::SHRINK_VALUES;
use crate::format::measure::Magnitudes;
use crate::format::rewrite::rewrite;
use crate::format::tree::AtomKind;
use crate::format::{Format, read};
use crate::model::Case;
use crate::shrink::{Candidate, Draft};

impl Format {
    /// Several inputs of one test each as one input, where the format has tests and allows that many.
    pub fn pack(&self, tests: &[String]) -> Option<Case> {
        let counted = || {
            let bodies = tests.iter().map(|test| test.strip_prefix("1\n")).collect::<Option<String>>()?;
            Some(format!("{}\n{bodies}", tests.len()))
        };
        let valid = |text: String| {
            read::read(self, &text, false).ok().filter(|reading| reading.tests == tests.len() as u64)
        };
        let reading = counted().and_then(valid).or_else(|| valid(tests.concat()))?;
        Some(Case { input: reading.text.into_bytes(), tests: reading.tests })
    }

    /// `None` for an input that is not valid, or is too large to hold as a tree.
    fn candidate(&self, input: &str) -> Option<Candidate> {
        (input.len() <= 4 * SHRINK_VALUES).then(|| read::read(self, input, true).ok().map(Candidate::new))?
    }

    fn written(&self, draft: &Draft) -> Option<Candidate> {
        self.candidate(&rewrite(self, draft)?)
    }

    /// Whether an edit has kept to the caps, and to the ranges given with `--set`.
    fn allows(&self, edited: &Candidate, base: &Candidate, caps: &Magnitudes) -> bool {
        let (now, before) = (self.magnitudes(&edited.reading), self.magnitudes(&base.reading));
        let is_as_set = || {
            let numbers = edited.tree().atoms.iter().filter(|atom| atom.kind == AtomKind::Number);
            numbers
                .into_iter()
                .all(|atom| self.vars[atom.var.0].narrowed.is_none_or(|range| range.contains(atom.value)))
        };
        let has_set_length = self.vars.iter().any(|var| var.is_text && var.narrowed.is_some());
        now.keep_to(caps, &before) && is_as_set() && !(has_set_length && edited.values() != base.values())
    }
}
