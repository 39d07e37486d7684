//! `a[n]` and `a[n][m]`: values of one kind on a line, or on several lines.

use super::extent::Extent;
use super::kind::{Kind, Scalar};
use super::quantifier::Quantifier;
use super::table_traits::TableTraits;
use crate::format::expr::{Contents, Env, VarId};
use crate::format::layout::Layout;

#[derive(Clone, Debug)]
pub struct Array {
    pub var: VarId,
    pub rows: Option<Extent>,
    pub extent: Extent,
    pub kind: Kind,
    pub sorted: bool,
    /// Whether it is sorted from the highest element down.
    pub falls: bool,
    pub distinct: bool,
    /// Whether the bounds of an element use the counter.
    pub varies: bool,
    /// Holds the elements so far, where bounds such as `a[i-1]..9` use them.
    pub prefix: Option<VarId>,
    /// The `require all` and `require any` lines that are decided by its elements.
    pub rules: Vec<Quantifier>,
}

impl Array {
    /// Puts elements in the order that `sorted` stands for.
    pub fn sort<T: Ord>(&self, elements: &mut [T]) {
        elements.sort_unstable();
        if self.falls {
            elements.reverse();
        }
    }

    /// Prepares the bounds of the element that follows `earlier`. The elements are visited in order.
    pub fn visit(&self, env: &mut Env, first: i128, earlier: &[i128]) {
        self.extent.visit(env, first, earlier.len());
        match (self.prefix, earlier.last()) {
            (None, _) => {}
            (Some(prefix), None) => {
                env.store(prefix, Contents::list(vec![0; ZEROS], first.saturating_sub(ZEROS as i128)))
            }
            (Some(prefix), Some(&last)) => env.items_mut(prefix).push(last),
        }
    }
}

/// So many elements before the first count as 0.
const ZEROS: usize = 16;

#[derive(Clone, Debug)]
pub struct Table {
    /// The table without its traits. It is `distinct` if all the free cells are, which are drawn as one row.
    pub array: Array,
    pub rows: Extent,
    pub scalar: Scalar,
    pub traits: TableTraits,
}

impl Table {
    /// Writes the cells, and returns them as later lines see them.
    pub fn write(&self, layout: &mut Layout, cells: &[i128], (rows, columns): (usize, usize)) -> Contents {
        let mut table = Contents::table(1);
        for row in (0..rows).map(|row| &cells[row * columns..][..columns]) {
            row.iter().for_each(|&cell| layout.scalar(cell, self.scalar.notation));
            layout.end_line();
            table.push_row(row);
        }
        table
    }
}
