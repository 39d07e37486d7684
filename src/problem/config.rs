//! `disprove.toml`. Its keys are the long options.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use toml::{Spanned, Value};

use super::{KEYS, Options, Takes, group};
use crate::model::Error;
use crate::sys::file;
use crate::text;

pub const FILE_NAME: &str = "disprove.toml";
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Config {
    /// A built-in problem's name, or a format file.
    pub problem: Option<String>,
    pub options: Options,
}

/// The user's defaults for every project, from `disprove/config.toml` in their configuration folder.
pub fn users_defaults() -> Result<Options, Error> {
    let path =
        etcetera::choose_base_strategy().map(|folders| folders.config_dir().join("disprove/config.toml"));
    let Some(path) = path.ok().filter(|path| path.exists()) else { return Ok(Options::default()) };
    match load(&path)? {
        Config { problem: None, options } if options.groups.is_empty() => Ok(options),
        _ => Err(Error::Usage(format!(
            "{} is for every project, so it cannot name a `problem` or a `group`",
            path.display()
        ))),
    }
}

/// The file beside a format, if it has groups and is for no other problem.
pub fn of_groups_beside(format: &Path) -> Result<Option<PathBuf>, Error> {
    let path = format.with_file_name(FILE_NAME);
    // A file with no groups has nothing to do with a format that is named directly, so it may hold anything.
    if !file::read(&path, MOST_BYTES)
        .is_ok_and(|bytes| text::decode(&bytes).replace([' ', '\t'], "").contains("[[group]]"))
    {
        return Ok(None);
    }
    let Config { problem, options } = load(&path)?;
    let is_for_it = problem.is_none_or(|name| Path::new(&name).file_name() == format.file_name());
    Ok((is_for_it && !options.groups.is_empty()).then_some(path))
}

pub fn load(path: &Path) -> Result<Config, Error> {
    let source = text::decode(&file::read(path, MOST_BYTES)?);
    let error_at = |offset: usize, message: String| Error::Config {
        path: PathBuf::from(path),
        line: text::line_number(source.as_bytes(), offset),
        message,
    };
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&source)
        .map_err(|error| error_at(error.span().map_or(0, |span| span.start), error.message().into()))?;
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let mut config = Config::default();
    for (key, value) in entries {
        match (key.as_ref().as_str(), value) {
            ("problem", Value::String(problem)) => config.problem = Some(problem),
            ("group", _) => {}
            (name, value) => {
                config.options = option(name, &value)
                    .map_err(|message| error_at(key.span().start, message))?
                    .or(config.options)
            }
        }
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    config.options.rebase(folder);
    config.options.groups = group::read(&source, folder).map_err(|(at, message)| error_at(at, message))?;
    Ok(config)
}

fn option(key: &str, value: &Value) -> Result<Options, String> {
    let Some(own) = KEYS.iter().find(|own| own.name == key) else {
        let keys = || KEYS.iter().map(|own| own.name).chain(["problem", "group"]);
        return Err(match text::closest(key, keys()) {
            Some("problem") if key == "problem" => {
                "`problem` is the name of a built-in problem or a format file, in quotes".into()
            }
            Some(similar) => format!("unknown key `{key}`; did you mean `{similar}`?"),
            None => format!("unknown key `{key}`; the keys are {}", keys().collect::<Vec<_>>().join(", ")),
        });
    };
    let word = |value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(_) | Value::Float(_) => Ok(value.to_string()),
        _ => Err(format!("`{key}` takes a string or a number, not {value}")),
    };
    let values = match value {
        Value::Array(values) if own.is_repeated => &values[..],
        value => std::slice::from_ref(value),
    };
    let mut options = Options::default();
    for value in values {
        match (own.takes, value) {
            (Takes::Switch(set), Value::Boolean(true)) => set(&mut options),
            (Takes::Switch(_), Value::Boolean(false)) => {}
            (Takes::Switch(_), _) => return Err(format!("`{key}` is true or false")),
            (Takes::Path(_, set), _) => set(&mut options, word(value)?.into()),
            (Takes::Text(_, set), _) => set(&mut options, &word(value)?)
                .map_err(|why| format!("invalid value {value} for `{key}`: {why}"))?,
        }
    }
    Ok(options)
}
