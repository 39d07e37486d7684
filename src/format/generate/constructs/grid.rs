//! Draws grids.

use rand::prelude::*;

use super::regions;
use crate::format::ast::{Grid, Step, required_conditions};
use crate::format::expr::{Env, Expr, Op};
use crate::format::generate::fit;
use crate::format::generate::generator::{Generator, Result};
use crate::format::values::to_count;
use crate::patterns::{drawn, pick};

pub fn generate<'f>(generator: &mut Generator<'f>, grid: &Grid, rest: &'f [Step]) -> Result<()> {
    let ((_, rows), (_, columns)) = (generator.extent(&grid.rows)?, generator.extent(&grid.columns)?);
    let cells = grid.traits.free_cells(rows, columns).map_err(|why| generator.stuck(why))?;
    generator.spend(rows.saturating_mul(columns).max(rows))?;
    let Some(plain) = cells.checked_sub(grid.once.len()) else {
        return Err(generator.stuck(format!("a grid of {cells} cells has no room for all that occurs once")));
    };
    let mut items = if grid.traits.distinct {
        distinct_cells(generator, grid, plain)?
    } else {
        scatter(generator, grid, plain, grid.traits.inner(columns))
    };
    if grid.traits.symmetric && !grid.traits.distinct {
        fit::fit_mirrored_counts(generator, grid.var, &mut items, &grid.class, rest);
    } else if !grid.traits.distinct {
        fit::fit_counts(generator, grid.var, &mut items, &grid.class, rest);
    }
    for &once in &grid.once {
        let anywhere = generator.sampler.rng.random_range(0..=items.len());
        items.insert(pick(generator.sampler.rng, &[0, items.len(), anywhere, anywhere, anywhere]), once);
    }
    if grid.traits.has_plain_inside() {
        for condition in required_conditions(rest) {
            set_named_cell(grid, condition, &generator.env, &mut items, columns);
        }
    }
    let is_counted = fit::is_counted(generator, grid.var);
    regions::connect(grid, generator.sampler.rng, &mut items, grid.traits.inner(columns), is_counted);
    let items =
        grid.traits.spread(items, (rows, columns), &generator.env).map_err(|error| generator.stuck(error))?;
    generator.env.store(grid.var, generator.layout.grid(&items, rows, columns));
    generator.steering.matching.clear();
    Ok(())
}

/// Meets a condition that is like `g[n][m] == '.'`. `items` are the cells within any border.
fn set_named_cell(
    grid: &Grid,
    condition: &Expr,
    env: &Env,
    items: &mut [i128],
    columns: usize,
) -> Option<()> {
    let Expr::Binary(op @ (Op::Equal | Op::Unequal), sides) = condition else { return None };
    let (place, column, character) = match &**sides {
        [Expr::Element(place, column), Expr::Const(character)] if place.var == grid.var => {
            (place, column, *character)
        }
        _ => return None,
    };
    let width = grid.traits.inner(columns);
    let offset = |index: &Expr| {
        let index = usize::try_from(index.is_known_before(grid.var).then(|| index.eval(env))?.ok()?).ok()?;
        index.checked_sub(1 + (columns - width) / 2)
    };
    let (row, column) = (offset(place.row.as_deref()?)?, offset(column).filter(|&at| at < width)?);
    let cell = items.get_mut(row.checked_mul(width)?.checked_add(column)?)?;
    let meets = |value: &i128| (*value == character) == (*op == Op::Equal);
    if !meets(cell) && grid.class.contains(*cell) {
        let choices = [character, grid.class.at(0), grid.class.at(1)];
        *cell = choices.into_iter().find(|value| meets(value) && grid.class.contains(*value))?;
    }
    Some(())
}

fn distinct_cells(generator: &mut Generator, grid: &Grid, cells: usize) -> Result<Vec<i128>> {
    let letters = to_count(grid.class.count());
    if letters < cells {
        return Err(generator
            .stuck(format!("{cells} distinct characters are needed, but only {letters} are allowed")));
    }
    let positions = rand::seq::index::sample(generator.sampler.rng, letters, cells);
    Ok(positions.iter().map(|position| grid.class.at(position as i128)).collect())
}

/// Fills the cells one by one in the style of the test, or else in a pattern.
fn scatter(generator: &mut Generator, grid: &Grid, cells: usize, columns: usize) -> Vec<i128> {
    let (style, letters) = (generator.sampler.style(grid.var, true), grid.class.count());
    if generator.sampler.is_uniform || generator.sampler.rng.random_bool(0.25) {
        return (0..cells).map(|_| grid.class.at(style.letter(generator.sampler.rng, letters))).collect();
    }
    drawn::grid(generator.sampler.rng, cells, columns, letters)
        .into_iter()
        .map(|at| grid.class.at(at))
        .collect()
}
