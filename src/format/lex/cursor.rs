//! Takes tokens, quoted texts and classes from one stretch of a line.

use super::lines;
use super::token::{Lexeme, SUPERSCRIPTS, Token, closing_quote, is_name_part, leading_name};
use crate::format::error::{Diagnostic, Span};
use crate::format::limits;
use crate::format::values::{Domain, code};
use crate::model::Interval;

/// What is left of a stretch. To look further ahead than one token, clone it.
#[derive(Clone, Default)]
pub struct Cursor<'s> {
    /// The whole format file.
    pub source: &'s str,
    pub start: usize,
    pub end: usize,
}

/// The parts of a number, each without its underscores.
pub struct Numeral {
    pub whole: String,
    pub fraction: String,
    /// With its sign, if it has one.
    pub exponent: String,
}

impl<'s> Cursor<'s> {
    /// A cursor over another stretch of the same file.
    pub fn over(&self, span: Span) -> Self {
        Self { source: self.source, start: span.start, end: span.end }
    }

    pub fn span(&self) -> Span {
        self.start..self.end
    }

    /// What is left, from the cursor itself.
    pub fn adjacent(&self) -> &'s str {
        &self.source[self.span()]
    }

    /// What is left, after any white space.
    pub fn rest(&self) -> &'s str {
        self.adjacent().trim_start()
    }

    /// Where the next token starts.
    pub fn here(&self) -> usize {
        self.end - self.rest().len()
    }

    pub fn peek(&self) -> Lexeme<'s> {
        Lexeme::first_of(self.rest())
    }

    /// The next token if it is a name, and otherwise nothing.
    pub fn peek_name(&self) -> &'s str {
        leading_name(self.rest())
    }

    /// A cursor that has passed the next token.
    pub fn after_next(&self) -> Self {
        self.over(self.here() + self.peek().text.len()..self.end)
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether the next token is this word or sign.
    pub fn sees(&self, spelling: &str) -> bool {
        self.peek().is(spelling)
    }

    pub fn sees_phrase(&self, first: &str, second: &str) -> bool {
        self.sees(first) && self.after_next().sees(second)
    }

    /// Whether the next token is a name or a number.
    pub fn sees_operand(&self) -> bool {
        matches!(self.peek().token, Token::Name | Token::Number)
    }

    /// Whether this sign comes next with no space before it, as the `[` of an index does.
    pub fn touches(&self, sign: &str) -> bool {
        Lexeme::first_of(self.adjacent()).is(sign)
    }

    pub fn at_quote(&self) -> bool {
        self.peek().token == Token::Quote
    }

    /// Where the first `wanted` is that stands outside all quotes and brackets.
    pub fn separator(&self, wanted: char) -> Option<usize> {
        lines::find(self.source, &self.span(), wanted)
    }

    /// Passes the next token if it is this word or sign.
    pub fn eat(&mut self, spelling: &str) -> bool {
        self.sees(spelling).then(|| *self = self.after_next()).is_some()
    }

    /// Passes all tokens up to and including the first such sign. Returns whether there was one.
    pub fn skip_past(&mut self, sign: &str) -> bool {
        while !self.is_done() && !self.sees(sign) {
            *self = self.after_next();
        }
        self.eat(sign)
    }

    pub fn expect_end(&self) -> Result<(), Diagnostic> {
        if self.is_done() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    pub fn name(&mut self) -> Result<&'s str, Diagnostic> {
        let name = self.peek_name();
        if self.eat(name) { Ok(name) } else { Err(self.expected("a name")) }
    }

    /// Passes a number, if one comes next.
    pub fn numeral(&mut self) -> Option<Numeral> {
        let digits = Some(self.peek()).filter(|next| next.token == Token::Number)?.text.replace('_', "");
        *self = self.after_next();
        let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        Some(Numeral { whole: whole.into(), fraction: fraction.into(), exponent: exponent.into() })
    }

    pub fn since(&self, start: usize) -> Span {
        start..self.start.max(start)
    }

    pub fn expect(&mut self, symbol: &str) -> Result<(), Diagnostic> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn next_char(&mut self) -> Option<char> {
        let character = self.adjacent().chars().next()?;
        self.start += character.len_utf8();
        Some(character)
    }

    /// The next character of a quote or class opened at `start`, or `None` at its `closer`.
    pub fn enclosed_char(&mut self, start: usize, closer: char) -> Result<Option<char>, Diagnostic> {
        let at = self.start;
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
    pub fn open_quote(&mut self) -> Result<char, Diagnostic> {
        let quote = self.rest().chars().next().and_then(closing_quote);
        let quote = quote.ok_or_else(|| self.expected("quoted text"))?;
        self.start = self.here();
        self.next_char();
        Ok(quote)
    }

    pub fn quoted(&mut self) -> Result<String, Diagnostic> {
        let start = self.here();
        let quote = self.open_quote()?;
        std::iter::from_fn(|| self.enclosed_char(start, quote).transpose()).collect()
    }

    pub fn quoted_char(&mut self) -> Result<i128, Diagnostic> {
        let start = self.here();
        match self.quoted()?.chars().collect::<Vec<_>>()[..] {
            [character] => Ok(code(character)),
            _ => Err(Diagnostic::new(self.since(start), "expected one character in the quotes")),
        }
    }

    pub fn class_or_char(&mut self) -> Result<Domain, Diagnostic> {
        if self.at_quote() { Ok(Interval::point(self.quoted_char()?).into()) } else { self.class() }
    }

    pub fn class(&mut self) -> Result<Domain, Diagnostic> {
        let start = self.here();
        if !self.eat("[") {
            return Err(self.expected("a class such as `[a-z]`"));
        }
        let mut class = Domain::default();
        loop {
            let at = self.start;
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

    pub fn at_most(&self, count: usize, limit: usize, what: &str) -> Result<(), Diagnostic> {
        if count <= limit {
            return Ok(());
        }
        let at = self.start;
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

    /// Passes the next word of a phrase, of which `example` shows the whole.
    pub fn expect_word(&mut self, word: &str, example: &str) -> Result<(), Diagnostic> {
        match self.eat(word) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{word}`")).hint(format!("write it as in `{example}`"))),
        }
    }

    /// Passes superscript digits, and returns their value.
    pub fn superscript(&mut self) -> Option<i128> {
        let mut exponent: Option<i128> = None;
        while let Some(digit) = SUPERSCRIPTS.iter().position(|&digit| self.adjacent().starts_with(digit)) {
            self.next_char();
            exponent = Some(exponent.unwrap_or(0).saturating_mul(10).saturating_add(digit as i128));
        }
        exponent
    }
}

const SURROGATES: Interval = Interval::new(0xD800, 0xDFFF);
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
