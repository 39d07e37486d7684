//! The kinds of value that follow a colon. Single values and arrays share them.

pub mod scalar;
pub mod text;

use self::text::{Part, Text};
use super::generate::draw::Sizing;
use super::limits;
use super::prelude::*;
use super::syntax::Result;
use super::syntax::counts::ordered;

#[derive(Clone, Debug)]
pub enum Kind {
    Scalar(Scalar),
    Text(Text),
}

/// A kind, with the variables in its lower and upper bounds.
pub struct Bounded {
    pub kind: Kind,
    pub floor: Vec<VarId>,
    pub ceiling: Vec<VarId>,
}

impl Kind {
    pub fn notation(&self) -> Notation {
        match self {
            Self::Scalar(scalar) => scalar.notation,
            Self::Text(_) => Notation::Character,
        }
    }

    /// Notes what follows a string on its line, and refuses one whose end could not be found.
    pub fn set_ending(&mut self, span: &Span, ends_line: bool, enclosed: bool) -> Result<()> {
        let Self::Text(text) = self else { return Ok(()) };
        (text.ends_line, text.enclosed) = (ends_line, enclosed);
        let may_be_empty =
            text.parts.iter().all(|part| part.least.constant() == Some(0) && part.most.is_some());
        if (text.holds_space() || may_be_empty) && !(ends_line || enclosed) {
            return Err(Diagnostic::new(
                span.clone(),
                "a string that may be empty or hold a space must end its line",
            )
            .hint("give it a line of its own, or a length of at least 1 and no space"));
        }
        Ok(())
    }
}

impl Parser<'_> {
    /// The kind of a single value.
    pub fn kind(&mut self) -> Result<Bounded> {
        self.kind_as(false)
    }

    /// The kind of the elements of an array, whose own traits may follow.
    pub fn element_kind(&mut self) -> Result<Bounded> {
        self.kind_as(true)
    }

    fn kind_as(&mut self, is_element: bool) -> Result<Bounded> {
        let unbounded = |kind| Bounded { kind, floor: Vec::new(), ceiling: Vec::new() };
        if self.eat_kind_word("words") {
            return Ok(unbounded(Kind::Text(self.words()?)));
        }
        if !self.rest().starts_with('[') {
            return self.alternatives();
        }
        let start = self.here();
        let (parts, has_length) = self.parts()?;
        Ok(unbounded(match &parts[..] {
            [part] if !has_length && part.class.holds(' ') => {
                return Err(Diagnostic::new(self.since(start), "a lone character cannot be a space"));
            }
            [part] if !has_length => {
                let options = part.class.ranges().iter().map(|range| [range.lo, range.hi].map(Expr::Const));
                Kind::Scalar(Scalar::new(options.collect(), Notation::Character))
            }
            _ => Kind::Text(Text { rule: self.rule(&parts, is_element)?, ..Text::new(parts) }),
        }))
    }

    /// Classes with their lengths, and whether any length is written.
    fn parts(&mut self) -> Result<(Vec<Part>, bool)> {
        let mut parts = Vec::new();
        let mut has_length = false;
        while self.rest().starts_with('[') {
            let class = self.class()?;
            if self.rest().starts_with(['+', '*', '?']) {
                return Err(self
                    .expected("a length")
                    .hint("give a string's length in braces, as in `[a-z]{1..100}`"));
            }
            let (least, most) = if self.eat("{") {
                has_length = true;
                self.length()?
            } else {
                (Expr::Const(1), None)
            };
            parts.push(Part { class, least, most });
            self.at_most(parts.len(), limits::NESTING, "parts in a string")?;
        }
        Ok((parts, has_length))
    }

    fn length(&mut self) -> Result<(Expr, Option<Expr>)> {
        let start = self.here();
        let least = self.count(Purpose::Size)?;
        let most = if self.eat("..") { Some(self.integer()?) } else { None };
        if self.rest().starts_with(',') {
            return Err(self.expected("`}`").hint("a range of lengths is written `{1..100}`"));
        }
        ordered(&least, most.as_ref().unwrap_or(&least), self.since(start))?;
        self.expect("}")?;
        Ok((least, most))
    }

    /// Declares a variable of a kind, in so many dimensions besides those of a string.
    pub fn declare_bounded(&mut self, name: &str, bounded: &Bounded, dimensions: usize) -> Result<VarId> {
        let dimensions = dimensions + usize::from(matches!(bounded.kind, Kind::Text(_)));
        let mut declared = Declared::new(bounded.kind.notation().into(), dimensions);
        declared.floor.clone_from(&bounded.floor);
        declared.kind = Some(bounded.kind.clone());
        let var = self.declare(name, declared)?;
        self.state.kinds.insert(var, bounded.kind.clone());
        self.vars[var.0].narrowable = match (&bounded.kind, bounded.kind.notation()) {
            (Kind::Text(_), _) | (_, Notation::Integer) => Some(0),
            (_, Notation::Real { most, .. }) => Some(most),
            _ => None,
        };
        if let Kind::Text(text) = &bounded.kind {
            self.vars[var.0].is_text = true;
            self.vars[var.0].has_free_length = text.parts.iter().any(|part| part.most.is_some());
        }
        if let Kind::Scalar(scalar) = &bounded.kind {
            self.vars[var.0].is_constant =
                dimensions == 0 && scalar.fixed.as_ref().is_some_and(|domain| domain.count() == 1);
            let at_zero = scalar.options.iter().any(|[lo, _]| lo.constant() == Some(0));
            let follows_zero = bounded.floor.iter().any(|below| self.vars[below.0].from_zero);
            self.vars[var.0].from_zero = at_zero || follows_zero;
            self.vars[var.0].ends_range = bounded.floor.iter().any(|below| below.0 + 1 == var.0);
            self.vars[var.0].ceiling = bounded.ceiling.first().copied();
            if scalar.is_size {
                self.give_purpose(vec![var], Purpose::Size);
            }
        }
        Ok(var)
    }
}

impl Forecaster<'_> {
    /// The bounds of one value of a kind, and at most how many different values there are.
    pub fn kind(&mut self, var: VarId, kind: &Kind) -> Option<(VarBounds, i128)> {
        let narrowed = self.format.vars[var.0].narrowed;
        match kind {
            Kind::Scalar(scalar) => {
                let ranges =
                    scalar.options.iter().map(|[lo, hi]| Interval::new(self.range(lo).lo, self.range(hi).hi));
                let ranges =
                    ranges.filter_map(|range| range.meet(narrowed.unwrap_or(Interval::ANY)).nonempty());
                let counted = ranges.map(|range| (range, 1_i128.saturating_add_unsigned(range.width())));
                let (value, count) = counted.reduce(|a, b| (a.0.join(b.0), a.1.saturating_add(b.1)))?;
                let (value, count) = self.spaced(scalar, value, count)?;
                Some((VarBounds::of(value), count))
            }
            Kind::Text(text) => {
                let (mut len, mut count) = (Interval::ZERO, 1_i128);
                for part in &text.parts {
                    let least = self.range(&part.least);
                    let most = part.most.as_ref().map_or(least, |most| self.range(most));
                    let lengths = Interval::new(least.lo.max(0), most.hi).nonempty()?;
                    let longest = part.class.count().saturating_pow(lengths.hi.min(128) as u32);
                    count = count
                        .saturating_mul(longest)
                        .saturating_mul((lengths.hi - lengths.lo).saturating_add(1));
                    len = len.plus(lengths);
                }
                if let Some(word) = &text.word {
                    let parts = word.parts.iter().map(|part| self.range(&part.least).lo.max(0));
                    len.lo = parts.fold(0, i128::saturating_add).max(len.lo);
                }
                let len = text.allowed_lengths(len.meet(narrowed.unwrap_or(Interval::ANY))).nonempty()?;
                let is_free = text.parts.iter().any(|part| part.most.is_some());
                let sizing = Sizing {
                    is_set: narrowed.is_some() || !is_free,
                    ..Sizing::of_length(&self.format.vars[var.0])
                };
                Some((
                    VarBounds::many(Interval::NATURAL, if is_free { self.held(len, sizing) } else { len }),
                    count,
                ))
            }
        }
    }
}
