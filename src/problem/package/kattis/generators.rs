//! `generators/generators.yaml`, in which BAPCtools lists the tests that it generates into `data/`.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Reader, yaml};
use crate::problem::package::{Gap, Test, Topic};

const FILE: &str = "generators/generators.yaml";

impl Reader<'_> {
    /// Notes a gap where a listed test is not among the `tests`.
    pub(super) fn check_listed_tests(&mut self, tests: &[Test]) {
        let path = self.folder.join(FILE);
        let (seen, next_step) = match yaml::read::<Value>(&path, str::to_owned) {
            Ok(root) => match first_missing(&root, tests) {
                Some(name) => (
                    format!("{} lists tests that are not in data/, such as {name}", path.display()),
                    "generate them, with `bt generate` of BAPCtools",
                ),
                None => return,
            },
            Err(error) => (format!("the list of generated tests cannot be read: {error}"), "mend that file"),
        };
        self.gaps.push(Gap::new(Topic::Tests, seen, next_step));
    }
}

fn first_missing(root: &Value, tests: &[Test]) -> Option<String> {
    let mut present = BTreeMap::<_, u64>::new();
    tests.iter().for_each(|test| *present.entry(without_numbers(&test.name)).or_default() += 1);
    let mut listed = Vec::new();
    for (name, group) in entries(root).filter(|(name, _)| ["sample", "secret"].contains(&name.as_str())) {
        entries(group).for_each(|(own, entry)| list(format!("{name}/{own}"), entry, &mut listed));
    }
    listed.into_iter().find_map(|(name, count)| {
        let left = present.entry(without_numbers(&name)).or_default();
        left.checked_sub(count).map(|rest| *left = rest).is_none().then_some(name)
    })
}

/// Adds the name of each entry for tests, with the number of tests that it makes.
fn list(name: String, entry: &Value, listed: &mut Vec<(String, u64)>) {
    let is_group =
        ["data", "include"].iter().any(|key| entry.get(key).is_some()) || entry["type"] == "directory";
    if is_group {
        return entries(entry).for_each(|(own, entry)| list(format!("{name}/{own}"), entry, listed));
    }
    let count = &entry["count"];
    listed.push((name, count.as_u64().or(count.as_array().map(|indexes| indexes.len() as u64)).unwrap_or(1)));
}

/// A group's `data` is a mapping, or a list of mappings.
fn entries(group: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let data = &group["data"];
    data.as_array()
        .map_or(std::slice::from_ref(data), Vec::as_slice)
        .iter()
        .filter_map(Value::as_object)
        .flatten()
}

/// BAPCtools puts a number before the name of an item in a list, and after that of a test with a `count`.
fn without_numbers(name: &str) -> Vec<String> {
    let parts = name.trim_end_matches(".in").split('/');
    parts.map(|part| part.trim_matches(|c: char| c.is_ascii_digit() || c == '-').into()).collect()
}
