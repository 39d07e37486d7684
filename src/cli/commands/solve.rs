//! `solve`: prints one solution's answer to one input.

use crate::cli::arguments::Input;
use crate::cli::cast::{Cast, Role};
use crate::cli::project;
use crate::engine::{Answer, Attempt};
use crate::exec::Conditions;
use crate::model::{Error, Exit};
use crate::report::terminal;
use crate::text::printable;

pub fn solve(Input { problem, file }: &Input) -> Result<Exit, Error> {
    if problem.options.solution.len() > 1 {
        return Err(Error::Usage("`solve` takes one solution".into()));
    }
    let mut project = project::load(Some(&problem.problem), &problem.options)?;
    project.options.solution.truncate(1);
    let case = project.read_input(file.as_deref())?;
    let Cast { jury, broken, .. } = project.cast(&[Role::Solution])?;
    if let Some((_, error)) = broken.first() {
        terminal::complain(error);
        return Ok(error.exit());
    }
    match jury.attempt(0, &case.input, &Answer::Waived, Conditions::plain(jury.limits))? {
        Attempt::Passed(run) => terminal::emit(&run.stdout).map(|()| Exit::NothingFound),
        Attempt::Failed(failure) => {
            let headline =
                format!("{} in {}: {}", failure.verdict.words(), jury.solutions[0].name, failure.detail);
            terminal::remark(&printable(&[vec![headline], failure.run.last_words()].concat().join("\n  ")));
            Ok(Exit::Failed)
        }
    }
}
