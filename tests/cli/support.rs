//! A folder of its own for each test, and `disprove` run inside it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_disprove");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The folder of a `python3` that is the machine's own, less its packages and any version manager's shim.
/// Those can make each start ten times as slow, and the tests start Python thousands of times.
static BARE_PYTHON: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let make = "import os, sys, venv, zlib
folder = os.path.join(sys.argv[1], 'python-%x' % zlib.crc32((sys.executable + sys.version).encode()))
if not os.path.exists(folder):
    draft = '%s-%d' % (folder, os.getpid())
    venv.create(draft, symlinks=True)
    try: os.rename(draft, folder)
    except OSError: pass  # Another process of the tests came first.
print(folder, end='')";
    let made = Command::new("python3").args(["-c", make, env!("CARGO_TARGET_TMPDIR")]).output().ok()?;
    made.status.success().then(|| Path::new(&String::from_utf8(made.stdout).unwrap()).join("bin"))
});

pub struct Sandbox {
    folder: TempDir,
    temporary: TempDir,
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), temporary: TempDir::new().unwrap() }
    }

    /// With `sum.fmt`, and two right solutions to it, `right.c` and `brute.c`.
    pub fn with_sums() -> Self {
        let sandbox = Self::new();
        sandbox.file("sum.fmt", "n: 1..8\na[n]: 0..100\n").summing("right.c", "").summing("brute.c", ";");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn c(&self, name: &str, body: &str) -> &Self {
        let headers = ["signal", "stdio", "stdlib", "string", "unistd"]
            .map(|header| format!("#include <{header}.h>\n"))
            .concat();
        self.file(name, format!("{headers}int main(int argc, char **argv) {{\n{body}\nreturn 0;\n}}\n"))
    }

    /// A solution to `sum.fmt` that does `quirk` before it prints `sum`. `top` is the largest element.
    pub fn summing(&self, name: &str, quirk: &str) -> &Self {
        let read = r#"int n; long a, sum = 0, top = 0; scanf("%d", &n);
            for (int i = 0; i < n; i++) { scanf("%ld", &a); sum += a; if (a > top) top = a; }"#;
        self.c(name, &format!("{read}\n{quirk}\nprintf(\"%ld\\n\", sum);"))
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted; none where it is missing.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn inputs(&self, folder: &str) -> Vec<String> {
        let inputs = self.names(folder).into_iter().filter(|name| name.ends_with(".in"));
        inputs.map(|name| self.read(&format!("{folder}/{name}"))).collect()
    }

    /// Copies a folder of the repository in.
    pub fn copy(&self, from: &str, to: &str) -> &Self {
        fs::create_dir_all(self.path(to)).unwrap();
        let source = Path::new(ROOT).join(from).join(".");
        assert!(Command::new("cp").arg("-R").arg(source).arg(self.path(to)).status().unwrap().success());
        self
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let first =
            [Path::new(BINARY).parent(), BARE_PYTHON.as_deref()].into_iter().flatten().map(Path::to_owned);
        let search = env::join_paths(first.chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
        command.current_dir(self.folder.path()).env("PATH", search).env("TMPDIR", self.temporary.path());
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("XDG_CONFIG_HOME", self.path(".config"));
        command.env_remove("GITHUB_ACTIONS").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn start(&self, line: &str) -> Child {
        self.command(line).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.finish(self.start(line))
    }

    pub fn shell(&self, script: &str) -> Ran {
        self.finish(self.program("bash").args(["-c", script]).spawn().unwrap())
    }

    pub fn pipe(&self, line: &str, input: &[u8]) -> Ran {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        self.finish(child)
    }

    /// Also checks that the run has left no process and no temporary file.
    pub fn finish(&self, child: Child) -> Ran {
        let ran = child.wait_with_output().unwrap().into();
        wait_until("every process has ended", || self.processes() == 0);
        assert_eq!(
            fs::read_dir(self.temporary.path()).unwrap().count(),
            0,
            "a temporary file is left: {ran:?}"
        );
        ran
    }

    /// The processes that work in this folder.
    pub fn processes(&self) -> usize {
        let folders = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .filter_map(|entry| fs::read_link(entry.ok()?.path().join("cwd")).ok());
        folders.filter(|folder| folder.starts_with(self.folder.path())).count()
    }

    /// The first result of a command with `--json`, which must exit with `code`.
    #[track_caller]
    pub fn result(&self, line: &str, code: i32) -> Value {
        self.run(&format!("{line} --json")).exits(code).json()["results"][0].take()
    }

    /// The failure that a solution to `sum.fmt` has, against `right.c`.
    #[track_caller]
    pub fn sum_failure(&self, options: &str) -> Value {
        self.result(&format!("run sum.fmt -r right.c --seed 1 -n 500 --no-corpus {options}"), 1)["failure"]
            .take()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in:\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn remarks(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

#[track_caller]
pub fn holds(value: &Value, text: &str) {
    assert!(value.to_string().contains(text), "no {text:?} in {value:#}");
}

/// The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
