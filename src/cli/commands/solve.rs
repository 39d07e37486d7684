//! `solve`: prints one solution's answer to one input, or its dialogue with the interactor.

use super::{build, load};
use crate::cli::arguments::Input;
use crate::cli::given::Given;
use crate::judge::{Answer, AnswerFrom, Attempt, Role, Settings};
use crate::model::{Error, Exit};
use crate::problem::Programs;
use crate::report::terminal;
use crate::text::printable;

pub fn solve(Input { problem, file }: &Input, given: &Given) -> Result<Exit, Error> {
    if problem.options.solution.len() > 1 {
        return Err(Error::Usage("`solve` takes one solution".into()));
    }
    let problem = load(Some(&problem.problem), &problem.options)?;
    given.refuse_idle(std::slice::from_ref(&problem))?;
    let problem = problem.with_programs(problem.solutions.iter().take(1).cloned().collect(), None);
    let case = problem.read_input(file.as_deref())?;
    let Programs { mut judge, broken, .. } = build(&problem, &[Role::Solution])?;
    if let Some((_, error)) = broken.first() {
        terminal::complain(error);
        return Ok(error.exit());
    }
    let (unchecked, plain) = (AnswerFrom::Known(Answer::Unchecked), Settings::plain(judge.limits));
    match judge.judge_one(&case.input, &unchecked, &[0], plain)?.attempts.swap_remove(0).1 {
        Attempt::Passed(run) => {
            terminal::emit(&run.transcript().unwrap_or(run.stdout)).map(|()| Exit::NothingFound)
        }
        Attempt::Failed(failure) => {
            failure.transcript.as_deref().map(terminal::emit).transpose()?;
            let headline =
                format!("{} in {}: {}", failure.verdict.words(), judge.solutions[0].name, failure.detail);
            terminal::remark(&printable(
                &[vec![headline], failure.run.stderr_excerpt()].concat().join("\n  "),
            ));
            Ok(Exit::Failed)
        }
    }
}
