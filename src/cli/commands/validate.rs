//! `validate`: checks inputs against the format and the validator.

use std::path::{Path, PathBuf};

use crate::cli::arguments::OneProblem;
use crate::cli::{build, load};
use crate::format::limits::CASE_BYTES;
use crate::judge::{Role, Settings};
use crate::model::{Error, Exit};
use crate::report::terminal;
use crate::sys::file;
use crate::text::counted;

pub fn validate(
    OneProblem { problem, options }: &OneProblem,
    files: &[PathBuf],
    strict: bool,
) -> Result<Exit, Error> {
    let problem = load(Some(problem), options)?;
    if problem.format.is_none() && problem.options.validator.is_empty() {
        return Err(Error::Usage(format!("{} has neither a format nor a validator", problem.name)));
    }
    let mut judge = build(&problem, &[Role::Validator])?.judge;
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
    let exit = crate::cli::each(files, check)?;
    if exit == Exit::NothingFound {
        terminal::say(&format!("{} valid", counted(files.len() as u64, "input")));
    }
    Ok(exit)
}
