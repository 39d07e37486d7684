//! Precompiles `bits/stdc++.h`, which is most of the time that g++ takes.
//!
//! The result is offered as `bits/stdc++.h.gch` in an include folder of its own. GCC takes it only
//! if the flags and the macros defined so far agree with it, and otherwise reads the real header.
//!
//! It is first made in the background, by a job that ends with the run. If the run was too short for
//! that, the next build that wants the header makes it before anything else.

mod fitness;
pub mod lean;

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::time::Duration;

use self::fitness::{flags_that_matter, is_gcc, opens_with_header};
use super::{Background, Build, Cache, Entry, Inputs, Key, PrepareError, makefile, tool};
use crate::sys::Launch;

const PRECOMPILED: &str = "bits/stdc++.h.gch";
/// GCC takes a precompiled header only once, and then expects a real one in the same folder.
const PASS_ON: &str = "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n";
const SEARCH_PATHS: [&str; 2] = ["CPATH", "CPLUS_INCLUDE_PATH"];
/// Files that record how the last attempt went. Whoever makes the header holds a lock on the first.
const UNFINISHED: &str = "unfinished";
const FAILED: &str = "failed";
const RETRY_AFTER: Duration = Duration::from_secs(3600);

pub struct Header {
    cache: Cache,
    key: Key,
    compiler: Launch,
    /// What is compiled.
    text: String,
    /// The folders that the build's flags name.
    users_folders: Inputs,
    /// Holds the record of attempts.
    record: Entry,
}

/// Makes the header until it is done, or this is dropped.
pub type HeaderJob = Background<()>;

impl Header {
    /// `None` where it would be of no use, or might change the program's meaning.
    pub fn of(build: &Build<'_>, compiler: &Launch, flags: &[String], is_lean: bool) -> Option<Header> {
        if build.cache.is_temporary() || !opens_with_header(&build.source.text()) || !is_gcc(compiler) {
            return None;
        }
        let shared_flags = flags_that_matter(flags)?;
        let text = if is_lean { lean::around("#include") } else { "#include <bits/stdc++.h>\n".into() };
        let mut key =
            Key::new(PRECOMPILED).bytes(&text).tool(compiler).each(&shared_flags).variables(&SEARCH_PATHS);
        // Projects share a header, unless those variables name a folder within each.
        let mut lists = SEARCH_PATHS.iter().filter_map(env::var_os).filter(|list| !list.is_empty());
        if lists.any(|list| env::split_paths(&list).any(|folder| folder.is_relative())) {
            key = key.path(build.base);
        }
        let record =
            build.cache.get_or_build(&key.clone().bytes("record"), |_| Ok(Inputs::default())).ok()?;
        let compiler = compiler.clone().args(shared_flags);
        Some(Header {
            cache: build.cache.clone(),
            key,
            compiler,
            text,
            users_folders: build.inputs(flags),
            record,
        })
    }

    /// The folder that holds it, if it is ready. If an earlier run was too short to make it, it is made now.
    pub fn get(&self) -> Result<Option<Entry>, PrepareError> {
        let mut entry = self.cache.find(&self.key);
        if entry.is_none()
            && let Ok(turn) = self.take_turn()
            && turn.metadata()?.len() > 0
        {
            entry = self.make(self.compiler.clone(), turn)?;
        }
        // A file in the user's own include folders would replace one that it was made from.
        let is_faithful = |entry: &Entry| {
            Inputs::load(&entry.folder).is_ok_and(|read| read.namesakes_in(&self.users_folders).is_empty())
        };
        Ok(entry.filter(is_faithful))
    }

    /// Whether a compiler's message may be about the precompiled header, and not about the program.
    pub fn may_have_caused(message: &str) -> bool {
        ["PCH", "precompiled", "internal compiler error"].iter().any(|sign| message.contains(sign))
    }

    /// Does nothing if the header is being made, or lately failed.
    pub fn make_in_background(self) -> Option<HeaderJob> {
        let turn = self.take_turn().ok()?;
        let nice = Launch::new(which::which("nice").ok()?, &self.compiler.folder).args(["-n", "19"]);
        let compiler = nice.arg(&self.compiler.program).args(&self.compiler.args);
        Background::start(move || self.make(compiler, turn).map(drop).ok()).ok()
    }

    /// Locks the file that lets one process at a time make the header. It is empty unless an attempt was cut short.
    fn take_turn(&self) -> io::Result<File> {
        let failed = fs::metadata(self.record.folder.join(FAILED)).and_then(|file| file.modified());
        if failed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < RETRY_AFTER)) {
            return Err(io::ErrorKind::Other.into());
        }
        let turn = File::options().append(true).create(true).open(self.record.folder.join(UNFINISHED))?;
        turn.try_lock()?;
        Ok(turn)
    }

    fn make(&self, compiler: Launch, mut turn: File) -> Result<Option<Entry>, PrepareError> {
        turn.write_all(b"started\n")?;
        let made = self.cache.get_or_build(&self.key, |folder| {
            let (source, rules) = (folder.join("all.h"), folder.join("all.d"));
            fs::create_dir(folder.join("bits"))?;
            fs::write(folder.join("bits/stdc++.h"), PASS_ON)?;
            fs::write(&source, &self.text)?;
            let command = compiler.args(["-x", "c++-header"]).arg(&source).args(["-MD", "-MF"]).arg(&rules);
            let command = command.arg("-o").arg(folder.join(PRECOMPILED)).env("TMPDIR", folder);
            tool::run(&command)?.map_err(io::Error::other)?;
            let mut inputs = Inputs::default();
            let read = makefile::prerequisites(&fs::read(rules)?, &command.folder).into_iter();
            inputs.add_files(read.filter(|file| *file != source));
            SEARCH_PATHS.iter().for_each(|variable| inputs.add_search_path(variable, &command.folder));
            Ok(inputs)
        });
        match made {
            Err(PrepareError::Stopped) => return Err(PrepareError::Stopped),
            // Builds are merely slower without it.
            Err(_) => drop(fs::write(self.record.folder.join(FAILED), "failed\n")),
            Ok(_) => {}
        }
        turn.set_len(0)?;
        Ok(made.ok())
    }
}
