//! Works out what the text of a PROGRAM names.

use std::path::{Path, PathBuf};

use super::PrepareError;
use super::languages::{self, Language, python};

pub struct Spec {
    pub target: Target,
    pub args: Vec<String>,
}

pub enum Target {
    Source {
        /// As the user wrote it.
        path: PathBuf,
        language: &'static Language,
        /// Stands in for the language's usual one, as in `pypy3 brute.py`.
        tool: Option<PathBuf>,
    },
    Executable(PathBuf),
}

/// `base` is absolute.
pub fn parse(text: &str, base: &Path) -> Result<Spec, PrepareError> {
    let mut words = if !text.is_empty() && base.join(text).exists() {
        vec![text.to_owned()]
    } else {
        shlex::split(text).ok_or_else(|| PrepareError::Quoting(text.to_owned()))?
    };
    if words.first().is_none_or(String::is_empty) {
        return Err(PrepareError::Empty);
    }
    let first = words.remove(0);
    let mut target = target(&first, base)?;
    if let Target::Executable(tool) = &target
        && python::is_interpreter(tool)
        && let Some(script) = words.first().filter(|word| !word.starts_with('-'))
        && let Some(language) = languages::of(script.as_ref()).filter(|it| it.name == python::NAME)
    {
        if !base.join(script).is_file() {
            return Err(PrepareError::NotFound(script.clone()));
        }
        let tool = Some(tool.clone());
        target = Target::Source { path: words.remove(0).into(), language, tool };
    }
    Ok(Spec { target, args: words })
}

fn target(word: &str, base: &Path) -> Result<Target, PrepareError> {
    let path = base.join(word);
    if path.is_file()
        && let Some(language) = languages::of(&path)
    {
        return Ok(Target::Source { path: word.into(), language, tool: None });
    }
    match which::which(&path).ok().or_else(|| find_command(word, base)) {
        Some(executable) => Ok(Target::Executable(executable)),
        None if path.exists() => Err(PrepareError::UnknownKind(word.into())),
        None => Err(PrepareError::NotFound(word.to_owned())),
    }
}

/// Looks as a shell in `base` would, and returns an absolute path.
pub fn find_command(name: &str, base: &Path) -> Option<PathBuf> {
    let found = which::which_in(name, std::env::var_os("PATH"), base).ok()?;
    Some(base.join(found))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_badly_named_program_is_a_usage_error() {
        let base = tempfile::tempdir().unwrap();
        std::fs::write(base.path().join("notes.txt"), "").unwrap();
        std::fs::create_dir(base.path().join("folder")).unwrap();
        for (spec, words) in [
            ("", "empty"),
            ("''", "empty"),
            ("absent.cpp", "no such file or command: absent.cpp"),
            ("a\0b", "no such file"),
            ("notes.txt", ".cpp"),
            ("folder", "not an executable"),
            ("cat 'open", "quote"),
        ] {
            let error = parse(spec, base.path()).err().unwrap();
            assert!(error.is_usage() && error.to_string().contains(words), "{spec}: {error}");
        }
    }
}
