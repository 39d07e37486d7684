//! A program that comes as a set of files. It is built and run in a copy, so its own folder is never written to.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::{Cache, Entry, Inputs, Key, PrepareError, tool};
use crate::sys::Launch;

const COPY: &str = "files";
const SET_UP_LOCK: &str = "set-up.lock";
const IS_SET_UP: &str = "set-up.done";

#[derive(Clone, Debug, Default)]
pub struct Bundle {
    /// Its files, by their paths within its folder.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// A command that is run once in the copy, before the usual build. Empty for none.
    pub set_up: Vec<String>,
    /// The words of its PROGRAM, within the copy.
    pub command: Vec<String>,
    /// Compiled together with the source that `command` names.
    pub more_sources: Vec<String>,
    /// For the compiler, before those of the user.
    pub flags: Vec<String>,
}

impl Bundle {
    /// The folder of the copy, which lasts as long as the entry does. Messages call the program `name`.
    pub fn unpack(&self, name: &Path, cache: &Cache) -> Result<(PathBuf, Entry), PrepareError> {
        let key = Key::new("bundle").each(&self.set_up);
        let key =
            self.set_up.first().map_or(key.clone(), |tool| key.size_and_time(&Path::new("/").join(tool)));
        let key = self.files.iter().fold(key, |key, (path, bytes)| key.path(path).bytes(bytes));
        let entry = cache.get_or_build(&key, |folder| {
            for (path, bytes) in &self.files {
                let copy = folder.join(COPY).join(path);
                copy.parent().map(fs::create_dir_all).transpose()?;
                fs::write(&copy, bytes)?;
                // An archive often loses the marks that say which files are scripts.
                fs::set_permissions(&copy, Permissions::from_mode(0o755))?;
            }
            Ok(Inputs::default())
        })?;
        let copy = entry.folder.join(COPY);
        // This waits until the entry has its final name, since a script may write its own path into what it makes.
        if let Some((program, args)) = self.set_up.split_first() {
            let turn = File::create(entry.folder.join(SET_UP_LOCK))?;
            // Without locks, two runs at once may both set it up.
            let _ = turn.lock();
            if !entry.folder.join(IS_SET_UP).exists() {
                tool::run(&Launch::new(copy.join(program), &copy).args(args))?
                    .map_err(|message| PrepareError::Compile { path: name.into(), message })?;
                fs::write(entry.folder.join(IS_SET_UP), "")?;
                super::evict::note_size(&entry.folder)?;
            }
        }
        Ok((copy, entry))
    }

    /// `command`, as the text of a PROGRAM.
    pub fn spec(&self) -> String {
        // A file's name cannot hold the one character that `shlex` refuses, NUL.
        shlex::try_join(self.command.iter().map(String::as_str)).unwrap_or_default()
    }
}
