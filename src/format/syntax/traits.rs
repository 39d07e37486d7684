//! Errors in the words that follow a kind or a count, such as `sorted` and `simple`.

use super::cursor::leading_name;
use super::{Parser, Result};
use crate::format::error::Diagnostic;
use crate::text::closest;

/// Words of statements, with the trait that says the same.
const SYNONYMS: &[(&str, &str)] = &[
    ("unique", "distinct"),
    ("different", "distinct"),
    ("increasing", "sorted"),
    ("ascending", "sorted"),
    ("decreasing", "sorted desc"),
    ("descending", "sorted desc"),
    ("reversed", "sorted desc"),
    ("desc", "sorted desc"),
    ("palindromic", "palindrome"),
    ("regular", "balanced"),
    ("valid", "balanced"),
    ("symmetrical", "symmetric"),
    ("diag", "diagonal 0"),
    ("boundary", "border 0"),
    ("frame", "border 0"),
    ("walls", "border 0"),
    ("strong", "strongly connected"),
    ("strongly_connected", "strongly connected"),
    ("scc", "strongly connected"),
    ("rooted", "reachable from 1"),
    ("dag", "acyclic"),
    ("sorted", "ordered"),
    ("clockwise", "cw"),
    ("counterclockwise", "ccw"),
    ("anticlockwise", "ccw"),
    ("strictly", "strict"),
];

impl Parser<'_> {
    /// The one of `known` that the next word was likely meant to be. Each is spelt as an example.
    pub fn meant_trait<'k>(&self, known: &[&'k str]) -> Option<&'k str> {
        let word = leading_name(self.rest());
        let meant = match SYNONYMS.iter().find(|(synonym, meant)| *synonym == word && known.contains(meant)) {
            Some((_, meant)) => meant,
            None => closest(word, known.iter().map(|spelling| leading_name(spelling)))?,
        };
        known.iter().copied().find(|&spelling| spelling == meant || leading_name(spelling) == meant)
    }

    /// The error for a word that is none of `known`, where `other` may stand as well.
    pub fn unknown_trait(&self, known: &[&str], other: &str) -> Diagnostic {
        let error = self.expected(&format!("{} or {other}", known.join(", ")));
        self.meant_trait(known)
            .into_iter()
            .fold(error, |error, meant| error.hint(format!("did you mean `{meant}`?")))
    }

    /// Refuses a word that looks like one of `known`. Any other is left to the caller.
    pub fn refuse_misspelt(&self, known: &[&str]) -> Result<()> {
        self.meant_trait(known).map_or(Ok(()), |_| Err(self.unknown_trait(known, "nothing more")))
    }

    /// Passes the next word of a phrase, of which `example` shows the whole.
    pub fn expect_word(&mut self, word: &str, example: &str) -> Result<()> {
        match self.eat_word(word) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{word}`")).hint(format!("write it as in `{example}`"))),
        }
    }
}
