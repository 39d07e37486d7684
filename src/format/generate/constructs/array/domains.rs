//! What the elements of a row may be.

use crate::format::values::Domain;

/// What the elements of one row may be: one domain for all, or one each.
pub struct Domains(pub Vec<Domain>);

impl Domains {
    pub fn at(&self, position: usize) -> &Domain {
        &self.0[position.min(self.0.len() - 1)]
    }

    pub fn shared(&self) -> Option<&Domain> {
        self.0.first().filter(|_| self.0.len() == 1)
    }
}
