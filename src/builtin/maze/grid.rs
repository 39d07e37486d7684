//! A set of cells of a board, with one bit a cell and one number a row.

use std::iter;

/// A row and a column, from 1 as in the input.
pub type Cell = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    columns: usize,
    /// Cell `(x, y)` is bit `y` of `bits[x]`. An empty border surrounds the board, so that every
    /// cell has eight neighbours to ask about.
    bits: Vec<u128>,
}

impl Grid {
    /// From the bits of each row, where bit 1 is the first column.
    pub fn from_rows(columns: usize, rows: impl Iterator<Item = u128>) -> Self {
        let on_board = ((1 << columns) - 1) << 1;
        let rows = rows.map(|row| row & on_board);
        let bits = iter::once(0).chain(rows).chain([0]).collect();
        Self { columns, bits }
    }

    pub fn from_fn(rows: usize, columns: usize, mut holds: impl FnMut(Cell) -> bool) -> Self {
        let row = |x| (1..=columns).fold(0, |bits, y| bits | u128::from(holds((x, y))) << y);
        Self::from_rows(columns, (1..=rows).map(row))
    }

    pub fn empty(rows: usize, columns: usize) -> Self {
        Self::from_rows(columns, iter::repeat_n(0, rows))
    }

    pub fn full(rows: usize, columns: usize) -> Self {
        Self::from_rows(columns, iter::repeat_n(u128::MAX, rows))
    }

    pub fn rows(&self) -> usize {
        self.bits.len() - 2
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The bits of every row, those of the border included.
    pub fn bits(&self) -> &[u128] {
        &self.bits
    }

    pub fn is_on_board(&self, (x, y): Cell) -> bool {
        (1..=self.rows()).contains(&x) && (1..=self.columns).contains(&y)
    }

    pub fn corners(&self) -> [Cell; 4] {
        let (rows, columns) = (self.rows(), self.columns);
        [(1, 1), (1, columns), (rows, 1), (rows, columns)]
    }

    /// The cells of the board that share a side with this one.
    pub fn beside(&self, (x, y): Cell) -> Vec<Cell> {
        let sides = [(x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)].into_iter();
        sides.filter(|&side| self.is_on_board(side)).collect()
    }

    pub fn contains(&self, (x, y): Cell) -> bool {
        self.bits[x] >> y & 1 == 1
    }

    pub fn insert(&mut self, (x, y): Cell) {
        self.bits[x] |= 1 << y;
    }

    pub fn remove(&mut self, (x, y): Cell) {
        self.bits[x] &= !(1 << y);
    }

    pub fn len(&self) -> usize {
        self.bits.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = self.bits.iter().enumerate();
        rows.flat_map(|(x, &row)| ones(row).map(move |y| (x, y)))
    }

    /// The same as `cells().nth(index)`, but skips whole rows.
    pub fn nth(&self, mut index: usize) -> Option<Cell> {
        for (x, &row) in self.bits.iter().enumerate() {
            match index.checked_sub(row.count_ones() as usize) {
                Some(rest) => index = rest,
                None => return ones(row).nth(index).map(|y| (x, y)),
            }
        }
        None
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows(), |(x, y)| self.contains((y, x)))
    }

    pub fn upside_down(mut self) -> Self {
        self.bits.reverse();
        self
    }

    pub fn mirrored(mut self) -> Self {
        for row in &mut self.bits {
            *row = row.reverse_bits() >> (126 - self.columns);
        }
        self
    }
}

/// The positions of the bits that are set, lowest first.
pub fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let position = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}
