//! What the parser knows of the names that are not in the input, and what they mean in expressions.

use std::collections::BTreeMap;

use super::sorts::{Sort, Sorts, wrong_width};
use crate::format::ast::Role;
use crate::format::expr::{Operand, Place};
use crate::format::limits;
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::cursor::leading_name;
use crate::format::syntax::terms::{Term, apply};

#[derive(Default)]
pub struct Names {
    /// What earlier passes and this one have learnt.
    pub learnt: Sorts,
    /// What to take a variable for, if it is only ever given quoted text.
    pub fallbacks: Sorts,
    pub declarations: BTreeMap<VarId, Declaration>,
    pub aliases: BTreeMap<VarId, Alias>,
    /// The kind of each value of the input.
    pub kinds: BTreeMap<VarId, Kind>,
    /// The dimensions of each array.
    pub extents: BTreeMap<VarId, Vec<Extent>>,
    /// The place of the latest `in` that has no bounds, and how many names have shared it.
    pub clause: (usize, usize),
}

pub struct Declaration {
    pub span: Span,
    /// What it holds, if that was known when it was declared.
    pub sorts: Option<Vec<Sort>>,
}

/// A `let` whose expression can stand in its place, since no update can change its value.
#[derive(Clone)]
pub struct Alias {
    pub term: Term,
    pub uses: Vec<VarId>,
    pub operators: usize,
}

impl Names {
    /// What the next pass should start from, or `None` if this one knew all there is to know.
    pub fn next_pass(&self, before: &Sorts) -> Option<Sorts> {
        let mut next = self.learnt.clone();
        if next == *before {
            next.0 = self.fallbacks.0.clone().into_iter().chain(next.0).collect();
        }
        (next != *before).then_some(next)
    }
}

impl Parser<'_> {
    /// Refuses a collection that never gets a member.
    pub fn check_collections(&self) -> Result<()> {
        let Some((var, declaration)) =
            self.state.declarations.iter().find(|(_, known)| known.sorts.is_none())
        else {
            return Ok(());
        };
        let name = &self.vars[var.0].name;
        Err(Diagnostic::new(
            declaration.span.clone(),
            format!("nothing from the input is ever put in `{name}`"),
        )
        .hint(format!(
            "write `add x to {name}` after a value, or fill it from an array with `set {name} = a`"
        )))
    }

    /// What a name that is not in the input stands for in an expression.
    pub fn state_term(&mut self, var: VarId, start: usize) -> Result<Option<Term>> {
        if let Some(alias) = self.state.aliases.get(&var).cloned() {
            self.operators += alias.operators;
            self.at_most(self.operators, limits::OPERATORS, "operators in one expression")?;
            // The name itself stays the last thing used.
            self.uses.pop();
            for used in alias.uses.into_iter().chain([var]) {
                self.mention(used);
                self.vars[used.0].is_operand = true;
            }
            return Ok(Some(alias.term));
        }
        let (name, declared) = (&self.vars[var.0].name, &self.declared[var.0]);
        match self.vars[var.0].role {
            Role::Input => Ok(None),
            Role::Set | Role::Multiset => {
                Err(Diagnostic::new(self.since(start), format!("`{name}` is a collection"))
                    .hint(format!("use `len({name})`, `min({name})`, `max({name})` or `x in {name}`")))
            }
            _ if declared.dimensions > 0 => Ok(Some(Term::Many(Place { var, row: None }, declared.ty, 1))),
            _ => Ok(Some(Term::Value(Expr::Running(var), declared.ty))),
        }
    }

    /// Parses the argument of `len`, `min` or `max`, if it is a collection or is not known yet.
    pub fn collection_call(&mut self, function: &str) -> Result<Option<Term>> {
        let (start, name) = (self.here(), leading_name(self.rest()));
        let is_alone = self.rest()[name.len()..].trim_start().starts_with(')');
        let Some(var) = self.find(name).filter(|_| is_alone) else { return Ok(None) };
        if !self.vars[var.0].is_collection() && self.declared[var.0].ty != Type::Unknown {
            return Ok(None);
        }
        self.eat(name);
        self.mention(var);
        let extreme = Expr::Extreme(var, function == "max");
        Ok(Some(match (function, self.sorts_in(var).as_deref()) {
            ("len", _) => Term::Value(Expr::Running(var), Type::INTEGER),
            (_, None) => Term::Value(extreme, Type::Unknown),
            ("min" | "max", Some([Sort { ty, is_sequence: false, .. }])) => {
                self.vars[var.0].is_ordered = true;
                Term::Value(extreme, *ty)
            }
            _ => {
                return Err(Diagnostic::new(
                    self.since(start),
                    format!("`{function}` does not take this collection"),
                )
                .hint("`len` takes any, and `min` and `max` one of single values; keep a total in a `var`"));
            }
        }))
    }

    /// Passes `in` or `not in`, and returns which.
    pub fn in_or_not_in(&mut self) -> Option<bool> {
        let outer = self.cursor.clone();
        let is_in = !self.eat_word("not");
        if self.eat_word("in") {
            return Some(is_in);
        }
        self.cursor = outer;
        None
    }

    /// Parses the name of a collection, an array or a string whose members are asked for.
    pub fn source(&mut self) -> Result<VarId> {
        let start = self.here();
        let name =
            self.name().map_err(|error| error.hint("`in` takes a set or an array; a range needs no `in`"))?;
        if self.find(name).is_none() && !self.vars.iter().any(|var| var.name == name) {
            let error = self.look_up(name, self.since(start)).err();
            return Err(error.map_or_else(
                || self.expected("a set"),
                |error| match &error.hint {
                    Some(hint) if hint.starts_with("did you") => error,
                    _ => error.hint(format!("declare it first, with `set {name}`")),
                },
            ));
        }
        let var = self.look_up(name, self.since(start))?;
        if !self.vars[var.0].is_collection() {
            if self.declared[var.0].dimensions == 0 || self.vars[var.0].role != Role::Input {
                return Err(Diagnostic::new(
                    self.since(start),
                    format!("`{name}` is neither a set nor an array"),
                ));
            }
            self.vars[var.0].is_searched = true;
        }
        Ok(var)
    }

    /// The sorts of the values of a member, if they are known yet.
    pub fn sorts_in(&self, source: VarId) -> Option<Vec<Sort>> {
        if let Some(declaration) = self.state.declarations.get(&source) {
            return declaration.sorts.clone();
        }
        let Declared { ty, dimensions, .. } = self.declared[source.0];
        let is_sequence = self.vars[source.0].is_text && dimensions == 2;
        (ty != Type::Unknown)
            .then(|| vec![Sort { ty, is_sequence, symbols: self.symbols_of(Some(source), ty) }])
    }

    /// Terms as the values of a member of `source`.
    pub fn member_of(&mut self, source: VarId, terms: Vec<Term>, span: &Span) -> Result<Vec<Operand>> {
        let sorts = self.sorts_in(source);
        if let Some(sorts) = sorts.as_ref().filter(|sorts| sorts.len() != terms.len()) {
            return Err(wrong_width(sorts.len(), terms.len(), span));
        }
        let sort = |at: usize| sorts.as_ref().map(|sorts| &sorts[at]);
        terms.into_iter().enumerate().map(|(at, term)| self.operand(term, sort(at), span)).collect()
    }

    /// Parses the rest of the condition `x in s` or `(u, v) not in s`, if that is what follows.
    pub fn membership(&mut self, terms: &[Term], start: usize) -> Result<Option<Term>> {
        let Some(is_in) = self.in_or_not_in() else { return Ok(None) };
        let (source, span) = (self.source()?, self.since(start));
        let member = self.member_of(source, terms.to_vec(), &span)?;
        self.vars[source.0].is_ordered |= matches!(member[..], [Operand::Value(_)]);
        let holds = Expr::Holds(source, member);
        Ok(Some(Term::Value(apply(Op::Equal, holds, Expr::Const(is_in.into()), &span)?, Type::Condition)))
    }
}
