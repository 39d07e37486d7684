//! Remembers which files we wrote into a folder of the user's, so that only those are replaced without `--force`.
//!
//! The record is kept in the cache. If it is lost, the worst that happens is a needless refusal.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Cache;
use crate::sys::file;
use crate::text;

const VERSION: u32 = 1;

/// By the names of their files.
pub type Digests = BTreeMap<String, String>;

#[derive(Default, Deserialize, Serialize)]
pub struct Written {
    version: u32,
    pub files: Digests,
    #[serde(skip)]
    path: Option<PathBuf>,
}

impl Written {
    /// Each `kind` of writer has records of its own, and does not take another's files for its own.
    pub fn of(kind: &str, folder: &Path) -> Self {
        let real = folder.canonicalize().ok().or_else(|| {
            Some(Path::new(".").join(folder.parent()?).canonicalize().ok()?.join(folder.file_name()?))
        });
        let name = real.map(|real| text::digest(real.as_os_str().as_bytes()) + ".json");
        let path = Cache::users_folder().zip(name).map(|(cache, name)| cache.join(kind).join(name));
        let read = || serde_json::from_slice::<Self>(&fs::read(path.as_ref()?).ok()?).ok();
        let files = read().filter(|record| record.version == VERSION).unwrap_or_default().files;
        Self { version: VERSION, files, path }
    }

    pub fn save(&self) {
        if let (Some(path), Ok(bytes)) = (&self.path, serde_json::to_vec(self)) {
            file::write(path, &bytes).ok();
        }
    }
}
