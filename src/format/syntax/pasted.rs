//! Signs as statements print them, such as `−10⁹`, `2⋅10⁵`, `≤` and curly quotes.

use super::terms::{Term, Type, arithmetic};
use super::{Parser, Result};
use crate::format::error::Diagnostic;
use crate::format::expr::{EvalError, Expr, Op};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The characters that stand for a plain symbol.
pub fn printed_forms(symbol: &str) -> &'static [char] {
    match symbol {
        "-" => &['−', '–'],
        "*" => &['×', '⋅', '·', '∗'],
        "<=" => &['≤', '⩽', '≦'],
        ">=" => &['≥', '⩾', '≧'],
        "!=" => &['≠'],
        ".." => &['…'],
        _ => &[],
    }
}

/// The quote that closes an opening one.
pub fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' | '”' => Some('”'),
        '‘' | '’' => Some('’'),
        _ => None,
    }
}

pub fn is_superscript(character: char) -> bool {
    SUPERSCRIPTS.contains(&character)
}

impl<'s> Parser<'s> {
    /// Gives back the end of a name such as `n²`, unless that is itself declared.
    pub fn without_superscript(&mut self, name: &'s str) -> &'s str {
        let base = name.trim_end_matches(is_superscript);
        if base.is_empty() || self.find(name).is_some() {
            return name;
        }
        self.cursor.start -= name.len() - base.len();
        base
    }

    /// Passes superscript digits, and returns their value.
    pub fn superscript(&mut self) -> Option<i128> {
        let mut exponent: Option<i128> = None;
        while let Some(digit) = SUPERSCRIPTS.iter().position(|&digit| self.adjacent().starts_with(digit)) {
            self.next_char();
            exponent = Some(exponent.unwrap_or(0).saturating_mul(10).saturating_add(digit as i128));
        }
        exponent
    }

    /// `base` to the power of the superscript that follows it, if one does.
    pub fn raised(&mut self, base: Term, start: usize) -> Result<Term> {
        let is_negative = self.adjacent().starts_with('⁻') && self.eat("⁻");
        match (self.superscript(), is_negative, base) {
            (None, false, base) => Ok(base),
            (Some(exponent), false, base) => arithmetic(
                Op::Pow,
                base,
                Term::Value(Expr::Const(exponent), Type::INTEGER),
                &self.since(start),
            ),
            (Some(decimals @ ..=38), true, Term::Value(Expr::Const(10), Type::INTEGER)) => {
                Ok(Term::Value(Expr::Const(1), Type::Number { decimals: decimals as u32 }))
            }
            _ => Err(Diagnostic::new(self.since(start), EvalError::NegativePower)),
        }
    }
}
