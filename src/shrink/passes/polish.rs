//! Edits that seldom succeed, for a tiny input whose failure depends on its values in no orderly way.

use super::lower::{at_distance, distance, opposite};
use crate::edit::{removal, removals};
use crate::format::tree::{Atom, AtomKind};
use crate::shrink::tuning::HANDFUL;
use crate::shrink::{Halt, Shrinker};

/// Tries small values, factors, quotients and dropped digits, which bisection jumps over.
pub fn scan_values(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let (id, atom) = base.free_atoms().nth(at)?;
        let far = distance(atom);
        let without_first = |radix: i128| far % radix.pow(far.max(1).ilog(radix));
        let is_lone = base.raised_atoms().count() <= 2;
        let scanned = match far {
            1000.. if is_lone => 128,
            _ if is_lone => 32,
            _ => 16,
        };
        let mut distances: Vec<i128> =
            (2..=scanned).chain([3, 5, 7, 10].map(|divisor| far / divisor)).collect();
        distances.extend([without_first(2), without_first(10), far - 3, far - 4, far - 10]);
        let factors = (2..100).filter(|&factor| atom.value % factor == 0 && atom.value > factor);
        let quotients = factors.take(4).flat_map(|factor| [factor, atom.value / factor]);
        distances.extend(quotients.map(|value| value - atom.simplest()));
        distances.retain(|near| (2..far).contains(near));
        distances.sort_unstable();
        let mirrored = (1..=far.min(3))
            .map(|near| -near * atom.value.signum() * atom.step())
            .filter(|&value| atom.range.contains(value));
        let values = mirrored.chain(distances.into_iter().map(|near| at_distance(atom, near)));
        Some(shrinker.attempt_any(values.map(|value| base.draft().with([(id, value)]))))
    })
}

/// Deletes two positions that need not be neighbours: a pair of brackets, or any two where the length must stay even.
pub fn delete_two(shrinker: &mut Shrinker) -> Result<(), Halt> {
    const MOST_POSITIONS: usize = 16;
    shrinker.each(|shrinker, base, at| {
        let dimension = base.dimensions().get(at)?;
        let count = if dimension.spare >= 2 && dimension.positions <= MOST_POSITIONS {
            dimension.positions
        } else {
            0
        };
        let pairs = (1..count).flat_map(|gap| (gap..count).map(move |second| [second - gap, second]));
        let masks = pairs.map(|pair| (0..count).map(|position| pair.contains(&position)).collect());
        Some(shrinker.attempt_any(masks.map(|gone| removals(base, dimension, gone).swap_remove(0))))
    })
}

/// Deletes one position while another value, or all of them, make up for it.
pub fn delete_and_adjust(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let tree = base.tree();
        let dimensions = base.dimensions().iter().filter(|dimension| {
            dimension.spare > 0 && !(dimension.lists.is_empty() && dimension.graphs.is_empty())
        });
        let mut places = dimensions
            .flat_map(|dimension| (0..dimension.positions).map(move |position| (dimension, position)));
        let (dimension, position) = places.nth(at).filter(|_| base.values() > HANDFUL)?;
        let gone: Vec<_> =
            dimension.elements(tree, position).into_iter().flat_map(|node| tree.atoms_under(node)).collect();
        let lost = gone
            .iter()
            .map(|&id| tree.atom(id))
            .rfind(|atom| atom.kind == AtomKind::Number)
            .map_or(0, |atom| atom.value);
        let cut = removal(base, dimension, position..position + 1);
        let others = || base.free_atoms().filter(|(id, _)| !gone.contains(id));
        let all_lowered =
            cut.clone().with(others().map(|(id, atom)| (id, at_distance(atom, (distance(atom) - 1).max(0)))));
        let adjusted = others().flat_map(|(id, atom)| {
            let (cut, value) = (&cut, cut.value(id));
            let amounts = if atom.kind == AtomKind::Number && atom.index.is_none() {
                vec![-atom.step(), atom.step(), -lost, lost]
            } else {
                vec![-1, 1]
            };
            amounts
                .into_iter()
                .map(move |amount: i128| cut.clone().with([(id, value.saturating_add(amount))]))
        });
        Some(shrinker.attempt_any([all_lowered].into_iter().chain(adjusted)))
    })
}

/// Lowers one value by a step while a later one takes each value next to its own or to the simplest.
pub fn lower_and_adjust(shrinker: &mut Shrinker) -> Result<(), Halt> {
    const REACH: usize = 8;
    shrinker.each(|shrinker, base, at| {
        let mut atoms = base.free_atoms().skip(at);
        let (first, atom) = atoms.next().filter(|_| base.values() > HANDFUL)?;
        let lowered = at_distance(atom, distance(atom) - 1);
        let later = atoms.take(if atom.is_simplest() { 0 } else { REACH });
        let changes = later.flat_map(|(second, other)| {
            let both_turned = [(first, opposite(atom)), (second, opposite(other))];
            let adjusted = near(other).map(move |value| [(first, lowered), (second, value)]);
            adjusted.chain(atom.range.contains(opposite(atom)).then_some(both_turned))
        });
        Some(shrinker.attempt_any(changes.map(|changes| base.draft().with(changes))))
    })
}

fn near(atom: Atom) -> impl Iterator<Item = i128> {
    let values = [0, 1, -1].map(|sign| atom.simplest().saturating_add(sign * atom.step())).into_iter();
    values
        .chain([1, -1].map(|sign| atom.value.saturating_add(sign * atom.step())))
        .filter(move |&value| atom.range.contains(value))
}
