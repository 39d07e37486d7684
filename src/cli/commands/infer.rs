//! `infer`: prints the format that a statement, samples or a generator give.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build;
use crate::cli::packages;
use crate::infer::{Guess, Guesser, Source};
use crate::judge::Role;
use crate::model::{Error, Exit};
use crate::problem::{self, Options, package};
use crate::report::terminal;
use crate::text::counted;

pub fn infer(paths: &[PathBuf], options: &Options) -> Result<Exit, Error> {
    if let Some(path) = paths.iter().find(|path| problem::is_format_file(path)) {
        let path = path.display();
        return Err(Error::Usage(format!(
            "{path} is a format already; `disprove gen {path}` prints a case of it"
        )));
    }
    let mut options = Options { no_infer: false, infer: true, ..options.clone() };
    problem::keep_piped_statement(&mut options)?;
    let guess = match (paths, &options.generator) {
        ([], _) => of_problem(options)?,
        ([folder], None) if package::is_package(folder) => of_package(folder, options)?,
        ([path], None) if options.statement.is_none() && problem::is_statement_file(path) => {
            of_problem(Options { statement: Some(path.clone()), ..options })?
        }
        (_, None) => {
            let guesser = Guesser::default();
            guesser.learn(problem::read_inputs(paths)?, Source::Samples);
            guesser.state(problem::stated_pages(options.statement.as_deref(), &options.limits, None)?);
            guesser.guess()
        }
        (_, Some(_)) => return Err(Error::Usage("give either inputs or a generator, not both".into())),
    };
    if guess.format.is_none() {
        terminal::warn("the layout of the input could not be told, so this guess is only a start");
    } else if !guess.unread.is_empty() {
        let sentences = counted(guess.unread.len() as u64, "sentence");
        terminal::warn(&format!("{sentences} could not be read; see the comments of the format"));
    }
    terminal::emit(guess.text.as_bytes()).map(|()| Exit::NothingFound)
}

fn of_package(folder: &Path, options: Options) -> Result<Arc<Guess>, Error> {
    let (problem, guesser) = (package::load(folder, options)?, Arc::new(Guesser::default()));
    problem.warnings.iter().for_each(|warning| terminal::warn(warning));
    let problem = problem.guessed_anew(Arc::clone(&guesser));
    let _shown = packages::show_guessing(&problem);
    problem.learn_from_tests().map(|()| guesser.guess())
}

fn of_problem(mut options: Options) -> Result<Arc<Guess>, Error> {
    // An editor keeps samples under the name of a source.
    let names_evidence =
        options.generator.is_some() || options.samples.is_some() || options.statement.is_some();
    if options.solution.is_empty() && !names_evidence {
        let sources: Vec<_> =
            problem::sources_with_samples().iter().map(|it| it.display().to_string()).collect();
        if let [first, _, ..] = &sources[..] {
            return Err(Error::Usage(format!(
                "several sources here have samples: name one, as in `disprove infer {first}`"
            )));
        }
        options.solution.extend(sources.into_iter().map(Into::into));
    }
    let problem = problem::load_without_format(&options)?;
    problem.notes.iter().for_each(|note| terminal::note(note));
    problem.warnings.iter().for_each(|warning| terminal::warn(warning));
    let generator = build(&problem, &[Role::Generator])?.generator;
    generator.map(|generator| problem.learn_from(&generator)).transpose()?;
    let nothing = || Error::Usage(format!("there is nothing to guess from: {}", problem::SAMPLES_HINT));
    problem.guesser().map(|guesser| guesser.guess()).ok_or_else(nothing)
}
