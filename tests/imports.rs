//! The top-level modules import only those before them in one order, so no import runs in a circle.

use std::fs;
use std::path::Path;

/// As in docs/design.md.
const ORDER: [&str; 20] = [
    "sync", "style", "text", "model", "sys", "build", "exec", "builtin", "format", "shrink", "vary", "infer",
    "corpus", "judge", "problem", "search", "triage", "session", "report", "cli",
];

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            fs::read_to_string(path).unwrap()
        }
        Err(_) => String::new(),
    }
}

/// The top-level modules that follow `crate::`, alone or in braces.
fn imports(source: &str) -> Vec<&str> {
    let name = |path: &'_ str| path.trim_start().find(|c: char| !c.is_alphanumeric() && c != '_');
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(|path| &path.trim_start()[..name(path).unwrap_or(path.trim_start().len())]).collect()
}

#[test]
fn every_module_imports_only_those_before_it() {
    assert_eq!(imports("use crate::a::B;\nuse crate::{c, d::E};"), ["a", "c", "d"]);
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let place = ORDER
            .iter()
            .position(|&known| known == module)
            .unwrap_or_else(|| panic!("add {module} to ORDER"));
        for import in imports(&source_of(&path)) {
            assert!(!ORDER[place + 1..].contains(&import), "{module} imports {import}, which comes after it");
        }
    }
}
