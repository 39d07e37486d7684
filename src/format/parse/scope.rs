//! The names that a format declares, and what each is used for.

use super::terms::Type;
use crate::format::ast::Kind;
use crate::format::expr::{Expr, Measure, Purpose, Var, VarId};

#[derive(Default)]
pub struct Scope {
    pub vars: Vec<Var>,
    /// One for each of `vars`.
    pub declared: Vec<Declared>,
    /// The variables that can be named here.
    pub visible: Vec<VarId>,
    /// The variables used, and the first one declared, since the last step was made.
    pub uses: Vec<VarId>,
    pub first_var: VarId,
}

/// What the parser knows of a variable beyond its `Var`.
#[derive(Clone)]
pub struct Declared {
    pub ty: Type,
    /// 0 for a value, 1 for a string or an array, 2 for a table.
    pub dimensions: usize,
    pub is_grid: bool,
    /// What it or each of its elements may be, where a kind says so.
    pub kind: Option<Kind>,
    /// The variables that it cannot be below.
    pub floor: Vec<VarId>,
}

impl Declared {
    pub fn new(ty: Type, dimensions: usize) -> Self {
        Self { ty, dimensions, is_grid: false, kind: None, floor: Vec::new() }
    }
}

impl Scope {
    pub fn find(&self, name: &str) -> Option<VarId> {
        self.visible.iter().copied().rfind(|var| self.vars[var.0].name == name)
    }

    pub fn mention(&mut self, var: VarId) {
        self.vars[var.0].usage.mentioned = true;
        self.uses.push(var);
    }

    pub fn measured(&mut self, var: VarId, measure: Measure) -> Expr {
        let measures = &mut self.vars[var.0].usage.measures;
        let position = measures.iter().position(|known| *known == measure).unwrap_or_else(|| {
            measures.push(measure);
            measures.len() - 1
        });
        Expr::Measured(var, position)
    }

    pub fn give_purpose(&mut self, mut pending: Vec<VarId>, purpose: Purpose) {
        // A variable in the lower bound of a size must stay small too.
        while let Some(var) = pending.pop() {
            if self.vars[var.0].purpose < purpose {
                self.vars[var.0].purpose = purpose;
                pending.extend(&self.declared[var.0].floor);
                let mut above = self.vars[var.0].range.ceiling.filter(|_| purpose != Purpose::TestCount);
                while let Some(bound) = above.filter(|bound| !self.vars[bound.0].usage.bounds_size) {
                    self.vars[bound.0].usage.bounds_size = true;
                    above = self.vars[bound.0].range.ceiling;
                }
            }
        }
    }
}
