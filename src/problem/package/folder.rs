//! The tests that lie in a folder beside a format or a `disprove.toml`, as a package.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Kind, Package, Submission, Test, program};
use crate::model::Error;
use crate::problem::{Plan, Sample};

impl Plan {
    /// Where `build` writes the tests of a problem that is no package.
    pub fn folder_of_tests(&self) -> PathBuf {
        match self.argument.as_deref() {
            Some(folder) if folder.is_dir() => folder.join("tests"),
            file => file.and_then(Path::parent).unwrap_or(Path::new("")).join("tests"),
        }
    }

    /// For `test` and `run`: a problem that has groups, and tests that were built for them, goes as a package.
    pub fn with_subtasks(self) -> Result<Self, Error> {
        let folder = self.folder_of_tests();
        let is_built = self.groups.iter().any(|group| folder.join(&group.name).is_dir());
        let has_programs =
            !self.solutions.is_empty() || self.groups.iter().any(|group| !group.passes.is_empty());
        if self.package.is_none() && is_built && has_programs {
            self.with_tests_in(&folder)
        } else {
            Ok(self)
        }
    }

    /// The same problem as a package, whose tests are the `NAME.in` and `NAME.ans` in a folder, or in its groups'
    /// folders, after its samples. Each solution must pass, unless a group's `passes` names it.
    pub fn with_tests_in(&self, folder: &Path) -> Result<Self, Error> {
        let mut package = Package::new(Kind::Folder);
        (package.has_own_checker, package.chooses_reference) = (false, false);
        for entry in program::walk(folder).filter(|_| folder.exists()) {
            let path = entry.map_err(|error| program::unreadable(folder, error))?.into_path();
            if let Some(within) = path.strip_prefix(folder).ok().filter(|it| program::has_extension(it, "in"))
            {
                let answers = ["ans", "out"].map(|ending| path.with_extension(ending));
                package.tests.push(Test {
                    name: within.with_extension("").to_string_lossy().into(),
                    group: within
                        .parent()
                        .and_then(|it| it.iter().next())
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into(),
                    answer: answers.iter().find(|it| it.exists()).unwrap_or(&answers[0]).clone(),
                    input: path.clone(),
                    path,
                    ..Test::default()
                });
            }
        }
        if package.tests.is_empty() {
            return Err(Error::Usage(format!(
                "{} holds no test; `disprove build` makes some",
                folder.display()
            )));
        }
        let root = folder.canonicalize()?;
        let is_apart =
            |sample: &&Sample| !sample.path.canonicalize().is_ok_and(|path| path.starts_with(&root));
        let samples = self.samples.all.iter().filter(is_apart).filter_map(|sample| {
            let (name, texts) =
                (sample.path.display().to_string(), (sample.input.clone(), sample.answer.clone()?));
            Some(Test {
                name,
                group: "sample".into(),
                path: sample.path.clone(),
                texts: Some(texts),
                ..Test::default()
            })
        });
        package.tests.splice(..0, samples);
        package.submissions = self.solutions.iter().cloned().map(Submission::of_user).collect();
        package.take_groups(&self.groups, true)?;
        Ok(Self { package: Some(Arc::new(package)), has_time_limit: true, ..self.clone() })
    }
}
