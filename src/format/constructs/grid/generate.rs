//! Draws grids.

use rand::prelude::*;

use super::Grid;
use crate::format::constructs::require;
use crate::format::prelude::*;
use crate::patterns::drawn;

impl Generate for Grid {
    fn generate<'f>(&self, generator: &mut Generator<'f>, rest: &'f [Step]) -> generate::Result<()> {
        let ((_, rows), (_, columns)) = (generator.extent(&self.rows)?, generator.extent(&self.columns)?);
        let cells = self.traits.free_cells(rows, columns).map_err(|why| generator.stuck(why))?;
        generator.spend(rows.saturating_mul(columns).max(rows))?;
        let Some(plain) = cells.checked_sub(self.once.len()) else {
            return Err(
                generator.stuck(format!("a grid of {cells} cells has no room for all that occurs once"))
            );
        };
        let mut items = if self.traits.distinct {
            self.distinct(generator, plain)?
        } else {
            self.scatter(generator, plain, self.traits.inner(columns))
        };
        if self.traits.symmetric && !self.traits.distinct {
            generator.fit_mirrored_counts(self.var, &mut items, &self.class, rest);
        } else if !self.traits.distinct {
            generator.fit_counts(self.var, &mut items, &self.class, rest);
        }
        for &once in &self.once {
            let anywhere = generator.rng.random_range(0..=items.len());
            items.insert(pick(generator.rng, &[0, items.len(), anywhere, anywhere, anywhere]), once);
        }
        if self.traits.has_plain_inside() {
            for condition in require::conditions(rest) {
                self.set_named_cell(condition, &generator.env, &mut items, columns);
            }
        }
        let is_counted = generator.is_counted(self.var);
        self.connect(generator.rng, &mut items, self.traits.inner(columns), is_counted);
        let items = self
            .traits
            .spread(items, (rows, columns), &generator.env)
            .map_err(|error| generator.stuck(error))?;
        generator.env.store(self.var, generator.layout.grid(&items, rows, columns));
        generator.matching.clear();
        Ok(())
    }
}

impl Grid {
    /// Meets a condition that is like `g[n][m] == '.'`. `items` are the cells within any border.
    fn set_named_cell(&self, condition: &Expr, env: &Env, items: &mut [i128], columns: usize) -> Option<()> {
        let Expr::Binary(op @ (Op::Equal | Op::Unequal), sides) = condition else { return None };
        let (place, column, character) = match &**sides {
            [Expr::Element(place, column), Expr::Const(character)] if place.var == self.var => {
                (place, column, *character)
            }
            _ => return None,
        };
        let width = self.traits.inner(columns);
        let offset = |index: &Expr| {
            let index =
                usize::try_from(index.is_known_before(self.var).then(|| index.eval(env))?.ok()?).ok()?;
            index.checked_sub(1 + (columns - width) / 2)
        };
        let (row, column) = (offset(place.row.as_deref()?)?, offset(column).filter(|&at| at < width)?);
        let cell = items.get_mut(row.checked_mul(width)?.checked_add(column)?)?;
        let meets = |value: &i128| (*value == character) == (*op == Op::Equal);
        if !meets(cell) && self.class.contains(*cell) {
            let choices = [character, self.class.at(0), self.class.at(1)];
            *cell = choices.into_iter().find(|value| meets(value) && self.class.contains(*value))?;
        }
        Some(())
    }

    fn distinct(&self, generator: &mut Generator, cells: usize) -> generate::Result<Vec<i128>> {
        let letters = to_count(self.class.count());
        if letters < cells {
            return Err(generator
                .stuck(format!("{cells} distinct characters are needed, but only {letters} are allowed")));
        }
        let positions = rand::seq::index::sample(generator.rng, letters, cells);
        Ok(positions.iter().map(|position| self.class.at(position as i128)).collect())
    }

    /// Fills the cells one by one in the style of the test, or else in a pattern.
    fn scatter(&self, generator: &mut Generator, cells: usize, columns: usize) -> Vec<i128> {
        let (style, letters) = (generator.style(self.var, true), self.class.count());
        if generator.is_uniform || generator.rng.random_bool(0.25) {
            return (0..cells).map(|_| self.class.at(style.letter(generator.rng, letters))).collect();
        }
        drawn::grid(generator.rng, cells, columns, letters).into_iter().map(|at| self.class.at(at)).collect()
    }
}
