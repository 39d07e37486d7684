//! The worst cases that a problem setter tries first, in order.
//!
//! A large case is costly, so only a few dozen can be run, and random patterns would seldom fit
//! together within so few. Each table here is gone through in turn instead.

use super::graphs::{self, Pattern};
use super::pairs::Arrangement;
use super::sequences::{self as numbers, Sequence};
use super::special::FORMS;

/// One turn through all the tables at once.
#[derive(Clone, Copy, Debug)]
pub struct Classic(pub usize);

/// A pattern for a list of pairs, with one for the values that go with them where that matters.
pub struct Pairs {
    pub pattern: Pattern,
    pub arrangement: Arrangement,
    pub weights: Option<Sequence>,
}

/// What a list of pairs is known to be.
#[derive(Clone, Copy)]
pub enum PairKind {
    Tree,
    Graph,
    /// The lower end comes first.
    Ranges,
    Other,
}

impl Classic {
    /// After this many turns, every row of every table has had one.
    pub const TURNS: usize = 20;

    pub fn numbers(self) -> &'static Sequence {
        &NUMBERS[self.0 % NUMBERS.len()]
    }

    pub fn symbols(self) -> &'static Sequence {
        &SYMBOLS[self.0 % SYMBOLS.len()]
    }

    pub fn lone_number(self, most: i128) -> i128 {
        FORMS[self.0 % FORMS.len()](most.clamp(2, i64::MAX.into()))
    }

    /// For the kinds of query. Mostly all updates come first, and the questions after them.
    pub fn kinds(self) -> &'static Sequence {
        if self.0 % 4 == 3 { &numbers::WHOLE_RANGE } else { &numbers::BLOCKS }
    }

    pub fn pairs(self, kind: PairKind) -> &'static Pairs {
        let table = match kind {
            PairKind::Tree => TREES,
            PairKind::Graph => GRAPHS,
            PairKind::Ranges => RANGES,
            PairKind::Other => OTHER_PAIRS,
        };
        &table[self.0 % table.len()]
    }
}

const NUMBERS: &[Sequence] = &[
    numbers::HIGHEST,
    numbers::RISING,
    numbers::FALLING,
    numbers::IN_ONE_BUCKET,
    numbers::IN_ONE_DICT_CHAIN,
    numbers::LOWEST,
    numbers::IN_ONE_SET_CHAIN,
    numbers::NEARLY_EQUAL,
    numbers::ZIGZAG,
    numbers::IN_ONE_BUCKET,
    numbers::PEAK,
    numbers::PRIMES,
    numbers::MANY_DIVISORS,
    numbers::TWO_VALUES,
    numbers::ODD_ONE,
    numbers::WHOLE_RANGE,
    numbers::GEOMETRIC,
    numbers::BAD_PIVOTS,
];

const SYMBOLS: &[Sequence] = &[
    numbers::HIGHEST,
    numbers::LOWEST,
    numbers::ODD_ONE,
    numbers::PERIOD,
    numbers::HALVES,
    numbers::CORRIDOR,
    numbers::THUE_MORSE,
    numbers::FIBONACCI_WORD,
    numbers::ANY_CHARACTERS,
    numbers::CORRIDOR,
    numbers::COPIES,
];

const _: () = {
    let turns = Classic::TURNS;
    assert!(NUMBERS.len() <= turns && SYMBOLS.len() <= turns && TREES.len() <= turns);
    assert!(GRAPHS.len() <= turns && RANGES.len() <= turns && OTHER_PAIRS.len() <= turns);
};

const fn pairs(pattern: Pattern, arrangement: Arrangement) -> Pairs {
    Pairs { pattern, arrangement, weights: None }
}

const fn weighted(pattern: Pattern, arrangement: Arrangement, weights: Sequence) -> Pairs {
    Pairs { pattern, arrangement, weights: Some(weights) }
}

const PLAIN: Arrangement = Arrangement::PLAIN;
const TURNED: Arrangement = Arrangement { is_turned: true, ..PLAIN };
const BACKWARDS: Arrangement = Arrangement { is_backwards: true, ..PLAIN };
const MIRRORED: Arrangement = Arrangement { is_mirrored: true, ..PLAIN };
const AT_HUBS: Arrangement = Arrangement { asks_hubs: true, ..PLAIN };
const SHUFFLED: Arrangement = Arrangement { is_shuffled: true, ..PLAIN };

const TREES: &[Pairs] = &[
    pairs(graphs::PATH, PLAIN),
    pairs(graphs::STAR, PLAIN),
    pairs(graphs::COMB, PLAIN),
    pairs(graphs::PATH, BACKWARDS),
    pairs(graphs::BROOM, PLAIN),
    pairs(graphs::BINARY_TREE, PLAIN),
    pairs(graphs::STAR, MIRRORED),
    pairs(graphs::LEGS, SHUFFLED),
    pairs(graphs::STAR, TURNED),
    pairs(graphs::STAR, AT_HUBS),
];

const GRAPHS: &[Pairs] = &[
    pairs(graphs::PATH, PLAIN),
    // Relaxing the edges in their order then gains one vertex a round.
    pairs(graphs::PATH, BACKWARDS),
    weighted(graphs::HOURGLASS, PLAIN, numbers::RISE_AND_DROP),
    weighted(graphs::STAR, PLAIN, numbers::RISING),
    weighted(graphs::LAYERS, PLAIN, numbers::LOWEST),
    weighted(graphs::REPEATED_EDGE, PLAIN, numbers::FALLING),
    weighted(graphs::STAR, TURNED, numbers::RISING),
    // The first edges are the lightest, and each later one undoes the work that rested on them.
    weighted(graphs::SHORTCUTS, PLAIN, numbers::LOW_THEN_FALLING),
    weighted(graphs::GRID, SHUFFLED, numbers::WHOLE_RANGE),
    pairs(graphs::STAR, MIRRORED),
    pairs(graphs::CYCLES, PLAIN),
    pairs(graphs::NEARLY_COMPLETE, PLAIN),
    pairs(graphs::CLIQUES, PLAIN),
    pairs(graphs::TWO_HUBS, AT_HUBS),
];

const RANGES: &[Pairs] = &[
    pairs(graphs::WHOLE_RANGE, PLAIN),
    pairs(graphs::WHOLE_RANGE, PLAIN),
    pairs(graphs::NESTED_RANGES, PLAIN),
    pairs(graphs::STAR, MIRRORED),
    pairs(graphs::WINDOW, PLAIN),
    pairs(graphs::STAR, PLAIN),
    pairs(graphs::PATH, BACKWARDS),
    pairs(graphs::NESTED_RANGES, BACKWARDS),
    pairs(graphs::PATH, PLAIN),
];

/// A star makes a chain of a union-find that links the one way, and the turned star of one that links the other.
const OTHER_PAIRS: &[Pairs] = &[
    pairs(graphs::STAR, MIRRORED),
    pairs(graphs::STAR, TURNED),
    pairs(graphs::PATH, PLAIN),
    pairs(graphs::WHOLE_RANGE, PLAIN),
    pairs(graphs::PATH, BACKWARDS),
    pairs(graphs::STAR, PLAIN),
    pairs(graphs::PATH, TURNED),
    pairs(graphs::BINARY_TREE, BACKWARDS),
    pairs(graphs::PATH, Arrangement { is_turned: true, ..BACKWARDS }),
];
