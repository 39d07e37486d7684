//! A search that spreads over the floor one step at a time, a whole row in each operation.

use std::mem;

use super::grid::{Cell, Grid, ones};

pub struct Wave<'a> {
    floor: &'a Grid,
    rows: Vec<Row>,
    /// Bit `x` is set where row `x` holds part of the front.
    active: u128,
    steps: usize,
}

struct Row {
    floor: u128,
    /// The cells that may still be entered.
    unseen: u128,
    front: Front,
}

/// The cells of one row that the last step reached.
#[derive(Clone, Copy, Default)]
struct Front {
    cells: u128,
    /// Those, and the floor on either side of them.
    widened: u128,
}

impl Front {
    fn new(cells: u128, floor: u128) -> Self {
        let widened = cells | sideways(cells) & floor;
        Self { cells, widened }
    }
}

fn sideways(cells: u128) -> u128 {
    cells << 1 | cells >> 1
}

impl<'a> Wave<'a> {
    /// The `closed` cells cannot be entered, but are no walls beside a diagonal.
    pub fn new(floor: &'a Grid, from: Cell, closed: &[Cell]) -> Self {
        let row = |&floor| Row { floor, unseen: floor, front: Front::default() };
        let mut rows: Vec<Row> = floor.bits().iter().map(row).collect();
        for &(x, y) in closed.iter().chain([&from]) {
            rows[x].unseen &= !(1 << y);
        }
        let (x, y) = from;
        rows[x].front = Front::new(1 << y, rows[x].floor);
        Self { floor, rows, active: 1 << x, steps: 0 }
    }

    /// The fewest steps between the origins of two waves. The narrower front moves, since that is
    /// cheaper. Only the fronts are compared, since the waves meet there first.
    pub fn steps_to_meet(mut self, mut other: Self) -> Option<usize> {
        let (mut moving, mut resting) = (&mut self, &mut other);
        let mut resting_rows = 1;
        while !moving.touches(resting) {
            let moving_rows = moving.active.count_ones();
            if moving_rows == 0 {
                return None;
            }
            if moving_rows > resting_rows {
                mem::swap(&mut moving, &mut resting);
                resting_rows = moving_rows;
            }
            if !moving.follow_corridor(&resting.rows) {
                moving.step();
            }
        }
        Some(moving.steps + resting.steps)
    }

    fn touches(&self, other: &Self) -> bool {
        ones(self.active & other.active).any(|x| self.rows[x].front.cells & other.rows[x].front.cells != 0)
    }

    /// The cells that lie between one and `most_steps` steps away.
    pub fn within(mut self, most_steps: usize) -> Grid {
        let before: Vec<u128> = self.rows.iter().map(|row| row.unseen).collect();
        while self.active != 0 && self.steps < most_steps {
            self.step();
        }
        let entered = (1..=self.floor.rows()).map(|x| before[x] & !self.rows[x].unseen);
        Grid::from_rows(self.floor.columns(), entered)
    }

    /// The last in reading order of the cells that take the most steps, if any step is possible.
    pub fn farthest(mut self) -> Option<Cell> {
        let mut farthest = None;
        loop {
            self.step();
            let Some(x) = self.active.checked_ilog2() else {
                return farthest;
            };
            let y = self.rows[x as usize].front.cells.ilog2();
            farthest = Some((x as usize, y as usize));
        }
    }

    /// Visits only the bands of rows in and next to the front.
    fn step(&mut self) {
        let on_board = (1 << (self.rows.len() - 1)) - 2;
        let mut pending = (self.active | sideways(self.active)) & on_board;
        self.active = 0;
        while pending != 0 {
            // Adding a band's lowest bit carries to just past its highest.
            let carried = pending + (pending & pending.wrapping_neg());
            let (first, end) = (pending.trailing_zeros(), carried.trailing_zeros());
            self.active |= step_band(&mut self.rows[first as usize - 1..end as usize]) << first;
            pending &= carried;
        }
        self.steps += 1;
    }

    /// While the front is one cell with one straight way ahead, follows it without visiting
    /// whole bands: winding corridors spend most of their steps here. True if it moved.
    fn follow_corridor(&mut self, goal: &[Row]) -> bool {
        let mut x = self.active.trailing_zeros() as usize;
        let mut cell = self.rows[x].front.cells;
        if !is_single(self.active) || !is_single(cell) {
            return false;
        }
        self.rows[x].front = Front::default();
        let mut steps = 0;
        while goal[x].front.cells & cell == 0 {
            let window = cell | sideways(cell);
            let open = |x: usize| self.rows[x].unseen & window;
            let (above, ahead, below) = (open(x - 1), open(x), open(x + 1));
            if above | below == 0 && ahead != 0 && is_single(ahead) {
                steps += self.run_along_row(x, &mut cell, ahead, goal[x].front.cells);
            } else if ahead == 0 && [(cell, 0), (0, cell)].contains(&(above, below)) {
                let direction = if above == 0 { 1 } else { -1 };
                steps += self.run_along_column(&mut x, cell, direction, goal);
            } else {
                break;
            }
        }
        self.rows[x].front = Front::new(cell, self.rows[x].floor);
        self.active = 1 << x;
        self.steps += steps;
        steps > 0
    }

    /// Steps to `next`, and on in one jump up to a side opening or the goal.
    fn run_along_row(&mut self, x: usize, cell: &mut u128, next: u128, goal: u128) -> usize {
        let openings = self.rows[x - 1].unseen | self.rows[x + 1].unseen;
        let stops = !self.rows[x].unseen | openings | sideways(openings) | goal;
        let from = cell.trailing_zeros();
        // The border is a stop on either side.
        let (to, low, high) = if next > *cell {
            let to = from + (stops >> from >> 1).trailing_zeros().max(1);
            (to, from + 1, to)
        } else {
            let to = from - (stops << (128 - from)).leading_zeros().max(1);
            (to, to, from - 1)
        };
        self.rows[x].unseen &= !((2 << high) - (1 << low));
        *cell = 1 << to;
        from.abs_diff(to) as usize
    }

    /// Steps up or down for as long as nothing else is open, but not past the goal.
    fn run_along_column(&mut self, x: &mut usize, cell: u128, direction: isize, goal: &[Row]) -> usize {
        let (from, window) = (*x, cell | sideways(cell));
        loop {
            *x = x.wrapping_add_signed(direction);
            self.rows[*x].unseen ^= cell;
            let ahead = self.rows[x.wrapping_add_signed(direction)].unseen;
            if goal[*x].front.cells & cell != 0 || ahead & window != cell {
                return from.abs_diff(*x);
            }
        }
    }
}

fn is_single(bits: u128) -> bool {
    bits & bits.wrapping_sub(1) == 0
}

/// Advances all rows of the band but the first, which is only looked at. Returns one bit for each
/// row that now holds part of the front.
fn step_band(band: &mut [Row]) -> u128 {
    let (mut below, mut active) = (Front::default(), 0);
    for x in (1..band.len()).rev() {
        let above = band[x - 1].front;
        let row = &mut band[x];
        // An open diagonal is two straight steps over floor, in one order or the other.
        let vertical = (above.cells | below.cells) & row.floor;
        let reached = sideways(vertical) | row.front.widened | above.widened | below.widened;
        let cells = reached & row.unseen;
        row.unseen ^= cells;
        below = mem::replace(&mut row.front, Front::new(cells, row.floor));
        active = active << 1 | u128::from(cells != 0);
    }
    active
}
