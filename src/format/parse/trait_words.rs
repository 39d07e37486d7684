//! Errors in the words that follow a kind or a count, such as `sorted` and `simple`.

use super::parser::Result;
use crate::format::error::Diagnostic;
use crate::format::lex::{Cursor, leading_name};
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

/// The one of `known` that the next word was likely meant to be. Each is spelt as an example.
fn meant_trait<'k>(cursor: &Cursor, known: &[&'k str]) -> Option<&'k str> {
    let word = cursor.peek_name();
    let meant = match SYNONYMS.iter().find(|(synonym, meant)| *synonym == word && known.contains(meant)) {
        Some((_, meant)) => meant,
        None => closest(word, known.iter().map(|spelling| leading_name(spelling)))?,
    };
    known.iter().copied().find(|&spelling| spelling == meant || leading_name(spelling) == meant)
}

/// The error for a word that is none of `known`, where `other` may stand as well.
pub fn unknown_trait(cursor: &Cursor, known: &[&str], other: &str) -> Diagnostic {
    let error = cursor.expected(&format!("{} or {other}", known.join(", ")));
    meant_trait(cursor, known)
        .into_iter()
        .fold(error, |error, meant| error.hint(format!("did you mean `{meant}`?")))
}

/// Refuses a word that looks like one of `known`. Any other is left to the caller.
pub fn refuse_misspelt(cursor: &Cursor, known: &[&str]) -> Result<()> {
    meant_trait(cursor, known).map_or(Ok(()), |_| Err(unknown_trait(cursor, known, "nothing more")))
}
