//! `data/`: the tests, and the flags that they inherit from their groups.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::Reader;
use super::yaml::{self, OtherKeys};
use crate::model::Error;
use crate::problem::package::{Flags, Gap, Kind, Package, Test, Topic, program};
use crate::text::counted;

/// The drafts of 2025-09 kept the legacy name.
pub const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// The folders of `data/` that try the validators and the checker. BAPCtools has used the later names of each.
const INVALID_INPUTS: [&str; 3] = ["invalid_input", "invalid_inputs", "bad"];
const INVALID_OUTPUTS: [&str; 2] = ["invalid_output", "invalid_outputs"];
const VALID_OUTPUTS: [&str; 2] = ["valid_output", "valid_outputs"];
/// These belong to features of BAPCtools that take no part in judging.
const FOREIGN_PARTS: [&str; 4] = ["invalid_answer", "invalid_answers", "testing_tool_test", "fuzz"];
/// The keys for a group or a test in each version of the format, and those that its drafts and BAPCtools add.
const KEYS: &str = "accept_score aggregation args description full_feedback grader_flags grading hint input_validator_args \
    input_validator_flags input_visualizer_args max_score on_reject output_validator_args output_validator_flags \
    output_visualizer_args range reject_score require_pass score score_aggregation scoring static_validation \
    static_validation_score static_validator_args answer_validator_args";

/// Of a group or of one test. A key that is absent is inherited.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
    args: Option<Value>,
    #[serde(flatten)]
    other: OtherKeys,
}

impl Reader<'_> {
    pub(super) fn add_tests(&mut self, package: &mut Package) -> Result<(), Error> {
        let data = self.folder.join("data");
        package.groups.push((data.clone(), self.flags(self.group_settings(&data, Settings::default())?)));
        let mut tests = |parts: &[&str]| {
            let mut all = Vec::new();
            for part in parts.iter().filter(|part| data.join(part).is_dir()) {
                all.extend(self.tests(&data, part, &mut package.groups)?);
            }
            Ok::<_, Error>(all)
        };
        package.tests = tests(&["sample", "secret"])?;
        package.invalid_inputs = tests(&INVALID_INPUTS)?;
        // In `bad/`, an input with an answer is a valid one, and the answer is what is bad.
        package.invalid_inputs.retain(|test| !(test.name.starts_with("bad/") && test.answer.exists()));
        for (parts, is_right) in [(VALID_OUTPUTS, true), (INVALID_OUTPUTS, false)] {
            package.sample_outputs.extend(tests(&parts)?.into_iter().map(|test| (test, is_right)));
        }
        if self.metadata.kind == Kind::Kattis2025 {
            let shown = package.tests.iter().filter(|test| test.output.is_file());
            package.sample_outputs.extend(shown.map(|test| (test.clone(), true)));
        }
        package.listed = self.listed_tests(&package.tests);
        self.check_for_strays(&data);
        let is_explained = self.gaps.iter().any(|gap| gap.topic == Topic::Tests);
        if !is_explained && !package.tests.iter().any(|test| test.name.starts_with("secret/")) {
            let seen = format!("{} holds no test, and the format demands one", data.join("secret").display());
            let next_step =
                "add a secret test, or name the folder of samples with --samples to use only those";
            self.gaps.push(Gap::new(Topic::SecretTests, seen, next_step));
        }
        Ok(())
    }

    /// Those in one folder of `data/`, in order. The flags of each folder on the way are added to `folders`.
    fn tests(
        &self,
        data: &Path,
        part: &str,
        folders: &mut Vec<(PathBuf, Flags)>,
    ) -> Result<Vec<Test>, Error> {
        // The settings of the folders that lead to the present entry.
        let mut groups = vec![self.group_settings(data, Settings::default())?];
        let mut tests = Vec::new();
        for entry in program::walk(&data.join(part)) {
            let entry = entry.map_err(|error| program::unreadable(data, error))?;
            groups.truncate(entry.depth() + 1);
            let (path, inherited) = (entry.path(), groups[entry.depth()].clone());
            if entry.file_type().is_dir() {
                let settings = self.group_settings(path, inherited)?;
                folders.push((path.into(), self.flags(settings.clone())));
                groups.push(settings);
            } else if program::has_extension(path, "in") {
                tests.push(self.test(data, path, inherited)?);
            }
        }
        tests.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
        Ok(tests)
    }

    /// Files that look like tests, but are in no folder of tests or have lost their input.
    fn check_for_strays(&mut self, data: &Path) {
        let other_parts = [&INVALID_INPUTS[..], &INVALID_OUTPUTS, &VALID_OUTPUTS, &FOREIGN_PARTS].concat();
        let is_stray = |path: &PathBuf| match path.strip_prefix(data).ok().and_then(|it| it.iter().next()) {
            Some(part) if part == "sample" || part == "secret" => {
                program::has_extension(path, "ans") && !path.with_extension("in").exists()
            }
            Some(part) if other_parts.iter().any(|other| part == *other) => false,
            _ => program::has_extension(path, "in"),
        };
        let strays: Vec<_> =
            program::walk(data).flatten().map(|it| it.into_path()).filter(is_stray).collect();
        if let Some(first) = strays.first() {
            let seen = format!(
                "no test uses {}, such as {}: a test is a .in file under data/sample or data/secret",
                counted(strays.len() as u64, "file"),
                first.display()
            );
            self.gaps.push(Gap::new(Topic::Tests, seen, "make tests of them, or move them out of data/"));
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
        let folders = input.parent().and_then(|it| it.strip_prefix(data).ok()).unwrap_or(Path::new(""));
        let group =
            folders.strip_prefix("secret").unwrap_or(folders).iter().next().unwrap_or("secret".as_ref());
        Ok(Test {
            group: group.to_string_lossy().into(),
            name: input.strip_prefix(data).unwrap_or(input).with_extension("").to_string_lossy().into(),
            path: input.into(),
            input: input.into(),
            answer: input.with_extension("ans"),
            output: input.with_extension("out"),
            flags: self.flags(settings),
            texts: None,
        })
    }

    fn flags(&self, settings: Settings) -> Flags {
        let (all_validators, by_validator) =
            validator_flags(settings.input_validator_args.unwrap_or_default());
        let checker = match settings.output_validator_args.unwrap_or_default() {
            Value::Object(named) => named.get("flags").map(yaml::words).unwrap_or_default(),
            flags => yaml::words(&flags),
        };
        Flags {
            all_validators,
            by_validator,
            checker: [self.metadata.checker_flags.clone(), checker].concat(),
        }
    }

    fn group_settings(&self, folder: &Path, inherited: Settings) -> Result<Settings, Error> {
        GROUP_FILES.iter().try_fold(inherited, |inherited, name| self.settings(&folder.join(name), inherited))
    }

    fn settings(&self, path: &Path, inherited: Settings) -> Result<Settings, Error> {
        let own: Settings = yaml::read(path, |source| self.metadata.substitute(source))?;
        yaml::refuse_unknown(path, &own.other, KEYS)?;
        Ok(Settings {
            other: own.other,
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
