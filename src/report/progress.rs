//! A progress bar on a terminal, and a quiet line now and then in a log.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use console::Term;
use indicatif::{
    HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle, TermLike, WeakProgressBar,
};

use super::listing::{fit, height, listing_within};
use super::narrow_terminal::NarrowTerminal;
use super::terminal;
use crate::model::{Bytes, Phase, Progress, Waiting};
use crate::sync::lock;
use crate::text::{counted, one_line, printable};

const TICK: Duration = Duration::from_millis(100);
/// Longer than the usual time limit, so that a run which keeps to it is not remarked on.
const STALL: Duration = Duration::from_secs(5);
const LOG_PERIOD: Duration = Duration::from_secs(30);
/// Somebody who has seen the verdict is waiting for the input.
const LOG_PERIOD_OF_SHRINKING: Duration = Duration::from_secs(3);
/// The rows in which a terminal shows the input while it shrinks.
const LIVE_INPUT_LINES: usize = 8;

/// The bar that is on the screen, if any, so that a remark from another thread can go above it.
static BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// From now on, says what the command waits for whenever that takes long.
pub fn watch_for_stalls() {
    let watch = || {
        let mut told = HashMap::new();
        loop {
            thread::sleep(STALL / 5);
            let Some((what, time)) = Waiting::longest().filter(|(_, time)| *time >= STALL) else { continue };
            if told.get(&what).is_some_and(|when: &Instant| when.elapsed() < LOG_PERIOD) {
                continue;
            }
            let tell = || {
                terminal::remark(&format!("waiting for {} ({} s so far)", one_line(&what), time.as_secs()))
            };
            match lock(&BAR).as_ref().and_then(WeakProgressBar::upgrade) {
                Some(bar) => bar.suspend(tell),
                None => tell(),
            }
            told.insert(what, Instant::now());
        }
    };
    // The command's own work does not depend on this thread.
    thread::Builder::new().spawn(watch).ok();
}

pub struct ProgressLine {
    problem: String,
    shown: Mutex<Shown>,
}

struct Shown {
    /// Absent in a log, and while nothing is under way.
    bar: Option<ProgressBar>,
    noun: &'static str,
    logged: Instant,
    /// That of the smallest input so far, while one is being shrunk.
    size: Option<Bytes>,
}

impl ProgressLine {
    pub fn new(problem: &str) -> Self {
        Self {
            problem: printable(problem),
            shown: Mutex::new(Shown { bar: None, noun: "case", logged: Instant::now(), size: None }),
        }
    }

    pub fn begin(&self, phase: Phase) {
        const CASES: &str = "{prefix} [{share}] {human_pos} cases, {rate} a second";
        let is_of_runs = matches!(phase, Phase::Shrinking(_) | Phase::Testing { .. });
        let mut shown = lock(&self.shown);
        (shown.noun, shown.size) = (if is_of_runs { "run" } else { "case" }, None);
        drop(shown);
        match phase {
            Phase::Building => self.show("{spinner} {prefix}: building", None, None),
            Phase::Validating { tests } => {
                self.show("{spinner} {prefix}: validating {pos} of {len} tests", Some(tests), None)
            }
            Phase::Testing { runs } => {
                self.show("{prefix} [{share}] running the submissions on the tests", Some(runs), None)
            }
            Phase::Guessing => {
                self.show("{spinner} {prefix}: guessing the format from the tests", None, None)
            }
            Phase::CheckingReference => {
                self.show("{spinner} {prefix}: the outputs differ; checking the reference", None, None)
            }
            Phase::Auditing(what) => self.show(&format!("{{spinner}} {{prefix}}: trying {what}"), None, None),
            Phase::Explaining => self.show("{spinner} looking for the cause", None, None),
            Phase::Generating { cases, time } => self.show(CASES, cases, time),
            Phase::Replaying { cases } => {
                self.show("{spinner} {prefix}: replaying {human_pos} of {human_len}", Some(cases), None)
            }
            Phase::UpperBounds { cases } => {
                self.show("{spinner} {prefix}: on the upper bounds, {pos} of {len}", Some(cases), None)
            }
            Phase::Choosing { time } => {
                self.show("{prefix} [{share}] choosing among {human_pos} inputs", None, Some(time))
            }
            Phase::Answering { tests } => {
                self.show("{prefix} [{share}] answering {pos} of {len} tests", Some(tests), None)
            }
            Phase::Shrinking(verdict) => {
                lock(&self.shown).logged = Instant::now();
                let state =
                    "{msg}{spinner} shrinking the VERDICT, {human_pos} runs (Ctrl-C keeps this input)";
                self.show(&state.replace("VERDICT", &verdict.words()), None, None);
            }
        }
    }

    pub fn advance(&self, done: u64) {
        let mut shown = lock(&self.shown);
        if let Some(bar) = &shown.bar {
            bar.set_position(done);
        } else if shown.logged.elapsed() > shown.size.map_or(LOG_PERIOD, |_| LOG_PERIOD_OF_SHRINKING) {
            shown.logged = Instant::now();
            let done = counted(done, shown.noun);
            terminal::remark(&match shown.size {
                Some(size) => format!("  shrinking: {size} after {done}"),
                None => format!("{}: {done} so far", self.problem),
            });
        }
    }

    /// Shows the smallest input so far above the bar.
    pub fn shrunk_to(&self, input: &[u8], detail: &str) {
        let (mut shown, size) = (lock(&self.shown), Bytes(input.len() as u64));
        shown.size = Some(size);
        if let Some(bar) = &shown.bar {
            let width = usize::from(NarrowTerminal::new(Term::stderr()).width()).max(20);
            let detail = fit(detail.lines().next().unwrap_or_default().as_bytes(), width - 2);
            // Laying out a long input for each step would take longer than the step.
            let start = &input[..input.len().min(LIVE_INPUT_LINES * 4 * width)];
            let start = if start.len() < input.len() { &[start, "…".as_bytes()].concat() } else { start };
            let rows = LIVE_INPUT_LINES.min(height().saturating_sub(6)).max(4);
            bar.set_message(format!(
                "  {detail}\nInput so far ({size})\n{}\n",
                listing_within(start, rows, width)
            ));
        }
    }

    /// Whether the reader of standard output sees the bar too.
    pub fn is_in_sight(&self) -> bool {
        lock(&self.shown).bar.is_some() && io::stdout().is_terminal()
    }

    /// Prints with the bar out of the way.
    pub fn aside(&self, print: impl FnOnce()) {
        match &lock(&self.shown).bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        lock(&self.shown).bar.take().iter().for_each(ProgressBar::finish_and_clear);
    }

    fn show(&self, template: &str, count: Option<u64>, time: Option<Duration>) {
        self.clear();
        let Some(style) = ProgressStyle::with_template(template).ok().filter(|_| is_live_terminal()) else {
            return;
        };
        let share = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            const WIDTH: usize = 24;
            let by_time = time.map_or(0.0, |time| state.elapsed().div_duration_f32(time));
            let filled = (by_time.max(state.fraction()).min(1.0) * WIDTH as f32) as usize;
            let _ = write!(out, "{:WIDTH$}", "=".repeat(filled));
        };
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
        };
        let terminal = Box::new(NarrowTerminal::new(Term::buffered_stderr()));
        let bar = ProgressBar::with_draw_target(count, ProgressDrawTarget::term_like_with_hz(terminal, 20));
        let bar = bar
            .with_style(style.with_key("share", share).with_key("rate", rate))
            .with_prefix(self.problem.clone());
        bar.enable_steady_tick(TICK);
        *lock(&BAR) = Some(bar.downgrade());
        lock(&self.shown).bar = Some(bar);
    }
}

/// A terminal that cannot move its cursor would show every state of the bar.
fn is_live_terminal() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|kind| kind != "dumb")
}

impl Progress for ProgressLine {
    fn begin(&self, phase: Phase) {
        ProgressLine::begin(self, phase);
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.clear();
    }
}
