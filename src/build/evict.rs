//! Keeps the cache within bounds, by removing the entries that have gone unused longest.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::cache::{LOCK, UNFINISHED};

pub const MOST_BYTES: u64 = 1 << 30;
pub const MOST_ENTRIES: usize = 500;
/// An unfinished entry is unlocked for a moment after it is made, so only an old one is removed.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);
const SIZE: &str = ".size";

/// Errors are ignored, since a cache that is too large is no reason to fail a build.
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
        bytes += noted_size(folder).unwrap_or_else(|| size(folder));
        if bytes > most_bytes || index >= most_entries {
            let _ = remove(cache, folder);
        }
    }
}

fn last_used(folder: &Path) -> SystemTime {
    let file = fs::metadata(folder.join(LOCK)).or_else(|_| fs::metadata(folder));
    file.and_then(|file| file.modified()).unwrap_or_else(|_| SystemTime::now())
}

/// Notes the size of a finished entry, which spares every later build a walk through it.
pub fn note_size(folder: &Path) -> io::Result<()> {
    fs::write(folder.join(SIZE), size(folder).to_string())
}

fn noted_size(folder: &Path) -> Option<u64> {
    fs::read_to_string(folder.join(SIZE)).ok()?.parse().ok()
}

pub fn size(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
}

fn remove(cache: &Path, folder: &Path) -> io::Result<()> {
    let lock = File::options().append(true).create(true).open(folder.join(LOCK))?;
    lock.try_lock()?;
    // Moved first, so that a kill part-way leaves no half entry under a name that lookups find.
    let bin = TempDir::with_prefix_in(UNFINISHED, cache)?;
    fs::rename(folder, bin.path().join("evicted"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eviction_takes_the_oldest_and_spares_what_is_in_use() {
        let cache = TempDir::new().unwrap();
        let add = |name: &str, age: u64| {
            fs::create_dir(cache.path().join(name)).unwrap();
            let lock = File::create(cache.path().join(name).join(LOCK)).unwrap();
            lock.set_len(10).unwrap();
            lock.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
            lock
        };
        let [in_use, _, _] = [add("a", 30), add("b", 20), add("c", 10)];
        let left_by = |bytes, entries| {
            evict(cache.path(), bytes, entries);
            ["a", "b", "c"].map(|name| cache.path().join(name).exists())
        };
        in_use.lock_shared().unwrap();
        assert_eq!(left_by(u64::MAX, 1), [true, false, true]);
        assert_eq!(left_by(0, 9), [true, false, false]);
        in_use.unlock().unwrap();
        assert_eq!(left_by(0, 9), [false; 3]);
    }
}
