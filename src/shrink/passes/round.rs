//! Rounds reals to fewer decimals. If they were only lowered, they would end on the edge of a checker's
//! tolerance, where any mistake looks like a rounding error.

use crate::format::tree::{Atom, AtomId};
use crate::shrink::tuning::LOWERINGS;
use crate::shrink::{Halt, Shrinker};

/// Rounds all the reals at once, or else moves all their decimal points.
pub fn together(shrinker: &mut Shrinker) -> Result<(), Halt> {
    let base = shrinker.current();
    let reals = || base.free_atoms().filter(|(_, atom)| atom.decimals > 0);
    let most = reals().map(|(_, atom)| atom.precision()).max().unwrap_or(0);
    let drafts = (0..most).flat_map(|kept| {
        let rounded = reals().map(|(id, atom)| (id, neighbours(atom, kept)[0]));
        let scale = 10_i128.pow((most - kept).into());
        let scaled = reals().map(|(id, atom)| (id, atom.value.saturating_mul(scale)));
        [base.draft().with(rounded), base.draft().with(scaled)]
    });
    shrinker.attempt_any(drafts).map(drop)
}

pub fn each_real(shrinker: &mut Shrinker) -> Result<(), Halt> {
    let mut refusals = 0;
    shrinker.each(|shrinker, base, at| {
        let (id, atom) = (AtomId(at as u32), base.tree().atoms.get(at).filter(|_| refusals < LOWERINGS)?);
        let values = (0..atom.precision()).flat_map(|kept| neighbours(atom, kept));
        let outcome = shrinker.attempt_any(values.map(|value| base.draft().with([(id, value)])));
        refusals = if matches!(outcome, Ok(true)) { 0 } else { refusals + usize::from(atom.precision() > 0) };
        Some(outcome)
    })
}

/// Tries the first values that have fewer decimals, however far off they are.
pub fn scan_reals(shrinker: &mut Shrinker) -> Result<(), Halt> {
    const SCANNED: i128 = 32;
    const PLACES: u8 = 2;
    shrinker.each(|shrinker, base, at| {
        let (id, atom) = base.free_atoms().nth(at)?;
        let values = (0..atom.precision().min(PLACES)).flat_map(|kept| {
            let (first, step) = (atom.nearest_zero(atom.unit(kept)), atom.unit(kept) * atom.value.signum());
            (0..SCANNED).filter_map(move |steps| first?.checked_add(steps * step))
        });
        let values = values.filter(|&value| atom.range.contains(value));
        Some(shrinker.attempt_any(values.map(|value| base.draft().with([(id, value)]))))
    })
}

/// The values on either side that have only `kept` decimals, the nearer first.
fn neighbours(atom: Atom, kept: u8) -> [i128; 2] {
    let unit = atom.unit(kept.min(atom.decimals));
    let excess = atom.value.rem_euclid(unit);
    let [below, above] = [atom.value.saturating_sub(excess), atom.value.saturating_add(unit - excess)];
    if 2 * excess <= unit { [below, above] } else { [above, below] }
}
