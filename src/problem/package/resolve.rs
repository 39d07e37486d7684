//! Joins what a package says with what the user asks for, into one problem.

use std::path::Path;
use std::sync::Arc;

use super::{Contents, Expectation, Gap, Package, Submission, Topic, kattis, polygon, program};
use crate::corpus::Corpus;

use crate::model::{Error, Fault};
use crate::problem::{
    Answers, Description, Options, Plan, ProgramSpec, config, load::format_file, stated_pages,
};

const FORMAT_FILE: &str = "input.fmt";

/// Whether a submission is under test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// Like all the others.
    All,
    Named,
    /// The user has named others. It may still set the time limit, or be the reference.
    LeftOut,
}

/// `given` are the options of the command line and of a `disprove.toml` in the folder.
pub fn load(folder: &Path, given: Options) -> Result<Plan, Error> {
    let is_polygon = folder.join(polygon::METADATA).is_file() && !folder.join(kattis::METADATA).is_file();
    let Contents { mut package, options: own, mut warnings } =
        if is_polygon { polygon::read(folder)? } else { kattis::read(folder)? };
    package.has_own_checker = given.checker.is_empty() && given.interactor.is_none();
    package.lacks_validator &= given.validator.is_empty();
    package.chooses_reference = given.reference.is_none();
    if !package.submissions.iter().any(|submission| submission.expectation.must_pass()) {
        let seen = format!("{} has no accepted submission", folder.display());
        package.gaps.push(Gap::new(
            Topic::Submissions,
            seen,
            "add one, or name the programs to test with -s",
        ));
    }
    package.gaps.retain(|gap| match gap.topic {
        Topic::SecretTests | Topic::Tests => given.samples.is_none(),
        Topic::Submissions => given.solution.is_empty(),
        Topic::Validators => given.validator.is_empty(),
        Topic::Checker => given.checker.is_empty(),
    });
    // A time limit for every project would replace the one that the package derives.
    let defaults =
        Options { time_limit: None, samples: None, no_samples: false, ..config::users_defaults()? };
    let mut options = given.or(own).over(defaults);

    package.general_flags = package.tests.last().map(|test| test.flags.clone()).unwrap_or_default();
    package.select_tests(&options)?;
    let tests_all = options.solution.is_empty();
    package.select_submissions(&mut options);
    package.take_groups(&options.groups, tests_all)?;
    let format = Some(folder.join(FORMAT_FILE)).filter(|path| path.is_file());
    // The first tests may be built from the format, the statement or a list.
    let is_stated =
        || stated_pages(options.statement.as_deref(), &options.limits, Some(folder)).map(|it| !it.is_empty());
    if package.tests.is_empty() && format.is_none() && package.listed.is_empty() && !is_stated()? {
        return Err(Error::Usage(package.without_tests(&folder.display().to_string())));
    }
    if options.validator.is_empty() && !package.lacks_validator && format.is_none() {
        warnings.push(format!("{} has no input validator", folder.display()));
    }
    let format = format.map(|path| format_file(&path)).transpose()?;

    let whole = folder.canonicalize().map_err(|cause| Error::Read { path: folder.into(), cause })?;
    let name = options.name.clone().or(whole.file_name().map(|name| name.to_string_lossy().into()));
    let name = name.unwrap_or("problem".into());
    let root = options.corpus.clone().unwrap_or_else(|| folder.join("corpus"));
    let reference = package.untimed_reference().filter(|_| package.chooses_reference);
    let corpus = (!options.no_corpus).then(|| Corpus { folder: root.join(&name) });
    let description = Description::of(format, !options.no_infer);
    let plan = Plan::resolve(name, options, description)?;
    warnings.extend_from_slice(&plan.warnings);
    let plan =
        Plan { argument: Some(folder.into()), package: Some(Arc::new(package)), corpus, warnings, ..plan };
    Ok(match reference.filter(|_| plan.needs_reference()) {
        Some(reference) => Plan { answers: Answers::Reference(reference), ..plan },
        None => plan,
    })
}

impl Package {
    /// `--samples` narrows the tests to those in one folder.
    fn select_tests(&mut self, options: &Options) -> Result<(), Error> {
        let Some(folder) = &options.samples else { return Ok(()) };
        let whole = folder.canonicalize().map_err(|cause| Error::Read { path: folder.clone(), cause })?;
        let is_within = |path: &Path| {
            path.parent().and_then(|it| it.canonicalize().ok()).is_some_and(|it| it.starts_with(&whole))
        };
        self.tests.retain(|test| is_within(&test.path));
        // A score would count the other tests as failed.
        self.scoring = None;
        match self.tests.is_empty() {
            true => Err(Error::Usage(format!(
                "--samples names {}, which holds no test of the package",
                folder.display()
            ))),
            false => Ok(()),
        }
    }

    /// Takes in the user's solutions, and leaves in `options` the programs for commands that know nothing of labels.
    fn select_submissions(&mut self, options: &mut Options) {
        let own = self.submissions.len();
        if !options.solution.is_empty() {
            self.submissions.iter_mut().for_each(|submission| submission.selection = Selection::LeftOut);
        }
        for spec in std::mem::take(&mut options.solution) {
            let named: Vec<_> =
                self.submissions[..own].iter_mut().filter(|it| it.is_named_by(&spec)).collect();
            if named.is_empty() {
                self.submissions.push(Submission::of_user(spec));
            } else {
                named.into_iter().for_each(|submission| submission.selection = Selection::Named);
            }
        }
        let programs = |is_wanted: &dyn Fn(&Submission) -> bool| -> Vec<ProgramSpec> {
            self.submissions
                .iter()
                .filter(|it| is_wanted(it))
                .filter_map(|it| it.program.clone().ok())
                .collect()
        };
        options.solution = programs(&|it| {
            it.selection == Selection::Named || (it.selection == Selection::All && it.expectation.must_pass())
        });
        options.reference = options
            .reference
            .take()
            .map(|named| programs(&|it| it.is_named_by(&named)).pop().unwrap_or(named));
    }

    /// Before the submissions have been timed, one in C or C++ is the most likely to be fast.
    fn untimed_reference(&self) -> Option<ProgramSpec> {
        let is_native = |it: &Submission| {
            ["c", "cc", "cpp"].iter().any(|ending| program::has_extension(&it.path, ending))
        };
        self.submissions
            .iter()
            .filter(|it| it.is_trusted())
            .min_by_key(|it| !is_native(it))?
            .program
            .clone()
            .ok()
    }
}

impl Submission {
    pub(super) fn of_user(spec: ProgramSpec) -> Self {
        let mut expectation = Expectation::accepted();
        expectation.rules.iter_mut().for_each(|rule| rule.sets_time_limit = false);
        let (name, path) = (spec.text.clone(), spec.base.join(&spec.text));
        Self { name, path, program: Ok(spec), expectation, selection: Selection::Named }
    }

    /// Whether it is one of the package's own accepted submissions, and can be run.
    pub fn is_trusted(&self) -> bool {
        self.expectation.must_pass() && self.program.as_ref().is_ok_and(|program| program.bundle.is_some())
    }

    /// Why it cannot be judged here, unless the package itself says that it is not to be run.
    pub fn why_skipped(&self) -> Option<Fault> {
        let why = self.program.as_ref().err().filter(|_| self.expectation.label != "do-not-run")?;
        let next_step = match self.expectation.rules.is_empty() {
            true => "give it a label, or name the submissions to test with -s",
            false => "judge it elsewhere, and name the submissions to test here with -s",
        };
        Some(Fault::new(format!("{} was not judged: {why}", self.name), next_step))
    }

    /// Whether the two have the same text, so that their agreement shows nothing.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        matches!((&self.program, &other.program), (Ok(own), Ok(other)) if own.is_same_program_as(other))
    }

    /// Whether it is labelled as too slow and not as wrong, and can be run.
    pub fn is_brute_force(&self) -> bool {
        self.expectation.is_only_slow() && self.program.is_ok()
    }

    /// By its path, or else by its file's name or the name that reports give it. A folder names all that it holds.
    pub fn is_named_by(&self, spec: &ProgramSpec) -> bool {
        match spec.base.join(&spec.text).canonicalize() {
            Ok(path) => self.path.canonicalize().is_ok_and(|own| own.starts_with(path)),
            Err(_) => {
                let name = Path::new(&self.name);
                !spec.text.is_empty() && (name.starts_with(&spec.text) || name.ends_with(&spec.text))
            }
        }
    }
}

impl Plan {
    /// An interactor may judge alone. A reference then serves only to show which guessed inputs are illegal.
    pub fn needs_reference(&self) -> bool {
        let judges_alone = self.interactor.is_some() && self.checker.is_none();
        !judges_alone || (self.guesser().is_some() && !self.is_validated_package())
    }
}
