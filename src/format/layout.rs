//! The one layout in which inputs are written: single spaces, `\n`, no padding.

use crate::format::expr::Contents;
use crate::format::values::{Domain, Sieve, character};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Integer,
    /// Held as the value times 10^`most`.
    Real {
        least: u32,
        most: u32,
    },
    Character,
    /// Words, held as `FIRST_WORD` plus their place in `Format::words`, and perhaps integers.
    Words,
}

pub const FIRST_WORD: i128 = i128::MIN / 2;

pub struct Layout<'f> {
    pub text: String,
    words: &'f [String],
    /// Whether the next value follows with no space before it.
    joined: bool,
}

impl<'f> Layout<'f> {
    pub fn new(words: &'f [String]) -> Self {
        Self { text: String::new(), words, joined: false }
    }

    pub fn join_next(&mut self, joined: bool) {
        self.joined = joined;
    }

    pub fn at_line_start(&self) -> bool {
        matches!(self.text.as_bytes().last(), None | Some(b'\n'))
    }

    fn separate(&mut self) {
        if !std::mem::take(&mut self.joined) && !self.at_line_start() {
            self.text.push(' ');
        }
    }

    pub fn literal(&mut self, text: &str) {
        self.separate();
        self.text.push_str(text);
    }

    pub fn string(&mut self, codes: &[i128]) {
        if !codes.is_empty() {
            self.separate();
            self.text.extend(codes.iter().map(|&code| character(code)));
        }
    }

    /// Writes strings on one line, and returns them as later lines see them.
    pub fn strings(&mut self, strings: &[Vec<i128>], first: i128) -> Contents {
        let mut table = Contents::table(first);
        for string in strings {
            self.string(string);
            table.push_row(string);
        }
        table
    }

    /// Writes the rows of a grid, and returns them as later lines see them.
    pub fn grid(&mut self, cells: &[i128], rows: usize, columns: usize) -> Contents {
        let mut table = Contents::table(1);
        for row in (0..rows).map(|row| &cells[row * columns..][..columns]) {
            self.string(row);
            self.end_line();
            table.push_row(row);
        }
        table
    }

    pub fn scalar(&mut self, value: i128, notation: Notation) {
        self.separate();
        match notation {
            Notation::Character => self.text.push(character(value)),
            Notation::Real { least, most } => self.real(value, least, most),
            Notation::Words if let Some(word) = word(self.words, value) => self.text.push_str(word),
            // Writing 64 bits is several times as fast as writing 128.
            _ => match i64::try_from(value) {
                Ok(small) => self.text.push_str(itoa::Buffer::new().format(small)),
                Err(_) => self.text.push_str(itoa::Buffer::new().format(value)),
            },
        }
    }

    fn real(&mut self, scaled: i128, least: u32, most: u32) {
        let digits = format!("{:01$}", scaled.unsigned_abs(), most as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - most as usize);
        let decimals = fraction.trim_end_matches('0').len().max(least as usize);
        let sign = if scaled < 0 { "-" } else { "" };
        let point = if decimals > 0 { "." } else { "" };
        self.text.extend([sign, whole, point, &fraction[..decimals]]);
    }

    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// One value, as an error message shows it.
    pub fn show(&self, value: i128, notation: Notation) -> String {
        let mut alone = Self::new(self.words);
        alone.scalar(value, notation);
        alone.text
    }

    /// A domain, much as a format file would spell it.
    pub fn show_all(&self, domain: &Domain, notation: Notation) -> String {
        let is_class = notation == Notation::Character;
        let ranges = domain.ranges().iter().map(|range| {
            let [lo, hi] = [range.lo, range.hi].map(|end| self.show(end, notation));
            match range.as_point() {
                Some(_) => lo,
                None => [lo, hi].join(if is_class { "-" } else { ".." }),
            }
        });
        let ranges: Vec<_> = ranges.collect();
        match is_class {
            true => format!("[{}]", ranges.concat()),
            false if ranges.is_empty() => "an empty range".into(),
            false => match (domain.sieve(), notation) {
                (Some(Sieve::Step { step, .. }), Notation::Real { .. }) => {
                    format!("{} step {}", ranges.join(" | "), self.show(*step, notation))
                }
                (Some(sieve), _) => format!("{} {sieve}", ranges.join(" | ")),
                (None, _) => ranges.join(" | "),
            },
        }
    }
}

pub fn word(words: &[String], value: i128) -> Option<&str> {
    let position = usize::try_from(value.checked_sub(FIRST_WORD)?).ok()?;
    words.get(position).map(String::as_str)
}
