//! Turns a PROBLEM argument into a problem with its options.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::config::{self, Config};
use super::{Extras, Options, Problem, ProgramSpec, builtin};
use crate::corpus::Corpus;
use crate::format::{Format, limits};
use crate::judge::CheckerSpec;
use crate::model::Error;
use crate::sys::file;
use crate::text;

const GENERATOR_BYTES: usize = 1 << 30;

/// The problems named, or the default ones.
pub fn load_all(arguments: &[PathBuf], options: &Options) -> Result<Vec<Problem>, Error> {
    if arguments.is_empty() && (options.generator.is_some() || Path::new(config::FILE_NAME).exists()) {
        return Ok(vec![load(None, options)?]);
    }
    if !arguments.is_empty() {
        let mut problems: Vec<_> =
            arguments.iter().map(|argument| load(Some(argument), options)).collect::<Result<_, _>>()?;
        tell_apart(&mut problems);
        return check_names(&problems).map(|()| problems);
    }
    if let Some((_, own)) = options.programs().find(|(_, program)| program.solver_name().is_none()) {
        return Err(Error::Usage(format!(
            "which problem is {} for? Name maze, horse or a format file, or give a generator with -g; `disprove init` writes an example",
            own.text
        )));
    }
    crate::builtin::ALL.iter().map(|builtin| load(Some(Path::new(builtin.name())), options)).collect()
}

/// Problems of one name are shown as they were given.
fn tell_apart(problems: &mut [Problem]) {
    let names: Vec<_> =
        problems.iter().map(|problem| (problem.name.clone(), problem.argument.clone())).collect();
    for problem in problems {
        if names.iter().any(|(name, argument)| *name == problem.name && *argument != problem.argument) {
            problem.name = problem.argument.clone().unwrap_or_default().display().to_string();
        }
    }
}

/// Many folders have an `input.fmt`, so the folder is the better name. The corpus keeps the file's.
fn folder_name(format: &Path) -> Option<String> {
    let path = format.canonicalize().ok().filter(|_| stem(format) == "input")?;
    Some(path.parent()?.file_name()?.to_string_lossy().into())
}

/// One problem's stored cases would convict the right solutions of another.
fn check_names(problems: &[Problem]) -> Result<(), Error> {
    let mut seen = HashMap::new();
    for problem in problems {
        let Some(corpus) = &problem.corpus else { continue };
        let (argument, solvers) = (problem.argument.clone().unwrap_or_default(), problem.extras.solvers);
        // Problems that bring the same solvers are one problem, named in two ways.
        if let Some((other, theirs)) = seen.insert(&corpus.folder, (argument.clone(), solvers))
            && other != argument
            && (solvers.is_empty() || !std::ptr::eq(solvers, theirs))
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

pub fn load(argument: Option<&Path>, options: &Options) -> Result<Problem, Error> {
    let config_path = match argument {
        None => Some(PathBuf::from(config::FILE_NAME)).filter(|path| path.exists()),
        Some(path) if builtin::named(path).is_some() => None,
        Some(path) if path.is_dir() => Some(path.join(config::FILE_NAME)),
        Some(path) => Some(path.to_owned())
            .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))),
    };
    let Config { problem: named, options: configured } =
        config_path.as_deref().map(config::load).transpose()?.unwrap_or_default();
    let mut options = options.clone().over(configured);
    if let Some(first) = options.checker.pop() {
        let checker = options.checker.drain(..).try_fold(first, CheckerSpec::with);
        options.checker.push(checker.map_err(|why| Error::Usage(why.into()))?);
    }
    let folder = config_path.as_deref().and_then(Path::parent);
    let source = match folder {
        Some(folder) => named.map(|name| {
            if builtin::named(Path::new(&name)).is_some() { name.into() } else { folder.join(name) }
        }),
        None => argument.map(Path::to_owned),
    };
    let (name, format, extras) =
        match (&source, source.as_deref().and_then(builtin::named), &options.generator) {
            (_, Some(builtin), _) => {
                let (format, extras) = builtin::load(builtin, &mut options)?;
                (builtin.name().into(), Some(format), extras)
            }
            (Some(path), ..) => (stem(path), Some(format_file(path)?), Extras::default()),
            (None, _, Some(generator)) => (generator_name(generator)?, None, Extras::default()),
            (None, ..) => return Err(Error::Usage(no_problem(config_path.as_deref()))),
        };
    let name = options.name.clone().unwrap_or(name);
    let beside = folder.or(source.as_deref().and_then(Path::parent)).unwrap_or(Path::new(""));
    let root = options.corpus.clone().unwrap_or_else(|| beside.join("corpus"));
    let corpus = (!options.no_corpus).then(|| Corpus { folder: root.join(&name) });
    let name = source.as_deref().filter(|_| options.name.is_none()).and_then(folder_name).unwrap_or(name);
    let warnings = format.iter().flat_map(Format::warnings).collect();
    Ok(Problem {
        name,
        argument: argument.map(Path::to_owned),
        options,
        format,
        corpus,
        extras,
        warnings,
        dictionary: Default::default(),
    })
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
    Format::parse(&name, &text::decode(&file::read(path, 2 * limits::FORMAT_BYTES + 2)?))
        .map_err(Error::invalid)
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
    let identity =
        [text::tidy(&file::read(&path, GENERATOR_BYTES)?), generator.arguments().join(" ").into_bytes()]
            .concat();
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
