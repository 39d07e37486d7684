//! The generator's tuning constants. None decides what is valid: each trades time against how often a large
//! or tightly constrained case is reached. Work is counted in values drawn and steps forecast.

// The size of a case.

/// The most values in a case on the upper bounds. It holds a grid of 5,000 by 5,000.
pub const ROOM: i128 = 26_000_000;
/// The values that repetitions of free size share, unless a case on the upper bounds has room for them all.
/// Contest inputs are seldom larger, and a format may have left out the statement's limit on their total.
pub const SHARED_ROOM: i128 = 1_000_000;
/// The digits that a huge integer may have under any `--size`, since short ones would not test its
/// arithmetic.
pub const UNCAPPED_DIGITS: i128 = 1001;

// When to give up.

/// The work between two checks whether to stop: about a millisecond.
pub const POLL_WORK: usize = 1 << 14;
/// The retries of one block or one value. A condition that one draw in twenty meets then hardly ever fails.
pub const TRIES: usize = 200;
/// The retries of a block whose tries have thrown `WASTE` away, so that a large case fails in seconds.
pub const COSTLY_TRIES: usize = 16;
/// The retries of a repetition that has left its corridor. It is then drawn without one, so few are needed.
pub const STEERED_TRIES: usize = 6;
/// After so many retries, sizes may pass `--size`: the format may leave no other way.
pub const RETRIES_WITHIN_CAP: u32 = 100;
/// The work that retries may throw away, besides an allowance for each value that is kept. It keeps the
/// refusal of an impossible format to about a second.
pub const WASTE: usize = 1_000_000;
/// The search for any valid case starts no further attempt after this much work, for the same reason.
pub const EXAMPLE_WORK: usize = 4 * WASTE;
/// After this much forecasting in one case, values are drawn without it and checked afterwards, so that a
/// long block of conditions cannot take quadratic time.
pub const MOST_FORECASTING: usize = 200_000_000;

// Raising a size that fell short of its upper bound.

/// Each further attempt aims at this multiple of what was reached, so all of them cost little more than the
/// last.
pub const GROWTH: i128 = 4;
/// A size that aimed no higher than this is left as it is, since a larger case would still be a small one.
pub const SMALL_AIM: i128 = 100;

// Finding a value that the later steps allow.

/// How many stretches of impossible values are skipped. Each costs a bisection.
pub const JUMPS: usize = 16;
/// How many odd, stepped or prime values on each side of a drawn one are tried. Each costs a forecast.
pub const NEAR_MEMBERS: usize = 64;
/// After so many repetitions have missed their share of a sum's lower limit, the rest get no share. Each miss
/// means that a repetition is drawn twice.
pub const SCHEDULE_MISSES: usize = 6;
/// The same for repetitions that fail within their corridors.
pub const CORRIDOR_MISSES: usize = 8;

// Arrays, grids and polygons.

/// How often an array is fitted to its sum and mended for its rules. Each can upset the other, but less each
/// time.
pub const FITTING_ROUNDS: usize = 8;
/// How many pairs of elements are moved to restore a sum after rounding to odd, stepped or prime values.
pub const SUM_PAIRS: usize = 400;
/// How often the regions of a grid are joined in a random style, before the staircase that always works.
pub const REGION_TRIES: usize = 6;
/// The polygons that are tried in a random style, which often fails in a small box.
pub const STYLED_POLYGONS: usize = 6;
/// The polygons that are then tried in the style that nearly always works.
pub const PLAIN_POLYGONS: usize = 60;
/// Twin primes are slow to find, so they are sought only among the first numbers of a case.
pub const VALUES_WITH_TWINS: usize = 2000;
/// The primes that one such search goes through. Even near 2^64, about one in thirty is a twin.
pub const TWIN_SEARCH: usize = 200;

// Members of collections.

/// The members that are compared to pick a least or a greatest one, so that a pick takes constant time.
pub const SAMPLED_MEMBERS: usize = 32;
/// How many members one case may go through in search of one that fits, besides 16 for each of its values.
pub const SCANNED_MEMBERS: usize = 2_000_000;
/// The draws that may all hit members before the free values are sought one by one, which takes longer to set
/// up.
pub const ABSENT_DRAWS: usize = 16;
/// How many free values the later steps may refuse before that search ends. Each costs a forecast.
pub const REFUSED_VACANCIES: usize = 64;
/// How much likelier a `oneof` alternative is when it changes the state in the favoured direction. With even
/// odds, a collection would stay near the square root of the number of lines.
pub const TIDE_WEIGHT: u32 = 16;

// Rules over the members of a collection.

/// How many of the members that refused earlier tries the next try must suit. Each adds to every forecast.
pub const PENDING_MEMBERS: usize = 16;
/// The work that may be thrown away for a line that is accepted in the end, without counting towards `WASTE`.
pub const FORGIVEN_WORK: usize = 3000;
/// After so many refusals, values are drawn to take little room. Small cases seldom get here, and keep their
/// styles.
pub const CROWDED_REFUSALS: usize = 40;
/// After so many refusals of one line, the guess of which values are widths is made again.
pub const REFUSALS_IN_A_ROW: usize = 3;
/// A block of more repetitions is treated as crowded at once, or its first lines would take all the room.
pub const LONG_BLOCK: i128 = 200;
/// The widths of all members together take about one such part of their range, times a logarithm.
pub const CROWDED_PARTS: u128 = 256;
