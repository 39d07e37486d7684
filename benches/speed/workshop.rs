//! A scratch folder with a build cache of its own, and the timing of commands in it.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.path(name), text)?)
    }

    /// Makes `python3` the interpreter on the `PATH` that starts fastest, with no shim in front of it.
    /// A slow start would flatter us, since we pay for it once and the others on every case.
    pub fn choose_python(&self) -> Result<PathBuf> {
        let mut timed = Vec::new();
        for python in which::which_all("python3")? {
            let real = Command::new(python).args(["-c", "import sys; print(sys.executable)"]).output()?;
            let real = String::from_utf8(real.stdout)?.trim().to_owned();
            let line = format!("{} -c pass", shlex::try_quote(&real)?);
            let starts = (0..9).map(|_| Ok(self.time(&line, 0)?.0)).collect::<Result<_>>();
            timed.extend(starts.map(|starts| (median(starts), PathBuf::from(real))));
        }
        let (_, fastest) = timed.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).ok_or("no python3 works")?;
        fs::create_dir(self.path("bin"))?;
        std::os::unix::fs::symlink(&fastest, self.path("bin/python3"))?;
        Ok(fastest)
    }

    pub fn search_path(&self) -> Result<String> {
        Ok(format!("{}:{}", self.path("bin").display(), env::var("PATH")?))
    }

    /// A command line, in which `disprove` is the binary just built.
    pub fn command(&self, line: &str) -> Result<Command> {
        let words = shlex::split(line).ok_or("bad quoting")?;
        let binary = env::var("DISPROVE").unwrap_or(env!("CARGO_BIN_EXE_disprove").to_owned());
        let mut command = Command::new(if words[0] == "disprove" { &binary } else { &words[0] });
        command
            .args(&words[1..])
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"))
            // Go would follow that, and build its standard library again.
            .env("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go"))
            .env("PATH", self.search_path()?)
            .stdin(Stdio::null());
        Ok(command)
    }

    /// The wall-clock seconds and the output of a command that must exit with `code`.
    pub fn time(&self, line: &str, code: i32) -> Result<(f64, String)> {
        let started = Instant::now();
        let output = self.command(line)?.output()?;
        let seconds = started.elapsed().as_secs_f64();
        if output.status.code() != Some(code) {
            return Err(
                format!("{line}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr)).into()
            );
        }
        Ok((seconds, String::from_utf8(output.stdout)?))
    }

    /// Cases compared a second by `disprove run`, from its start to its exit.
    pub fn rate(&self, options: &str) -> Result<f64> {
        let (seconds, report) =
            self.time(&format!("disprove run {options} --seed 1 --no-corpus --json"), 0)?;
        let report: Value = serde_json::from_str(&report)?;
        let results = report["results"].as_array().ok_or("no results")?;
        Ok(results.iter().filter_map(|result| result["compared"].as_f64()).sum::<f64>() / seconds)
    }
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// A field of a process's status, such as `VmHWM`, in megabytes.
pub fn megabytes(process: u32, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find(|line| line.starts_with(field)).ok_or("the process has ended")?;
    Ok(line.split_whitespace().nth(1).ok_or("no figure")?.parse::<f64>()? / 1024.0)
}
