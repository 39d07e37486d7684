//! Whether a precompiled header can serve a build without changing its meaning.

use std::fs;

use crate::sys::Launch;

pub fn is_gcc(compiler: &Launch) -> bool {
    let real = fs::canonicalize(&compiler.program).unwrap_or_default();
    // The `g++` that comes with macOS is Clang.
    let is_apples = cfg!(target_vendor = "apple") && real.starts_with("/usr/bin");
    !is_apples && !real.file_name().is_some_and(|name| name.to_string_lossy().contains("clang"))
}

/// Leaves out those for the linker and the user's include folders, so that projects share a header.
/// `None` for a flag that brings in a file, whose changes we would not notice.
pub fn flags_that_matter(flags: &[String]) -> Option<Vec<String>> {
    let mut kept = Vec::new();
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_bytes() {
            b"-I" | b"-L" | b"-l" => drop(flags.next()),
            b"-D" | b"-U" => kept.push(format!("{flag}{}", flags.next()?)),
            [b'-', b'I' | b'L' | b'l', ..] | [b'-', b'W', b'l', b',', ..] => {}
            [b'-', b'i', ..] => return None,
            [b'-', ..] => kept.push(flag.clone()),
            _ => return None,
        }
    }
    Some(kept)
}

/// Whether only comments and macros come first. GCC checks macros itself, but not pragmas, which
/// would silently cease to apply to the library.
pub fn opens_with_header(source: &str) -> bool {
    let mut rest = source.trim_start();
    loop {
        let (line, next) = rest.split_once('\n').unwrap_or((rest, ""));
        let compact: String = line.split_whitespace().collect();
        let is_whole = !compact.ends_with('\\');
        rest = if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/").map_or("", |(_, after)| after)
        } else if is_whole && (line.starts_with("//") || is_simple_define(&compact)) {
            next
        } else {
            return compact.starts_with("#include<bits/stdc++.h>")
                || compact.starts_with("#include\"bits/stdc++.h\"");
        }
        .trim_start();
    }
}

fn is_simple_define(line: &str) -> bool {
    line.starts_with("#define") && !line.contains("/*")
}
