//! A `[[group]]` of a `disprove.toml`: a subtask, or any other part of a test set.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::ProgramSpec;
use crate::format::{Format, Narrowing};
use crate::model::Error;

const USUAL_TESTS: usize = 30;
const MOST_TESTS: usize = 1000;
const SOLE_NAME: &str = "built";

#[derive(Clone, Debug)]
pub struct Group {
    /// That of its folder.
    pub name: String,
    /// Its limits, which narrow the format's.
    pub set: Vec<Narrowing>,
    pub tests: usize,
    pub generators: Vec<ProgramSpec>,
    /// The programs that must pass it, though they may fail other groups. In a package they name submissions.
    pub passes: Vec<ProgramSpec>,
}

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    group: Vec<Written>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: Spanned<String>,
    set: Option<Spanned<Words>>,
    tests: Option<Spanned<usize>>,
    generator: Option<Words>,
    passes: Option<Words>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
enum Words {
    One(String),
    Many(Vec<String>),
}

/// The offset of a mistake in the file, and what it is.
type Mistake = (usize, String);

impl Group {
    /// The one group of a problem that names none.
    pub fn sole(tests: Option<usize>) -> Result<Self, Error> {
        let (tests, (set, generators, passes)) = (tests.unwrap_or(USUAL_TESTS), Default::default());
        check_count(tests).map_err(Error::Usage)?;
        Ok(Self { name: SOLE_NAME.into(), set, tests, generators, passes })
    }

    /// The format with the group's limits. They narrow what it generates, and `Format::keeps_to_set` checks them.
    pub fn narrow(&self, format: &Format) -> Result<Format, Error> {
        let mut format = format.clone();
        let narrowed = self.set.iter().try_for_each(|narrowing| format.narrow(narrowing));
        narrowed.map_err(|why| Error::Usage(format!("in the group {}: {why}", self.name)))?;
        Ok(format)
    }
}

/// The groups of a `disprove.toml` that lies in `folder`.
pub(super) fn read(source: &str, folder: &Path) -> Result<Vec<Group>, Mistake> {
    let file: File = toml::from_str(source)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().into()))?;
    let mut groups: Vec<Group> = Vec::new();
    for written in file.group {
        let at = written.name.span().start;
        let group = written.resolve(folder)?;
        if groups.iter().any(|other| other.name.eq_ignore_ascii_case(&group.name)) {
            return Err((at, format!("there is a group `{}` already", group.name)));
        }
        groups.push(group);
    }
    Ok(groups)
}

impl Written {
    fn resolve(self, folder: &Path) -> Result<Group, Mistake> {
        let (at, name) = (self.name.span().start, self.name.into_inner());
        // The Kattis format allows no other name for a folder.
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
        if name.is_empty() || name.starts_with(['.', '-']) || !name.chars().all(is_allowed) {
            return Err((
                at,
                "a group's name is its folder's: letters and digits, then also `_`, `.` or `-`".into(),
            ));
        }
        let (at, tests) =
            self.tests.map_or((at, USUAL_TESTS), |tests| (tests.span().start, tests.into_inner()));
        check_count(tests).map_err(|why| (at, why))?;
        let at = self.set.as_ref().map_or(at, |set| set.span().start);
        let set = words(self.set.map(Spanned::into_inner))
            .map(|text| {
                text.parse().map_err(|why| (at, format!("invalid value \"{text}\" for `set`: {why}")))
            })
            .collect::<Result<_, _>>()?;
        let program = |text: &String, base: &Path| ProgramSpec { base: base.into(), ..text.clone().into() };
        let generator = |text: String| {
            let [here, below] = [folder, &folder.join("generators")].map(|base| program(&text, base));
            if here.file().is_none() && below.file().is_some() { below } else { here }
        };
        let generators = words(self.generator).map(generator).collect();
        let passes = words(self.passes).map(|text| program(&text, folder)).collect();
        Ok(Group { name, set, tests, generators, passes })
    }
}

fn check_count(tests: usize) -> Result<(), String> {
    (1..=MOST_TESTS).contains(&tests).then_some(()).ok_or(format!("a group has from 1 to {MOST_TESTS} tests"))
}

fn words(written: Option<Words>) -> impl Iterator<Item = String> {
    written.into_iter().flat_map(|words| match words {
        Words::One(word) => vec![word],
        Words::Many(words) => words,
    })
}
