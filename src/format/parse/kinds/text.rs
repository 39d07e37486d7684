//! Parses the parts of a string, its rule, and `words [a-z]{1..9} upto 80`.

use crate::format::ast::{Brackets, Part, Rule, Text};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Purpose};
use crate::format::lex::Cursor;
use crate::format::limits;
use crate::format::parse::counts::{self, ordered};
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::{expressions, trait_words};
use crate::format::values::{Domain, code};
use crate::model::Interval;

const SPELLINGS: [&str; 3] = ["balanced", "palindrome", "distinct"];
const EXAMPLE: &str = "words [a-z]{1..9} upto 80";

/// Classes with their lengths, and whether any length is written.
pub fn string_parts(parser: &mut Parser) -> Result<(Vec<Part>, bool)> {
    let mut parts = Vec::new();
    let mut has_length = false;
    while parser.cursor.sees("[") {
        let class = parser.cursor.class()?;
        if ["+", "*", "?"].iter().any(|sign| parser.cursor.sees(sign)) {
            return Err(parser
                .cursor
                .expected("a length")
                .hint("give a string's length in braces, as in `[a-z]{1..100}`"));
        }
        let (least, most) = if parser.cursor.eat("{") {
            has_length = true;
            length(parser)?
        } else {
            (Expr::Const(1), None)
        };
        parts.push(Part { class, least, most });
        parser.cursor.at_most(parts.len(), limits::NESTING, "parts in a string")?;
    }
    Ok((parts, has_length))
}

fn length(parser: &mut Parser) -> Result<(Expr, Option<Expr>)> {
    let start = parser.cursor.here();
    let least = counts::count(parser, Purpose::Size)?;
    let most = if parser.cursor.eat("..") { Some(expressions::integer(parser)?) } else { None };
    if parser.cursor.sees(",") {
        return Err(parser.cursor.expected("`}`").hint("a range of lengths is written `{1..100}`"));
    }
    ordered(&least, most.as_ref().unwrap_or(&least), parser.cursor.since(start))?;
    parser.cursor.expect("}")?;
    Ok((least, most))
}

/// Parses the rule that may follow a string. After an array, `distinct` is about whole strings instead.
pub fn rule(cursor: &mut Cursor, parts: &[Part], is_element: bool) -> Result<Option<Rule>> {
    let start = cursor.here();
    let allowed = &SPELLINGS[..if is_element { 2 } else { 3 }];
    let Some(&word) = allowed.iter().find(|word| cursor.eat(word)) else {
        return trait_words::refuse_misspelt(cursor, allowed).map(|()| None);
    };
    let error = |message: String| Diagnostic::new(cursor.since(start), message);
    let [part] = parts else { return Err(error(format!("a `{word}` string has one class and one length"))) };
    let unpaired = || {
        let hint = "put each opening bracket before its closing one, and other characters last: \
                    `[()\\[\\]a-z]`";
        error("`balanced` takes the brackets of its class in pairs, and one is left over".into()).hint(hint)
    };
    Ok(Some(match word {
        _ if part.class.holds(' ') => return Err(error(format!("a `{word}` string cannot hold a space"))),
        "balanced" => Rule::Balanced(Brackets::of(&part.class).ok_or_else(unpaired)?),
        "palindrome" => Rule::Palindrome,
        _ => Rule::Distinct,
    }))
}

/// Parses what follows the word `words`.
pub fn words(parser: &mut Parser) -> Result<Text> {
    let start = parser.cursor.here();
    let parts = string_parts(parser)?.0;
    if parts.is_empty() || parts.iter().any(|part| part.class.holds(' ')) {
        return Err(Diagnostic::new(
            start..parser.cursor.end,
            "expected a string with no space, for one word",
        )
        .hint(format!("write it as in `{EXAMPLE}`")));
    }
    parser.cursor.expect_word("upto", EXAMPLE)?;
    let mut class = Domain::default();
    parts.iter().flat_map(|part| part.class.ranges()).for_each(|&range| class.add(range));
    class.add(Interval::point(code(' ')));
    let line = Part { class, least: Expr::Const(1), most: Some(expressions::integer(parser)?) };
    Ok(Text { word: Some(Box::new(Text::new(parts))), ..Text::new(vec![line]) })
}
