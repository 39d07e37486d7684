//! What is known of a problem's input: its layout, and promises that each carry their evidence.
//!
//! Readers build and edit an `Outline`. It becomes the text of a format file once, by `Display`.

mod expr;
mod names;
mod value;
mod walk;
mod write;

#[cfg(test)]
mod tests;

pub use self::expr::{Expr, Function, Op};
pub use self::value::{Bound, Class, Domain, Extent, Range, Root, Run, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub steps: Vec<Step>,
    /// Comments for the top of the file.
    pub notes: Vec<String>,
    /// Sentences that may restrict the input, and were not read whole.
    pub unread: Vec<String>,
}

/// Why something is believed. It becomes the comment of its line.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Evidence {
    /// There is nothing to say.
    #[default]
    Plain,
    /// The words of a statement, or of `--limits`.
    Phrase(String),
    /// It holds for every input that was seen.
    Always,
    /// A guess, with its reason.
    Guess(&'static str),
    /// A validator accepted inputs that go past what was seen.
    Widened,
}

/// A line of the format, with the lines under it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub kind: Kind,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A line of input. A table or a grid is the only item of its line, and so may a `require` be.
    Line(Vec<Item>),
    Blank,
    Graph(Graph),
    /// `polygon n convex, x y: ...`; the first two items are the coordinates.
    Polygon {
        vertices: Expr,
        promises: Vec<Promise>,
        items: Vec<Item>,
    },
    Block(Block),
    /// Each step is one alternative. One of several lines is a block that repeats once.
    OneOf(Vec<Step>),

    /// A limit on a total over the block before it, such as `n <= 2e5`.
    Sum(Expr),
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every item is a value, so a box would save nothing")]
pub enum Item {
    Value(Value),
    /// Fixed text, such as the tag of a query.
    Literal(String),

    Require(Expr),
    /// The condition holds at every index of an array that has a counter.
    RequireAll(Expr),
    RequireAny(Expr),
    /// `set s`, or `multiset s = a`.
    Collection {
        name: String,
        keeps_copies: bool,
        start: Option<String>,
    },
    Add {
        member: Vec<String>,
        to: String,
    },
    Remove {
        member: Vec<String>,
        from: String,
    },
    /// `var k = 0`.
    Running {
        name: String,
        start: Expr,
    },
    /// `k = x`, or `k += x` with an operator.
    Assign {
        name: String,
        op: Option<Op>,
        value: Expr,
    },
}

/// Rows that begin with the ends `u v` of an edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub vertices: Expr,
    /// A tree has none.
    pub edges: Option<Expr>,
    pub promises: Vec<Promise>,
    /// What follows the ends on each row.
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// Whether the repetitions are independent tests.
    pub is_tests: bool,
    pub count: Count,
    pub promises: Vec<Promise>,
    pub body: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    Given(Extent),
    UntilEnd(Range),
    UntilLine(Range, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Promise {
    pub what: Trait,
    pub evidence: Evidence,
}

/// The words that may follow a domain, a graph, a polygon or the count of a block. They are written in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trait {
    // Of numbers.
    Odd,
    Even,
    Prime,
    /// It counts from the lower bound.
    Step(i128),
    /// `--size` holds it back, as it does a length.
    Size,
    /// No member of this array or collection.
    NotIn(String),

    // Of strings.
    Balanced,
    Palindrome,

    // Of arrays. `Distinct` also suits a string and a block.
    Sorted,
    SortedDesc,
    /// Of a block: its rows never fall by these values, or rise if `is_strict`.
    SortedBy {
        names: Vec<String>,
        is_strict: bool,
    },
    Distinct,
    DistinctBy(Vec<String>),

    // Of tables and grids.
    Once(Vec<char>),
    Symmetric,
    Diagonal(Expr),
    Border(Expr),
    AllDistinct,

    // Of graphs. `Simple` also suits a polygon.
    Simple,
    Connected,
    StronglyConnected,
    Directed,
    Acyclic,
    Bipartite,
    Forest,
    Ordered,
    Rising,
    ReachableFrom(Expr),

    // Of polygons.
    Convex,

    Counterclockwise,
    Clockwise,

    /// Of a graph, a permutation, parents or a cell: the numbering starts from 0.
    FromZero,
}

impl Evidence {
    pub fn is_stated(&self) -> bool {
        matches!(self, Self::Phrase(_))
    }
}

impl Trait {
    pub fn because(self, evidence: Evidence) -> Promise {
        Promise { what: self, evidence }
    }
}

impl Kind {
    pub fn because(self, evidence: Evidence) -> Step {
        Step { kind: self, evidence }
    }
}

impl From<Kind> for Step {
    fn from(kind: Kind) -> Self {
        kind.because(Evidence::Plain)
    }
}

impl Step {
    pub fn line(values: impl IntoIterator<Item = Value>) -> Self {
        Kind::Line(values.into_iter().map(Item::Value).collect()).into()
    }

    pub fn require(condition: Expr, evidence: Evidence) -> Self {
        Kind::Line(vec![Item::Require(condition)]).because(evidence)
    }
}
