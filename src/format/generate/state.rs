//! What the generator keeps in order to steer collections and running values.

use rustc_hash::FxHashMap;

use crate::format::ast::VarId;
use crate::format::constructs::member_rule::Crowding;
use crate::format::constructs::single::member::{Pick, Vacancies};
use crate::model::Interval;

#[derive(Default)]
pub struct State {
    /// Where running values should stay during this repetition, for the sake of the later ones.
    pub corridors: Vec<(VarId, Interval)>,
    /// 1 while the alternatives that add are favoured, -1 while those that remove are, and otherwise 0.
    pub tide: i128,
    /// How each value that is a member is picked in this test.
    pub picks: FxHashMap<VarId, Pick>,
    pub vacancies: FxHashMap<VarId, Vacancies>,
    /// How each value is drawn that a rule over members keeps refusing.
    pub crowding: FxHashMap<VarId, Crowding>,
    /// Effort that has been thrown away, but does not count towards giving up.
    pub forgiven: usize,
    /// How many members have been looked through one by one.
    pub scanned: usize,
}

impl State {
    pub fn allows(&self, var: VarId, range: Interval) -> bool {
        is_within(&self.corridors, var, range)
    }
}

pub fn is_within(corridors: &[(VarId, Interval)], var: VarId, range: Interval) -> bool {
    corridors.iter().all(|&(own, corridor)| own != var || !corridor.meet(range).is_empty())
}
