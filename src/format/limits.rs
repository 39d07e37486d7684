//! The limits on a format file and on one case. `docs/format.md` states them.

pub const FORMAT_BYTES: usize = 64 << 10;
pub const LINE_BYTES: usize = 8 << 10;
/// Of blocks, and of brackets in an expression.
pub const NESTING: usize = 32;
pub const NAMES: usize = 1000;
pub const SUMS: usize = 32;
/// Operators in one expression, which bounds the depth of its tree.
pub const OPERATORS: usize = 256;
/// Alternatives of one value, or ranges of one class.
pub const OPTIONS: usize = 256;
pub const DECIMALS: u32 = 18;
/// Of an integer past 128 bits: enough for 10^1000000.
pub const DIGITS: usize = 1_000_001;
/// Numbers, characters and lines in one case.
pub const CASE_VALUES: usize = 50_000_000;
pub const CASE_BYTES: usize = 512 << 20;
/// Shrinking holds about 200 bytes for each value.
pub const SHRINK_VALUES: usize = 5_000_000;

pub fn case_too_large() -> String {
    format!(
        "this makes the input larger than the limit of {} million values or {} MiB",
        CASE_VALUES / 1_000_000,
        CASE_BYTES >> 20
    )
}
