//! Makes the files of tests that have been chosen or listed: each valid, and with an answer on which all agree.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::folder::Folder;
use super::lock::{Lock, LockedGroup, LockedTest};
use super::panel::{Agreed, Panel};
use super::planning::format_of;
use super::workers::{Worker, Workers};
use crate::judge::Attempt;
use crate::model::{Error, Fault, Phase, Verdict};
use crate::problem::package::{Listed, ListedTest};
use crate::problem::{Group, Plan};
use crate::session::Watcher;
use crate::sync::{lock, pool};
use crate::sys::unless_interrupted;
use crate::text::{self, counted};

pub struct Making<'a> {
    plan: &'a Plan,
    panel: &'a Panel<'a>,
    folder: &'a Folder,
    watcher: &'a dyn Watcher,
    pub tests: Vec<MadeTest>,
}

pub struct MadeTest {
    /// Its path within the root, without an ending.
    pub name: String,
    pub bytes: usize,
    /// The time of each program that must pass it, or `None` where that passed a limit.
    times: Vec<(usize, Option<Duration>)>,
}

/// A wrong submission, and in each folder the first test that it fails.
pub struct Catch {
    pub submission: String,
    pub failures: Vec<(Verdict, String)>,
}

impl MadeTest {
    pub fn slowest(&self) -> Duration {
        self.times.iter().filter_map(|(_, time)| *time).max().unwrap_or_default()
    }

    pub fn folder(&self) -> &str {
        folder_of(&self.name)
    }
}

fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

impl<'a> Making<'a> {
    pub fn new(plan: &'a Plan, panel: &'a Panel<'a>, folder: &'a Folder, watcher: &'a dyn Watcher) -> Self {
        Self { plan, panel, folder, watcher, tests: Vec::new() }
    }

    /// The samples' answers are the only ones that do not come from the accepted programs, so those are held to them first.
    pub fn check_samples(&self, old: &Lock) -> Result<(), Error> {
        let tests =
            self.plan.package.iter().flat_map(|package| &package.tests).filter(|test| test.group == "sample");
        // Those that we wrote are about to be made and answered again.
        let tests = tests.filter(|test| old.listed.iter().all(|ours| ours.name != test.name));
        let tests = tests.filter_map(|test| Some((&test.path, test.input().ok()?, test.answer().ok()?)));
        let samples = self.plan.samples.all.iter();
        let samples =
            samples.filter_map(|it| Some((&it.path, it.input.clone().into(), it.answer.clone()?.into())));
        let mut bench = self.panel.bench(&self.folder.root, "sample", None);
        for (path, input, answer) in tests.chain(samples).filter(|_| self.plan.interactor.is_none()) {
            bench.hold_to(&input, &answer).map_err(|error| error.on(path))?;
        }
        Ok(())
    }

    /// The tests that `generators.yaml` lists, except those that someone else has put there.
    pub fn listed(&mut self, old: &Lock) -> Result<Vec<LockedTest>, Error> {
        let (plan, folder, mut all) = (self.plan, self.folder, Vec::new());
        let Some(package) = &plan.package else { return Ok(all) };
        let ours = old.files("secret/");
        let others = package
            .tests
            .iter()
            .map(|test| &test.name[..])
            .filter(|name| !ours.contains_key(&format!("{name}.in")));
        let mut by_folder = IndexMap::<_, Vec<&ListedTest>>::new();
        for test in package.listed.missing(others) {
            match test.why_unsupported() {
                Some(why) => self.watcher.warn(&format!("{} is left to BAPCtools, since {why}", test.name)),
                None => by_folder.entry(folder_of(&test.name)).or_default().push(test),
            }
        }
        for (within, tests) in by_folder {
            let group = plan.groups.iter().find(|group| within.strip_prefix("secret/") == Some(&group.name));
            let unlimited = Group::sole(None)?;
            let format = format_of(plan, group.unwrap_or(&unlimited), None)?;
            let worker = Worker::new(
                plan,
                self.panel.bench(&folder.root, within, group),
                format.as_ref(),
                &unlimited,
            )?;
            let remembering = plan.clone().remembering();
            let with_generator =
                |test| Ok((test, Mutex::new(package.listed.generator_of(&remembering, test)?)));
            let tests = tests.into_iter().map(with_generator).collect::<Result<Vec<_>, Error>>()?;
            all.extend(self.each(worker, &tests, |worker, (test, generator)| {
                let settings = worker.bench.settings(worker.bench.panel.limits_of_right(), true);
                let (input, given) = Listed::make(test, lock(generator).take(), settings)?;
                let mut locked = LockedTest::new(test.name.clone(), text::digest(&input), None);
                locked
                    .answer
                    .extend(old.listed.iter().find(|it| it.name == test.name).map(|it| &it.answer[..]));
                write(worker, folder, (&test.name, locked), &input, given.as_deref(), "mend generators.yaml")
            })?);
        }
        Ok(all)
    }

    /// The tests of one group, whose folder in the root is `within`. Returns its lock, with the answers as they are now.
    pub fn group(
        &mut self,
        group: &Group,
        within: &str,
        locked: LockedGroup,
        is_new: bool,
    ) -> Result<LockedGroup, Error> {
        let (folder, watcher) = (self.folder, self.watcher);
        let format = format_of(self.plan, group, locked.guess.as_deref())?;
        let worker = Worker::new(
            self.plan,
            self.panel.bench(&folder.root, within, Some(group)),
            format.as_ref(),
            group,
        )?;
        let tests = self.each(worker, &locked.tests, |worker, test| {
            let (name, settings) = (format!("{within}/{}", test.name), worker.bench.settings(worker.bench.panel.limits_of_right(), false));
            let made = test.recipe().map(|recipe| worker.maker.make(&recipe, settings)).transpose()?.flatten();
            unless_interrupted()?;
            let (file, is_locked) = (format!("{name}.in"), |input: &Vec<u8>| text::digest(input) == test.input);
            let path = folder.root.join(&file);
            let input = match made.map(|made| made.input).filter(is_locked) {
                Some(input) => input,
                None if is_new => {
                    let seen = "its generator gave another input for the same seed, so the test could not be made again";
                    return Err(Error::fault(seen, "seed the generator from its last argument alone").on(&path));
                }
                None => {
                    let next = "restore the file, or choose again with --refresh";
                    let lost = || Error::fault("it cannot be made again here, and the file is missing or changed", next).on(&path);
                    let kept = folder.read_old(&file).filter(is_locked).ok_or_else(lost)?;
                    watcher.warn(&format!("{} cannot be made again here, so the file is kept", path.display()));
                    kept
                }
            };
            write(worker, folder, (&name, test.clone()), &input, None, "choose again with --refresh")
        })?;
        Ok(LockedGroup { tests, ..locked })
    }

    fn each<T: Sync>(
        &mut self,
        worker: Worker,
        tests: &[T],
        make: impl Fn(&mut Worker, &T) -> Result<(LockedTest, MadeTest), Error> + Sync,
    ) -> Result<Vec<LockedTest>, Error> {
        let (workers, done) =
            (Workers::new(worker, self.plan.workers.min(tests.len()).max(1))?, AtomicU64::new(0));
        self.watcher.begin(Phase::Answering { tests: tests.len() as u64 });
        let make = |test| {
            unless_interrupted()
                .and_then(|()| make(&mut workers.own(), test))
                .inspect(|_| self.watcher.advance(done.fetch_add(1, Relaxed) + 1))
        };
        // Of several errors, that of the first test is told, however many workers there are.
        let results: Vec<_> = workers.install(|| tests.par_iter().with_max_len(1).map(make).collect());
        let (locked, made): (Vec<_>, Vec<_>) = results.into_iter().collect::<Result<_, _>>()?;
        self.tests.extend(made);
        Ok(locked)
    }

    /// Runs each wrong submission on each folder as a judge would, up to its first failure.
    pub fn catches(&self, groups: &[Group], prefix: &str) -> Result<Vec<Catch>, Error> {
        let (panel, folder, watcher) = (self.panel, self.folder, self.watcher);
        let slowest = self.tests.iter().map(MadeTest::slowest).max().unwrap_or_default();
        self.warn_of_slow_solutions(panel.time_limit(slowest));
        let mut tasks = Vec::new();
        for tests in self.tests.chunk_by(|one, other| one.folder() == other.folder()) {
            let group =
                groups.iter().find(|group| tests[0].folder().strip_prefix(prefix) == Some(&group.name));
            let bench = panel.bench(&folder.root, tests[0].folder(), group);
            tasks.extend(bench.wrong.iter().map(|&member| (member, bench.clone(), tests)));
        }
        watcher.begin(Phase::Testing { runs: tasks.len() as u64 });
        let done = AtomicU64::new(0);
        let judge = |(member, mut bench, tests): (usize, super::panel::Bench, &[MadeTest])| {
            let settings = bench.settings(panel.limits_of_wrong(slowest), true);
            let mut first = None;
            for MadeTest { name, .. } in tests {
                let [input, answer] =
                    ["in", "ans"].map(|ending| folder.read_new(&format!("{name}.{ending}")));
                let failure = match bench.attempt(member, &input?, Some(&answer?), settings) {
                    Ok(Attempt::Passed(_)) => continue,
                    Ok(Attempt::Failed(failure)) => failure,
                    Err(Error::Fault(fault)) => {
                        watcher.warn(&format!(
                            "{} cannot be judged on {name}: {}",
                            panel.name(member),
                            fault.message
                        ));
                        continue;
                    }
                    Err(error) => return Err(error),
                };
                if let Some(dispute) = bench.dispute(member, &failure) {
                    return Err(dispute.into());
                }
                if !bench.permits(member, failure.verdict) {
                    watcher.warn(&format!(
                        "{} gets a verdict that its label forbids: {} on {name}",
                        panel.name(member),
                        failure.verdict.words()
                    ));
                }
                if bench.is_catch(member, failure.verdict) || failure.is_slow() {
                    first = Some((failure.verdict, name.clone()));
                    break;
                }
            }
            watcher.advance(done.fetch_add(1, Relaxed) + 1);
            Ok((member, first))
        };
        let results: Result<Vec<_>, Error> = pool(self.plan.workers, tasks.len())?
            .install(|| tasks.into_par_iter().with_max_len(1).map(judge).collect());
        let mut catches = IndexMap::<usize, Vec<_>>::new();
        results?.into_iter().for_each(|(member, first)| catches.entry(member).or_default().extend(first));
        Ok(catches
            .into_iter()
            .map(|(member, failures)| Catch { submission: panel.name(member).into(), failures })
            .collect())
    }

    fn warn_of_slow_solutions(&self, limit: Duration) {
        for member in 0..self.panel.members.len() {
            let is_over = |test: &&MadeTest| {
                test.times.iter().any(|(own, time)| *own == member && time.is_none_or(|time| time > limit))
            };
            if let [first, rest @ ..] = &Vec::from_iter(self.tests.iter().filter(is_over))[..] {
                let (name, tests) = (self.panel.name(member), counted(1 + rest.len() as u64, "test"));
                self.watcher.warn(&format!(
                    "{name} must pass, but is over a limit on {tests}, such as {}",
                    first.name
                ));
            }
        }
    }
}

/// Validates an input, has it answered, and adds both files. `given` is an answer that the user has written.
fn write(
    worker: &mut Worker,
    folder: &Folder,
    (name, locked): (&str, LockedTest),
    input: &[u8],
    given: Option<&[u8]>,
    next: &str,
) -> Result<(LockedTest, MadeTest), Error> {
    let [input_file, answer_file] = ["in", "ans"].map(|ending| format!("{name}.{ending}"));
    let path = &folder.root.join(&input_file);
    if let Some(reason) = worker.refusal(input, true).map_err(|error| error.on(path))? {
        return Err(Fault::new(reason, next).on_input(input).on_file(path).into());
    }
    let is_locked = |answer: &[u8]| text::digest(answer) == locked.answer;
    let earlier = folder.read_old(&answer_file).filter(|answer| is_locked(answer));
    let Agreed { answer, times } =
        worker.bench.agree(input, given.or(earlier.as_deref()), is_locked).map_err(|error| error.on(path))?;
    if let Some(given) = given.filter(|&given| given != answer) {
        return Err(contradiction(path, input, given, &answer).into());
    }
    folder.add(&input_file, input)?;
    folder.add(&answer_file, &answer)?;
    let mut locked = locked;
    locked.answer = text::digest(&answer);
    Ok((locked, MadeTest { name: name.into(), bytes: input.len(), times }))
}

fn contradiction(path: &Path, input: &[u8], given: &[u8], answer: &[u8]) -> Fault {
    Fault::new(
        "the accepted submissions do not give the listed answer",
        "work out the answer by hand, and mend what is wrong",
    )
    .on_input(input)
    .with_output("Listed", given)
    .with_output("Given", answer)
    .on_file(path)
}
