//! Reads a package's YAML files, and the values in them that may take several forms.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::model::Error;
use crate::sys::file;
use crate::text;

pub const MOST_BYTES: usize = 1 << 20;

/// A file that is missing or empty gives the defaults. `edit` changes its text first.
pub fn read<T: DeserializeOwned + Default>(path: &Path, edit: impl Fn(&str) -> String) -> Result<T, Error> {
    if !path.is_file() {
        return Ok(T::default());
    }
    let source = edit(&text::decode(&file::read(path, MOST_BYTES)?));
    // As in YAML 1.2, `yes`, `no`, `y` and `n` are words.
    let options = serde_saphyr::options! { strict_booleans: true };
    let read = serde_saphyr::from_str_with_options::<Option<T>>(&source, options);
    read.map(Option::unwrap_or_default).map_err(|error| Error::Config {
        path: path.into(),
        line: error.location().map_or(1, |location| location.line() as usize),
        message: match error.without_snippet() {
            serde_saphyr::Error::DuplicateMappingKey { key, .. } => {
                let key = key.as_ref().map_or("a key".into(), |key| format!("the key `{key}`"));
                format!("{key} is given twice; remove one")
            }
            other => other.render_with_formatter(&serde_saphyr::UserMessageFormatter),
        },
    })
}

/// The keys of a mapping that no field of its type has taken.
pub type OtherKeys = BTreeMap<String, IgnoredAny>;

/// A misspelt key would otherwise leave a limit or a flag at its default. `known` are separated by spaces.
pub fn refuse_unknown(path: &Path, keys: &OtherKeys, known: &str) -> Result<(), Error> {
    let known = || known.split_whitespace();
    let Some(key) = keys.keys().find(|key| !known().any(|known| known == *key)) else { return Ok(()) };
    let source = text::decode(&file::read(path, MOST_BYTES)?);
    let offset = source.find(&format!("{key}:")).unwrap_or(0);
    let advice =
        text::closest(key, known()).map_or("remove it".into(), |near| format!("did you mean `{near}`?"));
    Err(Error::Config {
        path: path.into(),
        line: text::line_number(source.as_bytes(), offset),
        message: format!("the format has no key `{key}` here; {advice}"),
    })
}

/// The items of a list, or the words of a string.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().map(scalar).collect(),
        _ => scalar(value).split_whitespace().map(String::from).collect(),
    }
}

pub fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        _ => value.to_string(),
    }
}
