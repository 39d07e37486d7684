//! A source file, and how to hand it to a tool.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::build::PrepareError;
use crate::text;

pub struct Source {
    /// As the user wrote it.
    pub name: PathBuf,
    /// Absolute.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Whether the bytes are not those of the file.
    is_rewritten: bool,
}

impl Source {
    pub fn read(name: PathBuf, base: &Path) -> Result<Source, PrepareError> {
        let path = std::path::absolute(base.join(&name))?;
        match fs::read(&path) {
            Ok(bytes) => Ok(Source { name, path, bytes, is_rewritten: false }),
            Err(cause) => Err(PrepareError::Unreadable { path: name, cause }),
        }
    }

    pub fn text(&self) -> String {
        text::decode(&self.bytes)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn rewritten(self, text: String) -> Source {
        Source { bytes: text.into_bytes(), is_rewritten: true, ..self }
    }

    /// Whether it is built from a copy: because we have changed it, or because no tool reads UTF-16.
    pub fn is_copied(&self) -> bool {
        self.is_rewritten || matches!(self.bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
    }

    /// The user's name for it, which messages then use, made safe from being read as an option.
    fn argument(&self) -> PathBuf {
        match self.name.as_os_str().as_encoded_bytes() {
            [b'-' | b'@', ..] => Path::new(".").join(&self.name),
            _ => self.name.clone(),
        }
    }

    /// What to hand to a tool that builds in `folder`.
    pub fn for_tool(&self, folder: &Path) -> io::Result<PathBuf> {
        if self.is_copied() { self.copy_into(folder) } else { Ok(self.argument()) }
    }

    /// What to hand to an interpreter, after a build in `folder`.
    pub fn for_run(&self, folder: &Path) -> PathBuf {
        if self.is_copied() { self.copy_path(folder) } else { self.path.clone() }
    }

    fn copy_path(&self, folder: &Path) -> PathBuf {
        folder.join(self.path.file_name().unwrap_or_default())
    }

    /// Writes it as UTF-8, under its own name.
    fn copy_into(&self, folder: &Path) -> io::Result<PathBuf> {
        let copy = self.copy_path(folder);
        fs::write(&copy, self.text())?;
        Ok(copy)
    }
}
