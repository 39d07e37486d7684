//! What is being tested: a problem's name, its format and its corpus.

use std::path::Path;

use crate::builtin::Builtin;
use crate::corpus::{Corpus, Stored};
use crate::format::Format;
use crate::model::{Case, Error};
use crate::text;

pub struct Problem {
    /// Also its folder in the corpus.
    pub name: String,
    pub builtin: Option<&'static dyn Builtin>,
    /// Absent where there is only a generator program.
    pub format: Option<Format>,
    pub corpus: Option<Corpus>,
}

impl Problem {
    /// An input from a file, validated and in the generator's layout.
    pub fn admit(&self, path: &Path, bytes: &[u8]) -> Result<Case, Error> {
        let Some(format) = &self.format else { return Ok(Case { input: text::tidy(bytes), tests: 1 }) };
        let reading = format.read(bytes).map_err(|cause| Error::in_input(path, cause))?;
        Ok(Case { input: reading.text.into_bytes(), tests: reading.tests })
    }

    /// The corpus has tidied it already, unless its bytes are to stay as they are.
    pub fn admit_stored(&self, path: &Path, stored: &Stored) -> Result<Case, Error> {
        match self.format {
            Some(_) if stored.origin().is_some_and(|origin| origin.own_layout) => {
                Ok(Case { input: text::tidy(&stored.input), ..self.admit(path, &stored.input)? })
            }
            Some(_) => self.admit(path, &stored.input),
            None => Ok(Case { input: stored.input.clone(), tests: 1 }),
        }
    }

    /// Whether the format would break the lines of a valid input otherwise.
    pub fn has_own_layout(&self, input: &[u8]) -> bool {
        let reading = self.format.as_ref().and_then(|format| format.read(input).ok());
        reading.is_some_and(|reading| !text::have_same_lines(&String::from_utf8_lossy(input), &reading.text))
    }
}
