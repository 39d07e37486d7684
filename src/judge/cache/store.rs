//! Small files in the user's cache, each named by a hash. Errors are ignored, since a result can be made again.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::build::{Cache, Key};
use crate::sys::file;

/// Raise this when a result comes to hold or to mean something else. The older ones then go in time.
const VERSION: &str = "1";
const MOST_BYTES: u64 = 512 << 20;
/// The size of the folder is checked about once for each so many bytes that are written.
const BYTES_BETWEEN_CHECKS: u64 = 16 << 20;
/// What even the smallest file takes on a disk.
const BLOCK: u64 = 4096;

pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn open() -> Option<Self> {
        Some(Self { folder: Cache::users_folder()?.join("results") })
    }

    pub fn get(&self, key: &Key) -> Option<Vec<u8>> {
        self.read(&name(key))
    }

    pub fn put(&self, key: &Key, bytes: &[u8]) {
        self.write(&name(key), bytes);
    }

    /// Stores an output under its own hash, which it returns, so that all the runs that print it share one file.
    pub fn share(&self, bytes: &[u8]) -> String {
        let name = name_of_output(bytes);
        if self.shared(&name).is_none() {
            self.write(&name, bytes);
        }
        name
    }

    pub fn shared(&self, name: &str) -> Option<Vec<u8>> {
        self.read(name).filter(|bytes| name_of_output(bytes) == name)
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(self.folder.join(name)).ok()?, Vec::new());
        file.read_to_end(&mut bytes).ok()?;
        let _ = file.set_modified(SystemTime::now());
        Some(bytes)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let _ = file::write(&self.folder.join(name), bytes);
        if rand::random_range(0..BYTES_BETWEEN_CHECKS) < BLOCK.max(bytes.len() as u64) {
            trim(&self.folder, MOST_BYTES);
        }
    }
}

fn name(key: &Key) -> String {
    format!("{VERSION}-{}", key.name())
}

fn name_of_output(bytes: &[u8]) -> String {
    name(&Key::new("output").bytes(bytes))
}

/// Removes the files that have gone unused longest.
fn trim(folder: &Path, most_bytes: u64) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.filter_map(|entry| {
        let file = entry.metadata().ok()?;
        Some((Reverse(file.modified().ok()?), file.len().next_multiple_of(BLOCK), entry.path()))
    }));
    files.sort();
    let mut total = 0;
    for (_, bytes, path) in files {
        total += bytes;
        if total > most_bytes {
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_results_that_were_used_last_are_kept_and_a_damaged_output_is_not_returned() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store { folder: folder.path().into() };
        let names = [b"a", b"b", b"c"].map(|output| store.share(output));
        for (age, name) in [30, 20, 10].into_iter().zip(&names) {
            let file = File::open(store.folder.join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        assert_eq!(store.shared(&names[0]).unwrap(), b"a");
        trim(&store.folder, 2 * BLOCK);
        assert_eq!(names.each_ref().map(|name| store.shared(name).is_some()), [true, false, true]);
        fs::write(store.folder.join(&names[0]), "").unwrap();
        assert_eq!(store.shared(&names[0]), None);
    }
}
