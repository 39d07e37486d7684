//! `show`: draws an input of a built-in problem.

use crate::cli::arguments::Input;
use crate::cli::project;
use crate::model::{Error, Exit};
use crate::report::terminal;

pub fn show(Input { problem, file }: &Input) -> Result<Exit, Error> {
    let project = project::load(Some(&problem.problem), &problem.options)?;
    let builtin = project
        .problem
        .builtin
        .ok_or_else(|| Error::Usage("only the built-in problems, maze and horse, can be drawn".into()))?;
    let case = project.read_input(file.as_deref())?;
    terminal::say(builtin.draw(&String::from_utf8_lossy(&case.input), None).trim_end());
    Ok(Exit::NothingFound)
}
