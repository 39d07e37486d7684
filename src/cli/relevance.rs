//! Which options mean something to which command.
//!
//! Every command takes them all, so that one command line can be edited into another. The rest
//! are left out of its help, and get a warning.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command, CommandFactory, Id};

use super::arguments::Cli;
use crate::problem::Options;

const LIMITS: &[&str] = &["time_limit", "memory_limit", "output_limit"];
const SOLUTIONS: &[&str] = &["solution", "sanitize", "compile_flags"];
const JUDGING: &[&str] = &["validator", "checker", "interactor", "cold", "jobs"];
/// Where there is no format, `-g` names the corpus's folder, or else the solution and its samples do.
const STORE: &[&str] = &["corpus", "name", "generator", "samples"];
const SAMPLES: &[&str] = &["samples", "no_samples", "no_infer"];
const REPORTS: &[&str] = &["json", "junit", "expect"];
const CASES: &[&str] = &["generator", "seed", "cases", "case", "size", "set", "exhaustive", "shard"];

fn is_relevant(command: &str, option: &str) -> bool {
    // A switch and the one that undoes it go together.
    let option = match option {
        "no_sanitize" | "no_exhaustive" | "no_cold" | "no_json" => &option["no_".len()..],
        "shrink" => "no_shrink",
        "infer" => "no_infer",
        _ => option,
    };
    let groups: &[&[&str]] = match command {
        "run" => return true,
        "list" | "export" | "show" if option == "include" => return false,
        _ if option == "include" => return true,
        "shrink" | "solve" | "add" | "check" | "regen" | "test" if option == "io" => return true,
        "test" => &[SOLUTIONS, LIMITS, JUDGING, SAMPLES, REPORTS],
        "infer" => &[LIMITS, &["solution", "generator", "samples", "cold"]],
        "shrink" => &[
            SOLUTIONS,
            LIMITS,
            JUDGING,
            SAMPLES,
            REPORTS,
            &["reference", "no_shrink", "corpus", "no_corpus", "name"],
        ],
        "gen" => &[CASES, SAMPLES, LIMITS, &["validator", "cold", "jobs"]],
        "solve" => &[SOLUTIONS, LIMITS, &["interactor"]],
        "validate" => &[LIMITS, &["validator"]],
        "add" => &[STORE, LIMITS, &["reference", "validator", "interactor", "cold"]],
        "check" => &[SOLUTIONS, LIMITS, JUDGING, STORE, REPORTS],
        "regen" => &[LIMITS, JUDGING, STORE, &["reference"]],
        "list" => &[STORE, &["solution"]],
        "export" => &[STORE, &["solution", "reference", "time_limit", "jobs"]],
        _ => &[],
    };
    groups.iter().any(|group| group.contains(&option))
}

/// The command line, with each command's help showing only its own options.
pub fn command() -> Command {
    fn trim(command: Command, shared: &[Id]) -> Command {
        let name = command.get_name().to_owned();
        let is_foreign = |id: &Id| shared.contains(id) && !is_relevant(&name, id.as_str());
        let command = command.mut_args(|arg| if is_foreign(arg.get_id()) { arg.hide(true) } else { arg });
        command.mut_subcommands(|inner| trim(inner, shared))
    }
    trim(
        Cli::command(),
        &Options::parser().get_arguments().map(|arg| arg.get_id().clone()).collect::<Vec<_>>(),
    )
}

/// The options on the command line.
#[derive(Default)]
pub struct Given {
    command: String,
    options: Vec<GivenOption>,
}

struct GivenOption {
    id: String,
    /// As it is typed: `-s`, `--seed`.
    flag: String,
    /// Empty for a switch.
    values: Vec<String>,
}

impl Given {
    pub fn new(mut matches: &ArgMatches) -> Self {
        let mut command = "";
        while let Some((name, inner)) = matches.subcommand() {
            (command, matches) = (name, inner);
        }
        let shared = Options::parser();
        let is_typed = |id: &Id| {
            matches.ids().any(|own| own == id)
                && matches.value_source(id.as_str()) == Some(ValueSource::CommandLine)
        };
        let options = shared.get_arguments().filter(|arg| is_typed(arg.get_id())).map(|arg| {
            let raw = matches.get_raw(arg.get_id().as_str()).filter(|_| arg.get_action().takes_values());
            GivenOption {
                id: arg.get_id().to_string(),
                flag: arg.get_short().map_or_else(
                    || format!("--{}", arg.get_long().unwrap_or_default()),
                    |short| format!("-{short}"),
                ),
                values: raw.into_iter().flatten().map(|value| value.to_string_lossy().into()).collect(),
            }
        });
        Self { command: command.into(), options: options.collect() }
    }

    /// Adds the reference and the generator that were given by position, as if they had their flags.
    pub fn add_programs(&mut self, options: &Options) {
        for (id, flag, program) in
            [("generator", "-g", &options.generator), ("reference", "-r", &options.reference)]
        {
            if let Some(program) =
                program.as_ref().filter(|_| self.options.iter().all(|option| option.id != id))
            {
                self.options.insert(
                    0,
                    GivenOption { id: id.into(), flag: flag.into(), values: vec![program.text.clone()] },
                );
            }
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.options.iter().any(|option| option.id == id)
    }

    pub fn is_for(&self, command: &str) -> bool {
        self.command == command
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let idle = self.options.iter().filter(|option| !is_relevant(&self.command, &option.id));
        idle.map(|option| format!("{} has no effect on `{}`", option.flag, self.command))
    }

    /// The words that give `command` the same options, but for those `left_out`.
    pub fn words_for(&self, command: &str, left_out: &[&str]) -> Vec<String> {
        let kept = self.options.iter().filter(|option| {
            !left_out.contains(&option.id.as_str())
                && is_relevant(command, &option.id)
                && is_relevant(&self.command, &option.id)
        });
        let words = |option: &GivenOption| match &option.values[..] {
            [] => vec![option.flag.clone()],
            values => values.iter().flat_map(|value| with_value(&option.flag, value)).collect(),
        };
        kept.flat_map(words).collect()
    }
}

pub fn with_value(flag: &str, value: &str) -> Vec<String> {
    if value.starts_with('-') { vec![format!("{flag}={value}")] } else { vec![flag.into(), value.into()] }
}
