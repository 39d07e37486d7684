//! Tries an edit of an outline on the validator.

use crate::format::Format;
use crate::infer::check::{SMALL, case, format_of};
use crate::infer::outline::{Outline, Value};
use crate::model::{CaseIndex, Seed, Size};

pub const DRAWS: u64 = 40;
pub const WITNESSES: usize = 4;

pub struct Trial<'a> {
    pub outline: Outline,
    pub format: Format,
    pub accepts: &'a mut dyn FnMut(&[u8]) -> bool,
}

impl Trial<'_> {
    pub fn value(&self, position: usize) -> &Value {
        self.outline.values()[position]
    }

    /// The outline with one of its values changed.
    pub fn edited(&self, position: usize, edit: impl FnOnce(&mut Value)) -> Outline {
        let mut outline = self.outline.clone();
        edit(outline.values_mut().swap_remove(position));
        outline
    }

    /// The format of a wider outline, if the validator accepts the inputs that it lets in.
    pub fn allowed(&mut self, wider: &Outline) -> Option<Format> {
        let format = format_of(wider)?;
        let is_new = |input: &Vec<u8>| self.format.read(input).is_err();
        let witnesses: Vec<_> =
            cases(&format, SMALL, (0..DRAWS).map(CaseIndex)).filter(is_new).take(WITNESSES).collect();
        // Where few are legal, the real rule is close to this one, and the search would gain only refusals.
        let legal = witnesses.iter().filter(|input| (self.accepts)(input)).count();
        (legal > 0 && 2 * legal >= witnesses.len()).then_some(format)
    }

    /// Takes a wider outline if it is allowed, and says whether it was.
    pub fn loosen(&mut self, wider: Outline) -> bool {
        let Some(format) = self.allowed(&wider) else { return false };
        (self.outline, self.format) = (wider, format);
        true
    }
}

pub fn cases(
    format: &Format,
    size: Size,
    indexes: impl Iterator<Item = CaseIndex>,
) -> impl Iterator<Item = Vec<u8>> {
    // A format that cannot make one case seldom makes the next, and finding that out is slow.
    indexes.zip(0..).map_while(move |(index, seed)| case(format, Seed(seed), index, size))
}
