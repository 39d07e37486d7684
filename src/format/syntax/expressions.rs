//! The grammar of expressions, from the loosest operator to the tightest.

use super::terms::{Term, Type, apply, arithmetic, rescale};
use super::{Parser, Result};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Measure, Op, Place};
use crate::format::limits;
use crate::model::Interval;
use crate::text::closest;

const FUNCTIONS: [&str; 10] = ["min", "max", "abs", "len", "sum", "count", "gcd", "xor", "popcount", "sqrt"];

const COMPARISONS: [(&str, Op); 6] = [
    ("<=", Op::AtMost),
    (">=", Op::AtLeast),
    ("==", Op::Equal),
    ("!=", Op::Unequal),
    ("<", Op::Less),
    (">", Op::Greater),
];

impl Parser<'_> {
    pub fn integer(&mut self) -> Result<Expr> {
        let start = self.here();
        self.quantity()?.integer(&self.since(start))
    }

    /// Arithmetic, with no comparison around it.
    pub fn quantity(&mut self) -> Result<Term> {
        self.operators = 0;
        self.shifted()
    }

    /// A quantity or a condition.
    pub fn expression(&mut self) -> Result<Term> {
        self.operators = 0;
        self.logical(Op::Or)
    }

    pub fn condition(&mut self) -> Result<Expr> {
        self.operators = 0;
        let start = self.here();
        let term = self.logical(Op::Or)?;
        if !self.rest().is_empty() {
            return Err(self.expected("`and`, `or` or a comparison"));
        }
        term.condition(&self.since(start))
    }

    pub fn comparison_sign(&mut self) -> Option<Op> {
        self.operator(&COMPARISONS)
    }

    fn operator(&mut self, signs: &[(&str, Op)]) -> Option<Op> {
        signs.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, op)| op)
    }

    fn logical(&mut self, op: Op) -> Result<Term> {
        let operand = |parser: &mut Self| match op {
            Op::Or => parser.logical(Op::And),
            _ => parser.negation(),
        };
        let start = self.here();
        let mut left = operand(self)?;
        while self.eat_word(if op == Op::Or { "or" } else { "and" }) {
            let (right, span) = (operand(self)?, self.since(start));
            let both = apply(op, left.condition(&span)?, right.condition(&span)?, &span)?;
            left = Term::Value(both, Type::Condition);
        }
        Ok(left)
    }

    fn negation(&mut self) -> Result<Term> {
        let start = self.here();
        if self.find("not").is_some() || !self.eat_word("not") {
            return self.comparison();
        }
        let (inner, span) = (self.nested(Self::negation)?, self.since(start));
        let negated = apply(Op::Equal, inner.condition(&span)?, Expr::Const(0), &span)?;
        Ok(Term::Value(negated, Type::Condition))
    }

    /// `a <= b < c` means what it does in a statement.
    fn comparison(&mut self) -> Result<Term> {
        let start = self.here();
        let mut terms = self.quantities()?;
        if let Some(membership) = self.membership(&terms, start)? {
            return Ok(membership);
        }
        let Some(mut left) = terms.pop().filter(|_| terms.is_empty()) else {
            return Err(self
                .expected("`in` or `not in`")
                .hint("compare one value at a time: `x != a or y != b`"));
        };
        let mut chain = None;
        while let Some(op) = self.comparison_sign() {
            let (right, span) = (self.shifted()?, self.since(start));
            let link = self.compare(op, left, right.clone(), &span)?;
            chain = Some(match chain {
                Some(earlier) => apply(Op::And, earlier, link, &span)?,
                None => link,
            });
            left = right;
        }
        Ok(chain.map_or(left, |chain| Term::Value(chain, Type::Condition)))
    }

    /// As in C and Python, a shift binds less tightly than a sum.
    pub fn shifted(&mut self) -> Result<Term> {
        let start = self.here();
        let mut left = self.additive()?;
        while let Some(op) = self.operator(&[("<<", Op::Mul), (">>", Op::Div)]) {
            let (bits, span) = (self.additive()?, self.since(start));
            let power = arithmetic(Op::Pow, Term::Value(Expr::Const(2), Type::INTEGER), bits, &span)?;
            left = arithmetic(op, Term::Value(left.integer(&span)?, Type::INTEGER), power, &span)?;
        }
        Ok(left)
    }

    fn additive(&mut self) -> Result<Term> {
        self.left_to_right(&[("+", Op::Add), ("-", Op::Sub)], |parser| {
            parser.left_to_right(&[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)], Self::signed)
        })
    }

    fn left_to_right(
        &mut self,
        signs: &[(&str, Op)],
        operand: fn(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let start = self.here();
        let mut left = operand(self)?;
        while let Some(op) = self.operator(signs) {
            left = arithmetic(op, left, operand(self)?, &self.since(start))?;
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Term> {
        self.operators += 1;
        self.at_most(self.operators, limits::OPERATORS, "operators in one expression")?;
        let start = self.here();
        let (op, left) = if self.eat("-") {
            (Op::Sub, Term::Value(Expr::Const(0), Type::INTEGER))
        } else {
            let base = self.primary()?;
            let base = self.raised(base, start)?;
            if !self.eat("^") && !self.eat("**") {
                return Ok(base);
            }
            (Op::Pow, base)
        };
        arithmetic(op, left, self.nested(Self::signed)?, &self.since(start))
    }

    fn primary(&mut self) -> Result<Term> {
        let start = self.here();
        if self.eat("(") {
            let inner = self.nested(|parser| parser.logical(Op::Or))?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.at_quote() {
            return self.quoted().map(Term::Quoted);
        }
        if self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            return self.number();
        }
        let name = self.name().map_err(|_| self.expected("a number or a name"))?;
        let name = self.without_superscript(name);
        let is_function = FUNCTIONS.contains(&name);
        let is_call = self.adjacent().starts_with('(') || self.find(name).is_none();
        if is_function && is_call && self.eat("(") {
            let call = self.nested(|parser| parser.call(name, start))?;
            self.expect(")")?;
            return Ok(call);
        }
        if name == "connected" && is_call && self.eat("(") {
            let condition = self.connected()?;
            return self.expect(")").map(|()| Term::Value(condition, Type::Condition));
        }
        if self.adjacent().starts_with('(') {
            let hint = match closest(name.trim_start_matches("__builtin").trim_matches('_'), FUNCTIONS) {
                _ if ["size", "length"].contains(&name) => "did you mean `len`?".into(),
                _ if name.ends_with("prime") => "it follows a range, as in `n: 2..100 prime`".into(),
                _ if name == "lcm" => "write `a / gcd(a, b) * b`".into(),
                Some(function) if name.len() > 2 => format!("did you mean `{function}`?"),
                _ => format!("the functions are {} and connected; multiply with `*`", FUNCTIONS.join(", ")),
            };
            return Err(
                Diagnostic::new(self.since(start), format!("there is no function `{name}`")).hint(hint)
            );
        }
        let var = self.look_up(name, self.since(start))?;
        let mut term = match (self.state_term(var, start)?, &self.declared[var.0]) {
            (Some(term), _) => term,
            (None, declared) if declared.dimensions == 0 => Term::Value(Expr::Var(var), declared.ty),
            (None, declared) => Term::Many(Place { var, row: None }, declared.ty, declared.dimensions),
        };
        while let Term::Many(place, ty, dimensions) = term.clone()
            && self.adjacent().starts_with('[')
        {
            self.eat("[");
            let index = Box::new(self.nested(Self::shifted)?.integer(&self.since(start))?);
            self.expect("]")?;
            term = match dimensions {
                1 => Term::Value(Expr::Element(place, index), ty),
                _ => Term::Many(Place { var: place.var, row: Some(index) }, ty, 1),
            };
        }
        Ok(term)
    }

    fn call(&mut self, function: &str, start: usize) -> Result<Term> {
        if let Some(term) = self.collection_call(function)? {
            return Ok(term);
        }
        let first = self.shifted()?;
        let (measure, place, ty) = match (function, first) {
            ("abs", number) => {
                let (inner, decimals) = number.number(&self.since(start))?;
                let absolute = inner.constant().and_then(i128::checked_abs).map(Expr::Const);
                let absolute = absolute.unwrap_or_else(|| Expr::Abs(Box::new(inner)));
                return Ok(Term::Value(absolute, Type::Number { decimals }));
            }
            ("len", Term::Many(place, ..)) => (Measure::Len, place, Type::INTEGER),
            ("sum", Term::Many(place, ty @ Type::Number { .. }, _)) => (Measure::Sum, place, ty),
            ("min", Term::Many(place, ty, _)) => (Measure::Min, place, ty),
            ("max", Term::Many(place, ty, _)) => (Measure::Max, place, ty),
            ("count", Term::Many(place, ty, _)) => (self.counted(ty)?, place, Type::INTEGER),
            ("gcd", Term::Many(place, Type::INTEGER, _)) => (Measure::Gcd, place, Type::INTEGER),
            ("popcount" | "sqrt", number) => {
                let op = if function == "sqrt" { Op::Sqrt } else { Op::Popcount };
                let unused = Term::Value(Expr::Const(0), Type::INTEGER);
                return arithmetic(op, number, unused, &self.since(start));
            }
            ("gcd" | "xor", _) if !self.rest().starts_with(',') => {
                return Err(self.expected("`,`").hint(format!("write `{function}(a, b)`")));
            }
            ("min" | "max" | "gcd" | "xor", mut extreme) => {
                let op = match function {
                    "min" => Op::Min,
                    "max" => Op::Max,
                    "gcd" => Op::Gcd,
                    _ => Op::Xor,
                };
                while self.eat(",") {
                    extreme = arithmetic(op, extreme, self.shifted()?, &self.since(start))?;
                }
                return Ok(extreme);
            }
            _ => {
                let needs = if function == "sum" { "an array of numbers" } else { "a string or an array" };
                return Err(Diagnostic::new(self.since(start), format!("`{function}` needs {needs}")));
            }
        };
        let expr = match place.row {
            None => self.measured(place.var, measure),
            Some(_) => Expr::RowMeasure(place, measure),
        };
        Ok(Term::Value(expr, ty))
    }

    /// The second argument of `count`.
    fn counted(&mut self, ty: Type) -> Result<Measure> {
        self.expect(",")?;
        if ty == Type::Character {
            return self.class_or_char().map(Measure::Count);
        }
        let start = self.here();
        let (term, span) = (self.shifted()?, self.since(start));
        let decimals = if let Type::Number { decimals } = ty { decimals } else { 0 };
        let value = match term {
            Term::Quoted(word) => Some(self.quoted_value(&word, ty, &span)?),
            number => rescale(number.number(&span)?, decimals, false, &span)?.constant(),
        };
        let value = value.ok_or_else(|| Diagnostic::new(span, "`count` counts a constant"))?;
        Ok(Measure::Count(Interval::point(value).into()))
    }
}
