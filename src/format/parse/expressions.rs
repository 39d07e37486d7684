//! The grammar of expressions, from the loosest operator to the tightest.

use super::constructs::grid;
use super::parser::{Parser, Result};
use super::state::{in_expressions, updates};
use super::terms::{self, Term, Type, apply, arithmetic, rescale};
use super::{names, numbers};
use crate::format::error::Diagnostic;
use crate::format::expr::{EvalError, Expr, Measure, Op, Place};
use crate::format::lex::{Cursor, Token, is_superscript};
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

pub fn integer(parser: &mut Parser) -> Result<Expr> {
    let start = parser.cursor.here();
    quantity(parser)?.integer(&parser.cursor.since(start))
}

/// Arithmetic, with no comparison around it.
pub fn quantity(parser: &mut Parser) -> Result<Term> {
    parser.operators = 0;
    shifted(parser)
}

/// A quantity or a condition.
pub fn expression(parser: &mut Parser) -> Result<Term> {
    parser.operators = 0;
    connective(parser, Op::Or)
}

pub fn condition(parser: &mut Parser) -> Result<Expr> {
    parser.operators = 0;
    let start = parser.cursor.here();
    let term = connective(parser, Op::Or)?;
    if !parser.cursor.is_done() {
        return Err(parser.cursor.expected("`and`, `or` or a comparison"));
    }
    term.condition(&parser.cursor.since(start))
}

pub fn comparison_sign(cursor: &mut Cursor) -> Option<Op> {
    operator(cursor, &COMPARISONS)
}

fn operator(cursor: &mut Cursor, signs: &[(&str, Op)]) -> Option<Op> {
    signs.iter().find(|(sign, _)| cursor.eat(sign)).map(|&(_, op)| op)
}

fn connective(parser: &mut Parser, op: Op) -> Result<Term> {
    let operand = |parser: &mut Parser| match op {
        Op::Or => connective(parser, Op::And),
        _ => negation(parser),
    };
    let start = parser.cursor.here();
    let mut left = operand(parser)?;
    while parser.cursor.eat(if op == Op::Or { "or" } else { "and" }) {
        let (right, span) = (operand(parser)?, parser.cursor.since(start));
        let both = apply(op, left.condition(&span)?, right.condition(&span)?, &span)?;
        left = Term::Value(both, Type::Condition);
    }
    Ok(left)
}

fn negation(parser: &mut Parser) -> Result<Term> {
    let start = parser.cursor.here();
    if parser.scope.find("not").is_some() || !parser.cursor.eat("not") {
        return comparison(parser);
    }
    let (inner, span) = (parser.nested(negation)?, parser.cursor.since(start));
    let negated = apply(Op::Equal, inner.condition(&span)?, Expr::Const(0), &span)?;
    Ok(Term::Value(negated, Type::Condition))
}

/// `a <= b < c` means what it does in a statement.
fn comparison(parser: &mut Parser) -> Result<Term> {
    let start = parser.cursor.here();
    let mut terms = updates::quantities(parser)?;
    if let Some(membership) = in_expressions::membership(parser, &terms, start)? {
        return Ok(membership);
    }
    let Some(mut left) = terms.pop().filter(|_| terms.is_empty()) else {
        return Err(parser
            .cursor
            .expected("`in` or `not in`")
            .hint("compare one value at a time: `x != a or y != b`"));
    };
    let mut chain = None;
    while let Some(op) = comparison_sign(&mut parser.cursor) {
        let (right, span) = (shifted(parser)?, parser.cursor.since(start));
        let link = terms::compare(parser, op, left, right.clone(), &span)?;
        chain = Some(match chain {
            Some(earlier) => apply(Op::And, earlier, link, &span)?,
            None => link,
        });
        left = right;
    }
    Ok(chain.map_or(left, |chain| Term::Value(chain, Type::Condition)))
}

/// As in C and Python, a shift binds less tightly than a sum.
pub fn shifted(parser: &mut Parser) -> Result<Term> {
    let start = parser.cursor.here();
    let mut left = additive(parser)?;
    while let Some(op) = operator(&mut parser.cursor, &[("<<", Op::Mul), (">>", Op::Div)]) {
        let (bits, span) = (additive(parser)?, parser.cursor.since(start));
        let power = arithmetic(Op::Pow, Term::Value(Expr::Const(2), Type::INTEGER), bits, &span)?;
        left = arithmetic(op, Term::Value(left.integer(&span)?, Type::INTEGER), power, &span)?;
    }
    Ok(left)
}

fn additive(parser: &mut Parser) -> Result<Term> {
    left_to_right(parser, &[("+", Op::Add), ("-", Op::Sub)], |parser| {
        left_to_right(parser, &[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)], signed)
    })
}

fn left_to_right<'s>(
    parser: &mut Parser<'s>,
    signs: &[(&str, Op)],
    operand: fn(&mut Parser<'s>) -> Result<Term>,
) -> Result<Term> {
    let start = parser.cursor.here();
    let mut left = operand(parser)?;
    while let Some(op) = operator(&mut parser.cursor, signs) {
        left = arithmetic(op, left, operand(parser)?, &parser.cursor.since(start))?;
    }
    Ok(left)
}

fn signed(parser: &mut Parser) -> Result<Term> {
    parser.operators += 1;
    parser.cursor.at_most(parser.operators, limits::OPERATORS, "operators in one expression")?;
    let start = parser.cursor.here();
    let (op, left) = if parser.cursor.eat("-") {
        (Op::Sub, Term::Value(Expr::Const(0), Type::INTEGER))
    } else {
        let base = primary(parser)?;
        let base = raised(&mut parser.cursor, base, start)?;
        if !parser.cursor.eat("^") && !parser.cursor.eat("**") {
            return Ok(base);
        }
        (Op::Pow, base)
    };
    arithmetic(op, left, parser.nested(signed)?, &parser.cursor.since(start))
}

fn primary(parser: &mut Parser) -> Result<Term> {
    let start = parser.cursor.here();
    if parser.cursor.eat("(") {
        let inner = parser.nested(|parser| connective(parser, Op::Or))?;
        parser.cursor.expect(")")?;
        return Ok(inner);
    }
    if parser.cursor.at_quote() {
        return parser.cursor.quoted().map(Term::Quoted);
    }
    if parser.cursor.peek().token == Token::Number {
        return numbers::number(&mut parser.cursor);
    }
    let name = parser.cursor.name().map_err(|_| parser.cursor.expected("a number or a name"))?;
    let name = without_superscript(parser, name);
    let is_function = FUNCTIONS.contains(&name);
    let is_call = parser.cursor.touches("(") || parser.scope.find(name).is_none();
    if is_function && is_call && parser.cursor.eat("(") {
        let call = parser.nested(|parser| arguments(parser, name, start))?;
        parser.cursor.expect(")")?;
        return Ok(call);
    }
    if name == "connected" && is_call && parser.cursor.eat("(") {
        let condition = grid::connected(parser)?;
        return parser.cursor.expect(")").map(|()| Term::Value(condition, Type::Condition));
    }
    if parser.cursor.touches("(") {
        let hint = match closest(name.trim_start_matches("__builtin").trim_matches('_'), FUNCTIONS) {
            _ if ["size", "length"].contains(&name) => "did you mean `len`?".into(),
            _ if name.ends_with("prime") => "it follows a range, as in `n: 2..100 prime`".into(),
            _ if name == "lcm" => "write `a / gcd(a, b) * b`".into(),
            Some(function) if name.len() > 2 => format!("did you mean `{function}`?"),
            _ => format!("the functions are {} and connected; multiply with `*`", FUNCTIONS.join(", ")),
        };
        return Err(
            Diagnostic::new(parser.cursor.since(start), format!("there is no function `{name}`")).hint(hint)
        );
    }
    let var = names::look_up(parser, name, parser.cursor.since(start))?;
    let mut term = match (in_expressions::state_term(parser, var, start)?, &parser.scope.declared[var.0]) {
        (Some(term), _) => term,
        (None, declared) if declared.dimensions == 0 => Term::Value(Expr::Var(var), declared.ty),
        (None, declared) => Term::Many(Place { var, row: None }, declared.ty, declared.dimensions),
    };
    while let Term::Many(place, ty, dimensions) = term.clone()
        && parser.cursor.touches("[")
    {
        parser.cursor.eat("[");
        let index = Box::new(parser.nested(shifted)?.integer(&parser.cursor.since(start))?);
        parser.cursor.expect("]")?;
        term = match dimensions {
            1 => Term::Value(Expr::Element(place, index), ty),
            _ => Term::Many(Place { var: place.var, row: Some(index) }, ty, 1),
        };
    }
    Ok(term)
}

fn arguments(parser: &mut Parser, function: &str, start: usize) -> Result<Term> {
    if let Some(term) = in_expressions::collection_call(parser, function)? {
        return Ok(term);
    }
    let first = shifted(parser)?;
    let (measure, place, ty) = match (function, first) {
        ("abs", number) => {
            let (inner, decimals) = number.number(&parser.cursor.since(start))?;
            let absolute = inner.constant().and_then(i128::checked_abs).map(Expr::Const);
            let absolute = absolute.unwrap_or_else(|| Expr::Abs(Box::new(inner)));
            return Ok(Term::Value(absolute, Type::Number { decimals }));
        }
        ("len", Term::Many(place, ..)) => (Measure::Len, place, Type::INTEGER),
        ("sum", Term::Many(place, ty @ Type::Number { .. }, _)) => (Measure::Sum, place, ty),
        ("min", Term::Many(place, ty, _)) => (Measure::Min, place, ty),
        ("max", Term::Many(place, ty, _)) => (Measure::Max, place, ty),
        ("count", Term::Many(place, ty, _)) => (counted(parser, ty)?, place, Type::INTEGER),
        ("gcd", Term::Many(place, Type::INTEGER, _)) => (Measure::Gcd, place, Type::INTEGER),
        ("popcount" | "sqrt", number) => {
            let op = if function == "sqrt" { Op::Sqrt } else { Op::Popcount };
            let unused = Term::Value(Expr::Const(0), Type::INTEGER);
            return arithmetic(op, number, unused, &parser.cursor.since(start));
        }
        ("gcd" | "xor", _) if !parser.cursor.sees(",") => {
            return Err(parser.cursor.expected("`,`").hint(format!("write `{function}(a, b)`")));
        }
        ("min" | "max" | "gcd" | "xor", mut extreme) => {
            let op = match function {
                "min" => Op::Min,
                "max" => Op::Max,
                "gcd" => Op::Gcd,
                _ => Op::Xor,
            };
            while parser.cursor.eat(",") {
                extreme = arithmetic(op, extreme, shifted(parser)?, &parser.cursor.since(start))?;
            }
            return Ok(extreme);
        }
        _ => {
            let needs = if function == "sum" { "an array of numbers" } else { "a string or an array" };
            return Err(Diagnostic::new(parser.cursor.since(start), format!("`{function}` needs {needs}")));
        }
    };
    let expr = match place.row {
        None => parser.scope.measured(place.var, measure),
        Some(_) => Expr::RowMeasure(place, measure),
    };
    Ok(Term::Value(expr, ty))
}

/// The second argument of `count`.
fn counted(parser: &mut Parser, ty: Type) -> Result<Measure> {
    parser.cursor.expect(",")?;
    if ty == Type::Character {
        return parser.cursor.class_or_char().map(Measure::Count);
    }
    let start = parser.cursor.here();
    let (term, span) = (shifted(parser)?, parser.cursor.since(start));
    let decimals = if let Type::Number { decimals } = ty { decimals } else { 0 };
    let value = match term {
        Term::Quoted(word) => Some(terms::quoted_value(parser, &word, ty, &span)?),
        number => rescale(number.number(&span)?, decimals, false, &span)?.constant(),
    };
    let value = value.ok_or_else(|| Diagnostic::new(span, "`count` counts a constant"))?;
    Ok(Measure::Count(Interval::point(value).into()))
}

/// Gives back the end of a name such as `n²`, unless that is itself declared.
fn without_superscript<'s>(parser: &mut Parser<'s>, name: &'s str) -> &'s str {
    let base = name.trim_end_matches(is_superscript);
    if base.is_empty() || parser.scope.find(name).is_some() {
        return name;
    }
    parser.cursor.start -= name.len() - base.len();
    base
}

/// `base` to the power of the superscript that follows it, if one does.
fn raised(cursor: &mut Cursor, base: Term, start: usize) -> Result<Term> {
    let is_negative = cursor.touches("⁻") && cursor.eat("⁻");
    match (cursor.superscript(), is_negative, base) {
        (None, false, base) => Ok(base),
        (Some(exponent), false, base) => {
            arithmetic(Op::Pow, base, Term::Value(Expr::Const(exponent), Type::INTEGER), &cursor.since(start))
        }
        (Some(decimals @ ..=38), true, Term::Value(Expr::Const(10), Type::INTEGER)) => {
            Ok(Term::Value(Expr::Const(1), Type::Number { decimals: decimals as u32 }))
        }
        _ => Err(Diagnostic::new(cursor.since(start), EvalError::NegativePower)),
    }
}
