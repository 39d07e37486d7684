//! A Python file of the user's that holds a checker or an interactor as a function.

use std::sync::Arc;

use crate::format::Test;

/// The exit codes of both drivers.
pub const RIGHT: i32 = 42;
pub const WRONG: i32 = 43;
pub const FAULT: i32 = 44;

/// Parses an input into its tests, where it can.
pub type ParseTests = dyn Fn(&[u8]) -> Option<Vec<Test>> + Send + Sync;

#[derive(Clone)]
pub struct Script {
    pub path: String,
    pub source: String,
    pub parse: Arc<ParseTests>,
}

impl Script {
    /// An input that cannot be parsed is one test, with no names.
    pub fn tests(&self, input: &[u8]) -> Vec<Test> {
        (self.parse)(input)
            .unwrap_or_else(|| vec![Test::whole(String::from_utf8_lossy(input).into(), Default::default())])
    }
}
