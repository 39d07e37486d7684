//! One problem's session, as the terminal shows it.

use std::sync::Arc;

use crate::judge::Role;
use crate::model::{Bytes, Error, Phase, Progress, Seed};
use crate::problem::{Plan, Programs};
use crate::report::{ProgressLine, terminal};
use crate::session::{Outcome, Session, Watcher};
use crate::sys::{interrupt, unless_interrupted};

/// Shows the progress, and each failure as soon as it is shrunk.
pub struct Console<'a> {
    plan: &'a Plan,
    line: ProgressLine,
    show_failure: &'a (dyn Fn(&Outcome) + Sync),
}

impl<'a> Console<'a> {
    pub fn new(plan: &'a Plan, show_failure: &'a (dyn Fn(&Outcome) + Sync)) -> Self {
        Self { plan, line: ProgressLine::new(&plan.name), show_failure }
    }

    /// An outcome for each solution. `untested` makes that of one that could not be built.
    pub fn session(
        &self,
        roles: &[Role],
        seed: Seed,
        steps: impl FnOnce(&mut Session) -> Result<(), Error>,
        untested: impl Fn(usize, &Arc<Error>) -> Outcome,
    ) -> Result<Vec<Outcome>, Error> {
        let plan = self.plan;
        interrupt::install()?;
        unless_interrupted()?;
        self.begin(Phase::Building);
        let Programs { judge, generator, broken, warnings, built_at: clock } = Programs::build(plan, roles)?;
        let mut outcomes = Vec::new();
        if !judge.solutions.is_empty() {
            let generator = (roles.contains(&Role::Generator) && plan.can_generate())
                .then(|| plan.generator(generator, seed))
                .transpose()?;
            let mut session = Session::new(plan, judge, generator, seed, self, &clock)?;
            session.warn(warnings);
            let result = steps(&mut session);
            outcomes = session.finish(result);
        }
        broken.iter().for_each(|(position, error)| outcomes.insert(*position, untested(*position, error)));
        Ok(outcomes)
    }
}

impl Progress for Console<'_> {
    fn begin(&self, phase: Phase) {
        self.line.begin(phase);
    }

    fn advance(&self, done: u64) {
        self.line.advance(done);
    }

    fn shrunk_to(&self, size: Bytes) {
        self.line.shrunk_to(size);
    }
}

impl Watcher for Console<'_> {
    fn warn(&self, warning: &str) {
        self.line.aside(|| terminal::warn(warning));
    }

    fn found(&self, outcome: &Outcome) {
        self.line.clear();
        (self.show_failure)(outcome);
    }
}
