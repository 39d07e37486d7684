//! The options as they were typed, for refusing those with no effect and for the command that reproduces a failure.

use clap::ArgMatches;
use clap::parser::ValueSource;

use super::relevance::{is_relevant, solutions, why_idle};
use crate::model::Error;
use crate::problem::{KEYS, Key, Options, Plan, Takes};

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
        let is_typed = |key: &&Key| {
            matches.ids().any(|own| own == key.name)
                && matches.value_source(key.name) == Some(ValueSource::CommandLine)
        };
        let options = KEYS.iter().filter(is_typed).map(|key| {
            let raw = matches.get_raw(key.name).filter(|_| !matches!(key.takes, Takes::Switch(_)));
            GivenOption {
                id: key.name.into(),
                flag: key.short.map_or_else(|| format!("--{}", key.name), |short| format!("-{short}")),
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

    pub fn takes_statement_from_stdin(&self) -> bool {
        self.options
            .iter()
            .any(|option| option.id == "statement" && option.values == [crate::sys::file::STDIN])
    }

    pub fn is_for(&self, command: &str) -> bool {
        self.command == command
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let idle = self.options.iter().filter(|option| !is_relevant(&self.command, &option.id));
        idle.map(|option| format!("{} has no effect on `{}`", option.flag, self.command))
    }

    /// Refuses an option that means nothing to the command.
    pub fn refuse_foreign(&self) -> Result<(), Error> {
        self.warnings().next().map_or(Ok(()), |message| Err(Error::Usage(message + "; leave it out")))
    }

    /// Refuses an option that can have no effect on any of these problems.
    pub fn refuse_idle(&self, problems: &[Plan]) -> Result<(), Error> {
        for GivenOption { id, flag, .. } in &self.options {
            let reasons = problems.iter().map(|plan| why_idle(&self.command, id, plan, &solutions(plan)));
            if let Some([reason, ..]) = reasons.collect::<Option<Vec<_>>>().as_deref() {
                return Err(Error::Usage(format!("{flag} has no effect {reason}; leave it out")));
            }
        }
        Ok(())
    }

    /// The words that give `command` those of the options that it takes and that are wanted.
    pub fn words_for(&self, command: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let kept =
            self.options.iter().filter(|option| is_wanted(&option.id) && is_relevant(command, &option.id));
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
