//! Draws the free cells of a table, from which the others follow.

use super::array::{self, measures};
use crate::format::ast::{Step, Table};
use crate::format::expr::Contents;
use crate::format::generate::fit;
use crate::format::generate::generator::{Generator, Result};

pub fn generate<'f>(generator: &mut Generator<'f>, ruled: &Table, rest: &'f [Step]) -> Result<()> {
    let sides = (generator.extent(&ruled.rows)?.1, generator.extent(&ruled.array.extent)?.1);
    let count = ruled.traits.free_cells(sides.0, sides.1).map_err(|why| generator.stuck(why))?;
    generator.spend(sides.0.saturating_mul(sides.1).max(sides.0))?;
    let domains = array::element_domains(generator, &ruled.array, &ruled.scalar, 1, count)?;
    let mut free = Contents::table(1);
    if count > 0 {
        free.push_row(&array::draw_row(generator, &ruled.array, &ruled.scalar, &domains, count)?);
    }
    match domains.shared() {
        Some(_) if !ruled.traits.symmetric => {
            measures::fit(generator, &ruled.array, &mut free, &domains, rest)
        }
        Some(domain) if !ruled.traits.distinct => {
            fit::fit_mirrored_counts(generator, ruled.array.var, &mut free.items, domain, rest)
        }
        _ => {}
    }
    let cells =
        ruled.traits.spread(free.items, sides, &generator.env).map_err(|error| generator.stuck(error))?;
    generator.env.store(ruled.array.var, ruled.write(&mut generator.layout, &cells, sides));
    Ok(())
}
