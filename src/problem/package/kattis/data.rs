//! `data/`: the tests, and the flags that they inherit from their groups.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::{Reader, yaml};
use crate::model::Error;
use crate::problem::package::{Flags, Kind, Test, program};
use crate::text::counted;

/// The drafts of 2025-09 kept the legacy name.
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// The folders of `data/` that are not for judging submissions.
const OTHER_PARTS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

/// Of a group or of one test. A key that is absent is inherited.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
    args: Option<Value>,
}

impl Reader<'_> {
    /// Those in one folder of `data/`, in order.
    pub(super) fn tests(&self, part: &str) -> Result<Vec<Test>, Error> {
        let data = self.folder.join("data");
        if !data.join(part).is_dir() {
            return Ok(Vec::new());
        }
        // The settings of the folders that lead to the present entry.
        let mut groups = vec![self.group_settings(&data, Settings::default())?];
        let mut tests = Vec::new();
        for entry in program::walk(&data.join(part)) {
            let entry = entry.map_err(|error| program::unreadable(&data, error))?;
            groups.truncate(entry.depth() + 1);
            let (path, inherited) = (entry.path(), groups[entry.depth()].clone());
            if entry.file_type().is_dir() {
                groups.push(self.group_settings(path, inherited)?);
            } else if program::has_extension(path, "in") {
                tests.push(self.test(&data, path, inherited)?);
            }
        }
        tests.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
        Ok(tests)
    }

    /// Files that look like tests, but are in no folder of tests or have lost their input.
    pub(super) fn warn_of_strays(&mut self) {
        let data = self.folder.join("data");
        let is_stray = |path: &PathBuf| match path.strip_prefix(&data).ok().and_then(|it| it.iter().next()) {
            Some(part) if part == "sample" || part == "secret" => {
                program::has_extension(path, "ans") && !path.with_extension("in").exists()
            }
            Some(part) if OTHER_PARTS.iter().any(|other| part == *other) => false,
            _ => program::has_extension(path, "in"),
        };
        let strays: Vec<_> =
            program::walk(&data).flatten().map(|it| it.into_path()).filter(is_stray).collect();
        if let Some(first) = strays.first() {
            self.warnings.push(format!(
                "skipped {}, such as {}: a test is a .in file under data/sample or data/secret",
                counted(strays.len() as u64, "file"),
                first.display()
            ));
        }
    }

    fn test(&self, data: &Path, input: &Path, mut settings: Settings) -> Result<Test, Error> {
        if self.metadata.kind == Kind::Kattis2025 {
            settings = self.settings(&input.with_extension("yaml"), settings)?;
        }
        if settings.args.as_ref().is_some_and(|args| !yaml::words(args).is_empty())
            || input.with_extension("files").is_dir()
        {
            return Err(self.refusal(&format!("tests with `args` or `.files`, such as {},", input.display())));
        }
        let (all_validators, by_validator) =
            validator_flags(settings.input_validator_args.unwrap_or_default());
        let checker = match settings.output_validator_args.unwrap_or_default() {
            Value::Object(named) => named.get("flags").map(yaml::words).unwrap_or_default(),
            flags => yaml::words(&flags),
        };
        Ok(Test {
            name: input.strip_prefix(data).unwrap_or(input).with_extension("").to_string_lossy().into(),
            path: input.into(),
            input: input.into(),
            answer: input.with_extension("ans"),
            flags: Flags {
                all_validators,
                by_validator,
                checker: [self.metadata.checker_flags.clone(), checker].concat(),
            },
        })
    }

    fn group_settings(&self, folder: &Path, inherited: Settings) -> Result<Settings, Error> {
        GROUP_FILES.iter().try_fold(inherited, |inherited, name| self.settings(&folder.join(name), inherited))
    }

    fn settings(&self, path: &Path, inherited: Settings) -> Result<Settings, Error> {
        let own: Settings = yaml::read(path, |source| self.metadata.substitute(source))?;
        Ok(Settings {
            input_validator_args: own.input_validator_args.or(inherited.input_validator_args),
            output_validator_args: own.output_validator_args.or(inherited.output_validator_args),
            args: own.args.or(inherited.args),
        })
    }
}

/// Those for every validator, and those for one by its name.
fn validator_flags(written: Value) -> (Vec<String>, BTreeMap<String, Vec<String>>) {
    let Value::Object(map) = written else { return (yaml::words(&written), BTreeMap::new()) };
    let named = match (map.get("name"), map.get("flags")) {
        (Some(name), Some(flags)) => [(yaml::scalar(name), yaml::words(flags))].into(),
        _ => map.iter().map(|(name, flags)| (name.clone(), yaml::words(flags))).collect(),
    };
    (Vec::new(), named)
}
