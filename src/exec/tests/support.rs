//! A folder of sources to prepare, and short ways to run them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

pub(crate) use super::toolchain::need;
use crate::build::PrepareError;
use crate::exec::prepare::prepare_with;
use crate::exec::{Call, Conditions, Executor, Program, Request, RunError};
use crate::model::{Bytes, Ending, Limits, Run, Start};
pub use crate::sys::{CAN_RUN_WARM, IS_LINUX};

pub const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(20), memory: Bytes(1 << 30), output: Bytes(64 << 20) };
pub const STARTS: [Start; 2] = [Start::Plain, Start::Warm];

fn target() -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/program-tests");
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub struct Project {
    folder: TempDir,
    pub cache: PathBuf,
}

impl Project {
    /// Its path is an awkward one, so that every test covers that. The cache is the one that the tests of the
    /// command line use, so that the code of `runtime/` is compiled once for both.
    pub fn new() -> Project {
        let folder = TempDir::with_prefix_in("a $b #c ", target()).unwrap();
        Project { folder, cache: target().with_file_name("tmp/cache/disprove") }
    }

    #[cfg(target_os = "linux")]
    pub fn with_own_cache() -> Project {
        let project = Project::new();
        Project { cache: project.path("cache"), ..project }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Project {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    /// Written by a child, since a descriptor of ours could be caught open by another test's fork.
    pub fn write_script(&self, name: &str, body: &str) -> &Project {
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
        let status = Command::new("sh").args(["-c", write]).arg(self.path(name)).arg(body).status();
        assert!(status.unwrap().success());
        self
    }

    pub fn request(&self, spec: &str) -> Request {
        let base = self.folder.path().to_owned();
        Request { spec: spec.to_owned(), base, warm: true, ..Request::default() }
    }

    pub fn prepare(&self, request: &Request) -> Result<Runner, PrepareError> {
        prepare_with(request, Some(&self.cache)).map(Runner::new)
    }

    pub fn program(&self, spec: &str) -> Runner {
        self.prepare(&self.request(spec)).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn source(&self, name: &str, text: impl AsRef<[u8]>) -> Runner {
        self.write(name, text).program(name)
    }

    pub fn error(&self, spec: &str) -> PrepareError {
        self.prepare(&self.request(spec)).err().expect("it should be refused")
    }
}

/// A program with one executor, as a worker holds it.
pub struct Runner {
    pub program: Arc<dyn Program>,
    pub executor: Mutex<Box<dyn Executor>>,
}

impl Runner {
    pub fn new(program: Arc<dyn Program>) -> Runner {
        Runner { executor: Mutex::new(Arc::clone(&program).executor()), program }
    }

    /// The same program, for another worker.
    pub fn another(&self) -> Runner {
        Runner::new(Arc::clone(&self.program))
    }

    pub fn try_run(&self, call: Call<'_>, conditions: Conditions<'_>) -> Result<Run, RunError> {
        Ok(self.executor.lock().unwrap().run(&[call], conditions)?.remove(0))
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.program.take_warnings()
    }
}

pub fn call(input: &str) -> Call<'_> {
    Call { input: input.as_bytes(), args: &[] }
}

pub fn conditions(start: Start, limits: Limits) -> Conditions<'static> {
    Conditions { limits, plain: start == Start::Plain, varies_hash_seed: true, cancel: None, partner: None }
}

pub fn run(program: &Runner, input: &str, start: Start) -> Run {
    run_within(program, input, start, LIMITS)
}

pub fn run_within(program: &Runner, input: &str, start: Start, limits: Limits) -> Run {
    program.try_run(call(input), conditions(start, limits)).unwrap()
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// What a successful run prints.
#[track_caller]
pub fn output(program: &Runner, input: &str) -> String {
    let run = run(program, input, Start::Warm);
    assert_eq!(run.ending, Ending::Exited(0), "{}", text(&run.stderr));
    text(&run.stdout)
}

/// Checks that plain and warm runs give this result, and that the warm ones really are warm.
#[track_caller]
pub fn assert_both(program: &Runner, input: &str, ending: Ending, stdout: &str) {
    assert_both_with(program, &[], input, ending, stdout);
}

#[track_caller]
pub fn assert_both_with(program: &Runner, args: &[&str], input: &str, ending: Ending, stdout: &str) {
    let args: Vec<OsString> = args.iter().map(Into::into).collect();
    for start in [Start::Plain, Start::Warm, Start::Warm] {
        let run = program.try_run(Call { args: &args, ..call(input) }, conditions(start, LIMITS)).unwrap();
        let context = format!("{start:?} on {input:?}: {}", text(&run.stderr));
        assert_eq!((run.ending, text(&run.stdout).as_str()), (ending, stdout), "{context}");
        assert_eq!(run.start == Start::Plain, start == Start::Plain || !CAN_RUN_WARM, "{context}");
    }
}

#[track_caller]
pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(300), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

const ALONE: &str = "DISPROVE_TEST_FOLDER";

/// The current test again, as a process of its own, in which `alone_in` gives `project`'s folder.
pub fn this_test(project: &Project) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([thread::current().name().unwrap(), "--exact", "--include-ignored", "--nocapture"]);
    command.env(ALONE, project.path(""));
    command
}

pub fn alone_in() -> Option<PathBuf> {
    env::var_os(ALONE).map(PathBuf::from)
}

#[track_caller]
pub fn assert_passes(test: &mut Command) {
    let result = test.output().unwrap();
    let words = text(&result.stdout) + &text(&result.stderr);
    assert!(result.status.success() && words.contains("1 passed"), "{words}");
}

#[cfg(target_os = "linux")]
pub fn allowed_cores() -> String {
    let printed = std::process::Command::new("nproc").output().unwrap().stdout;
    String::from_utf8(printed).unwrap().trim().to_owned()
}
