//! `validate`: checks inputs against the format and the validator.

use std::path::{Path, PathBuf};

use super::{build, each, load};
use crate::cli::arguments::OneProblem;
use crate::cli::packages;
use crate::format::limits::CASE_BYTES;
use crate::judge::{Role, Settings};
use crate::model::{Error, Exit};
use crate::problem::Problem;
use crate::report::terminal;
use crate::session::package::validate_tests;
use crate::sys::{file, unless_interrupted};
use crate::text::counted;

pub fn validate(
    OneProblem { problem, options }: &OneProblem,
    files: &[PathBuf],
    strict: bool,
) -> Result<Exit, Error> {
    let problem = load(Some(problem), options)?;
    if problem.package.as_ref().is_some_and(|package| package.lacks_validator)
        && problem.options.validator.is_empty()
    {
        return Err(Error::fault(
            format!("no validator of {} can be run here", problem.name),
            "install the compiler that it needs; `disprove doctor` lists them",
        ));
    }
    if problem.format.is_none() && problem.options.validator.is_empty() {
        return Err(Error::Usage(format!("{} has neither a format nor a validator", problem.name)));
    }
    let mut judge = build(&problem, &[Role::Validator])?.judge;
    if let Some(package) = problem.package.as_ref().filter(|_| files.is_empty()) {
        problem.make_tests()?;
        let complaints = validate_tests(&problem, package, &judge, &packages::Console::new(&problem));
        complaints.iter().for_each(terminal::complain);
        unless_interrupted()?;
        return Ok(conclude(
            &problem,
            complaints.iter().map(Error::exit).fold(Exit::NothingFound, Exit::max),
            package.tests.len(),
        ));
    }
    let check = |path: &Path| {
        let (bytes, path) = (file::read(path, CASE_BYTES)?, file::shown(path));
        if let Some(format) = problem.format.as_ref().filter(|_| strict) {
            format.read_strictly(&bytes).map_err(|cause| Error::in_input(path, cause))?;
        }
        let input = if strict { bytes } else { problem.admit(path, &bytes)?.input };
        judge
            .refusal(&input, Settings::fast(judge.limits))?
            .map_or(Ok(()), |reason| Err(Error::Refused { path: path.into(), reason }))
    };
    let standard_input = [PathBuf::from(file::STDIN)];
    let files = if files.is_empty() { &standard_input } else { files };
    Ok(conclude(&problem, each(files, check)?, files.len()))
}

fn conclude(problem: &Problem, exit: Exit, inputs: usize) -> Exit {
    let inputs = counted(inputs as u64, "input");
    match (exit, problem.package.as_ref().is_some_and(|package| package.lacks_validator)) {
        (Exit::NothingFound, false) => terminal::say(&format!("{inputs} valid")),
        (Exit::NothingFound, true) => {
            terminal::say(&format!("{inputs} passed the validators that can be run here, which are not all"));
            return Exit::NoVerdict;
        }
        _ => {}
    }
    exit
}
