//! Finds what a Java source's public class and main class are called.

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use cafebabe::{MethodAccessFlags, ParseOptions};
use regex_lite::Regex;
use walkdir::WalkDir;

/// The name of the public top-level type, if there is one.
pub fn public_type(source: &str) -> Option<String> {
    let outline = top_level(source);
    let mut words = words(&outline);
    words.find(|&word| word == "public")?;
    words.find(|word| ["class", "interface", "enum", "record"].contains(word))?;
    words.next().map(str::to_owned)
}

fn words(outline: &str) -> impl Iterator<Item = &str> {
    outline.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$')).filter(|word| !word.is_empty())
}

/// The source without comments, literals or anything between braces.
fn top_level(source: &str) -> String {
    static SKIPPED: LazyLock<Regex> = LazyLock::new(|| {
        let literals = r#""""(?s:\\.|.)*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#;
        Regex::new(&format!(r"//.*|/\*(?s:.*?)\*/|{literals}")).expect("the pattern is valid")
    });
    let mut depth = 0;
    let outer = |next: char| {
        depth += i32::from(next == '{');
        let kept = if depth == 0 { next } else { ' ' };
        depth -= i32::from(next == '}');
        kept
    };
    SKIPPED.replace_all(source, " ").chars().map(outer).collect()
}

/// The full name of the compiled class to run. Of several with one kind of `main`, the one named
/// `preferred` is chosen, next the one named `Main`, and next the first in the source, as `java FILE` would.
pub fn main_class(classes: &Path, preferred: &str, source: &str) -> io::Result<Option<String>> {
    let (mut candidates, outline) = (Vec::new(), top_level(source));
    for file in WalkDir::new(classes) {
        let file = file?.into_path();
        if file.extension().is_some_and(|it| it == "class")
            && let Some(kind) = main_kind(&fs::read(&file)?)?
        {
            let name = file.strip_prefix(classes).unwrap_or(&file).with_extension("");
            let is_not = |wanted: &str| !name.ends_with(wanted);
            let full_name = name.to_string_lossy().replace('/', ".");
            let place = words(&outline).take_while(|word| is_not(word)).count();
            candidates.push((kind, is_not(preferred), is_not("Main"), place, full_name));
        }
    }
    Ok(candidates.into_iter().min().map(|(.., name)| name))
}

/// In the order of preference.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum MainKind {
    Classic,
    /// Not static, or without arguments, as only newer Java allows.
    Relaxed,
}

fn main_kind(class_file: &[u8]) -> io::Result<Option<MainKind>> {
    let class = cafebabe::parse_class_with_options(class_file, ParseOptions::default().parse_bytecode(false));
    let methods = class.map_err(|error| io::Error::other(error.to_string()))?.methods;
    let kinds = methods.iter().filter(|method| method.name == "main").filter_map(|main| {
        match (main.descriptor.to_string().as_str(), main.access_flags.contains(MethodAccessFlags::STATIC)) {
            ("([Ljava/lang/String;)V", true) => Some(MainKind::Classic),
            ("([Ljava/lang/String;)V" | "()V", _) => Some(MainKind::Relaxed),
            _ => None,
        }
    });
    Ok(kinds.min())
}
