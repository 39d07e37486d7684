//! `validate`: checks inputs against the format and the validator.

use std::path::{Path, PathBuf};

use super::{build, each, load};
use crate::cli::arguments::OneProblem;
use crate::cli::given::Given;
use crate::cli::packages;
use crate::format::limits::CASE_BYTES;
use crate::judge::{Role, Settings};
use crate::model::{Error, Exit};
use crate::problem::Plan;
use crate::problem::package::Topic;
use crate::report::terminal;
use crate::session::package::validate_tests;
use crate::sys::{file, unless_interrupted};
use crate::text::counted;

pub fn validate(
    OneProblem { problem, options }: &OneProblem,
    files: &[PathBuf],
    strict: bool,
    given: &Given,
) -> Result<Exit, Error> {
    let problem = load(Some(problem), options)?;
    given.refuse_idle(std::slice::from_ref(&problem))?;
    if problem.format().is_none() && problem.validators.is_empty() {
        if let Some(gap) = gaps(&problem, &[Topic::Validators]).next() {
            return Err(gap);
        }
        return Err(Error::Usage(format!("{} has neither a format nor a validator", problem.name)));
    }
    if strict && problem.format().is_none() && problem.package.is_some() && files.is_empty() {
        return Err(Error::Usage(
            "--strict has no effect on the tests of a package that has no input.fmt; leave it out".into(),
        ));
    }
    let tries_checker =
        files.is_empty() && problem.package.as_ref().is_some_and(|it| !it.sample_outputs.is_empty());
    let roles: &[Role] = if tries_checker { &[Role::Validator, Role::Checker] } else { &[Role::Validator] };
    let mut judge = build(&problem, roles)?.judge;
    if let Some(package) = problem.package.as_ref().filter(|_| files.is_empty()) {
        problem.make_tests()?;
        let complaints =
            validate_tests(&problem, package, &judge, strict, &packages::Console::new(&problem))?;
        complaints.iter().for_each(terminal::complain);
        unless_interrupted()?;
        return Ok(conclude(
            gaps(&problem, &[Topic::Validators, Topic::Tests]),
            complaints.iter().map(Error::exit).fold(Exit::NothingFound, Exit::max),
            package.tests.len(),
        ));
    }
    let check = |path: &Path| {
        let (bytes, path) = (file::read(path, CASE_BYTES)?, file::shown(path));
        if let Some(format) = problem.format().filter(|_| strict) {
            format.read_strictly(&bytes).map_err(|cause| Error::in_input(path, cause))?;
        }
        let input = if strict { bytes } else { problem.admit(path, &bytes)?.input };
        judge
            .refusal(&input, Settings::fast(judge.limits))?
            .map_or(Ok(()), |reason| Err(Error::Refused { path: path.into(), reason }))
    };
    let standard_input = [PathBuf::from(file::STDIN)];
    let files = if files.is_empty() { &standard_input } else { files };
    Ok(conclude(gaps(&problem, &[Topic::Validators]), each(files, check)?, files.len()))
}

fn gaps(problem: &Plan, topics: &[Topic]) -> impl Iterator<Item = Error> {
    let all = problem.package.iter().flat_map(|package| &package.gaps);
    all.filter(|gap| topics.contains(&gap.topic)).map(|gap| gap.fault.clone().into())
}

fn conclude(gaps: impl Iterator<Item = Error>, exit: Exit, inputs: usize) -> Exit {
    let with_gaps = gaps.inspect(terminal::complain).map(|gap| gap.exit()).fold(exit, Exit::max);
    let inputs = counted(inputs as u64, "input");
    match (exit, with_gaps) {
        (_, Exit::NothingFound) => terminal::say(&format!("{inputs} valid")),
        (Exit::NothingFound, _) => terminal::say(&format!("{inputs} passed, but not all could be checked")),
        _ => {}
    }
    with_gaps
}
