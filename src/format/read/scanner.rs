//! Takes numbers, words and literal text from an input, in any layout of white space.

use super::reader::Result;

#[derive(Clone)]
pub struct Scanner<'t> {
    text: &'t str,
    pub at: usize,
    /// Where the last token ends.
    end: usize,
    /// Where `peek` last found a token, so that a long gap is crossed only once.
    peeked: usize,
    /// Whether nothing has been read since the format's last line ended.
    pub at_line_start: bool,
    /// How often the input's line ends have differed from the format's.
    pub line_mismatches: usize,
}

pub enum BadNumber {
    Malformed,
    TooLarge,
    TooPrecise,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0, end: text.trim_end().len(), peeked: 0, at_line_start: true, line_mismatches: 0 }
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub fn is_finished(&self) -> bool {
        self.at >= self.end
    }

    pub fn take(&mut self, bytes: usize) -> &'t str {
        let taken = &self.rest()[..bytes];
        self.at += bytes;
        self.at_line_start &= bytes == 0;
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'t str {
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    /// Returns where the next token starts, or the last one ended if there is no other.
    pub fn skip_space(&mut self) -> usize {
        let rest = self.rest();
        let skipped = &rest[..rest.len() - rest.trim_start().len()];
        self.line_mismatches += usize::from(!self.at_line_start && skipped.bytes().any(|byte| byte == b'\n'));
        self.at += skipped.len();
        self.place()
    }

    pub fn place(&self) -> usize {
        self.at.min(self.end)
    }

    /// What `skip_space` would return, without moving.
    pub fn peek(&mut self) -> usize {
        if self.peeked <= self.at {
            self.peeked = self.text.len() - self.rest().trim_start().len();
        }
        self.peeked.min(self.end)
    }

    pub fn skip_blank_lines(&mut self) {
        let rest = self.rest();
        self.at += rest[..rest.len() - rest.trim_start().len()].rfind('\n').map_or(0, |end| end + 1);
    }

    pub fn end_line(&mut self) {
        self.take_while(|c| c != '\n' && c.is_whitespace());
        match self.rest().as_bytes().first() {
            Some(b'\n') => self.at += 1,
            Some(_) => self.line_mismatches += 1,
            None => {}
        }
        self.at_line_start = true;
    }

    /// Whether the last token has ended. Punctuation ends one, as it would for `scanf`.
    pub fn at_boundary(&self) -> bool {
        let last = self.text[..self.at].chars().next_back();
        let continues = |c: char| c.is_alphanumeric() || "+-.,_".contains(c);
        !(last.is_some_and(char::is_alphanumeric) && self.rest().starts_with(continues))
    }

    /// Passes `text`, in which a space stands for any white space. Moves even where it fails.
    pub fn literal(&mut self, text: &str) -> bool {
        for (position, piece) in text.split_whitespace().enumerate() {
            if position > 0 && !self.at_boundary() {
                return false;
            }
            self.skip_space();
            if !self.rest().starts_with(piece) {
                return false;
            }
            self.take(piece.len());
        }
        let spaces = |text: &str| text.len() - text.trim_start_matches(' ').len();
        self.take(spaces(self.rest()).min(text.len() - text.trim_end().len()));
        true
    }

    pub fn next_starts_with(&mut self, text: &str) -> bool {
        self.text[self.peek()..].starts_with(text)
    }

    /// Whether the whole tokens of `text` come next.
    pub fn sees(&mut self, text: &str) -> bool {
        let mut ahead = Self { at: self.peek(), ..*self };
        ahead.literal(text) && !ahead.rest().starts_with(|c: char| !c.is_whitespace())
    }

    /// Reads a number as its value times 10^`decimals`. With `None` it reads an integer, and stops at a
    /// point.
    pub fn number(&mut self, decimals: Option<u32>) -> Result<i128, BadNumber> {
        let is_negative = self.rest().starts_with('-');
        self.take(usize::from(self.rest().starts_with(['+', '-'])));
        let whole = self.take_while(|c| c.is_ascii_digit());
        let mut fraction = "";
        if decimals.is_some() && self.rest().starts_with('.') {
            self.take(1);
            fraction = self.take_while(|c| c.is_ascii_digit());
        }
        if whole.is_empty() && fraction.is_empty() {
            return Err(BadNumber::Malformed);
        }
        let fraction = fraction.trim_end_matches('0');
        let padding =
            (decimals.unwrap_or(0) as usize).checked_sub(fraction.len()).ok_or(BadNumber::TooPrecise)?;
        let digits = whole.bytes().chain(fraction.bytes()).chain(std::iter::repeat_n(b'0', padding));
        let sign = if is_negative { -1 } else { 1 };
        let mut digits = digits.map(|digit| i128::from(digit - b'0') * sign);
        digits
            .try_fold(0_i128, |value, digit| value.checked_mul(10)?.checked_add(digit))
            .ok_or(BadNumber::TooLarge)
    }

    /// The token at `at`, as an error message names it.
    pub fn found(&self, at: usize) -> String {
        match self.text[at..].split_whitespace().next() {
            Some(token) => format!("`{}`", crate::text::shorten(token, 40)),
            None => "the end of the input".into(),
        }
    }
}
