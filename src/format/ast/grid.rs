//! `g: grid n m [.#]`: rows of characters with no spaces between them.

use std::collections::VecDeque;

use super::extent::Extent;
use super::table_traits::TableTraits;
use crate::format::expr::VarId;
use crate::format::values::{Domain, neighbours};

#[derive(Clone, Debug)]
pub struct Grid {
    pub var: VarId,
    pub rows: Extent,
    pub columns: Extent,
    pub class: Domain,
    pub once: Vec<i128>,
    /// The class, then the characters that occur once.
    pub characters: Domain,
    pub traits: TableTraits,
    /// The classes whose cells a later line requires to form one region.
    pub connected: Vec<Domain>,
}

impl Grid {
    /// Joins the regions of a class by changing the few cells between them.
    pub fn tunnel(&self, cells: &mut [i128], width: usize, class: &Domain) {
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
