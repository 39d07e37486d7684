//! `corpus list`, `add`, `check` and `export`.

use std::path::{Path, PathBuf};

use crate::cli::arguments::{Layout, OptionalProblem, Problem, Problems};
use crate::cli::campaign::Campaign;
use crate::cli::cast::Role;
use crate::cli::each;
use crate::cli::project::{self, shown};
use crate::cli::relevance::Given;
use crate::corpus::{self, Provenance};
use crate::engine::Answer;
use crate::exec::Conditions;
use crate::model::{Bytes, Error, Exit};
use crate::report::terminal;
use crate::sys::file;
use crate::text::{counted, one_line};

pub fn list(OptionalProblem { problem, options }: &OptionalProblem) -> Result<Exit, Error> {
    let project = project::load(problem.as_deref(), options)?;
    let corpus = project.corpus()?;
    let paths = corpus.inputs()?;
    if paths.is_empty() {
        terminal::remark(&one_line(&corpus.emptiness()));
    }
    each(&paths, |path| {
        let Some(stored) = corpus::load(path)? else { return Ok(()) };
        stored.complaint(path).iter().for_each(|complaint| terminal::warn(complaint));
        let origin = stored.origin().map(ToString::to_string).filter(|origin| !origin.is_empty());
        let origin = origin.unwrap_or("origin unknown".into());
        let unanswered = if stored.answer.is_none() { ", no answer" } else { "" };
        let size = Bytes(stored.input.len() as u64).to_string();
        terminal::say(&one_line(&format!("{}  {size:>9}  {origin}{unanswered}", path.display())));
        Ok(())
    })
}

pub fn add(Problem { problem, options }: &Problem, files: &[PathBuf]) -> Result<Exit, Error> {
    let project = project::load(Some(problem), options)?;
    let (corpus, jury) = (project.corpus()?, project.cast(&[Role::Reference, Role::Validator])?.jury);
    if jury.reference.is_none() {
        terminal::warn("there is no reference (-r), so the inputs are stored without answers");
    }
    let conditions = Conditions::plain(jury.limits);
    each(files, |path| {
        let (input, path) = (project.read_input(Some(path))?.input, shown(path));
        if let Some(reason) = jury.refusal(&input, conditions)? {
            return Err(Error::Refused { path: path.into(), reason });
        }
        let answer = jury.answer(&input, conditions)?;
        if answer == Answer::OutOfReach {
            return Err(Error::out_of_reach(path));
        }
        let saved = corpus.save(&input, answer.text(), Provenance::of_file(path))?;
        let verb = if saved.is_new { "stored as" } else { "is there already, as" };
        terminal::say(&one_line(&format!("{} {verb} {}", path.display(), saved.path.display())));
        Ok(())
    })
}

pub fn check(Problems { problems, options }: &Problems, given: &Given) -> Exit {
    let load = || project::load_all(problems, options);
    Campaign::conduct(given, (problems, options), load, |campaign, projects| {
        for project in projects {
            project.corpus()?;
            campaign.test(project, &[Role::Solution, Role::Validator, Role::Checker], |session, _| {
                session.check_corpus()
            });
        }
        Ok(())
    })
}

pub fn export(
    OptionalProblem { problem, options }: &OptionalProblem,
    out: &Path,
    layout: Layout,
) -> Result<Exit, Error> {
    let project = project::load(problem.as_deref(), options)?;
    let corpus = project.corpus()?;
    let paths = corpus.inputs()?;
    if paths.is_empty() {
        return Err(Error::fault(corpus.emptiness(), None));
    }
    let extension = match layout {
        Layout::Kattis => "ans",
        Layout::Oj => "out",
    };
    let mut written = 0;
    let exit = each(&paths, |path| {
        let Some(stored) = corpus::load(path)? else { return Ok(()) };
        let target = out.join(path.file_name().unwrap_or_default());
        let input = project.problem.admit_stored(path, &stored)?.input;
        match &stored.answer {
            Some(answer) => file::write(&target.with_extension(extension), answer)?,
            None => terminal::warn(&format!("{} has no answer; `corpus regen` adds it", path.display())),
        }
        file::write(&target, &input).map(|()| written += 1)
    })?;
    terminal::say(&one_line(&format!("wrote {} to {}", counted(written, "case"), out.display())));
    Ok(exit)
}
