//! The worst cases that a problem setter tries first, in order.
//!
//! A large case is costly, so only a few dozen can be run, and random choices would seldom bring the right
//! patterns together within so few. Each table here is gone through in turn instead.

use super::Make::Fill;
use super::special::FORMS;
use super::{
    Arrangement, Frame, Pair, Pairs, Sequence, graphs, grids, numbers, pairs, sequence, sequences, strings,
    trees,
};
use crate::model::CaseRng;

/// One turn through all the tables at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Classic(pub usize);

/// A pattern for a list of pairs, with one for the values that go with them where that matters.
pub struct ClassicPairs {
    pub pattern: Pairs,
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

    /// For the kinds of query. In most turns all the updates come first, and the questions after them.
    pub fn kinds(self) -> &'static Sequence {
        if self.0 % 4 == 3 { &numbers::WHOLE_RANGE } else { &BLOCKS }
    }

    pub fn pairs(self, kind: PairKind) -> &'static ClassicPairs {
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
    sequences::HIGHEST,
    sequences::RISING,
    sequences::FALLING,
    numbers::IN_ONE_BUCKET,
    numbers::IN_ONE_DICT_CHAIN,
    sequences::LOWEST,
    numbers::IN_ONE_SET_CHAIN,
    numbers::NEARLY_EQUAL,
    sequences::ZIGZAG,
    numbers::IN_ONE_BUCKET,
    sequences::PEAK,
    numbers::PRIMES,
    numbers::MANY_DIVISORS,
    sequences::TWO_VALUES,
    sequences::ODD_ONE,
    numbers::WHOLE_RANGE,
    numbers::GEOMETRIC,
    sequences::BAD_PIVOTS,
];

const SYMBOLS: &[Sequence] = &[
    sequences::HIGHEST,
    sequences::LOWEST,
    sequences::ODD_ONE,
    sequences::PERIOD,
    sequences::HALVES,
    grids::CORRIDOR,
    strings::THUE_MORSE,
    strings::FIBONACCI_WORD,
    numbers::WHOLE_RANGE,
    grids::CORRIDOR,
    strings::COPIES,
];

const _: () = {
    let turns = Classic::TURNS;
    assert!(NUMBERS.len() <= turns && SYMBOLS.len() <= turns && TREES.len() <= turns);
    assert!(GRAPHS.len() <= turns && RANGES.len() <= turns && OTHER_PAIRS.len() <= turns);
};

const fn arranged(pattern: Pairs, arrangement: Arrangement) -> ClassicPairs {
    ClassicPairs { pattern, arrangement, weights: None }
}

const fn weighted(pattern: Pairs, arrangement: Arrangement, weights: Sequence) -> ClassicPairs {
    ClassicPairs { pattern, arrangement, weights: Some(weights) }
}

const PLAIN: Arrangement = Arrangement::PLAIN;
const TURNED: Arrangement = Arrangement { is_turned: true, ..PLAIN };
const BACKWARDS: Arrangement = Arrangement { is_backwards: true, ..PLAIN };
const MIRRORED: Arrangement = Arrangement { is_mirrored: true, ..PLAIN };
const AT_HUBS: Arrangement = Arrangement { asks_hubs: true, ..PLAIN };
const SHUFFLED: Arrangement = Arrangement { is_shuffled: true, ..PLAIN };

const TREES: &[ClassicPairs] = &[
    arranged(trees::PATH, PLAIN),
    arranged(trees::STAR, PLAIN),
    arranged(trees::COMB, PLAIN),
    arranged(trees::PATH, BACKWARDS),
    arranged(trees::BROOM, PLAIN),
    arranged(trees::BINARY_TREE, PLAIN),
    arranged(trees::STAR, MIRRORED),
    arranged(trees::LEGS, SHUFFLED),
    arranged(trees::STAR, TURNED),
    arranged(trees::STAR, AT_HUBS),
];

const GRAPHS: &[ClassicPairs] = &[
    arranged(trees::PATH, PLAIN),
    // For Bellman and Ford: relaxing these edges in their order settles only one vertex in each round.
    arranged(trees::PATH, BACKWARDS),
    // For Dijkstra's algorithm with no check for stale entries: the middle vertex improves again and again.
    weighted(graphs::HOURGLASS, PLAIN, RISE_AND_DROP),
    weighted(trees::STAR, PLAIN, sequences::RISING),
    weighted(graphs::LAYERS, PLAIN, sequences::LOWEST),
    weighted(trees::STAR, TURNED, sequences::RISING),
    // For a queue of vertices to relax: each shortcut improves all the vertices after it once more.
    weighted(SHORTCUTS, PLAIN, LOW_THEN_FALLING),
    weighted(graphs::GRID, SHUFFLED, numbers::WHOLE_RANGE),
    arranged(trees::STAR, MIRRORED),
    arranged(graphs::CYCLES, PLAIN),
    arranged(graphs::NEARLY_COMPLETE, PLAIN),
    arranged(graphs::CLIQUES, PLAIN),
    arranged(graphs::TWO_HUBS, AT_HUBS),
];

const RANGES: &[ClassicPairs] = &[
    arranged(graphs::WHOLE_RANGE, PLAIN),
    arranged(graphs::WHOLE_RANGE, PLAIN),
    arranged(graphs::NESTED_RANGES, PLAIN),
    arranged(trees::STAR, MIRRORED),
    arranged(graphs::WINDOW, PLAIN),
    arranged(trees::STAR, PLAIN),
    arranged(trees::PATH, BACKWARDS),
    arranged(graphs::NESTED_RANGES, BACKWARDS),
    arranged(trees::PATH, PLAIN),
];

/// These may be unions. Whichever way a naive union-find links its roots, one of the stars makes it a long chain.
const OTHER_PAIRS: &[ClassicPairs] = &[
    arranged(trees::STAR, MIRRORED),
    arranged(trees::STAR, TURNED),
    arranged(trees::PATH, PLAIN),
    arranged(graphs::WHOLE_RANGE, PLAIN),
    arranged(trees::PATH, BACKWARDS),
    arranged(trees::STAR, PLAIN),
    arranged(trees::PATH, TURNED),
    arranged(trees::BINARY_TREE, BACKWARDS),
    arranged(trees::PATH, Arrangement { is_turned: true, ..BACKWARDS }),
];

// These patterns mean something only in the combinations above, so no random choice has them.
const BLOCKS: Sequence = sequence("each value in turn, in runs of one length", 0, Fill(blocks));
const RISE_AND_DROP: Sequence =
    sequence("values that rise slowly and then fall fast", 0, Fill(rise_and_drop));
const LOW_THEN_FALLING: Sequence =
    sequence("its lowest value, and then falling values", 0, Fill(low_then_falling));
const SHORTCUTS: Pairs = pairs("a path with shortcuts from its start", 0, shortcuts);

fn blocks(_: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let values = frame.range.width().min(64) as usize + 1;
    frame.each(|at| frame.range.lo + (at * values / frame.len) as i128)
}

/// Weights for an hourglass: each way into its middle is found later than the one before, and is shorter.
fn rise_and_drop(_: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let third = (frame.len / 3).max(1) as i128;
    frame.each(|at| {
        frame.above_zero(match at as i128 {
            at if at < third => 1 + at,
            at if at < 2 * third => 2 * (2 * third - at) + third,
            _ => 1,
        })
    })
}

/// Weights for a path with shortcuts: the path is so light that a route with more edges is always the shorter.
fn low_then_falling(_: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let low = frame.above_zero(0).max(1);
    frame.each(|at| if 2 * at < frame.len { low } else { low.saturating_mul(2 * (frame.len - at) as i128) })
}

/// The path comes first. The shortcuts lead to its far end first, and to its second vertex last.
fn shortcuts(_: &mut CaseRng, labels: usize, most: usize) -> Vec<Pair> {
    let last = (labels - 1).min(most.div_ceil(2));
    (1..last).map(|at| [at, at + 1]).chain((1..=last).rev().map(|at| [0, at])).collect()
}
