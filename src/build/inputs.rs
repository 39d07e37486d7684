//! The files that a build read besides its source: local headers and modules.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Key;

const LIST: &str = ".inputs";

/// The prerequisites of the first rule in a dependency file, as C compilers and rustc write it.
pub fn from_makefile(makefile: &[u8], base: &Path) -> Vec<PathBuf> {
    let start = makefile.windows(2).position(|pair| pair == b": ");
    let mut rest = &makefile[start.map_or(makefile.len(), |at| at + 2)..];
    let mut words = vec![Vec::new()];
    loop {
        let (byte, after) = match rest {
            [] | [b'\n', ..] => break,
            [b'\\', b'\n', after @ ..] | [b' ', after @ ..] => (None, after),
            [b'\\', byte @ (b' ' | b'#'), after @ ..]
            | [b'$', byte @ b'$', after @ ..]
            | [byte, after @ ..] => (Some(*byte), after),
        };
        match (byte, words.last_mut()) {
            (Some(byte), Some(word)) => word.push(byte),
            _ => words.push(Vec::new()),
        }
        rest = after;
    }
    let words = words.into_iter().filter(|word| !word.is_empty());
    words.map(|word| base.join(OsString::from_vec(word))).collect()
}

/// A hash of their contents now; `None` if one cannot be read.
pub fn digest(inputs: &[PathBuf]) -> Option<String> {
    let add = |key: Key, path: &PathBuf| Some(key.path(path).bytes(fs::read(path).ok()?));
    Some(inputs.iter().try_fold(Key::new("inputs"), add)?.name())
}

/// When a file last changed, by the file system's clock. Unlike `mtime`, it cannot be set back.
pub fn changed_at(path: &Path) -> io::Result<(i64, i64)> {
    fs::metadata(path).map(|file| (file.ctime(), file.ctime_nsec()))
}

pub fn save(inputs: &[PathBuf], entry: &Path) -> io::Result<()> {
    let paths: Vec<&[u8]> = inputs.iter().map(|path| path.as_os_str().as_bytes()).collect();
    fs::write(entry.join(LIST), paths.join(&0))
}

pub fn load(entry: &Path) -> io::Result<Vec<PathBuf>> {
    let list = fs::read(entry.join(LIST))?;
    let paths = list.split(|&byte| byte == 0).filter(|path| !path.is_empty());
    Ok(paths.map(|path| OsString::from_vec(path.to_vec()).into()).collect())
}
