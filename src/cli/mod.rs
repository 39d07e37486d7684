//! The command line: arguments in, an exit code out.

mod arguments;
mod commands;
mod console;
mod given;
mod help;
mod options;
mod packages;
mod relevance;
mod reproduce;
mod run_all;
mod short_form;
mod watch;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::ExitCode;

use clap::FromArgMatches;

use self::arguments::{Cli, Command, CorpusCommand};
use self::commands::{
    audit, build, corpus, debug, doctor, export, generate, infer, init, list, listen, regen, run, show,
    shrink, solve, test, validate,
};
use self::given::Given;
use crate::model::{Error, Exit};
use crate::report::terminal;
use crate::test_set::Request;

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    crate::sys::release_large_blocks();
    crate::report::watch_for_stalls();
    let parser = help::parser();
    let words = short_form::with_command(&parser, std::env::args_os().collect());
    let matches = parser.get_matches_from(&words);
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut given = Given::new(&matches);
    if given.takes_statement_from_stdin() && std::io::stdin().is_terminal() {
        terminal::remark("Paste the statement, then press Enter and Ctrl-D.");
    }
    let taken =
        short_form::take_programs(&mut cli.command).map(|options| options.map(|it| given.add_programs(it)));
    let exit = given
        .refuse_foreign()
        .and(taken)
        .and_then(|_| dispatch(&cli.command, &given, &words))
        .unwrap_or_else(|error| {
            terminal::complain(&error);
            error.exit()
        });
    exit_code(exit).into()
}

fn exit_code(exit: Exit) -> u8 {
    match (crate::sys::interrupt::received(), exit) {
        (Some(signal), _) => 128 + signal as u8,
        (None, Exit::NothingFound) => 0,
        (None, Exit::Failed) => 1,
        (None, Exit::Invalid) => 2,
        (None, Exit::NoVerdict) => 3,
        (None, Exit::Interrupted) => 130,
    }
}

fn dispatch(command: &Command, given: &Given, words: &[OsString]) -> Result<Exit, Error> {
    match command {
        Command::Run(it) | Command::Test(it) | Command::Debug { operands: it, .. } if it.watch => {
            watch::watch(&it.problems, words)
        }
        Command::Run(it) => Ok(run::run(&it.problems, it.watched, given)),
        Command::Test(it) => Ok(test::test(&it.problems, given)),
        Command::Debug { operands, gdb } => debug::debug(&operands.problems, *gdb),
        Command::Listen { dir, port } => listen::listen(dir, *port),
        Command::Infer { paths, options } => infer::infer(paths, options),
        Command::Shrink(problems) => Ok(shrink::shrink(problems, given)),
        Command::Gen { problem, out, large, force } => {
            generate::generate(problem, out.as_deref(), *large, *force, given)
        }
        &Command::Build { ref problem, ref out, refresh, check, force } => {
            build::build(problem, Request { out: out.as_deref(), tests: None, refresh, check, force }, given)
        }
        Command::Solve(input) => solve::solve(input, given),
        Command::Validate { problem, files, strict } => validate::validate(problem, files, *strict, given),
        Command::Audit(problem) => audit::audit(problem, given),
        Command::Show(input) => show::show(input),
        Command::List => Ok(list::list()),
        Command::Corpus(CorpusCommand::List(problem)) => corpus::list(problem),
        Command::Corpus(CorpusCommand::Remove(operands)) => corpus::remove(operands),
        Command::Corpus(CorpusCommand::Add { problem, files }) => corpus::add(problem, files, given),
        Command::Corpus(CorpusCommand::Check(problems)) => Ok(corpus::check(problems, given)),
        Command::Corpus(CorpusCommand::Regen { problems, check, force }) => {
            regen::regen(problems, *check, *force, given)
        }
        Command::Corpus(CorpusCommand::Export { problem, out, layout, least, force }) => {
            export::export(problem, out, *layout, *least, *force, given)
        }
        Command::Init { dir, checker, interactor } => init::init(dir, *checker, *interactor),
        Command::Doctor => doctor::doctor(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut help::parser(), "disprove", &mut script);
            terminal::emit(&script).map(|()| Exit::NothingFound)
        }
    }
}
