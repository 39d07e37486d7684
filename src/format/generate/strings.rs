//! Draws strings, grids and the cells that point into grids.

use rand::prelude::*;

use super::draw::Sizing;
use super::narrow::{Aspect, Unknown};
use super::patterns::{arrange_text, imitate};
use super::taste::{Taste, pick, uniform};
use super::{Generator, Result, TRIES};
use crate::format::ast::{Axis, Cell, Grid, Notation, Role, Single, Step, Text, VarId};
use crate::format::bounds::to_count;
use crate::format::domain::code;
use crate::format::env::Contents;
use crate::format::interval::Interval;

impl<'f> Generator<'f> {
    pub fn single_string(&mut self, single: &Single, text: &Text, rest: &'f [Step]) -> Result<()> {
        let codes = self.until_new(TRIES, |generator| {
            let mut codes = generator.string(single.var, text, Some(rest), i128::MAX)?;
            if let [part] = &text.parts[..] {
                generator.fit_counts(single.var, &mut codes, &part.class, rest);
            }
            generator.end_without_space(text, &mut codes)?;
            Ok(single.broken_by(&codes, &generator.env).is_none().then_some(codes))
        })?;
        self.spend(codes.len())?;
        self.layout.string(&codes);
        self.last_string.clone_from(&codes);
        self.env.store(single.var, Contents::list(codes, 1));
        Ok(())
    }

    /// A string of about `room` characters at most, that `rest` can follow where it is given.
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
        let allowed = whole.meet(narrowed.unwrap_or(Interval::ANY));
        if allowed.is_empty() || lengths.iter().any(|length| length.is_empty()) {
            return Err(self.stuck(format!("no length of `{}` is possible", self.name(var))));
        }
        let sizing = Sizing { role: Role::Size, is_set: narrowed.is_some() };
        let mut unknown = Unknown::new(var, Aspect::Length, rest.unwrap_or_default());
        let length = match allowed.as_point().is_none().then(|| self.narrow(&mut unknown, allowed)).flatten()
        {
            None => allowed.lo,
            Some(range) => {
                let drawn = self.size(Interval::new(range.lo, range.clamp(room)), sizing);
                self.settle(&unknown, drawn, range, self.draw.capped(range, sizing))
            }
        };
        self.check_room(to_count(length))?;
        let taste = self.text_taste(var);
        let (mut codes, mut spare) = (Vec::new(), length - whole.lo);
        let slack = |range: &Interval| (range.hi - range.lo).min(length);
        let mut later: i128 = lengths.iter().map(slack).sum();
        for (part, range) in text.parts.iter().zip(lengths) {
            later -= slack(&range);
            let extra = uniform(self.rng, Interval::new((spare - later).max(0), spare.min(slack(&range))));
            spare -= extra;
            let (start, letters) = (codes.len(), part.class.count());
            codes.extend((0..range.lo + extra).map(|_| part.class.at(taste.letter(self.rng, letters))));
            if self.is_widened {
                continue;
            }
            arrange_text(self.rng, &mut codes[start..], &part.class);
            if !self.last_string.is_empty() && self.rng.random_range(0..100) < 25 + taste.echo {
                imitate(self.rng, &mut codes[start..], &self.last_string, &part.class);
            }
        }
        Ok(codes)
    }

    /// The strings of a test mostly share their letters, or they would have nothing in common.
    fn text_taste(&mut self, var: VarId) -> Taste {
        let own = self.taste(var, false);
        let shared = *self.alphabet.get_or_insert(own);
        if self.is_widened || self.rng.random_bool(0.2) { own } else { shared }
    }

    fn end_without_space(&self, text: &Text, codes: &mut [i128]) -> Result<()> {
        let Some(last) = codes.last_mut().filter(|last| text.ends_line && **last == code(' ')) else {
            return Ok(());
        };
        *last = text.final_character().ok_or_else(|| self.stuck("no line may end in a space"))?;
        Ok(())
    }

    pub fn grid(&mut self, grid: &Grid, rest: &'f [Step]) -> Result<()> {
        let ((_, rows), (_, columns)) = (self.extent(&grid.rows)?, self.extent(&grid.columns)?);
        let cells = rows.saturating_mul(columns);
        self.spend(cells.max(rows))?;
        let Some(plain) = cells.checked_sub(grid.once.len()) else {
            return Err(self.stuck(format!("a grid of {cells} cells has no room for all that occurs once")));
        };
        let mut items = self.scatter(grid, plain);
        self.fit_counts(grid.var, &mut items, &grid.class, rest);
        for &once in &grid.once {
            let anywhere = self.rng.random_range(0..=items.len());
            items.insert(pick(self.rng, &[0, items.len(), anywhere, anywhere, anywhere]), once);
        }
        self.env.store(grid.var, self.layout.grid(&items, rows, columns));
        self.cells.clear();
        Ok(())
    }

    /// One character as the ground, and others strewn over it: open, crowded or in between.
    fn scatter(&mut self, grid: &Grid, cells: usize) -> Vec<i128> {
        let (taste, letters) = (self.taste(grid.var, true), grid.class.count());
        if self.is_widened || self.rng.random_bool(0.25) {
            return (0..cells).map(|_| grid.class.at(taste.letter(self.rng, letters))).collect();
        }
        let ground = if self.rng.random_bool(0.6) { 0 } else { self.rng.random_range(0..letters) };
        let crowding = pick(self.rng, &[0, 5, 10, 20, 20, 30, 30, 40, 50, 70]);
        let mut draw = || match letters > 1 && self.rng.random_range(0..100) < crowding {
            true => (ground + self.rng.random_range(1..letters)) % letters,
            false => ground,
        };
        (0..cells).map(|_| grid.class.at(draw())).collect()
    }

    pub fn cell(&mut self, cell: &Cell, axis: Axis) -> Result<()> {
        if axis == Axis::Row {
            let grid = self.env.contents(cell.grid);
            let matching =
                || (0..grid.items.len()).filter(|&at| cell.class.contains(grid.items[at])).collect();
            let cells = self.cells.entry(cell.row).or_insert_with(matching);
            let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else {
                return Err(self.stuck(format!("`{}` has no such cell", self.name(cell.grid))));
            };
            let at = if self.rng.random_bool(0.15) {
                pick(self.rng, &[first, last])
            } else {
                pick(self.rng, cells)
            };
            cell.place(&mut self.env, at);
        }
        self.layout.scalar(self.env.value(cell.var(axis)), Notation::Integer);
        self.spend(1)
    }
}
