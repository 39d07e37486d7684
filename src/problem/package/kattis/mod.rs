//! Reads a package in the Kattis problem package format, legacy or 2025-09.

mod data;
mod domjudge;
mod generators;
mod metadata;
mod scores;
mod submissions;
mod yaml;

use std::fs;
use std::path::{Path, PathBuf};

pub use self::metadata::FILE_NAME as METADATA;
use self::metadata::Metadata;
use super::program::{self, Declared, Files};
use super::{Contents, Gap, Kind, Package, Topic, Validator};
use crate::judge::{CheckerSpec, Comparison, InteractorSpec, KattisFlags, Protocol};
use crate::model::Error;
use crate::problem::{Options, ProgramSpec};

const VALIDATOR_FOLDERS: [&str; 2] = ["input_validators", "input_format_validators"];

/// What the readers of a package's parts share.
struct Reader<'a> {
    folder: &'a Path,
    metadata: Metadata,
    warnings: Vec<String>,
    gaps: Vec<Gap>,
}

pub(super) fn read(folder: &Path) -> Result<Contents, Error> {
    let (metadata, warnings) = (Metadata::read(folder)?, domjudge::unused_keys(folder)?);
    let mut reader = Reader { folder, metadata, warnings, gaps: Vec::new() };
    let (mut package, mut options) = (Package::new(reader.metadata.kind), reader.metadata.options());
    (package.timing, package.checker_limits) = (reader.metadata.timing, reader.metadata.checker_limits);
    let checker = reader.checker()?;
    reader.check_scoring(checker.is_some())?;
    reader.add_tests(&mut package)?;
    package.scoring = reader.scoring(&package.tests)?;
    package.submissions = reader.submissions(&package.tests)?;
    reader.add_validators(&mut package, &mut options)?;
    reader.check_validator_names(&package);
    match checker {
        Some(program) if reader.metadata.is_interactive => {
            options.interactor =
                Some(InteractorSpec { protocol: Some(Protocol::Kattis), program, flags: Vec::new() })
        }
        Some(checker) => options.checker.push(CheckerSpec::Program(Protocol::Kattis, checker)),
        None => {
            for test in &package.tests {
                KattisFlags::parse(&test.flags.checker)
                    .map_err(|why| Error::Usage(format!("{}: {why}", test.path.display())))?;
            }
            options.checker.push(CheckerSpec::Compare(Comparison::Kattis(KattisFlags::default())));
        }
    }
    if let static_validator = folder.join("static_validator")
        && static_validator.exists()
    {
        let seen =
            format!("{} was not run, since static validators are not supported", static_validator.display());
        reader.gaps.push(Gap::new(
            Topic::Submissions,
            seen,
            "name the submissions with -s to judge them on the tests alone",
        ));
    }
    package.gaps = reader.gaps;
    Ok(Contents { package, options, warnings: reader.warnings })
}

impl Reader<'_> {
    fn refusal(&self, what: &str) -> Error {
        Error::Usage(format!("{}: {what} are not supported", self.folder.display()))
    }

    /// Scores come only from the verdicts, by the format's own rules.
    fn check_scoring(&self, has_checker: bool) -> Result<(), Error> {
        let Metadata { is_scoring, has_scoring_checker, kind, .. } = self.metadata;
        // The newer format does not say whether a checker gives scores.
        if has_scoring_checker || (is_scoring && has_checker && kind == Kind::Kattis2025) {
            return Err(self.refusal("scoring problems whose output validator may give scores"));
        }
        if self.folder.join("graders").is_dir() {
            return Err(self.refusal("custom graders"));
        }
        Ok(())
    }

    fn add_validators(&mut self, package: &mut Package, options: &mut Options) -> Result<(), Error> {
        for name in VALIDATOR_FOLDERS
            .map(|folder| self.programs_in(folder))
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?
            .concat()
        {
            let path = self.folder.join(&name);
            match program::bundle(self.files(&path)?, Declared::default()) {
                Ok(bundle) => {
                    let is_program = !program::has_extension(&path, "ctd");
                    options.validator.push(program::spec(self.folder, &name, bundle));
                    package.validators.push(Validator {
                        name,
                        demands_42: is_program,
                        takes_flags: is_program,
                    });
                }
                Err(why) => {
                    package.lacks_validator = true;
                    self.gaps.push(Gap::of_validator(&path, &why));
                }
            }
        }
        Ok(())
    }

    /// Flags under a misspelt name would leave the validator without the limits of a group.
    fn check_validator_names(&mut self, package: &Package) {
        let folders =
            VALIDATOR_FOLDERS.map(|name| entries(&self.folder.join(name)).unwrap_or_default()).concat();
        let is_known = |name: &str| {
            folders.iter().any(|path| [path.file_name(), path.file_stem()].contains(&Some(name.as_ref())))
        };
        let mut named = package
            .tests
            .iter()
            .flat_map(|test| test.flags.by_validator.keys().map(move |name| (test, name)));
        if let Some((test, name)) = named.find(|(_, name)| !is_known(name)) {
            let seen = format!(
                "{} has flags for `{name}`, and no input validator has that name",
                test.path.display()
            );
            self.gaps.push(Gap::new(Topic::Validators, seen, "correct the name in its group's settings"));
        }
    }

    /// The package's own checker or interactor, if it has one.
    fn checker(&mut self) -> Result<Option<ProgramSpec>, Error> {
        let Metadata { kind, has_custom_validation, is_interactive, .. } = self.metadata;
        let names = match kind {
            Kind::KattisLegacy if !has_custom_validation => {
                if !self.programs_in("output_validators")?.is_empty() {
                    let folder = self.folder.join("output_validators");
                    let seen =
                        format!("{} is not used: {METADATA} has no `validation: custom`", folder.display());
                    self.gaps.push(Gap::new(Topic::Checker, seen, "add that line, or remove the folder"));
                }
                if let folder = self.folder.join("output_validator")
                    && !entries(&folder)?.is_empty()
                {
                    let seen =
                        format!("{} is not used: {METADATA} names no version that has it", folder.display());
                    self.gaps.push(Gap::new(Topic::Checker, seen, "add `problem_format_version: 2025-09`"));
                }
                return Ok(None);
            }
            Kind::Kattis2025 if self.folder.join("output_validator").is_dir() => {
                // The drafts of this version had the program one folder deeper.
                match &entries(&self.folder.join("output_validator"))?[..] {
                    [only] if only.is_dir() => self.programs_in("output_validator")?,
                    _ => vec!["output_validator".into()],
                }
            }
            _ => self.programs_in("output_validators")?,
        };
        let name = match &names[..] {
            [] if has_custom_validation || is_interactive => {
                let path = self.folder.join(METADATA);
                return Err(Error::Usage(format!(
                    "{} asks for an output validator, but there is none",
                    path.display()
                )));
            }
            [] => return Ok(None),
            [name] => name,
            _ => return Err(self.refusal("several output validators")),
        };
        let path = self.folder.join(name);
        let bundle = program::bundle(self.files(&path)?, Declared::default()).map_err(|why| {
            Error::fault(
                format!("the output validator {} cannot be run: {why}", path.display()),
                "install the compiler that it needs; `disprove doctor` lists them",
            )
        })?;
        Ok(Some(program::spec(self.folder, name, bundle)))
    }

    /// The paths within the package of the programs in one of its folders.
    fn programs_in(&mut self, folder: &str) -> Result<Vec<String>, Error> {
        let (programs, others): (Vec<_>, Vec<_>) =
            entries(&self.folder.join(folder))?.into_iter().partition(|path| program::is_program(path));
        if !others.is_empty() {
            let (folder, names) =
                (self.folder.join(folder), others.iter().map(|path| file_name(path)).collect::<Vec<_>>());
            self.warnings.push(format!(
                "skipped in {}, as not a program's source: {}",
                folder.display(),
                names.join(", ")
            ));
        }
        Ok(programs.iter().map(|path| format!("{folder}/{}", file_name(path))).collect())
    }

    /// A program's files, with the constants put in.
    fn files(&self, path: &Path) -> Result<Files, Error> {
        let mut files = program::read(path)?;
        for bytes in files.values_mut() {
            if let Ok(source) = str::from_utf8(bytes) {
                *bytes = self.metadata.substitute(source).into_bytes();
            }
        }
        Ok(files)
    }
}

/// What a folder holds that is not hidden, in order. A missing folder holds nothing.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|cause| Error::Read { path: folder.into(), cause })?.into_iter();
    let mut paths: Vec<_> =
        entries.filter(|it| !program::is_hidden(&it.file_name())).map(|it| it.path()).collect();
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
