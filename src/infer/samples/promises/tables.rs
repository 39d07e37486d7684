//! Promises about a whole table or grid: symmetry, a diagonal, a border, and values that occur once.

use std::collections::BTreeSet;

use super::numbers::integers;
use super::order::{PAIRS_OF_COLUMN, are_distinct};
use super::strings::{alphabet, class};
use super::study::{Detail, Study};
use crate::infer::outline::{Class, Domain, Evidence, Expr, Op, Range, Trait, Value};
use crate::infer::samples::layout::{Line, Repeat, Sighting, Step, Term, Var};
use crate::infer::samples::survey::Visible;

/// What all the square tables of a variable share.
struct Square<T> {
    is_symmetric: bool,
    diagonal: Option<T>,
    /// The cells that no trait fixes.
    free: Vec<T>,
}

impl<T: Copy> Square<T> {
    fn traits(&self, constant: fn(T) -> Expr) -> Vec<Trait> {
        let diagonal = self.diagonal.map(constant).map(Trait::Diagonal);
        self.is_symmetric.then_some(Trait::Symmetric).into_iter().chain(diagonal).collect()
    }
}

pub fn grid(study: &Study, var: Var, counter: Var, sides: [Term; 2]) -> Value {
    let grids = study.survey.trace.groups(var, counter);
    let flatten = |grid: &&[Sighting]| grid.iter().flat_map(|row| row.token.text.chars()).collect();
    let wall = border(study, var, counter);
    let square = (sides[0] == sides[1] && wall.is_none())
        .then(|| square(study, &grids.iter().map(flatten).collect::<Vec<_>>(), '0'));
    let (class, mut traits) = match square.flatten() {
        Some(square) => (class(study, square.free.iter().copied().collect()), square.traits(Expr::Character)),
        None => cells(study, var, &grids),
    };
    traits.extend(wall.map(Expr::Character).map(Trait::Border));
    let [rows, columns] = sides.map(|side| side.expr(study.names));
    let value = study.value(var, Domain::Grid { rows, columns, class }, traits);
    Value { seen: None, evidence: Evidence::Guess("the characters seen"), ..value }
}

/// The class of a grid's cells, and the characters that occur once.
fn cells(study: &Study, var: Var, grids: &[&[Sighting]]) -> (Class, Vec<Trait>) {
    let count =
        |grid: &[Sighting], c: char| grid.iter().map(|row| row.token.text.matches(c).count()).sum::<usize>();
    let all = alphabet(study.survey.trace.of(var));
    let (once, others): (BTreeSet<char>, BTreeSet<char>) = all
        .iter()
        .partition(|&&c| grids.iter().all(|grid| count(grid, c) == 1) && (grids.len() > 2 || all.len() <= 5));
    match once.is_empty() || others.is_empty() {
        true => (class(study, all), Vec::new()),
        false => (Class(others), vec![Trait::Once(once.into_iter().collect())]),
    }
}

/// The character that surrounds every grid, unless chance would explain it.
fn border(study: &Study, var: Var, counter: Var) -> Option<char> {
    let (mut outer, mut inner) = (Vec::new(), Vec::new());
    for grid in study.survey.trace.groups(var, counter) {
        for (at, row) in grid.iter().enumerate() {
            let last = row.token.length() as usize - 1;
            for (column, cell) in row.token.text.chars().enumerate() {
                let is_outer = at == 0 || at + 1 == grid.len() || column == 0 || column == last;
                if is_outer { outer.push(cell) } else { inner.push(cell) }
            }
        }
    }
    let wall = *outer.first()?;
    let share = (inner.iter().filter(|&&cell| cell == wall).count() + 1) as f64 / (inner.len() + 1) as f64;
    (study.detail >= Detail::Order
        && outer.iter().all(|&cell| cell == wall)
        && share.powf(outer.len() as f64) < 0.01)
        .then_some(wall)
}

/// Rows that form a square table of integers with a trait.
pub fn square_table(study: &Study, repeat: &Repeat, visible: &Visible) -> Option<Value> {
    let [Step::Line(line)] = &repeat.body[..] else { return None };
    let array = line.array.filter(|array| line.values.is_empty() && Some(array.count) == repeat.written())?;
    let tables = study.survey.trace.groups(array.var, repeat.counter);
    let tables: Vec<Vec<i128>> =
        tables.iter().map(|table| table.iter().map(Sighting::value).collect()).collect();
    let square = square(study, &tables, 0).filter(|_| study.survey.is_integer(array.var))?;
    let mut value = integers(study, array.var, &Visible { within: None, ..visible.clone() });
    // The value on the diagonal may be allowed nowhere else.
    if let (Some(diagonal), Some(&least)) = (square.diagonal, square.free.iter().min())
        && let Domain::Integer(range) = &mut value.domain
        && range.low.limit == diagonal.into()
        && least > diagonal
    {
        range.low.limit = study.survey.choose(diagonal + 1, least).into();
    }
    value
        .promises
        .extend(square.traits(Expr::Integer).into_iter().map(|what| what.because(Evidence::Always)));
    let side = array.count.expr(study.names);
    Some(value.times(side.clone()).times(side))
}

/// Rows that form a table in which no integer occurs twice.
pub fn distinct_table(study: &Study, repeat: &Repeat, visible: &Visible) -> Option<Value> {
    let [Step::Line(Line { values, array: Some(array) })] = &repeat.body[..] else { return None };
    let (rows, tables) = (repeat.written()?, study.survey.trace.groups(array.var, repeat.counter));
    let is_table = values.is_empty() && array.count.base.vars().all(|var| var != repeat.counter);
    let differ = are_distinct(study, &[array.var], repeat.counter, PAIRS_OF_COLUMN);
    // Large values differ by chance.
    let is_dense =
        |table: &&[Sighting]| table.iter().all(|seen| seen.value().abs() <= 20 * table.len() as i128);
    (is_table && differ && study.survey.is_integer(array.var) && tables.iter().any(is_dense)).then_some(())?;
    let [height, width] = [rows, array.count].map(|side| side.expr(study.names));
    let is_from = |&first: &i128| {
        tables.iter().all(|table| {
            table.iter().all(|seen| (first..first + table.len() as i128).contains(&seen.value()))
        })
    };
    let cells = height.clone().op(Op::Times, width.clone());
    let mut value = match [1, 0].into_iter().find(is_from) {
        Some(first) => {
            study.value(array.var, Domain::Integer(Range::new(first, cells.plus(first - 1))), None)
        }
        None => integers(study, array.var, &Visible { within: None, ..visible.clone() }),
    };
    value.promises.push(Trait::AllDistinct.because(Evidence::Always));
    Some(value.times(width).times(height))
}

/// The traits that square tables share, unless chance would explain them.
fn square<T: Copy + Ord>(study: &Study, tables: &[Vec<T>], zero: T) -> Option<Square<T>> {
    let (mut diagonal, mut mirrored) = (Vec::new(), Vec::new());
    for table in tables {
        let side = table.len().isqrt();
        diagonal.extend(table.iter().step_by(side + 1));
        let above = (0..side).flat_map(|column| (0..column).map(move |row| (row, column)));
        mirrored.extend(above.map(|(row, column)| [table[row * side + column], table[column * side + row]]));
    }
    let mut free = mirrored.concat();
    free.sort_unstable();
    // Cells that hold the commonest value agree too easily to count.
    let telling = (free.len() - free.chunk_by(|a, b| a == b).map(<[T]>::len).max()?) / 2;
    (study.detail >= Detail::Order && telling >= study.survey.choose(3, 10)).then_some(())?;
    let is_symmetric = mirrored.iter().all(|[above, below]| above == below);
    let fixed = diagonal.first().copied().filter(|first: &T| {
        let is_likely = is_symmetric || !study.survey.is_thin() || *first == zero || !free.contains(first);
        is_likely && diagonal.iter().all(|cell| cell == first)
    });
    free.extend(diagonal.into_iter().filter(|_| fixed.is_none()));
    (is_symmetric || fixed.is_some()).then_some(Square { is_symmetric, diagonal: fixed, free })
}
