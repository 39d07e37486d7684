//! What every language's build shares: finding the tool, running it, and keeping the result.

mod background;
mod bundle;
mod cache;
mod error;
pub mod evict;
pub mod grader;
pub mod hooks;
mod inputs;
mod key;
pub mod languages;
mod makefile;
mod precompiled;
pub mod runtime;
pub mod seeding;
pub mod servers;
pub mod sites;
mod source;
pub mod spec;
mod standards;
pub mod tool;
mod written;

use std::path::{Path, PathBuf};
use std::{env, fs};

pub use background::Background;
pub use bundle::Bundle;
pub use cache::{Cache, Entry};
pub use inputs::Inputs;
pub use key::Key;
pub use source::Source;
pub use written::{Digests, Written};

pub use error::PrepareError;

use self::languages::Language;
use self::sites::Setting;
use crate::sys::Launch;

const SANITIZER_FLAG: &str = "-fsanitize=";

/// One source file to build, with all that its language needs to know.
pub struct Build<'a> {
    pub source: Source,
    pub cache: Cache,
    /// The absolute path of the folder where tools and the program run.
    pub base: &'a Path,
    pub language: &'static Language,
    /// A compiler or interpreter that the user named, in place of the usual one.
    pub tool: Option<PathBuf>,
    pub sanitize: Sanitize,
    pub flags: &'a [String],
    /// What its judge asks for.
    pub setting: &'a Setting,
    /// Whether it may be linked otherwise than a plain compiler would, so that it starts sooner.
    pub is_for_speed: bool,
    /// Whether it is given a seed on standard input, which its random numbers should follow.
    pub is_seeded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sanitize {
    /// Also stops at what its language allows but is seldom meant, such as an overflow in Java.
    Strict,
    On,
    /// Only if the user's own flags name a sanitizer.
    ByFlags,
    /// Not even then.
    Off,
}

impl Sanitize {
    pub fn is_on(self) -> bool {
        matches!(self, Self::Strict | Self::On)
    }
}

impl Build<'_> {
    /// The language's compiler or interpreter, with any arguments that `CC` or `CXX` gives it.
    pub fn tool(&self) -> Result<Launch, PrepareError> {
        if let Some(tool) = &self.tool {
            return Ok(Launch::new(tool, self.base));
        }
        match words_of(self.language.tool_variable)?.split_first() {
            Some((name, args)) => Ok(self.find(&[name])?.args(args)),
            None => self.find(self.setting.tool.as_slice()).or_else(|_| self.find(self.language.tools)),
        }
    }

    /// The first of `names` that is installed.
    pub fn find(&self, names: &[&str]) -> Result<Launch, PrepareError> {
        match names.iter().find_map(|name| spec::find_command(name, self.base)) {
            Some(path) => Ok(Launch::new(path, self.base)),
            None => Err(PrepareError::MissingToolchain {
                path: self.source.name.clone(),
                tool: names.first().copied().unwrap_or_default().to_owned(),
                install: self.language.install,
            }),
        }
    }

    /// Our flags, then the judge's, the environment's and the user's, since compilers let the last one win.
    pub fn all_flags(&self) -> Result<Vec<String>, PrepareError> {
        let checks = if self.sanitize.is_on() { self.language.sanitize } else { &[] };
        let ours = self.language.flags.iter().filter(|flag| self.setting.allows(flag));
        let ours = ours.chain(&self.setting.flags).chain(checks).map(|&flag| flag.to_owned());
        let variable = words_of(self.language.flags_variable)?;
        let flags = ours.chain(variable).chain(self.flags.iter().cloned());
        Ok(flags.filter(|flag| self.sanitize != Sanitize::Off || !flag.starts_with(SANITIZER_FLAG)).collect())
    }

    /// Whether the program will carry checks, which cost time and memory.
    pub fn is_instrumented(&self) -> Result<bool, PrepareError> {
        let is_asked = self.language.has_checks(self.sanitize);
        Ok(is_asked || self.all_flags()?.iter().any(|flag| flag.starts_with(SANITIZER_FLAG)))
    }

    /// The judge's stack, in bytes. Checks make frames larger, so a build that has them keeps the usual one.
    pub fn stack(&self) -> Option<u64> {
        self.setting.stack.filter(|_| matches!(self.is_instrumented(), Ok(false)))
    }

    /// What every build depends on: the source, and whatever `flags` name.
    pub fn inputs(&self, flags: &[String]) -> Inputs {
        let mut inputs = Inputs::default();
        inputs.add_files([self.source.path.clone()]);
        inputs.add_flags(flags, self.base);
        inputs
    }

    /// Covers the source, the tool and the flags. The cache adds the files that the source includes.
    pub fn key(&self, tool: &Launch, flags: &[String]) -> Key {
        let key = Key::new(self.language.name).tool(tool).each(flags);
        // A shared cache must not hand such a build to another kind of processor.
        let key = if flags.iter().any(|flag| flag.ends_with("=native")) { key.processor() } else { key };
        key.path(self.base).path(&self.source.name).bytes(&self.source.bytes)
    }

    /// Runs a compiler. Its temporary files go in `folder`, so that a killed one leaves none.
    pub fn compile(&self, compiler: Launch, folder: &Path) -> Result<(), PrepareError> {
        let scratch = folder.join("tmp");
        fs::create_dir_all(&scratch)?;
        let result = tool::run(&compiler.env("TMPDIR", &scratch))?;
        fs::remove_dir_all(&scratch)?;
        result.map(drop).map_err(|message| self.rejected(message))
    }

    pub fn rejected(&self, message: String) -> PrepareError {
        PrepareError::Compile { path: self.source.name.clone(), message }
    }
}

fn words_of(variable: Option<&str>) -> Result<Vec<String>, PrepareError> {
    let Some((name, Ok(value))) = variable.map(|name| (name, env::var(name))) else {
        return Ok(Vec::new());
    };
    shlex::split(&value).ok_or_else(|| PrepareError::Quoting(format!("{name}={value}")))
}

/// Keeps a file in the cache, from which it goes in time like any build. `None` where there is no lasting cache.
pub fn keep_file(name: &str, bytes: &[u8]) -> Option<PathBuf> {
    let cache = Cache::open(Cache::users_folder().as_deref()).ok().filter(|cache| !cache.is_temporary())?;
    Some(cache.keep(name, bytes).ok()?.folder.join(name))
}
