//! Keeps the cache within bounds, by removing the entries that have gone unused longest.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::cache::{LOCK, UNFINISHED};

/// An unfinished entry is unlocked for a moment at birth, so a young one is never touched.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// Does what it can: a cache that is too large is no reason to fail a build.
pub fn evict(cache: &Path, most_bytes: u64, most_entries: usize) {
    let mut finished = Vec::new();
    for entry in fs::read_dir(cache).into_iter().flatten().flatten() {
        let folder = entry.path();
        let used = last_used(&folder);
        if !entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
            finished.push((Reverse(used), folder));
        } else if used.elapsed().is_ok_and(|age| age > ABANDONED_AFTER) {
            let _ = remove(cache, &folder);
        }
    }
    finished.sort();
    let mut bytes = 0;
    for (index, (_, folder)) in finished.iter().enumerate() {
        bytes += size(folder);
        if bytes > most_bytes || index >= most_entries {
            let _ = remove(cache, folder);
        }
    }
}

fn last_used(folder: &Path) -> SystemTime {
    let file = fs::metadata(folder.join(LOCK)).or_else(|_| fs::metadata(folder));
    file.and_then(|file| file.modified()).unwrap_or_else(|_| SystemTime::now())
}

fn size(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let sizes = entries.map(|entry| match entry.metadata() {
        Ok(file) if file.is_dir() => size(&entry.path()),
        Ok(file) => file.len(),
        Err(_) => 0,
    });
    sizes.sum()
}

fn remove(cache: &Path, folder: &Path) -> io::Result<()> {
    let lock = File::options().append(true).create(true).open(folder.join(LOCK))?;
    lock.try_lock()?;
    // Moved first, so that a kill part-way leaves no half entry under a name that lookups find.
    let bin = TempDir::with_prefix_in(UNFINISHED, cache)?;
    fs::rename(folder, bin.path().join("evicted"))
}
