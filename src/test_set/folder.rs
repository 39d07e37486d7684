//! Replaces the built tests in a folder all at once, and never a file that we did not write.
//!
//! New files wait in a folder of their own. Every file that stays is then linked into that, and the two folders
//! change places in one step. So a kill or a full disk leaves either the old set or the new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;

use crate::build::{Digests, Written};
use crate::format::limits::CASE_BYTES;
use crate::model::Error;
use crate::sync::lock;
use crate::sys::{file, unless_interrupted};
use crate::text::{self, counted};

/// A judge ignores what starts with a dot.
const WAITING: &str = ".disprove-build";

pub struct Folder {
    pub root: PathBuf,
    waiting: PathBuf,
    /// What the lock says that we wrote, and what this machine remembers writing, which a newer lock may lack.
    locked: Option<Digests>,
    written: Written,
    new: Mutex<Digests>,
    /// The new files that differ from those in the root.
    changed: Mutex<Vec<String>>,
    /// Keeps a second build out until this one ends.
    _turn: File,
}

/// By paths within the root.
#[derive(Default)]
pub struct Changes {
    pub written: Vec<String>,
    pub removed: Vec<String>,
}

impl Folder {
    /// New files wait within `beside`, which must be on the root's file system.
    pub fn new(root: &Path, beside: &Path, locked: Option<Digests>) -> Result<Self, Error> {
        let waiting = beside.join(WAITING);
        let prepare = || {
            fs::create_dir_all(beside)?;
            let turn = File::open(beside)?;
            // Where there are no locks, two builds at once are the user's to avoid.
            let _ = turn.lock();
            // A build that was killed has left this.
            if waiting.exists() {
                fs::remove_dir_all(&waiting)?;
            }
            fs::create_dir(&waiting).map(|()| turn)
        };
        let _turn = prepare().map_err(|cause| Error::Write { path: waiting.clone(), cause })?;
        let (written, new, changed) = (Written::of("built", root), Mutex::default(), Mutex::default());
        Ok(Self { root: root.into(), waiting, locked, written, new, changed, _turn })
    }

    /// The file in the root, with the line ends that we write. Git may have changed them.
    pub fn read_old(&self, name: &str) -> Option<Vec<u8>> {
        let bytes = file::read(&self.root.join(name), CASE_BYTES).ok()?;
        let is_ours = |bytes: &[u8]| self.has_written(name, &text::digest(bytes));
        Some(if is_ours(&bytes) {
            bytes
        } else {
            Some(text::decode(&bytes).into_bytes()).filter(|it| is_ours(it)).unwrap_or(bytes)
        })
    }

    /// A file of the new set.
    pub fn read_new(&self, name: &str) -> Result<Vec<u8>, Error> {
        let waiting = self.waiting.join("new").join(name);
        if waiting.exists() {
            file::read(&waiting, CASE_BYTES)
        } else {
            Ok(self.read_old(name).unwrap_or_default())
        }
    }

    fn has_written(&self, name: &str, digest: &str) -> bool {
        self.locked
            .iter()
            .chain([&self.written.files])
            .any(|files| files.get(name).is_some_and(|own| own == digest))
    }

    /// Whether something is there that is not as we wrote it.
    pub fn is_foreign(&self, name: &str) -> bool {
        self.root.join(name).symlink_metadata().is_ok()
            && !self.read_old(name).is_some_and(|bytes| self.has_written(name, &text::digest(&bytes)))
    }

    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        lock(&self.new).insert(name.into(), text::digest(bytes));
        if self.read_old(name).is_some_and(|old| old == bytes) {
            return Ok(());
        }
        lock(&self.changed).push(name.into());
        write_surely(&self.waiting.join("new").join(name), bytes)
            .map_err(|cause| Error::Write { path: self.root.join(name), cause })
    }

    pub fn changes(&self) -> Changes {
        let (new, mut written) = (lock(&self.new), lock(&self.changed).clone());
        written.sort();
        // With no lock, what we once wrote may be what the user now means to keep.
        let ours = self.locked.iter().flat_map(|locked| locked.keys().chain(self.written.files.keys()));
        let mut removed = Vec::from_iter(ours.filter(|name| !new.contains_key(*name)).cloned());
        // A test of which either file was edited is the user's from now on.
        let is_edited = |name: &str| {
            ["in", "ans"]
                .iter()
                .any(|ending| self.is_foreign(&Path::new(name).with_extension(ending).to_string_lossy()))
        };
        removed.retain(|name| self.root.join(name).is_file() && !is_edited(name));
        removed.sort();
        removed.dedup();
        Changes { written, removed }
    }

    /// Puts the new set in place, and then the lock, if that has a new text.
    pub fn finish(
        mut self,
        force: bool,
        lock_path: &Path,
        lock_text: Option<&str>,
    ) -> Result<Changes, Error> {
        let changes = self.changes();
        let foreign = Vec::from_iter(changes.written.iter().filter(|name| !force && self.is_foreign(name)));
        if let Some(first) = foreign.first() {
            return Err(Error::Usage(format!(
                "nothing was written, since that would replace {} made or edited by hand, such as {}; rename a test to keep it, or add --force",
                counted(foreign.len() as u64, "file"),
                self.root.join(first).display()
            )));
        }
        let failed = |path: &Path| {
            let path = PathBuf::from(path);
            |cause| Error::Write { path, cause }
        };
        let new_lock = lock_text
            .map(|text| file::prepare(lock_path, text.as_bytes()))
            .transpose()
            .map_err(failed(lock_path))?;
        let is_changed = !(changes.written.is_empty() && changes.removed.is_empty());
        if is_changed {
            self.link_the_rest(&changes).map_err(failed(&self.root))?;
        }
        unless_interrupted()?;
        // If the lock never follows, the next build must still know these files as ours.
        self.written.files = std::mem::take(&mut *lock(&self.new));
        self.written.save();
        if is_changed {
            let root = self.root.canonicalize().unwrap_or(self.root.clone());
            file::exchange(&self.waiting.join("new"), &root).map_err(failed(&self.root))?;
        }
        new_lock
            .map(|file| file.persist(lock_path).map_err(|error| error.error))
            .transpose()
            .map_err(failed(lock_path))?;
        Ok(changes)
    }

    fn link_the_rest(&self, changes: &Changes) -> io::Result<()> {
        let new = self.waiting.join("new");
        fs::create_dir_all(&new)?;
        for entry in WalkDir::new(&self.root).into_iter().filter(|_| self.root.exists()) {
            let entry = entry?;
            let name = entry.path().strip_prefix(&self.root).map_err(io::Error::other)?;
            let (target, is_named) =
                (new.join(name), |names: &[String]| names.iter().any(|own| Path::new(own) == name));
            if entry.depth() == 0 || entry.file_type().is_dir() {
                fs::create_dir_all(&target)?;
                fs::set_permissions(&target, fs::metadata(entry.path())?.permissions())?;
            } else if target.is_dir() {
                return Err(io::Error::other(format!("{} is not a plain folder", entry.path().display())));
            } else if !is_named(&changes.written) && !is_named(&changes.removed) {
                // Some file systems have no links.
                fs::hard_link(entry.path(), &target)
                    .or_else(|_| fs::copy(entry.path(), &target).map(drop))?;
            }
        }
        // The folder of a group that is gone goes too, unless it holds something else.
        for name in &changes.removed {
            new.join(name).parent().filter(|folder| *folder != new).map(fs::remove_dir);
        }
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.waiting).ok();
    }
}

/// Some file systems tell of a full disk only when they are made to write.
fn write_surely(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}
