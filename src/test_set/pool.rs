//! The inputs that may become tests, with what the programs made of each.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::merits::{self, Merit, Rank, Reach};
use super::recipe::{Made, Recipe};
use super::workers::{Worker, Workers};
use crate::judge::{Attempt, Failure};
use crate::model::{Error, Run};
use crate::sync::lock;
use crate::sys::unless_interrupted;
use crate::text;
use crate::vary::{Dictionary, Measure};

/// An input of at most this many bytes is locked as its text, and may be varied.
pub const SHORT_INPUT: usize = 1000;
/// One of over this many is large, and is not kept in memory.
const LARGE_INPUT: usize = 50_000;
/// Past this many candidates, one is kept only for a merit that few have.
const ROOM: usize = 1500;
const FEW: usize = 4;
/// A wrong submission that has failed this often has shown enough small inputs to choose from.
const ENOUGH_CATCHES: usize = 40;
/// One that has passed a limit this often is not waited for again.
const ENOUGH_LIMITS: usize = 2;

pub struct Candidate {
    pub recipe: Recipe,
    pub digest: String,
    pub bytes: usize,
    pub is_large: bool,
    /// The input and its answer, unless it is large.
    pub texts: Option<(Vec<u8>, Vec<u8>)>,
    pub merits: Vec<Merit>,
    reaches: Vec<Reach>,
    /// By `MEASURES`.
    pub costs: [Option<u64>; 3],
    /// The time of each member that was run.
    pub times: Vec<(usize, Duration)>,
    /// The wrong submissions that it fails, each with the margin.
    catches: Vec<(usize, f64)>,
}

pub const MEASURES: [(Measure, &str); 3] = [
    (Measure::LargestAnswer, "largest answer"),
    (Measure::LeastAnswer, "least answer"),
    (Measure::Queries, "most queries"),
];

pub struct Pool<'w, 'p> {
    pub workers: &'w Workers<'p>,
    pub candidates: Vec<Candidate>,
    dictionary: &'w Dictionary,
    /// How many candidates have each merit.
    pub counts: FxHashMap<Merit, usize>,
    pub tally: Mutex<Tally>,
}

#[derive(Default)]
pub struct Tally {
    /// Digests of the inputs that have been tried.
    seen: FxHashSet<String>,
    pub refused: usize,
    pub first_refusal: Option<String>,
    /// The inputs on which the first accepted submission passed its limits.
    pub unanswered: usize,
    /// Of the members that must pass.
    pub slowest: Duration,
    members: BTreeMap<usize, Effort>,
}

#[derive(Clone, Copy, Default)]
struct Effort {
    spent: Duration,
    catches: usize,
    limits: usize,
}

impl Tally {
    pub fn tried(&self) -> usize {
        self.seen.len()
    }

    pub fn has_caught(&self, member: usize) -> bool {
        self.members.get(&member).is_some_and(|effort| effort.catches > 0)
    }
}

impl<'w, 'p> Pool<'w, 'p> {
    pub fn new(workers: &'w Workers<'p>, dictionary: &'w Dictionary) -> Self {
        Self {
            workers,
            candidates: Vec::new(),
            dictionary,
            counts: FxHashMap::default(),
            tally: Mutex::default(),
        }
    }

    /// Makes and runs the inputs, each with the merit that its recipe gives it, if any. A worker takes `batch` at a time.
    /// Returns the positions of those that were kept.
    pub fn add(&mut self, recipes: &[(Recipe, Option<Merit>)], batch: usize) -> Result<Vec<usize>, Error> {
        let (workers, this) = (self.workers, &*self);
        let batches: Result<Vec<_>, _> = workers.install(|| {
            recipes
                .par_chunks(batch)
                .with_max_len(1)
                .map(|batch| this.try_batch(&mut workers.own(), batch))
                .collect()
        });
        let mut kept = Vec::new();
        for (candidate, merit) in batches?.into_iter().flatten() {
            // An input that is there already has one more reason to be.
            let at = match candidate {
                Ok(candidate) if merit.is_some() || self.is_worth_keeping(&candidate) => {
                    candidate
                        .merits
                        .iter()
                        .for_each(|merit| *self.counts.entry(merit.clone()).or_default() += 1);
                    self.candidates.push(candidate);
                    Some(self.candidates.len() - 1)
                }
                Ok(_) => None,
                Err(digest) => {
                    merit.as_ref().and_then(|_| self.candidates.iter().position(|it| it.digest == digest))
                }
            };
            if let Some(at) = at {
                let own = &mut self.candidates[at].merits;
                own.extend(merit.filter(|merit| !own.contains(merit)));
                kept.push(at);
            }
        }
        Ok(kept)
    }

    fn is_worth_keeping(&self, candidate: &Candidate) -> bool {
        let is_record = |at: usize| self.candidates.iter().all(|other| other.costs[at] < candidate.costs[at]);
        self.candidates.len() < ROOM
            || candidate.is_large
            || !candidate.catches.is_empty()
            || candidate.merits.iter().any(|merit| self.counts.get(merit).is_none_or(|&count| count < FEW))
            || (0..MEASURES.len()).any(is_record)
    }

    /// A repeat gives only its digest.
    fn try_batch(
        &self,
        worker: &mut Worker,
        recipes: &[(Recipe, Option<Merit>)],
    ) -> Result<Vec<Tried>, Error> {
        let (mut valid, mut tried) = (Vec::new(), Vec::new());
        let settings = worker.bench.settings(worker.bench.panel.limits_of_right(), false);
        for (recipe, merit) in recipes {
            unless_interrupted()?;
            let Some(made) = worker.maker.make(recipe, settings)? else { continue };
            let digest = text::digest(&made.input);
            if !lock(&self.tally).seen.insert(digest.clone()) {
                tried.push((Err(digest), merit.clone()));
            } else if let Some(reason) = worker.refusal(&made.input, false)? {
                let mut tally = lock(&self.tally);
                tally.refused += 1;
                tally.first_refusal.get_or_insert(reason);
            } else {
                valid.push((recipe, merit, made, digest));
            }
        }
        let mut attempts = Vec::new();
        while attempts.len() < valid.len() {
            let inputs =
                Vec::from_iter(valid[attempts.len()..].iter().map(|(_, _, made, _)| (&made.input[..], None)));
            attempts.extend(worker.bench.attempts(0, &inputs, settings)?);
        }
        let mut answered = Vec::new();
        for ((recipe, merit, made, digest), attempt) in valid.into_iter().zip(attempts) {
            match attempt {
                Attempt::Passed(run) => {
                    answered.push((self.candidate(worker, recipe, made, digest, run), merit.clone()))
                }
                Attempt::Failed(failure) if failure.is_limit() => lock(&self.tally).unanswered += 1,
                // That ends the build, unless only our fast way of running it was to blame.
                Attempt::Failed(_) => drop(worker.bench.agree(&made.input, None, |_| true)?),
            }
        }
        let others = [&worker.bench.right[1..], &worker.bench.wrong].concat();
        for member in others {
            self.ask(
                worker,
                member,
                &mut Vec::from_iter(answered.iter_mut().map(|(candidate, _)| candidate)),
            )?;
        }
        for (mut candidate, merit) in answered {
            candidate.texts.take_if(|_| candidate.is_large);
            tried.push((Ok(candidate), merit));
        }
        // Repeats come last, since what they repeat may be in this batch.
        tried.sort_by_key(|(candidate, _)| candidate.is_err());
        Ok(tried)
    }

    fn candidate(
        &self,
        worker: &Worker,
        recipe: &Recipe,
        Made { input, shape }: Made,
        digest: String,
        run: Run,
    ) -> Candidate {
        let (costs, cpu) = (MEASURES.map(|(measure, _)| measure.of([&run].into_iter())), run.cpu);
        let (answer, is_large) = (worker.bench.answer_of(run), input.len() > LARGE_INPUT);
        let (mut merits, reaches) = merits::of(worker.maker.format, &input, &answer, self.dictionary);
        let patterns = shape.split("; ").filter(|pattern| !pattern.is_empty());
        merits.extend(
            patterns.map(|it| Rank::Shape.merit(it.replace(" holds ", " ").replace("the pairs form ", ""))),
        );
        if is_large {
            // A shape that a small test has is still worth a large one.
            let shapes =
                merits.iter().filter(|merit| merit.rank == Rank::Shape || merit.rank == Rank::Wanted);
            merits.extend(Vec::from_iter(
                shapes.map(|merit| Rank::Shape.merit(format!("large {}", merit.name))),
            ));
            merits.retain(|merit| merit.rank != Rank::Shape || merit.name.starts_with("large "));
        }
        let mut tally = lock(&self.tally);
        tally.slowest = tally.slowest.max(cpu);
        tally.members.entry(0).or_default().spent += cpu;
        let recipe =
            Recipe::text(&input).filter(|_| input.len() <= SHORT_INPUT).unwrap_or_else(|| recipe.clone());
        let (bytes, times, catches) = (input.len(), vec![(0, cpu)], Vec::new());
        Candidate {
            recipe,
            digest,
            bytes,
            is_large,
            texts: Some((input, answer)),
            merits,
            reaches,
            costs,
            times,
            catches,
        }
    }

    /// Runs another member on the candidates, for as long as it is worth its time.
    fn ask(&self, worker: &mut Worker, member: usize, mut left: &mut [&mut Candidate]) -> Result<(), Error> {
        let (panel, bench) = (worker.bench.panel, &mut worker.bench);
        let must_pass = bench.right.contains(&member);
        while let Some(first) = left.first() {
            let mut tally = lock(&self.tally);
            let [own, usual] = [member, 0].map(|member| *tally.members.entry(member).or_default());
            let limits = panel.limits_of_wrong(tally.slowest);
            drop(tally);
            let is_costly = own.spent > 2 * usual.spent + limits.cpu;
            let has_done = own.limits >= ENOUGH_LIMITS
                || ((must_pass || own.catches > 0) && is_costly)
                || (own.catches >= ENOUGH_CATCHES && !first.is_large);
            if has_done {
                break;
            }
            let inputs =
                left.iter().flat_map(|it| &it.texts).map(|(input, answer)| (&input[..], Some(&answer[..])));
            let attempts = bench.attempts(member, &Vec::from_iter(inputs), bench.settings(limits, false))?;
            let (done, rest) = std::mem::take(&mut left).split_at_mut(attempts.len());
            for (candidate, attempt) in done.iter_mut().zip(attempts) {
                let (cpu, mut effort) = (attempt.run().cpu, Effort::default());
                candidate.times.push((member, cpu));
                match attempt.failure() {
                    Some(failure) if must_pass && !failure.is_limit() => {
                        drop(bench.agree(&failure.input, None, |_| true)?)
                    }
                    Some(failure) => {
                        effort.limits = failure.is_slow().into();
                        // A dispute is settled on the chosen tests, in plain processes, so it must become one.
                        let is_disputed = bench.dispute(member, &failure).is_some();
                        if !must_pass && (is_disputed || bench.is_catch(member, failure.verdict)) {
                            candidate.catches.push((member, margin(&failure)));
                            effort.catches = 1;
                        }
                    }
                    None => {}
                }
                let mut tally = lock(&self.tally);
                tally.slowest =
                    tally.slowest.max(if must_pass && effort.limits == 0 { cpu } else { Duration::ZERO });
                let own = tally.members.entry(member).or_default();
                *own = Effort {
                    spent: own.spent + cpu,
                    catches: own.catches + effort.catches,
                    limits: own.limits + effort.limits,
                };
            }
            left = rest;
        }
        Ok(())
    }

    /// Gives out the merits that only the best of all candidates can have.
    pub fn finish(mut self) -> Vec<Candidate> {
        let (all, bench) = (&mut self.candidates, &self.workers.own().bench);
        let mut farthest = BTreeMap::new();
        for reach in all.iter().flat_map(|candidate| &candidate.reaches) {
            let distance = farthest.entry(reach.name.clone()).or_insert(reach.distance);
            *distance = reach.distance.max(*distance);
        }
        for Candidate { merits, reaches, .. } in all.iter_mut() {
            let reached = reaches.iter().filter(|reach| farthest[&reach.name] == reach.distance);
            merits.extend(reached.map(|reach| Rank::Wanted.merit(&reach.name)));
        }
        for (at, (_, name)) in MEASURES.into_iter().enumerate() {
            let costs = || all.iter().filter_map(|candidate| candidate.costs[at]);
            if let Some(most) = costs().max().filter(|&most| Some(most) != costs().min()) {
                let best = all.iter_mut().filter(|candidate| candidate.costs[at] == Some(most));
                best.for_each(|candidate| candidate.merits.push(Rank::Wanted.merit(name)));
            }
        }
        let time = |it: &Candidate| {
            it.times.iter().filter(|(member, _)| bench.right.contains(member)).map(|(_, time)| *time).max()
        };
        if let Some(slowest) = all.iter_mut().max_by_key(|it| time(it)) {
            slowest.merits.push(Rank::Wanted.merit("slowest"));
        }
        for &member in &bench.wrong {
            let name = bench.panel.name(member).rsplit('/').next().unwrap_or_default();
            let catch =
                |it: &Candidate| it.catches.iter().find(|(own, _)| *own == member).map(|(_, margin)| *margin);
            let widest = all.iter().filter_map(catch).fold(0.0, f64::max);
            let smallest = all.iter().filter(|it| catch(it).is_some()).map(|it| it.bytes).min();
            // Two files in different folders may have one name. The mark keeps their merits apart, and is not shown.
            let mark = "'".repeat(member);
            for candidate in all.iter_mut() {
                let Some(margin) = catch(candidate) else { continue };
                candidate.merits.push(Rank::Needed.merit(format!("fails {name}{mark}")));
                candidate.merits.extend(
                    (margin == widest).then(|| Rank::Wanted.merit(format!("fails {name}{mark} widely"))),
                );
                candidate.merits.extend(
                    (Some(candidate.bytes) == smallest)
                        .then(|| Rank::Shape.merit(format!("fails {name}{mark} small"))),
                );
            }
        }
        self.candidates
    }
}

type Tried = (Result<Candidate, String>, Option<Merit>);

/// How far a run is from passing: the words that it gets wrong, and then how far off the first of those is.
/// For a limit or a crash it is the input's size, since a larger input is less likely to pass on another machine.
fn margin(failure: &Failure) -> f64 {
    let Some(answer) = failure.contradicted() else { return failure.input.len() as f64 };
    let [answer, output] = [answer, &failure.run.stdout].map(String::from_utf8_lossy);
    let pairs = answer.split_whitespace().zip(output.split_whitespace().chain(std::iter::repeat("")));
    let mut wrong = pairs.filter(|(right, given)| right != given).peekable();
    let distance = wrong
        .peek()
        .and_then(|(right, given)| Some((right.parse::<f64>().ok()? - given.parse::<f64>().ok()?).abs()));
    wrong.count() as f64
        + distance.filter(|it| it.is_finite()).map_or(0.0, |it| 1.0 - 1.0 / (1.0 + it.ln_1p()))
}
