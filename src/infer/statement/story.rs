//! Tells which sentences outside the input's own sections may restrict the input.

use std::sync::LazyLock;

use super::phrases::pattern::{Matcher, Pattern};
use super::phrases::sentence::Sentence;

/// A sentence of the story is cut into phrases only if it has one of these.
const CUES: [&str; 11] =
    ["iven", "here are", "here is", " has ", " have ", "onsider", "raph", "any ", "very ", "`", "length"];
/// In the section on the output, only a sentence with one of these is read.
const PROMISES: [&str; 4] = ["uarantee", "assume", "ensured", "promised"];
/// Chinese and Japanese prose is not read, so a sentence with one of these promises is quoted.
const FOREIGN_PROMISES: [&str; 5] = ["保证", "互不相同", "两两不同", "保証", "相異なる"];

/// Promises that a story tells in its own words. Each comes with the words by which the input's sections would repeat it.
#[rustfmt::skip]
const TOLD: [(&str, &str); 7] = [
    ("can always (get|reach)|will always be able|is always possible to|there is always a way|always at least one", ""),
    ("no two|(all|each|every) .. [<names>] (is|are|has|have) [a] (distinct|different)|are (all|pairwise) @distinct", "distinct different unique permutation simple multiple ≠"),
    ("<names> (is|are) [always] [a|an] (even|odd|prime)", "even odd prime"),
    ("(is|are) always (less|greater|at most|at least)|never exceed~", "<"),
    ("there (is|are) no @edge (that|which|from|between|connecting)|no @edge (connect~|join~|lead~|goes)", "itself loops simple tree ≠"),
    ("given .. [and ..] (such that|satisfying) <condition>", "guaranteed ≠"),
    ("known [,] that [.. ,] .. (no|none|never|at most|more than|less than)", "guaranteed"),
];
/// These show a sentence to set the task, define a term or suppose something, so that it promises nothing.
const UNTOLD: &str = "if|whether|when|after|then|so|since|until|called|call|calls|consider~|considered|define~|defined|mean~|let|\
    find|determine|count|calculate|print|choose~|chosen|want~|would|should|must|need~|task|goal|example|recall|\
    proved|proven|shown|may|might|can be|@not necessarily|operation~|?";

static PATTERNS: LazyLock<([Pattern; TOLD.len()], Pattern)> =
    LazyLock::new(|| (TOLD.map(|row| Pattern::new(row.0)), Pattern::new(UNTOLD)));

pub fn is_promise(text: &str) -> bool {
    PROMISES.iter().any(|cue| text.contains(cue))
}

pub fn is_foreign_promise(text: &str) -> bool {
    FOREIGN_PROMISES.iter().any(|cue| text.contains(cue))
}

/// Whether the sentence may say what the values are.
pub fn is_telling(text: &str) -> bool {
    is_promise(text) || CUES.iter().any(|cue| text.contains(cue)) || text.starts_with(['$', '"'])
}

/// Whether it tells a promise that the sentences on the input do not repeat. It is then read as strictly as they are.
pub fn tells_promise(sentence: &Sentence, on_input: &[&Sentence]) -> bool {
    let (matcher, (told, untold)) = (Matcher::new(&sentence.tokens), &*PATTERNS);
    let has = |pattern, end| (0..end).any(|at| matcher.longest(pattern, at).is_some());
    // What follows "such that" is mostly asked of the answer.
    let (all, asked) = (sentence.tokens.len(), sentence.tokens.iter().position(|it| it.is_word("such")));
    let is_repeated = |words: &str| {
        on_input.iter().flat_map(|it| &it.tokens).any(|token| token.is_word(words) || token.is_sign(words))
    };
    // A term is defined as in "a path is simple", and an item of a list often goes on from the sentence before it.
    let is_own = sentence.text.starts_with(char::is_uppercase)
        && !["A ", "An ", "Two "].iter().any(|start| sentence.text.starts_with(start));
    let is_new = |(pattern, (_, words))| has(pattern, asked.unwrap_or(all)) && !is_repeated(words);
    is_own && told.iter().zip(TOLD).any(is_new) && !has(untold, all)
}
