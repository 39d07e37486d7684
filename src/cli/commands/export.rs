//! `corpus export`: writes the stored cases as another tool's tests.

use std::path::{Path, PathBuf};

use super::{each, load};
use crate::cli::arguments::{Layout, OptionalProblem};
use crate::cli::packages;
use crate::corpus::{self, Stored};
use crate::model::{Error, Exit};
use crate::problem::package::Kind;
use crate::report::terminal;
use crate::session::package::new_tests;
use crate::sys::file;
use crate::text::{counted, one_line};

pub fn export(
    OptionalProblem { problem, options }: &OptionalProblem,
    out: &Path,
    layout: Option<Layout>,
    least: bool,
) -> Result<Exit, Error> {
    let problem = load(problem.as_deref(), options)?;
    let corpus = problem.required_corpus()?;
    let paths = corpus.inputs()?;
    if least && problem.package.is_none() {
        return Err(Error::Usage(
            "--least picks cases for the wrong submissions of a package, and this is none".into(),
        ));
    }
    if paths.is_empty() {
        return Err(Error::fault(
            corpus.empty_message(),
            "store one with `disprove run` or `disprove corpus add`",
        ));
    }
    let is_polygon = problem.package.as_ref().is_some_and(|package| package.kind == Kind::Polygon);
    let layout = layout.unwrap_or(if is_polygon { Layout::Polygon } else { Layout::Kattis });
    let last_number =
        problem.package.as_ref().filter(|_| is_polygon).map_or(0, |package| package.tests.len());
    let mut writer = Writer { out, layout, last_number, written: 0 };
    let exit = match &problem.package {
        None => each(&paths, |path| {
            let Some(stored) = corpus::load(path)? else { return Ok(()) };
            if stored.answer.is_none() {
                terminal::warn(&format!("{} has no answer; `corpus regen` adds it", path.display()));
            }
            writer.write(path, &problem.admit_stored(path, &stored)?.input, stored.answer.as_deref())
        })?,
        Some(package) => {
            let mut stored: Vec<(PathBuf, Stored)> = Vec::new();
            let exit = each(&paths, |path| {
                corpus::load(path).map(|case| stored.extend(case.map(|it| (path.into(), it))))
            })?;
            let is_ready = !least && stored.iter().all(|(_, case)| case.answer.is_some());
            let settled = (!is_ready).then(|| packages::settle(&problem, package)).transpose()?;
            let console = packages::Console::new(&problem);
            let tests = new_tests(settled.as_ref().unwrap_or(&problem), package, stored, least, &console)?;
            drop(console);
            for test in tests {
                writer.write(&test.path, &test.input, Some(&test.answer))?;
                if least {
                    terminal::say(&one_line(&format!(
                        "{} fails {}",
                        test.path.display(),
                        test.fails.join(", ")
                    )));
                }
            }
            exit
        }
    };
    terminal::say(&one_line(&format!("wrote {} to {}", counted(writer.written, "case"), out.display())));
    Ok(exit)
}

struct Writer<'a> {
    out: &'a Path,
    layout: Layout,
    /// For a layout whose tests have numbers.
    last_number: usize,
    written: u64,
}

impl Writer<'_> {
    fn write(&mut self, stored: &Path, input: &[u8], answer: Option<&[u8]>) -> Result<(), Error> {
        let same_name = self.out.join(stored.file_name().unwrap_or_default());
        let (target, extension) = match self.layout {
            Layout::Kattis => (same_name, "ans"),
            Layout::Oj => (same_name, "out"),
            Layout::Polygon => (self.next_number(input), "a"),
        };
        answer.map(|answer| file::write(&target.with_extension(extension), answer)).transpose()?;
        file::write(&target, input).map(|()| self.written += 1)
    }

    /// A number that another test has is passed over.
    fn next_number(&mut self, input: &[u8]) -> PathBuf {
        loop {
            self.last_number += 1;
            let path = self.out.join(format!("{:02}", self.last_number));
            if !path.exists() || file::read(&path, input.len()).is_ok_and(|there| there == input) {
                return path;
            }
        }
    }
}
