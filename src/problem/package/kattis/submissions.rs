//! `submissions/`: each program, and what its folder and `submissions.yaml` expect of it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use serde_json::{Map, Value};

use super::{Reader, entries, file_name, yaml};
use crate::build::Bundle;
use crate::model::{Bytes, Error, Verdict};
use crate::problem::package::expectation::{Verdicts, matches};
use crate::problem::package::program::{self, Declared, Unsupported};
use crate::problem::package::{Expectation, Gap, Kind, Rule, Selection, Submission, Test, Topic};
use crate::text;

const FOLDER: &str = "submissions";
const FILE_NAME: &str = "submissions.yaml";
const RULE_KEYS: [&str; 3] = ["permitted", "required", "use_for_time_limit"];
const UNCHECKED_KEYS: [&str; 1] = ["message"];
const OTHER_KEYS: [&str; 5] = ["score", "language", "entrypoint", "authors", "model_solution"];

const EXPECTED_RESULTS: &str = "@EXPECTED_RESULTS@:";
/// In these, DOMjudge and BAPCtools ignore that line.
const STANDARD_FOLDERS: [&str; 4] = ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];

type Keys = Map<String, Value>;

impl Reader<'_> {
    pub(super) fn submissions(&mut self, tests: &[Test]) -> Result<Vec<Submission>, Error> {
        let (root, mut submissions) = (self.folder.join(FOLDER), Vec::new());
        let file = root.join(FILE_NAME);
        let globs: BTreeMap<String, Option<Keys>> = yaml::read(&file, str::to_owned)?;
        let (folders, files): (Vec<_>, Vec<_>) = entries(&root)?.into_iter().partition(|path| path.is_dir());
        for path in files.iter().filter(|path| program::is_program(path)) {
            let seen = format!("{} was not judged, since it has no label", path.display());
            self.gaps.push(Gap::new(Topic::Submissions, seen, "move it into a folder such as accepted/"));
        }
        for folder in folders.iter().map(|path| file_name(path)) {
            for path in self.programs_in(&format!("{FOLDER}/{folder}"))? {
                let name = path[FOLDER.len() + 1..].to_owned();
                let own = globs.iter().filter(|(glob, _)| matches(glob, &name));
                let own: Vec<_> =
                    own.filter_map(|(glob, keys)| Some((glob.as_str(), keys.as_ref()?))).collect();
                let stated = match STANDARD_FOLDERS.contains(&folder.as_str()) {
                    true => None,
                    false => expected_results(&root.join(&name))?,
                };
                let label = stated.unwrap_or_else(|| of_folder(&folder, self.metadata.kind));
                let expectation = self
                    .expectation(label, &folder, &own)
                    .map_err(|why| Error::Usage(format!("{}: {why}", file.display())))?;
                let bundle = match expectation.rules.is_empty() {
                    false => self.bundle(&root.join(&name), &own)?,
                    true => Err(format!("the format gives the folder {folder} no meaning")),
                };
                let program = bundle.map(|bundle| program::spec(&root, &name, bundle));
                let (path, selection) = (root.join(&name), Selection::All);
                submissions.push(Submission { name, path, program, expectation, selection });
            }
        }
        let rules = submissions.iter().flat_map(|submission| &submission.expectation.rules);
        let mut groups = rules.filter(|rule| !tests.iter().any(|test| rule.covers(&test.name)));
        if let Some(glob) = groups.find_map(|rule| rule.tests.as_ref()?.first()) {
            let seen = format!("{}: `{glob}` is no key of the format, and matches no test", file.display());
            self.gaps.push(Gap::new(Topic::Submissions, seen, "correct that entry, or remove it"));
        }
        let is_idle = |glob: &&String| !submissions.iter().any(|submission| matches(glob, &submission.name));
        for glob in globs.keys().filter(is_idle) {
            let seen = format!("{}: `{glob}` matches no submission", file.display());
            // An entry for a whole folder may well come from a template, and be waiting for its first submission.
            match of_folder(glob.trim_end_matches(['/', '*']), self.metadata.kind).rules.is_empty() {
                true => {
                    self.gaps.push(Gap::new(Topic::Submissions, seen, "correct that entry, or remove it"))
                }
                false => self.warnings.push(seen),
            }
        }
        Ok(submissions)
    }

    /// `globs` are the entries of `submissions.yaml` that match the submission.
    fn expectation(
        &mut self,
        mut expectation: Expectation,
        folder: &str,
        globs: &[(&str, &Keys)],
    ) -> Result<Expectation, String> {
        for &(glob, keys) in globs {
            // An entry for the folder itself changes its rule, where any other adds one.
            if let Some(default) = expectation.rules.first_mut().filter(|_| glob == folder) {
                *default = self.rule(keys, default.clone())?;
            } else if RULE_KEYS.iter().any(|key| keys.contains_key(*key)) {
                expectation.rules.push(self.rule(keys, Rule::new(Verdicts::ALL, Verdicts::NONE))?);
            } else {
                self.warn_of_unchecked(keys);
            }
            expectation.scores.extend(score(keys)?.map(|range| (None, range)));
            let is_known = |key: &str| known_keys().any(|known| known == key);
            for (tests, keys) in keys.iter().filter(|(key, _)| !is_known(key)) {
                let keys = keys.as_object().ok_or_else(|| unknown_key(glob, tests))?;
                if let Some(key) = keys.keys().find(|key| !is_known(key)) {
                    return Err(unknown_key(glob, key));
                }
                let group = tests.trim_end_matches('/');
                let group =
                    (group != "secret").then(|| group.strip_prefix("secret/").unwrap_or(group).into());
                expectation.scores.extend(score(keys)?.map(|range| (group, range)));
                let any =
                    Rule { tests: Some(vec![tests.clone()]), ..Rule::new(Verdicts::ALL, Verdicts::NONE) };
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
            None | Some("true" | "yes") => !rule.permitted.has(Some(Verdict::TimeLimit)),
            Some("false" | "no") => false,
            // The format defines these two as rules of their own.
            Some("lower") => {
                rule.permitted = rule.permitted.without(Verdicts::SLOW);
                true
            }
            Some("upper") => {
                rule.required = Verdicts::SLOW;
                false
            }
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
        let size = Bytes(files.values().map(|bytes| bytes.len() as u64).sum());
        if let Some(limit) = self.metadata.code_limit.filter(|&limit| size > limit) {
            return Ok(Err(format!(
                "a judge would refuse it, since it holds {size} and `limits.code` allows {limit}"
            )));
        }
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
                // Kattis runs Python under PyPy, and time limits are set with that in mind. NumPy needs CPython.
                match code.contains("numpy") && bundle.command[0].ends_with(".py") {
                    true => bundle.command.insert(0, "python3".into()),
                    false => program::prefer_pypy(&mut bundle),
                }
                bundle
            }))
    }
}

fn score(keys: &Keys) -> Result<Option<RangeInclusive<f64>>, String> {
    let Some(written) = keys.get("score") else { return Ok(None) };
    match yaml::words(written).iter().map(|word| word.parse().ok()).collect::<Vec<_>>()[..] {
        [Some(score)] => Ok(Some(score..=score)),
        [Some(least), Some(most)] => Ok(Some(least..=most)),
        _ => Err(format!("`score` is a number or a list of two, not `{written}`")),
    }
}

fn known_keys() -> impl Iterator<Item = &'static str> {
    RULE_KEYS.into_iter().chain(UNCHECKED_KEYS).chain(OTHER_KEYS)
}

fn unknown_key(glob: &str, key: &str) -> String {
    let hint =
        text::closest(key, known_keys()).map_or(String::new(), |near| format!("; did you mean `{near}`?"));
    format!("`{glob}` has an unknown key, `{key}`{hint}")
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
        // With no checker that gives scores, only a failed test can cost points.
        "partially_accepted" => ("partially-accepted", Verdicts::FAILURES, Verdicts::NONE),
        _ => return Expectation::unknown(&folder.replace('_', "-")),
    };
    let mut rule = Rule::new(required, tolerated);
    rule.sets_time_limit = !is_legacy && !rule.permitted.has(Some(Verdict::TimeLimit));
    Expectation {
        ends_at_failure: is_legacy,
        is_partial: folder == "partially_accepted",
        ..Expectation::new(label, rule)
    }
}

/// The label that a comment in a submission gives it: a list of verdicts, of which it must get one.
fn expected_results(path: &Path) -> Result<Option<Expectation>, Error> {
    let sources = program::read(path)?.into_values().map(|bytes| text::decode(&bytes).to_uppercase());
    let mut lists =
        sources.filter_map(|source| Some(source.split_once(EXPECTED_RESULTS)?.1.lines().next()?.to_owned()));
    let Some(list) = lists.next() else { return Ok(None) };
    let words: Vec<_> = list
        .split(',')
        .map(|word| word.trim_matches(|c: char| !c.is_alphabetic()).replace('_', "-"))
        .collect();
    let required = words.iter().try_fold(Verdicts::NONE, |all, word| {
        Ok(all.or(match word.as_str() {
            "ACCEPTED" | "CORRECT" => Verdicts::ACCEPTED,
            "WRONG-ANSWER" | "NO-OUTPUT" => Verdicts::WRONG,
            "TIME-LIMIT-EXCEEDED" | "TIMELIMIT" => Verdicts::SLOW,
            "RUN-TIME-ERROR" | "RUN-ERROR" | "MEMORY-LIMIT" => Verdicts::KATTIS_CRASH,
            "OUTPUT-LIMIT" | "CHECK-MANUALLY" | "COMPILER-ERROR" => Verdicts::FAILURES,
            _ => {
                return Err(Error::Usage(format!(
                    "{}: `{word}` after {EXPECTED_RESULTS} is no verdict",
                    path.display()
                )));
            }
        }))
    })?;
    let label = words.join("-or-").to_lowercase();
    Ok(Some(Expectation {
        ends_at_failure: true,
        ..Expectation::new(&label, Rule::new(required, Verdicts::NONE))
    }))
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
