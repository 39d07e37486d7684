//! From the text of a PROGRAM to something that runs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::audited::Audited;
use super::forked::Forked;
use super::plain::Plain;
use crate::build::languages::Built;
use crate::build::spec::{self, Target};
use crate::build::{Build, Cache, PrepareError, Source};
use crate::exec::Program;
use crate::sys::{CAN_RUN_WARM, Launch, interrupt};

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A source file, an executable or a command.
    pub spec: String,
    /// What relative paths start from, and where the program runs. Empty for the current folder.
    pub base: PathBuf,
    pub sanitize: bool,
    /// For the compiler, after all others.
    pub flags: Vec<String>,
    pub warm: bool,
}

/// Builds the program if it needs building. Dropping the result ends its waiting processes.
pub fn prepare(request: &Request) -> Result<Arc<dyn Program>, PrepareError> {
    prepare_with(request, Cache::users_folder().as_deref())
}

impl Request {
    fn absolute_base(&self) -> io::Result<PathBuf> {
        std::path::absolute(Path::new(".").join(&self.base))
    }

    /// The options in it that can do nothing for this kind of program.
    pub fn idle_options(&self) -> Vec<&'static str> {
        let base = self.absolute_base().unwrap_or_default();
        let (has_checks, is_compiled) = match spec::parse(&self.spec, &base).map(|spec| spec.target) {
            Ok(Target::Source { language, .. }) => (language.has_checks, language.is_compiled),
            _ => (false, false),
        };
        let idle = [
            ("--sanitize", self.sanitize && !has_checks),
            ("--compile-flags", !self.flags.is_empty() && !is_compiled),
        ];
        idle.into_iter().filter_map(|(option, is_idle)| is_idle.then_some(option)).collect()
    }
}

pub(super) fn prepare_with(
    request: &Request,
    cache: Option<&Path>,
) -> Result<Arc<dyn Program>, PrepareError> {
    if interrupt::received().is_some() {
        return Err(PrepareError::Stopped);
    }
    let base = request.absolute_base()?;
    let spec = spec::parse(&request.spec, &base)?;
    let built = match spec.target {
        Target::Executable(path) => Built::new(Launch::new(path, &base), None),
        Target::Source { path, language, tool } => (language.build)(&Build {
            source: Source::read(path, &base)?,
            cache: Cache::open(cache)?,
            base: &base,
            language,
            tool,
            sanitize: request.sanitize,
            flags: &request.flags,
        })?,
    };
    let complete = |mut launch: Launch| {
        // For every program, since a command or a script may start Python too.
        launch.env.insert(0, ("PYTHONDONTWRITEBYTECODE", "1".into()));
        launch.args(&spec.args)
    };
    let plain = Arc::new(Plain::new(complete(built.launch), built.is_jvm, built.entry));
    Ok(match built.server {
        Some(server) if request.warm && CAN_RUN_WARM => {
            Arc::new(Audited::new(request.spec.clone(), Arc::new(Forked::new(complete(server))), plain))
        }
        _ => plain,
    })
}
