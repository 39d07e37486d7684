//! Makes inputs, and puts them to the validators and to each program that is still worth its time.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::candidate::Candidate;
use super::merits::Merit;
use super::panel::Bench;
use super::recipe::Recipe;
use super::workers::Worker;
use crate::judge::{Attempt, Failure};
use crate::model::{Error, Limits, Verdict};
use crate::sync::lock;
use crate::sys::unless_interrupted;
use crate::text;
use crate::vary::Dictionary;

/// A wrong submission that has failed this often has shown enough small inputs to choose from.
const ENOUGH_CATCHES: usize = 40;
/// One that has passed a limit this often is not waited for again.
const ENOUGH_LIMITS: usize = 2;

/// A slow submission gets this many times its limit, so that the widest margin can be told.
const WIDE_MARGIN: u32 = 2;

pub struct Trial<'d> {
    pub dictionary: &'d Dictionary,
    tally: Mutex<Tally>,
}

#[derive(Default)]
pub struct Tally {
    /// Digests of the inputs that have been tried.
    seen: FxHashSet<String>,
    pub tried: usize,
    /// The wrong submissions that could not be judged, each with the reason.
    pub unjudged: BTreeMap<usize, String>,
    pub refused: usize,
    pub first_refusal: Option<String>,
    /// The inputs on which the first accepted submission passed its limits.
    pub unanswered: usize,
    /// Of the members that must pass.
    slowest: Duration,
    members: BTreeMap<usize, Effort>,
}

#[derive(Clone, Copy, Default)]
struct Effort {
    spent: Duration,
    catches: usize,
    limits: usize,
}

impl Tally {
    fn count(&mut self, member: usize, Effort { spent, catches, limits }: Effort, sets_limit: bool) {
        self.slowest = self.slowest.max(if sets_limit { spent } else { Duration::ZERO });
        let own = self.members.entry(member).or_default();
        *own =
            Effort { spent: own.spent + spent, catches: own.catches + catches, limits: own.limits + limits };
    }

    /// Whether it has been caught, or can no longer be.
    pub fn is_done_with(&self, member: usize) -> bool {
        self.members.get(&member).is_some_and(|effort| effort.catches > 0 || effort.limits >= ENOUGH_LIMITS)
    }
}

/// A candidate with the merit that its recipe gives it. A repeat has only its digest.
type Tried = (Result<Candidate, String>, Option<Merit>);

impl<'d> Trial<'d> {
    /// `taken` are the digests of the inputs that are tests already.
    pub fn new(dictionary: &'d Dictionary, taken: impl IntoIterator<Item = String>) -> Self {
        Self { dictionary, tally: Tally { seen: taken.into_iter().collect(), ..Tally::default() }.into() }
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        lock(&self.tally)
    }

    pub fn run(&self, worker: &mut Worker, recipes: &[(Recipe, Option<Merit>)]) -> Result<Vec<Tried>, Error> {
        // An input that comes alone may be slow. A plain run of it is remembered, and so serves again if it is chosen.
        let is_plain = recipes.len() == 1;
        let (mut valid, mut repeats) = (Vec::new(), Vec::new());
        let settings = worker.bench.settings(worker.bench.panel.limits_of_right(), is_plain);
        for (recipe, merit) in recipes {
            unless_interrupted()?;
            let Some(made) = worker.maker.make(recipe, settings)? else { continue };
            let digest = text::digest(&made.input);
            if !self.tally().seen.insert(digest.clone()) {
                repeats.push((Err(digest), merit.clone()));
                continue;
            }
            let refusal = worker.refusal(&made.input, is_plain)?;
            let mut tally = self.tally();
            (tally.tried, tally.refused) = (tally.tried + 1, tally.refused + usize::from(refusal.is_some()));
            match refusal {
                Some(reason) => drop(tally.first_refusal.get_or_insert(reason)),
                None => valid.push((recipe, merit, made)),
            }
        }
        let mut attempts = Vec::new();
        while attempts.len() < valid.len() {
            let inputs =
                Vec::from_iter(valid[attempts.len()..].iter().map(|(_, _, made)| (&made.input[..], None)));
            attempts.extend(worker.bench.attempts(0, &inputs, settings)?);
        }
        let (mut candidates, mut merits) = (Vec::new(), Vec::new());
        for ((recipe, merit, made), attempt) in valid.into_iter().zip(attempts) {
            match attempt {
                Attempt::Passed(run) => {
                    self.tally().count(0, Effort { spent: run.cpu, ..Effort::default() }, true);
                    candidates.push(Candidate::new(worker, recipe, made, run, self.dictionary));
                    merits.push(merit.clone());
                }
                Attempt::Failed(failure) if failure.is_limit() => self.tally().unanswered += 1,
                // That ends the build, unless only our fast way of running it was to blame.
                Attempt::Failed(_) => drop(worker.bench.agree(&made.input, None, |_| true)?),
            }
        }
        for member in [&worker.bench.right[1..], &worker.bench.wrong].concat() {
            self.ask(&mut worker.bench, member, &mut candidates, is_plain)?;
        }
        candidates.iter_mut().filter(|it| it.is_large).for_each(|candidate| candidate.texts = None);
        // Repeats come last, since what they repeat may be in this batch.
        Ok(candidates.into_iter().map(Ok).zip(merits).chain(repeats).collect())
    }

    /// Runs another member on the candidates, for as long as it is worth its time.
    fn ask(
        &self,
        bench: &mut Bench,
        member: usize,
        mut left: &mut [Candidate],
        is_plain: bool,
    ) -> Result<(), Error> {
        let must_pass = bench.right.contains(&member);
        while let Some(first) = left.first() {
            let mut tally = self.tally();
            let [own, usual] = [member, 0].map(|member| *tally.members.entry(member).or_default());
            let limits = bench.panel.limits_of_wrong(tally.slowest);
            drop(tally);
            let is_costly = own.spent > 2 * usual.spent + limits.cpu;
            let has_done = own.limits >= ENOUGH_LIMITS
                || ((must_pass || own.catches > 0) && is_costly)
                || (own.catches >= ENOUGH_CATCHES && !is_plain && !first.is_large);
            if has_done {
                break;
            }
            let inputs =
                left.iter().flat_map(|it| &it.texts).map(|(input, answer)| (&input[..], Some(&answer[..])));
            let settings = bench.settings(Limits { cpu: WIDE_MARGIN * limits.cpu, ..limits }, is_plain);
            let attempts = match bench.attempts(member, &Vec::from_iter(inputs), settings) {
                // A checker that breaks on a wrong output can still judge the others.
                Err(Error::Fault(fault)) if !must_pass => {
                    let mut tally = self.tally();
                    tally.count(member, Effort { limits: ENOUGH_LIMITS, ..Effort::default() }, false);
                    tally.unjudged.entry(member).or_insert(fault.message);
                    break;
                }
                attempts => attempts?,
            };
            let (done, rest) = std::mem::take(&mut left).split_at_mut(attempts.len());
            for (candidate, attempt) in done.iter_mut().zip(attempts) {
                let mut effort = Effort { spent: attempt.run().cpu, ..Effort::default() };
                candidate.times.push((member, effort.spent));
                match attempt.failure() {
                    Some(failure) if must_pass && !failure.is_limit() => {
                        drop(bench.agree(&failure.input, None, |_| true)?)
                    }
                    Some(failure) => {
                        effort.limits = failure.is_slow().into();
                        // A dispute is settled on the chosen tests, in plain processes, so its input must become one.
                        if !must_pass
                            && (bench.dispute(member, &failure).is_some()
                                || bench.is_catch(member, failure.verdict))
                        {
                            candidate.catches.push((member, margin(&failure)));
                            effort.catches = 1;
                        }
                    }
                    // The hunt goes on for a wider margin, which is 1 or more.
                    None if effort.spent > limits.cpu
                        && !must_pass
                        && bench.is_catch(member, Verdict::TimeLimit) =>
                    {
                        candidate.catches.push((member, effort.spent.div_duration_f64(settings.limits.cpu)));
                    }
                    None => {}
                }
                self.tally().count(member, effort, must_pass && effort.limits == 0);
            }
            left = rest;
        }
        Ok(())
    }
}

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
