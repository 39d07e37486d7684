//! `corpus export`: writes the stored cases as another tool's tests.

use std::path::{Path, PathBuf};

use super::out_folder::OutFolder;
use super::{build, each, load};
use crate::cli::arguments::{Layout, OptionalProblem};
use crate::cli::given::Given;
use crate::cli::packages;
use crate::corpus::{self, Stored};
use crate::judge::{Role, Settings};
use crate::model::{Error, Exit};
use crate::problem::Plan;
use crate::problem::package::{Kind, Package};
use crate::report::terminal;
use crate::session::package::Purpose;
use crate::sys::file;
use crate::text::{counted, one_line};

pub fn export(
    OptionalProblem { problem, options }: &OptionalProblem,
    out: &Path,
    layout: Option<Layout>,
    least: bool,
    force: bool,
    given: &Given,
) -> Result<Exit, Error> {
    let problem = load(problem.as_deref(), options)?;
    given.refuse_idle(std::slice::from_ref(&problem))?;
    let (corpus, package) = (problem.required_corpus()?, problem.package.as_deref());
    let paths = corpus.inputs()?;
    if least && !package.is_some_and(|package| package.selected().any(|it| it.expectation.must_fail())) {
        let name = &problem.name;
        return Err(Error::Usage(format!(
            "--least picks cases for the wrong submissions of a package, and {name} has none"
        )));
    }
    if paths.is_empty() {
        return Err(Error::fault(
            corpus.empty_message(),
            "store one with `disprove run` or `disprove corpus add`",
        ));
    }
    let polygon = package.filter(|package| package.kind == Kind::Polygon);
    let layout = layout.unwrap_or(if polygon.is_some() { Layout::Polygon } else { Layout::Kattis });
    // Each test set has a folder and numbers of its own, and the main one is last.
    let last_number =
        polygon.and_then(|package| package.tests.chunk_by(|a, b| a.path.parent() == b.path.parent()).last());
    let last_number = last_number.map_or(0, <[_]>::len);
    let mut writer =
        Writer { out, folder: OutFolder::new(out)?, layout, last_number, written: 0, catches: Vec::new() };
    let exit = match package {
        None => write_stored(&problem, &paths, &mut writer),
        Some(package) => write_judged(&problem, package, &paths, least, &mut writer),
    }?;
    writer.folder.finish(force)?;
    writer.catches.iter().for_each(|line| terminal::say(&one_line(line)));
    terminal::say(&one_line(&format!("wrote {} to {}", counted(writer.written, "case"), out.display())));
    Ok(exit)
}

/// Writes the cases with the answers that they have.
fn write_stored(problem: &Plan, paths: &[PathBuf], writer: &mut Writer) -> Result<Exit, Error> {
    let mut judge = build(problem, &[Role::Validator])?.judge;
    each(paths, |path| {
        let Some(stored) = corpus::load(path)? else { return Ok(()) };
        let input = problem.admit_stored(path, &stored)?.input;
        if let Some(reason) = judge.refusal(&input, Settings::fast(judge.limits))? {
            return Err(Error::Refused { path: path.into(), reason });
        }
        // Once it is written, nothing would tell it from a sample of the judge's.
        if stored.is_guessed() && problem.format().is_none() && judge.validators.is_empty() {
            let next_step = format!(
                "if the statement allows it, delete the line `guessed` from {}",
                path.with_extension("toml").display()
            );
            return Err(Error::fault(
                "it rests on a guessed format and may be illegal, so it was not written",
                next_step,
            )
            .on(path));
        }
        writer.write(path, &input, stored.answer.as_deref())?;
        let seen = format!("{} was written with no answer", path.display());
        match stored.answer.is_some() || problem.interactor.is_some() {
            true => Ok(()),
            false if stored.is_beyond_reference() => {
                terminal::warn(&format!("{seen}, since it is too large for the reference"));
                Ok(())
            }
            false => Err(Error::fault(seen, "add the answer with `disprove corpus regen`")),
        }
    })
}

/// Writes the cases on whose answers a package's submissions and checker agree.
fn write_judged(
    problem: &Plan,
    package: &Package,
    paths: &[PathBuf],
    least: bool,
    writer: &mut Writer,
) -> Result<Exit, Error> {
    let mut stored: Vec<(PathBuf, Stored)> = Vec::new();
    let exit =
        each(paths, |path| corpus::load(path).map(|case| stored.extend(case.map(|it| (path.into(), it)))))?;
    let grading = packages::set_up(problem, package, if least { Purpose::Choose } else { Purpose::Answer })?;
    let console = packages::Console::new(problem);
    let mut new = grading.new_tests(stored, writer.out, &console)?;
    if least {
        grading.keep_least(&mut new, writer.out, &console)?;
    }
    drop(console);
    for test in new.tests {
        writer.write(&test.path, &test.input, Some(&test.answer))?;
        writer
            .catches
            .extend(least.then(|| format!("{} fails {}", test.path.display(), test.fails.join(", "))));
    }
    Ok(new
        .complaints
        .iter()
        .inspect(|error| terminal::complain(error))
        .map(Error::exit)
        .fold(exit, Exit::max))
}

struct Writer<'a> {
    out: &'a Path,
    folder: OutFolder<'a>,
    layout: Layout,
    /// For a layout whose tests have numbers.
    last_number: usize,
    written: u64,
    /// For each case that was picked, a line that names the submissions that it fails.
    catches: Vec<String>,
}

impl Writer<'_> {
    fn write(&mut self, stored: &Path, input: &[u8], answer: Option<&[u8]>) -> Result<(), Error> {
        let stem = stored.file_stem().unwrap_or_default().to_string_lossy();
        let (stem, input_ending, answer_ending) = match self.layout {
            Layout::Kattis => (stem, ".in", ".ans"),
            Layout::Oj => (stem, ".in", ".out"),
            Layout::Polygon => (self.next_number(input).into(), "", ".a"),
        };
        answer.map(|answer| self.folder.add(&format!("{stem}{answer_ending}"), answer)).transpose()?;
        self.folder.add(&format!("{stem}{input_ending}"), input).map(|()| self.written += 1)
    }

    /// A number that another test has is passed over.
    fn next_number(&mut self, input: &[u8]) -> String {
        loop {
            self.last_number += 1;
            let name = format!("{:02}", self.last_number);
            let path = self.out.join(&name);
            if !path.exists() || file::read(&path, input.len()).is_ok_and(|there| there == input) {
                return name;
            }
        }
    }
}
