//! `tests.lock`, which records the chosen tests, so that the same files come on any machine.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use crate::build::Digests;
use crate::model::Error;
use crate::sys::file;
use crate::text;

pub const FILE_NAME: &str = "tests.lock";
const VERSION: u32 = 1;
const MOST_BYTES: usize = 256 << 20;
const HEADING: &str = "# The tests that `disprove build` has chosen. Commit this file, and do not edit it.\n";

#[derive(Default, Deserialize, PartialEq, Serialize)]
pub struct Lock {
    version: u32,
    /// The format file that it is for, where a folder may hold several.
    pub format_file: Option<String>,
    #[serde(default, rename = "group")]
    pub groups: Vec<LockedGroup>,
    /// The tests that `generators.yaml` lists. That file says how to make them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub listed: Vec<LockedTest>,
}

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct LockedGroup {
    pub name: String,
    /// A digest of the limits, the count and the generators. When it changes, the tests are chosen again.
    pub plan: String,
    /// The tests that were asked for, so that `-n` need not be given again.
    pub count: Option<usize>,
    /// The format, where it was read from a statement or from tests. The next reading may differ.
    pub guess: Option<String>,
    #[serde(default, rename = "test")]
    pub tests: Vec<LockedTest>,
}

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct LockedTest {
    /// Without an ending.
    pub name: String,
    /// These two are digests.
    pub input: String,
    pub answer: String,
    /// It is kept as it was read, since another release may know other recipes.
    recipe: Option<toml::Value>,
}

/// Only what every version must have.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Lock {
    pub fn new(format_file: Option<String>) -> Self {
        Self { version: VERSION, format_file, ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        if !path.exists() {
            return Ok(None);
        }
        let source = text::decode(&file::read(path, MOST_BYTES)?);
        let mistake = |offset: usize, what: &str| Error::Config {
            path: path.into(),
            line: text::line_number(source.as_bytes(), offset),
            message: what.into(),
        };
        let damaged = |error: toml::de::Error| {
            let what =
                format!("{}; restore the file, or choose again with --refresh", error.message().trim());
            mistake(error.span().map_or(0, |span| span.start), &what)
        };
        if toml::from_str::<Versioned>(&source).map_err(damaged)?.version > VERSION {
            return Err(mistake(
                source.find("\nversion").map_or(0, |at| at + 1),
                "a later release wrote it; upgrade disprove",
            ));
        }
        let lock: Self = toml::from_str(&source).map_err(damaged)?;
        // Names become paths, which must stay within the folder of tests.
        let is_stray = |name: &String| name.split('/').any(|part| part.is_empty() || part.starts_with('.'));
        match lock.files("").into_keys().find(is_stray) {
            Some(name) => Err(mistake(0, &format!("`{name}` is no name of a test"))),
            None => Ok(Some(lock)),
        }
    }

    /// The digest of each file, by its path within the root. `prefix` comes before the name of a group.
    pub fn files(&self, prefix: &str) -> Digests {
        let chosen = self.groups.iter().flat_map(|group| {
            group.tests.iter().map(move |test| (format!("{prefix}{}/{}", group.name, test.name), test))
        });
        let all = chosen.chain(self.listed.iter().map(|test| (test.name.clone(), test)));
        all.flat_map(|(name, test)| {
            [(format!("{name}.in"), test.input.clone()), (format!("{name}.ans"), test.answer.clone())]
        })
        .collect()
    }

    pub fn text(&self) -> Result<String, Error> {
        let body = toml::to_string(self).map_err(|error| Error::Panic(error.to_string()))?;
        Ok(format!("{HEADING}{body}"))
    }
}

impl LockedTest {
    /// It has no answer yet.
    pub fn new(name: String, input: String, recipe: Option<&Recipe>) -> Self {
        let recipe = recipe.and_then(|recipe| toml::Value::try_from(recipe).ok());
        Self { name, input, answer: String::new(), recipe }
    }

    pub fn recipe(&self) -> Option<Recipe> {
        self.recipe.clone()?.try_into().ok()
    }
}
