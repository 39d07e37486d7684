//! One resolved description of what is being tested, whether it came from options, a
//! `disprove.toml` or a built-in problem.

mod builtin;
mod cases;
mod config;
mod generator;
mod guess;
mod interactive;
mod listed;
mod literals;
mod load;
mod operands;
mod options;
pub mod package;
mod program_spec;
mod programs;
mod samples;
mod statement;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use self::config::FILE_NAME as CONFIG_FILE;
use self::generator::Generate;
pub use self::generator::Generator;
pub use self::guess::unknown_layout;
pub use self::load::{is_format_file, load, load_all, load_without_format};
pub use self::operands::programs_among;
pub use self::options::Options;
use self::package::Package;
pub use self::program_spec::ProgramSpec;
pub use self::programs::Programs;
pub use self::samples::{SAMPLES_HINT, Sample, Samples, read_inputs, sources_with_samples};
pub use self::statement::{is_statement_file, keep_piped_statement, stated_pages};
use crate::builtin::{Enumeration, Solver};
use crate::corpus::{self, Corpus, Stored};
use crate::format::{Format, limits};
use crate::infer::Guesser;
use crate::judge::{Role, Runner};
use crate::model::{Case, Error, Size};
use crate::sys::file;
use crate::text;
use crate::vary::Dictionary;

/// Of a search that is given neither a time nor a number of cases.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
const SOURCE_BYTES: usize = 1 << 20;

pub struct Problem {
    /// As reports show it.
    pub name: String,
    /// As the user named it, for the command that reproduces a failure.
    pub argument: Option<PathBuf>,
    /// Those of the command line, then those of its `disprove.toml`, then the problem's own.
    pub options: Options,
    /// The user's own, or a guess from the samples once `plan_cases` has found nothing else to make cases.
    pub format: Option<Format>,
    /// Present where the user has given no format, and allows a guess.
    pub guesser: Option<Arc<Guesser>>,
    pub samples: Samples,
    pub package: Option<Arc<Package>>,
    pub corpus: Option<Corpus>,
    pub extras: Extras,
    /// The warnings from loading it, which have not been printed yet.
    pub warnings: Vec<String>,
    /// Which files were found and used, or left unused, with no option.
    pub notes: Vec<String>,
    dictionary: OnceLock<Dictionary>,
}

/// What a problem may bring beyond its format. Each part is used wherever it is present.
#[derive(Default)]
pub struct Extras {
    /// Programs that run in our own process, named `builtin:NAME`.
    pub solvers: &'static [Solver],
    known_mistakes: &'static [Solver],
    /// Makes the cases in place of the format.
    pub generate: Option<Box<Generate>>,
    pub enumerate: Option<Box<Enumerate>>,
    pub suggest: Option<Box<Suggest>>,
    pub draw: Option<Box<DrawInput>>,
}

/// Lists every input up to a size.
type Enumerate = dyn Fn(Option<Size>) -> Result<Box<dyn Enumeration>, Error> + Send + Sync;
/// Gives inputs to try once shrinking is stuck at the one given.
type Suggest = dyn Fn(&str) -> Box<dyn Iterator<Item = String>> + Send + Sync;
/// Draws an input with its answer, in at most so many lines.
pub type DrawInput = dyn Fn(&str, Option<usize>) -> String + Send + Sync;

impl Problem {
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
        let Some(format) = &self.format else { return Ok(Case { input: text::tidy(bytes), tests: 1 }) };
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
        let stays = self.format.is_none()
            || stored.origin().is_some_and(|origin| origin.own_layout)
            || (stored.is_failure() && self.extras.solvers.is_empty() && has_same_lines());
        Ok(if stays { Case { input: stored.input.clone(), ..case } } else { case })
    }

    /// Whether the format would break the lines of a valid input otherwise.
    pub fn has_own_layout(&self, input: &[u8]) -> bool {
        let reading = self.format.as_ref().and_then(|format| format.read(input).ok());
        reading.is_some_and(|reading| !text::have_same_lines(&String::from_utf8_lossy(input), &reading.text))
    }

    /// The numbers and words in the text of the solutions and the reference.
    pub fn dictionary(&self) -> &Dictionary {
        self.dictionary.get_or_init(|| {
            let mut dictionary = Dictionary::default();
            for path in
                self.options.solution.iter().chain(&self.options.reference).filter_map(ProgramSpec::file)
            {
                // An executable has no text to read.
                let source = file::read(&path, SOURCE_BYTES)
                    .ok()
                    .map(|bytes| text::decode(&bytes))
                    .filter(|source| !source.contains('\0'));
                source.iter().for_each(|source| literals::add(&mut dictionary, &path, source));
            }
            dictionary
        })
    }

    /// The format, unless it is a guess.
    pub fn own_format(&self) -> Option<&Format> {
        self.format.as_ref().filter(|_| self.guesser.is_none())
    }

    pub fn has_own_reference(&self) -> bool {
        self.options.reference.as_ref().is_some_and(|reference| reference.solver_name().is_some())
    }

    /// The wrong solvers that came with the problem, each of which its corpus should expose.
    pub fn known_mistakes(&self) -> impl Iterator<Item = Runner> {
        let runner = |solver: &Solver| {
            Runner::new(Role::Solution, format!("builtin:{}", solver.name), builtin::program(solver))
        };
        self.extras.known_mistakes.iter().map(runner)
    }

    #[cfg(test)]
    pub fn of_format(source: &str) -> Self {
        let format = Some(Format::parse("test.fmt", source).unwrap());
        let (name, options, extras) = ("test".into(), Options::default(), Extras::default());
        Self {
            name,
            argument: None,
            options,
            format,
            guesser: None,
            samples: Samples::default(),
            package: None,
            corpus: None,
            extras,
            warnings: Vec::new(),
            notes: Vec::new(),
            dictionary: OnceLock::new(),
        }
    }

    /// For a command that cannot do without one.
    pub fn required_corpus(&self) -> Result<&Corpus, Error> {
        let missing = || Error::Usage("this command needs a corpus, which no-corpus turns off".into());
        self.corpus.as_ref().ok_or_else(missing)
    }
}
