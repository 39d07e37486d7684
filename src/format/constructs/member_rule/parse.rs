//! Parses the condition and the `for a b in s` that ends it.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::MemberRule;
use crate::format::ast::Role;
use crate::format::constructs::state::sorts::wrong_width;
use crate::format::prelude::*;
use crate::format::syntax::Result;

impl Parser<'_> {
    /// Parses what follows `require all` or `require any`, if it goes through the members of a collection.
    pub fn member_rule(&mut self, is_all: bool) -> Result<Option<Construct>> {
        static CLAUSE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"\sfor\s[^"'<>=]+\sin\s+[^\s"']+\s*$"#).expect("the pattern is valid")
        });
        let clause = CLAUSE.find(self.rest()).filter(|_| self.find("for").is_none());
        let Some(split) = clause.map(|clause| self.here() + clause.start()) else { return Ok(None) };
        let (visible, first) = (self.scope.len(), VarId(self.vars.len()));
        let (names, source) = self.within(split..self.cursor.end, Self::names_of_member)?;
        let (condition, mut uses) =
            self.within(self.here()..split, |parser| parser.noting(Self::condition))?;
        self.cursor.start = self.cursor.end;
        self.scope.truncate(visible);
        self.uses.retain(|&var| var < first);
        uses.retain(|&var| var < first);
        uses.sort();
        uses.dedup();
        let leading = compared_for_equality(&condition, &names);
        let condition = with_unsigned_squares(condition);
        Ok(Some(Construct::MemberRule(MemberRule { is_all, source, names, condition, leading, uses })))
    }

    fn names_of_member(&mut self) -> Result<(Vec<VarId>, VarId)> {
        self.eat("for");
        let (start, has_brackets) = (self.here(), self.eat("("));
        let mut names = vec![self.name()?];
        while !(if has_brackets { self.eat(")") && self.eat_word("in") } else { self.eat_word("in") }) {
            self.eat(",");
            names.push(self.name()?);
        }
        let (source, span) = (self.source()?, self.since(start));
        let types = match self.sorts_in(source) {
            None => vec![Type::Unknown; names.len()],
            Some(sorts) if sorts.iter().any(|sort| sort.is_sequence) => {
                return Err(Diagnostic::new(span, "`for` takes no members that hold strings"));
            }
            Some(sorts) if sorts.len() != names.len() => {
                return Err(wrong_width(sorts.len(), names.len(), &span).hint("name each value of a member"));
            }
            Some(sorts) => sorts.iter().map(|sort| sort.ty).collect(),
        };
        let declare = |(name, ty)| {
            let var = self.declare(name, Declared::new(ty, 0))?;
            (self.vars[var.0].role, self.vars[var.0].is_constant) = (Role::Named, true);
            Ok(var)
        };
        Ok((names.into_iter().zip(types).map(declare).collect::<Result<_>>()?, source))
    }
}

/// The position among `names` of one that stands alone beside `==` or `!=`.
fn compared_for_equality(condition: &Expr, names: &[VarId]) -> Option<usize> {
    let Expr::Binary(op, sides) = condition else { return None };
    sides.iter().find_map(|side| match (op, side) {
        (Op::Equal | Op::Unequal, Expr::Running(var)) => names.iter().position(|name| name == var),
        _ => compared_for_equality(side, names),
    })
}

/// Takes the sign off the base of each square, since the range of a power is known only above zero.
fn with_unsigned_squares(expr: Expr) -> Expr {
    let Expr::Binary(op, sides) = expr else { return expr };
    let [mut left, right] = sides.map(with_unsigned_squares);
    if op == Op::Pow && right.constant() == Some(2) {
        left = Expr::Abs(Box::new(left));
    }
    Expr::Binary(op, Box::new([left, right]))
}
