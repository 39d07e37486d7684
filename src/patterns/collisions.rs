//! Integer keys that make the hash tables of C++ and Python slow. Both hash an integer to itself.

use rand::prelude::*;

use super::Frame;
use crate::model::CaseRng;

/// The numbers of buckets that libstdc++ goes through as a table grows, from GCC 7 on.
const BUCKET_COUNTS: [i128; 16] =
    [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697];

/// A table with p buckets holds up to p keys before it grows, and puts all multiples of p in one bucket.
pub fn unordered_map(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let keys_for = |buckets: i128| buckets.min(frame.len as i128).min(frame.range.hi / buckets);
    let is_reached = |pair: &&[i128]| keys_for(pair[1]) > pair[0];
    let mut reached = BUCKET_COUNTS.windows(2).filter(is_reached).map(|pair| pair[1]).rev();
    // The largest may be reached only near the end of the input, and the one before it then does more harm.
    let buckets = reached.nth(rng.random_range(0..2)).unwrap_or(BUCKET_COUNTS[0]);
    frame.each(|at| (at as i128 % keys_for(buckets).max(1) + 1) * buckets)
}

/// A dict doubles its slots when two thirds are full.
pub fn python_dict(_: &mut CaseRng, frame: Frame) -> Vec<i128> {
    blocked_probes(frame, (3..24).map(|bits| 1 << bits), |slots| slots * 2 / 3, 0)
}

/// A set grows when three fifths are full: fourfold, and twofold past 50,000 keys. After each slot of
/// a probe sequence it also looks at the next nine.
pub fn python_set(_: &mut CaseRng, frame: Frame) -> Vec<i128> {
    blocked_probes(frame, (3..17).step_by(2).chain(17..24).map(|bits| 1 << bits), |slots| slots * 3 / 5, 9)
}

/// Fills the slots that CPython probes for one key, in order, and then asks for that key again and again.
fn blocked_probes(
    frame: Frame,
    sizes: impl Iterator<Item = usize>,
    capacity: fn(usize) -> usize,
    neighbours: usize,
) -> Vec<i128> {
    let fits = |slots: &usize| 3 * capacity(*slots) <= 2 * frame.len && 2 * *slots as i128 <= frame.range.hi;
    let slots = sizes.take_while(fits).last().unwrap_or(8);
    let (wanted, room) = (frame.range.lo.clamp(1, slots as i128 - 1) as usize, capacity(slots) - 2);
    let (mut keys, mut is_taken) = (Vec::new(), vec![false; slots]);
    let (mut slot, mut perturb) = (wanted, wanted);
    while keys.len() < room {
        let last = if slot + neighbours < slots { slot + neighbours } else { slot };
        let free = (slot..=last).filter(|&slot| !std::mem::replace(&mut is_taken[slot], true));
        keys.extend(free.map(|slot| if slot <= wanted { slot + slots } else { slot }));
        perturb >>= 5;
        slot = (5 * slot + 1 + perturb) % slots;
    }
    keys.truncate(room);
    frame.each(|at| keys.get(at).copied().unwrap_or(wanted) as i128)
}
