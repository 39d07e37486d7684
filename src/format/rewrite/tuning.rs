//! The rewriter's tuning constants. None decides what is valid: each bounds the time spent on one draft.

/// How often a draft is repaired and written again, since repairing one requirement can break another.
pub const REPAIR_ROUNDS: usize = 3;
/// How far a value is moved in search of one that meets a condition which cannot be solved, such as a `gcd`.
pub const NUDGE: i128 = 16;
/// How many members, or values that are no members, are tried near those of a draft.
pub const NEAR_KEYS: usize = 128;
/// How far along a grid a cell may move to find its character.
pub const CELL_REACH: usize = 1024;
/// The elements that a listed input may have. A format whose least input is larger is not worth listing.
pub const LISTED_ROOM: usize = 100_000;
/// The same where all inputs are listed. A format with longer inputs than this hardly ever has few of them.
pub const WHOLE_LISTING_ROOM: usize = 200;
