//! The parts of a folder import only the parts before them in one order, so no import runs in a circle.
//!
//! Every path that starts with `crate::` or `super::` counts, in a `use` or in code. Test modules may import
//! anything.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each folder of `src/` with its parts, the lowest first. As in docs/design.md.
const ORDERS: &[(&str, &str)] = &[
    (
        "",
        "sync style text model sys runtime build exec builtin patterns format edit vary shrink infer corpus \
         judge problem search triage explain session test_set report cli",
    ),
    (
        "format",
        "limits error values graph geometry expr layout ast tree measure mend lex parse read draw forecast \
         generate rewrite",
    ),
    ("infer", "outline check page samples statement widen guess guesser"),
    ("infer/samples", "examples layout survey promises habits"),
];

type ModulePath = Vec<String>;

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|&it| it == "rs").map(|_| path.into())),
    }
}

/// Each source file that is not a test, as its module and its code.
fn modules() -> Vec<(ModulePath, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let module = |file: PathBuf| {
        let names = file.strip_prefix(&root).unwrap().with_extension("");
        let names = names.iter().map(|name| name.to_str().unwrap().to_owned());
        let path = Vec::from_iter(names.filter(|name| !["mod", "lib", "main"].contains(&name.as_str())));
        (path, fs::read_to_string(&file).unwrap())
    };
    let all = files_under(&root).into_iter().map(module);
    all.filter(|(path, _)| !path.iter().any(|name| name.starts_with("test"))).collect()
}

/// The names and signs of a file, without its comment lines and the tests at its end.
fn tokens(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    for mut rest in code.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
        while let Some(first) = rest.chars().next() {
            let name = rest.find(|c| !is_name(c)).unwrap_or(rest.len());
            let (token, after) =
                rest.split_at(if rest.starts_with("::") { 2 } else { name.max(first.len_utf8()) });
            tokens.push(token);
            rest = after.trim_start();
        }
    }
    tokens
}

/// Takes a path from `tokens`, which goes on from `path`. Braces make several of it.
fn follow(tokens: &mut &[&str], mut path: ModulePath, found: &mut Vec<ModulePath>) {
    while let Some(&token) = tokens.split_off_first() {
        match token {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            "{" => {
                while tokens.first().is_some_and(|&next| next != "}") {
                    follow(tokens, path.clone(), found);
                    *tokens = &tokens[tokens.iter().position(|it| [",", "}"].contains(it)).unwrap()..];
                    *tokens = tokens.strip_prefix(&[","]).unwrap_or(tokens);
                }
                tokens.split_off_first();
                return;
            }
            name => path.push(name.into()),
        }
        let Some(rest) = tokens.strip_prefix(&["::"]) else { break };
        *tokens = rest;
    }
    found.push(path);
}

/// All that the code of a module names outside itself, as paths from the crate's root.
fn imports(module: &[String], source: &str) -> Vec<ModulePath> {
    let (tokens, mut found) = (tokens(source), Vec::new());
    let mut rest = tokens.as_slice();
    while let Some(start) = rest.windows(2).position(|pair| matches!(pair, ["crate" | "super", "::"])) {
        rest = &rest[start..];
        follow(&mut rest, module.to_vec(), &mut found);
    }
    found
}

/// What breaks the order of a folder's parts. A name or a glob from the folder's own `mod.rs` breaks it too,
/// since that file may import every part.
fn breaches(folder: &str, order: &str, modules: &[(ModulePath, String)]) -> BTreeSet<String> {
    let folder = Vec::from_iter(folder.split_terminator('/').map(String::from));
    let place = |path: &[String]| {
        let part = path.strip_prefix(folder.as_slice())?.first()?;
        Some(order.split_whitespace().position(|known| known == part))
    };
    let mut breaches = BTreeSet::new();
    for (module, source) in modules {
        match place(module) {
            None => {}
            Some(None) => drop(breaches.insert(format!("{} is not in the order", module.join("::")))),
            Some(Some(own)) => {
                let is_upward =
                    |path: &ModulePath| place(path).is_some_and(|at| at.is_none_or(|at| at > own));
                let upward = imports(module, source).into_iter().filter(is_upward);
                breaches
                    .extend(upward.map(|path| format!("{} imports {}", module.join("::"), path.join("::"))));
            }
        }
    }
    breaches
}

#[test]
fn every_part_imports_only_those_before_it() {
    let modules = modules();
    for (folder, order) in ORDERS {
        assert_eq!(breaches(folder, order, &modules), BTreeSet::new());
        let reversed = Vec::from_iter(order.split_whitespace().rev()).join(" ");
        assert!(!breaches(folder, &reversed, &modules).is_empty(), "no import was seen in `{folder}`");
    }
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    let found = |module: &str, source: &str| {
        let module = (module.split('/').map(String::from).collect(), source.to_owned());
        Vec::from_iter(breaches("top", "low high", &[module])).join("; ")
    };
    for (source, import) in [
        ("use crate::top::high::A;", "top::high::A"),
        ("use super::super::high::*;", "top::high::*"),
        ("use crate::{other::B, top::{\n    low::C as D,\n    high::{self},\n}};", "top::high"),
        ("fn f() { super::super::high::g(); }", "top::high::g"),
        ("use crate::top::Reexported;", "top::Reexported"),
        ("use crate::top::*;", "top::*"),
    ] {
        assert_eq!(found("top/low/file", source), format!("top::low::file imports {import}"));
    }
    assert_eq!(found("top/low/file", "use super::high::A;\n// crate::top::high\n"), "");
    assert_eq!(found("top/high", "use super::low::*;"), "");
    assert_eq!(found("top/new", ""), "top::new is not in the order");
}
