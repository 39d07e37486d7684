//! Hands the table of options to the parser of the command line.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};

use crate::problem::{KEYS, Key, Options, Takes};

fn argument(key: &Key) -> Arg {
    let arg = Arg::new(key.name).long(key.name).short(key.short).help(key.help).help_heading(key.heading);
    let arg = arg.action(if key.is_repeated { ArgAction::Append } else { ArgAction::Set });
    let arg = match key.takes {
        Takes::Switch(_) => arg.action(ArgAction::SetTrue).overrides_with_all(key.undoes),
        Takes::Path(name, _) => {
            let hint = if name == "DIR" { ValueHint::DirPath } else { ValueHint::FilePath };
            arg.value_name(name).value_hint(hint).value_parser(value_parser!(PathBuf))
        }
        Takes::Text(name, set) => {
            let checked = move |text: &str| set(&mut Options::default(), text).map(|()| text.to_owned());
            let hint =
                if matches!(name, "PROGRAM" | "INTERACTOR") { ValueHint::FilePath } else { ValueHint::Other };
            arg.value_name(name)
                .value_hint(hint)
                .value_parser(checked)
                .allow_hyphen_values(matches!(name, "FLAGS" | "PHRASES"))
        }
    };
    match key.name {
        "case" => arg.conflicts_with_all(["cases", "shard"]),
        "no-cold" => arg.alias("warm"),
        _ => arg,
    }
}

impl Args for Options {
    fn augment_args(command: Command) -> Command {
        command.args(KEYS.iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Options {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = Self::default();
        options.update_from_arg_matches(matches).map(|()| options)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for key in KEYS {
            match key.takes {
                Takes::Switch(set) if matches.get_flag(key.name) => set(self),
                Takes::Switch(_) => {}
                Takes::Path(_, set) => {
                    matches
                        .get_many(key.name)
                        .into_iter()
                        .flatten()
                        .cloned()
                        .for_each(|path| set(self, path));
                }
                Takes::Text(_, set) => {
                    for text in matches.get_many::<String>(key.name).into_iter().flatten() {
                        set(self, text)
                            .map_err(|why| clap::Error::raw(clap::error::ErrorKind::InvalidValue, why))?;
                    }
                }
            }
        }
        Ok(())
    }
}
