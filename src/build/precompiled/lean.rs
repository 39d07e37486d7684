//! Leaves out of `bits/stdc++.h` those of its costliest headers that a program has no word of.
//!
//! A precompiled header saves parsing them, but GCC still instantiates their templates in every build.
//! That is most of what a small program takes to compile.

use std::path::Path;
use std::{fs, io};

/// Their guards, after `_GLIBCXX_`. On Linux, no header outside this list needs any of them.
const HEADERS: [&str; 9] = [
    "FILESYSTEM",
    "REGEX",
    "FUTURE",
    "THREAD",
    "CONDITION_VARIABLE",
    "STOP_TOKEN",
    "BARRIER",
    "LATCH",
    "SYNCSTREAM",
];
/// Each name that they declare holds one of these.
const WORDS: [&str; 22] = [
    "filesystem",
    "regex",
    "smatch",
    "cmatch",
    "sub_match",
    "match_results",
    "future",
    "promise",
    "async",
    "launch",
    "packaged_task",
    "thread",
    "condition_variable",
    "cv_status",
    "stop_token",
    "stop_source",
    "stop_callback",
    "nostopstate",
    "barrier",
    "latch",
    "syncbuf",
    "syncstream",
];

/// Whether a source, or a compiler's message, may be about what is left out.
pub fn is_mentioned_in(text: &str) -> bool {
    WORDS.iter().any(|word| text.contains(word))
}

/// Includes the real header by this directive, while the guards hide the costly ones. A later `#include` still gets them.
pub fn around(directive: &str) -> String {
    // The headers themselves define their guards as 1, or as nothing.
    let hide = HEADERS.map(|name| format!("#ifndef _GLIBCXX_{name}\n#define _GLIBCXX_{name} 2\n#endif\n"));
    let show = HEADERS.map(|name| format!("#if _GLIBCXX_{name} + 0 == 2\n#undef _GLIBCXX_{name}\n#endif\n"));
    format!("{}{directive} <bits/stdc++.h>\n{}", hide.concat(), show.concat())
}

/// Makes an include folder for a build that has no precompiled header.
pub fn write_into(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join("bits"))?;
    fs::write(folder.join("bits/stdc++.h"), format!("#pragma GCC system_header\n{}", around("#include_next")))
}
