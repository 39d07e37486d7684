//! `infer`: prints a guess of the format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build;
use crate::cli::packages;
use crate::infer::{Evidence, Guess, Guesser};
use crate::judge::Role;
use crate::model::{Error, Exit};
use crate::problem::{self, Options, package};
use crate::report::terminal;

pub fn infer(paths: &[PathBuf], options: &Options) -> Result<Exit, Error> {
    let guess = match (paths, &options.generator) {
        ([], _) => of_problem(options)?,
        ([folder], None) if package::is_package(folder) => of_package(folder, options)?,
        (_, None) => {
            let guesser = Guesser::default();
            guesser.learn(problem::read_inputs(paths)?, Evidence::Samples);
            guesser.guess()
        }
        (_, Some(_)) => return Err(Error::Usage("give either inputs or a generator, not both".into())),
    };
    if guess.format.is_none() {
        terminal::warn("the layout of the input could not be told, so this guess is only a start");
    }
    terminal::emit(guess.text.as_bytes()).map(|()| Exit::NothingFound)
}

fn of_package(folder: &Path, options: &Options) -> Result<Arc<Guess>, Error> {
    let (mut problem, guesser) = (package::load(folder, options.clone())?, Arc::new(Guesser::default()));
    problem.warnings.iter().for_each(|warning| terminal::warn(warning));
    (problem.format, problem.guesser) = (None, Some(Arc::clone(&guesser)));
    let _shown = packages::show_guessing(&problem);
    problem.learn_from_tests().map(|()| guesser.guess())
}

fn of_problem(options: &Options) -> Result<Arc<Guess>, Error> {
    let mut options = options.clone();
    // An editor keeps samples under the name of a source.
    if options.solution.is_empty() && options.generator.is_none() && options.samples.is_none() {
        let sources: Vec<_> =
            problem::sources_with_samples().iter().map(|it| it.display().to_string()).collect();
        if let [first, _, ..] = &sources[..] {
            return Err(Error::Usage(format!(
                "several sources here have samples: name one, as in `disprove infer {first}`"
            )));
        }
        options.solution.extend(sources.into_iter().map(Into::into));
    }
    let mut problem = problem::load(None, &options)?;
    problem.warnings.iter().for_each(|warning| terminal::warn(warning));
    let guesser = Arc::new(Guesser::default());
    guesser.learn(problem.samples.inputs(), Evidence::Samples);
    (problem.format, problem.guesser) = (None, Some(Arc::clone(&guesser)));
    match build(&problem, &[Role::Generator])?.generator {
        Some(generator) => problem.learn_from(&generator)?,
        None if problem.samples.all.is_empty() => {
            return Err(Error::Usage(format!("there is nothing to guess from: {}", problem::SAMPLES_HINT)));
        }
        None => {}
    }
    Ok(guesser.guess())
}
