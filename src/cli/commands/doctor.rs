//! `doctor`: which languages work here, and the state of the cache.

use std::thread;

use crate::build::languages::{LANGUAGES, Language};
use crate::build::{Cache, PrepareError, evict};
use crate::exec::{Probe, probe};
use crate::model::{Bytes, Error, Exit, Start};
use crate::report::terminal;
use crate::style::{BAD, CAUTION, FAINT, GOOD, HEADING, paint};
use crate::sys::{interrupt, unless_interrupted};
use crate::text::printable;

const NAME_WIDTH: usize = 12;
const STATE_WIDTH: usize = 15;

pub fn doctor() -> Result<Exit, Error> {
    interrupt::install().map_err(PrepareError::Io)?;
    let exit = thread::scope(|scope| {
        let probes: Vec<_> = LANGUAGES.iter().map(|language| scope.spawn(|| probe(language))).collect();
        LANGUAGES.iter().zip(probes).try_fold(Exit::NothingFound, |exit, (language, probe)| {
            let result = probe.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            unless_interrupted()?;
            Ok::<_, Error>(exit.max(report(language, result)))
        })
    })?;
    terminal::say(&format!("\n{}{}", heading("Cache"), printable(&describe_cache())));
    Ok(exit)
}

/// A language that is not installed is no fault, but one that is installed and fails is.
fn report(language: &Language, result: Result<Probe, PrepareError>) -> Exit {
    let row = |style, state: &str, detail: &str| {
        let state = paint(style, format!("{state:STATE_WIDTH$}"));
        terminal::say(&format!("{}{state}{}", heading(language.name), printable(detail)));
    };
    match result {
        Ok(Probe { tool, version, start, warnings }) => {
            let state = match start {
                Start::Reused => "works, reused",
                Start::Warm => "works, forked",
                Start::Plain => "works, cold",
            };
            row(GOOD, state, &format!("{}: {version}", tool.display()));
            warnings.iter().for_each(|warning| terminal::warn(warning));
            Exit::NothingFound
        }
        Err(PrepareError::MissingToolchain { tool, install, .. }) => {
            row(CAUTION, "missing", &format!("no `{tool}`: install {install}"));
            Exit::NothingFound
        }
        Err(error) => {
            row(BAD, "broken", &format!("repair or install {}", language.install));
            for line in printable(&error.to_string()).lines() {
                terminal::say(&paint(FAINT, format!("{:NAME_WIDTH$}{line}", "")));
            }
            Exit::NoVerdict
        }
    }
}

fn heading(name: &str) -> String {
    paint(HEADING, format!("{name:NAME_WIDTH$}"))
}

fn describe_cache() -> String {
    let folder = Cache::users_folder();
    match (&folder, Cache::open(folder.as_deref())) {
        (Some(folder), Ok(cache)) if !cache.is_temporary() => {
            let (bytes, builds) = cache.usage();
            let (most_bytes, most_builds) = (Bytes(evict::MOST_BYTES), evict::MOST_ENTRIES);
            let folder = folder.display();
            format!(
                "{folder}: {} of at most {most_bytes}, and {builds} of at most {most_builds} builds",
                Bytes(bytes)
            )
        }
        _ => {
            let folder = folder.map_or("the cache's folder".into(), |folder| folder.display().to_string());
            format!(
                "{folder} cannot be written, so each run builds anew; set XDG_CACHE_HOME to a folder that can"
            )
        }
    }
}
