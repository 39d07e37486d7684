//! Makes one case in as many attempts as it takes: as drawn, then with more care, then smaller.

use std::sync::OnceLock;

use super::effort::Effort;
use super::generator::{Generator, Mode, Result, Retries};
use super::sampler::Sampler;
use super::shares::Shares;
use super::shortfall::{Shortfall, SizeLog};
use super::steps;
use super::tuning::{EXAMPLE_WORK, GROWTH, SMALL_AIM};
use crate::format::ast::Ast;
use crate::format::draw::{Bounds, Draw, Values};
use crate::format::error::Diagnostic;
use crate::format::expr::VarId;
use crate::format::forecast::{self, Sizes};
use crate::format::read;
use crate::model::{Case, CaseIndex, CaseRng, Seed, Size};

pub struct Generated {
    pub case: Case,
    /// For a case that was to sit on the upper bounds and does not, which size fell short and how far.
    pub shortfall: Option<String>,
}

/// What is learnt about a format by generating from fixed seeds. It is the same for every case.
#[derive(Clone, Debug, Default)]
pub struct Learnt {
    /// A small valid case, or why none was found.
    example: OnceLock<Result<Case, Diagnostic>>,
    /// Whether its sums are met only by `Mode::Careful`.
    needs_care: OnceLock<bool>,
    /// How its sizes share their room, if they compete.
    shares: OnceLock<Option<Shares>>,
}

pub struct Attempts<'f> {
    ast: &'f Ast,
    learnt: &'f Learnt,
    stop: &'f dyn Fn() -> bool,
    is_stopped: bool,
    work: usize,
    /// The sizes of the latest attempt.
    sizes: SizeLog,
}

impl<'f> Attempts<'f> {
    pub fn new(ast: &'f Ast, learnt: &'f Learnt, stop: &'f dyn Fn() -> bool) -> Self {
        Self { ast, learnt, stop, is_stopped: false, work: 0, sizes: SizeLog::default() }
    }

    /// Returns `None` if it was told to stop.
    pub fn generate(mut self, rng: &mut CaseRng, draw: Draw) -> Option<Result<Generated, Diagnostic>> {
        let mode = if self.needs_care()? { Mode::Careful } else { Mode::Plain };
        let shares = if Shares::concern(&draw) { self.shares(mode)?.as_ref() } else { None };
        let draw = shares.map_or(draw, |shares| shares.apply(rng, draw));
        self.sizes = SizeLog::new(draw.extreme().is_some());
        let case = match self.attempt(rng, draw, mode) {
            Ok(case) => case,
            Err(_) => match self.example()? {
                Ok(example) => self
                    .attempt(rng, draw.kept_small(), mode)
                    .or_else(|_| self.attempt(rng, Draw::smallest(draw.cap), mode))
                    .unwrap_or_else(|_| example.clone()),
                Err(impossible) => return Some(Err(impossible.clone())),
            },
        };
        let (case, shortfall) = self.regrow(rng, draw, case);
        let shortfall = shortfall.map(|it| it.describe(self.ast)).or_else(|| self.sizes.crowding(self.ast));
        (!self.is_stopped).then_some(Ok(Generated { case, shortfall }))
    }

    fn attempt(&mut self, rng: &mut CaseRng, draw: Draw, mode: Mode) -> Result<Case, Diagnostic> {
        let Self { ast, learnt, stop, .. } = *self;
        let has_example = || Attempts::new(ast, learnt, stop).example().map(Result::is_ok);

        let retries = Retries { mode, depth: 0, is_impossible: false, has_example: &has_example };
        let mut generator =
            Generator::new(ast, Sampler::new(&ast.vars, rng, draw), retries, Effort::new(stop));
        generator.effort.is_stopped = self.is_stopped;
        generator.sizes = std::mem::take(&mut self.sizes);
        generator.sizes.kept.clear();

        generator.retries.is_impossible =
            forecast::walk(&mut generator.forecaster(VarId(0), Sizes::Any), &ast.body).is_none();
        generator.sampler.change_styles();
        let outcome = steps::block(&mut generator, &ast.body);
        self.work += generator.effort.work();
        self.is_stopped = generator.effort.is_stopped;
        let (text, tests) = (generator.layout.text, generator.tests.unwrap_or(1));
        self.sizes = generator.sizes;
        outcome.map_err(|stuck| stuck.diagnostic)?;
        match &ast.ambiguity {
            Some(span) if !read::read(ast, &text, false).is_ok_and(|reading| reading.text == text) => {
                Err(Diagnostic::new(span.clone(), "what this line writes cannot be read back")
                    .hint("start each alternative with a word of its own"))
            }
            _ => Ok(Case { input: text.into_bytes(), tests }),
        }
    }

    /// Where retries have left a size far below its aim, raises it step by step while cases succeed.
    fn regrow(&mut self, rng: &mut CaseRng, draw: Draw, mut case: Case) -> (Case, Option<Shortfall>) {
        let Some(mut short) = self.sizes.shortfall() else { return (case, None) };
        let (before, mut factor) = (short.reached, GROWTH);
        while factor > 1 && short.aim > SMALL_AIM && short.aim / GROWTH >= before && short.reached < short.aim
        {
            let limit = short.reached.max(1).saturating_mul(factor).min(short.aim);
            let grown = self.attempt(rng, draw, Mode::Limited { step: short.source.start, limit });
            match (grown, self.sizes.largest(short.source)) {
                (Ok(grown), Some(reached)) if reached >= limit - limit / 10 && reached > short.reached => {
                    (case, short.reached) = (grown, reached);
                }
                _ if short.reached == before => break,
                _ => factor /= 2,
            }
        }
        (case, short.is_notable().then_some(short))
    }

    /// A small valid case, or why there seems to be none. Returns `None` if it was told to stop.
    pub fn example(&mut self) -> Option<&'f Result<Case, Diagnostic>> {
        self.learn(&self.learnt.example, |attempts| {
            let mut rng = Seed(0).stream(CaseIndex(0));
            let smallest = Draw::smallest(Size::AtMost(10));
            let simplest = Draw { bounds: Bounds::Lower, values: Values::Simplest, ..smallest };
            let first = attempts.attempt(&mut rng, smallest, Mode::Example);
            [simplest, Draw::grown_fully(10), Draw::grown_fully(1000)].into_iter().fold(
                first,
                |found, draw| {
                    found.or_else(|error| match attempts.work < EXAMPLE_WORK {
                        true => attempts.attempt(&mut rng, draw, Mode::Example).or(Err(error)),
                        false => Err(error),
                    })
                },
            )
        })
    }

    /// Tries one small case of a format with sums, so that not every case has to fail first.
    fn needs_care(&mut self) -> Option<bool> {
        let needs_care = self.learn(&self.learnt.needs_care, |attempts| {
            let (ast, mut rng) = (attempts.ast, Seed(0).stream(CaseIndex(0)));
            let mut succeeds = |mode| attempts.attempt(&mut rng, Draw::grown_fully(10), mode).is_ok();
            ast.sums > 0 && is_small(ast) && !succeeds(Mode::Plain) && succeeds(Mode::Careful)
        });
        needs_care.copied()
    }

    fn shares(&mut self, mode: Mode) -> Option<&'f Option<Shares>> {
        self.learn(&self.learnt.shares, |attempts| {
            let (ast, mut rng) = (attempts.ast, Seed(0).stream(CaseIndex(0)));
            Shares::find(ast, |caps| {
                let draw = Draw::within(caps, Bounds::Cap, Values::Uniform, 1);
                read::magnitudes_of(ast, &attempts.attempt(&mut rng, draw, mode).ok()?.input)
            })
        })
    }

    /// Fills `cell` if it is empty. A search that was stopped proves nothing, and is not kept.
    fn learn<T>(&mut self, cell: &'f OnceLock<T>, find: impl FnOnce(&mut Self) -> T) -> Option<&'f T> {
        if cell.get().is_none() && !self.is_stopped {
            let mut own = Self::new(self.ast, self.learnt, self.stop);
            let found = find(&mut own);
            self.is_stopped = own.is_stopped;
            if !self.is_stopped {
                cell.get_or_init(|| found);
            }
        }
        cell.get().filter(|_| !self.is_stopped)
    }
}

/// Whether the format allows a case that costs little to try.
fn is_small(ast: &Ast) -> bool {
    forecast::whole(ast, Size::Max, Sizes::Any).is_some_and(|estimate| estimate.totals[0].lo < 10_000)
}
