//! Where one attempt at a case stands: what is written so far, and the room and the effort that are left.

use smallvec::{SmallVec, smallvec};

use super::effort::Effort;
use super::quota::Quota;
use super::sampler::Sampler;
use super::shortfall::SizeLog;
use super::steering::Steering;
use super::tuning::{ROOM, WASTE};
use crate::format::ast::{Ast, Extent, Scalar, Step};
use crate::format::error::Diagnostic;
use crate::format::expr::{Checkpoint, Env, VarId};
use crate::format::forecast::{Forecaster, Running, Sizes, VarBounds};
use crate::format::layout::Layout;
use crate::format::limits;
use crate::format::values::Domain;
use crate::model::Interval;

pub struct Generator<'f> {
    pub ast: &'f Ast,
    /// The step being generated, which an error points at.
    pub step: &'f Step,
    pub sampler: Sampler<'f>,
    pub env: Env<'f>,
    /// What is known of the variables that have no value yet.
    pub var_bounds: Vec<VarBounds>,
    pub layout: Layout<'f>,
    pub tests: Option<u64>,
    /// The first is for the size of the case, and the others are for the `sum` lines.
    pub quotas: SmallVec<[Quota; 2]>,
    pub steering: Steering,
    pub retries: Retries<'f>,
    pub effort: Effort<'f>,
    pub sizes: SizeLog,
}

/// What decides how often, and in what way, a failed step is drawn again.
pub struct Retries<'f> {
    pub mode: Mode,
    /// How many retries are under way.
    pub depth: u32,
    /// Whether the forecast rules the whole format out, so that only the reason is left to find.
    pub is_impossible: bool,
    /// Finds out whether the format has any valid case. Gives `None` if it was told to stop.
    pub has_example: &'f dyn Fn() -> Option<bool>,
}

impl<'f> Generator<'f> {
    pub fn new(ast: &'f Ast, sampler: Sampler<'f>, retries: Retries<'f>, effort: Effort<'f>) -> Self {
        let mut quotas = smallvec![Quota::UNLIMITED; ast.sums + 1];
        quotas[0] = Quota { spent: 0, ceiling: limits::CASE_VALUES as i128, share: ROOM, floor: i128::MIN };
        Self {
            ast,
            step: &ast.body[0],
            sampler,
            env: Env::new(&ast.vars),
            var_bounds: vec![VarBounds::of(Interval::ANY); ast.vars.len()],
            layout: Layout::new(&ast.words),
            tests: None,
            quotas,
            steering: Steering::default(),
            retries,
            effort,
            sizes: SizeLog::default(),
        }
    }

    /// Fails once the caller has said to stop, and from then on.
    pub fn poll(&mut self) -> Result<()> {
        if self.effort.poll() { Err(self.stuck("generating was stopped")) } else { Ok(()) }
    }

    pub fn poll_if_due(&mut self) -> Result<()> {
        if self.effort.is_poll_due() { self.poll() } else { Ok(()) }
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

    /// Counts so many values of the input against the room that a case has.
    pub fn spend(&mut self, values: usize) -> Result<()> {
        self.check_room(values)?;
        self.quotas[0].spent += values as i128;
        self.effort.drawing += values;
        self.poll_if_due()
    }

    pub fn name(&self, var: VarId) -> &str {
        &self.ast.vars[var.0].name
    }

    pub fn mark(&self) -> Mark {
        Mark {
            written: self.layout.text.len(),
            state: self.env.checkpoint(),
            quotas: SmallVec::from_slice(&self.quotas),
            tests: self.tests,
            sizes: self.sizes.kept.len(),
            work: self.effort.work(),
        }
    }

    pub fn rewind(&mut self, mark: &Mark) {
        self.effort.wasted += self.effort.work() - mark.work + 10;
        self.layout.text.truncate(mark.written);
        self.env.roll_back(mark.state);
        self.sizes.kept.truncate(mark.sizes);
        (self.quotas, self.tests) = (mark.quotas.clone(), mark.tests);
    }

    pub fn has_given_up(&self) -> bool {
        let kept = if self.retries.is_impossible { 0 } else { self.quotas[0].spent.min(10 * WASTE as i128) };
        self.effort.is_stopped
            || self.effort.wasted > WASTE + 100 * kept as usize + self.steering.forgiven.min(100 * WASTE)
    }

    pub fn stuck(&self, why: impl std::fmt::Display) -> Box<Stuck> {
        let message = format!("this line cannot be satisfied: {why}{}", self.env.describe(&self.step.uses));
        Box::new(Stuck { diagnostic: Diagnostic::new(self.step.span.clone(), message), needs: Vec::new() })
    }

    pub fn forecaster(&mut self, unknown: VarId, sizes: Sizes) -> Forecaster<'_> {
        let Self { ast, env, sampler: Sampler { draw, .. }, var_bounds, effort, steering, .. } = self;
        let (running, work) = (Running::within(&steering.corridors), &mut effort.forecasting);
        Forecaster { running, ast, env, draw, sizes, unknown, var_bounds, assumed: [None; 2], work }
    }

    /// What a variable may be here, after `--set`. Never empty.
    pub fn domain(&self, var: VarId, scalar: &Scalar) -> Result<Domain> {
        let domain = scalar.domain(&self.env).map_err(|error| self.stuck(error))?;
        if domain.is_empty() {
            return Err(self.stuck(format!("the range of `{}` is empty", self.name(var))));
        }
        let Some(narrowed) = self.ast.vars[var.0].narrowed else { return Ok(domain) };
        Some(domain.within(narrowed)).filter(|left| !left.is_empty()).ok_or_else(|| {
            let allowed = self.layout.show_all(&domain, scalar.notation);
            self.stuck(format!("--set leaves no value of `{}`, which must be in {allowed}", self.name(var)))
        })
    }
}

pub type Result<T, E = Box<Stuck>> = std::result::Result<T, E>;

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

/// A step that could not be satisfied.
pub struct Stuck {
    pub diagnostic: Diagnostic,
    /// The variables whose values may have caused it.
    pub needs: Vec<VarId>,
}

pub struct Mark {
    written: usize,
    state: Checkpoint,
    quotas: SmallVec<[Quota; 2]>,
    tests: Option<u64>,
    sizes: usize,
    work: usize,
}
