//! Picks a cell that holds one of the wanted characters.

use rand::prelude::*;

use crate::format::ast::{Axis, Cell};
use crate::format::generate::generator::{Generator, Result};
use crate::format::layout::Notation;
use crate::patterns::pick;

pub fn generate(generator: &mut Generator, cell: &Cell) -> Result<()> {
    if cell.axis == Axis::Row {
        let grid = generator.env.contents(cell.grid);
        let matching = || (0..grid.items.len()).filter(|&at| cell.class.contains(grid.items[at])).collect();
        let cells = generator.steering.matching.entry(cell.row).or_insert_with(matching);
        let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else {
            return Err(generator.stuck(format!("`{}` has no such cell", generator.name(cell.grid))));
        };
        let at = if generator.sampler.rng.random_bool(0.15) {
            pick(generator.sampler.rng, &[first, last])
        } else {
            pick(generator.sampler.rng, cells)
        };
        cell.place(&mut generator.env, at);
    }
    generator.layout.scalar(generator.env.value(cell.var()), Notation::Integer);
    generator.spend(1)
}
