//! Every value that each variable of a layout took in the evidence.

use std::ops::Range;

use super::steps::{Array, Cursor, Layout};
use super::term::{Term, Var};
use super::tokens::{InputLine, Token};

/// A token, and its place in the order of reading all inputs.
#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub at: usize,
    pub token: Token<'a>,
}

impl Sighting<'_> {
    /// The value of a token that is known to be an integer.
    pub fn value(&self) -> i128 {
        self.token.value().unwrap_or(0)
    }
}

pub struct Trace<'a> {
    columns: Vec<Vec<Sighting<'a>>>,
}

impl<'a> Trace<'a> {
    /// Fails with the position of the first input that the layout does not fit.
    pub fn record(layout: &Layout, inputs: &'a [Vec<InputLine<'a>>]) -> Result<Self, usize> {
        let (mut columns, mut at) = (vec![Vec::new(); layout.vars], 0);
        let mut see = |var: Var, token| {
            at += 1;
            columns[var].push(Sighting { at, token });
        };
        for (position, lines) in inputs.iter().enumerate() {
            let mut cursor = Cursor::new(lines);
            if !(layout.steps.iter().all(|step| cursor.pass(step, &mut see).is_some())
                && cursor.rest.is_empty())
            {
                return Err(position);
            }
        }
        Ok(Self { columns })
    }

    pub fn of(&self, var: Var) -> &[Sighting<'a>] {
        &self.columns[var]
    }

    /// The sightings of a variable up to a place.
    pub fn until(&self, var: Var, at: usize) -> &[Sighting<'a>] {
        &self.of(var)[..self.of(var).partition_point(|sighting| sighting.at <= at)]
    }

    pub fn latest(&self, var: Var, at: usize) -> Token<'a> {
        self.until(var, at).last().map(|sighting| sighting.token).unwrap_or_default()
    }

    /// The elements of the array as it was last read before a place.
    pub fn latest_array(&self, array: Array, at: usize) -> Option<&[Sighting<'a>]> {
        let (seen, length) = (self.until(array.var, at), self.latest(array.counter, at).number?);
        seen.get(seen.len().checked_sub(length as usize)?..)
    }

    pub fn evaluate(&self, term: Term, at: usize) -> Option<i128> {
        term.evaluate(|var| self.latest(var, at))
    }

    /// The places of each array or block that a counter counts. One lasts until the next begins.
    pub fn spans(&self, counter: Var) -> Vec<Range<usize>> {
        let starts = self.of(counter).iter().filter(|sighting| sighting.value() == 0);
        let starts: Vec<_> = starts.map(|sighting| sighting.at).chain([usize::MAX]).collect();
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    pub fn within(&self, var: Var, span: &Range<usize>) -> &[Sighting<'a>] {
        &self.until(var, span.end - 1)[self.until(var, span.start).len()..]
    }

    /// The sightings of a variable in each array or block of a counter.
    pub fn groups(&self, var: Var, counter: Var) -> Vec<&[Sighting<'a>]> {
        self.spans(counter).iter().map(|span| self.within(var, span)).collect()
    }

    pub fn are_integers(&self, var: Var) -> bool {
        self.of(var).iter().all(|sighting| sighting.token.number.is_some())
    }

    /// The different tokens of a variable in order, unless there are more than `most`.
    pub fn few_tokens(&self, var: Var, most: usize) -> Option<Vec<Token<'a>>> {
        let mut tokens: Vec<Token> = Vec::new();
        for Sighting { token, .. } in self.of(var) {
            if tokens.iter().all(|known| known.text != token.text) {
                tokens.push(*token);
            }
            if tokens.len() > most {
                return None;
            }
        }
        tokens.sort_by_key(|token| (token.number, token.text));
        Some(tokens)
    }
}

/// The least and the greatest, or zeros where there are none.
pub fn extremes(values: impl IntoIterator<Item = i128>) -> (i128, i128) {
    let both = values.into_iter().map(|value| (value, value));
    both.reduce(|(least, most), (value, _)| (least.min(value), most.max(value))).unwrap_or((0, 0))
}
