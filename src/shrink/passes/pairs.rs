//! Changes two values at once, where the failure is lost if either changes alone.

use super::lower::{at_distance, distance};
use crate::edit::Candidate;
use crate::format::tree::{AtomId, AtomKind};
use crate::shrink::{Halt, Shrinker};

/// Lowers each value together with a change to a later one. That one swaps with it, gains what it loses,
/// loses as much, or goes to its bound.
pub fn trade(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let reach = if base.values() <= 20 { 20 } else { 3 };
        let mut atoms = base.free_atoms().skip(at);
        let (first, atom) = atoms.next()?;
        let later = atoms.filter(|(_, other)| other.kind == atom.kind && !atom.is_simplest()).take(reach);
        later
            .map(|(second, _)| pair(shrinker, base, first, second))
            .find(|moved| !matches!(moved, Ok(false)))
            .or(Some(Ok(false)))
    })
}

fn pair(shrinker: &mut Shrinker, base: &Candidate, first: AtomId, second: AtomId) -> Result<bool, Halt> {
    let (a, b) = (base.tree().atom(first), base.tree().atom(second));
    if b.rank() < a.rank() && shrinker.attempt(&base.draft().with([(first, b.value), (second, a.value)]))? {
        return Ok(true);
    }
    if a.kind == AtomKind::Symbol {
        return Ok(false);
    }
    let with = |left, other: i128| base.draft().with([(first, at_distance(a, left)), (second, other)]);
    let freed = |left| a.value.saturating_sub(at_distance(a, left));
    if shrinker.descend(distance(a), |left| with(left, b.value.saturating_add(freed(left))))? {
        return Ok(true);
    }
    if !b.is_simplest()
        && shrinker.descend(distance(a), |left| with(left, b.value.saturating_sub(freed(left))))?
    {
        return Ok(true);
    }
    // Where a product must stay large, the first value can fall if the second goes to its bound.
    let extreme = if b.value < 0 { b.range.lo } else { b.range.hi };
    Ok(distance(a) > 16 && !b.is_simplest() && shrinker.descend(distance(a), |left| with(left, extreme))?)
}
