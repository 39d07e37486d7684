//! Hunts for an input that makes a solution slow.
//!
//! A large case costs too much to try many. So recipes are first tried at a middle size, where a
//! quadratic time already stands out: the classic worst cases, then random ones, and variations of
//! the slowest. The best go on to full size.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use rand::prelude::*;

use super::explorer::{Explorer, judge_large, proposal};
use super::upper_bounds::{LARGE_PATIENCE, large_answer, large_share};
use crate::format::{Bounds, Draw, Format, GenerateError, Magnitudes, QuantityId, QuantityKind, Values};
use crate::judge::{Answer, Attempt};
use crate::model::{Case, CaseIndex, Error, Exploration, Origin, Seed};
use crate::search::{Feedback, Job, Record, Source};
use crate::vary::Recipe;

const SHARE: f64 = 14.0;
/// The size of trials doubles from the first until a solution takes this long, or an input has
/// about this many bytes, or this size.
const FIRST_SIZE: u64 = 64;
const SETTLED_TIME: Duration = Duration::from_millis(8);
const TRIAL_BYTES: usize = 30_000;
const LARGEST_TRIAL: u64 = 4096;
/// The first classics are so many times larger, where the solution is fast. Reading the input would hide its work.
const LARGER: u32 = 4;
/// A trial that takes this long has shown what it can, and is stopped.
const TRIAL_TIME: Duration = Duration::from_millis(150);
/// Trials before one that does not stand out goes on to full size.
const FIRST_TRIALS: usize = Recipe::CLASSICS + 10;
/// A trial stands out if it takes this many times as long as most.
const STANDS_OUT: u32 = 3;
const FADING_TRIALS: f64 = 300.0;
const SHORT_INPUT: usize = 2000;
const MOST_KEPT: usize = 64;

pub struct Slow<'a> {
    explorer: Explorer<'a>,
    trial_size: u64,
    /// Whether the size of trials has been found, and how many classic recipes have been handed out since.
    is_settled: bool,
    /// Whether the solution was still fast at that size.
    is_fast: bool,
    classics: usize,
    /// The slowest trials, the slowest first.
    best: Vec<Trial>,
    trials: usize,
    stopped_trials: usize,
    longest_input: usize,
    /// The time spent on trials, and at full size.
    spent: [Duration; 2],
    /// Each case that has not been observed yet, by its position, and whether it is of full size.
    pending: VecDeque<(u64, Trial, bool)>,
}

/// All that decides an input but its size.
#[derive(Clone, Copy)]
struct Trial {
    seed: Seed,
    values: Values,
    /// The trials that find the size have none.
    recipe: Option<Recipe>,
    /// Whether the later sizes are half of the first. A pattern or a window as long as the whole fits in one place only.
    is_halved: bool,
    /// How many times the usual size it has. Its time is divided by that.
    scale: u32,
    cpu: Duration,
    has_grown: bool,
}

impl Trial {
    fn draw(
        &self,
        format: &Format,
        mut caps: Magnitudes,
        sizes: &[QuantityId],
        stop: &dyn Fn() -> bool,
    ) -> Result<Case, GenerateError> {
        let within = |caps| {
            let draw = Draw::within(caps, Bounds::Cap, self.values, 1);
            Ok(format.generate_until(&mut self.seed.stream(CaseIndex(0)), &draw, stop)?.case)
        };
        let whole = within(caps)?;
        let Some(found) = self.is_halved.then(|| format.measure(&whole.input)).flatten() else {
            return Ok(whole);
        };
        sizes[1..].iter().for_each(|&later| caps.set(later, found.get(sizes[0]).div_ceil(2)));
        within(caps)
    }
}

impl<'a> Slow<'a> {
    pub fn new(explorer: Explorer<'a>) -> Self {
        let (best, pending) = (Vec::new(), VecDeque::new());
        Self {
            explorer,
            trial_size: FIRST_SIZE,
            is_settled: false,
            is_fast: false,
            classics: 0,
            best,
            trials: 0,
            stopped_trials: 0,
            longest_input: 0,
            spent: [Duration::ZERO; 2],
            pending,
        }
    }

    /// The next case, and whether it is of full size.
    fn choose(&mut self, position: u64, has_later_sizes: bool) -> (Trial, bool) {
        let usual = self.best.get(self.best.len() / 2).map_or(Duration::MAX, |trial| trial.cpu);
        if !self.pending.iter().any(|case| case.2)
            && let Some(slowest) = self.best.iter_mut().find(|trial| !trial.has_grown)
        {
            let stands_out = slowest.cpu / STANDS_OUT > usual || slowest.cpu * slowest.scale >= TRIAL_TIME;
            let is_due = self.trials >= FIRST_TRIALS && self.spent[1] <= self.spent[0] / 2;
            if is_due || (stands_out && self.spent[1] <= 3 * self.spent[0]) {
                slowest.has_grown = true;
                return (*slowest, true);
            }
        }
        let rng = &mut self.explorer.stream(Exploration::Slow, position);
        let first_classics = if has_later_sizes { 2 * Recipe::CLASSICS } else { Recipe::CLASSICS };
        let is_halved = match self.classics < first_classics {
            true => self.classics >= Recipe::CLASSICS,
            false => has_later_sizes && rng.random_bool(0.3),
        };
        let scale =
            if self.is_settled && self.is_fast && self.classics < first_classics { LARGER } else { 1 };
        let (values, recipe) = if !self.is_settled {
            (Values::Uniform, None)
        } else if self.classics < first_classics || rng.random_bool(0.1) {
            self.classics += 1;
            (Values::Highest, Some(Recipe::classic(self.classics - 1, rng)))
        } else {
            (
                [Values::Uniform, Values::Uniform, Values::Highest, Values::Any][rng.random_range(0..4)],
                Some(Recipe::random(rng)),
            )
        };
        let fresh = Trial {
            seed: Seed(rng.random()),
            values,
            recipe,
            is_halved,
            scale,
            cpu: Duration::ZERO,
            has_grown: false,
        };
        match self.best.get(rng.random_range(0..8)).filter(|_| self.trials >= FIRST_TRIALS) {
            Some(parent) if rng.random_bool(0.35) => (
                Trial { recipe: parent.recipe.map(|recipe| recipe.varied(rng)), has_grown: false, ..*parent },
                false,
            ),
            _ => (fresh, false),
        }
    }
}

impl<'a> Source<'a> for Slow<'a> {
    fn share(&self, feedback: &Feedback) -> f64 {
        // Where every input is short, the other sources try the same inputs, and with an answer.
        let is_short = self.trials >= FIRST_TRIALS && self.longest_input < SHORT_INPUT;
        // Each further trial is less likely to be the first that is slow.
        let fading = 1.0 + self.trials as f64 / FADING_TRIALS;
        large_share(feedback, SHARE / fading / if is_short { 5.0 } else { 1.0 })
    }

    fn largest_batch(&self) -> u64 {
        1
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        self.pending.retain(|case| case.0 < positions.start);
        let sizes = feedback.quantities.iter().filter(|quantity| quantity.kind == QuantityKind::Size);
        let sizes: Vec<_> = sizes.map(|size| size.id).collect();
        let (trial, is_full) = self.choose(positions.start, sizes.len() > 1);
        self.pending.push_back((positions.start, trial, is_full));
        let (format, mut caps) = (self.explorer.format, Magnitudes::UNLIMITED);
        caps.size = self.explorer.largest_size.min(if is_full {
            u64::MAX
        } else {
            self.trial_size * u64::from(trial.scale)
        });
        let edges = feedback.quantities.iter().filter(|quantity| quantity.kind == QuantityKind::Edges);
        edges.for_each(|edges| caps.set(edges.id, caps.size.saturating_mul(2)));
        let (defers_limits, too_slow) = (feedback.defers_limits, feedback.too_slow.clone());
        let trial_time = TRIAL_TIME + 2 * feedback.solution_start_up();
        let answer_from = large_answer(feedback, Answer::OwnOutput);
        let patience = if is_full {
            feedback.patience(LARGE_PATIENCE)
        } else {
            Some(trial_time + 2 * feedback.start_up())
        };
        Box::new(move |worker| {
            let settings = worker.settings;
            let drawn = match trial.draw(format, caps, &sizes, &|| settings.should_stop()) {
                Ok(case) => case,
                Err(error) => return vec![Err(error.into())],
            };
            let restyled = str::from_utf8(&drawn.input)
                .ok()
                .and_then(|input| format.restyle(input, trial.recipe.as_ref()?, &caps));
            let (input, shape) =
                restyled.map_or((drawn.input, String::new()), |(text, shape)| (text.into_bytes(), shape));
            let mut proposal = proposal(Exploration::Slow, Case { input, tests: drawn.tests }, answer_from);
            proposal.origin = Origin::Explored { source: Exploration::Slow, shape };
            worker.solutions.retain(|solution| !too_slow.contains(solution));
            let is_cut_short = !is_full && trial_time < settings.limits.cpu;
            if is_cut_short {
                worker.settings = settings.with_time_limit(trial_time);
            }
            worker.wait_at_most(patience);
            let mut result = judge_large(worker, proposal, defers_limits).map(Record::needing_no_answer);
            result.iter_mut().filter(|_| is_cut_short).for_each(forgive_time_limits);
            vec![result]
        })
    }

    fn observe(&mut self, position: u64, record: &Record, feedback: &mut Feedback) -> Result<(), Error> {
        self.pending.retain(|case| case.0 >= position);
        let Some((_, trial, is_full)) = self.pending.pop_front() else { return Ok(()) };
        self.spent[usize::from(is_full)] += record.took;
        self.longest_input = self.longest_input.max(record.case.input.len());
        let Some(slowest) = record.evaluation.runs().max_by_key(|run| run.cpu).filter(|_| !is_full) else {
            return Ok(());
        };
        let cpu = slowest.cpu.saturating_sub(feedback.solution_start_up()) / trial.scale;
        if !self.is_settled {
            self.is_fast = cpu * LARGER < SETTLED_TIME;
            self.is_settled = cpu >= SETTLED_TIME
                || record.case.input.len() >= TRIAL_BYTES
                || self.trial_size >= LARGEST_TRIAL;
            self.trial_size *= if self.is_settled { 1 } else { 2 };
            if !slowest.ending.is_limit() {
                return Ok(());
            }
        }
        self.trials += 1;
        self.stopped_trials += usize::from(slowest.ending.is_limit());
        if self.stopped_trials >= 3 && 2 * self.stopped_trials > self.trials {
            // Where most are stopped, they cannot be told apart.
            (self.trial_size, self.trials, self.stopped_trials) =
                ((self.trial_size / 4).max(4), FIRST_TRIALS, 0);
        }
        let place = self.best.partition_point(|other| other.cpu >= cpu);
        self.best.insert(place, Trial { cpu, ..trial });
        self.best.truncate(MOST_KEPT);
        Ok(())
    }
}

/// A trial's own short limit is no verdict.
fn forgive_time_limits(record: &mut Record) {
    for (_, attempt) in &mut record.evaluation.attempts {
        if let Attempt::Failed(failure) = attempt
            && failure.is_slow()
        {
            *attempt = Attempt::Passed(failure.run.clone());
        }
    }
    record.is_deferred &= record.evaluation.has_failure();
}
