//! `corpus regen`: recomputes answers, and gives each known mistake a case that exposes it.

use std::path::Path;

use super::build;
use crate::cli::arguments::Problems;
use crate::cli::given::Given;
use crate::cli::packages;
use crate::judge::Role;
use crate::model::{Error, Exit};
use crate::problem;
use crate::report::terminal;
use crate::session::Regeneration;
use crate::sys::interrupt;
use crate::text::{counted, one_line};

pub fn regen(
    Problems { problems, options }: &Problems,
    check: bool,
    force: bool,
    given: &Given,
) -> Result<Exit, Error> {
    interrupt::install()?;
    let (wrote, made) = if check { ("would write", "needed") } else { ("wrote", "made") };
    let on_change =
        |path: &Path, why: &str| terminal::say(&one_line(&format!("{wrote} {}: {why}", path.display())));
    let mut exit = Exit::NothingFound;
    let problems = problem::load_all(problems, options, problem::Need::Judging)?;
    given.refuse_idle(&problems)?;
    for problem in &problems {
        problem.warnings.iter().for_each(|warning| terminal::warn(warning));
        let corpus = problem.required_corpus()?;
        let judge = build(problem, &[Role::Reference, Role::Validator, Role::Checker])?.judge;
        let mut regeneration = Regeneration::new(problem, judge, !check, &on_change, &terminal::warn)?;
        let paths = corpus.inputs()?;
        for error in regeneration.refresh(&paths, packages::jury(problem)?, force)? {
            terminal::complain(&error);
            exit = exit.max(error.exit());
        }
        regeneration.expose_known_mistakes()?;
        if paths.is_empty() && regeneration.cases() == 0 {
            terminal::complain(&Error::fault(
                corpus.empty_message(),
                "store one with `disprove run` or `disprove corpus add`",
            ));
            exit = exit.max(Exit::NoVerdict);
        }
        let (cases, changes) =
            (counted(regeneration.cases(), "case"), counted(regeneration.changes, "change"));
        terminal::say(&one_line(&format!("{}: {cases}, {changes} {made}", problem.name)));
        exit = exit.max(if check && regeneration.changes > 0 { Exit::Failed } else { Exit::NothingFound });
    }
    Ok(exit)
}
