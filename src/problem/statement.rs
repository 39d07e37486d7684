//! Finds a problem's statement, and takes from it what the user has not said: samples, limits and the checker.

use std::fs;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::self_checks::StatedAnswers;
use super::{Options, Sample, Samples};
use crate::build::Cache;
use crate::format::Format;
use crate::infer::page::{self, Page, Role, Section};
use crate::infer::{Basis, Example, Guess, Guesser, Source};
use crate::judge::{CheckerSpec, Comparison};
use crate::model::Error;
use crate::sys::file;
use crate::text::{self, have_same_tokens};

/// `a.txt` beside `a.cpp` is more often an input, so only a general name may end in `.txt`.
const MARKUP_EXTENSIONS: [&str; 4] = ["md", "tex", "html", "htm"];
/// Within a package of Kattis or Polygon.
const PACKAGE_FOLDERS: [&str; 4] =
    ["statement", "problem_statement", "statements/english", "statements/russian"];

pub struct Statement {
    pub path: PathBuf,
    page: Page,
}

/// Standard input can be read only once, so it is kept as a file, which a later command can name too.
pub fn keep_piped_statement(options: &mut Options) -> Result<(), Error> {
    let Some(path) = options.statement.as_mut().filter(|path| *path == Path::new(file::STDIN)) else {
        return Ok(());
    };

    let bytes = read_bytes(path)?;
    let cache = Cache::open(Cache::users_folder().as_deref())?;
    let entry = cache.keep("statement.txt", &bytes).map_err(Error::invalid)?;
    *path = entry.folder.join("statement.txt");
    // The file must outlast every use of the options.
    std::mem::forget(entry);
    Ok(())
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    file::read(path, page::MOST_BYTES)
}

impl Statement {
    pub fn named(path: &Path) -> Result<Self, Error> {
        let invalid = |why: &dyn std::fmt::Display| Error::Usage(format!("{}: {why}", path.display()));
        let page = Page::read(&text::decode(&read_bytes(path)?)).map_err(|error| invalid(&error))?;
        if page.sections.is_empty() && page.samples.is_empty() {
            return Err(invalid(&"the statement is empty"));
        }
        Ok(Self { path: path.into(), page })
    }

    /// The first that has the name of one of the `sources`, or else a general name in one of the
    /// `folders`. The error says why it is left unused.
    pub fn find(
        sources: &[PathBuf],
        folders: &[PathBuf],
        saved: &Samples,
        format: Option<&Format>,
    ) -> Result<Option<Self>, String> {
        let Some(path) = Self::place(sources, folders) else { return Ok(None) };
        let found = Self::named(&path).map_err(|error| format!("a statement was left unused: {error}"))?;
        match found.misfit(saved, format) {
            Some(why) => {
                Err(format!("{} was left unused, since {why}; --statement uses it anyway", path.display()))
            }
            None => Ok(Some(found)),
        }
    }

    pub fn place(sources: &[PathBuf], folders: &[PathBuf]) -> Option<PathBuf> {
        let of_sources =
            sources.iter().flat_map(|source| MARKUP_EXTENSIONS.map(|it| source.with_extension(it)));
        of_sources.chain(folders.iter().filter_map(|folder| general_in(folder))).find(|path| path.is_file())
    }

    fn of_package(folder: &Path) -> Option<Self> {
        Self::named(&PACKAGE_FOLDERS.iter().find_map(|inner| general_in(&folder.join(inner)))?).ok()
    }

    /// What it says of the input, which tells one problem from another.
    pub fn input_text(&self) -> String {
        input_text(&self.page)
    }

    /// Why it seems to be another problem's, or no statement at all. `format` is the user's own.
    fn misfit(&self, saved: &Samples, format: Option<&Format>) -> Option<&'static str> {
        let own = &self.page.samples;
        if own.is_empty() {
            let is_read = self.guess(saved.examples()).basis == Basis::Statement;
            (!is_read).then_some(if saved.all.is_empty() {
                "it has no samples, and its input could not be read"
            } else {
                "it does not fit the samples"
            })
        } else if format
            .is_some_and(|format| own.iter().all(|sample| format.read(sample.input.as_bytes()).is_err()))
        {
            Some("its samples do not fit the format")
        } else {
            (!saved.all.is_empty() && !self.shares_sample_with(saved))
                .then_some("it does not fit the samples")
        }
    }

    /// Whether samples that were only found are left over from another problem.
    pub fn disowns(&self, saved: &Samples) -> bool {
        if saved.are_named
            || saved.all.is_empty()
            || self.page.samples.is_empty()
            || self.shares_sample_with(saved)
        {
            return false;
        }
        let guess = self.guess(self.samples().examples());
        let format = guess.format.as_ref().filter(|_| guess.basis == Basis::Statement);
        format.is_some_and(|format| {
            saved.all.iter().all(|sample| format.read(sample.input.as_bytes()).is_err())
        })
    }

    fn shares_sample_with(&self, saved: &Samples) -> bool {
        self.page
            .samples
            .iter()
            .any(|own| saved.all.iter().any(|sample| have_same_tokens(&own.input, &sample.input)))
    }

    fn guess(&self, examples: Vec<Example>) -> Arc<Guess> {
        let guesser = Guesser::default();
        guesser.learn(examples, Source::Samples);
        guesser.state(vec![self.page.clone()]);
        guesser.guess()
    }

    fn samples(&self) -> Samples {
        let sample = |(number, sample): (u32, &page::Sample)| Sample {
            path: format!("{}#{number}", self.path.display()).into(),
            input: sample.input.clone(),
            answer: sample.output.clone(),
        };
        Samples { all: (1..).zip(&self.page.samples).map(sample).collect(), ..Samples::default() }
    }

    /// Adds those of its samples that were not saved. Those of an interactive problem are no inputs.
    pub fn add_samples(&self, saved: &mut Samples) {
        let count = saved.all.len();
        for own in self.samples().all.into_iter().filter(|_| !self.page.interactive) {
            match saved.all[..count].iter_mut().find(|sample| have_same_tokens(&own.input, &sample.input)) {
                Some(sample) => sample.answer = sample.answer.take().or(own.answer),
                None => saved.all.push(own),
            }
        }
    }

    /// The options that it stands for.
    pub fn options(&self) -> Options {
        let Page { time_limit, memory_limit, tolerance, ignores_case, interactive, site, .. } = self.page;
        let comparison = tolerance.map(|tolerance| Comparison::Float { tolerance, ignores_case });
        let comparison = comparison.or(ignores_case.then_some(Comparison::NoCase)).filter(|_| !interactive);
        Options {
            time_limit,
            memory_limit,
            judge: site,
            checker: comparison.map(CheckerSpec::Compare).into_iter().collect(),
            ..Options::default()
        }
    }

    pub fn answers(&self) -> StatedAnswers {
        StatedAnswers { modulus: self.page.modulus, are_several: self.page.several_answers }
    }

    /// Says what it lacks, or what the options lack for its problem to be judged.
    pub fn warning(&self, options: &Options) -> Option<String> {
        let has_own_checker =
            options.checker.iter().any(|checker| !matches!(checker, CheckerSpec::Compare(_)));
        // Some sites draw their formulas in a way that a browser cannot copy.
        let input = self.input_text();
        if input.contains(" ()") && !input.contains(|c: char| c.is_ascii_digit()) {
            return Some(format!(
                "{} lost its formulas when it was copied; save the page as HTML instead",
                self.path.display()
            ));
        }
        let need = if options.interactor.is_some() || options.solution.is_empty() {
            return None;
        } else if self.page.interactive {
            "the problem is interactive, so it needs --interactor; `disprove init --interactor` writes an example"
        } else if self.page.several_answers && !has_own_checker {
            "any of several answers is right, so a difference may be no mistake; `disprove init --checker` writes an example for --checker"
        } else {
            return None;
        };
        Some(format!("{} says that {need}", self.path.display()))
    }
}

/// What is stated of the input: the statement, and then `--limits`.
pub fn pages(statement: Option<Statement>, phrases: &[String]) -> Result<Vec<Page>, Error> {
    let limits = (!phrases.is_empty()).then(|| Page::of_limits(&phrases.join("\n")));
    let limits = limits.transpose().map_err(|error| Error::Usage(format!("--limits: {error}")))?;
    Ok(statement.map(|statement| statement.page).into_iter().chain(limits).collect())
}

/// The same where no statement is looked for, other than the own one of a `package`.
pub fn stated_pages(
    named: Option<&Path>,
    phrases: &[String],
    package: Option<&Path>,
) -> Result<Vec<Page>, Error> {
    let named = named.map(Statement::named).transpose()?;
    pages(named.or_else(|| Statement::of_package(package?)), phrases)
}

pub(super) fn input_text(page: &Page) -> String {
    let sections = page.sections.iter().filter(|it| matches!(it.role, Role::Input | Role::Constraints));
    sections.flat_map(Section::sentences).map(|sentence| sentence.text.as_str()).collect()
}

pub fn is_statement_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    has_general_name(&name)
        || path.extension().is_some_and(|own| MARKUP_EXTENSIONS.iter().any(|it| own == *it))
}

fn has_general_name(name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default();
    (name.starts_with("statement.") || name.starts_with("problem."))
        && (extension == "txt" || MARKUP_EXTENSIONS.contains(&extension))
}

/// `statement.*` or `problem.*`, in English where there is a choice.
fn general_in(folder: &Path) -> Option<PathBuf> {
    let names = fs::read_dir(Path::new(".").join(folder)).ok()?.flatten();
    let names =
        names.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| has_general_name(name));
    names
        .min_by_key(|name| (!name.contains(".en."), name.matches('.').count(), name.clone()))
        .map(|name| folder.join(name))
}
