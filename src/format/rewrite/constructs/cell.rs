//! Writes the nearest cell that holds one of the wanted characters.

use crate::format::ast::{Axis, Cell};
use crate::format::layout::Notation;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::tuning::CELL_REACH;
use crate::format::tree::Node;
use crate::format::values::to_count;
use crate::model::Interval;

pub fn rewrite(rewriter: &mut Rewriter, cell: &Cell, nodes: &[Node]) -> Option<()> {
    if cell.axis == Axis::Row {
        let grid = rewriter.env.contents(cell.grid);
        let (width, height) = (grid.width(), grid.items.len().checked_div(grid.width())?);
        let [row, column] = [(0, height), (1, width)].map(|(at, count)| {
            let drafted = rewriter.first_value(nodes.get(at).copied()).saturating_sub(cell.base);
            to_count(rewriter.choose(drafted, |choices| choices.any(Interval::new(0, count as i128 - 1))))
        });
        let wanted = row.min(height - 1) * width + column.min(width - 1);
        let mut near =
            (0..CELL_REACH).flat_map(|distance| [wanted.wrapping_sub(distance), wanted + distance]);
        let at = near.find(|&at| grid.items.get(at).is_some_and(|&held| cell.class.contains(held)))?;
        cell.place(&mut rewriter.env, at);
    }
    rewriter.layout.scalar(rewriter.env.value(cell.var()), Notation::Integer);
    Some(())
}
