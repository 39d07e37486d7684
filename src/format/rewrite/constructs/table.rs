//! Writes a table from the draft's free cells.

use super::array;
use crate::format::ast::{Table, TableTraits, places};
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::tree::Node;

pub fn rewrite(rewriter: &mut Rewriter, ruled: &Table, nodes: &[Node]) -> Option<()> {
    let sides = (rewriter.extent(&ruled.rows)?.1, ruled.array.extent.resolve(&rewriter.env).ok()?.1);
    let count = ruled.traits.free_cells(sides.0, sides.1).ok()?;
    rewriter.reserve(sides.0.checked_mul(sides.1)?)?;
    let nodes = free_nodes(rewriter, &ruled.traits, rewriter.inside(nodes), sides);
    let free = array::values(
        rewriter,
        &ruled.array,
        &ruled.scalar,
        (1, count),
        &Vec::from_iter(nodes.into_iter().flatten()),
    )?;
    let cells = ruled.traits.spread(free, sides, &rewriter.env).ok()?;
    rewriter.env.store(ruled.array.var, ruled.write(&mut rewriter.layout, &cells, sides));
    Some(())
}

/// What a draft has for each free cell. An edit of either of two mirrored cells counts for both.
pub fn free_nodes(
    rewriter: &Rewriter,
    traits: &TableTraits,
    table: &[Node],
    (rows, columns): (usize, usize),
) -> Vec<Option<Node>> {
    let node = |row: usize, column: usize| rewriter.children(table.get(row).copied()).get(column).copied();
    let free = places(rows, columns).filter(|&cell| traits.is_free(cell, (rows, columns)));
    free.map(|(row, column)| match traits.symmetric {
        true => rewriter.edited([node(row, column), node(column, row)]),
        false => node(row, column),
    })
    .collect()
}
