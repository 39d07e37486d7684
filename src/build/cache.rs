//! Keeps builds between runs.
//!
//! An entry is a folder named `KEY-INPUTS`, by its `Key` and by the `Inputs` that the
//! build turned out to have. It is made under another name and appears whole, by rename. Whoever
//! uses an entry holds a shared lock on it, and eviction needs an exclusive one.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use tempfile::TempDir;

use super::{Inputs, Key, evict, inputs};
use crate::build::PrepareError;
use crate::sync::lock;

/// The file in each entry that is locked, and whose time says when the entry was last used.
pub const LOCK: &str = ".lock";
pub const UNFINISHED: &str = "unfinished-";

#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    /// Replaces a cache that cannot be written. It is removed when its last entry is dropped.
    temporary: Option<Arc<TempDir>>,
}

/// A folder in the cache, safe from eviction while this lives.
pub struct Entry {
    pub folder: PathBuf,
    _lock: File,
    _temporary: Option<Arc<TempDir>>,
}

impl Cache {
    pub fn users_folder() -> Option<PathBuf> {
        Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("disprove"))
    }

    /// An entry that holds one file.
    pub fn keep(&self, name: &str, bytes: &[u8]) -> Result<Entry, PrepareError> {
        let write = |folder: &Path| Ok(fs::write(folder.join(name), bytes).map(|()| Inputs::default())?);
        self.get_or_build(&Key::new(name).bytes(bytes), write)
    }

    pub fn open(folder: Option<&Path>) -> io::Result<Cache> {
        // A folder of our own within it, since eviction deletes what it finds.
        if let Some(folder) = folder.map(|folder| folder.join("builds"))
            && fs::create_dir_all(&folder).is_ok()
            && tempfile::tempfile_in(&folder).is_ok()
        {
            return Ok(Cache { folder: std::path::absolute(folder)?, temporary: None });
        }
        let temporary = TempDir::with_prefix("disprove-")?;
        let folder = std::path::absolute(temporary.path())?;
        Ok(Cache { folder, temporary: Some(Arc::new(temporary)) })
    }

    pub fn is_temporary(&self) -> bool {
        self.temporary.is_some()
    }

    /// Its size in bytes, and its number of entries.
    pub fn usage(&self) -> (u64, usize) {
        (evict::size(&self.folder), fs::read_dir(&self.folder).into_iter().flatten().count())
    }

    /// On a miss, `build` fills the folder that it is given, and returns what it depended on.
    pub fn get_or_build(
        &self,
        key: &Key,
        build: impl FnOnce(&Path) -> Result<Inputs, PrepareError>,
    ) -> Result<Entry, PrepareError> {
        // Threads take turns, so one source is built once. Processes may race; one result is kept.
        static TURNS: Mutex<BTreeMap<String, Arc<Mutex<()>>>> = Mutex::new(BTreeMap::new());
        let name = key.name();
        let turn = Arc::clone(lock(&TURNS).entry(name.clone()).or_default());
        let _turn = lock(&turn);
        if let Some(entry) = self.find(key) {
            return Ok(entry);
        }

        let unfinished = TempDir::with_prefix_in(UNFINISHED, &self.folder)?;
        File::create(unfinished.path().join(LOCK))?;
        let mut entry = self.hold(unfinished.path().to_owned())?;
        let started = inputs::change_time(&entry.folder.join(LOCK))?;
        let read = build(&entry.folder)?;
        let digest = read.digest();
        let is_outdated = read.changed_since(started);
        read.save(&entry.folder)?;
        evict::note_size(&entry.folder)?;

        // If a file was saved during the build, the compiler may have seen either text. The result
        // then serves this run only, and keeps a name that no lookup finds.
        if !is_outdated {
            let folder = self.folder.join(format!("{name}-{digest}"));
            if fs::rename(&entry.folder, &folder).is_ok() {
                entry.folder = folder;
            } else if let Ok(winner) = self.hold(folder) {
                return Ok(winner);
            }
        }
        let _ = unfinished.keep();
        evict::evict(&self.folder, evict::MOST_BYTES, evict::MOST_ENTRIES);
        Ok(entry)
    }

    pub fn find(&self, key: &Key) -> Option<Entry> {
        let name = key.name();
        fs::read_dir(&self.folder).ok()?.flatten().find_map(|candidate| {
            let file_name = candidate.file_name();
            let digest = file_name.to_str()?.strip_prefix(&name)?.strip_prefix('-')?;
            let folder = candidate.path();
            let is_current = Inputs::load(&folder).ok()?.digest() == digest;
            is_current.then(|| self.hold(folder).ok())?
        })
    }

    fn hold(&self, folder: PathBuf) -> io::Result<Entry> {
        let path = folder.join(LOCK);
        let file = File::options().read(true).write(true).open(&path)?;
        // A file system without locks refuses eviction's too, so the entry is safe either way.
        let _ = file.lock_shared();
        // It may have been evicted between the opening and the lock.
        if fs::metadata(&path)?.ino() != file.metadata()?.ino() {
            return Err(io::ErrorKind::NotFound.into());
        }
        let _ = file.set_modified(SystemTime::now());
        Ok(Entry { folder, _lock: file, _temporary: self.temporary.clone() })
    }
}
