//! The scores of a scoring problem: by the default grader's flags in a legacy package, or by `max_score` in 2025-09.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::data::GROUP_FILES;
use super::{Reader, entries, file_name, yaml};
use crate::model::Error;
use crate::problem::package::scoring::{Acceptance, Item, ScoreGroup, Total};
use crate::problem::package::{Kind, Test};

/// The keys of a group's file that bear on its score.
#[derive(Clone, Default, Deserialize)]
struct Keys(BTreeMap<String, Value>);

impl Reader<'_> {
    /// `None`, with a warning, where the package does not say enough.
    pub(super) fn scoring(&mut self, tests: &[Test]) -> Result<Option<ScoreGroup>, Error> {
        if !self.metadata.is_scoring {
            return Ok(None);
        }
        let data = self.folder.join("data");
        if self.metadata.kind == Kind::KattisLegacy {
            return self.graded(&data, "", Keys::default(), tests).map(Some);
        }
        let scoring = self.aggregated(&data, tests)?;
        if scoring.is_none() {
            let folder = self.folder.display();
            self.warnings
                .push(format!("scores are not checked, since a group of {folder} has no `max_score`"));
        }
        Ok(scoring)
    }

    fn keys(&self, folder: &Path, mut inherited: Keys) -> Result<Keys, Error> {
        for name in GROUP_FILES {
            inherited
                .0
                .extend(yaml::read::<Keys>(&folder.join(name), |text| self.metadata.substitute(text))?.0);
        }
        Ok(inherited)
    }

    /// A legacy group, whose path within `data` is `name`.
    fn graded(&self, data: &Path, name: &str, inherited: Keys, tests: &[Test]) -> Result<ScoreGroup, Error> {
        let folder = data.join(name);
        let keys = self.keys(&folder, inherited)?;
        let accepted_score = keys.number("accept_score", &folder)?.unwrap_or(1.0);
        let rejected_score = keys.number("reject_score", &folder)?.unwrap_or(0.0);
        let mut group = ScoreGroup {
            verdict: Acceptance::All,
            stops_at_failure: keys.words("on_reject") != ["continue"],
            rejected_score,
            ..ScoreGroup::sum(name.strip_prefix("secret/").unwrap_or(name), Vec::new())
        };
        let flags = keys.words("grader_flags");
        for flag in &flags {
            match flag.as_str() {
                "worst_error" | "first_error" | "no_errors" => group.verdict = Acceptance::All,
                "always_accept" => group.verdict = Acceptance::Always,
                "sum" => group.total = Total::Sum,
                "avg" => group.total = Total::Mean,
                "min" => group.total = Total::Least,
                "max" => group.total = Total::Most,
                "ignore_sample" | "accept_if_any_accepted" => {}
                _ => return Err(mistake(&folder, &format!("the default grader has no flag `{flag}`"))),
            }
        }
        let has = |wanted: &str| flags.iter().any(|flag| flag == wanted);
        if has("accept_if_any_accepted") && group.verdict == Acceptance::All {
            group.verdict = Acceptance::Any;
        }
        for path in entries(&folder)? {
            let own = Path::new(name).join(file_name(&path)).to_string_lossy().into_owned();
            let is_part = !name.is_empty() || own == "secret" || (own == "sample" && !has("ignore_sample"));
            if path.is_dir() && is_part {
                let inner = self.graded(data, &own, keys.clone(), tests)?;
                group.items.extend((!inner.items.is_empty()).then_some(Item::Group(inner)));
            } else if let Some(test) = tests.iter().find(|test| test.path == path) {
                group.items.push(Item::Test { name: test.name.clone(), accepted_score, rejected_score });
            }
        }
        Ok(group)
    }

    fn aggregated(&self, data: &Path, tests: &[Test]) -> Result<Option<ScoreGroup>, Error> {
        let under = |name: &str| {
            let folder = data.join(name);
            tests.iter().filter(move |test| test.path.starts_with(&folder)).map(|test| test.name.as_str())
        };
        let group = |name: &str, inner: Vec<Item>| -> Result<Option<ScoreGroup>, Error> {
            let (folder, is_whole) = (data.join(name), name == "secret");
            let keys = self.keys(&folder, Keys::default())?;
            // The drafts of this version had other keys, under `scoring`.
            if keys.words("max_score") == ["unbounded"] || keys.0.contains_key("scoring") {
                return Ok(None);
            }
            let Some(most) = keys.number("max_score", &folder)?.or(is_whole.then_some(100.0)) else {
                return Ok(None);
            };
            let (own, mode) = (name.strip_prefix("secret/").unwrap_or(name), keys.words("score_aggregation"));
            let items = |each| {
                if inner.is_empty() { under(name).map(|it| Item::test(it, each)).collect() } else { inner }
            };
            let group = match mode.first().map_or(if is_whole { "sum" } else { "pass-fail" }, String::as_str)
            {
                "pass-fail" => ScoreGroup::all_or_nothing(own, under(name), most),
                "sum" => ScoreGroup::sum(own, items(most / under(name).count() as f64)),
                "min" => ScoreGroup { total: Total::Least, ..ScoreGroup::sum(own, items(most)) },
                other => {
                    return Err(mistake(
                        &folder,
                        &format!("`score_aggregation` is pass-fail, sum or min, not `{other}`"),
                    ));
                }
            };
            let mut requires = Vec::new();
            for required in keys.words("require_pass") {
                if under(&required).next().is_none() && required != "sample" {
                    return Err(mistake(
                        &folder,
                        &format!("`require_pass` names `{required}`, which holds no test"),
                    ));
                }
                requires.push(required.strip_prefix("secret/").unwrap_or(&required).into());
            }
            Ok(Some(ScoreGroup { requires, ..group }))
        };
        let mut groups = Vec::new();
        for path in entries(&data.join("secret"))? {
            if GROUP_FILES.iter().any(|name| path.join(name).is_file()) {
                let Some(inner) = group(&format!("secret/{}", file_name(&path)), Vec::new())? else {
                    return Ok(None);
                };
                groups.push(Item::Group(inner));
            }
        }
        let sample = ScoreGroup::all_or_nothing("sample", under("sample"), 0.0);
        Ok(group("secret", groups)?
            .map(|secret| ScoreGroup::sum("", [sample, secret].map(Item::Group).into())))
    }
}

impl Keys {
    fn words(&self, key: &str) -> Vec<String> {
        self.0.get(key).map(yaml::words).unwrap_or_default()
    }

    fn number(&self, key: &str, folder: &Path) -> Result<Option<f64>, Error> {
        let number = |text: String| {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| mistake(folder, &format!("`{key}` is a number, not `{text}`")))
        };
        self.0.get(key).map(yaml::scalar).filter(|text| !text.is_empty()).map(number).transpose()
    }
}

fn mistake(folder: &Path, what: &str) -> Error {
    let file = GROUP_FILES.iter().map(|name| folder.join(name)).find(|path| path.is_file());
    Error::Usage(format!("{}: {what}", file.as_deref().unwrap_or(folder).display()))
}
