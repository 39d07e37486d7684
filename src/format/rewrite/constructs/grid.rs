//! Writes a grid, with each `once` character in one place and its regions joined.

use super::table;
use crate::format::ast::Grid;
use crate::format::rewrite::choices::Choices;
use crate::format::rewrite::distinct::make_distinct;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::tree::Node;
use crate::model::Interval;

pub fn rewrite(rewriter: &mut Rewriter, grid: &Grid, nodes: &[Node]) -> Option<()> {
    let nodes = rewriter.inside(nodes);
    let ((_, rows), (_, columns)) = (rewriter.extent(&grid.rows)?, grid.columns.resolve(&rewriter.env).ok()?);
    // The characters that occur once come last, and must not be left out of a listing.
    let choose = if grid.once.is_empty() && !grid.traits.distinct { Choices::simple } else { Choices::any };
    rewriter.reserve(rows.checked_mul(columns)?)?;
    grid.traits.free_cells(rows, columns).ok()?;
    let (nodes, letters) =
        (table::free_nodes(rewriter, &grid.traits, nodes, (rows, columns)), grid.characters.count());
    let mut cells: Vec<i128> =
        nodes.into_iter().map(|node| rewriter.position(node, letters, choose)).collect();
    if grid.traits.distinct && !rewriter.is_listing() {
        make_distinct(&mut cells, &Interval::new(0, letters - 1).into())?;
    }
    cells.iter_mut().for_each(|cell| *cell = grid.characters.at(*cell));
    let ground = grid.class.at(0);
    for &once in &grid.once {
        let first = cells.iter().position(|&cell| cell == once);
        let place = first.or_else(|| cells.iter().position(|&cell| cell == ground));
        let place = place.or_else(|| cells.iter().position(|&cell| grid.class.contains(cell)))?;
        cells.iter_mut().filter(|cell| **cell == once).for_each(|cell| *cell = ground);
        cells[place] = once;
    }
    for class in grid.connected.iter().filter(|_| !rewriter.is_listing()) {
        grid.tunnel(&mut cells, grid.traits.inner(columns), class);
    }
    let cells = grid.traits.spread(cells, (rows, columns), &rewriter.env).ok()?;
    rewriter.env.store(grid.var, rewriter.layout.grid(&cells, rows, columns));
    Some(())
}
