//! `build`: chooses the tests of each group, and writes them with their answers.
//!
//! A `Hunt` fills a `Pool` with inputs, and `choice` picks those with the most merits. That depends on times, so the
//! picks go into the `Lock`. Files are only ever made from a lock, whether it is new or old.

mod awards;
mod candidate;
mod choice;
mod folder;
mod hunt;
mod lock;
mod making;
mod merits;
mod panel;
mod planning;
mod pool;
mod recipe;
mod trial;
mod workers;

use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

pub use self::folder::Changes;
use self::folder::Folder;
use self::lock::{Lock, LockedGroup};
use self::making::Making;
pub use self::making::{Catch, MadeTest};
use self::panel::Panel;
use self::planning::Planner;
use crate::model::{Error, Phase, Seed};
use crate::problem::package::Kind;
use crate::problem::{Group, Plan, is_format_file};
use crate::session::Watcher;

/// For choosing, shared among the groups.
const USUAL_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub out: Option<&'a Path>,
    /// The count of tests, where the problem names no group.
    pub tests: Option<usize>,
    pub refresh: bool,
    pub check: bool,
    pub force: bool,
}

#[derive(Default)]
pub struct Built {
    pub root: PathBuf,
    pub lock: PathBuf,
    pub tests: Vec<MadeTest>,
    /// One for each wrong submission.
    pub catches: Vec<Catch>,
    /// The groups whose tests were chosen anew, or under `--check` would be.
    pub chosen: Vec<String>,
    pub changes: Changes,
    pub is_lock_changed: bool,
}

/// Where the files of a test set go.
struct Places {
    lock: PathBuf,
    root: PathBuf,
    /// What comes before a group's name, in the root.
    prefix: &'static str,
    /// A folder outside the root, and on its file system.
    beside: PathBuf,
}

pub fn build(plan: &Plan, request: Request, watcher: &dyn Watcher) -> Result<Built, Error> {
    let places = Places::new(plan, request.out)?;
    let format_file = plan.argument.as_deref().filter(|path| is_format_file(path)).and_then(Path::file_name);
    let format_file = format_file.map(|name| name.to_string_lossy().into_owned());
    // A damaged lock, as after a merge, does not keep the user from choosing again.
    let old = Lock::read(&places.lock)
        .or_else(|error| if request.refresh { Ok(Some(Lock::default())) } else { Err(error) })?;
    let locked_files = old.as_ref().map(|old| old.files(places.prefix));
    let old = old.unwrap_or_default();
    if let Some((locked, own)) =
        old.format_file.as_ref().zip(format_file.as_ref()).filter(|(locked, own)| locked != own)
    {
        let lock = places.lock.display();
        return Err(Error::Usage(format!("{lock} is for {locked}; give {own} a folder of its own")));
    }
    let groups = groups(plan, request.tests, &old)?;
    watcher.begin(Phase::Building);
    let panel = Panel::new(plan, watcher)?;
    // `--check` may not be allowed to write beside the tests.
    let elsewhere = request.check.then(|| TempDir::with_prefix("disprove-")).transpose()?;
    let folder =
        Folder::new(&places.root, elsewhere.as_ref().map_or(&places.beside, |it| it.path()), locked_files)?;
    let mut making = Making::new(plan, &panel, &folder, watcher);
    let mut new = Lock::new(old.format_file.clone().or(format_file));
    making.check_samples(&old)?;
    new.listed = making.listed(&old)?;

    let mut planner = Planner::new(plan, &panel, (&folder, &new.listed), watcher);
    let kept = |group: &Group| -> Result<Option<&LockedGroup>, Error> {
        let digest = planning::digest(plan, group)?;
        Ok(old.groups.iter().find(|it| it.name == group.name && it.plan == digest && !request.refresh))
    };
    let kept = groups.iter().map(kept).collect::<Result<Vec<_>, _>>()?;
    let time =
        plan.search.time.unwrap_or(USUAL_TIME) / kept.iter().filter(|it| it.is_none()).count().max(1) as u32;
    let (seed, mut chosen, mut locked) =
        (plan.search.seed.map_or_else(Seed::random, Seed), Vec::new(), Vec::new());
    for (group, kept) in groups.iter().zip(kept) {
        let within = format!("{}{}", places.prefix, group.name);
        let group_lock = match kept {
            Some(kept) => kept.clone(),
            None if request.check => {
                chosen.push(group.name.clone());
                continue;
            }
            None => {
                chosen.push(group.name.clone());
                planner.choose(group, &within, (seed, time))?
            }
        };
        locked.push(making.group(group, &within, group_lock, kept.is_none())?);
    }
    new.groups = locked;
    let catches = making.catches(&groups, places.prefix)?;
    let (tests, is_lock_changed) = (making.tests, new != old);
    let changes = match request.check {
        true => folder.changes(),
        false => folder.finish(
            request.force,
            &places.lock,
            is_lock_changed.then(|| new.text()).transpose()?.as_deref(),
        )?,
    };
    Ok(Built { root: places.root, lock: places.lock, tests, catches, chosen, changes, is_lock_changed })
}

fn groups(plan: &Plan, tests: Option<usize>, old: &Lock) -> Result<Vec<Group>, Error> {
    let mut groups = match (&plan.groups[..], tests) {
        // A further group would change the scores.
        ([], _) if plan.package.as_ref().is_some_and(|it| it.scoring.is_some()) => {
            let how = "give each subtask a [[group]] in disprove.toml, with its folder's `name` and its limits as `set`";
            return Err(Error::Usage(format!("{} gives scores: {how}", plan.name)));
        }
        ([], _) => {
            let name = Group::sole(None)?.name;
            vec![Group::sole(tests.or_else(|| old.groups.iter().find(|it| it.name == name)?.count))?]
        }
        (groups, None) => groups.to_vec(),
        _ => {
            return Err(Error::Usage(
                "-n has no effect beside groups, which have their own `tests`; leave it out".into(),
            ));
        }
    };
    groups.iter_mut().for_each(|group| group.generators.extend(plan.generator_program().cloned()));
    Ok(groups)
}

impl Places {
    fn new(plan: &Plan, out: Option<&Path>) -> Result<Self, Error> {
        let tests = plan.folder_of_tests();
        let home = tests.parent().unwrap_or(Path::new(""));
        let (here, lock) = (Path::new(".").join(home), home.join(lock::FILE_NAME));
        let is_kattis = plan.package.as_ref().is_some_and(|package| package.kind != Kind::Polygon);
        let (root, prefix) = match out {
            Some(out) => (out.into(), ""),
            None if is_kattis => (home.join("data"), "secret/"),
            None => (tests.clone(), ""),
        };
        let real = root.canonicalize().or_else(|_| std::path::absolute(&root))?;
        // The root changes places with another folder, which must not happen under the user's feet.
        if here.canonicalize()?.starts_with(&real)
            || (out.is_some() && std::env::current_dir()?.starts_with(&real))
        {
            return Err(Error::Usage(format!(
                "the tests need a folder of their own, and {} holds the problem or the current folder",
                root.display()
            )));
        }
        let beside = real.parent().unwrap_or(&real).into();
        Ok(Self { lock, root, prefix, beside })
    }
}
