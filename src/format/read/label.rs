//! The names of values in error messages.

use std::fmt;

use crate::format::ast::VarId;

/// How a message names a value: `n`, `a[3]` or `a[3][1]`.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub var: VarId,
    pub name: &'a str,
    pub indexes: [Option<i128>; 2],
}

impl Label<'_> {
    pub fn at(self, index: i128) -> Self {
        Self { indexes: [self.indexes[1], Some(index)], ..self }
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.indexes.iter().flatten().try_for_each(|index| write!(f, "[{index}]"))
    }
}
