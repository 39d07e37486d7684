//! One test of `maze`: its bounds, its text, and its place in the order of inputs.

use super::grid::{Cell, Grid};

pub const MOST_TESTS: usize = 20;
pub const SHORTEST_SIDE: usize = 2;
pub const LONGEST_SIDE: usize = 100;
pub const MOST_TRIGGERS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub floor: Grid,
    pub start: Cell,
    pub triggers: Vec<Cell>,
}

/// The first line of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
    pub triggers: usize,
}

impl Shape {
    pub fn new(rows: usize, columns: usize, triggers: usize) -> Self {
        Self { rows, columns, triggers }
    }

    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// How many numbers and characters a test of this shape holds.
    pub fn size(self) -> usize {
        self.area() + 5 + 2 * self.triggers
    }

    pub fn transposed(self) -> Self {
        Self::new(self.columns, self.rows, self.triggers)
    }
}

impl Maze {
    pub fn shape(&self) -> Shape {
        Shape::new(self.floor.rows(), self.floor.columns(), self.triggers.len())
    }
}

/// Orders inputs as shrinking does: by size, then value by value, with `.` before `#`.
pub fn order(mazes: &[Maze]) -> impl Ord + use<> {
    let values = |maze: &Maze| {
        let walls = maze.floor.bits().iter().map(|row| !row.reverse_bits());
        let walls: Vec<u128> = walls.collect();
        (maze.shape(), walls, maze.start, maze.triggers.clone())
    };
    let size: usize = mazes.iter().map(|maze| maze.shape().size()).sum();
    (size, mazes.len(), mazes.iter().map(values).collect::<Vec<_>>())
}

pub fn read(input: &str) -> Vec<Maze> {
    let mut reader = Reader(input.as_bytes());
    (0..reader.number()).map(|_| reader.maze()).collect()
}

/// What is left of a valid input.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn maze(&mut self) -> Maze {
        let (rows, columns, triggers) = (self.number(), self.number(), self.number());
        Maze {
            floor: Grid::from_rows(columns, (0..rows).map(|_| floor_bits(self.take(columns)))),
            start: (self.number(), self.number()),
            triggers: (0..triggers).map(|_| (self.number(), self.number())).collect(),
        }
    }

    fn number(&mut self) -> usize {
        let rest = self.0.trim_ascii_start().iter();
        let length = rest.take_while(|byte| byte.is_ascii_digit()).count();
        let digits = self.take(length).iter();
        digits.fold(0, |value, digit| value * 10 + usize::from(digit - b'0'))
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (word, rest) = self.0.trim_ascii_start().split_at(length);
        self.0 = rest;
        word
    }
}

/// Reads eight cells at a time: `#` is odd and `.` is even, and the product gathers the lowest
/// bit of each byte in the top byte.
fn floor_bits(row: &[u8]) -> u128 {
    let (eights, rest) = row.as_chunks::<8>();
    let mut walls = (rest.iter().rev()).fold(0, |walls, cell| walls << 1 | u128::from(cell & 1));
    for &eight in eights.iter().rev() {
        let low_bits = u64::from_le_bytes(eight) & 0x0101_0101_0101_0101;
        walls = walls << 8 | u128::from(low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56);
    }
    !walls << 1
}

pub fn write(mazes: &[Maze]) -> String {
    let mut text = String::new();
    write_line(&mut text, &[mazes.len()]);
    for maze in mazes {
        let Shape { rows, columns, triggers } = maze.shape();
        write_line(&mut text, &[rows, columns, triggers]);
        for x in 1..=rows {
            let symbol = |y| {
                if maze.floor.contains((x, y)) { '.' } else { '#' }
            };
            text.extend((1..=columns).map(symbol));
            text.push('\n');
        }
        for &(x, y) in [maze.start].iter().chain(&maze.triggers) {
            write_line(&mut text, &[x, y]);
        }
    }
    text
}

fn write_line(text: &mut String, numbers: &[usize]) {
    for &number in numbers {
        text.push_str(itoa::Buffer::new().format(number));
        text.push(' ');
    }
    text.pop();
    text.push('\n');
}

pub fn write_answers(answers: impl Iterator<Item = Option<usize>>) -> String {
    let mut text = String::new();
    for answer in answers {
        match answer {
            Some(steps) => write_line(&mut text, &[steps]),
            None => text.push_str("-1\n"),
        }
    }
    text
}
