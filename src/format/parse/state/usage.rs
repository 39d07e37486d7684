//! Works out, once a format is parsed, which steps change state and which blocks depend on it.

use std::collections::BTreeSet;

use crate::format::ast::{Action, Construct, Step};
use crate::format::error::Diagnostic;
use crate::format::expr::{Role, Var, VarId};
use crate::format::parse::parser::Result;

/// What some steps do with the state that was there before them.
#[derive(Default)]
pub struct StateUsage {
    changed: BTreeSet<VarId>,
    /// What they read or overwrite, so that the order of the changes matters.
    observed: BTreeSet<VarId>,
    trend: i128,
}

pub fn note_usage(steps: &mut [Step], vars: &[Var]) -> Result<StateUsage> {
    let mut all = StateUsage::default();
    for step in steps {
        let mut own = StateUsage::default();
        let mut trends = Vec::new();
        for body in step.construct.bodies_mut() {
            let inner = note_usage(body, vars)?;
            trends.push(inner.trend.signum());
            own.take_in(inner, step.first_var);
        }
        let mut used: BTreeSet<VarId> =
            step.uses.iter().copied().filter(|var| vars[var.0].is_state()).collect();
        match &mut step.construct {
            Construct::Update(update) => {
                own.changed.insert(update.var);
                own.trend = if update.is_declaration { 0 } else { update.trend() };
                match update.action {
                    Action::Add(_) | Action::AddAll(_) | Action::Increase(_) => used.remove(&update.var),
                    _ => used.insert(update.var),
                };
            }
            Construct::OneOf(one_of) => one_of.trends = trends,
            Construct::Repeat(repeat) => {
                // A name for an expression is the same in every repetition.
                repeat.depends_on_state = own.observed.iter().any(|var| vars[var.0].role != Role::Named);
                if let Some(var) = own.changed.intersection(&own.observed).next().filter(|_| repeat.sorted) {
                    let message = format!(
                        "sorted repetitions cannot both change `{}` and depend on it",
                        vars[var.0].name
                    );
                    return Err(Diagnostic::new(step.span.clone(), message)
                        .hint("keep the order with a `var` instead: `x: last..1e9, last = x`"));
                }
            }
            _ => {}
        }
        own.observed.extend(used);
        step.changes = own.changed.iter().copied().collect();
        all.take_in(own, VarId(usize::MAX));
    }
    Ok(all)
}

impl StateUsage {
    /// Adds what `inner` does with the variables before `first_inside`.
    fn take_in(&mut self, inner: Self, first_inside: VarId) {
        self.changed.extend(inner.changed.range(..first_inside));
        self.observed.extend(inner.observed.range(..first_inside));
        self.trend += inner.trend;
    }
}
