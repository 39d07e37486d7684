//! Makes the inputs and answers that a package leaves out, in a temporary folder.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::exec::Call;
use crate::format::limits::CASE_BYTES;
use crate::judge::{Role, Settings};
use crate::model::{Bytes, Ending, Error};
use crate::problem::package::CHECKER_LIMITS;
use crate::problem::{Plan, ProgramSpec};
use crate::sys::{file, interrupt};
use crate::text;

pub struct MadeTests {
    folder: TempDir,
    /// An input comes before its answer.
    recipes: Vec<(PathBuf, Recipe)>,
}

/// A file is the output of this program.
pub struct Recipe {
    pub program: ProgramSpec,
    pub args: Vec<String>,
    /// The test, where the file is its answer.
    pub input: Option<PathBuf>,
    /// Whether spare spaces and blank lines at the ends go, as they do where a package says `tests-wellformed`.
    pub is_trimmed: bool,
}

impl MadeTests {
    /// Returns where the file will be. The folder is made for the first.
    pub fn add(made: &mut Option<Self>, recipe: Recipe) -> Result<PathBuf, Error> {
        let made = match made {
            Some(made) => made,
            None => {
                // A signal must give us the chance to remove the folder.
                interrupt::install()?;
                made.insert(Self { folder: TempDir::with_prefix("disprove-")?, recipes: Vec::new() })
            }
        };
        let path = made.folder.path().join(made.recipes.len().to_string());
        made.recipes.push((path.clone(), recipe));
        Ok(path)
    }

    /// Makes those that are not there yet.
    pub fn make(&self, plan: &Plan) -> Result<(), Error> {
        let (plan, mut runners) = (plan.clone().remembering(), HashMap::new());
        let mut conditions = Settings::plain(plan.limits).for_tool();
        conditions.limits.cpu = conditions.limits.cpu.max(CHECKER_LIMITS.cpu);
        conditions.limits.output = Bytes(CASE_BYTES as u64);
        for (path, Recipe { program, args, input, is_trimmed }) in
            self.recipes.iter().filter(|(path, _)| !path.exists())
        {
            let runner = match runners.entry(&program.text) {
                Entry::Occupied(built) => built.into_mut(),
                Entry::Vacant(place) => {
                    let role = if input.is_some() { Role::Reference } else { Role::Generator };
                    place.insert(plan.runner(role, program)?)
                }
            };
            let input = input.as_ref().map(|input| file::read(input, CASE_BYTES)).transpose()?;
            let input = &text::tidy(&input.unwrap_or_default());
            let args: Vec<OsString> = args.iter().map(Into::into).collect();
            let run = runner.run(&[Call { input, args: &args }], conditions)?.swap_remove(0);
            if run.ending != Ending::Exited(0) {
                return Err(runner.fault(&run, None).into());
            }
            file::write(path, &if *is_trimmed { trimmed(&run.stdout) } else { run.stdout })?;
        }
        Ok(())
    }
}

fn trimmed(test: &[u8]) -> Vec<u8> {
    let lines = test.trim_ascii().split(|&byte| byte == b'\n').map(|line| {
        let words = line.trim_ascii().split(|&byte| byte == b' ').filter(|word| !word.is_empty());
        [words.collect::<Vec<_>>().join(&b' '), vec![b'\n']].concat()
    });
    lines.flatten().collect()
}
