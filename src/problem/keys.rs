//! The table of options. The command line and `disprove.toml` are both read by it, so the two cannot differ.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use self::Takes::{Path as File, Switch, Text};
use super::Options;
use crate::model::Bytes;

const PROGRAMS: &str = "Programs";
const BUILDING: &str = "Building";
const SAMPLES: &str = "The statement and its samples";
const CASES: &str = "Cases";
const RUNNING: &str = "Limits and speed";
const RESULTS: &str = "Results";
const UNDOING: &str = "Undoing a disprove.toml";

pub struct Key {
    /// As it is spelled after `--`, and in a file.
    pub name: &'static str,
    pub short: Option<char>,
    pub heading: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    pub is_repeated: bool,
    /// The switch that this one turns off again.
    pub undoes: Option<&'static str>,
}

/// What follows an option, with the name that help gives it, and how that goes into the options.
#[derive(Clone, Copy)]
pub enum Takes {
    Switch(fn(&mut Options)),
    Text(&'static str, fn(&mut Options, &str) -> Result<(), String>),
    Path(&'static str, fn(&mut Options, PathBuf)),
}

#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    key("solution", PROGRAMS, Text("PROGRAM", |it, text| add(&mut it.solution, Ok(text.to_owned().into()))),
        "Under test: a source file, an executable, a command or builtin:NAME; may be repeated").short('s').repeated(),
    key("reference", PROGRAMS, Text("PROGRAM", |it, text| set(&mut it.reference, Ok(text.to_owned().into()))),
        "Trusted to be right [default: builtin:naive for a built-in problem]").short('r'),
    key("generator", PROGRAMS, Text("PROGRAM", |it, text| set(&mut it.generator, Ok(text.to_owned().into()))),
        "Makes the cases; gets a seed as its last argument, or in place of {seed}").short('g'),
    key("validator", PROGRAMS, Text("PROGRAM", |it, text| add(&mut it.validator, Ok(text.to_owned().into()))),
        "Every input must pass it, with exit code 0 or 42; may be repeated").repeated(),
    key("checker", PROGRAMS, Text("CHECKER", |it, text| add(&mut it.checker, parsed(text))),
        "How outputs are compared: tokens, lines, exact, nocase, float:EPS, nocase,float:EPS, a Python function in FILE.py, testlib:PROGRAM or kattis:PROGRAM [default: the problem's own, else tokens]").repeated(),
    key("interactor", PROGRAMS, Text("INTERACTOR", |it, text| set(&mut it.interactor, parsed(text))),
        "Talks to the solution, and alone sees the input: a Python function in FILE.py, testlib:PROGRAM or kattis:PROGRAM"),
    key("judge", BUILDING, Text("NAME", |it, text| set(&mut it.judge, parsed(text))),
        "Build and run as this judge does: atcoder, codeforces, kattis, cses, usaco or luogu [default: the problem's own]"),
    key("sanitize", BUILDING, Switch(|it| it.sanitize = true),
        "Run every case with the language's run-time checks, and make each finding a failure"),
    key("no-sanitize", BUILDING, Switch(|it| it.no_sanitize = true),
        "Make no build of a solution with run-time checks").undoing("sanitize"),
    key("compile-flags", BUILDING, Text("FLAGS", |it, text| set(&mut it.compile_flags, flags(text))),
        "Appended when solutions are built, as in \"-std=c++11\""),
    key("include", BUILDING, File("DIR", |it, path| it.include.push(path)),
        "A folder of C and C++ headers, for every program; may be repeated").short('I').repeated(),
    key("io", PROGRAMS, Text("NAME|IN,OUT", |it, text| set(&mut it.io, parsed(text))),
        "Solutions and the reference may read NAME.in and write NAME.out, or use the two files named"),
    key("statement", SAMPLES, File("FILE", |it, path| it.statement = Some(path)),
        "Gives the format, samples, limits and checker: pasted text, Markdown, TeX or HTML, or - for standard input [default: statement.*, problem.* or NAME.md beside the solution]"),
    key("limits", SAMPLES, Text("PHRASES", |it, text| add(&mut it.limits, parsed(text))),
        "Adds to the statement or the guess, as in \"2 <= n <= 2e5, a is distinct\"; may be repeated").repeated(),
    key("samples", SAMPLES, File("DIR", |it, path| it.samples = Some(path)),
        "A folder of NAME.in, with NAME.out or NAME.ans [default: where oj, atcoder-cli, CP Editor, cph or Kattis put them]"),
    key("no-samples", SAMPLES, Switch(|it| it.no_samples = true),
        "Use no samples"),
    key("no-infer", SAMPLES, Switch(|it| it.no_infer = true),
        "Never guess a format"),
    key("seed", CASES, Text("N", |it, text| set(&mut it.seed, parsed(text))),
        "Decides every case [default: random, and printed]"),
    key("cases", CASES, Text("N", |it, text| set(&mut it.cases, parsed(text))),
        "Generate this many cases, numbered from 0").short('n'),
    key("case", CASES, Text("I", |it, text| set(&mut it.case, parsed(text))),
        "Only the case of this number"),
    key("time", CASES, Text("TIME", |it, text| set(&mut it.time, duration(text))),
        "How long to search, as in 30s or 10m [default: 10s where -n is not given]"),
    key("size", CASES, Text("N|max", |it, text| set(&mut it.size, parsed(text))),
        "Caps lengths and counts [default: they grow while the reference keeps up; with -n, 10 for a format file]"),
    key("set", CASES, Text("NAME=LO..HI", |it, text| add(&mut it.set, parsed(text))),
        "Narrows a variable of a format file, and overrides --size for it").repeated(),
    key("symmetry", CASES, Text("CHANGE", |it, text| add(&mut it.symmetry, parsed(text))),
        "A change that cannot alter the answer: shuffle:a, reverse:a, swap:a,b, shift:a, relabel or transpose; may be repeated").repeated(),
    key("exhaustive", CASES, Switch(|it| it.exhaustive = true),
        "Every input within --size and --set (for maze, size 3 by default)"),
    key("without", CASES, Text("SOURCE", |it, text| text.split(',').try_for_each(|word| add(&mut it.without, parsed(word)))),
        "Leave a source of cases out of a timed search; may be repeated").repeated(),
    key("expect", CASES, Text("VERDICT", |it, text| set(&mut it.expect, parsed(text))),
        "Search for this verdict, and pass over others: wrong-answer, runtime-error, time-limit, memory-limit or output-limit"),
    key("shard", CASES, Text("I/N", |it, text| set(&mut it.shard, parsed(text))),
        "Only the cases whose number is I-1 modulo N; needs --seed or --exhaustive"),
    key("jobs", RUNNING, Text("N", |it, text| set(&mut it.jobs, jobs(text))),
        "How many cases run at once [default: all cores]").short('j'),
    key("time-limit", RUNNING, Text("TIME", |it, text| set(&mut it.time_limit, time_limit(text))),
        "CPU time for one run of a solution; the reference gets five times as much [default: 2s]"),
    key("memory-limit", RUNNING, Text("SIZE", |it, text| set(&mut it.memory_limit, memory_limit(text))),
        "Memory for one run of a solution [default: 1G]"),
    key("output-limit", RUNNING, Text("SIZE", |it, text| set(&mut it.output_limit, parsed(text))),
        "Output of one run of a solution [default: 64M]"),
    key("cold", RUNNING, Switch(|it| it.cold = true),
        "Start a fresh process for every run, as a judge does, and use no remembered result; much slower"),
    key("no-shrink", RESULTS, Switch(|it| it.no_shrink = true),
        "Report the failing case as it was found"),
    key("corpus", RESULTS, File("DIR", |it, path| it.corpus = Some(path)),
        "Where cases are kept [default: corpus, beside the disprove.toml or format file]"),
    key("no-corpus", RESULTS, Switch(|it| it.no_corpus = true),
        "Neither read nor write stored cases"),
    key("name", RESULTS, Text("NAME", |it, text| set(&mut it.name, folder_name(text))),
        "The problem's folder in the corpus"),
    key("json", RESULTS, Switch(|it| it.json = true),
        "Print one JSON object and nothing else"),
    key("junit", RESULTS, File("FILE", |it, path| it.junit = Some(path)),
        "Also write a JUnit XML report"),
    key("no-exhaustive", UNDOING, Switch(|it| it.no_exhaustive = true),
        "Search as usual").undoing("exhaustive"),
    key("no-cold", UNDOING, Switch(|it| it.no_cold = true),
        "Do not start a fresh process for every run").undoing("cold"),
    key("shrink", UNDOING, Switch(|it| it.shrink = true),
        "Shrink the failing case").undoing("no-shrink"),
    key("infer", UNDOING, Switch(|it| it.infer = true),
        "Guess a format where there is none").undoing("no-infer"),
    key("no-json", UNDOING, Switch(|it| it.no_json = true),
        "Print the report for a person").undoing("json"),
];

const fn key(name: &'static str, heading: &'static str, takes: Takes, help: &'static str) -> Key {
    Key { name, short: None, heading, takes, help, is_repeated: false, undoes: None }
}

impl Key {
    const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    const fn repeated(self) -> Self {
        Self { is_repeated: true, ..self }
    }

    const fn undoing(self, switch: &'static str) -> Self {
        Self { undoes: Some(switch), ..self }
    }
}

fn set<T>(option: &mut Option<T>, value: Result<T, String>) -> Result<(), String> {
    value.map(|value| *option = Some(value))
}

fn add<T>(list: &mut Vec<T>, value: Result<T, String>) -> Result<(), String> {
    value.map(|value| list.push(value))
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn jobs(text: &str) -> Result<u16, String> {
    text.parse().ok().filter(|jobs| (1..=512).contains(jobs)).ok_or(format!("{text} is not in 1..=512"))
}

fn flags(text: &str) -> Result<Vec<String>, String> {
    shlex::split(text).ok_or("a quote is not closed".into())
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

fn folder_name(text: &str) -> Result<String, String> {
    if Path::new(text).file_name().is_some_and(|name| name == text) {
        Ok(text.into())
    } else {
        Err("a name is one folder's, with no `/`".into())
    }
}
