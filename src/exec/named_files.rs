//! Runs a program that may read its input from a named file, and write its output to another.
//!
//! Each executor has a private folder, which holds only the input when a run starts.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use tempfile::TempDir;

use super::{Call, Conditions, Executor, Program, RunError, run_each};
use crate::model::{Bytes, Ending, Run};
use crate::sys::Launch;

#[derive(Clone, Debug)]
pub struct FileNames {
    input: String,
    output: String,
}

impl FromStr for FileNames {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (input, output) = match text.split_once(',') {
            Some((input, output)) => (input.trim().into(), output.trim().into()),
            None => (format!("{text}.in"), format!("{text}.out")),
        };
        let is_bare = |name: &String| Path::new(name).file_name().is_some_and(|bare| bare == name.as_str());
        if text.is_empty() || input == output || !is_bare(&input) || !is_bare(&output) {
            return Err(
                "give NAME for NAME.in and NAME.out, or two different names such as input.txt,output.txt, with no `/`",
            );
        }
        Ok(Self { input, output })
    }
}

/// Makes the program from a launch that has been moved to the private folder.
type Start = dyn Fn(Launch) -> Arc<dyn Program> + Send + Sync;

pub struct NamedFiles {
    pub names: FileNames,
    pub launch: Launch,
    pub start: Box<Start>,
}

impl NamedFiles {
    /// Arguments that name the user's files, such as a script, are made absolute.
    fn launch_in(&self, folder: &Path) -> Launch {
        let mut launch = self.launch.clone();
        for argument in &mut launch.args {
            let path = self.launch.folder.join(&*argument);
            let is_named =
                [&self.names.input, &self.names.output].iter().any(|name| *argument == name.as_str());
            if !argument.is_empty() && !is_named && path.exists() {
                *argument = path.into();
            }
        }
        Launch { folder: folder.into(), ..launch }
    }
}

impl Program for NamedFiles {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        Box::new(FolderExecutor { program: self, started: None })
    }
}

struct FolderExecutor {
    program: Arc<NamedFiles>,
    /// In this order, so that the processes end before their folder goes.
    started: Option<(Box<dyn Executor>, TempDir)>,
}

impl Executor for FolderExecutor {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        let program = &self.program;
        let (executor, folder) = match &mut self.started {
            Some(started) => started,
            None => {
                let folder = TempDir::with_prefix("disprove-")?;
                self.started.insert(((program.start)(program.launch_in(folder.path())).executor(), folder))
            }
        };
        run_each(batch, |call| {
            empty(folder.path())?;
            fs::write(folder.path().join(&program.names.input), call.input)?;
            let mut run = executor.run(&[call], conditions)?.swap_remove(0);
            take_output(&folder.path().join(&program.names.output), conditions.limits.output, &mut run)?;
            Ok(run)
        })
    }
}

fn empty(folder: &Path) -> io::Result<()> {
    fs::read_dir(folder)?.try_for_each(|entry| {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            fs::remove_dir_all(entry.path())
        } else {
            fs::remove_file(entry.path())
        }
    })
}

/// Where the program has made the file, that is its output.
fn take_output(path: &Path, Bytes(limit): Bytes, run: &mut Run) -> io::Result<()> {
    if path.is_file() {
        run.stdout.clear();
        if File::open(path)?.take(limit.saturating_add(1)).read_to_end(&mut run.stdout)? as u64 > limit {
            run.ending = Ending::OutputLimit;
        }
    }
    Ok(())
}
