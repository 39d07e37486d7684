//! `submissions/`: each program, and what its folder and `submissions.yaml` expect of it.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value};

use super::{Reader, entries, file_name, yaml};
use crate::build::Bundle;
use crate::build::languages::python;
use crate::model::{Error, Verdict};
use crate::problem::package::expectation::{Verdicts, matches};
use crate::problem::package::program::{self, Declared, Unsupported};
use crate::problem::package::{Expectation, Kind, Rule, Selection, Submission};

const FOLDER: &str = "submissions";
const FILE_NAME: &str = "submissions.yaml";
const RULE_KEYS: [&str; 3] = ["permitted", "required", "use_for_time_limit"];
const UNCHECKED_KEYS: [&str; 2] = ["score", "message"];
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];
/// The interpreter that Kattis gives to a submission in Python. Time limits are set with it in mind.
const PYPY: &str = "pypy3";

type Keys = Map<String, Value>;

impl Reader<'_> {
    pub(super) fn submissions(&mut self) -> Result<Vec<Submission>, Error> {
        let (root, mut submissions) = (self.folder.join(FOLDER), Vec::new());
        let file = root.join(FILE_NAME);
        let globs: BTreeMap<String, Option<Keys>> = yaml::read(&file, str::to_owned)?;
        let (folders, files): (Vec<_>, Vec<_>) = entries(&root)?.into_iter().partition(|path| path.is_dir());
        for path in files.iter().filter(|path| program::is_program(path)) {
            self.warnings
                .push(format!("{} was skipped: it is in no folder such as accepted/", path.display()));
        }
        for folder in folders.iter().map(|path| file_name(path)) {
            for path in self.programs_in(&format!("{FOLDER}/{folder}"))? {
                let name = path[FOLDER.len() + 1..].to_owned();
                let own = globs.iter().filter(|(glob, _)| matches(glob, &name));
                let own: Vec<_> =
                    own.filter_map(|(glob, keys)| Some((glob.as_str(), keys.as_ref()?))).collect();
                let expectation = self
                    .expectation(&folder, &own)
                    .map_err(|why| Error::Usage(format!("{}: {why}", file.display())))?;
                let bundle = match folder.as_str() {
                    _ if !expectation.rules.is_empty() => self.bundle(&root.join(&name), &own)?,
                    "partially_accepted" => Err("scores are not checked".into()),
                    _ => Err(format!("the format gives the folder {folder} no meaning")),
                };
                let program = bundle.map(|bundle| program::spec(&root, &name, bundle));
                let (path, selection) = (root.join(&name), Selection::All);
                submissions.push(Submission { name, path, program, expectation, selection });
            }
        }
        let is_idle = |glob: &&String| !submissions.iter().any(|submission| matches(glob, &submission.name));
        let idle = globs.keys().filter(is_idle);
        self.warnings.extend(idle.map(|glob| format!("{}: `{glob}` matches no submission", file.display())));
        Ok(submissions)
    }

    /// `globs` are the entries of `submissions.yaml` that match the submission.
    fn expectation(&mut self, folder: &str, globs: &[(&str, &Keys)]) -> Result<Expectation, String> {
        let mut expectation = of_folder(folder, self.metadata.kind);
        for &(glob, keys) in globs {
            // An entry for the folder itself changes its rule, where any other adds one.
            if let Some(default) = expectation.rules.first_mut().filter(|_| glob == folder) {
                *default = self.rule(keys, default.clone())?;
            } else if RULE_KEYS.iter().any(|key| keys.contains_key(*key)) {
                expectation.rules.push(self.rule(keys, Rule::new(Verdicts::ALL, Verdicts::NONE))?);
            } else {
                self.warn_of_unchecked(keys);
            }
            let is_known =
                |key: &str| RULE_KEYS.iter().chain(&UNCHECKED_KEYS).chain(&OTHER_KEYS).any(|it| *it == key);
            for (tests, keys) in keys.iter().filter(|(key, _)| !is_known(key)) {
                let keys =
                    keys.as_object().ok_or_else(|| format!("`{glob}` has an unknown key, `{tests}`"))?;
                let any = Rule { tests: Some(tests.clone()), ..Rule::new(Verdicts::ALL, Verdicts::NONE) };
                expectation.rules.push(self.rule(keys, any)?);
            }
        }
        Ok(expectation)
    }

    fn rule(&mut self, keys: &Keys, mut rule: Rule) -> Result<Rule, String> {
        self.warn_of_unchecked(keys);
        rule.permitted = keys.get("permitted").map_or(Ok(rule.permitted), verdicts)?;
        rule.required = keys.get("required").map_or(Ok(rule.required), verdicts)?;
        rule.sets_time_limit = match keys.get("use_for_time_limit").map(yaml::scalar).as_deref() {
            None | Some("true") => !rule.permitted.has(Some(Verdict::TimeLimit)),
            Some("lower") => true,
            Some("false" | "upper") => false,
            Some(other) => {
                return Err(format!("`use_for_time_limit` is false, lower or upper, not `{other}`"));
            }
        };
        Ok(rule)
    }

    fn warn_of_unchecked(&mut self, keys: &Keys) {
        for key in UNCHECKED_KEYS.iter().filter(|key| keys.contains_key(**key)) {
            let warning =
                format!("`{key}` in {} is not checked", self.folder.join(FOLDER).join(FILE_NAME).display());
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    fn bundle(&self, path: &Path, globs: &[(&str, &Keys)]) -> Result<Result<Bundle, Unsupported>, Error> {
        let key = |key: &str| globs.iter().find_map(|(_, keys)| keys.get(key)).map(yaml::scalar);
        let mut files = self.files(path)?;
        let language = program::language(&files).map(|language| language.name);
        let own_code =
            language.map(|name| name.to_lowercase().replace("++", "pp").replace("python", "python3"));
        let code = key("language").or(own_code).unwrap_or_default();
        let folders = [code.as_str(), "default"].map(|name| self.folder.join("include").join(name));
        let folder = folders.iter().find(|folder| language.is_some() && folder.is_dir());
        let added = folder.map(|folder| self.files(folder)).transpose()?.unwrap_or_default();
        let included: Vec<_> = added.keys().cloned().collect();
        files.extend(added);
        let (entry, is_python_2) = (key("entrypoint"), key("language").map(|code| code == "python2"));
        Ok(program::bundle(files, Declared { entry: entry.as_deref(), is_python_2, included: &included })
            .map(|mut bundle| {
                let is_python = language == Some(python::NAME) && bundle.command[0].ends_with(".py");
                if is_python && which::which(PYPY).is_ok() {
                    bundle.command.insert(0, PYPY.into());
                }
                bundle
            }))
    }
}

fn of_folder(folder: &str, kind: Kind) -> Expectation {
    let is_legacy = kind == Kind::KattisLegacy;
    let in_legacy = |tolerated| if is_legacy { tolerated } else { Verdicts::NONE };
    let (label, required, tolerated) = match folder {
        "accepted" => return Expectation::accepted(),
        "wrong_answer" => (Verdict::WrongAnswer.name(), Verdicts::WRONG, Verdicts::NONE),
        "time_limit_exceeded" => (Verdict::TimeLimit.name(), Verdicts::SLOW, in_legacy(Verdicts::WRONG)),
        "run_time_error" => {
            (Verdict::RuntimeError.name(), Verdicts::KATTIS_CRASH, in_legacy(Verdicts::FAILURES))
        }
        "rejected" => ("rejected", Verdicts::FAILURES, Verdicts::NONE),
        "brute_force" => ("brute-force", Verdicts::SLOW.or(Verdicts::KATTIS_CRASH), Verdicts::NONE),
        _ => return Expectation::unknown(&folder.replace('_', "-")),
    };
    let mut rule = Rule::new(required, tolerated);
    rule.sets_time_limit = !is_legacy && !rule.permitted.has(Some(Verdict::TimeLimit));
    Expectation { ends_at_failure: is_legacy, ..Expectation::new(label, rule) }
}

fn verdicts(written: &Value) -> Result<Verdicts, String> {
    yaml::words(written).iter().try_fold(Verdicts::NONE, |all, word| {
        Ok(all.or(match word.as_str() {
            "AC" => Verdicts::ACCEPTED,
            "WA" => Verdicts::WRONG,
            "TLE" => Verdicts::SLOW,
            "RTE" => Verdicts::KATTIS_CRASH,
            _ => return Err(format!("a verdict is AC, WA, TLE or RTE, not `{word}`")),
        }))
    })
}
