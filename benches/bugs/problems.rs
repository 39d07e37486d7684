//! The problems in `problems/KIND/NAME`, each with `input.fmt` and programs named `brute`, `wrong` and `right`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/bugs/problems");

pub struct Problem {
    /// What a search needs in order to find the mistake.
    pub kind: String,
    name: String,
}

impl Problem {
    pub fn title(&self) -> String {
        format!("{}/{}", self.kind, self.name)
    }

    pub fn folder(&self) -> PathBuf {
        Path::new(ROOT).join(self.title())
    }

    /// The name of the file with this stem, in whichever language it is written.
    pub fn program(&self, stem: &str) -> Result<String> {
        let files = names_in(&self.folder())?;
        let file = files.into_iter().find(|file| Path::new(file).file_stem().is_some_and(|own| own == stem));
        Ok(file.ok_or_else(|| format!("{} has no program named {stem}", self.title()))?)
    }
}

/// The problems whose title contains one of the filters, or all if there is none, in order of title.
pub fn matching(filters: &[String]) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for kind in names_in(Path::new(ROOT))? {
        for name in names_in(&Path::new(ROOT).join(&kind))? {
            let problem = Problem { kind: kind.clone(), name };
            if filters.is_empty() || filters.iter().any(|filter| problem.title().contains(filter)) {
                problems.push(problem);
            }
        }
    }
    Ok(problems)
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}
