//! Turns a PROBLEM argument into a problem with its options.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::config::{self, Config};
use super::options::{Options, ProgramSpec};
use crate::builtin::Builtin;
use crate::corpus::Corpus;
use crate::format::{Format, limits};
use crate::model::{Case, Error};
use crate::problem::Problem;
use crate::report::terminal;
use crate::sys::file;
use crate::text;

const GENERATOR_BYTES: usize = 1 << 30;

pub struct Project {
    /// As the user named it, for the command that reproduces a failure.
    pub argument: Option<PathBuf>,
    pub problem: Problem,
    /// Those of the command line, then those of its `disprove.toml`.
    pub options: Options,
}

/// The problems named, or the default ones.
pub fn load_all(arguments: &[PathBuf], options: &Options) -> Result<Vec<Project>, Error> {
    if arguments.is_empty() && (options.generator.is_some() || Path::new(config::FILE_NAME).exists()) {
        return Ok(vec![load(None, options)?]);
    }
    if !arguments.is_empty() {
        let projects: Vec<_> =
            arguments.iter().map(|argument| load(Some(argument), options)).collect::<Result<_, _>>()?;
        return check_names(&projects).map(|()| projects);
    }
    if let Some(own) = options.clone().programs().find(|program| program.builtin().is_none()) {
        return Err(Error::Usage(format!(
            "which problem is {} for? Name maze, horse or a format file, or give a generator with -g; `disprove init` writes an example",
            own.text
        )));
    }
    crate::builtin::ALL.iter().map(|builtin| load(Some(Path::new(builtin.name())), options)).collect()
}

/// One problem's stored cases would convict the right solutions of another.
fn check_names(projects: &[Project]) -> Result<(), Error> {
    let mut seen = HashMap::new();
    for Project { argument, problem, .. } in projects {
        let Some(corpus) = &problem.corpus else { continue };
        let (argument, builtin) = (argument.clone().unwrap_or_default(), problem.builtin.map(Builtin::name));
        if let Some((other, theirs)) = seen.insert(&corpus.folder, (argument.clone(), builtin))
            && other != argument
            && (builtin.is_none() || builtin != theirs)
        {
            return Err(Error::Usage(format!(
                "{} and {} would share the corpus {}; give each a `name` of its own in a disprove.toml",
                other.display(),
                argument.display(),
                corpus.folder.display()
            )));
        }
    }
    Ok(())
}

pub fn load(argument: Option<&Path>, options: &Options) -> Result<Project, Error> {
    let config_path = match argument {
        None => Some(PathBuf::from(config::FILE_NAME)).filter(|path| path.exists()),
        Some(path) if builtin(path).is_some() => None,
        Some(path) if path.is_dir() => Some(path.join(config::FILE_NAME)),
        Some(path) => Some(path.to_owned())
            .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))),
    };
    let Config { problem: named, options: configured } =
        config_path.as_deref().map(config::load).transpose()?.unwrap_or_default();
    let options = options.clone().over(configured);
    let folder = config_path.as_deref().and_then(Path::parent);
    let source = match folder {
        Some(folder) => named
            .map(|name| if builtin(Path::new(&name)).is_some() { name.into() } else { folder.join(name) }),
        None => argument.map(Path::to_owned),
    };
    let builtin = source.as_deref().and_then(builtin);
    let (name, format) = match (&source, builtin, &options.generator) {
        (_, Some(builtin), _) => (
            builtin.name().into(),
            Some(Format::parse(builtin.name(), builtin.format()).map_err(Error::invalid)?),
        ),
        (Some(path), ..) => (stem(path), Some(format_file(path)?)),
        (None, _, Some(generator)) => (generator_name(generator)?, None),
        (None, ..) => return Err(Error::Usage(no_problem(config_path.as_deref()))),
    };
    let name = options.name.clone().unwrap_or(name);
    let beside = folder.or(source.as_deref().and_then(Path::parent)).unwrap_or(Path::new(""));
    let root = options.corpus.clone().unwrap_or_else(|| beside.join("corpus"));
    let corpus = (!options.no_corpus).then(|| Corpus { folder: root.join(&name) });
    Ok(Project {
        argument: argument.map(Path::to_owned),
        problem: Problem { name, builtin, format, corpus },
        options,
    })
}

impl Project {
    /// An input from a file, or from standard input.
    pub fn read_input(&self, path: Option<&Path>) -> Result<Case, Error> {
        let path = path.unwrap_or(Path::new(file::STDIN));
        self.problem.admit(shown(path), &file::read(path, limits::CASE_BYTES)?)
    }

    pub fn corpus(&self) -> Result<&Corpus, Error> {
        self.problem
            .corpus
            .as_ref()
            .ok_or_else(|| Error::Usage("this command needs a corpus, which no-corpus turns off".into()))
    }
}

/// How a message names an input.
pub fn shown(path: &Path) -> &Path {
    if path == Path::new(file::STDIN) { Path::new("<stdin>") } else { path }
}

fn builtin(name: &Path) -> Option<&'static dyn Builtin> {
    crate::builtin::named(name.to_str()?)
}

fn format_file(path: &Path) -> Result<Format, Error> {
    let name = path.display().to_string();
    if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("fmt")) {
        let hint = match text::closest(&stem(path), crate::builtin::ALL.map(|builtin| builtin.name())) {
            Some(similar) => format!("; did you mean {similar}?"),
            None if path.is_file() => "; a solution is given with -s".into(),
            None => String::new(),
        };
        let message = format!(
            "{name} is not a problem: name maze, horse, a format file (*.fmt) or a folder with a disprove.toml{hint}"
        );
        return Err(Error::Usage(message));
    }
    // UTF-16 takes twice the bytes.
    let format = Format::parse(&name, &text::decode(&file::read(path, 2 * limits::FORMAT_BYTES + 2)?))
        .map_err(Error::invalid)?;
    for warning in format.warnings() {
        terminal::warn(&warning);
    }
    Ok(format)
}

/// Another generator may make another problem's inputs, so its text is part of the name.
fn generator_name(generator: &ProgramSpec) -> Result<String, Error> {
    let Some(path) = generator.file() else {
        let first_word = generator.text.split_whitespace().next().unwrap_or_default();
        return Ok(format!(
            "{}-{}",
            stem(Path::new(first_word)),
            &text::digest(generator.text.as_bytes())[..8]
        ));
    };
    let arguments = shlex::split(&generator.text)
        .filter(|_| generator.base.join(&generator.text) != path)
        .unwrap_or_default();
    let arguments: Vec<_> =
        arguments.into_iter().skip_while(|word| generator.base.join(word) != path).skip(1).collect();
    let identity =
        [text::tidy(&file::read(&path, GENERATOR_BYTES)?), arguments.join(" ").into_bytes()].concat();
    Ok(format!("{}-{}", stem(&path), &text::digest(&identity)[..8]))
}

fn stem(path: &Path) -> String {
    let stem =
        path.file_stem().map(|stem| stem.to_string_lossy()).filter(|stem| !stem.trim_matches('.').is_empty());
    stem.map_or("problem".into(), String::from)
}

fn no_problem(config: Option<&Path>) -> String {
    match config {
        Some(path) => format!(
            "{} names neither a `problem` nor a `generator`; add a line such as problem = \"input.fmt\"",
            path.display()
        ),
        None => "name a problem: maze, horse, a format file or a folder with a disprove.toml".into(),
    }
}
