//! Declares names and looks them up, noting what each is used for.

use super::construct::Keyword;
use super::cursor::leading_name;
use super::terms::Type;
use super::{Parser, Result};
use crate::format::ast::{Span, Var, VarId};
use crate::format::constructs::Construct;
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Measure};
use crate::format::kinds::Kind;
use crate::format::kinds::scalar::FIRST_WORD;
use crate::format::limits;
use crate::text::closest;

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

impl Parser<'_> {
    pub fn declare(&mut self, name: &str, declared: Declared) -> Result<VarId> {
        self.at_most(self.vars.len() + 1, limits::NAMES, "names")?;
        let var = VarId(self.vars.len());
        let is_integer = declared.ty == Type::INTEGER && declared.dimensions == 0;
        let first_of_name = self.vars.iter().position(|known| known.name == name).map_or(var, VarId);
        self.vars.push(Var { name: name.into(), is_integer, first_of_name, ..Var::default() });
        self.declared.push(declared);
        self.scope.push(var);
        Ok(var)
    }

    pub fn find(&self, name: &str) -> Option<VarId> {
        self.scope.iter().copied().rfind(|var| self.vars[var.0].name == name)
    }

    /// Passes a keyword that opens a kind, unless it is a variable's name in a bound.
    pub fn eat_kind_word(&mut self, word: &str) -> bool {
        let after = self.rest().strip_prefix(word).unwrap_or_default().trim_start();
        let is_keyword = !leading_name(after).is_empty() || after.starts_with(|c: char| c.is_ascii_digit());
        (is_keyword || self.find(word).is_none()) && self.eat_word(word)
    }

    pub fn look_up(&mut self, name: &str, span: Span) -> Result<VarId> {
        if let Some(var) = self.find(name) {
            if self.vars[var.0].is_huge {
                return Err(Diagnostic::new(
                    span,
                    format!("`{name}` may pass 128 bits, so no expression can use it"),
                )
                .hint("such integers can be compared in a chain, as in `l <= r: 1..10^100`"));
            }
            self.mention(var);
            self.vars[var.0].is_operand = true;
            return Ok(var);
        }
        let visible = self.scope.iter().map(|var| self.vars[var.0].name.as_str());
        let keywords = Construct::keywords().filter_map(|keyword| match keyword {
            Keyword::Item(word, _) => Some(*word),
            Keyword::Line(..) => None,
        });
        let counts_an_array = self
            .state
            .extents
            .values()
            .flatten()
            .filter_map(|extent| extent.counter)
            .any(|it| self.vars[it.0].name == name);
        let hint = if self.rest().contains(&format!(" for {name} ")) || self.rest().starts_with("for ") {
            "a condition over a set is written `require all x != a for a b in s`".into()
        } else if counts_an_array {
            "for a condition over the counter of an array, write `require all ...` or `require any ...`"
                .into()
        } else if self.vars.iter().any(|var| var.name == name) {
            "a name can be used only to the end of the block that declares it".into()
        } else if ["forall", "every", "exists", "some"].contains(&name) {
            "write `require all ...` or `require any ...`".into()
        } else if name == "permutation" {
            "write `perm`, or `perm of a` for the elements of an earlier array".into()
        } else if ["odd", "even", "prime", "step", "size"].contains(&name) {
            format!("declare it first; as a property it follows a range, as in `n: 1..100 {name}`")
        } else if let Some(similar) = closest(name, visible.chain(keywords).chain(["words"])) {
            format!("did you mean `{similar}`?")
        } else {
            format!("declare it first, as in `{name}: 1..10`; literal text goes in quotes")
        };
        Err(Diagnostic::new(span, format!("`{name}` is not declared before this")).hint(hint))
    }

    pub fn mention(&mut self, var: VarId) {
        self.vars[var.0].mentioned = true;
        self.uses.push(var);
    }

    /// Parses something, and returns the variables that it uses.
    pub fn noting<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Vec<VarId>)> {
        let before = self.uses.len();
        let parsed = parse(self)?;
        Ok((parsed, self.uses[before..].to_vec()))
    }

    pub fn measured(&mut self, var: VarId, measure: Measure) -> Expr {
        let measures = &mut self.vars[var.0].measures;
        let position = measures.iter().position(|known| *known == measure).unwrap_or_else(|| {
            measures.push(measure);
            measures.len() - 1
        });
        Expr::Measured(var, position)
    }

    /// The value that stands for a word: itself, if it is written as an integer would be.
    pub fn word_value(&mut self, word: &str) -> i128 {
        if let Some(number) = word.parse::<i64>().ok().filter(|number| number.to_string() == word) {
            return number.into();
        }
        let position = self.words.iter().position(|known| known == word).unwrap_or_else(|| {
            self.words.push(word.into());
            self.words.len() - 1
        });
        FIRST_WORD + position as i128
    }
}
