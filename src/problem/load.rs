//! Turns a PROBLEM argument into a problem with its options.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::config::{self, Config};
use super::samples::{Places, Trial};
use super::siblings::Siblings;
use super::statement::{self, Statement};
use super::{Description, Options, Plan, ProgramSpec, SAMPLES_HINT, Sample, Samples, builtin, package};
use crate::corpus::Corpus;
use crate::format::{Format, limits};
use crate::infer::Source;
use crate::judge::Role;
use crate::model::{Error, Progress};
use crate::sys::file;
use crate::text;

const GENERATOR_BYTES: usize = 1 << 30;

/// What a command wants of a plan.
#[derive(Clone, Copy)]
pub enum Need<'p> {
    /// It runs the samples against their own answers.
    Samples,
    /// It brings its own inputs.
    Judging,
    /// It brings one input, and can do with no more of a problem than its programs.
    Programs,
    /// It makes cases. A guess for that may take a while, which `Progress` hears of.
    Cases(&'p dyn Progress),
}

/// The problems named, or the default ones.
pub fn load_all(arguments: &[PathBuf], options: &Options, need: Need) -> Result<Vec<Plan>, Error> {
    let is_users_own =
        options.samples.is_some() || options.statement.is_some() || options.own_program().is_some();
    let has_own_problem = Path::new(config::FILE_NAME).exists() || present_package(options).is_some();
    if arguments.is_empty() && (is_users_own || has_own_problem) {
        return Ok(vec![load(None, options, need)?]);
    }
    if !arguments.is_empty() {
        let mut problems: Vec<_> =
            arguments.iter().map(|argument| load(Some(argument), options, need)).collect::<Result<_, _>>()?;
        tell_apart(&mut problems);
        return check_names(&problems).map(|()| problems);
    }
    crate::builtin::ALL.iter().map(|builtin| load(Some(Path::new(builtin.name())), options, need)).collect()
}

/// Problems of one name are shown as they were given.
fn tell_apart(problems: &mut [Plan]) {
    let names: Vec<_> =
        problems.iter().map(|problem| (problem.name.clone(), problem.argument.clone())).collect();
    for problem in problems {
        if names.iter().any(|(name, argument)| *name == problem.name && *argument != problem.argument) {
            problem.name = problem.argument.clone().unwrap_or_default().display().to_string();
        }
    }
}

/// Many folders have an `input.fmt`, so the folder is the better name. The corpus keeps the file's.
fn folder_name(format: &Path) -> Option<String> {
    let path = format.canonicalize().ok().filter(|_| stem(format) == "input")?;
    Some(path.parent()?.file_name()?.to_string_lossy().into())
}

/// One problem's stored cases would convict the right solutions of another.
fn check_names(problems: &[Plan]) -> Result<(), Error> {
    let mut seen = HashMap::new();
    for problem in problems {
        let Some(corpus) = &problem.corpus else { continue };
        let (argument, builtin) =
            (problem.argument.clone().unwrap_or_default(), problem.builtin.map(|it| it.name()));
        // One built-in problem may be named in two ways.
        if let Some((other, theirs)) = seen.insert(&corpus.folder, (argument.clone(), builtin))
            && other != argument
            && (builtin.is_none() || builtin != theirs)
        {
            return Err(Error::Usage(format!(
                "{} and {} would share the corpus {}; give each a `name` of its own in a disprove.toml",
                other.display(),
                argument.display(),
                corpus.folder.display()
            )));
        }
    }
    Ok(())
}

/// The current folder, if it is a package and the options do not describe a problem of their own.
fn present_package(options: &Options) -> Option<&'static Path> {
    let is_other_problem = options.samples.is_some()
        || options.reference.is_some()
        || options.generator.is_some()
        || options.solution.iter().any(|program| program.solver_name().is_some());
    Some(Path::new(".")).filter(|folder| !is_other_problem && package::is_package(folder))
}

pub fn load(argument: Option<&Path>, options: &Options, need: Need) -> Result<Plan, Error> {
    let plan = from_files(argument, options, need)?;
    if let Need::Cases(progress) = need { plan.with_cases(progress) } else { Ok(plan) }
}

fn from_files(argument: Option<&Path>, options: &Options, need: Need) -> Result<Plan, Error> {
    let mut options = options.clone();
    statement::keep_piped_statement(&mut options)?;
    let folder = argument.or_else(|| present_package(&options));
    if let Some(folder) = folder.filter(|path| builtin::named(path).is_none() && package::is_package(path)) {
        let path = Some(folder.join(config::FILE_NAME)).filter(|path| path.exists());
        let Config { problem, options: own } =
            path.as_deref().map(config::load).transpose()?.unwrap_or_default();
        // A `disprove.toml` that says what to test is a problem of its own. Any other only holds options.
        if problem.is_none() && own.generator.is_none() && own.solution.is_empty() {
            return package::load(folder, options.over(own));
        }
    }
    let mut request = Request::new(argument, options)?;
    request.take_siblings(need);
    request.load(need)
}

/// The folder that holds the corpora of the problems here.
pub fn corpus_root(options: &Options) -> Result<PathBuf, Error> {
    let options = Request::new(None, options.clone())?.options.over(config::users_defaults()?);
    Ok(options.corpus.unwrap_or("corpus".into()))
}

/// The problem here as its statement, its samples or its generator describe it, whatever format it has.
pub fn load_without_format(options: &Options) -> Result<Plan, Error> {
    Request { source: None, ..Request::new(None, options.clone())? }.load(Need::Judging)
}

/// What the command line and a `disprove.toml` ask for, before any other file is read.
pub(super) struct Request {
    argument: Option<PathBuf>,
    config: Option<PathBuf>,
    /// A format file, or the name of a built-in problem.
    source: Option<PathBuf>,
    pub options: Options,
    warnings: Vec<String>,
    /// On the samples and the statement. Where there is then no problem, they say why.
    notes: Vec<String>,
    /// On the files beside the solution, and the limits that were saved.
    other_notes: Vec<String>,
}

impl Request {
    fn new(argument: Option<&Path>, options: Options) -> Result<Self, Error> {
        let config = match argument {
            None => Some(PathBuf::from(config::FILE_NAME)).filter(|path| path.exists()),
            Some(path) if builtin::named(path).is_some() => None,
            Some(path) if path.is_dir() => Some(path.join(config::FILE_NAME)),
            Some(path) if is_format_file(path) => config::of_groups_beside(path)?,
            Some(path) => Some(path.to_owned()).filter(|path| {
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            }),
        };
        let Config { problem: named, options: configured } =
            config.as_deref().map(config::load).transpose()?.unwrap_or_default();
        let source = match config.as_deref().and_then(Path::parent) {
            _ if argument.is_some_and(|path| is_format_file(path) && !path.is_dir()) => {
                argument.map(Path::to_owned)
            }
            Some(folder) if named.is_none() && !configured.groups.is_empty() => only_format(folder),
            Some(folder) => named.map(|name| {
                if builtin::named(Path::new(&name)).is_some() { name.into() } else { folder.join(name) }
            }),
            None => argument.map(Path::to_owned),
        };
        let (argument, options) = (argument.map(Path::to_owned), options.over(configured));
        let (warnings, notes, other_notes) = Default::default();
        Ok(Self { argument, config, source, options, warnings, notes, other_notes })
    }

    pub fn for_watching(argument: Option<&Path>, options: Options) -> Result<Self, Error> {
        let mut request = Self::new(argument, options)?;
        request.take_siblings(Need::Judging);
        Ok(request)
    }

    /// The files of its format, its statement and its samples.
    pub fn data_files(&self) -> Vec<PathBuf> {
        let places = self.places();
        let samples = match &self.options.samples {
            Some(folder) => {
                Places::in_named(folder, &places.sources).into_iter().flat_map(|it| it.into_files()).collect()
            }
            None => places.files(),
        };
        let statement =
            self.options.statement.clone().or_else(|| Statement::place(&places.sources, &places.folders));
        self.source.iter().cloned().chain(statement).chain(samples).collect()
    }

    /// `a.fmt`, `a_brute.py` and the like serve `a.cpp`, in each role that the user has left open.
    fn take_siblings(&mut self, need: Need) {
        let options = &mut self.options;
        let Some(siblings) = options.solution.first().and_then(Siblings::of) else { return };
        let are_cases_open = self.source.is_none()
            && options.generator.is_none()
            && options.statement.is_none()
            && options.limits.is_empty();
        let narrows = options.size.is_some()
            || options.exhaustive
            || !options.set.is_empty()
            || !options.without.is_empty();
        let is_wanted = |role: &Role| match (role, need) {
            // The command that shows a failure again names only the solution that failed.
            _ if options.solution.len() > 1 || self.source.as_deref().and_then(builtin::named).is_some() => {
                false
            }
            (Role::Checker, _) => true,
            (_, Need::Samples) => false,
            (Role::Generator, _) => are_cases_open && !narrows,
            _ => true,
        };
        let mut roles: Vec<_> =
            [Role::Reference, Role::Generator, Role::Checker].into_iter().filter(is_wanted).collect();
        let mut taken = siblings.fill(options, &roles);
        if let Some(format) = siblings.format().filter(|_| are_cases_open) {
            // Named in a command, the format would keep the generator from being taken.
            let may_be_named = self.config.is_none() && options.generator.is_none();
            self.argument = self.argument.take().or(may_be_named.then(|| format.clone()));
            self.source = Some(format.clone());
            roles.retain(|role| *role != Role::Generator);
            taken.insert(0, format);
        }
        self.other_notes.extend(siblings.note(&taken));
        self.other_notes
            .extend(siblings.suggestion(options, &roles).filter(|_| matches!(need, Need::Cases(_))));
    }

    /// The folder of the problem's own file, if it has one.
    fn folder(&self) -> Option<&Path> {
        self.config.as_deref().or(self.source.as_deref()).and_then(Path::parent)
    }

    fn load(mut self, need: Need) -> Result<Plan, Error> {
        let builtin = self.source.as_deref().and_then(builtin::named);
        let own_format = self.source.as_deref().filter(|_| builtin.is_none()).map(format_file).transpose()?;
        let given = std::mem::take(&mut self.options);
        let defaults = config::users_defaults()?;
        self.options = given.clone().over(defaults.clone());
        let (mut samples, statement) = self.evidence(own_format.as_ref())?;
        let saved = self.saved_options(&given, &mut samples)?;
        let root = self.folder().unwrap_or(Path::new("")).join("corpus");
        let Self { argument, config, source, mut warnings, notes, other_notes, .. } = self;
        let options =
            given.or(saved).or(statement.as_ref().map(Statement::options).unwrap_or_default()).over(defaults);

        warnings.extend(statement.as_ref().and_then(|statement| statement.warning(&options)));
        let name = match (&source, &options.generator) {
            (Some(path), _) => stem(path),
            (None, Some(generator)) => generator_name(generator)?,
            (None, None)
                if !samples.all.is_empty() || statement.is_some() || matches!(need, Need::Programs) =>
            {
                solution_name(&options)
            }
            (None, None) => {
                let message = no_problem(config.as_deref(), &options, &[warnings, notes].concat());
                return Err(Error::Usage([vec![message], other_notes].concat().join("\nnote: ")));
            }
        };
        let name = options.name.clone().unwrap_or(name);
        // One `main.cpp` may serve for one problem after another, and only their samples or statements tell them apart.
        let is_unnamed = source.is_none() && options.generator.is_none() && options.name.is_none();
        let identity = samples
            .all
            .first()
            .map(|first| first.input.clone())
            .or_else(|| statement.as_ref().map(Statement::input_text));
        let mark = identity.filter(|_| is_unnamed).map(|text| {
            format!(
                "-{}",
                &text::digest(text.split_whitespace().collect::<Vec<_>>().join(" ").as_bytes())[..8]
            )
        });
        let folder = options.corpus.clone().unwrap_or(root).join(name.clone() + &mark.unwrap_or_default());
        let corpus = (!options.no_corpus).then_some(Corpus { folder });
        let name = source.as_deref().filter(|_| options.name.is_none()).and_then(folder_name).unwrap_or(name);
        let is_stated = options.statement.is_some() || !options.limits.is_empty();
        let stated_answers = statement.as_ref().map(Statement::answers).unwrap_or_default();
        let description = Description::of(own_format, is_stated || !options.no_infer);
        if let (Description::Guessable(guesser), None) = (&description, builtin) {
            guesser.learn(samples.examples(), Source::Samples);
            guesser.state(statement::pages(statement, &options.limits)?);
        }
        let plan = match builtin {
            Some(builtin) => builtin::load(builtin, options)?,
            None => Plan::resolve(name.clone(), options, description)?,
        };
        warnings.extend_from_slice(&plan.warnings);
        let notes = [other_notes, notes].concat();
        Ok(Plan { name, argument, samples, corpus, warnings, notes, stated_answers, ..plan })
    }

    /// Where its samples and its statement may lie. A built-in problem has none.
    fn places(&self) -> Places {
        let (options, searches) = (&self.options, self.source.as_deref().and_then(builtin::named).is_none());
        let file = |program: &ProgramSpec| program.file().filter(|_| searches);
        let sources: Vec<_> = options.solution.iter().filter_map(file).collect();
        let folders = self.folder().into_iter().chain(sources.iter().filter_map(|source| source.parent()));
        let folders = folders.chain(self.folder().is_none().then_some(Path::new("")));
        Places {
            folders: folders.filter(|_| searches).map(Path::to_owned).collect(),
            helpers: options.reference.iter().chain(&options.generator).filter_map(file).collect(),
            // Beside a format or a generator, inputs with no answers are more often the output of `gen`.
            is_only_evidence: self.source.is_none() && options.generator.is_none(),
            sources,
        }
    }

    /// What a tool has saved with the samples, less what the user has `given` or what cannot go with that.
    fn saved_options(&mut self, given: &Options, samples: &mut Samples) -> Result<Options, Error> {
        let mut saved = std::mem::take(&mut samples.options);
        let first = samples.all.first().map(|first| first.path.display().to_string());
        if self.options.interactor.is_some() || saved.interactor.is_some() {
            saved.io = None;
        } else if samples.is_interactive && !self.options.solution.is_empty() {
            return Err(Error::fault(
                "the problem was saved as interactive, so its samples are dialogues, and it needs --interactor",
                "write one, starting from what `disprove init --interactor` gives",
            ));
        }
        if let Some(first) = first.filter(|_| samples.is_borrowed) {
            self.notes
                .push(format!("using {first} and the samples with it, which were saved under another name"));
        }
        saved.time_limit.take_if(|_| given.time_limit.is_some());
        saved.memory_limit.take_if(|_| given.memory_limit.is_some());
        saved.judge.take_if(|_| given.judge.is_some());
        let terms = saved.terms().collect::<Vec<_>>().join(", ");
        self.other_notes
            .extend((!terms.is_empty()).then(|| format!("using what was saved with the samples: {terms}")));
        Ok(saved)
    }

    /// The samples and the statement: those that are named, or else those near the solutions.
    fn evidence(&mut self, format: Option<&Format>) -> Result<(Samples, Option<Statement>), Error> {
        let (places, options, notes) = (self.places(), &self.options, &mut self.notes);
        let mut trial = Trial::new(options);
        let mut samples = match &options.samples {
            _ if options.no_samples => Samples::default(),
            Some(folder) => Samples::named(folder, &places.sources)?,
            None => places.find(|samples| trial.is_answered(samples))?,
        };
        let is_refused = |sample: &Sample| format.is_some_and(|it| it.read(sample.input.as_bytes()).is_err());
        if samples.is_interactive {
            samples.all.clear();
        } else if !samples.are_named && !samples.all.is_empty() && samples.all.iter().all(is_refused) {
            // They may yet be set aside as another problem's, and then so would its limits be.
            samples.options = Options::default();
        }
        let statement = match &options.statement {
            Some(path) => Some(Statement::named(path)?),
            None => Statement::find(&places.sources, &places.folders, &samples, format)
                .map_err(|why| notes.push(why))
                .unwrap_or_default()
                .inspect(|found| notes.push(format!("using the statement {}", found.path.display()))),
        };
        if let Some(statement) = statement.as_ref().filter(|_| !options.no_samples && !samples.are_named) {
            if statement.disowns(&samples) {
                samples = Samples { disowned: samples.all, ..Samples::default() };
            }
            statement.add_samples(&mut samples);
        }
        Ok((samples, statement))
    }
}

fn solution_name(options: &Options) -> String {
    stem(&options.solution.first().and_then(ProgramSpec::file).unwrap_or_default())
}

pub fn is_format_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fmt"))
}

/// The format file in a folder that has just one.
fn only_format(folder: &Path) -> Option<PathBuf> {
    let names = Path::new(".").join(folder).read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let mut formats = names.map(|name| folder.join(name)).filter(|path| is_format_file(path));
    formats.next().filter(|_| formats.next().is_none())
}

pub(super) fn format_file(path: &Path) -> Result<Format, Error> {
    let name = path.display().to_string();
    if !is_format_file(path) {
        let hint = match text::closest(&stem(path), crate::builtin::ALL.map(|builtin| builtin.name())) {
            Some(similar) => format!("; did you mean {similar}?"),
            None if path.extension().is_some_and(|it| it == "zip" || it == "kpp") => {
                "; unpack it first".into()
            }
            None if path.is_file() => "; nor is it a source file or an executable".into(),
            None => String::new(),
        };
        let message = format!(
            "{name} is not a problem: name maze, horse, a format file (*.fmt) or a folder with a disprove.toml or a package{hint}"
        );
        return Err(Error::Usage(message));
    }
    // UTF-16 takes twice the bytes.
    Format::parse(&name, &text::decode(&file::read(path, 2 * limits::FORMAT_BYTES + 2)?))
        .map_err(Error::invalid)
}

/// Another generator may make another problem's inputs, so its text is part of the name.
fn generator_name(generator: &ProgramSpec) -> Result<String, Error> {
    let Some(path) = generator.file() else {
        let first_word = generator.text.split_whitespace().next().unwrap_or_default();
        return Ok(format!(
            "{}-{}",
            stem(Path::new(first_word)),
            &text::digest(generator.text.as_bytes())[..8]
        ));
    };
    let identity =
        [text::tidy(&file::read(&path, GENERATOR_BYTES)?), generator.arguments().join(" ").into_bytes()]
            .concat();
    Ok(format!("{}-{}", stem(&path), &text::digest(&identity)[..8]))
}

fn stem(path: &Path) -> String {
    let stem =
        path.file_stem().map(|stem| stem.to_string_lossy()).filter(|stem| !stem.trim_matches('.').is_empty());
    stem.map_or("problem".into(), String::from)
}

/// `warnings` tell of samples or a statement that could not be used.
fn no_problem(config: Option<&Path>, options: &Options, warnings: &[String]) -> String {
    match (config, options.own_program()) {
        _ if !warnings.is_empty() => warnings.join("\n"),
        (None, Some(program)) => format!(
            "which problem is {program} for? Give its statement with --statement. No samples were found: {SAMPLES_HINT}. Or name a format file, maze or horse, or give a generator with -g; `disprove init` writes an example"
        ),
        (Some(path), _) => format!(
            "{} names neither a `problem` nor a `generator`; add a line such as problem = \"input.fmt\"",
            path.display()
        ),
        (None, None) => format!(
            "name a problem: maze, horse, a format file, a folder with a disprove.toml, or a statement with --statement. For a guess from samples, {SAMPLES_HINT}"
        ),
    }
}
