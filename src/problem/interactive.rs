//! What an interactor changes about a problem.

use super::Problem;
use crate::judge::{Calling, Interactor, Protocol, Runner};
use crate::model::Error;

impl Problem {
    /// Refuses the options that cannot go with an interactor, and drops those that it makes needless.
    pub(super) fn settle_interactor(&mut self) -> Result<(), Error> {
        let options = &mut self.options;
        let Some(interactor) = &options.interactor else { return Ok(()) };
        if options.io.is_some() {
            return Err(Error::Usage(
                "--io does not go with --interactor: a dialogue is held on standard input and output".into(),
            ));
        }
        if !self.extras.solvers.is_empty() {
            return Err(Error::Usage(format!(
                "{} is not interactive, so it takes no --interactor",
                self.name
            )));
        }
        if interactor.protocol != Some(Protocol::Testlib) && options.checker.pop().is_some() {
            self.warnings
                .push("--checker has no effect: only a testlib interactor leaves an output to check".into());
        }
        // A reference gives the checker its answers, and shows which guessed inputs are illegal.
        let has_use = !options.checker.is_empty() || (self.guesser.is_some() && options.validator.is_empty());
        if let Some(reference) = options.reference.take_if(|_| !has_use)
            && options.solution.iter().all(|solution| solution.text != reference.text)
        {
            self.warnings.push(format!(
                "the reference {} is not run, since the interactor judges alone; to test it too, give it with -s",
                reference.text
            ));
        }
        Ok(())
    }

    pub(super) fn interactor(
        &self,
        program: Runner,
        generator: Option<&Runner>,
    ) -> Result<Interactor, Error> {
        let spec =
            self.options.interactor.as_ref().ok_or_else(|| Error::Usage("there is no interactor".into()))?;
        let calling = match spec.protocol {
            Some(protocol) => Calling::Program(protocol),
            None => Calling::Function(self.script(&spec.program, generator)?),
        };
        Ok(Interactor::new(program, calling, !self.options.checker.is_empty()))
    }
}
