//! One test of a package, which is read only when it is needed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::format::limits::CASE_BYTES;
use crate::model::Error;
use crate::sys::file;
use crate::text;

#[derive(Clone, Default)]
pub struct Test {
    /// Such as `secret/03`.
    pub name: String,
    /// Its folder within `secret` or `tests`, or else `sample` or `secret`, or its group in Polygon. It may be empty.
    pub group: String,
    /// Where the package has its input, or would have it if it were not left to a generator.
    pub path: PathBuf,
    pub(super) input: PathBuf,
    pub(super) answer: PathBuf,
    /// Where it has an output to try the checker on, if it has one.
    pub(super) output: PathBuf,
    pub flags: Flags,
    /// The input and the answer of a sample that has been read already, and may have no files of its own.
    pub(super) texts: Option<(String, String)>,
}

/// The arguments that a test's group gives to the programs that judge it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags {
    pub(super) all_validators: Vec<String>,
    /// By a validator's name, with or without its extension.
    pub(super) by_validator: BTreeMap<String, Vec<String>>,
    pub(super) checker: Vec<String>,
}

impl Test {
    pub fn input(&self) -> Result<Vec<u8>, Error> {
        let saved = self.saved_input()?;
        Ok(if is_other_encoding(&saved) { saved } else { text::tidy(&saved) })
    }

    /// As it is on disk.
    pub fn saved_input(&self) -> Result<Vec<u8>, Error> {
        self.texts
            .as_ref()
            .map_or_else(|| file::read(&self.input, CASE_BYTES), |(input, _)| Ok(input.clone().into()))
    }

    pub fn answer(&self) -> Result<Vec<u8>, Error> {
        if let Some((_, answer)) = &self.texts {
            return Ok(answer.clone().into());
        }
        let saved = file::read(&self.answer, CASE_BYTES)?;
        Ok(if is_other_encoding(&saved) { saved } else { text::decode(&saved).into_bytes() })
    }

    pub fn output(&self) -> Result<Vec<u8>, Error> {
        file::read(&self.output, CASE_BYTES)
    }

    /// `None` where the input has yet to be generated.
    pub fn bytes(&self) -> Option<u64> {
        let read = self.texts.as_ref().map(|(input, _)| input.len() as u64);
        read.or_else(|| self.input.metadata().ok().map(|input| input.len()))
    }
}

/// Such as Latin-1. A judge passes on and compares bytes, which decoding would lose.
fn is_other_encoding(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_err() && encoding_rs::Encoding::for_bom(bytes).is_none()
}

impl Flags {
    pub fn are_given_to_a_validator(&self) -> bool {
        !self.all_validators.is_empty() || !self.by_validator.is_empty()
    }

    pub(super) fn of_validator(&self, path: &str) -> Vec<String> {
        let names = [Path::new(path).file_name(), Path::new(path).file_stem()];
        let own = names.into_iter().find_map(|name| self.by_validator.get(name?.to_str()?));
        own.unwrap_or(&self.all_validators).clone()
    }
}
