//! Every small input in turn: ever more sizes, with ever more of the simplest values.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use super::explorer::{Explorer, after_head_start};
use crate::format::{Format, Listing, QuantityKind, Scope};
use crate::model::{CaseIndex, Error, Exploration, Shard};
use crate::search::{Feedback, Job, Record, Source};
use crate::sync::lock;

const SHARE: f64 = 2.0;
/// Where an input is only a few numbers, a sweep gets far.
const SHARE_FOR_LONE_NUMBERS: f64 = 10.0;
/// Each round lists scopes of up to so many steps, and the next allows three times as many.
const FIRST_STEPS: f64 = 30.0;
const MOST_STEPS: f64 = 3e7;
/// Steps that may give nothing new before a job moves on.
const STEPS_AT_A_TIME: usize = 2000;
const LARGEST_SIZE: u64 = 24;

pub struct Sweep<'a> {
    explorer: Explorer<'a>,
    /// Inputs are listed one after another, so the jobs take turns at it.
    rounds: Arc<Mutex<Rounds<'a>>>,
}

struct Rounds<'a> {
    format: &'a Format,
    shard: Shard,
    steps: f64,
    /// The size of the scope that was listed last in this round.
    size: u64,
    listing: Option<Listing<'a>>,
    /// The size and the steps of each scope so far. Two that agree in both are the same.
    scopes: Vec<(u64, f64)>,
    /// Each scope holds much of the ones before it.
    listed: FxHashSet<String>,
}

impl<'a> Sweep<'a> {
    pub fn new(explorer: Explorer<'a>) -> Self {
        let Explorer { format, shard, .. } = explorer;
        let rounds = Rounds {
            format,
            shard,
            steps: FIRST_STEPS,
            size: 0,
            listing: None,
            scopes: Vec::new(),
            listed: FxHashSet::default(),
        };
        Self { explorer, rounds: Arc::new(Mutex::new(rounds)) }
    }
}

impl<'a> Source<'a> for Sweep<'a> {
    fn share(&self, feedback: &Feedback) -> f64 {
        let is_finished = self.rounds.try_lock().is_ok_and(|rounds| rounds.is_finished());
        let has_sizes = feedback.quantities.iter().any(|quantity| quantity.kind != QuantityKind::Value);
        if is_finished {
            0.0
        } else {
            after_head_start(feedback, if has_sizes { SHARE } else { SHARE_FOR_LONE_NUMBERS })
        }
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        let rounds = Arc::clone(&self.rounds);
        self.explorer.small_job(Exploration::Sweep, positions, feedback, move |maker| {
            lock(&rounds).next(maker.caps.size)
        })
    }

    fn observe(&mut self, _: u64, record: &Record, feedback: &mut Feedback) -> Result<(), Error> {
        self.explorer.observe_small(record, feedback);
        Ok(())
    }
}

impl Rounds<'_> {
    /// The memory of what has been listed bounds it too.
    fn is_finished(&self) -> bool {
        self.steps > MOST_STEPS || self.listed.len() > 1 << 20
    }

    fn next(&mut self, largest_size: u64) -> Option<String> {
        for _ in 0..STEPS_AT_A_TIME {
            match self.listing.as_mut().and_then(Iterator::next) {
                Some(Some(input)) if self.listed.insert(input.clone()) => {
                    if self.shard.contains(CaseIndex(self.listed.len() as u64)) {
                        return Some(input);
                    }
                }
                Some(_) => {}
                None if self.is_finished() => break,
                None => self.start_next_scope(largest_size.min(LARGEST_SIZE)),
            }
        }
        None
    }

    /// The next size, with as many values as this round's steps allow.
    fn start_next_scope(&mut self, largest_size: u64) {
        self.size += 1;
        let (format, size) = (self.format, self.size);
        let steps = |width| format.listing_steps(Scope { size, width });
        if size > largest_size || steps(2) > self.steps {
            (self.steps, self.size) = (3.0 * self.steps, 0);
            return;
        }
        let (mut width, mut too_wide) = (2, self.steps as u64 + 1);
        while width + 1 < too_wide {
            let middle = width.midpoint(too_wide);
            *(if steps(middle) <= self.steps { &mut width } else { &mut too_wide }) = middle;
        }
        let steps = steps(width);
        // A format that has no larger sizes gives the scope of the size before.
        let is_same = |&(other, theirs): &(u64, f64)| {
            theirs == steps && (other == size || format.listing_steps(Scope { size: other, width }) == steps)
        };
        if !self.scopes.iter().any(is_same) {
            self.scopes.push((size, steps));
            self.listing = Some(format.list(Scope { size, width }));
        }
    }
}
