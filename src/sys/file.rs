//! Reads a file up to a limit, and writes one so that it appears whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;
use tempfile::NamedTempFile;

use crate::model::{Bytes, Error, Waiting};
use crate::sys::{interrupt, unless_interrupted};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {}", Bytes(limit as u64)));
    let read = || {
        let source: Box<dyn Read> = match path == Path::new(STDIN) {
            true => Box::new(interrupt::Stdin),
            false if fs::metadata(path)?.len() > limit as u64 => return Err(too_large()),
            false => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
    };
    let waiting = (path == Path::new(STDIN)).then(|| Waiting::on("standard input"));
    let read = read();
    drop(waiting);
    if path == Path::new(STDIN) {
        unless_interrupted()?;
    }
    read.map_err(|cause| Error::Read { path: path.into(), cause })
}

/// Makes the folder where it is missing, and replaces any file of that name.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        // A rename would put a file in the place of a link, a pipe or a device.
        if fs::symlink_metadata(path).is_ok_and(|there| !there.is_file()) {
            return fs::write(path, bytes);
        }
        prepare(path, bytes)?.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|cause| Error::Write { path: path.into(), cause })
}

/// A temporary file with these bytes, which `persist` can then put at `path` without needing more room.
pub fn prepare(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // The umask narrows these as it would for any new file.
    let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    file.as_file_mut().write_all(bytes).map(|()| file)
}

/// Puts the folder `new` at `path` in one step. Whatever was there is then at `new`.
pub fn exchange(new: &Path, path: &Path) -> io::Result<()> {
    match renameat_with(CWD, new, CWD, path, RenameFlags::EXCHANGE) {
        Err(Errno::NOENT) => fs::rename(new, path),
        // Network file systems cannot exchange, so for a moment the old folder is only beside its place.
        Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {
            let aside = path.with_added_extension("old");
            fs::rename(path, &aside)?;
            fs::rename(new, path).and_then(|()| fs::rename(&aside, new))
        }
        result => Ok(result?),
    }
}

/// How a message names an input.
pub fn shown(path: &Path) -> &Path {
    if path == Path::new(STDIN) { Path::new("<stdin>") } else { path }
}
