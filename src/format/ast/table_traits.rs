//! `symmetric`, `diagonal 0`, `border 0` and `all distinct`, which tables and grids share.
//!
//! A cell is free unless it mirrors another or lies on a fixed diagonal or border. The free cells decide the
//! table.

use rustc_hash::FxHashSet;

use crate::format::expr::{Env, EvalError, Expr};
use crate::format::values::to_count;
use crate::model::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixedCells {
    Diagonal,
    Border,
}

impl FixedCells {
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Border => "border",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct TableTraits {
    pub symmetric: bool,
    /// The cells that all hold one value, and that value, which need not be allowed elsewhere.
    pub fixed: Option<(FixedCells, Expr)>,
    /// Whether the free cells all differ.
    pub distinct: bool,
}

impl TableTraits {
    pub fn is_plain(&self) -> bool {
        !(self.symmetric || self.distinct || self.fixed.is_some())
    }

    /// Whether the free cells form a rectangle, in which any cell may hold anything.
    pub fn has_plain_inside(&self) -> bool {
        !(self.symmetric || self.distinct || self.place() == Some(FixedCells::Diagonal))
    }

    pub fn place(&self) -> Option<FixedCells> {
        self.fixed.as_ref().map(|(place, _)| *place)
    }

    pub fn fixed_value(&self) -> Option<&Expr> {
        self.fixed.as_ref().map(|(_, value)| value)
    }

    /// The length of a side without its border.
    pub fn inner(&self, side: usize) -> usize {
        if self.place() == Some(FixedCells::Border) { side.saturating_sub(2) } else { side }
    }

    pub fn is_fixed(&self, (row, column): (usize, usize), (rows, columns): (usize, usize)) -> bool {
        match self.place() {
            None => false,
            Some(FixedCells::Diagonal) => row == column,
            Some(FixedCells::Border) => row == 0 || column == 0 || row + 1 == rows || column + 1 == columns,
        }
    }

    pub fn is_free(&self, (row, column): (usize, usize), sides: (usize, usize)) -> bool {
        !(self.is_fixed((row, column), sides) || (self.symmetric && column < row))
    }

    /// How many cells are free, or why no table has these sides.
    pub fn free_cells(&self, rows: usize, columns: usize) -> Result<usize, String> {
        if self.symmetric && rows != columns {
            return Err(format!(
                "a symmetric table is square, but this has {rows} rows and {columns} columns"
            ));
        }
        let (rows, columns) = (self.inner(rows), self.inner(columns));
        let mirrored = if self.symmetric { rows.saturating_mul(rows.saturating_sub(1)) / 2 } else { 0 };
        let fixed = if self.place() == Some(FixedCells::Diagonal) { rows.min(columns) } else { 0 };
        Ok(rows.saturating_mul(columns).saturating_sub(mirrored).saturating_sub(fixed))
    }

    /// Whether some table with sides in these ranges can be filled from so many `values`.
    pub fn may_hold(&self, rows: Interval, columns: Interval, values: i128) -> bool {
        let (rows, columns) =
            if self.symmetric { (rows.meet(columns), rows.meet(columns)) } else { (rows, columns) };
        let fewest = self.free_cells(to_count(rows.lo), to_count(columns.lo)).unwrap_or(0);
        !rows.is_empty() && (!self.distinct || fewest as i128 <= values)
    }

    /// All cells in reading order, given the free ones.
    pub fn spread(
        &self,
        free: Vec<i128>,
        (rows, columns): (usize, usize),
        env: &Env,
    ) -> Result<Vec<i128>, EvalError> {
        if !self.symmetric && self.fixed.is_none() {
            return Ok(free);
        }
        let fixed = self.fixed_value().map_or(Ok(0), |value| value.eval(env))?;
        let (mut free, mut cells) = (free.into_iter(), Vec::with_capacity(rows * columns));
        for (row, column) in places(rows, columns) {
            cells.push(match self.is_free((row, column), (rows, columns)) {
                true => free.next().unwrap_or(fixed),
                false if self.is_fixed((row, column), (rows, columns)) => fixed,
                false => cells[column * columns + row],
            });
        }
        Ok(cells)
    }

    /// The first cell that differs from its mirror or repeats a free one, and what is wrong with it.
    pub fn broken(&self, name: &str, cells: &[i128], columns: usize) -> Option<(usize, String)> {
        if !self.symmetric && !self.distinct {
            return None;
        }
        let (mut seen, rows) = (FxHashSet::default(), cells.len().checked_div(columns)?);
        places(rows, columns).enumerate().find_map(|(at, (row, column))| {
            let [i, j] = [row + 1, column + 1];
            let problem = if self.symmetric && column < row && cells[at] != cells[column * columns + row] {
                format!("differs from {name}[{j}][{i}], but {name} must be symmetric")
            } else if self.distinct && self.is_free((row, column), (rows, columns)) && !seen.insert(cells[at])
            {
                "repeats an earlier value, but all must be distinct".into()
            } else {
                return None;
            };
            Some((at, format!("{name}[{i}][{j}] {problem}")))
        })
    }
}

pub fn places(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
