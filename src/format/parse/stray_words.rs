//! Warns of a word that is taken as the name of a value, but was likely meant as something else.

use super::blocks::similar_keyword;
use super::parser::Parser;
use crate::format::error::{Diagnostic, Span};
use crate::format::lex::{closing_quote, leading_name};

const TYPES: &str = "int integer integers ll unsigned uint i32 i64 u32 u64 usize int32 int64 int64_t size_t \
                     float double str char bool vector array";
/// These are also good names, as in `long lat: -90..90`.
const DOUBTFUL_TYPES: &str = "long short real string number list word text";
const PROPERTIES: &str = "simple connected directed undirected acyclic bipartite weighted convex sorted \
                          distinct unique perm permutation increasing decreasing prime positive";

fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Looks at the names before a colon or a comma, before they are declared.
pub fn check_names(parser: &mut Parser, head: &Span) {
    if parser.cursor.source[head.clone()].contains(|c| closing_quote(c).is_some()) {
        return;
    }
    let words: Vec<&str> = parser.cursor.source[head.clone()].split_whitespace().collect();
    let [first, second, ..] = words[..] else { return };
    let name = leading_name(second);
    if leading_name(first) != first || name.is_empty() {
        return;
    }
    let is_count = parser.scope.find(name).is_some_and(|var| parser.scope.vars[var.0].is_integer());
    let is_short = name.len() <= 2 || is_in(TYPES, name) || is_in(DOUBTFUL_TYPES, name);
    let (word, hint) = if is_in(TYPES, first) || (is_in(DOUBTFUL_TYPES, first) && is_short) {
        (first, format!("a value needs no type, since its bounds say what it is: leave out `{first}`"))
    } else if ["var", "let"].contains(&first) && words.len() == 2 {
        (first, format!("for a value that is not in the input, write `{first} {name} = 0`"))
    } else if is_count && name == second && first.len() > 3 && parser.scope.find(first).is_none() {
        let hint = match similar_keyword(&first.to_lowercase()) {
            Some("polygon") => {
                format!("write `polygon {name} simple, x y: 1..9`, or `convex` for `simple`")
            }
            Some(keyword) => format!("did you mean `{keyword}`?"),
            None => format!("there is no `{first}` line; for {name} lines, write `repeat {name}:`"),
        };
        (first, hint)
    } else if let Some(&word) = words.iter().find(|word| is_in(PROPERTIES, word)) {
        (word, "a property follows the bounds or the counts, as in `a[n]: 1..9 distinct`".into())
    } else {
        return;
    };
    let message = format!("`{word}` is taken as the name of one more value in the input");
    parser.notes.warnings.push(Diagnostic::new(head.clone(), message).hint(hint));
}
