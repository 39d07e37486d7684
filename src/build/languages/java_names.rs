//! Finds what a Java source's public class and main class are called.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The name of the public top-level type, if there is one.
pub fn public_type(source: &str) -> Option<String> {
    let outline = top_level(source);
    let words = outline.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$'));
    let mut words = words.filter(|word| !word.is_empty());
    words.find(|&word| word == "public")?;
    words.find(|word| ["class", "interface", "enum", "record"].contains(word))?;
    words.next().map(str::to_owned)
}

/// The source without comments, literals or anything between braces.
fn top_level(source: &str) -> String {
    let mut outline = String::new();
    let mut depth = 0;
    let mut rest = source;
    while let Some(next) = rest.chars().next() {
        let pairs = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = pairs.into_iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after(&rest[open.len()..], close, next != '/');
            outline.push(' ');
            continue;
        }
        depth += i32::from(next == '{');
        outline.push(if depth == 0 { next } else { ' ' });
        depth -= i32::from(next == '}');
        rest = &rest[next.len_utf8()..];
    }
    outline
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(close) {
            return rest;
        }
        match chars.next() {
            None => return "",
            Some('\\') if has_escapes => drop(chars.next()),
            Some(_) => {}
        }
    }
}

/// The full name of the compiled class to run. Of several, `preferred` or `Main`.
pub fn main_class(classes: &Path, preferred: &str) -> io::Result<Option<String>> {
    let mut candidates = Vec::new();
    for file in files_below(classes)? {
        if has_main(&fs::read(&file)?) == Some(true) {
            let name = file.strip_prefix(classes).unwrap_or(&file).with_extension("");
            let is_not = |wanted: &str| !name.ends_with(wanted);
            let full_name = name.to_string_lossy().replace('/', ".");
            candidates.push((is_not(preferred), is_not("Main"), full_name));
        }
    }
    Ok(candidates.into_iter().min().map(|(.., name)| name))
}

fn files_below(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_below(&path)? } else { vec![path] });
    }
    Ok(files)
}

/// Whether a class file declares `main(String[])`, or the `main()` of newer Java.
/// The layout is in chapter 4 of the JVM specification.
fn has_main(class: &[u8]) -> Option<bool> {
    let mut file = Reader(class.get(8..)?);
    let count = file.number(2)?;
    let mut texts: Vec<&[u8]> = vec![b""];
    while texts.len() < count {
        let tag = file.number(1)?;
        let size = match tag {
            1 => file.number(2)?,
            7 | 8 | 16 | 19 | 20 => 2,
            15 => 3,
            5 | 6 => 8,
            _ => 4,
        };
        texts.push(file.take(size)?);
        // A long or a double takes two places.
        texts.extend(matches!(tag, 5 | 6).then_some(&b""[..]));
    }
    file.take(6)?;
    let interfaces = file.number(2)?;
    file.take(2 * interfaces)?;
    // Fields and then methods, which are laid out alike; no field has a method's descriptor.
    for _ in 0..2 {
        for _ in 0..file.number(2)? {
            file.take(2)?;
            let (name, kind) = (*texts.get(file.number(2)?)?, *texts.get(file.number(2)?)?);
            if name == b"main" && matches!(kind, b"([Ljava/lang/String;)V" | b"()V") {
                return Some(true);
            }
            for _ in 0..file.number(2)? {
                file.take(2)?;
                let size = file.number(4)?;
                file.take(size)?;
            }
        }
    }
    Some(false)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, size: usize) -> Option<&'a [u8]> {
        self.0.split_off(..size)
    }

    fn number(&mut self, size: usize) -> Option<usize> {
        Some(self.take(size)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}
