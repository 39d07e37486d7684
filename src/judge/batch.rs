//! The evaluations of a batch, as one program after another adds to them.
//!
//! A program may stop partway through a batch, or fail on one of its inputs. The batch is then cut
//! there. So what is left is always complete, and is the same for a batch of any length.

use super::{Answer, AnswerFrom, Evaluation, Task};
use crate::exec::Call;
use crate::model::{Error, Run};

pub struct Batch<'a> {
    tasks: &'a [Task<'a>],
    evaluations: Vec<Evaluation>,
    /// The error that ended the batch, at the first task that has no evaluation.
    error: Option<Error>,
}

/// The tasks that one program is to run on.
pub struct Selection<'a> {
    positions: Vec<usize>,
    pub calls: Vec<Call<'a>>,
}

impl<'a> Batch<'a> {
    pub fn new(tasks: &'a [Task<'a>]) -> Self {
        let start = |task: &Task| match task.answer_from {
            AnswerFrom::Known(answer) => Evaluation::new(answer.clone()),
            AnswerFrom::Reference | AnswerFrom::ReferenceIfAble => Evaluation::new(Answer::CheckerAlone),
        };
        Self { tasks, evaluations: tasks.iter().map(start).collect(), error: None }
    }

    /// Leaves out the inputs that a validator has refused.
    pub fn select(&self, is_wanted: impl Fn(&Task) -> bool) -> Selection<'a> {
        self.select_by(|task, _| is_wanted(task))
    }

    /// The same, by what is known of each task so far.
    pub fn select_by(&self, is_wanted: impl Fn(&Task, &Evaluation) -> bool) -> Selection<'a> {
        let is_selected = |&at: &usize| {
            self.evaluations[at].refusal.is_none() && is_wanted(&self.tasks[at], &self.evaluations[at])
        };
        let positions: Vec<usize> = (0..self.evaluations.len()).filter(is_selected).collect();
        let calls = positions.iter().map(|&at| Call { input: self.tasks[at].input, args: &[] }).collect();
        Selection { positions, calls }
    }

    /// What is known so far of the answer to each selected task.
    pub fn answers(&self, selection: &Selection) -> impl Iterator<Item = &Answer> {
        selection.positions.iter().map(|&at| &self.evaluations[at].answer)
    }

    /// Adds each run to its evaluation, by `add`.
    pub fn record(
        &mut self,
        selection: Selection,
        runs: Result<Vec<Run>, Error>,
        mut add: impl FnMut(&Task, &mut Evaluation, Run) -> Result<(), Error>,
    ) {
        let (mut runs, mut error) = match runs {
            Ok(runs) => (runs.into_iter(), None),
            Err(error) => (Vec::new().into_iter(), Some(error)),
        };
        for at in selection.positions {
            let Some(evaluation) = self.evaluations.get_mut(at) else { return };
            match runs.next().map(|run| add(&self.tasks[at], evaluation, run)) {
                Some(Ok(())) => continue,
                Some(Err(failed)) => error = Some(failed),
                None => {}
            }
            self.evaluations.truncate(at);
            self.error = error;
            return;
        }
    }

    pub fn finish(self) -> Vec<Result<Evaluation, Error>> {
        self.evaluations.into_iter().map(Ok).chain(self.error.map(Err)).collect()
    }
}
