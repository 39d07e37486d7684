//! Shrinks a failing input. Passes only propose drafts; the driver here rewrites, validates,
//! caches, runs and accepts them, until no pass makes progress.

mod candidate;
mod dimension;
mod explore;
mod fingerprint;
mod graph;
mod passes;
mod queries;
mod random_walk;
mod search;
pub mod split;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::candidate::Candidate;
use self::fingerprint::fingerprint;
use self::passes::Pass;
pub use self::passes::{permuted, removal};
pub use crate::format::rewrite::draft::Draft;
use crate::format::{Format, read};

/// Past this many values, the passes that try pairs of changes would take too long.
const SMALL: usize = 200;
/// Past this many values, trying every single deletion would take too long.
const SWEPT: usize = 5000;
const TINY: usize = 40;
/// A fresh start that has not overtaken the best input after so many rounds seldom will.
const RESTART_ROUNDS: usize = 6;

/// Runs the programs on a candidate.
pub trait Oracle {
    /// Whether a valid input fails in the same way as the first.
    fn fails(&mut self, input: &str) -> Result<bool, Halt>;

    /// The input that has just failed is the smallest so far.
    fn keep(&mut self);

    /// Whether shrinking may go on. It is asked before each candidate, also one that is never run.
    fn proceed(&mut self, stage: Stage) -> Result<(), Halt>;

    /// Whether the failure may be that of a limit on queries.
    fn counts_queries(&self) -> bool {
        false
    }

    /// How many the latest input took, if it passed.
    fn queries(&self) -> Option<u64> {
        None
    }
}

/// Returned by the oracle to end the shrinking.
#[derive(Debug)]
pub struct Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Reducing,
    /// Trying edits that seldom succeed, on an input that is small already.
    Polishing,
}

/// Inputs that a problem suggests, given the best so far.
pub type Suggestions<'a> = &'a dyn Fn(&str) -> Box<dyn Iterator<Item = String>>;

struct Shrinker<'a> {
    format: &'a Format,
    oracle: &'a mut dyn Oracle,
    suggestions: Option<Suggestions<'a>>,
    /// The input being shrunk, which after a fresh start need not be the best.
    current: Rc<Candidate>,
    best: Rc<Candidate>,
    /// Hashes of the texts tried. One that comes again either passed, or has been shrunk already.
    seen: FxHashSet<u64>,
    /// The queries that a solution made on each of those that passed, where it makes any.
    queries: FxHashMap<u64, u64>,
    stage: Stage,
    /// No valid input has fewer values.
    fewest_values: usize,
}

/// Tells the oracle of each smaller failing input found.
pub fn shrink(
    format: &Format,
    input: &str,
    oracle: &mut dyn Oracle,
    suggestions: Option<Suggestions>,
) -> Result<(), Halt> {
    let Ok(reading) = read::read(format, input, true) else { return Ok(()) };
    let best = Rc::new(Candidate::new(reading));
    let (current, seen) = (Rc::clone(&best), FxHashSet::default());
    let (stage, fewest_values) = (Stage::Reducing, format.fewest_values());
    let mut shrinker = Shrinker {
        format,
        oracle,
        suggestions,
        current,
        best,
        seen,
        queries: FxHashMap::default(),
        stage,
        fewest_values,
    };
    shrinker.is_new(input);
    let outcome = shrinker.search();
    if shrinker.has_reached_least() { Ok(()) } else { outcome }
}

impl Shrinker<'_> {
    fn search(&mut self) -> Result<(), Halt> {
        let counts_queries = self.oracle.counts_queries();
        if counts_queries {
            self.try_templates()?;
        }
        self.reduce()?;
        // A problem's own suggestions can save most of the work on an input that stays large.
        while self.suggestions.is_some() && self.best.values() > SMALL && self.explore()? {}
        // Most other failures come out of this too short to be worth a climb.
        if counts_queries && self.current.values() <= TINY {
            self.minimise(false)?;
        }
        while counts_queries && self.climb()? {
            self.reduce()?;
        }
        self.minimise(true)?;
        while self.explore()?
            || (self.suggestions.is_none() && self.random_walk()?)
            || (self.best.values() <= SWEPT && self.run(passes::CLOSING)?.is_changed)
        {
            self.minimise(true)?;
        }
        Ok(())
    }

    /// Asks the oracle whether to go on, unless nothing smaller is left to find.
    fn proceed(&mut self, stage: Stage) -> Result<(), Halt> {
        if self.has_reached_least() { Err(Halt) } else { self.oracle.proceed(stage) }
    }

    fn has_reached_least(&self) -> bool {
        self.best.reading.is_least(self.fewest_values)
    }

    /// Deletes until that takes nothing more away.
    fn reduce(&mut self) -> Result<(), Halt> {
        while self.run(passes::DELETING)?.is_shorter {}
        Ok(())
    }

    /// Costlier passes run only once the cheaper ones have stopped making the input shorter.
    fn minimise(&mut self, polishes: bool) -> Result<(), Halt> {
        for _ in 0..if polishes { usize::MAX } else { RESTART_ROUNDS } {
            let before = self.current();
            let size = before.values();
            let tiers = [
                passes::DELETING,
                passes::LOWERING,
                passes::RESHAPING,
                if size <= SMALL { passes::PAIRING } else { &[] },
            ];
            for tier in tiers {
                if self.run(tier)?.is_shorter {
                    break;
                }
            }
            self.follow_trend(&before)?;
            if Rc::ptr_eq(&before, &self.current) && !(polishes && size <= TINY && self.polish()?) {
                break;
            }
        }
        Ok(())
    }

    fn polish(&mut self) -> Result<bool, Halt> {
        self.stage = Stage::Polishing;
        let progress = self.run(passes::POLISHING);
        self.stage = Stage::Reducing;
        Ok(progress?.is_changed)
    }

    fn run(&mut self, passes: &[Pass]) -> Result<Progress, Halt> {
        let before = self.current();
        passes.iter().try_for_each(|pass| pass(self))?;
        Ok(Progress {
            is_changed: !Rc::ptr_eq(&before, &self.current),
            is_shorter: self.current.values() < before.values(),
        })
    }

    /// Whether the draft gives a valid, smaller input that still fails. If so, it is now current.
    fn attempt(&mut self, draft: &Draft) -> Result<bool, Halt> {
        self.attempt_candidate(self.write(draft))
    }

    fn attempt_candidate(&mut self, candidate: Option<Candidate>) -> Result<bool, Halt> {
        self.proceed(self.stage)?;
        let Some(candidate) = candidate else { return Ok(false) };
        let text = &candidate.reading.text;
        let fails = candidate.is_smaller_than(&self.current) && self.is_new(text) && self.fails(text)?;
        if fails {
            self.accept(candidate);
        }
        Ok(fails)
    }

    fn fails(&mut self, text: &str) -> Result<bool, Halt> {
        let fails = self.oracle.fails(text)?;
        self.queries.extend(self.oracle.queries().map(|queries| (fingerprint(text), queries)));
        Ok(fails)
    }

    fn accept(&mut self, failing: Candidate) {
        self.current = Rc::new(failing);
        if self.current.is_smaller_than(&self.best) {
            self.best = self.current();
            self.oracle.keep();
        }
    }

    /// The valid input that a draft gives, unless it has been tried.
    fn write(&self, draft: &Draft) -> Option<Candidate> {
        let text = crate::format::rewrite::rewrite(self.format, draft)?;
        if self.seen.contains(&fingerprint(&text)) { None } else { self.read(&text) }
    }

    fn read(&self, text: &str) -> Option<Candidate> {
        read::read(self.format, text, true).ok().map(Candidate::new)
    }

    fn is_new(&mut self, text: &str) -> bool {
        self.seen.insert(fingerprint(text))
    }

    fn current(&self) -> Rc<Candidate> {
        Rc::clone(&self.current)
    }
}

struct Progress {
    is_changed: bool,
    is_shorter: bool,
}

impl Format {
    /// Tells the oracle of ever smaller valid inputs that fail as `input` does.
    pub fn shrink(
        &self,
        input: &str,
        oracle: &mut dyn Oracle,
        suggestions: Option<Suggestions>,
    ) -> Result<(), Halt> {
        shrink(self, input, oracle, suggestions)
    }

    /// The input with only its first tests, where it has more and the format allows so few.
    pub fn first_tests(&self, input: &str, count: usize) -> Option<String> {
        split::first_tests(self, input, count)
    }

    /// Each test of an input that has several, as a valid input of its own.
    pub fn single_tests<'f>(&'f self, input: &str) -> impl Iterator<Item = String> + use<'f> {
        split::single_tests(self, input)
    }

    /// The test at this position, as a valid input of its own.
    pub fn single_test(&self, input: &str, position: usize) -> Option<String> {
        split::single_test(self, input, position)
    }
}
