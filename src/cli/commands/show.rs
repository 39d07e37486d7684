//! `show`: draws an input of a built-in problem.

use super::load;
use crate::cli::arguments::Input;
use crate::model::{Error, Exit};
use crate::report::terminal;

pub fn show(Input { problem, file }: &Input) -> Result<Exit, Error> {
    let problem = load(Some(&problem.problem), &problem.options)?;
    let undrawn = || Error::Usage("only the built-in problems, maze and horse, can be drawn".into());
    let builtin = problem.builtin.ok_or_else(undrawn)?;
    let case = problem.read_input(file.as_deref())?;
    terminal::say(builtin.draw(&String::from_utf8_lossy(&case.input), None).trim_end());
    Ok(Exit::NothingFound)
}
