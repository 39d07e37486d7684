//! Reads a file up to a limit, and writes one so that it appears whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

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
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // The umask narrows these as it would for any new file.
        let mut file =
            tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|cause| Error::Write { path: path.into(), cause })
}

/// How a message names an input.
pub fn shown(path: &Path) -> &Path {
    if path == Path::new(STDIN) { Path::new("<stdin>") } else { path }
}
