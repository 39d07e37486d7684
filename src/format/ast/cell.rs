//! `x y: cell g '.'`: the row and column of a cell of a grid. Each of the two is a step.

use super::kind::{Kind, Scalar};
use crate::format::expr::{Env, Expr, VarId};
use crate::format::layout::Notation;
use crate::format::values::Domain;

#[derive(Clone, Debug)]
pub struct Cell {
    /// Which of the two numbers this step is.
    pub axis: Axis,
    pub row: VarId,
    pub column: VarId,
    pub grid: VarId,
    pub class: Domain,
    /// The number of such cells in the grid.
    pub matches: Expr,
    pub base: i128,
}

impl Cell {
    /// Makes it the cell at a position among those of its grid, in reading order.
    pub fn place(&self, env: &mut Env, at: usize) {
        let width = env.contents(self.grid).width();
        env.set(self.row, (at / width) as i128 + self.base);
        env.set(self.column, (at % width) as i128 + self.base);
    }

    /// For `distinct by`, which must know how many different keys there can be: a kind that has as many values as this
    /// coordinate has once the earlier parts of the key are fixed.
    pub fn key_kind(&self, has_row: bool) -> Kind {
        let most = if has_row && self.axis == Axis::Column { Expr::Const(1) } else { self.matches.clone() };
        Kind::Scalar(Scalar::new(vec![[Expr::Const(1), most]], Notation::Integer))
    }

    pub fn row(&self) -> VarId {
        self.row
    }

    pub fn var(&self) -> VarId {
        if self.axis == Axis::Row { self.row } else { self.column }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}
