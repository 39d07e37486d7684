//! `corpus regen`: recomputes answers, and gives each known mistake a case that exposes it.

use std::path::Path;

use super::{build, each};
use crate::cli::arguments::Problems;
use crate::judge::Role;
use crate::model::{Error, Exit};
use crate::problem;
use crate::report::terminal;
use crate::session::Regeneration;
use crate::sys::interrupt;
use crate::text::{counted, one_line};

pub fn regen(Problems { problems, options }: &Problems, check: bool) -> Result<Exit, Error> {
    interrupt::install()?;
    let (wrote, made) = if check { ("would write", "needed") } else { ("wrote", "made") };
    let on_change =
        |path: &Path, why: &str| terminal::say(&one_line(&format!("{wrote} {}: {why}", path.display())));
    let mut exit = Exit::NothingFound;
    for problem in &problem::load_all(problems, options)? {
        problem.warnings.iter().for_each(|warning| terminal::warn(warning));
        let corpus = problem.required_corpus()?;
        let judge = build(problem, &[Role::Reference, Role::Validator, Role::Checker])?.judge;
        let mut regeneration = Regeneration::new(problem, judge, !check, &on_change, &terminal::warn)?;
        let paths = corpus.inputs()?;
        exit = exit.max(each(&paths, |path| regeneration.refresh(path))?);
        regeneration.expose_known_mistakes()?;
        if paths.is_empty() && regeneration.cases() == 0 {
            terminal::warn(&corpus.empty_message());
        }
        let (cases, changes) =
            (counted(regeneration.cases(), "case"), counted(regeneration.changes, "change"));
        terminal::say(&one_line(&format!("{}: {cases}, {changes} {made}", problem.name)));
        exit = exit.max(if check && regeneration.changes > 0 { Exit::Failed } else { Exit::NothingFound });
    }
    Ok(exit)
}
