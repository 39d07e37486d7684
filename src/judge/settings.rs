//! How the programs are to be run on one batch.

use std::time::Duration;

use crate::exec::{Cancel, Conditions};
use crate::model::Limits;
use crate::sys::interrupt;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// Those of a solution.
    pub limits: Limits,
    pub reference_limits: Limits,
    pub tool_limits: Limits,
    /// The reference is stopped after this long, since the search ends then.
    pub time_left: Duration,
    /// Whether every run must be a fresh process, as on a judge. That is slower, and surer.
    pub plain: bool,
    /// Whether a solution is to see many hash seeds within few runs, however long that takes.
    pub varies_hash_seed: bool,
    pub cancel: Option<&'a Cancel>,
    /// Says whether the time for the search is up.
    pub is_late: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Settings<'a> {
    pub fn fast(limits: Limits) -> Self {
        Self {
            limits,
            reference_limits: limits.for_reference(),
            tool_limits: limits.for_tools(),
            time_left: Duration::MAX,
            plain: false,
            varies_hash_seed: false,
            cancel: None,
            is_late: &|| false,
        }
    }

    pub fn plain(limits: Limits) -> Self {
        Self { plain: true, ..Self::fast(limits) }
    }

    /// Changes the time of solutions only.
    pub fn with_time_limit(self, cpu: Duration) -> Self {
        Self { limits: Limits { cpu, ..self.limits }, ..self }
    }

    pub fn with_reference_time(self, cpu: Duration) -> Self {
        Self { reference_limits: Limits { cpu, ..self.reference_limits }, ..self }
    }

    /// For work in our own process, which nothing else can stop.
    pub fn should_stop(&self) -> bool {
        interrupt::received().is_some() || self.cancel.is_some_and(Cancel::is_cancelled) || (self.is_late)()
    }

    pub fn for_solution(self) -> Conditions<'a> {
        Conditions {
            limits: self.limits,
            plain: self.plain,
            varies_hash_seed: self.varies_hash_seed,
            cancel: self.cancel,
            partner: None,
        }
    }

    pub fn for_reference(self) -> Conditions<'a> {
        self.for_trusted(Limits {
            cpu: self.reference_limits.cpu.min(self.time_left),
            ..self.reference_limits
        })
    }

    /// For a generator, a validator, a checker or an interactor. No deadline cuts these short, or one that
    /// hangs would go unnoticed.
    pub fn for_tool(self) -> Conditions<'a> {
        self.for_trusted(self.tool_limits)
    }

    fn for_trusted(self, limits: Limits) -> Conditions<'a> {
        Conditions { limits, varies_hash_seed: false, ..self.for_solution() }
    }
}
