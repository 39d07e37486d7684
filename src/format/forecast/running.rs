//! What a forecast knows of running values and of the lengths of collections, which updates change on the
//! way.

use crate::format::expr::VarId;
use crate::model::Interval;

pub type Ranges = smallvec::SmallVec<[(VarId, Interval); 2]>;

#[derive(Default)]
pub struct Running<'a> {
    /// The range of each variable that has been updated since the forecast began.
    pub ranges: Ranges,
    /// The same at the end of the blocks that were walked last, all taken together.
    pub exit: Option<Ranges>,
    pub corridors: &'a [(VarId, Interval)],
    pub probe: Option<&'a mut Probe>,
}

impl<'a> Running<'a> {
    pub fn within(corridors: &'a [(VarId, Interval)]) -> Self {
        Self { corridors, ..Self::default() }
    }
}

/// What a forecast finds when it assumes some value for a running variable. It only guides the generator,
/// so an error here costs time but never gives an invalid case.
pub struct Probe {
    pub var: VarId,
    /// All that updates set the variable to.
    pub assigned: Option<Interval>,
    /// Bounds that requirements put on values of the block. A second walk starts from them.
    pub bounds: Vec<(VarId, Interval)>,
}

pub fn is_within(corridors: &[(VarId, Interval)], var: VarId, range: Interval) -> bool {
    corridors.iter().all(|&(own, corridor)| own != var || !corridor.meet(range).is_empty())
}
