//! From the text of a PROGRAM to something that runs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::audited::Audited;
use super::forked::Forked;
use super::named_files::{FileNames, NamedFiles};
use super::plain::Plain;
use super::reused::Reused;
use super::sanitized::Sanitized;
use crate::build::languages::{self, Built};
use crate::build::spec::{self, Target};
use crate::build::{Build, Bundle, Cache, PrepareError, Sanitize, Source};
use crate::exec::Program;
use crate::sys::{CAN_RUN_WARM, Launch, interrupt};

const DRIVER: &str = "driver.py";

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A source file, an executable or a command.
    pub spec: String,
    /// What relative paths start from, and where the program runs. Empty for the current folder.
    pub base: PathBuf,
    /// Its files, where it is to be built in a copy. `spec` is then only its name.
    pub bundle: Option<Arc<Bundle>>,
    pub sanitize: bool,
    /// For the compiler, after all others.
    pub flags: Vec<String>,
    /// Where C and C++ look for headers.
    pub headers: Vec<PathBuf>,
    /// The files that it may use in place of the standard streams.
    pub files: Option<FileNames>,
    /// The text of a script to run in place of the source, in the same language and with the same tool.
    pub driver: Option<&'static str>,
    /// Whether the driver is its own waiting process, when it is given `--serve`.
    pub serves_itself: bool,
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
    pub fn ineffective_options(&self) -> Vec<&'static str> {
        let base = self.absolute_base().unwrap_or_default();
        let language = match (&self.bundle, spec::parse(&self.spec, &base).map(|spec| spec.target)) {
            (Some(bundle), _) => bundle.command.last().and_then(|source| languages::of(source.as_ref())),
            (None, Ok(Target::Source { language, .. })) => Some(language),
            _ => None,
        };
        let (has_checks, is_compiled) = language.map_or((false, false), |it| (it.has_checks, it.is_compiled));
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
    let sanitize = if request.sanitize { Sanitize::On } else { Sanitize::ByFlags };
    let (built, is_instrumented) = build(request, sanitize, cache)?;
    let program = program(request, built);
    if !is_instrumented {
        return Ok(program);
    }
    let (request, cache) = (Request { warm: false, ..request.clone() }, cache.map(Path::to_owned));
    let ordinary = move || Ok(self::program(&request, build(&request, Sanitize::Off, cache.as_deref())?.0));
    Ok(Arc::new(Sanitized::new(program, Box::new(ordinary))))
}

/// Also says whether the result carries checks that cost time and memory.
fn build(request: &Request, sanitize: Sanitize, cache: Option<&Path>) -> Result<(Built, bool), PrepareError> {
    if interrupt::received().is_some() {
        return Err(PrepareError::Stopped);
    }
    if let Some(bundle) = &request.bundle {
        let (base, copy) = bundle.unpack(request.spec.as_ref(), &Cache::open(cache)?)?;
        let flags = [bundle.more_sources.clone(), request.flags.clone()].concat();
        let unpacked = Request { spec: bundle.spec(), base, bundle: None, flags, ..request.clone() };
        return match build(&unpacked, sanitize, cache) {
            Ok((built, is_instrumented)) => Ok((built.holding(Some(copy)), is_instrumented)),
            Err(error) => Err(error.in_bundle(&request.spec)),
        };
    }
    let base = request.absolute_base()?;
    let spec = spec::parse(&request.spec, &base)?;
    let cache = Cache::open(cache)?;
    let (mut built, is_instrumented) = match spec.target {
        Target::Executable(path) => (Built::of_command(path, &base, &cache)?, false),
        Target::Source { path, language, tool } => {
            let driver = request.driver.map(|text| cache.keep(DRIVER, text.as_bytes())).transpose()?;
            let source =
                Source::read(driver.as_ref().map_or(path, |entry| entry.folder.join(DRIVER)), &base)?;
            let flags = &[language.header_flags(&request.headers)?, request.flags.clone()].concat();
            let build = Build { source, cache, base: &base, language, tool, sanitize, flags };
            ((language.build)(&build)?.holding(driver), build.is_instrumented()?)
        }
    };
    if request.serves_itself {
        built.server = Some(built.launch.clone().arg("--serve"));
    }
    for launch in built.server.iter_mut().chain([&mut built.launch]) {
        // For every program, since a command or a script may start Python too.
        launch.env.insert(0, ("PYTHONDONTWRITEBYTECODE", "1".into()));
        // Container images often set this, and it would hide a missing flush.
        launch.env.insert(0, ("PYTHONUNBUFFERED", "".into()));
        launch.args.extend(spec.args.iter().map(Into::into));
    }
    Ok((built, is_instrumented))
}

fn program(request: &Request, mut built: Built) -> Arc<dyn Program> {
    let server = built.server.take().filter(|_| request.warm && CAN_RUN_WARM);
    let (forked, plain): (_, Arc<dyn Program>) = match &request.files {
        None => (
            server.map(|server| Arc::new(Reused::new(Forked::new(server, built.runtime))) as _),
            Arc::new(Plain::new(built)),
        ),
        Some(names) => with_named_files(names, server, built),
    };
    match forked {
        Some(forked) => Arc::new(Audited::new(request.spec.clone(), forked, plain)),
        None => plain,
    }
}

/// The warm way to run it, if it has a `server`, and the plain way.
fn with_named_files(
    names: &FileNames,
    server: Option<Launch>,
    built: Built,
) -> (Option<Arc<dyn Program>>, Arc<dyn Program>) {
    let (runtime, launch) = (built.runtime, built.launch.clone());
    let wrap =
        |launch, start| Arc::new(NamedFiles { names: names.clone(), launch, start }) as Arc<dyn Program>;
    let server = server.filter(|_| runtime.can_fork());
    let forked =
        server.map(|server| wrap(server, Box::new(move |server| Arc::new(Forked::new(server, runtime)))));
    // The closure owns what was built, which keeps that in the cache.
    (forked, wrap(launch, Box::new(move |launch| Arc::new(Plain::new(built.with_launch(launch))))))
}
