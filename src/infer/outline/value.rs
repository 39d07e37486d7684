//! A named value, array, table or grid, and what it may hold.

use std::collections::BTreeSet;

use super::{Evidence, Expr, Op, Promise, Trait};

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// Letters, digits and `_`, with no digit first.
    pub name: String,
    /// None for a single value, one for an array and two for a table.
    pub extents: Vec<Extent>,
    pub domain: Domain,
    pub promises: Vec<Promise>,
    /// How the item before compares with this one, as in `l <= r: 1..n`. It takes a `require` where their domains differ.
    pub chain: Option<Op>,
    /// For the domain as a whole. Its bounds have their own.
    pub evidence: Evidence,
    /// The least and the greatest number, or length of a string, in the inputs that were seen.
    pub seen: Option<(i128, i128)>,
}

/// The indexes of an array, or the repetitions of a block.
#[derive(Clone, Debug, PartialEq)]
pub struct Extent {
    /// Needed only where something refers to it, or `first` is not 1.
    pub counter: Option<String>,
    pub first: Expr,
    pub last: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// Constant bounds may be past 128 bits, as `10^1000` is.
    Integer(Range),
    /// With the fewest and the most decimals.
    Real(Range, (u32, u32)),
    /// One or more runs. A single character is one run with no length.
    String(Vec<Run>),

    /// One number or one quoted word, as an alternative of `Choice`.
    Exactly(Expr),
    Choice(Vec<Domain>),
    Grid {
        rows: Expr,
        columns: Expr,
        class: Class,
    },
    Permutation,
    /// The elements of this array, or the characters of this string, in any order.
    PermutationOf(String),
    /// Each value of the domain so many times.
    Each(Box<Domain>, Expr),
    Parents(Root),
    /// A member of this array or collection. Neighbours that both have it are the parts of one member.
    Member(String),
}

/// What an array of parents has for the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    Marked(i128),

    /// This vertex, 0 or 1, is the root and has no entry.
    Omitted(i128),
}

/// Both ends are included.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub low: Bound,
    pub high: Bound,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub limit: Expr,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub class: Class,
    /// None for exactly one character.
    pub length: Option<Range>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class(pub BTreeSet<char>);

impl Value {
    pub fn new(name: impl Into<String>, domain: Domain) -> Self {
        Self {
            name: name.into(),
            extents: Vec::new(),
            domain,
            promises: Vec::new(),
            chain: None,
            evidence: Evidence::Plain,
            seen: None,
        }
    }

    /// An array of such values, or a table of such arrays.
    pub fn times(mut self, extent: impl Into<Extent>) -> Self {
        self.extents.insert(0, extent.into());
        self
    }

    /// Whether it is a character, a word or a string, or made of such.
    pub fn is_text(&self) -> bool {
        match &self.domain {
            Domain::String(_) | Domain::Grid { .. } => true,
            Domain::Choice(domains) => matches!(domains.first(), Some(Domain::Exactly(Expr::Text(_)))),
            Domain::PermutationOf(_) => self.extents.is_empty(),
            _ => false,
        }
    }

    pub fn has(&self, what: &Trait) -> bool {
        self.promises.iter().any(|promise| promise.what == *what)
    }
}

impl From<Expr> for Extent {
    fn from(count: Expr) -> Self {
        Self { counter: None, first: 1.into(), last: count }
    }
}

impl Domain {
    pub fn string(class: Class, length: Range) -> Self {
        Self::String(vec![Run { class, length: Some(length) }])
    }

    pub fn character(class: Class) -> Self {
        Self::String(vec![Run { class, length: None }])
    }

    /// The bounds of a number, or of the length of a string. Of several, it is the last.
    pub fn range(&self) -> Option<&Range> {
        match self {
            Self::Integer(range) | Self::Real(range, _) => Some(range),
            Self::String(runs) => runs.last()?.length.as_ref(),
            Self::Choice(domains) => domains.last()?.range(),
            _ => None,
        }
    }

    pub fn range_mut(&mut self) -> Option<&mut Range> {
        match self {
            Self::Integer(range) | Self::Real(range, _) => Some(range),
            Self::String(runs) => runs.last_mut()?.length.as_mut(),
            Self::Choice(domains) => domains.last_mut()?.range_mut(),
            _ => None,
        }
    }

    /// The characters of a grid, or of a string that has one run.
    pub fn class_mut(&mut self) -> Option<&mut Class> {
        match self {
            Self::String(runs) if runs.len() == 1 => Some(&mut runs[0].class),
            Self::Grid { class, .. } => Some(class),
            _ => None,
        }
    }
}

impl Range {
    pub fn new(low: impl Into<Expr>, high: impl Into<Expr>) -> Self {
        let bound = |limit| Bound { limit, evidence: Evidence::Plain };
        Self { low: bound(low.into()), high: bound(high.into()) }
    }

    pub fn exactly(value: impl Into<Expr>) -> Self {
        let value = value.into();
        Self::new(value.clone(), value)
    }

    pub fn because(mut self, evidence: Evidence) -> Self {
        (self.low.evidence, self.high.evidence) = (evidence.clone(), evidence);
        self
    }
}

impl FromIterator<char> for Class {
    fn from_iter<I: IntoIterator<Item = char>>(characters: I) -> Self {
        Self(characters.into_iter().collect())
    }
}
