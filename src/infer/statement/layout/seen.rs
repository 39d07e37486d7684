//! What the samples show of one value.

use std::collections::BTreeSet;

use crate::infer::statement::formula::term::{Term, scaled};

#[derive(Clone, Debug, Default)]
pub struct Seen {
    /// The least and the greatest, rounded outwards.
    pub numbers: Option<(i128, i128)>,
    pub lengths: Option<(i128, i128)>,
    pub decimals: u32,
    pub characters: BTreeSet<char>,
    /// Some token was no number.
    pub has_text: bool,
    /// The elements of the array had no spaces between them.
    pub is_joined: bool,
    pub is_spaced: bool,
    /// The expressions that always gave the length of the token.
    pub lengths_by: Option<Vec<Term>>,
    /// Those that always gave the count of a `Shape::RestOfLine`.
    pub counts_by: Option<Vec<Term>>,
}

impl Seen {
    pub fn add(&mut self, token: &str) {
        let widen = |range: Option<(i128, i128)>, low: i128, high: i128| {
            Some(range.map_or((low, high), |(least, most)| (least.min(low), most.max(high))))
        };
        let length = token.chars().count() as i128;
        self.lengths = widen(self.lengths, length, length);
        self.characters.extend(token.chars());
        let digits = token.strip_prefix('-').unwrap_or(token);
        let is_padded = digits.starts_with('0') && digits[1..].starts_with(|next: char| next != '.');
        let is_numeral = digits.starts_with(|first: char| first.is_ascii_digit()) && !digits.ends_with('.');
        match scaled(token).filter(|&(_, decimals)| is_numeral && !is_padded && decimals <= 18) {
            Some((digits, decimals)) => {
                let whole = digits.div_euclid(10_i128.pow(decimals));
                self.numbers = widen(self.numbers, whole, whole + i128::from(decimals > 0));
                self.decimals = self.decimals.max(decimals);
            }
            // An integer past 128 bits.
            None if !is_padded && !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {}
            None => self.has_text = true,
        }
    }
}
