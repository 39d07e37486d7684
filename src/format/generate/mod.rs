//! Generates a valid case from a format.
//!
//! Each value is drawn from the range that the steps after it leave possible (`feasible`). Where a
//! step fails all the same, the values that it depends on are drawn again (`retry`).
//! Where that fails too, the whole case is (`attempts`).

pub mod attempts;
pub mod draw;
pub mod estimate;
pub mod feasible;
mod fit;
mod floors;
pub mod forecast;
pub mod ranges;
pub mod repetitions;
pub mod retry;
pub mod running;
pub mod shares;
mod shortfall;
pub mod state;
pub mod style;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use self::draw::{Draw, Sizing};
use self::estimate::{Estimate, VarBounds};
use self::forecast::Sizes;
use self::repetitions::Quota;
use self::retry::Stuck;
use self::shortfall::SizeLog;
use self::state::State;
use self::style::ValueStyle;
use super::ast::{Extent, Purpose, Step, VarId};
use super::domain::Domain;
use super::env::Env;
use super::layout::Layout;
use super::syntax::construct::Shape;
use super::{Format, limits};
use crate::model::Interval;
use crate::model::{CaseIndex, CaseRng, Size};

/// Retries of one block or one value.
pub const TRIES: usize = 200;
/// The values in a case on the upper bounds, where the format would allow more.
const ROOM: i128 = 26_000_000;

/// The effort between two checks whether to stop: about a millisecond.
pub const POLL_WORK: usize = 1 << 14;

pub type Result<T> = std::result::Result<T, Box<Stuck>>;

pub trait Generate {
    /// Draws the construct's values and writes them. `rest` holds the later steps of its block.
    fn generate<'f>(&'f self, generator: &mut Generator<'f>, rest: &'f [Step]) -> Result<()>;
}

/// How one attempt at a case goes about it. All but `Plain` give each repetition an even share of each sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Plain,
    Careful,
    /// Looks for any valid case, and gives up soon where a retry is unlikely to help.
    Example,
    /// Keeps the size that is drawn by the step at this place in the file within a limit.
    Limited {
        step: usize,
        limit: i128,
    },
}

pub struct Generator<'f> {
    pub format: &'f Format,
    pub rng: &'f mut CaseRng,
    pub draw: Draw,
    pub env: Env<'f>,
    pub layout: Layout<'f>,
    pub step: &'f Step,
    /// The first is for the size of the case, and the others are for the `sum` lines.
    pub quotas: SmallVec<[Quota; 2]>,
    pub tests: Option<u64>,
    pub var_bounds: Vec<VarBounds>,
    pub shared_style: Option<ValueStyle>,
    pub styles: Vec<Option<ValueStyle>>,
    /// The style of each `oneof`, by its place in the file.
    pub choices: FxHashMap<usize, ValueStyle>,
    /// The latest numbers, as a ring, for styles that reuse them.
    pub recent: [i128; 16],
    pub recent_end: usize,
    /// The style of the first string of the test.
    pub alphabet: Option<ValueStyle>,
    pub last_string: Vec<i128>,
    pub last_row: Vec<i128>,
    /// For each variable that points into a table, the positions that it may point to.
    pub matching: FxHashMap<VarId, Vec<usize>>,
    pub state: State,
    /// How many retries are under way.
    pub retry_depth: u32,
    /// Whether styles are set aside, because they keep giving the same values.
    pub is_uniform: bool,
    /// Whether the forecast rules the whole format out, so that only the reason is left to find.
    pub is_impossible: bool,
    /// The effort spent on drawing and on forecasts, and how much of it was thrown away.
    pub drawing: usize,
    pub forecasting: usize,
    pub wasted: usize,
    pub mode: Mode,
    pub sizes: SizeLog,
    /// The caller's check whether to stop, the effort at which it is asked next, and its answer.
    stop: &'f dyn Fn() -> bool,
    next_poll: usize,
    is_stopped: bool,
}

/// Forecasts a whole case, with sizes kept to `cap` as far as `sizes` says.
pub fn estimate(format: &Format, cap: Size, sizes: Sizes) -> Option<Estimate> {
    let mut rng = crate::model::Seed(0).stream(CaseIndex(0));
    Generator::new(format, &mut rng, Draw::smallest(cap), &|| false)
        .forecaster(VarId(0), sizes)
        .walk(&format.body)
}

/// Whether `size` keeps any size below its upper bound.
pub fn holds_back(format: &Format, size: Size) -> bool {
    let most = |sizes| estimate(format, size, sizes).map(|estimate| estimate.totals[0].hi);
    most(Sizes::Capped) < most(Sizes::Any)
}

pub fn sizing(format: &Format, var: VarId) -> Option<Sizing> {
    let var = &format.vars[var.0];
    matches!(var.purpose, Purpose::Size | Purpose::EdgeCount)
        .then_some(Sizing { purpose: var.purpose, ..Sizing::of_length(var) })
}

impl<'f> Generator<'f> {
    fn new(format: &'f Format, rng: &'f mut CaseRng, draw: Draw, stop: &'f dyn Fn() -> bool) -> Self {
        let mut quotas = smallvec![Quota::UNLIMITED; format.sums + 1];
        quotas[0] = Quota { spent: 0, ceiling: limits::CASE_VALUES as i128, share: ROOM, floor: i128::MIN };
        Self {
            format,
            rng,
            draw,
            env: Env::new(&format.vars),
            layout: Layout::new(&format.words),
            step: &format.body[0],
            quotas,
            tests: None,
            var_bounds: vec![VarBounds::of(Interval::ANY); format.vars.len()],
            shared_style: None,
            styles: vec![None; format.vars.len()],
            choices: FxHashMap::default(),
            recent: [0; 16],
            recent_end: 0,
            alphabet: None,
            last_string: Vec::new(),
            last_row: Vec::new(),
            matching: FxHashMap::default(),
            state: State::default(),
            retry_depth: 0,
            is_uniform: false,
            is_impossible: false,
            drawing: 0,
            forecasting: 0,
            wasted: 0,
            mode: Mode::Plain,
            sizes: SizeLog::default(),
            stop,
            next_poll: POLL_WORK,
            is_stopped: false,
        }
    }

    fn step(&mut self, step: &'f Step, rest: &'f [Step]) -> Result<()> {
        self.step = step;
        self.drawing += 1;
        self.poll_if_due()?;
        self.layout.join_next(step.joined);
        if !self.format.floors.is_empty() && matches!(step.shape(), Shape::Block | Shape::Loop { .. }) {
            return self.leaving_to_rest(step, rest);
        }
        step.construct.operations().generate(self, rest)
    }

    /// Fails once the caller has said to stop, and from then on.
    pub fn poll(&mut self) -> Result<()> {
        self.is_stopped = self.is_stopped || (self.stop)();
        self.next_poll = self.work() + POLL_WORK;
        if self.is_stopped { Err(self.stuck("generating was stopped")) } else { Ok(()) }
    }

    pub fn poll_if_due(&mut self) -> Result<()> {
        if self.is_stopped || self.work() >= self.next_poll { self.poll() } else { Ok(()) }
    }

    pub fn extent(&self, extent: &Extent) -> Result<(i128, usize)> {
        let (first, count) = extent.resolve(&self.env).map_err(|error| self.stuck(error))?;
        self.check_room(count)?;
        Ok((first, count))
    }

    pub fn check_room(&self, values: usize) -> Result<()> {
        let fits =
            values as i128 <= self.quotas[0].left(false) && self.layout.text.len() <= limits::CASE_BYTES;
        if fits { Ok(()) } else { Err(self.stuck(limits::case_too_large())) }
    }

    pub fn spend(&mut self, values: usize) -> Result<()> {
        self.check_room(values)?;
        self.quotas[0].spent += values as i128;
        self.drawing += values;
        self.poll_if_due()
    }

    /// The part of a domain that the draw's cap on this variable allows, but at least `room` values.
    pub fn within_cap(&self, var: VarId, domain: Domain, room: usize) -> Domain {
        match self.draw.caps.cap_of(self.format.vars[var.0].first_of_name) {
            i128::MAX => domain,
            cap => Some(domain.within(domain.hull().near_zero(cap.max(room as i128))))
                .filter(|part| !part.is_empty() && (part.sieve().is_none() || part.count() >= room as i128))
                .unwrap_or(domain),
        }
    }

    pub fn name(&self, var: VarId) -> &str {
        &self.format.vars[var.0].name
    }
}
