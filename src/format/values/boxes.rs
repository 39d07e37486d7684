//! Groups the members of a collection by their values, so that a search can pass over many at once.
//!
//! These are k-d trees whose sizes double. A new member starts a small tree, which is merged with those of
//! about its size.

use smallvec::SmallVec;

use super::key::Key;
use crate::model::Interval;

/// The members in a group that is not split.
const LEAF: usize = 4;

#[derive(Clone)]
pub struct Boxes {
    /// The larger ones come first.
    trees: Vec<(usize, Group)>,
    /// The column to split by for as long as its values differ.
    leading: Option<usize>,
}

#[derive(Clone)]
struct Group {
    /// For each column, the range of its values.
    ranges: SmallVec<[Interval; 3]>,
    parts: Parts,
}

#[derive(Clone)]
enum Parts {
    Members(Vec<Key>),
    Halves(Box<[Group; 2]>),
}

/// What a search looks for.
pub trait Wanted {
    /// Whether a wanted member may lie in these ranges. It may say yes wrongly, but never no.
    fn may_be_within(&mut self, ranges: &[Interval]) -> bool;
    fn is(&mut self, member: &Key) -> bool;
}

impl Boxes {
    pub fn new(members: Vec<Key>, leading: Option<usize>) -> Self {
        let mut boxes = Self { trees: Vec::new(), leading };
        boxes.extend(members);
        boxes
    }

    /// How many members have been added. None is ever taken out.
    pub fn len(&self) -> usize {
        self.trees.iter().map(|(size, _)| size).sum()
    }

    pub fn extend(&mut self, mut members: Vec<Key>) {
        while let Some((_, tree)) = self.trees.pop_if(|(size, _)| *size < 4 * members.len()) {
            tree.empty_into(&mut members);
        }
        if !members.is_empty() {
            self.trees.push((members.len(), Group::new(&mut members, self.leading, 0)));
        }
    }

    pub fn find(&self, wanted: &mut impl Wanted) -> Option<&Key> {
        self.trees.iter().find_map(|(_, tree)| tree.find(wanted))
    }
}

impl Group {
    fn new(members: &mut [Key], leading: Option<usize>, depth: usize) -> Self {
        let range = |column: usize| {
            let values = members.iter().map(|member| Interval::point(member[column]));
            values.fold(Interval::point(members[0][column]), Interval::join)
        };
        let ranges: SmallVec<[Interval; 3]> = (0..members[0].len()).map(range).collect();
        if members.len() <= LEAF {
            return Self { ranges, parts: Parts::Members(members.to_vec()) };
        }
        let in_turn = (0..ranges.len()).map(|offset| (depth + offset) % ranges.len());
        let column = leading.into_iter().chain(in_turn).find(|&column| ranges[column].width() > 0);
        let middle = members.len() / 2;
        members.select_nth_unstable_by_key(middle, |member| member[column.unwrap_or(0)]);
        let halves = <[_; 2]>::from(members.split_at_mut(middle));
        let halves = halves.map(|half| Self::new(half, leading, depth + 1));
        Self { ranges, parts: Parts::Halves(Box::new(halves)) }
    }

    fn empty_into(self, members: &mut Vec<Key>) {
        match self.parts {
            Parts::Members(own) => members.extend(own),
            Parts::Halves(halves) => (*halves).into_iter().for_each(|half| half.empty_into(members)),
        }
    }

    fn find(&self, wanted: &mut impl Wanted) -> Option<&Key> {
        match &self.parts {
            _ if !wanted.may_be_within(&self.ranges) => None,
            Parts::Members(members) => members.iter().find(|member| wanted.is(member)),
            Parts::Halves(halves) => halves.iter().find_map(|half| half.find(wanted)),
        }
    }
}
