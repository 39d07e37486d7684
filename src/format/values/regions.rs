//! The regions that some cells of a grid form.

use petgraph::unionfind::UnionFind;

use super::domain::Domain;

/// How many regions the cells of a class form, when cells touch by their sides.
pub fn count_regions(cells: &[i128], width: usize, class: &Domain) -> i128 {
    let (mut sets, mut regions) = (UnionFind::new(cells.len()), 0);
    for at in (0..cells.len()).filter(|&at| class.contains(cells[at])) {
        let earlier = neighbours(at, width, at).filter(|&other| class.contains(cells[other]));
        regions += 1 - earlier.filter(|&other| sets.union(at, other)).count() as i128;
    }
    regions
}

/// The cells beside one, of those below `end`.
pub fn neighbours(at: usize, width: usize, end: usize) -> impl Iterator<Item = usize> {
    let sideways =
        [(!at.is_multiple_of(width)).then(|| at - 1), (!(at + 1).is_multiple_of(width)).then_some(at + 1)];
    sideways
        .into_iter()
        .chain([at.checked_sub(width), Some(at + width)])
        .flatten()
        .filter(move |&other| other < end)
}
