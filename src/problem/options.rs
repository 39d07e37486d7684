//! The options, which are the same on the command line and in `disprove.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Command, ValueHint};

use super::ProgramSpec;
use crate::exec::FileNames;
use crate::format::Narrowing;
use crate::judge::{CheckerSpec, InteractorSpec, Role};
use crate::model::{Bytes, Error, Exploration, Limits, Shard, Size, Verdict};
use crate::sys::file::STDIN;

const PROGRAMS: &str = "Programs";
const BUILDING: &str = "Building";
const SAMPLES: &str = "The statement and its samples";
const CASES: &str = "Cases";
const RUNNING: &str = "Limits and speed";
const RESULTS: &str = "Results";
const UNDOING: &str = "Undoing a disprove.toml";

#[derive(Args, Clone, Debug, Default)]
pub struct Options {
    /// Under test: a source file, an executable, a command or builtin:NAME; may be repeated
    #[arg(short, long, value_name = "PROGRAM", value_hint = ValueHint::FilePath, help_heading = PROGRAMS)]
    pub solution: Vec<ProgramSpec>,
    /// Trusted to be right [default: builtin:naive for a built-in problem]
    #[arg(short, long, value_name = "PROGRAM", value_hint = ValueHint::FilePath, help_heading = PROGRAMS)]
    pub reference: Option<ProgramSpec>,
    /// Makes the cases; gets a seed as its last argument, or in place of {seed}
    #[arg(short, long, value_name = "PROGRAM", value_hint = ValueHint::FilePath, help_heading = PROGRAMS)]
    pub generator: Option<ProgramSpec>,
    /// Every input must pass it, with exit code 0 or 42; may be repeated
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath, help_heading = PROGRAMS)]
    pub validator: Vec<ProgramSpec>,
    /// How outputs are compared: tokens, lines, exact, nocase, float:EPS, nocase,float:EPS, a Python function in FILE.py, testlib:PROGRAM or kattis:PROGRAM [default: the problem's own, else tokens]
    #[arg(long, help_heading = PROGRAMS)]
    pub checker: Vec<CheckerSpec<ProgramSpec>>,
    /// Talks to the solution, and alone sees the input: a Python function in FILE.py, testlib:PROGRAM or kattis:PROGRAM
    #[arg(long, value_hint = ValueHint::FilePath, help_heading = PROGRAMS)]
    pub interactor: Option<InteractorSpec<ProgramSpec>>,
    /// Build solutions with the language's run-time checks
    #[arg(long, help_heading = BUILDING)]
    pub sanitize: bool,
    /// Appended when solutions are built, as in "-std=c++11"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = flags, help_heading = BUILDING)]
    pub compile_flags: Option<::std::vec::Vec<String>>,
    /// A folder of C and C++ headers, for every program; may be repeated
    #[arg(short = 'I', long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = BUILDING)]
    pub include: Vec<PathBuf>,
    /// Solutions and the reference may read NAME.in and write NAME.out, or use the two files named
    #[arg(long, value_name = "NAME|IN,OUT", help_heading = PROGRAMS)]
    pub io: Option<FileNames>,

    /// Gives the format, samples, limits and checker: pasted text, Markdown, TeX or HTML, or - for standard input [default: statement.*, problem.* or NAME.md beside the solution]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = SAMPLES)]
    pub statement: Option<PathBuf>,
    /// Adds to the statement or the guess, as in "2 <= n <= 2e5, a is distinct"; may be repeated
    #[arg(long, value_name = "PHRASES", allow_hyphen_values = true, help_heading = SAMPLES)]
    pub limits: Vec<String>,
    /// A folder of NAME.in, with NAME.out or NAME.ans [default: where oj, atcoder-cli, CP Editor, cph or Kattis put them]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = SAMPLES)]
    pub samples: Option<PathBuf>,
    /// Use no samples
    #[arg(long, help_heading = SAMPLES)]
    pub no_samples: bool,
    /// Never guess a format
    #[arg(long, help_heading = SAMPLES)]
    pub no_infer: bool,
    /// Decides every case [default: random, and printed]
    #[arg(long, value_name = "N", help_heading = CASES)]
    pub seed: Option<u64>,
    /// Generate this many cases, numbered from 0
    #[arg(short = 'n', long, value_name = "N", help_heading = CASES)]
    pub cases: Option<u64>,
    /// Only the case of this number
    #[arg(long, value_name = "I", conflicts_with_all = ["cases", "shard"], help_heading = CASES)]
    pub case: Option<u64>,
    /// How long to search, as in 30s or 10m [default: 10s where -n is not given]
    #[arg(long, value_parser = duration, help_heading = CASES)]
    pub time: Option<Duration>,
    /// Caps lengths and counts [default: they grow while the reference keeps up; with -n, 10 for a format file]
    #[arg(long, value_name = "N|max", help_heading = CASES)]
    pub size: Option<Size>,
    /// Narrows a variable of a format file, and overrides --size for it
    #[arg(long, value_name = "NAME=LO..HI", help_heading = CASES)]
    pub set: Vec<Narrowing>,
    /// Every input within --size and --set (for maze, size 3 by default)
    #[arg(long, help_heading = CASES)]
    pub exhaustive: bool,
    /// Leave a source of cases out of a timed search; may be repeated
    #[arg(long, value_name = "SOURCE", value_delimiter = ',', hide_possible_values = true, help_heading = CASES)]
    pub without: Vec<Exploration>,
    /// Search for this verdict, and pass over others: wrong-answer, runtime-error, time-limit, memory-limit or output-limit
    #[arg(long, value_name = "VERDICT", ignore_case = true, hide_possible_values = true, help_heading = CASES)]
    pub expect: Option<Verdict>,
    /// Only the cases whose number is I-1 modulo N; needs --seed or --exhaustive
    #[arg(long, value_name = "I/N", help_heading = CASES)]
    pub shard: Option<Shard>,

    /// How many cases run at once [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512), help_heading = RUNNING)]
    pub jobs: Option<u16>,
    /// CPU time for one run of a solution; the reference gets five times as much [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = time_limit, help_heading = RUNNING)]
    pub time_limit: Option<Duration>,
    /// Memory for one run of a solution [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = memory_limit, help_heading = RUNNING)]
    pub memory_limit: Option<Bytes>,
    /// Output of one run of a solution [default: 64M]
    #[arg(long, value_name = "SIZE", help_heading = RUNNING)]
    pub output_limit: Option<Bytes>,
    /// Start a fresh process for every run, as a judge does; much slower
    #[arg(long, help_heading = RUNNING)]
    pub cold: bool,

    /// Report the failing case as it was found
    #[arg(long, help_heading = RESULTS)]
    pub no_shrink: bool,
    /// Where cases are kept [default: corpus, beside the disprove.toml or format file]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = RESULTS)]
    pub corpus: Option<PathBuf>,
    /// Neither read nor write stored cases
    #[arg(long, help_heading = RESULTS)]
    pub no_corpus: bool,
    /// The problem's folder in the corpus
    #[arg(long, value_parser = folder_name, help_heading = RESULTS)]
    pub name: Option<String>,
    /// Print one JSON object and nothing else
    #[arg(long, help_heading = RESULTS)]
    pub json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE", help_heading = RESULTS)]
    pub junit: Option<PathBuf>,

    /// Build solutions without run-time checks
    #[arg(long, overrides_with = "sanitize", help_heading = UNDOING)]
    pub no_sanitize: bool,
    /// Search as usual
    #[arg(long, overrides_with = "exhaustive", help_heading = UNDOING)]
    pub no_exhaustive: bool,
    /// Do not start a fresh process for every run
    #[arg(long, alias = "warm", overrides_with = "cold", help_heading = UNDOING)]
    pub no_cold: bool,
    /// Shrink the failing case
    #[arg(long, overrides_with = "no_shrink", help_heading = UNDOING)]
    pub shrink: bool,
    /// Guess a format where there is none
    #[arg(long, overrides_with = "no_infer", help_heading = UNDOING)]
    pub infer: bool,
    /// Print the report for a person
    #[arg(long, overrides_with = "json", help_heading = UNDOING)]
    pub no_json: bool,
}

impl Options {
    /// Parses the options alone, with no command before them.
    pub fn parser() -> Command {
        Self::augment_args(Command::new("disprove.toml").no_binary_name(true).disable_help_flag(true))
    }

    /// These options, with `weaker` ones where they are silent.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            solution: if self.solution.is_empty() { weaker.solution } else { self.solution },
            reference: self.reference.or(weaker.reference),
            generator: self.generator.or(weaker.generator),
            validator: if self.validator.is_empty() { weaker.validator } else { self.validator },
            checker: if self.checker.is_empty() { weaker.checker } else { self.checker },
            interactor: self.interactor.or(weaker.interactor),
            sanitize: self.sanitize || (weaker.sanitize && !self.no_sanitize),
            no_sanitize: self.no_sanitize,
            compile_flags: self.compile_flags.or(weaker.compile_flags),
            include: [self.include, weaker.include].concat(),
            io: self.io.or(weaker.io),
            statement: self.statement.or(weaker.statement),
            limits: if self.limits.is_empty() { weaker.limits } else { self.limits },
            no_samples: self.no_samples || (weaker.no_samples && self.samples.is_none()),
            samples: self.samples.or(weaker.samples),
            no_infer: self.no_infer || (weaker.no_infer && !self.infer),
            infer: self.infer,
            seed: self.seed.or(weaker.seed),
            case: self.case.or(weaker.case),
            cases: self.cases.or(weaker.cases),
            time: self.time.or(weaker.time),
            size: self.size.or(weaker.size),
            // Of two for one name, the later counts.
            set: [weaker.set, self.set].concat(),
            exhaustive: self.exhaustive || (weaker.exhaustive && !self.no_exhaustive),
            no_exhaustive: self.no_exhaustive,
            without: [weaker.without, self.without].concat(),
            expect: self.expect.or(weaker.expect),
            shard: self.shard.or(weaker.shard),
            jobs: self.jobs.or(weaker.jobs),
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            cold: self.cold || (weaker.cold && !self.no_cold),
            no_cold: self.no_cold,
            no_shrink: self.no_shrink || (weaker.no_shrink && !self.shrink),
            shrink: self.shrink,
            no_corpus: self.no_corpus || (weaker.no_corpus && self.corpus.is_none()),
            corpus: self.corpus.or(weaker.corpus),
            name: self.name.or(weaker.name),
            json: self.json || (weaker.json && !self.no_json),
            no_json: self.no_json,
            junit: self.junit.or(weaker.junit),
        }
    }

    /// These options over those of a file, which give way where the two do not go together.
    pub fn over(self, mut file: Self) -> Self {
        file.case.take_if(|_| self.cases.is_some() || self.shard.is_some() || self.time.is_some());
        // A count and a time each say how much to try, so either one replaces both.
        file.cases.take_if(|_| self.time.is_some());
        file.time.take_if(|_| self.cases.is_some());
        if self.generator.is_some() {
            (file.set, file.size, file.exhaustive) = (Vec::new(), None, false);
        }
        self.or(file)
    }

    /// Leaves at most one checker, which overlooks what each of those given does.
    pub fn merge_checkers(&mut self) -> Result<(), Error> {
        if let Some(first) = self.checker.pop() {
            let checker = self.checker.drain(..).try_fold(first, CheckerSpec::with);
            self.checker.push(checker.map_err(|why| Error::Usage(why.into()))?);
        }
        Ok(())
    }

    /// The solutions come first.
    pub fn programs(&self) -> impl Iterator<Item = (Role, &ProgramSpec)> {
        let checker = if let Some(CheckerSpec::Program(_, program) | CheckerSpec::Function(program)) =
            self.checker.first()
        {
            Some(program)
        } else {
            None
        };
        let single = [
            (Role::Reference, self.reference.as_ref()),
            (Role::Generator, self.generator.as_ref()),
            (Role::Checker, checker),
            (Role::Interactor, self.interactor.as_ref().map(|interactor| &interactor.program)),
        ];
        let solutions = self.solution.iter().map(|solution| (Role::Solution, solution));
        let validators = self.validator.iter().map(|validator| (Role::Validator, validator));
        solutions
            .chain(single.into_iter().filter_map(|(role, program)| Some((role, program?))))
            .chain(validators)
    }

    fn programs_mut(&mut self) -> impl Iterator<Item = &mut ProgramSpec> {
        let checker = self.checker.iter_mut().filter_map(|checker| match checker {
            CheckerSpec::Program(_, program) | CheckerSpec::Function(program) => Some(program),
            CheckerSpec::Compare(_) => None,
        });
        let interactor = self.interactor.as_mut().map(|interactor| &mut interactor.program);
        let single = [self.reference.as_mut(), self.generator.as_mut(), interactor];
        self.solution.iter_mut().chain(single.into_iter().flatten()).chain(&mut self.validator).chain(checker)
    }

    /// Takes every path to be relative to `folder`.
    pub fn rebase(&mut self, folder: &Path) {
        self.programs_mut().for_each(|program| program.base = folder.into());
        let paths =
            self.corpus.iter_mut().chain(&mut self.junit).chain(&mut self.samples).chain(&mut self.include);
        let statement = self.statement.iter_mut().filter(|path| *path != Path::new(STDIN));
        paths.chain(statement).for_each(|path| *path = folder.join(&*path));
    }

    pub fn limits(&self) -> Limits {
        Limits {
            cpu: self.time_limit.unwrap_or(Duration::from_secs(2)),
            memory: self.memory_limit.unwrap_or(Bytes(1 << 30)),
            output: self.output_limit.unwrap_or(Bytes(64 << 20)),
        }
    }

    pub fn workers(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

fn flags(text: &str) -> Result<Vec<String>, &'static str> {
    shlex::split(text).ok_or("a quote is not closed")
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(
        || humantime::parse_duration(text).map_err(|error| format!("{error}; write 500ms, 30s or 10m")),
        Ok,
    )
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let allowed = Duration::from_millis(1)..=Duration::from_secs(3600);
    duration(text).and_then(|limit| {
        if allowed.contains(&limit) { Ok(limit) } else { Err("a time limit lies between 1ms and 1h".into()) }
    })
}

fn memory_limit(text: &str) -> Result<Bytes, String> {
    match text.parse::<Bytes>().map_err(|error| error.to_string())? {
        Bytes(count @ ..1_000_000) => {
            Err(format!("no program fits in {count} bytes; write a unit, as in 256M"))
        }
        limit => Ok(limit),
    }
}

fn folder_name(text: &str) -> Result<String, &'static str> {
    if Path::new(text).file_name().is_some_and(|name| name == text) {
        Ok(text.into())
    } else {
        Err("a name is one folder's, with no `/`")
    }
}
