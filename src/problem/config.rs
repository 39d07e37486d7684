//! `disprove.toml`. Each key goes through the parser of its long option, so the two cannot differ.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::{ArgAction, FromArgMatches};
use etcetera::BaseStrategy;
use toml::{Spanned, Value};

use super::options::Options;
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
        Config { problem: None, options } => Ok(options),
        _ => Err(Error::Usage(format!(
            "{} is for every project, so it cannot name a `problem`",
            path.display()
        ))),
    }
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
            (name, value) => {
                config.options = option(name, &value)
                    .map_err(|message| error_at(key.span().start, message))?
                    .or(config.options)
            }
        }
    }
    config.options.rebase(path.parent().unwrap_or(Path::new("")));
    Ok(config)
}

fn option(key: &str, value: &Value) -> Result<Options, String> {
    let parser = Options::parser();
    let Some(arg) = parser.get_arguments().find(|arg| arg.get_long() == Some(key)) else {
        let keys = || parser.get_arguments().filter_map(clap::Arg::get_long).chain(["problem"]);
        return Err(match text::closest(key, keys()) {
            Some("problem") if key == "problem" => {
                "`problem` is the name of a built-in problem or a format file, in quotes".into()
            }
            Some(similar) => format!("unknown key `{key}`; did you mean `{similar}`?"),
            None => format!("unknown key `{key}`; the keys are {}", keys().collect::<Vec<_>>().join(", ")),
        });
    };
    let word = |value: &Value| match value {
        Value::String(text) => Ok(format!("--{key}={text}")),
        Value::Integer(_) | Value::Float(_) => Ok(format!("--{key}={value}")),
        _ => Err(format!("`{key}` takes a string or a number, not {value}")),
    };
    let words = match (arg.get_action(), value) {
        (ArgAction::SetTrue, Value::Boolean(is_set)) => {
            is_set.then(|| format!("--{key}")).into_iter().collect()
        }
        (ArgAction::SetTrue, _) => return Err(format!("`{key}` is true or false")),
        (ArgAction::Append, Value::Array(values)) => values.iter().map(word).collect::<Result<_, _>>()?,
        (_, value) => vec![word(value)?],
    };
    let parsed =
        parser.clone().try_get_matches_from(words).and_then(|matches| Options::from_arg_matches(&matches));
    parsed.map_err(|error| {
        let why =
            std::error::Error::source(&error).map_or_else(|| error.kind().to_string(), ToString::to_string);
        format!("invalid value {value} for `{key}`: {why}")
    })
}
