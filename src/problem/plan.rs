//! What is to be tested, and how. A loader resolves it once, and nothing changes it afterwards.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::package::Package;
use super::self_checks::StatedAnswers;
use super::{Group, Options, ProgramSpec, Samples};
use crate::build::{languages, sites};
use crate::builtin::Builtin;
use crate::corpus::Corpus;
use crate::exec::FileNames;
use crate::format::{Format, Narrowing};
use crate::infer::Guesser;
use crate::judge::{CheckerSpec, Comparison, InteractorSpec, Protocol, Role};
use crate::model::{Error, Exploration, Limits, Shard, Site, Size, Verdict};
use crate::vary::{Dictionary, Symmetry};

#[derive(Clone)]
pub struct Plan {
    /// As reports show it.
    pub name: String,
    /// As the user named it, for the command that reproduces a failure.
    pub argument: Option<PathBuf>,
    pub description: Description,
    pub cases: Cases,
    pub answers: Answers,
    pub solutions: Vec<ProgramSpec>,
    pub validators: Vec<ProgramSpec>,
    /// With none, tokens are compared, or an interactor judges alone.
    pub checker: Option<CheckerSpec<ProgramSpec>>,
    pub interactor: Option<InteractorSpec<ProgramSpec>>,
    pub building: Building,
    /// For one run of a solution.
    pub limits: Limits,
    /// False where the time limit is only the default, so that a package derives its own.
    pub has_time_limit: bool,
    pub workers: usize,
    pub search: Search,
    pub reports: Reports,
    pub samples: Samples,
    /// The statement's file, where the user has named one.
    pub statement: Option<PathBuf>,
    /// What `--limits` adds to it.
    pub phrases: Vec<String>,
    pub stated_answers: StatedAnswers,
    pub symmetries: Vec<Symmetry>,
    pub groups: Vec<Group>,
    /// Present while one subtask of the package is searched.
    pub subtask: Option<String>,
    pub package: Option<Arc<Package>>,
    /// Present for a problem that comes with the program, and brings its own solvers and drawings.
    pub builtin: Option<&'static dyn Builtin>,
    pub corpus: Option<Corpus>,
    /// The warnings from loading it, which have not been printed yet.
    pub warnings: Vec<String>,
    /// Which files were found and used, or left unused, with no option.
    pub notes: Vec<String>,
    pub(super) dictionary: OnceLock<Dictionary>,
}

/// What is known of the form of an input.
#[derive(Clone)]
pub enum Description {
    /// The user's own format, or a built-in problem's.
    Given(Format),
    /// A guess that makes the cases.
    Guessed(Arc<Guesser>, Format),
    /// A guess is made only when a failure is to be shrunk, or a function needs names.
    Guessable(Arc<Guesser>),
    Unknown,
}

/// Where new cases come from.
#[derive(Clone)]
pub enum Cases {
    /// The description's format, if it has one.
    Described,
    Program(ProgramSpec),
    /// The generator of a built-in problem.
    BuiltIn(&'static dyn Builtin),
}

/// Where the answers to new cases come from.
#[derive(Clone)]
pub enum Answers {
    /// A program of the user's, which is doubted on every input that would convict.
    Reference(ProgramSpec),
    /// A solver of a built-in problem, which is right at every size.
    BuiltIn(ProgramSpec),
    /// Only crashes, limits, a checker program or an interactor can fail a new case.
    Nowhere,
}

#[derive(Clone)]
pub struct Building {
    pub site: Option<Site>,
    /// These three are for the solutions alone.
    pub makes_checks: bool,
    pub sanitize: bool,
    pub flags: Vec<String>,
    pub headers: Vec<PathBuf>,
    pub files: Option<FileNames>,
    pub is_warm: bool,
    /// Whether the programs' results are kept between commands.
    pub remembers: bool,
}

/// Which cases are tried. What is `None` here has a default that depends on the command or on where the cases come from.
#[derive(Clone)]
pub struct Search {
    pub seed: Option<u64>,
    pub cases: Option<u64>,
    pub case: Option<u64>,
    pub shard: Shard,
    pub time: Option<Duration>,
    pub size: Option<Size>,
    pub set: Vec<Narrowing>,
    pub exhaustive: bool,
    pub without: Vec<Exploration>,
    pub expect: Option<Verdict>,
    pub shrinks: bool,
}

#[derive(Clone)]
pub struct Reports {
    pub json: bool,
    pub junit: Option<PathBuf>,
}

impl Answers {
    pub fn of(reference: Option<ProgramSpec>) -> Self {
        match reference {
            Some(solver) if solver.solver_name().is_some() => Self::BuiltIn(solver),
            Some(program) => Self::Reference(program),
            None => Self::Nowhere,
        }
    }
}

impl Description {
    pub(super) fn of(format: Option<Format>, may_guess: bool) -> Self {
        match format {
            Some(format) => Self::Given(format),
            None if may_guess => Self::Guessable(Arc::default()),
            None => Self::Unknown,
        }
    }
}

impl Plan {
    /// Fills in the defaults, and refuses what does not go together. A loader adds what else it has found.
    pub(super) fn resolve(
        name: String,
        mut options: Options,
        description: Description,
    ) -> Result<Self, Error> {
        let (mut checker, mut warnings) = (one_checker(options.checker)?, Vec::new());
        if let Some(interactor) = &options.interactor {
            if options.io.is_some() {
                let message =
                    "--io does not go with --interactor: a dialogue is held on standard input and output";
                return Err(Error::Usage(message.into()));
            }
            if checker.take_if(|_| interactor.protocol != Some(Protocol::Testlib)).is_some() {
                warnings.push(
                    "--checker has no effect: only a testlib interactor leaves an output to check".into(),
                );
            }
            // A reference gives the checker its answers, and shows which guessed inputs are illegal.
            let is_unvalidated_guess =
                matches!(description, Description::Guessable(_)) && options.validator.is_empty();
            if let Some(reference) = options.reference.take_if(|_| checker.is_none() && !is_unvalidated_guess)
                && options.solution.iter().all(|solution| solution.text != reference.text)
            {
                warnings.push(format!(
                    "the reference {} is not run, since the interactor judges alone; to test it too, give it with -s",
                    reference.text
                ));
            }
        }
        if let Description::Given(format) = &description {
            warnings.extend(format.warnings());
        }
        let Options { seed, cases, case, time, size, set, exhaustive, without, expect, json, junit, .. } =
            options;
        let (shard, shrinks) = (options.shard.unwrap_or(Shard::WHOLE), !options.no_shrink);
        let limits_of =
            |spec: &ProgramSpec| Some(sites::default_limits(options.judge, languages::of(&spec.file()?)));
        let defaults = options.solution.iter().filter_map(limits_of).max_by_key(|limits| limits.cpu);
        let defaults = defaults.unwrap_or_else(|| sites::default_limits(options.judge, None));
        Ok(Self {
            name,
            argument: None,
            description,
            cases: options.generator.map_or(Cases::Described, Cases::Program),
            answers: Answers::of(options.reference),
            solutions: options.solution,
            validators: options.validator,
            checker,
            interactor: options.interactor,
            building: Building {
                site: options.judge,
                makes_checks: !options.no_sanitize,
                sanitize: options.sanitize,
                flags: options.compile_flags.unwrap_or_default(),
                headers: options.include,
                files: options.io,
                is_warm: !options.cold,
                remembers: false,
            },
            limits: Limits {
                cpu: options.time_limit.unwrap_or(defaults.cpu),
                memory: options.memory_limit.unwrap_or(defaults.memory),
                output: options.output_limit.unwrap_or(defaults.output),
            },
            has_time_limit: options.time_limit.is_some(),
            workers: options
                .jobs
                .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from),
            search: Search {
                seed,
                cases,
                case,
                shard,
                time,
                size,
                set,
                exhaustive,
                without,
                expect,
                shrinks,
            },
            reports: Reports { json, junit },
            samples: Samples::default(),
            statement: options.statement,
            phrases: options.limits,
            stated_answers: StatedAnswers::default(),
            symmetries: options.symmetry,
            groups: options.groups,
            subtask: None,
            package: None,
            builtin: None,
            corpus: None,
            warnings,
            notes: Vec::new(),
            dictionary: OnceLock::new(),
        })
    }

    /// The same problem with other programs, as for one of the sessions of a package.
    pub fn with_programs(&self, solutions: Vec<ProgramSpec>, reference: Option<ProgramSpec>) -> Self {
        let (warnings, notes, dictionary) = Default::default();
        Self { solutions, answers: Answers::of(reference), warnings, notes, dictionary, ..self.clone() }
    }

    /// The same problem as if it had no format.
    pub fn guessed_anew(self, guesser: Arc<Guesser>) -> Self {
        Self { description: Description::Guessable(guesser), ..self }
    }

    /// The same problem, whose programs are not run again on an input that they have seen, unless `--cold` is given.
    /// That holds for validators, checkers and plain runs. It suits a set of tests, and not a search.
    pub fn remembering(self) -> Self {
        Self { building: Building { remembers: self.building.is_warm, ..self.building }, ..self }
    }

    pub fn without_corpus(self) -> Self {
        Self { corpus: None, ..self }
    }

    pub fn without_checker(self) -> Self {
        Self { checker: None, ..self }
    }

    pub fn with_time_limit(self, cpu: Duration) -> Self {
        Self { limits: Limits { cpu, ..self.limits }, has_time_limit: true, ..self }
    }

    /// The user's own, or the guess that makes the cases.
    pub fn format(&self) -> Option<&Format> {
        match &self.description {
            Description::Given(format) | Description::Guessed(_, format) => Some(format),
            Description::Guessable(_) | Description::Unknown => None,
        }
    }

    /// The format, unless it is a guess.
    pub fn own_format(&self) -> Option<&Format> {
        if let Description::Given(format) = &self.description { Some(format) } else { None }
    }

    /// Present where the user has given no format, and allows a guess.
    pub fn guesser(&self) -> Option<&Arc<Guesser>> {
        match &self.description {
            Description::Guessed(guesser, _) | Description::Guessable(guesser) => Some(guesser),
            Description::Given(_) | Description::Unknown => None,
        }
    }

    pub fn generator_program(&self) -> Option<&ProgramSpec> {
        if let Cases::Program(program) = &self.cases { Some(program) } else { None }
    }

    pub fn reference(&self) -> Option<&ProgramSpec> {
        match &self.answers {
            Answers::Reference(program) | Answers::BuiltIn(program) => Some(program),
            Answers::Nowhere => None,
        }
    }

    /// The solutions come first.
    pub fn programs(&self) -> impl Iterator<Item = (Role, &ProgramSpec)> {
        let checker = match &self.checker {
            Some(CheckerSpec::Program(_, program) | CheckerSpec::Function(program)) => Some(program),
            Some(CheckerSpec::Compare(_)) | None => None,
        };
        let single = [
            (Role::Reference, self.reference()),
            (Role::Generator, self.generator_program()),
            (Role::Checker, checker),
            (Role::Interactor, self.interactor.as_ref().map(|interactor| &interactor.program)),
        ];
        let solutions = self.solutions.iter().map(|solution| (Role::Solution, solution));
        let validators = self.validators.iter().map(|validator| (Role::Validator, validator));
        solutions
            .chain(single.into_iter().filter_map(|(role, program)| Some((role, program?))))
            .chain(validators)
    }

    /// For a command that cannot do without one.
    pub fn required_corpus(&self) -> Result<&Corpus, Error> {
        let missing = || Error::Usage("this command needs a corpus, which no-corpus turns off".into());
        self.corpus.as_ref().ok_or_else(missing)
    }

    #[cfg(test)]
    pub fn of_format(source: &str) -> Self {
        let format = Format::parse("test.fmt", source).unwrap();
        Self::resolve("test".into(), Options::default(), Description::Given(format)).unwrap()
    }

    /// The command that prints the format which was read or guessed.
    pub fn infer_command(&self) -> String {
        let (option, value) = match (&self.statement, &self.cases) {
            (Some(statement), _) => ("--statement", statement.to_string_lossy()),
            (None, Cases::Program(generator)) => ("-g", generator.text.as_str().into()),
            (None, _) => return "disprove infer".into(),
        };
        format!("disprove infer {option} {}", shlex::try_quote(&value).unwrap_or_default())
    }
}

/// The checker that overlooks what each of those given does.
fn one_checker(mut all: Vec<CheckerSpec<ProgramSpec>>) -> Result<Option<CheckerSpec<ProgramSpec>>, Error> {
    let checker = all.pop().map(|first| all.into_iter().try_fold(first, CheckerSpec::with));
    match checker.transpose().map_err(|why| Error::Usage(why.into()))? {
        // A relative error of 100% lets 0 pass for any answer.
        Some(CheckerSpec::Compare(Comparison::Float { tolerance: tolerance @ 1.0.., .. })) => {
            Err(Error::Usage(format!(
                "float:{tolerance} accepts nearly any number; for {tolerance} decimals, write float:1e-{tolerance}"
            )))
        }
        checker => Ok(checker),
    }
}
