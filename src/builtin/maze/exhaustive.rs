//! Every maze up to a size, smallest first, each computed from its index.

use super::grid::Grid;
use super::input::{self, LONGEST_SIDE, MOST_TRIGGERS, Maze, SHORTEST_SIDE, Shape};
use crate::builtin::{Enumeration, TooMany};
use crate::model::{CaseIndex, Size};

const DEFAULT_SIZE: u64 = 3;

pub struct AllMazes {
    /// Each family with the index of its first maze.
    families: Vec<(u64, Family)>,
    count: u64,
}

impl AllMazes {
    pub fn within(size: Option<Size>) -> Result<Self, TooMany> {
        let cap = match size {
            None => DEFAULT_SIZE,
            Some(Size::AtMost(cap)) => cap,
            Some(Size::Max) => u64::MAX,
        };
        Self::counted(cap).ok_or_else(|| {
            let countable = (1..).take_while(|&cap| Self::counted(cap).is_some());
            TooMany { largest: countable.count() as u64 }
        })
    }

    /// `None` where the count overflows.
    fn counted(cap: u64) -> Option<Self> {
        let cap = cap.min(LONGEST_SIDE as u64) as usize;
        let sides = SHORTEST_SIDE..=cap.max(SHORTEST_SIDE);
        let mut shapes = Vec::new();
        for rows in sides.clone() {
            for columns in sides.clone() {
                let triggers = 1..=cap.clamp(1, MOST_TRIGGERS);
                shapes.extend(triggers.map(|triggers| Shape::new(rows, columns, triggers)));
            }
        }
        shapes.sort_by_key(|&shape| (shape.size(), shape));

        let mut families = Vec::new();
        let mut count: u64 = 0;
        for shape in shapes {
            let family = Family::new(shape)?;
            let first = count;
            count = count.checked_add(family.count())?;
            families.push((first, family));
        }
        Some(Self { families, count })
    }
}

impl Enumeration for AllMazes {
    fn count(&self) -> u64 {
        self.count
    }

    fn input(&self, CaseIndex(index): CaseIndex) -> String {
        let begun = self.families.partition_point(|(first, _)| *first <= index);
        let (first, family) = &self.families[begun - 1];
        input::write(&[family.maze(index - first)])
    }
}

/// All the mazes of one shape, in the order of their values.
pub struct Family {
    shape: Shape,
    /// `completions[left][floor]` counts the mazes that begin with some given cells, of which
    /// `floor` are floor, where `left` cells are yet to be chosen.
    completions: Vec<Vec<u64>>,
}

impl Family {
    /// `None` where the count overflows.
    pub fn new(shape: Shape) -> Option<Self> {
        let whole_boards =
            (0..=shape.area()).map(|floor| arrangements(floor, shape.triggers)?.checked_mul(floor as u64));
        let mut completions: Vec<Vec<u64>> = vec![whole_boards.collect::<Option<_>>()?];
        for left in 0..shape.area() {
            let wall_or_floor = completions[left].windows(2);
            let sums = wall_or_floor.map(|counts| counts[0].checked_add(counts[1]));
            completions.push(sums.collect::<Option<_>>()?);
        }
        Some(Self { shape, completions })
    }

    pub fn count(&self) -> u64 {
        self.completions[self.shape.area()][0]
    }

    pub fn maze(&self, mut index: u64) -> Maze {
        let (mut left, mut floor_cells) = (self.shape.area(), 0);
        let floor = Grid::from_fn(self.shape.rows, self.shape.columns, |_| {
            left -= 1;
            let with_floor_here = self.completions[left][floor_cells + 1];
            let is_floor = index < with_floor_here;
            if is_floor {
                floor_cells += 1;
            } else {
                index -= with_floor_here;
            }
            is_floor
        });

        // The rest of the index is a number in mixed radix: the start, then each trigger.
        let mut place = self.completions[0][floor_cells];
        let mut digit = |radix: usize| {
            place /= radix as u64;
            (index / place % radix as u64) as usize
        };
        let mut free: Vec<_> = floor.cells().collect();
        let start = free[digit(free.len())];
        let triggers = (0..self.shape.triggers).map(|_| free.remove(digit(free.len())));
        Maze { start, triggers: triggers.collect(), floor }
    }
}

/// The ways to choose `chosen` of `cells` in order.
fn arrangements(cells: usize, chosen: usize) -> Option<u64> {
    let mut choices = (0..chosen).map(|taken| cells.saturating_sub(taken) as u64);
    choices.try_fold(1, u64::checked_mul)
}
