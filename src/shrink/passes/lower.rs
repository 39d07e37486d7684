//! Moves values towards the simplest: in bulk, in sets that belong together, and one by one.

use std::collections::BTreeMap;

use crate::edit::Candidate;
use crate::format::tree::{Atom, AtomId, AtomKind};
use crate::format::{Draft, VarId};
use crate::shrink::tuning::{FLATTENINGS, LOWERINGS};
use crate::shrink::{Halt, Shrinker};

/// Makes whole stretches of values the simplest.
pub fn flatten(shrinker: &mut Shrinker) -> Result<(), Halt> {
    let extent = |base: &Candidate| {
        let count = base.raised_atoms().count();
        (count, count)
    };
    shrinker.chunks(FLATTENINGS, extent, |shrinker, base, range| {
        let stretch = base.raised_atoms().take(range.end).skip(range.start);
        shrinker.attempt(&base.draft().with(stretch.map(|(id, atom)| (id, atom.simplest()))))
    })
}

pub fn each_value(shrinker: &mut Shrinker) -> Result<(), Halt> {
    let mut refusals = 0;
    shrinker.each(|shrinker, base, at| {
        let (id, atom) = (AtomId(at as u32), base.tree().atoms.get(at).filter(|_| refusals < LOWERINGS)?);
        if atom.is_simplest() || atom.kind == AtomKind::Length {
            return Some(Ok(false));
        }
        Some(
            together(shrinker, base, &[id]).inspect(|&moved| refusals = if moved { 0 } else { refusals + 1 }),
        )
    })
}

pub fn equal_values(shrinker: &mut Shrinker) -> Result<(), Halt> {
    each_set(
        shrinker,
        |base| {
            let mut sets = BTreeMap::<_, Vec<AtomId>>::new();
            for (id, atom) in base.raised_atoms() {
                // Each value is in two sets: with all equal values, and with the equal ones that are related
                // to it.
                for relation in [None, Some(related_by(atom))] {
                    sets.entry((atom.rank(), atom.kind == AtomKind::Symbol, relation)).or_default().push(id);
                }
            }
            sets.into_values().collect()
        },
        together,
    )
}

/// Takes the same amount out of related numbers, or divides them all.
pub fn common_offset(shrinker: &mut Shrinker) -> Result<(), Halt> {
    let raised = |base: &Candidate| {
        let is_raised = |id: &AtomId| !base.tree().atom(*id).is_simplest();
        related_values(base).into_iter().map(|set| set.into_iter().filter(is_raised).collect()).collect()
    };
    each_set(shrinker, raised, |shrinker, base, set| {
        let atoms = || set.iter().map(|&id| (id, base.tree().atom(id)));
        let shared = atoms().map(|(_, atom)| distance(atom)).min().unwrap_or(0);
        let shifted = |left| {
            base.draft()
                .with(atoms().map(|(id, atom)| (id, at_distance(atom, distance(atom) - shared + left))))
        };
        let largest = atoms().map(|(_, atom)| distance(atom)).max().unwrap_or(0);
        let bits = i128::from(largest.max(1).ilog2());
        let halved = |left: i128| {
            base.draft().with(atoms().map(|(id, atom)| (id, atom.value / (1_i128 << (bits - left)))))
        };
        Ok(shrinker.descend(shared, shifted)? || (largest > 16 && shrinker.descend(bits, halved)?))
    })
}

/// Replaces related values by the simplest ones that are in the same order, or else that are equal in the same places.
pub fn rename(shrinker: &mut Shrinker) -> Result<(), Halt> {
    each_set(shrinker, related_values, |shrinker, base, set| {
        let atoms = || set.iter().map(|&id| (id, base.tree().atom(id)));
        let start = atoms().map(|(_, atom)| atom.simplest()).min().unwrap_or(0);
        let mut sorted: Vec<i128> = atoms().map(|(_, atom)| atom.value).chain([start]).collect();
        sorted.sort_unstable();
        sorted.dedup();
        let place = |value| sorted.partition_point(|&lower| lower < value) as i128;
        let lowest = atoms().map(|(_, atom)| place(atom.value)).min().unwrap_or(0);
        let by_order = |zero: i128| {
            base.draft().with(
                atoms()
                    .map(|(id, atom)| (id, start.saturating_add((place(atom.value) - zero) * atom.unit(0)))),
            )
        };
        // Only values that may be negative are negated, so that lengths and times stay as they are.
        let signed = atoms().filter(|(_, atom)| atom.range.lo < 0);
        let negated = || base.draft().with(signed.map(|(id, atom)| (id, atom.value.saturating_neg())));
        let has_negative = atoms().any(|(_, atom)| atom.value < 0);
        shrinker.attempt_any(
            [by_appearance(base, set), by_order(lowest), by_order(place(start))]
                .into_iter()
                .chain(has_negative.then(negated)),
        )
    })
}

/// Replaces the first value of a set by the simplest, the next different one by the next simplest, and so on.
pub fn by_appearance<'s>(base: &'s Candidate, set: &[AtomId]) -> Draft<'s> {
    let start = set.iter().map(|&id| base.tree().atom(id).simplest()).min().unwrap_or(0);
    let mut names = BTreeMap::new();
    base.draft().with(set.iter().map(|&id| {
        let next = start.saturating_add(names.len() as i128 * base.tree().atom(id).unit(0));
        (id, *names.entry(base.tree().atom(id).value).or_insert(next))
    }))
}

/// Lowers atoms that all have the same value.
fn together(shrinker: &mut Shrinker, base: &Candidate, set: &[AtomId]) -> Result<bool, Halt> {
    let Some(atom) = set.iter().map(|&id| base.tree().atom(id)).min_by_key(|&atom| distance(atom)) else {
        return Ok(false);
    };
    let all_at = |value| base.draft().with(set.iter().map(|&id| (id, value)));
    if shrinker.descend(distance(atom), |left| all_at(at_distance(atom, left)))? {
        return Ok(true);
    }
    let opposite = opposite(atom);
    Ok(opposite != 0 && atom.range.contains(opposite) && shrinker.attempt(&all_at(opposite))?)
}

fn each_set(
    shrinker: &mut Shrinker,
    sets_of: impl Fn(&Candidate) -> Vec<Vec<AtomId>>,
    visit: impl Fn(&mut Shrinker, &Candidate, &[AtomId]) -> Result<bool, Halt>,
) -> Result<(), Halt> {
    let several =
        |base: &Candidate| -> Vec<_> { sets_of(base).into_iter().filter(|set| set.len() > 1).collect() };
    let (mut sets, mut refusals) = (several(&shrinker.current()), 0);
    shrinker.each(|shrinker, base, at| {
        let outcome = visit(shrinker, base, sets.get(at).filter(|_| refusals < LOWERINGS)?);
        refusals += 1;
        if matches!(outcome, Ok(true)) {
            (sets, refusals) = (several(&shrinker.current()), 0);
        }
        Some(outcome)
    })
}

/// Values are related if they point into the same positions, or are of the same variable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RelatedBy {
    Indexes(AtomId),
    Var(VarId),
}

fn related_by(atom: Atom) -> RelatedBy {
    atom.index.map_or(RelatedBy::Var(atom.var), |index| RelatedBy::Indexes(index.count))
}

/// The sets of values that may be renamed together: all symbols, all numbers but indexes, and each related
/// set.
pub fn related_values(base: &Candidate) -> Vec<Vec<AtomId>> {
    let mut sets = BTreeMap::<_, Vec<AtomId>>::new();
    for (id, atom) in base.free_atoms() {
        if atom.index.is_none() {
            sets.entry((None, atom.kind == AtomKind::Symbol)).or_default().push(id);
        }
        sets.entry((Some(related_by(atom)), false)).or_default().push(id);
    }
    sets.into_values().collect()
}

/// The next simpler value, which has the other sign.
pub fn opposite(atom: Atom) -> i128 {
    (i128::from(atom.value > 0) * atom.step()).saturating_sub(atom.value)
}

/// The simplest value that has no more decimals than the atom's own.
fn origin(atom: Atom) -> i128 {
    atom.nearest_zero(atom.step()).unwrap_or(atom.value)
}

/// How far the atom is from its simplest value, in units of its last decimal.
pub fn distance(atom: Atom) -> i128 {
    atom.value.saturating_sub(origin(atom)).saturating_abs() / atom.step()
}

/// The value at a distance from the simplest, on the side where the atom is.
pub fn at_distance(atom: Atom, distance: i128) -> i128 {
    let (origin, offset) = (origin(atom), distance.saturating_mul(atom.step()));
    if atom.value < origin { origin.saturating_sub(offset) } else { origin.saturating_add(offset) }
}
