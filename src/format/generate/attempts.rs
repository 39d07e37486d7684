//! Makes one case in as many attempts as it takes: as drawn, then with more care, then smaller.

use std::sync::OnceLock;

use super::draw::{Bounds, Draw, Values};
use super::forecast::Sizes;
use super::shares::Shares;
use super::shortfall::{Shortfall, SizeLog};
use super::{Generator, Mode};
use crate::format::ast::VarId;
use crate::format::error::Diagnostic;
use crate::format::{Format, read};
use crate::model::{Case, CaseIndex, CaseRng, Seed, Size};

/// The search for an example tries no further draw after this much work.
const EXAMPLE_WORK: usize = 4_000_000;
/// A size that fell short is tried again at multiples of what it reached, by this factor.
const GROWTH: i128 = 4;
/// A size with no higher aim than this is left at what it reached.
const SMALL_AIM: i128 = 100;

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
    format: &'f Format,
    stop: &'f dyn Fn() -> bool,
    is_stopped: bool,
    work: usize,
    /// The sizes of the latest attempt.
    sizes: SizeLog,
}

impl<'f> Attempts<'f> {
    pub fn new(format: &'f Format, stop: &'f dyn Fn() -> bool) -> Self {
        Self { format, stop, is_stopped: false, work: 0, sizes: SizeLog::default() }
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
        let shortfall =
            shortfall.map(|it| it.describe(self.format)).or_else(|| self.sizes.crowding(self.format));
        (!self.is_stopped).then_some(Ok(Generated { case, shortfall }))
    }

    fn attempt(&mut self, rng: &mut CaseRng, draw: Draw, mode: Mode) -> Result<Case, Diagnostic> {
        let format = self.format;
        let mut generator = Generator::new(format, rng, draw, self.stop);
        (generator.mode, generator.is_stopped) = (mode, self.is_stopped);
        generator.sizes = std::mem::take(&mut self.sizes);
        generator.sizes.kept.clear();
        generator.is_impossible = generator.forecaster(VarId(0), Sizes::Any).walk(&format.body).is_none();
        generator.change_styles();
        let outcome = generator.block(&format.body);
        self.work += generator.work();
        self.is_stopped = generator.is_stopped;
        let (text, tests) = (generator.layout.text, generator.tests.unwrap_or(1));
        self.sizes = generator.sizes;
        outcome.map_err(|stuck| stuck.diagnostic)?;
        match &format.ambiguity {
            Some(span) if !read::read(format, &text, false).is_ok_and(|reading| reading.text == text) => {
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
        self.learn(&self.format.learnt.example, |attempts| {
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
        let needs_care = self.learn(&self.format.learnt.needs_care, |attempts| {
            let (format, mut rng) = (attempts.format, Seed(0).stream(CaseIndex(0)));
            let mut succeeds = |mode| attempts.attempt(&mut rng, Draw::grown_fully(10), mode).is_ok();
            format.sums > 0 && is_small(format) && !succeeds(Mode::Plain) && succeeds(Mode::Careful)
        });
        needs_care.copied()
    }

    fn shares(&mut self, mode: Mode) -> Option<&'f Option<Shares>> {
        self.learn(&self.format.learnt.shares, |attempts| {
            let (format, mut rng) = (attempts.format, Seed(0).stream(CaseIndex(0)));
            Shares::find(format, |caps| {
                let draw = Draw::within(caps, Bounds::Cap, Values::Uniform, 1);
                format.measure(&attempts.attempt(&mut rng, draw, mode).ok()?.input)
            })
        })
    }

    /// Fills `cell` if it is empty. A search that was stopped proves nothing, and is not kept.
    fn learn<T>(&mut self, cell: &'f OnceLock<T>, find: impl FnOnce(&mut Self) -> T) -> Option<&'f T> {
        if cell.get().is_none() && !self.is_stopped {
            let mut own = Self::new(self.format, self.stop);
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
fn is_small(format: &Format) -> bool {
    super::estimate(format, Size::Max, Sizes::Any).is_some_and(|estimate| estimate.totals[0].lo < 10_000)
}
