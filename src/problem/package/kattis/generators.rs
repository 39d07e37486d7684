//! `generators/generators.yaml`, in which BAPCtools lists the tests that it generates into `data/`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;
use sha2::{Digest, Sha512};

use super::{Reader, yaml};
use crate::problem::package::listed::{Listed, ListedTest, Source};
use crate::problem::package::program::{self, Declared, Files};
use crate::problem::package::{Gap, Test, Topic};
use crate::problem::program_spec::SEED;
use crate::text;

const FILE: &str = "generators/generators.yaml";
/// An entry with one of these keys is a test, and any other mapping is a folder.
const TEST_KEYS: [&str; 9] =
    ["generate", "copy", "count", "in", "ans", "out", "interaction", "in.statement", "in.download"];
const SETTINGS_KEYS: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// BAPCtools allows no more tests from one entry.
const MOST_COUNT: usize = 100;

static ANY_SEED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{seed(:[0-9]+)?\}").expect("it is valid"));

/// Goes through the entries in the order in which BAPCtools numbers them.
struct Walk<'a> {
    reader: &'a Reader<'a>,
    root: &'a Value,
    /// Tests in lists are numbered through the whole file, with as many digits as the last needs.
    numbered: usize,
    width: usize,
    listed: Listed,
}

impl Reader<'_> {
    /// Notes a gap where a listed test is not among the `tests`.
    pub(super) fn listed_tests(&mut self, tests: &[Test]) -> Listed {
        let path = self.folder.join(FILE);
        let root = match yaml::read::<Value>(&path, str::to_owned) {
            Ok(root) => root,
            Err(error) => {
                let seen = format!("the list of generated tests cannot be read: {error}");
                self.gaps.push(Gap::new(Topic::Tests, seen, "mend that file"));
                return Listed::default();
            }
        };
        let mut walk = Walk {
            reader: self,
            root: &root,
            numbered: 0,
            width: numbered_in(&root).to_string().len(),
            listed: Listed::default(),
        };
        walk.folder("", &root, "");
        let listed = walk.listed;
        if let Some(first) = listed.missing(tests.iter().map(|test| &test.name[..])).first() {
            let seen =
                format!("{} lists tests that are not in data/, such as {}", path.display(), first.name);
            self.gaps.push(Gap::new(
                Topic::Tests,
                seen,
                "make them, with `disprove build` or `bt generate` of BAPCtools",
            ));
        }
        listed
    }
}

impl Walk<'_> {
    /// `prefix` is empty, or ends with a slash.
    fn folder(&mut self, prefix: &str, folder: &Value, salt: &str) {
        let salt = folder["random_salt"].as_str().unwrap_or(salt);
        let data = self.reader.folder.join("data").join(prefix);
        for key in SETTINGS_KEYS.iter().filter(|key| folder[key].is_object()) {
            // JSON is YAML too.
            self.listed.settings.push((data.join(key), format!("{:#}\n", folder[key])));
        }
        let mut entries = Vec::from_iter(entries(folder));
        if prefix.is_empty() {
            entries.retain(|(key, _)| ["sample", "secret"].contains(&key.as_str()));
        }
        let folder_width = entries.iter().filter(|(_, entry)| !is_test(entry)).count().to_string().len();
        let (is_numbered, mut folders) = (folder["data"].is_array(), 0);
        let name = |key: &str, number: usize, width: usize| match key {
            _ if !is_numbered => format!("{prefix}{key}"),
            "" => format!("{prefix}{number:0width$}"),
            _ => format!("{prefix}{number:0width$}-{key}"),
        };
        // A name becomes a path, which must stay within `data/`.
        for (key, entry) in entries.into_iter().filter(|(key, _)| {
            !key.starts_with('.') && !key.contains('/') && (is_numbered || !key.is_empty())
        }) {
            if !is_test(entry) {
                folders += 1;
                self.folder(&format!("{}/", name(key, folders, folder_width)), entry, salt);
                continue;
            }
            let counts = counts(entry);
            let count_width = count_width(&counts);
            for &count in &counts {
                self.numbered += usize::from(is_numbered);
                let mut name = name(key.trim_end_matches(".in"), self.numbered, self.width);
                if !entry["count"].is_null() {
                    name += &format!("-{count:0count_width$}");
                }
                let source = self.source(entry, count, entry["random_salt"].as_str().unwrap_or(salt));
                if entry["yaml"].is_object() {
                    let path = self.reader.folder.join("data").join(format!("{name}.yaml"));
                    self.listed.settings.push((path, format!("{:#}\n", entry["yaml"])));
                }
                let answer = entry["ans"].as_str().map(|answer| self.text(answer));
                self.listed.tests.push(ListedTest { name, source, answer });
            }
        }
    }

    fn text(&self, written: &str) -> Vec<u8> {
        text::tidy(self.reader.metadata.substitute(written).as_bytes())
    }

    fn source(&mut self, entry: &Value, count: i64, salt: &str) -> Source {
        if entry["yaml"].as_object().is_some_and(|own| own.keys().any(|key| key.ends_with("args"))) {
            return Source::Unsupported("it has arguments of its own".into());
        }
        if let Some(input) = entry["in"].as_str() {
            return Source::Text(self.text(input));
        }
        if let Some(stem) =
            entry["copy"].as_str().or(entry.as_str().and_then(|path| path.strip_suffix(".in")))
        {
            return Source::Copy(self.reader.folder.join("generators").join(stem.trim_start_matches('/')));
        }
        let Some(command) = entry.as_str().or(entry["generate"].as_str()) else {
            return Source::Unsupported("it has no `generate`, `in` or `copy`".into());
        };
        let command = self.reader.metadata.substitute(command).replace("{count}", &count.to_string());
        let Some(words) = shlex::split(&command) else {
            return Source::Unsupported("a quote is not closed".into());
        };
        let mut words = words.iter().map(|word| ANY_SEED.replace(word, SEED).into_owned());
        let (name, args) = (words.next().unwrap_or_default(), Vec::from_iter(words));
        if !self.listed.programs.contains_key(&name) {
            let files = self.files(&name).map_err(|error| error.to_string());
            let entry = self.root["generators"][&name][0]
                .as_str()
                .and_then(|first| Path::new(first).file_name()?.to_str());
            let bundle =
                files.and_then(|files| program::bundle(files, Declared { entry, ..Declared::default() }));
            self.listed.programs.insert(name.clone(), bundle);
        }
        match &self.listed.programs[&name] {
            _ if command.contains("{name}") => {
                Source::Unsupported("its generator writes files of its own".into())
            }
            Err(why) => Source::Unsupported(format!("its generator cannot be run: {why}")),
            Ok(_) => Source::Generator { name, args, seed: seed(salt, count, &command) },
        }
    }

    /// Those that the file lists for a generator, or else the file or folder of that name.
    fn files(&self, name: &str) -> Result<Files, crate::model::Error> {
        let (folder, mut files) = (self.reader.folder.join("generators"), Files::new());
        for path in self.root["generators"].get(name).map_or(vec![name.into()], yaml::words) {
            files.extend(self.reader.files(&folder.join(path))?);
        }
        Ok(files)
    }
}

/// As BAPCtools derives it, so that both make the same test.
fn seed(salt: &str, count: i64, command: &str) -> u32 {
    let index = if count == 1 { String::new() } else { format!(":{}", count.saturating_sub(1)) };
    let hash = Sha512::digest(format!("{salt}{index}{}", command.trim()));
    hash.iter().fold(0_u32, |low, &byte| low << 8 | u32::from(byte)) & i32::MAX as u32
}

fn is_test(entry: &Value) -> bool {
    !entry.is_object() || TEST_KEYS.iter().any(|key| entry.get(key).is_some())
}

/// The values of `{count}`, one for each test that an entry makes.
fn counts(entry: &Value) -> Vec<i64> {
    let range = match &entry["count"] {
        Value::Array(counts) => return counts.iter().filter_map(Value::as_i64).take(MOST_COUNT).collect(),
        Value::String(range) => {
            range.split_once("..=").and_then(|(lo, hi)| Some(lo.parse().ok()?..=hi.parse().ok()?))
        }
        count => count.as_i64().map(|count| 1..=count),
    };
    range.unwrap_or(1..=1).take(MOST_COUNT).collect()
}

/// Only counts with no gap between them are padded with zeros.
fn count_width(counts: &[i64]) -> usize {
    let span = counts.iter().min().zip(counts.iter().max()).map(|(least, most)| most.abs_diff(*least));
    let widest = counts.iter().map(|count| count.to_string().len()).max();
    widest.filter(|_| span == Some(counts.len() as u64 - 1)).unwrap_or(0)
}

fn numbered_in(folder: &Value) -> usize {
    let own = |entry: &Value| if folder["data"].is_array() { counts(entry).len() } else { 0 };
    entries(folder).map(|(_, entry)| if is_test(entry) { own(entry) } else { numbered_in(entry) }).sum()
}

/// A folder's `data` is a mapping, which is taken in the order of its keys, or a list of mappings.
fn entries(folder: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let data = &folder["data"];
    let mappings =
        data.as_array().map_or(std::slice::from_ref(data), Vec::as_slice).iter().filter_map(Value::as_object);
    mappings.flat_map(BTreeMap::from_iter)
}
