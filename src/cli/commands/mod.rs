//! One file a command, and the steps that several of them share.

pub mod audit;
pub mod build;
pub mod corpus;
pub mod debug;
pub mod doctor;
pub mod export;
pub mod generate;
pub mod infer;
pub mod init;
pub mod list;
pub mod listen;
mod out_folder;
pub mod regen;
pub mod run;
pub mod show;
pub mod shrink;
pub mod solve;
pub mod test;
pub mod validate;

use std::path::{Path, PathBuf};

use crate::judge::Role;
use crate::model::{Error, Exit};
use crate::problem::{self, Options, Plan, Programs};
use crate::report::terminal;
use crate::sys::unless_interrupted;

/// Loads a problem, and prints its warnings.
fn load(argument: Option<&Path>, options: &Options) -> Result<Plan, Error> {
    let problem = problem::load(argument, options, problem::Need::Judging)?;
    problem.notes.iter().for_each(|note| terminal::note(note));
    problem.warnings.iter().for_each(|warning| terminal::warn(warning));
    Ok(problem)
}

/// Builds a problem's programs of these roles, and prints their warnings.
fn build(problem: &Plan, roles: &[Role]) -> Result<Programs, Error> {
    let programs = Programs::build(problem, roles)?;
    programs.warnings.iter().for_each(|warning| terminal::warn(warning));
    Ok(programs)
}

/// Does `act` for each file. One bad file is told of, and does not keep the others from their turn.
fn each(paths: &[PathBuf], mut act: impl FnMut(&Path) -> Result<(), Error>) -> Result<Exit, Error> {
    paths.iter().try_fold(Exit::NothingFound, |exit, path| {
        match unless_interrupted().and_then(|()| act(path)) {
            Ok(()) => Ok(exit),
            Err(error @ (Error::Stopped | Error::Write { .. })) => Err(error),
            Err(error) => {
                terminal::complain(&error);
                Ok(exit.max(error.exit()))
            }
        }
    })
}
