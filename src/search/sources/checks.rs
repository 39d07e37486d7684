//! Cases for the solution's other builds, which are too slow to see every case.
//!
//! The builds are asked for in the background once the first cases have found nothing, so they delay no easy find.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::explorer::{Explorer, after_head_start, judge_large, proposal};
use crate::format::Magnitudes;
use crate::judge::{Answer, AnswerFrom, Subject};
use crate::model::{CaseIndex, Error, Exploration, Origin, Shard};
use crate::search::{Feedback, Job, Record, Source};
use crate::vary::{Climber, Draws, Measure, Recipe, Template};

/// With no reference, the other sources find little but crashes.
pub const SHARE_ALONE: f64 = 40.0;
/// One source has the small cases, and one has each row of sizes.
pub const SOURCES: f64 = 1.0 + SIZES.len() as f64;
const SHARE_BESIDE_REFERENCE: f64 = 5.0;
/// Beside a reference the compilers wait for this part of the time, since comparing finds more than they do.
const WAIT_BESIDE_REFERENCE: (f64, Duration) = (0.3, Duration::from_secs(10));
/// The sizes of large cases, in turn. Each row has its own share, or one case of full size would take the time of all others.
const SIZES: [[u64; 4]; 2] = [[12, MEDIUM, 12, 300], [u64::MAX, u64::MAX, u64::MAX, 3000]];
const MEDIUM: u64 = 40;
/// Small cases go first, since on them a reference can show a finding to be harmless.
const SMALL_FIRST: u64 = 20;
const ITSELF: AnswerFrom = AnswerFrom::Known(Answer::Itself(None));

/// The builds of all the solutions.
#[derive(Clone)]
pub struct Builds {
    pub subjects: Vec<Arc<Subject>>,
    pub at_once: usize,
    pub has_reference: bool,
}

impl Builds {
    /// Keeps them going, and says whether the first of any solution is made, and whether all are.
    pub(super) fn advance(&self) -> (bool, bool) {
        let mut has_any = false;
        let has_all = self.subjects.iter().all(|subject| {
            let (ended, all) = subject.twins.advance(self.at_once);
            has_any |= ended > 0;
            ended == all
        });
        (has_any, has_all)
    }

    pub fn finish(&self) {
        self.subjects.iter().for_each(|subject| subject.twins.finish(self.at_once));
    }

    /// Within the reach of the reference, a finding is only worth a note, so the share soon fades.
    fn share(&self, feedback: &Feedback, is_within_reach: bool) -> f64 {
        let (part, at_most) = WAIT_BESIDE_REFERENCE;
        let share = match self.has_reference {
            true if !feedback.has_spent(part, at_most) => 0.0,
            true if !is_within_reach => SHARE_BESIDE_REFERENCE,
            true => {
                SHARE_BESIDE_REFERENCE / (1.0 + (feedback.small_checks as f64 / SMALL_FIRST as f64).powi(2))
            }
            false => after_head_start(feedback, SHARE_ALONE),
        };
        if share > 0.0 && self.advance().0 { share } else { 0.0 }
    }
}

/// The generator's numbered cases once more.
pub struct SmallChecks {
    builds: Builds,
    shard: Shard,
    count: u64,
    /// The cases that were proposed once all the builds were made.
    pub with_all_builds: u64,
}

impl SmallChecks {
    pub fn new(builds: Builds, shard: Shard, count: u64) -> Self {
        Self { builds, shard, count, with_all_builds: 0 }
    }
}

impl<'a> Source<'a> for SmallChecks {
    fn count(&self) -> u64 {
        self.count
    }

    fn share(&self, feedback: &Feedback) -> f64 {
        self.builds.share(feedback, !feedback.has_unanswered)
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let indexes: Vec<CaseIndex> = positions.map(|position| self.shard.case(position)).collect();
        self.with_all_builds += if self.builds.advance().1 { indexes.len() as u64 } else { 0 };
        Box::new(move |worker| {
            // They have passed before, but not in these builds.
            worker.passed = None;
            let mut results = worker.judge_generated(&indexes, &ITSELF);
            for record in results.iter_mut().flatten() {
                record.origin = Origin::Explored { source: Exploration::Checks, shape: String::new() };
            }
            results
        })
    }

    fn observe(&mut self, _: u64, _: &Record, feedback: &mut Feedback) -> Result<(), Error> {
        feedback.small_checks += 1;
        Ok(())
    }
}

/// The cases with the most extreme answers, the classic worst cases, and random patterns.
pub struct LargeChecks<'a> {
    builds: Builds,
    explorer: Explorer<'a>,
    sizes: [u64; 4],
    count: u64,
    /// It is told no costs, and so only goes through its fresh templates.
    templates: Climber,
    taken: Vec<Template>,
}

impl<'a> LargeChecks<'a> {
    /// One for each row of sizes.
    pub fn all(builds: &Builds, explorer: Explorer<'a>, count: u64) -> [Self; 2] {
        SIZES.map(|sizes| {
            let templates =
                Climber::new(Measure::Time, Draws { classic: Recipe::CLASSICS, random: 0, later: 1.0 });
            Self { builds: builds.clone(), explorer, sizes, count, templates, taken: Vec::new() }
        })
    }
}

impl<'a> Source<'a> for LargeChecks<'a> {
    fn count(&self) -> u64 {
        self.count
    }

    fn share(&self, feedback: &Feedback) -> f64 {
        let is_due = feedback.small_checks >= SMALL_FIRST || !self.builds.has_reference;
        if is_due { self.builds.share(feedback, feedback.reach == u64::MAX) } else { 0.0 }
    }

    fn largest_batch(&self) -> u64 {
        1
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        let (format, position) = (self.explorer.format, positions.start);
        let rng = &mut self.explorer.stream(Exploration::Checks, position);
        let mut caps = Magnitudes::UNLIMITED;
        caps.size = self.sizes[position as usize % self.sizes.len()].min(self.explorer.largest_size);
        let extreme = feedback.extremes.iter().flatten().find(|it| !self.taken.contains(it));
        let template = match position % 3 {
            2 if let Some(&extreme) = extreme => {
                self.taken.push(extreme);
                extreme
            }
            1 => Template::plain(rng),
            _ => self.templates.propose(rng).template().unwrap_or_else(|| Template::plain(rng)),
        };
        let (defers_limits, too_slow) = (feedback.defers_limits, feedback.too_slow.clone());
        // A solution that is too slow at full size may still overflow at a lesser one.
        if feedback.open.iter().all(|solution| too_slow.contains(solution)) {
            caps.size = caps.size.min(MEDIUM);
        }
        Box::new(move |worker| {
            let settings = worker.settings;
            let (case, shape) = match template.fill(format, caps, &|| settings.should_stop()) {
                Ok(filled) => filled,
                Err(error) => return vec![Err(error.into())],
            };
            let mut proposal = proposal(Exploration::Checks, case, ITSELF);
            proposal.origin = Origin::Explored { source: Exploration::Checks, shape };
            worker.solutions.retain(|solution| !too_slow.contains(solution) || caps.size <= MEDIUM);
            vec![judge_large(worker, proposal, defers_limits)]
        })
    }
}
