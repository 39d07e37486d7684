//! What `build` has made, or under `--check` would change.

use crate::model::Bytes;
use crate::style::{BAD, FAINT, GOOD, HEADING, paint};
use crate::test_set::{Built, Catch};
use crate::text::{counted, one_line};

/// So many changed files are named.
const NAMED_CHANGES: usize = 10;

pub fn built(built: &Built) -> String {
    let (root, mut lines) = (one_line(&built.root.display().to_string()), Vec::new());
    let is_chosen = |folder: &str| built.chosen.iter().any(|name| folder.rsplit('/').next() == Some(name));
    for tests in built
        .tests
        .chunk_by(|one, other| one.folder() == other.folder())
        .filter(|it| is_chosen(it[0].folder()))
    {
        lines.push(paint(HEADING, format!("{root}/{}", one_line(tests[0].folder()))));
        let names = Vec::from_iter(
            tests.iter().map(|test| one_line(test.name.rsplit('/').next().unwrap_or_default())),
        );
        let width = names.iter().map(String::len).max().unwrap_or(0);
        for (name, test) in names.iter().zip(tests) {
            let figures = format!("{:>8}  {:.2} s", Bytes(test.bytes as u64), test.slowest().as_secs_f64());
            lines.push(format!("  {name:width$}  {}", paint(FAINT, figures)));
        }
        lines.push(String::new());
    }
    lines.extend(catches(built));
    let (tests, changes) = (counted(built.tests.len() as u64, "test"), &built.changes);
    lines.push(match (changes.written.len() as u64, changes.removed.len() as u64) {
        (0, 0) => format!("{tests} in {root}, all up to date."),
        (written, 0) => format!("{tests} in {root}: wrote {}.", counted(written, "file")),
        (written, removed) => {
            format!("{tests} in {root}: wrote {}, and removed {removed}.", counted(written, "file"))
        }
    });
    if built.is_lock_changed {
        lines.push(format!(
            "Commit {}: the same files come from it on any machine.",
            one_line(&built.lock.display().to_string())
        ));
    }
    lines.join("\n")
}

fn catches(built: &Built) -> Vec<String> {
    let width =
        built.catches.iter().map(|catch| one_line(&catch.submission).chars().count()).max().unwrap_or(0);
    let line = |Catch { submission, failures }: &Catch| {
        let failures = Vec::from_iter(
            failures.iter().map(|(verdict, test)| format!("{} on {}", verdict.words(), one_line(test))),
        );
        let (mark, result) = match failures.first() {
            Some(first) => (paint(GOOD, '✓'), first.as_str()),
            None => (paint(BAD, '✗'), "no built test fails it"),
        };
        format!("{mark} {:width$}  {result}", one_line(submission))
    };
    let mut lines = Vec::from_iter(built.catches.iter().map(line));
    if built.catches.iter().any(|catch| catch.failures.is_empty()) {
        lines.push(
            "To look again, use `build --refresh --time 2m`. It also takes in what `run` has found.".into(),
        );
    }
    lines.extend((!lines.is_empty()).then(String::new));
    lines
}

/// `None` where building again would change nothing.
pub fn changes(built: &Built) -> Option<String> {
    let path = |name: &String| built.root.join(name).display().to_string();
    let groups = built.chosen.iter().map(|name| format!("would choose the tests of the group {name}"));
    let written = built.changes.written.iter().map(|name| format!("would write {}", path(name)));
    // The files of a group that is still to be chosen may or may not stay.
    let removed = built
        .changes
        .removed
        .iter()
        .filter(|_| built.chosen.is_empty())
        .map(|name| format!("would remove {}", path(name)));
    let lock = built.is_lock_changed.then(|| format!("would write {}", built.lock.display()));
    let mut lines =
        Vec::from_iter(groups.chain(lock).chain(written).chain(removed).map(|line| one_line(&line)));
    if lines.len() > NAMED_CHANGES + 1 {
        let more = lines.split_off(NAMED_CHANGES).len();
        lines.push(format!("and {more} more"));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}
