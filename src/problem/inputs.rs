//! Takes in an input from outside the search: from a file, standard input or the corpus.

use std::path::Path;

use super::Plan;
use crate::corpus::{self, Stored};
use crate::format::limits;
use crate::model::{Case, Error};
use crate::sys::file;
use crate::text;

impl Plan {
    /// An input from a file, or from standard input.
    pub fn read_input(&self, path: Option<&Path>) -> Result<Case, Error> {
        let path = path.unwrap_or(Path::new(file::STDIN));
        let is_stored = path.extension().is_some_and(|extension| extension == "in")
            && path.with_extension("toml").exists();
        if is_stored && let Some(stored) = corpus::load(path)?.filter(Stored::is_failure) {
            return self.admit_stored(path, &stored);
        }
        self.admit(file::shown(path), &file::read(path, limits::CASE_BYTES)?)
    }

    /// The bytes of a file, validated and in the generator's layout.
    pub fn admit(&self, path: &Path, bytes: &[u8]) -> Result<Case, Error> {
        let Some(format) = self.format() else { return Ok(Case { input: text::tidy(bytes), tests: 1 }) };
        let reading = format.read(bytes).map_err(|cause| Error::in_input(path, cause))?;
        Ok(Case { input: reading.text.into_bytes(), tests: reading.tests })
    }

    /// The same for a stored case. A failure keeps its very bytes, since its white space may be the
    /// cause, unless the format has since come to break the lines otherwise.
    pub fn admit_stored(&self, path: &Path, stored: &Stored) -> Result<Case, Error> {
        let case = self.admit(path, &stored.input)?;
        let has_same_lines = || {
            text::have_same_lines(
                &String::from_utf8_lossy(&stored.input),
                &String::from_utf8_lossy(&case.input),
            )
        };
        let stays = self.format().is_none()
            || stored.origin().is_some_and(|origin| origin.own_layout)
            || (stored.is_failure() && self.builtin.is_none() && has_same_lines());
        Ok(if stays { Case { input: stored.input.clone(), ..case } } else { case })
    }

    /// Whether the format would break the lines of a valid input otherwise.
    pub fn has_own_layout(&self, input: &[u8]) -> bool {
        let reading = self.format().and_then(|format| format.read(input).ok());
        reading.is_some_and(|reading| !text::have_same_lines(&String::from_utf8_lossy(input), &reading.text))
    }
}
