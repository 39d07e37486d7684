//! Reads a package's YAML files, and the values in them that may take several forms.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::model::Error;
use crate::sys::file;
use crate::text;

const MOST_BYTES: usize = 1 << 20;

/// A file that is missing or empty gives the defaults. `edit` changes its text first.
pub fn read<T: DeserializeOwned + Default>(path: &Path, edit: impl Fn(&str) -> String) -> Result<T, Error> {
    if !path.is_file() {
        return Ok(T::default());
    }
    let source = edit(&text::decode(&file::read(path, MOST_BYTES)?));
    serde_saphyr::from_str::<Option<T>>(&source).map(Option::unwrap_or_default).map_err(|error| {
        Error::Config {
            path: path.into(),
            line: error.location().map_or(1, |location| location.line() as usize),
            message: error.without_snippet().to_string(),
        }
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
