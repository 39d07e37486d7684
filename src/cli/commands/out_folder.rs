//! Writes tests into a folder of the user's: all of them or none, and never over a file that we did not write.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use tempfile::TempDir;

use crate::build::{Digests, Written};
use crate::format::limits::CASE_BYTES;
use crate::model::Error;
use crate::report::terminal;
use crate::sync::lock;
use crate::sys::{file, interrupt};
use crate::text::{self, counted};

pub struct OutFolder<'a> {
    folder: &'a Path,
    is_new: bool,
    /// The files wait here until all are known. It is inside the folder, so that they can be renamed into place.
    waiting: TempDir,
    digests: Mutex<Digests>,
}

impl<'a> OutFolder<'a> {
    pub fn new(folder: &'a Path) -> Result<Self, Error> {
        // A signal must give us the chance to remove the waiting files.
        interrupt::install()?;
        let is_new = !folder.exists();
        let waiting = fs::create_dir_all(folder).and_then(|()| TempDir::with_prefix_in(".disprove-", folder));
        let waiting = waiting.map_err(|cause| Error::Write { path: folder.into(), cause })?;
        Ok(Self { folder, is_new, waiting, digests: Mutex::default() })
    }

    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let digest = text::digest(bytes);
        fs::write(self.waiting.path().join(name), bytes)
            .map_err(|cause| Error::Write { path: self.folder.join(name), cause })?;
        lock(&self.digests).insert(name.into(), digest);
        Ok(())
    }

    /// Puts the files in place. Without `force`, it refuses to replace one that is not as we last wrote it.
    pub fn finish(self, force: bool) -> Result<(), Error> {
        let (folder, new) = (self.folder, std::mem::take(&mut *lock(&self.digests)));
        if new.is_empty() && self.is_new {
            drop(self);
            fs::remove_dir(folder).ok();
            return Ok(());
        }
        let mut ours = Written::of("written", folder);
        let (mut changed, mut foreign) = (Vec::new(), Vec::new());
        for (name, digest) in &new {
            let path = folder.join(name);
            let old = path
                .is_file()
                .then(|| file::read(&path, CASE_BYTES).ok())
                .flatten()
                .map(|it| text::digest(&it));
            if old.as_ref() != Some(digest) {
                let is_ours = old.is_some() && old.as_ref() == ours.files.get(name) && !path.is_symlink();
                foreign.extend((!is_ours && fs::symlink_metadata(&path).is_ok()).then_some(path));
                changed.push(name);
            }
        }
        if let Some(first) = foreign.first().filter(|_| !force) {
            return Err(Error::Usage(format!(
                "nothing was written, since that would replace {} that disprove did not write here, such as {}; name another folder, or add --force",
                counted(foreign.len() as u64, "file"),
                first.display()
            )));
        }
        for name in &changed {
            let path = folder.join(name);
            fs::rename(self.waiting.path().join(name), &path)
                .map_err(|cause| Error::Write { path, cause })?;
        }
        let answers = changed
            .iter()
            .flat_map(|name| ["ans", "out"].map(|ending| Path::new(name).with_extension(ending)));
        let mut kept = answers.filter(|answer| !new.contains_key(&*answer.to_string_lossy()));
        if changed.iter().any(|name| name.ends_with(".in")) && kept.any(|answer| folder.join(answer).exists())
        {
            terminal::warn(&format!(
                "some answers in {} belong to inputs that have now been replaced",
                folder.display()
            ));
        }
        ours.files.extend(new);
        ours.save();
        Ok(())
    }
}
