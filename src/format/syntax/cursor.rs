//! Takes symbols, names, quotes and classes from one stretch of a line.

use super::pasted::{closing_quote, printed_forms};
use super::{Parser, Result};
use crate::format::ast::Span;
use crate::format::domain::{Domain, code};
use crate::format::error::Diagnostic;
use crate::format::limits;
use crate::model::Interval;

const SURROGATES: Interval = Interval::new(0xD800, 0xDFFF);

pub fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The name that `text` starts with, or an empty one.
pub fn leading_name(text: &str) -> &str {
    let end = text.find(|c| !is_name_part(c)).unwrap_or(text.len());
    if text.starts_with(|c: char| c.is_ascii_digit()) { "" } else { &text[..end] }
}

impl<'s> Parser<'s> {
    /// Parses all of `span` with `parse`, then returns to where the cursor was.
    pub fn within<T>(&mut self, span: Span, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.cursor, span);
        let parsed = parse(self).and_then(|parsed| match self.rest() {
            "" => Ok(parsed),
            _ => Err(self.expected("nothing more")),
        });
        self.cursor = outer;
        parsed
    }

    /// What is left, from the cursor itself.
    pub fn adjacent(&self) -> &'s str {
        &self.source[self.cursor.clone()]
    }

    /// What is left, after any white space.
    pub fn rest(&self) -> &'s str {
        self.adjacent().trim_start()
    }

    /// Where the next token starts.
    pub fn here(&self) -> usize {
        self.cursor.end - self.rest().len()
    }

    pub fn since(&self, start: usize) -> Span {
        start..self.cursor.start.max(start)
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let after =
            self.rest().strip_prefix(symbol).or_else(|| self.rest().strip_prefix(printed_forms(symbol)));
        after.map(|after| self.cursor.start = self.cursor.end - after.len()).is_some()
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        leading_name(self.rest()) == word && self.eat(word)
    }

    pub fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn name(&mut self) -> Result<&'s str> {
        match leading_name(self.rest()) {
            name if !name.is_empty() && self.eat(name) => Ok(name),
            _ => Err(self.expected("a name")),
        }
    }

    pub fn next_char(&mut self) -> Option<char> {
        let character = self.adjacent().chars().next()?;
        self.cursor.start += character.len_utf8();
        Some(character)
    }

    pub fn at_quote(&self) -> bool {
        self.rest().starts_with(|c| closing_quote(c).is_some())
    }

    /// The next character of a quote or class opened at `start`, or `None` at its `closer`.
    pub fn enclosed_char(&mut self, start: usize, closer: char) -> Result<Option<char>> {
        let at = self.cursor.start;
        let character = match self.next_char() {
            Some(character) if character == closer => return Ok(None),
            Some('\\') => match self.next_char() {
                Some(letter) if letter.is_ascii_alphabetic() => {
                    return Err(Diagnostic::new(self.since(at), format!("`\\{letter}` means nothing here"))
                        .hint("`\\` only makes the next sign literal; write a class out, as in `[0-9]`"));
                }
                escaped => escaped,
            },
            other => other,
        };
        match character {
            Some(character) if is_unwritable(character) => Err(unwritable(self.since(at))),
            Some(character) => Ok(Some(character)),
            None => Err(Diagnostic::new(self.since(start), format!("this has no closing `{closer}`"))),
        }
    }

    /// Passes an opening quote, and returns the one that closes it.
    pub fn open_quote(&mut self) -> Result<char> {
        let quote = self.rest().chars().next().and_then(closing_quote);
        let quote = quote.ok_or_else(|| self.expected("quoted text"))?;
        self.cursor.start = self.here();
        self.next_char();
        Ok(quote)
    }

    pub fn quoted(&mut self) -> Result<String> {
        let start = self.here();
        let quote = self.open_quote()?;
        std::iter::from_fn(|| self.enclosed_char(start, quote).transpose()).collect()
    }

    pub fn quoted_char(&mut self) -> Result<i128> {
        let start = self.here();
        match self.quoted()?.chars().collect::<Vec<_>>()[..] {
            [character] => Ok(code(character)),
            _ => Err(Diagnostic::new(self.since(start), "expected one character in the quotes")),
        }
    }

    pub fn class_or_char(&mut self) -> Result<Domain> {
        if self.at_quote() { Ok(Interval::point(self.quoted_char()?).into()) } else { self.class() }
    }

    pub fn class(&mut self) -> Result<Domain> {
        let start = self.here();
        if !self.eat("[") {
            return Err(self.expected("a class such as `[a-z]`"));
        }
        let mut class = Domain::default();
        loop {
            let at = self.cursor.start;
            let Some(first) = self.enclosed_char(start, ']')? else { break };
            let mut last = first;
            if self.adjacent().starts_with('-') && !self.adjacent().starts_with("-]") {
                self.next_char();
                last = self.enclosed_char(start, ']')?.unwrap_or(first);
            }
            if last < first {
                return Err(Diagnostic::new(self.since(at), "this range is reversed")
                    .hint("for a minus sign, put `-` last in the class or write `\\-`"));
            }
            if (first..=last).any(is_unwritable) {
                return Err(unwritable(self.since(at)));
            }
            class.add(Interval::new(code(first), code(last)));
            self.at_most(class.ranges().len(), limits::OPTIONS, "ranges in a class")?;
        }
        if class.is_empty() {
            return Err(Diagnostic::new(self.since(start), "this class is empty"));
        }
        Ok(class.without(SURROGATES))
    }

    pub fn at_most(&self, count: usize, limit: usize, what: &str) -> Result<()> {
        if count <= limit {
            return Ok(());
        }
        let at = self.cursor.start;
        Err(Diagnostic::new(at..at, format!("there are more than {limit} {what}")))
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let rest = self.rest();
        let word = &rest[..rest.find(|c| !is_name_part(c)).unwrap_or(rest.len())];
        let slip = SLIPS.iter().find(|(sign, _)| rest.starts_with(sign));
        let found = match slip {
            Some((sign, _)) => sign,
            None if word.is_empty() => &rest[..rest.ceil_char_boundary(1)],
            None => word,
        };
        let span = self.here()..self.here() + found.len();
        let error = match found {
            "" => Diagnostic::new(span, format!("expected {what}")),
            _ => Diagnostic::new(span, format!("expected {what}, found `{found}`")),
        };
        slip.into_iter().fold(error, |error, (_, hint)| error.hint(*hint))
    }
}

/// Signs carried over from statements and from other languages.
const SLIPS: &[(&str, &str)] = &[
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("!=", "a relation stands between names, as in `u != v: 1..n`"),
    ("!", "write `not`"),
    ("==", "a condition goes on a line of its own, as in `require n == m`"),
    ("=", "compare with `==`; declare with a colon, as in `n: 1..10`; both bounds of `..` are inclusive"),
    ("<", "bounds are written as a range, as in `n: 1..1e5`"),
    ("≤", "bounds are written as a range, as in `n: 1..1e5`"),
    ("∈", "write `in`"),
    ("∉", "write `not in`"),
    ("|", "write `len(s)` for a length, or `abs(x)`"),
    ("is ", "a property follows a range, as in `n: 2..100 prime`"),
    ("⊕", "write `xor(a, b)`"),
    ("xor ", "write `xor(a, b)`"),
    ("/", "a comment starts with `#`"),
    (";", "items are separated by commas, and a line needs no ending"),
];

/// Such a character would be taken for layout when the input is read.
fn is_unwritable(character: char) -> bool {
    character != ' ' && (character.is_control() || character.is_whitespace() || character == '\u{FEFF}')
}

fn unwritable(span: Span) -> Diagnostic {
    Diagnostic::new(span, "this holds a control character, or white space other than a plain space")
}
