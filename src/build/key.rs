//! A hash of everything that decides the result of a build.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{env, fs};

use sha2::{Digest, Sha256};

use crate::sys::Launch;

#[derive(Clone)]
pub struct Key(Sha256);

impl Key {
    pub fn new(purpose: &str) -> Key {
        Key(Sha256::new()).bytes(env!("CARGO_PKG_VERSION")).bytes(purpose)
    }

    /// With its length, so that no two lists of parts hash alike.
    pub fn bytes(self, part: impl AsRef<[u8]>) -> Key {
        let part = part.as_ref();
        Key(self.0.chain_update((part.len() as u64).to_le_bytes()).chain_update(part))
    }

    pub fn each(self, parts: &[impl AsRef<[u8]>]) -> Key {
        parts.iter().fold(self.bytes(parts.len().to_le_bytes()), Key::bytes)
    }

    pub fn path(self, path: &Path) -> Key {
        self.bytes(path.as_os_str().as_encoded_bytes())
    }

    /// Notices that a file was replaced, without the cost of reading or running it.
    pub fn stamp(self, path: &Path) -> Key {
        let stamp = fs::metadata(path).map(|file| (file.len(), file.mtime(), file.mtime_nsec()));
        let real = fs::canonicalize(path).unwrap_or_default();
        self.path(path).path(&real).bytes(format!("{:?}", stamp.ok()))
    }

    /// An argument may be the real compiler, as in `ccache g++`.
    pub fn tool(self, tool: &Launch) -> Key {
        tool.args.iter().fold(self.stamp(&tool.program), |key, arg| {
            key.bytes(arg.as_encoded_bytes()).stamp(&which::which(arg).unwrap_or_default())
        })
    }

    pub fn variables(self, names: &[&str]) -> Key {
        let values = names.iter().map(|name| env::var_os(name).unwrap_or_default());
        values.fold(self, |key, value| key.bytes(value.as_encoded_bytes()))
    }

    pub fn name(&self) -> String {
        hex::encode(&self.0.clone().finalize()[..12])
    }
}
