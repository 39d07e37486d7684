//! Looks names up, and explains those that are not declared.

use super::constructs::KEYWORDS;
use super::keywords::Keyword;
use super::parser::{Parser, Result};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::VarId;
use crate::text::closest;

pub fn look_up(parser: &mut Parser, name: &str, span: Span) -> Result<VarId> {
    if let Some(var) = parser.scope.find(name) {
        if parser.scope.vars[var.0].is_huge() {
            return Err(Diagnostic::new(
                span,
                format!("`{name}` may pass 128 bits, so no expression can use it"),
            )
            .hint("such integers can be compared in a chain, as in `l <= r: 1..10^100`"));
        }
        parser.scope.mention(var);
        parser.scope.vars[var.0].usage.is_operand = true;
        return Ok(var);
    }
    let visible = parser.scope.visible.iter().map(|var| parser.scope.vars[var.0].name.as_str());
    let keywords = KEYWORDS.iter().filter_map(|keyword| match keyword {
        Keyword::Item(word, _) => Some(*word),
        Keyword::Line(..) => None,
    });
    let counts_an_array = parser
        .state
        .extents
        .values()
        .flatten()
        .filter_map(|extent| extent.counter)
        .any(|it| parser.scope.vars[it.0].name == name);
    let hint = if parser.cursor.rest().contains(&format!(" for {name} "))
        || parser.cursor.rest().starts_with("for ")
    {
        "a condition over a set is written `require all x != a for a b in s`".into()
    } else if counts_an_array {
        "for a condition over the counter of an array, write `require all ...` or `require any ...`".into()
    } else if parser.scope.vars.iter().any(|var| var.name == name) {
        "a name can be used only to the end of the block that declares it".into()
    } else if ["forall", "every", "exists", "some"].contains(&name) {
        "write `require all ...` or `require any ...`".into()
    } else if name == "permutation" {
        "write `perm`, or `perm of a` for the elements of an earlier array".into()
    } else if ["odd", "even", "prime", "step", "size"].contains(&name) {
        format!("declare it first; as a property it follows a range, as in `n: 1..100 {name}`")
    } else if let Some(similar) = closest(name, visible.chain(keywords).chain(["words"])) {
        format!("did you mean `{similar}`?")
    } else {
        format!("declare it first, as in `{name}: 1..10`; literal text goes in quotes")
    };
    Err(Diagnostic::new(span, format!("`{name}` is not declared before this")).hint(hint))
}
