//! What a phrase can mean.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// "The second line".
    Line,
    /// "The first line of each test case".
    TestLine,
    /// "The next n lines".
    Lines,
    /// "Each of them".
    EachLine,
    Then,
    Contains,
    Consists,
    /// The input has several tests.
    Tests,
    /// A kind of query, with its tag and names.
    Form,
    /// What follows says what the values stand for.
    Describes,

    Noun(Sort),
    /// Characters of this class.
    Letters(&'static str),
    /// Characters by their ASCII codes.
    Codes,

    Condition,
    Implies,
    ImpliedBy,
    /// The condition holds at some position.
    Exists,
    /// What follows holds only sometimes.
    If,
    Terms,
    /// The values that this phrase declared. It takes the place of a `Noun` or of `Terms`.
    Declared,
    Pronoun,
    /// "All values in the input".
    Everything,
    /// "The length of", before its subject.
    LengthOf,
    /// "Of length", after its subject.
    Length,
    /// "The first character of".
    FirstOf,
    LastOf,
    SumOf,
    TotalLength,
    /// "Let N be the sum of n".
    Defines,
    OverTests,
    /// "In queries of the first type".
    OfKinds,

    /// A formula, in which `x` is the subject and `p`, `q` and `r` are the slots of the phrase.
    Says(&'static str),
    NoLeadingZero,
    Decimals {
        is_exact: bool,
    },
    Prime,
    PowerOfTwo,
    Coprime,
    Distinct,
    /// "No two points coincide", which names no subject.
    NoneTwice,
    /// "There is a query of the second type".
    HasKind,
    /// How each element compares with the next. `<?` is strict unless the samples show otherwise.
    Sorted(&'static str),
    Permutation,
    /// Each number of a range occurs so many times.
    Occurs(i128),
    /// "And so is b".
    Likewise,
    SameLength,
    Palindrome,
    Balanced,
    Graph(&'static [GraphTrait]),

    /// What follows restricts the input, whatever its words.
    Promise,
    /// What follows says what may occur, so it restricts nothing.
    Permits,
    /// The sentence follows from the limits.
    Proved,
    /// What follows explains or repeats.
    Remark,
    Is,
    /// A comma or a conjunction, after which a new clause may begin.
    Pause,
    ForAll,
    Open,
    Close,
    Filler,
    /// Words that are not understood.
    Prose,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sort {
    Number,
    Numbers,
    Pair,
    Real,
    String,
    Strings,
    Characters,
    Sequence,
    Graph,
    /// The statement does not say.
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphTrait {
    Tree,
    Connected,
    StronglyConnected,
    /// Every vertex reaches every other, along the edges' directions if they have any.
    Reachable,
    /// Vertex 1 reaches every other.
    FromFirst,
    /// Vertex 1 reaches one that is named.
    Route,
    NoLoop,
    NoRepeat,
    Acyclic,
    Bipartite,
}

impl Meaning {
    /// Whether it may stand between a count and its noun, as in "n distinct positive integers".
    pub fn is_adjective(self) -> bool {
        matches!(self, Self::Distinct | Self::Prime | Self::Sorted(_) | Self::Letters("01") | Self::Coprime)
            || matches!(self, Self::Says(formula) if !formula.contains('p'))
    }

    /// Whether it says something of a subject.
    pub fn is_predicate(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            Says(_)
                | NoLeadingZero
                | Decimals { .. }
                | Prime
                | PowerOfTwo
                | Coprime
                | Distinct
                | NoneTwice
                | HasKind
                | Sorted(_)
                | Permutation
                | Occurs(_)
                | SameLength
                | Palindrome
                | Balanced
        )
    }

    pub fn starts_line(self) -> bool {
        matches!(self, Self::Line | Self::TestLine | Self::Lines | Self::EachLine | Self::Form)
    }
}
