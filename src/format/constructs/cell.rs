//! `x y: cell g '.'`: the row and column of a cell of a grid. Each of the two is a step.

use rand::prelude::*;

use crate::format::domain::character;
use crate::format::prelude::*;
use crate::format::tree::Index;

/// How far along a grid a cell may move to find its character.
const CELL_REACH: usize = 1024;

#[derive(Clone, Debug)]
pub struct Cell {
    /// Which of the two numbers this step is.
    axis: Axis,
    row: VarId,
    column: VarId,
    grid: VarId,
    class: Domain,
    /// The number of such cells in the grid.
    matches: Expr,
    base: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Axis {
    Row,
    Column,
}

impl Cell {
    /// Makes it the cell at a position among those of its grid, in reading order.
    fn place(&self, env: &mut Env, at: usize) {
        let width = env.contents(self.grid).width();
        env.set(self.row, (at / width) as i128 + self.base);
        env.set(self.column, (at % width) as i128 + self.base);
    }

    /// As the key of a repetition: a kind with as many values as this number can add to the others.
    pub fn key_kind(&self, has_row: bool) -> Kind {
        let most = if has_row && self.axis == Axis::Column { Expr::Const(1) } else { self.matches.clone() };
        Kind::Scalar(Scalar::new(vec![[Expr::Const(1), most]], Notation::Integer))
    }

    pub fn row(&self) -> VarId {
        self.row
    }

    fn var(&self) -> VarId {
        if self.axis == Axis::Row { self.row } else { self.column }
    }
}

/// Parses the row of a cell, or its column if the line so far holds a row without one.
fn parse(parser: &mut Parser, &Item { name, earlier, .. }: &Item) -> syntax::Result<Construct> {
    let start = parser.here();
    let grid = parser.name()?;
    let grid = parser.look_up(grid, parser.since(start))?;
    if !parser.declared[grid.0].is_grid {
        return Err(Diagnostic::new(parser.since(start), "this is not a grid"));
    }
    let (class, base) = (parser.class_or_char()?, parser.base()?);
    let row = parser.declare(name, Declared::new(Type::INTEGER, 0))?;
    if let Some(previous) = earlier.iter().rfind(|step| step.declares().is_some())
        && let Construct::Cell(cell) = &previous.construct
        && (cell.axis, cell.grid, &cell.class) == (Axis::Row, grid, &class)
    {
        parser.mention(cell.row);
        return Ok(Construct::Cell(Cell { axis: Axis::Column, ..cell.clone() }));
    }
    let matches = parser.measured(grid, Measure::Count(class.clone()));
    Ok(Construct::Cell(Cell { axis: Axis::Row, row, column: VarId(row.0 + 1), grid, class, matches, base }))
}

impl Parse for Cell {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Item("cell", parse)]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Item(self.var(), None)
    }

    fn check_in_line(&mut self, span: &Span, later: &[Step]) -> syntax::Result<()> {
        let is_column =
            |step: &Step| matches!(&step.construct, Construct::Cell(cell) if cell.axis == Axis::Column);
        if self.axis == Axis::Row && !later.iter().any(is_column) {
            return Err(
                Diagnostic::new(span.clone(), "a cell needs two names").hint("write `x y: cell g '.'`")
            );
        }
        Ok(())
    }
}

impl Read for Cell {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let grid = reader.env.contents(self.grid);
        let (width, cells) = (grid.width(), grid.items.len());
        let (var, length) = match self.axis {
            Axis::Row => (self.row, cells.checked_div(width).unwrap_or(0)),
            Axis::Column => (self.column, width),
        };
        let index = reader.counts_of(self.grid)[self.axis as usize].map(|count| Index::new(count, self.base));
        let domain = Interval::new(self.base, self.base + length as i128 - 1).into();
        let value = reader.number(reader.label(var), Notation::Integer, &domain, index)?;
        reader.env.set(var, value);
        if self.axis == Axis::Row {
            return Ok(());
        }
        let row = reader.env.value(self.row);
        let position = (row - self.base) as usize * width + (value - self.base) as usize;
        let held = reader.env.contents(self.grid).items[position];
        if self.class.contains(held) {
            return Ok(());
        }
        let (grid, wanted) =
            (reader.label(self.grid), reader.layout.show_all(&self.class, Notation::Character));
        Err(reader.fail(format!(
            "the cell {row} {value} of {grid} holds `{}`, but must be in {wanted}",
            character(held)
        )))
    }
}

impl Generate for Cell {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        if self.axis == Axis::Row {
            let grid = generator.env.contents(self.grid);
            let matching =
                || (0..grid.items.len()).filter(|&at| self.class.contains(grid.items[at])).collect();
            let cells = generator.matching.entry(self.row).or_insert_with(matching);
            let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else {
                return Err(generator.stuck(format!("`{}` has no such cell", generator.name(self.grid))));
            };
            let at = if generator.rng.random_bool(0.15) {
                pick(generator.rng, &[first, last])
            } else {
                pick(generator.rng, cells)
            };
            self.place(&mut generator.env, at);
        }
        generator.layout.scalar(generator.env.value(self.var()), Notation::Integer);
        generator.spend(1)
    }
}

impl Forecast for Cell {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let choices = match self.axis {
            Axis::Row => forecaster.range(&self.matches).meet(Interval::new(1, i128::MAX)).nonempty()?.hi,
            Axis::Column => 1,
        };
        forecaster.var_bounds[self.var().0..=self.column.0].fill(VarBounds::of(Interval::NATURAL));
        estimate.add_values(ONE, choices);
        Some(())
    }
}

impl Rewrite for Cell {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        if self.axis == Axis::Row {
            let grid = rewriter.env.contents(self.grid);
            let (width, height) = (grid.width(), grid.items.len().checked_div(grid.width())?);
            let [row, column] = [(0, height), (1, width)].map(|(at, count)| {
                let drafted = rewriter.first_value(nodes.get(at).copied()).saturating_sub(self.base);
                to_count(rewriter.choose(drafted, |choices| choices.any(Interval::new(0, count as i128 - 1))))
            });
            let wanted = row.min(height - 1) * width + column.min(width - 1);
            let mut near =
                (0..CELL_REACH).flat_map(|distance| [wanted.wrapping_sub(distance), wanted + distance]);
            let at = near.find(|&at| grid.items.get(at).is_some_and(|&held| self.class.contains(held)))?;
            self.place(&mut rewriter.env, at);
        }
        rewriter.layout.scalar(rewriter.env.value(self.var()), Notation::Integer);
        Some(())
    }
}
