//! A PROGRAM as the user wrote it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build::Bundle;

/// Stands for the seed in a generator's command.
pub const SEED: &str = "{seed}";
/// The flags of Kattis' own checker, which custom ones take over.
const KATTIS_FLAGS: [&str; 3] = ["case_sensitive", "space_change_sensitive", "float_"];

#[derive(Clone, Debug)]
pub struct ProgramSpec {
    pub text: String,
    /// The folder that its paths are relative to.
    pub base: PathBuf,
    /// Present for a program of a package, whose `text` is its path.
    pub bundle: Option<Arc<Bundle>>,
}

impl From<String> for ProgramSpec {
    fn from(text: String) -> Self {
        Self { text, base: PathBuf::new(), bundle: None }
    }
}

impl ProgramSpec {
    /// The NAME of `builtin:NAME`.
    pub fn solver_name(&self) -> Option<&str> {
        self.text.strip_prefix("builtin:")
    }

    /// The user's own file: the one that it names, or the script that it gives an interpreter.
    pub fn file(&self) -> Option<PathBuf> {
        let words = self.words();
        Some(self.base.join(&words[self.file_position(&words)?]))
    }

    /// The words after its file.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = self.words();
        self.file_position(&words).map_or(Vec::new(), |at| words.split_off(at + 1))
    }

    /// Whether the two run the same text in the same way, so that they cannot disagree.
    pub fn is_same_program_as(&self, other: &Self) -> bool {
        let content = |spec: &Self| Some((fs::read(spec.file()?).ok()?, spec.arguments()));
        (self.text == other.text && self.base == other.base)
            || content(self).is_some_and(|own| Some(own) == content(other))
    }

    /// A generator's command up to the first word with `{seed}` in it, and the words from there on.
    pub fn split_at_seed(&self) -> (String, Vec<String>) {
        let words = self.words();
        self.split(words.iter().skip(1).position(|word| word.contains(SEED)).map(|at| at + 1))
    }

    /// A Kattis checker's command, and the flags that must follow the paths that it is given.
    pub fn split_at_flags(&self) -> (String, Vec<String>) {
        let words = self.words();
        let is_flag = |word: &String| KATTIS_FLAGS.iter().any(|flag| word.starts_with(flag));
        let first_flag = || words.iter().skip(1).position(is_flag).map(|at| at + 1);
        self.split(self.file_position(&words).map(|at| at + 1).or_else(first_flag))
    }

    fn split(&self, at: Option<usize>) -> (String, Vec<String>) {
        let mut words = self.words();
        let later = words.split_off(at.unwrap_or(words.len()));
        let command = shlex::try_join(words.iter().map(String::as_str)).ok().filter(|_| !later.is_empty());
        (command.unwrap_or_else(|| self.text.clone()), later)
    }

    /// An existing path is never split.
    fn words(&self) -> Vec<String> {
        if self.base.join(&self.text).is_file() {
            vec![self.text.clone()]
        } else {
            shlex::split(&self.text).unwrap_or_default()
        }
    }

    /// A first word that is a whole path with no extension, such as `/bin/sh`, gives way to a file after it.
    fn file_position(&self, words: &[String]) -> Option<usize> {
        let mut files = (0..words.len()).filter(|&at| self.base.join(&words[at]).is_file());
        let first = files.next()?;
        let path = Path::new(&words[first]);
        let is_interpreter =
            first == 0 && path.is_absolute() && path.parent().is_some_and(|folder| folder.ends_with("bin"));
        if is_interpreter { files.next() } else { Some(first) }
    }
}
