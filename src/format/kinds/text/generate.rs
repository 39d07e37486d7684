//! Draws strings.

use rand::prelude::*;

use super::Text;
use super::rule::Rule;
use crate::format::generate::Result;
use crate::format::generate::draw::Sizing;
use crate::format::generate::feasible::{Aspect, Unknown};
use crate::format::prelude::*;
use crate::patterns::drawn;

impl<'f> Generator<'f> {
    /// Draws a string of about `room` characters at most, with a length that leaves `rest` possible.
    pub fn string(
        &mut self,
        var: VarId,
        text: &Text,
        rest: Option<&'f [Step]>,
        room: i128,
    ) -> Result<Vec<i128>> {
        let lengths = text.lengths(&self.env).map_err(|error| self.stuck(error))?;
        let narrowed = self.format.vars[var.0].narrowed;
        let whole = lengths.iter().copied().fold(Interval::ZERO, Interval::plus);
        let allowed = text.allowed_lengths(whole.meet(narrowed.unwrap_or(Interval::ANY)));
        if allowed.is_empty() || lengths.iter().any(|length| length.is_empty()) {
            let why = text.rule.map_or("", Rule::on_lengths);
            return Err(self.stuck(format!("no length of `{}` is possible{why}", self.name(var))));
        }
        let sizing = Sizing::of_length(&self.format.vars[var.0]);
        let mut unknown = Unknown::new(var, Aspect::Length, rest.unwrap_or_default());
        let length = match allowed
            .as_point()
            .is_none()
            .then(|| self.possible_range(&mut unknown, allowed))
            .flatten()
        {
            None => allowed.lo,
            Some(range) => {
                let range = text.allowed_lengths(range).nonempty().unwrap_or(allowed);
                let drawn = self.size(Interval::new(range.lo, range.clamp(room)), sizing);
                self.nearest_possible(&unknown, drawn, range, self.draw.capped(range, sizing))
            }
        };
        let length = text.allowed_lengths(Interval::new(0, length)).hi;
        if allowed.as_point().is_none() {
            self.sizes.note(self.step, length);
        }
        self.check_room(to_count(length))?;
        if let Some(word) = &text.word {
            return self.words(var, word, length, allowed);
        }
        let mut codes = self.letters(var, text, &lengths, length);
        if let Some(ruled) = text.ruled() {
            self.impose(var, ruled, &mut codes, rest.unwrap_or_default());
        }
        Ok(codes)
    }

    /// Draws `length` characters, and shares them among the parts, which may have these `lengths`.
    pub(super) fn letters(
        &mut self,
        var: VarId,
        text: &Text,
        lengths: &[Interval],
        length: i128,
    ) -> Vec<i128> {
        let style = self.text_style(var);
        let (mut codes, mut spare) =
            (Vec::new(), length - lengths.iter().map(|range| range.lo).sum::<i128>());
        let slack = |range: &Interval| (range.hi - range.lo).min(length);
        let mut later: i128 = lengths.iter().map(slack).sum();
        for (part, range) in text.parts.iter().zip(lengths) {
            later -= slack(range);
            let extra = uniform(self.rng, Interval::new((spare - later).max(0), spare.min(slack(range))));
            spare -= extra;
            let (start, letters) = (codes.len(), part.class.count());
            codes.extend((0..range.lo + extra).map(|_| part.class.at(style.letter(self.rng, letters))));
            if self.is_uniform {
                continue;
            }
            let is_allowed = |code| part.class.contains(code);
            drawn::text(self.rng, &mut codes[start..], is_allowed);
            if !self.last_string.is_empty() && self.rng.random_range(0..100) < 25 + style.reuse {
                drawn::imitate(self.rng, &mut codes[start..], &self.last_string, is_allowed);
            }
        }
        codes
    }

    /// The strings of a test mostly share their letters, or they would have nothing in common.
    fn text_style(&mut self, var: VarId) -> ValueStyle {
        let own = self.style(var, false);
        let shared = *self.alphabet.get_or_insert(own);
        if self.is_uniform || self.rng.random_bool(0.2) { own } else { shared }
    }
}
