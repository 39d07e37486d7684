//! Chooses a faster linker for C and C++. The usual one takes a quarter of a static build's time.

use std::fs;

use crate::build::{Build, Inputs, Key, PrepareError, tool};
use crate::sys::Launch;

/// The fastest first.
const LINKERS: [&str; 3] = ["mold", "lld", "gold"];
/// A flag of the user's that starts so may need the usual linker.
const BEARS_ON_LINKING: [&str; 5] = ["-flto", "-fuse-ld", "-Wl,", "-Xlinker", "-l"];
/// A linker may make a static program that dies as it starts. This one uses what is hard to get right:
/// thread storage, constructors, and functions that the C library chooses by the processor.
const TRIAL: &str = r#"#include <string.h>
__thread int own = 1;
__attribute__((constructor)) static void first(void) { own++; }
int main(int count, char **words) { return own == 2 && strlen(words[0]) ? 0 : count; }
"#;
const CHOICE: &str = "choice";

/// What to add to a static link, whose own flags are `static_flags`.
pub fn flag(
    build: &Build<'_>,
    compiler: &Launch,
    static_flags: &[&str],
) -> Result<Option<String>, PrepareError> {
    let bears = |flag: &String| BEARS_ON_LINKING.iter().any(|it| flag.starts_with(it));
    if build.all_flags()?.iter().any(bears) {
        return Ok(None);
    }
    let installed = LINKERS.iter().filter_map(|name| Some((name, which::which(format!("ld.{name}")).ok()?)));
    let installed: Vec<_> = installed.collect();
    let key = installed.iter().fold(Key::new(TRIAL).tool(compiler), |key, (_, path)| key.stamp(path));
    let entry = build.cache.get_or_build(&key, |folder| {
        let (source, program) = (folder.join("trial.c"), folder.join("trial"));
        fs::write(&source, TRIAL)?;
        for (name, _) in &installed {
            let flag = format!("-fuse-ld={name}");
            let command = compiler.clone().args(["-x", "c"]).arg(&source).args(static_flags).arg(&flag);
            let command = command.arg("-o").arg(&program).env("TMPDIR", folder);
            if tool::run(&command)?.is_ok() && tool::run(&Launch::new(&program, folder))?.is_ok() {
                fs::write(folder.join(CHOICE), flag)?;
                break;
            }
        }
        Ok(Inputs::default())
    })?;
    Ok(fs::read_to_string(entry.folder.join(CHOICE)).ok())
}
