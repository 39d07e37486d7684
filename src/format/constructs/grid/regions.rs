//! `connected(g, [.SG])`: counts the regions of some cells, and makes them one.

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;
use rand::prelude::*;

use super::Grid;
use crate::format::prelude::*;
use crate::model::CaseRng;

/// How often regions are joined in a style that is drawn.
const TRIES: usize = 6;

impl Parser<'_> {
    /// Parses the arguments of `connected`, and gives the condition.
    pub fn connected(&mut self) -> syntax::Result<Expr> {
        let start = self.here();
        let name = self.name()?;
        let grid = self.look_up(name, self.since(start))?;
        let hint = "write `connected(g, [.SG])` for cells of a grid, or `graph n m connected` for a graph";
        if !self.declared[grid.0].is_grid {
            return Err(Diagnostic::new(self.since(start), "this is not a grid").hint(hint));
        }
        self.expect(",").map_err(|error| error.hint(hint))?;
        let class = self.class_or_char()?;
        Ok(Expr::Binary(Op::Equal, Box::new([self.measured(grid, Measure::Regions(class)), Expr::Const(1)])))
    }

    /// Tells the grids among `earlier` which of their cells a required condition wants in one region.
    pub fn note_regions(&self, condition: &Expr, earlier: &mut [Block]) {
        match condition {
            Expr::Binary(Op::And, sides) => sides.iter().for_each(|side| self.note_regions(side, earlier)),
            Expr::Binary(Op::Equal, sides)
                if let Expr::Measured(var, position) = sides[0]
                    && let Measure::Regions(class) = &self.vars[var.0].measures[position] =>
            {
                for step in earlier.iter_mut().flatten() {
                    if let Construct::Grid(grid) = &mut step.construct
                        && grid.var == var
                        && grid.traits.has_plain_inside()
                    {
                        grid.connected.push(class.clone());
                    }
                }
            }
            _ => {}
        }
    }
}

/// How many regions the cells of a class form, when cells touch by their sides.
pub fn count(cells: &[i128], width: usize, class: &Domain) -> i128 {
    let (mut sets, mut regions) = (UnionFind::new(cells.len()), 0);
    for at in (0..cells.len()).filter(|&at| class.contains(cells[at])) {
        let earlier = neighbours(at, width, at).filter(|&other| class.contains(cells[other]));
        regions += 1 - earlier.filter(|&other| sets.union(at, other)).count() as i128;
    }
    regions
}

/// The cells beside one, of those below `end`.
fn neighbours(at: usize, width: usize, end: usize) -> impl Iterator<Item = usize> {
    let sideways =
        [(!at.is_multiple_of(width)).then(|| at - 1), (!(at + 1).is_multiple_of(width)).then_some(at + 1)];
    sideways
        .into_iter()
        .chain([at.checked_sub(width), Some(at + width)])
        .flatten()
        .filter(move |&other| other < end)
}

impl Grid {
    /// Makes one region of each class that must be one, in a style that is drawn.
    pub(super) fn connect(&self, rng: &mut CaseRng, cells: &mut [i128], width: usize, is_counted: bool) {
        for tries in 0..=TRIES {
            let is_split = |class: &&Domain| count(cells, width, class) != 1;
            let Some(class) = self.connected.iter().find(is_split) else { return };
            match rng.random_range(0..6) {
                // Joining one class may split another, but each side of a staircase is one region.
                _ if tries == TRIES => regrow(rng, cells, width, class, Growth::Staircase),
                0..3 if !is_counted => self.tunnel(cells, width, class),
                _ => {
                    let growth =
                        pick(rng, &[Growth::Winding, Growth::Winding, Growth::Branching, Growth::Blob]);
                    regrow(rng, cells, width, class, growth);
                }
            }
        }
    }

    /// Joins the regions of a class by changing the few cells between them.
    pub(super) fn tunnel(&self, cells: &mut [i128], width: usize, class: &Domain) {
        let mut shared = class.ranges().iter().map(|&range| self.class.within(range));
        let Some(floor) = shared.find(|shared| !shared.is_empty()).map(|shared| shared.at(0)) else { return };
        let may_pass = |cell: i128| class.contains(cell) || !self.once.contains(&cell);
        let first = cells.iter().position(|&cell| class.contains(cell));
        let Some(start) = first.or_else(|| cells.iter().position(|&cell| may_pass(cell))) else { return };
        // The search takes a step within a region before any step through another cell.
        let (mut came_from, mut queue) = (vec![None; cells.len()], VecDeque::from([start]));
        came_from[start] = Some(start);
        while let Some(at) = queue.pop_front() {
            for next in neighbours(at, width, cells.len()).filter(|&next| may_pass(cells[next])) {
                if came_from[next].is_none() {
                    came_from[next] = Some(at);
                    if class.contains(cells[next]) { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
        for mut at in 0..cells.len() {
            let is_wanted = at == start || class.contains(cells[at]);
            while is_wanted && let Some(before) = came_from[at].take() {
                cells[at] = if class.contains(cells[at]) { cells[at] } else { floor };
                at = before;
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Growth {
    /// Long corridors, as in a maze.
    Winding,
    /// Corridors with many dead ends.
    Branching,
    Blob,
    Staircase,
}

/// Moves the cells of a class into one region. Every character stays as frequent as it was.
fn regrow(rng: &mut CaseRng, cells: &mut [i128], width: usize, class: &Domain, growth: Growth) {
    let (mut inside, mut outside): (Vec<i128>, Vec<i128>) =
        cells.iter().partition(|&&cell| class.contains(cell));
    if inside.is_empty() {
        return;
    }
    let region = grow(rng, (cells.len(), width), inside.len(), growth);
    inside.shuffle(rng);
    outside.shuffle(rng);
    for (cell, is_inside) in cells.iter_mut().zip(region) {
        *cell = (if is_inside { inside.pop() } else { outside.pop() }).unwrap_or(*cell);
    }
}

/// Marks a region of `size` cells.
fn grow(rng: &mut CaseRng, (cells, width): (usize, usize), size: usize, growth: Growth) -> Vec<bool> {
    let anywhere = rng.random_range(0..cells);
    let start = if growth == Growth::Staircase { 0 } else { pick(rng, &[0, anywhere, anywhere]) };
    let (mut region, mut left) = (vec![false; cells], size);
    // A corridor takes a cell that would close a loop only when no other is left.
    let (mut frontier, mut put_off) = (vec![start], Vec::new());
    while left > 0 && !(frontier.is_empty() && put_off.is_empty()) {
        let is_forced = frontier.is_empty();
        let source = if is_forced { &mut put_off } else { &mut frontier };
        let is_latest = growth == Growth::Winding && !is_forced;
        let at =
            source.swap_remove(if is_latest { source.len() - 1 } else { rng.random_range(0..source.len()) });
        let around = || neighbours(at, width, cells);
        let is_early = match growth {
            Growth::Winding | Growth::Branching => around().filter(|&other| region[other]).count() > 1,
            Growth::Staircase => around().any(|other| other < at && !region[other]),
            Growth::Blob => false,
        };
        if region[at] {
            continue;
        }
        if is_early && !is_forced {
            put_off.push(at);
            continue;
        }
        (region[at], left) = (true, left - 1);
        let known = frontier.len();
        frontier.extend(around().filter(|&other| !region[other]));
        frontier[known..].shuffle(rng);
    }
    region
}
