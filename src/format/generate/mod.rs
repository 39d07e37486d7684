//! Generates a valid case from a format.
//!
//! Each value is drawn from the range that the steps after it leave possible (`narrow`). Where a
//! step fails all the same, the values that it depends on are drawn again (`retry`).

mod arrays;
mod blocks;
mod draw;
mod estimate;
mod fit;
mod forecast;
mod graphs;
mod narrow;
mod outlook;
mod patterns;
mod retry;
mod strings;
mod taste;
mod values;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use self::draw::Sizing;
pub use self::draw::{Draw, extreme_cases};
use self::forecast::Sizes;
use self::outlook::Hull;
use self::retry::Stuck;
use self::taste::Taste;
use super::ast::{Action, Extent, Kind, Role, Step, VarId};
use super::env::Env;
use super::error::Diagnostic;
use super::interval::Interval;
use super::layout::Layout;
use super::{Format, bounds, limits};
use crate::model::{Case, CaseIndex, CaseRng, Size};

/// Retries of one block or one value.
const TRIES: usize = 200;
/// The values in a case on the upper bounds, where the format would allow more.
const ROOM: i128 = 26_000_000;

type Result<T> = std::result::Result<T, Box<Stuck>>;

/// How far a total has got, and how far it may go by the end of the current repetition.
#[derive(Clone, Copy)]
struct Budget {
    spent: i128,
    ceiling: i128,
    /// A fair share, which yields where the format needs more.
    modest: i128,
}

impl Budget {
    const UNLIMITED: Self = Self { spent: 0, ceiling: i128::MAX, modest: i128::MAX };

    fn left(&self, modestly: bool) -> i128 {
        (if modestly { self.modest.min(self.ceiling) } else { self.ceiling }).saturating_sub(self.spent)
    }
}

struct Generator<'f> {
    format: &'f Format,
    rng: &'f mut CaseRng,
    draw: Draw,
    env: Env<'f>,
    layout: Layout<'f>,
    step: &'f Step,
    /// For the size of the case, then for each sum.
    budgets: SmallVec<[Budget; 2]>,
    tests: Option<u64>,
    hulls: Vec<Hull>,
    mood: Option<Taste>,
    tastes: Vec<Option<Taste>>,
    /// The taste of each `oneof`, by its place in the file.
    choices: FxHashMap<usize, Taste>,
    recent: [i128; 16],
    recent_end: usize,
    /// The taste of the first string of the test.
    alphabet: Option<Taste>,
    last_string: Vec<i128>,
    last_row: Vec<i128>,
    /// For each `cell` item, the cells of its grid that it may name.
    cells: FxHashMap<VarId, Vec<usize>>,
    /// How many retries are under way.
    pressure: u32,
    /// Whether tastes are set aside, because they keep giving the same values.
    is_widened: bool,
    /// Whether the forecast rules the whole format out, so that only the reason is left to find.
    is_hopeless: bool,
    drawing: usize,
    forecasting: usize,
    wasted: usize,
}

pub fn generate(format: &Format, rng: &mut CaseRng, draw: Draw) -> std::result::Result<Case, Diagnostic> {
    let mut attempt = |draw| {
        let mut generator = Generator::new(format, rng, draw);
        generator.is_hopeless = generator.forecast(VarId(0), Sizes::Any).walk(&format.body).is_none();
        generator.change_tastes();
        generator.block(&format.body)?;
        Ok(Case { input: generator.layout.text.into_bytes(), tests: generator.tests.unwrap_or(1) })
    };
    let case: Result<Case> =
        attempt(draw).or_else(|_| attempt(draw.kept_small())).or_else(|_| attempt(Draw::smallest(draw.cap)));
    case.map_err(|stuck| stuck.diagnostic)
}

/// Whether `size` keeps any size below its upper bound.
pub fn holds_back(format: &Format, size: Size) -> bool {
    let mut rng = crate::model::Seed(0).stream(CaseIndex(0));
    let mut generator = Generator::new(format, &mut rng, Draw::smallest(size));
    let [capped, free] = [Sizes::Capped, Sizes::Any].map(|sizes| {
        let outlook = generator.forecast(VarId(0), sizes).walk(&format.body);
        outlook.map(|outlook| outlook.totals[0].hi)
    });
    capped < free
}

fn sizing(format: &Format, var: VarId) -> Option<Sizing> {
    let var = &format.vars[var.0];
    matches!(var.role, Role::Size | Role::EdgeCount)
        .then_some(Sizing { role: var.role, is_set: var.narrowed.is_some() })
}

impl<'f> Generator<'f> {
    fn new(format: &'f Format, rng: &'f mut CaseRng, draw: Draw) -> Self {
        let mut budgets = smallvec![Budget::UNLIMITED; format.sums + 1];
        budgets[0] = Budget { spent: 0, ceiling: limits::CASE_VALUES as i128, modest: ROOM };
        Self {
            format,
            rng,
            draw,
            env: Env::new(&format.vars),
            layout: Layout::new(&format.words),
            step: &format.body[0],
            budgets,
            tests: None,
            hulls: vec![Hull::of(Interval::ANY); format.vars.len()],
            mood: None,
            tastes: vec![None; format.vars.len()],
            choices: FxHashMap::default(),
            recent: [0; 16],
            recent_end: 0,
            alphabet: None,
            last_string: Vec::new(),
            last_row: Vec::new(),
            cells: FxHashMap::default(),
            pressure: 0,
            is_widened: false,
            is_hopeless: false,
            drawing: 0,
            forecasting: 0,
            wasted: 0,
        }
    }

    fn step(&mut self, step: &'f Step, rest: &'f [Step]) -> Result<()> {
        self.step = step;
        self.drawing += 1;
        self.layout.join_next(step.joined);
        match &step.action {
            Action::Literal(text) => self.layout.literal(text),
            Action::Single(single) => match &single.kind {
                Kind::Scalar(scalar) => self.single(single, scalar, rest)?,
                Kind::Text(text) => self.single_string(single, text, rest)?,
            },
            Action::Array(array) => self.array(array, rest)?,
            Action::Grid(grid) => self.grid(grid, rest)?,
            Action::Cell(cell, axis) => self.cell(cell, *axis)?,
            Action::Graph(graph) => self.graph(graph, step.first_var)?,
            Action::EndLine => self.layout.end_line(),
            Action::Repeat(repeat) => self.repeat(repeat, step.first_var)?,
            Action::OneOf(one_of) => self.one_of(one_of, step)?,
            Action::If(branches) => {
                self.block(bounds::branch(branches, &self.env).map_err(|error| self.stuck(error))?)?
            }
            Action::Require(condition) => {
                if !condition.holds(&self.env).map_err(|error| self.stuck(error))? {
                    return Err(self.stuck("no values were found that meet this requirement"));
                }
            }
            Action::Limited(sum, limit, body) => self.limited(*sum, limit, body)?,
            Action::Tally(sum, term) => self.tally(*sum, term)?,
        }
        Ok(())
    }

    fn extent(&self, extent: &Extent) -> Result<(i128, usize)> {
        let (first, count) = extent.resolve(&self.env).map_err(|error| self.stuck(error))?;
        self.check_room(count)?;
        Ok((first, count))
    }

    fn check_room(&self, values: usize) -> Result<()> {
        let fits =
            values as i128 <= self.budgets[0].left(false) && self.layout.text.len() <= limits::CASE_BYTES;
        if fits { Ok(()) } else { Err(self.stuck(limits::case_too_large())) }
    }

    fn spend(&mut self, values: usize) -> Result<()> {
        self.check_room(values)?;
        self.budgets[0].spent += values as i128;
        self.drawing += values;
        Ok(())
    }

    fn name(&self, var: VarId) -> &str {
        &self.format.vars[var.0].name
    }
}
