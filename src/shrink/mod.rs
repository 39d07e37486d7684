//! Shrinks a failing input. Passes only propose drafts; the driver here rewrites, validates,
//! caches, runs and accepts them, until no pass makes progress.

mod explore;
mod passes;
mod queries;
mod random_walk;
mod search;
mod tuning;

#[cfg(test)]
pub mod tests;

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::passes::Pass;
use self::tuning::{
    HANDFUL, LONG, MOST_SEARCH_RUNS, RESTART_ROUNDS, SEARCH_RUNS_A_VALUE, SMALL, SWEPT, TINY,
};
use crate::edit::Candidate;
use crate::format::{Draft, Format};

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

/// Tells the oracle of ever smaller valid inputs that fail as `input` does.
pub fn shrink(
    format: &Format,
    input: &str,
    oracle: &mut dyn Oracle,
    suggestions: Option<Suggestions>,
) -> Result<(), Halt> {
    let Some(best) = Candidate::read(format, input).map(Rc::new) else { return Ok(()) };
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
        // What stays long is often an overflow, and lowering its values one by one would use up the time.
        if self.current.values() > LONG && self.run(passes::SATURATING)?.is_shorter {
            self.reduce()?;
        }
        // A problem's own suggestions can save most of the work on an input that stays large.
        while self.suggestions.is_some() && self.best.values() > SMALL && self.explore()? {}
        // A wrong answer that has nothing to do with the limit mostly becomes too short here to need a climb.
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
        // A weak pointer lets go of the tree, which may be huge.
        let (before, values) = (Rc::downgrade(&self.current), self.current.values());
        passes.iter().try_for_each(|pass| pass(self))?;
        Ok(Progress {
            is_changed: before.as_ptr() != Rc::as_ptr(&self.current),
            is_shorter: self.current.values() < values,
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
        let text = self.format.rewrite(draft)?;
        if self.seen.contains(&fingerprint(&text)) { None } else { self.read(&text) }
    }

    fn read(&self, text: &str) -> Option<Candidate> {
        Candidate::read(self.format, text)
    }

    fn is_new(&mut self, text: &str) -> bool {
        self.seen.insert(fingerprint(text))
    }

    /// The runs that a random search for something smaller than the best input is worth.
    fn search_runs(&self) -> usize {
        (SEARCH_RUNS_A_VALUE * self.best.values().saturating_sub(HANDFUL)).min(MOST_SEARCH_RUNS)
    }

    fn current(&self) -> Rc<Candidate> {
        Rc::clone(&self.current)
    }
}

struct Progress {
    is_changed: bool,
    is_shorter: bool,
}

/// Stands in for a text that has been tried, and seeds the random searches that start from it.
fn fingerprint(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}
