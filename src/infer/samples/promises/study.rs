//! What every search for a promise is given.

use crate::infer::outline::{Domain, Evidence, Expr, Trait, Value};
use crate::infer::samples::layout::Var;
use crate::infer::samples::survey::{Kind, Survey};

/// How much a guess promises. Promises that cannot be generated together are given up from the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Ranges,
    Relations,
    Order,
    Conditions,
}

pub struct Study<'a> {
    pub survey: &'a Survey<'a>,
    pub detail: Detail,
    pub names: &'a [String],
    /// The count of independent tests.
    pub tests: Option<Var>,
}

impl Study<'_> {
    pub fn name(&self, var: Var) -> Expr {
        Expr::name(&self.names[var])
    }

    /// A single value, with what was seen of it and the traits that always held.
    pub fn value(&self, var: Var, domain: Domain, traits: impl IntoIterator<Item = Trait>) -> Value {
        let series = self.survey.series(var);
        Value {
            seen: (self.survey.kinds[var] != Kind::Real).then_some((series.least, series.most)),
            promises: traits.into_iter().map(|what| what.because(Evidence::Always)).collect(),
            ..Value::new(&self.names[var], domain)
        }
    }
}
