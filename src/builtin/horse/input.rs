//! One dataset of `horse`: the board that it lies on, and its text.

pub const SIDE: u8 = 9;
pub const CELLS: usize = SIDE as usize * SIDE as usize;
pub const PAIRS: usize = CELLS * CELLS;
pub const MOST_STEPS: usize = 50_000;

/// In the order in which the search tries them.
pub const MOVES: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

pub const FAIL: &str = "fail";
pub const OVER_THE_LIMIT: &str = "more than 50000 steps";

/// Coordinates from 1, as in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

impl Cell {
    pub fn nth(index: usize) -> Self {
        let index = index as u8;
        Self { x: index / SIDE + 1, y: index % SIDE + 1 }
    }

    pub fn index(self) -> usize {
        usize::from((self.x - 1) * SIDE + self.y - 1)
    }

    /// `None` off the board.
    pub fn moved(self, (dx, dy): (i8, i8)) -> Option<Self> {
        let (x, y) = (self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy));
        ((1..=SIDE).contains(&x) && (1..=SIDE).contains(&y)).then_some(Self { x, y })
    }

    /// A diagonal move keeps to one colour of the chessboard.
    pub fn shares_colour_with(self, other: Self) -> bool {
        (self.x + self.y) % 2 == (other.x + other.y) % 2
    }

    pub fn write(self, text: &mut String) {
        text.extend([b'(', b'0' + self.x, b',', b'0' + self.y, b')'].map(char::from));
    }
}

/// Ordered as shrinking orders datasets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub start: Cell,
    pub end: Cell,
}

impl Pair {
    pub fn nth(index: usize) -> Self {
        Self { start: Cell::nth(index / CELLS), end: Cell::nth(index % CELLS) }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..PAIRS).map(Self::nth)
    }
}

pub fn read(input: &str) -> Vec<Pair> {
    // After the count, each digit is a coordinate.
    let points = input.bytes().skip_while(|&byte| byte != b'(');
    let digits: Vec<u8> = points.filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let pair =
        |&[x, y, end_x, end_y]: &[u8; 4]| Pair { start: Cell { x, y }, end: Cell { x: end_x, y: end_y } };
    digits.as_chunks().0.iter().map(pair).collect()
}

pub fn write(pairs: &[Pair]) -> String {
    let mut text = format!("{}\n", pairs.len());
    for pair in pairs {
        text.push('\n');
        pair.start.write(&mut text);
        text.push(' ');
        pair.end.write(&mut text);
        text.push('\n');
    }
    text
}
