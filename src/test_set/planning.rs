//! Chooses the tests of a group, and tells when they must be chosen again.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::candidate::SHORT_INPUT;
use super::folder::Folder;
use super::hunt::Hunt;
use super::lock::{LockedGroup, LockedTest};
use super::panel::Panel;
use super::pool::Pool;
use super::trial::Trial;
use super::workers::{Worker, Workers};
use super::{awards, choice};
use crate::corpus::{self, Corpus};
use crate::format::Format;
use crate::infer::{Basis, Example};
use crate::model::{CaseIndex, Error, Phase, Seed};
use crate::problem::{Group, Plan, ProgramSpec};
use crate::session::Watcher;
use crate::text::{self, counted};

/// A stored case is locked as its text, so a longer one is left to `corpus export`.
const STORED_BYTES: usize = 20_000;

pub struct Planner<'a> {
    plan: &'a Plan,
    panel: &'a Panel<'a>,
    /// The tests of `generators.yaml` are evidence for a guess, even before they are written.
    listed: (&'a Folder, &'a [LockedTest]),
    watcher: &'a dyn Watcher,
    /// The text of the guess, once one has been made.
    guess: Option<String>,
}

/// A digest of all that the user has said about a group. White space and comment lines do not count.
pub fn digest(plan: &Plan, group: &Group) -> Result<String, Error> {
    let described = match plan.own_format() {
        Some(format) => format.source().lines().filter(|line| !line.trim_start().starts_with('#')).collect(),
        // A validator changes how far a guess is trusted.
        None => format!("{}{}", plan.stated_input()?, plan.validators.is_empty()),
    };
    let source = |spec: &ProgramSpec| {
        spec.file().and_then(|path| std::fs::read(path).ok()).map(|it| text::decode(&it))
    };
    let generators =
        group.generators.iter().map(|spec| format!("{}{}", spec.text, source(spec).unwrap_or_default()));
    let set = group.set.iter().map(ToString::to_string);
    let parts = [described, group.tests.to_string()].into_iter().chain(set).chain(generators);
    let parts: Vec<String> = parts.map(|part| part.split_whitespace().collect()).collect();
    Ok(text::digest(parts.join("\n").as_bytes()))
}

/// The format that makes a group's inputs, with the group's limits. `guess` is the text of one that was guessed.
pub fn format_of(plan: &Plan, group: &Group, guess: Option<&str>) -> Result<Option<Format>, Error> {
    // A later release may not read an earlier one's guess. The tests are then kept as they are.
    let guessed = || Format::parse("the guessed format", guess?).ok();
    plan.own_format().cloned().or_else(guessed).map(|format| group.narrow(&format)).transpose()
}

impl<'a> Planner<'a> {
    pub fn new(
        plan: &'a Plan,
        panel: &'a Panel<'a>,
        listed: (&'a Folder, &'a [LockedTest]),
        watcher: &'a dyn Watcher,
    ) -> Self {
        Self { plan, panel, listed, watcher, guess: None }
    }

    /// `within` is the group's folder in the root.
    pub fn choose(
        &mut self,
        group: &Group,
        within: &str,
        (seed, time): (Seed, Duration),
    ) -> Result<LockedGroup, Error> {
        let (plan, watcher) = (self.plan, self.watcher);
        let mut locked = LockedGroup {
            name: group.name.clone(),
            plan: digest(plan, group)?,
            count: Some(group.tests),
            guess: None,
            tests: Vec::new(),
        };
        if plan.own_format().is_none() {
            match self.guess.take().map_or_else(|| self.guess(), Ok) {
                Ok(text) => (self.guess, locked.guess) = (Some(text.clone()), Some(text)),
                Err(error)
                    if !group.set.is_empty() || (group.generators.is_empty() && self.listed.1.is_empty()) =>
                {
                    return Err(error);
                }
                Err(error) => watcher.warn(&format!("tests come only from your generators: {error}")),
            }
        }
        let format = format_of(plan, group, locked.guess.as_deref())?;
        let panel = self.panel;
        let workers = Workers::new(
            Worker::new(plan, panel.bench(&self.listed.0.root, within, Some(group)), format.as_ref(), group)?,
            plan.workers,
        )?;
        let all =
            plan.with_programs(panel.members.iter().map(|member| member.program.clone()).collect(), None);
        let (examples, mut dictionary) = (examples(plan), all.dictionary().clone());
        let answers = examples.iter().flat_map(|example| example.answer.as_ref()?.split_whitespace().next());
        dictionary.words.extend(BTreeSet::from_iter(
            answers.filter(|word| word.chars().all(char::is_alphabetic)).map(String::from),
        ));
        let mut pool = Pool::new(&workers, Trial::new(&dictionary, self.taken()));
        watcher.begin(Phase::Choosing { time });
        let mut hunt = Hunt {
            pool: &mut pool,
            examples: &Vec::from_iter(examples.into_iter().map(|example| example.input)),
            rng: seed.stream(CaseIndex(
                plan.groups.iter().position(|it| it.name == group.name).unwrap_or(0) as u64
            )),
            tests: group.tests,
            time,
            started: Instant::now(),
            progress: watcher,
        };
        let commands = Vec::from_iter(group.generators.iter().map(|spec| spec.text.clone()));
        hunt.run(format.as_ref(), &commands, stored(plan)?)?;
        self.remark_on(&pool, within, format.is_some() || !commands.is_empty())?;

        let mut candidates = pool.candidates;
        awards::give(&mut candidates, &workers.own().bench);
        let (mut chosen, unmet) = choice::choose(&candidates, group.tests);
        if let Some(first) = unmet.first() {
            watcher.warn(&format!(
                "{within} has too few `tests` to hold one that {}",
                first.trim_end_matches('\'')
            ));
        }
        // A judge stops at the first failure, so short tests come first.
        chosen.sort_by_key(|(at, _)| candidates[*at].bytes);
        let width = chosen.len().to_string().len().max(2);
        for (number, (at, name)) in (1..).zip(chosen) {
            let candidate = &candidates[at];
            locked.tests.push(LockedTest::new(
                format!("{number:0width$}-{name}"),
                candidate.digest.clone(),
                Some(&candidate.recipe),
            ));
        }
        Ok(locked)
    }

    /// The digests of the package's other tests, which need no copy. A subtask must stand by itself, so it may have one.
    fn taken(&self) -> Vec<String> {
        let (folder, listed) = self.listed;
        let tests = self.plan.package.iter().flat_map(|package| &package.tests);
        let others = tests.filter(|test| folder.is_foreign(&format!("{}.in", test.name)));
        let digests = others.filter_map(|test| Some(text::digest(&test.input().ok()?)));
        digests
            .chain(listed.iter().map(|test| test.input.clone()))
            .filter(|_| self.plan.groups.is_empty())
            .collect()
    }

    /// A guess serves only where something vouches for its inputs: a validator, or a statement that was read whole.
    fn guess(&self) -> Result<String, Error> {
        let (plan, (folder, listed)) = (self.plan, self.listed);
        let write_one = "write a format, as input.fmt; `disprove infer` prints one to start from";
        let guesser = plan.guesser().ok_or_else(|| Error::fault("there is no format", write_one))?;
        self.watcher.begin(Phase::Guessing);
        let read = |test: &LockedTest, ending| {
            folder.read_new(&format!("{}.{ending}", test.name)).map(|it| text::decode(&it))
        };
        let example = |test| Ok(Example { input: read(test, "in")?, answer: Some(read(test, "ans")?) });
        plan.learn_from_tests_and(listed.iter().map(example).collect::<Result<_, Error>>()?)?;
        let guess = guesser.guess();
        let is_validated =
            !plan.validators.is_empty() && plan.package.as_ref().is_none_or(|it| !it.lacks_validator);
        let next = "add a validator, or mend what `disprove infer` prints and save that as input.fmt";
        match (&guess.format, guess.unread.first()) {
            (None, _) => Err(Error::fault("the layout of the input could not be told", write_one)),
            _ if is_validated => Ok(guess.text.clone()),
            (_, Some(unread)) => {
                Err(Error::fault(format!("a test might be illegal, since this was not read: {unread}"), next))
            }
            _ if guess.basis == Basis::Statement => Ok(guess.text.clone()),
            _ => Err(Error::fault(
                "a test might be illegal, since the format is only guessed from examples",
                next,
            )),
        }
    }

    /// Tells of what has made the pool weaker than it seems.
    fn remark_on(&self, pool: &Pool, within: &str, has_source: bool) -> Result<(), Error> {
        let tally = pool.trial.tally();
        let refusal = tally.first_refusal.as_deref();
        if pool.candidates.is_empty() && has_source {
            let why = refusal.unwrap_or(if tally.unanswered > 0 {
                "the accepted solution passes its limits"
            } else {
                "the format allows none"
            });
            return Err(Error::fault(
                format!("no input is fit for {within}: {why}"),
                "mend the format, the group or the program",
            ));
        }
        if let Some(refusal) = refusal {
            let (refused, tried) = (counted(tally.refused as u64, "input"), tally.tried);
            self.watcher.warn(&format!(
                "{within} leaves out {refused} of {tried}, and so may miss a bound; for the first, {refusal}"
            ));
        }
        for (&member, why) in &tally.unjudged {
            self.watcher.warn(&format!(
                "the hunt for a test that fails {} has ended early: {why}",
                self.panel.name(member)
            ));
        }
        if tally.unanswered > 0 {
            let (name, count) = (self.panel.name(0), counted(tally.unanswered as u64, "input"));
            self.watcher.warn(&format!("{within} leaves out {count} on which {name} passes its limits, and so may lack its hardest tests"));
        }
        Ok(())
    }
}

/// The short ones among the samples, or among a package's tests.
fn examples(plan: &Plan) -> Vec<Example> {
    let tests = plan.package.iter().flat_map(|package| &package.tests);
    let tests = tests
        .filter(|test| test.bytes().is_some_and(|bytes| bytes <= SHORT_INPUT as u64))
        .filter_map(|test| {
            Some(Example {
                input: text::decode(&test.input().ok()?),
                answer: test.answer().ok().map(|it| text::decode(&it)),
            })
        });
    tests.chain(plan.samples.examples()).filter(|example| example.input.len() <= SHORT_INPUT).collect()
}

/// The inputs of the corpus. Those that rest on a guess need a validator's word.
fn stored(plan: &Plan) -> Result<Vec<Vec<u8>>, Error> {
    let paths = plan.corpus.as_ref().map_or(Ok(Vec::new()), Corpus::inputs)?;
    let cases = paths.iter().filter_map(|path| corpus::load(path).ok()?.map(|case| (path, case)));
    let is_vouched = plan.own_format().is_some() || !plan.validators.is_empty();
    let cases =
        cases.filter(|(_, case)| case.input.len() <= STORED_BYTES && (is_vouched || !case.is_guessed()));
    Ok(cases.filter_map(|(path, case)| Some(plan.admit(path, &case.input).ok()?.input)).collect())
}
