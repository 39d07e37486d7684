//! Precompiles `bits/stdc++.h` in the background, which is most of the time that g++ takes.
//!
//! The result is offered as `bits/stdc++.h.gch` in an include folder of its own. GCC takes it only
//! if the flags and the macros defined so far agree with it, and otherwise reads the real header.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::cache::LOCK;
use super::{Cache, Entry, Key};
use crate::sys::{self, Launch};

const READY: &str = "bits/stdc++.h.gch";
const LAST_ATTEMPT: &str = "attempt";
const RETRY_AFTER: Duration = Duration::from_secs(3600);
/// The header appears by rename, so no build sees half of it.
const SCRIPT: &str = r#"ulimit -t 120
nice -n 19 "$@" -x c++-header all.h -o partial && mv partial bits/stdc++.h.gch || rm -f partial"#;

pub struct Header {
    entry: Entry,
    compiler: Launch,
}

impl Header {
    /// `None` where it would be of no use, or might change the program's meaning.
    pub fn of(source: &str, compiler: &Launch, flags: &[String], cache: &Cache) -> Option<Header> {
        if cache.is_temporary() || !opens_with_header(source) || !is_gcc(compiler) {
            return None;
        }
        let flags = flags_that_matter(flags)?;
        let key = Key::new(READY).tool(compiler).each(&flags);
        let key = key.variables(&["CPATH", "CPLUS_INCLUDE_PATH"]);
        let entry = cache.get_or_build(&key, |folder| {
            fs::create_dir(folder.join("bits"))?;
            fs::write(folder.join("all.h"), "#include <bits/stdc++.h>\n")?;
            Ok(Vec::new())
        });
        Some(Header { entry: entry.ok()?, compiler: compiler.clone().args(flags) })
    }

    pub fn include_folder(&self) -> Option<&Path> {
        let folder = self.entry.folder.as_path();
        folder.join(READY).exists().then_some(folder)
    }

    /// Returns at once. Does nothing if the header is made, being made, or lately failed.
    pub fn make_in_background(&self) -> io::Result<()> {
        let folder = &self.entry.folder;
        let attempt = File::options().append(true).create(true).open(folder.join(LAST_ATTEMPT))?;
        attempt.try_lock()?;
        let last = attempt.metadata()?;
        let is_recent = last.modified()?.elapsed().is_ok_and(|age| age < RETRY_AFTER);
        if self.include_folder().is_some() || (last.len() > 0 && is_recent) {
            return Ok(());
        }
        io::Write::write_all(&mut &attempt, b"started\n")?;
        let in_use = File::open(folder.join(LOCK))?;
        in_use.lock_shared()?;
        // The job holds both locks, as its standard input and output, for as long as it lives.
        sys::detach(
            Command::new("/bin/sh")
                .args(["-c", SCRIPT, "disprove-precompile"])
                .arg(&self.compiler.program)
                .args(&self.compiler.args)
                .current_dir(folder)
                .env("TMPDIR", folder)
                .stdin(in_use)
                .stdout(attempt)
                .stderr(Stdio::null()),
        )
    }
}

fn is_gcc(compiler: &Launch) -> bool {
    let real = fs::canonicalize(&compiler.program).unwrap_or_default();
    !real.file_name().is_some_and(|name| name.to_string_lossy().contains("clang"))
}

/// Leaves out those for the linker and the user's include folders, so that projects share a header.
/// `None` for a flag that brings in a file, whose changes we would not notice.
fn flags_that_matter(flags: &[String]) -> Option<Vec<String>> {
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
fn opens_with_header(source: &str) -> bool {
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
