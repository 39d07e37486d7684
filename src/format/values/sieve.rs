//! Which integers of a range are allowed, where not all are: every so many, the primes, or those of a list.
//!
//! A sieve numbers its members in rising order. Such a number is called a slot.

use std::fmt;
use std::sync::{Arc, LazyLock};

use crate::model::Interval;

/// A range up to this wide has all its primes listed. Of a wider one, only `LISTED_START` values are.
const LISTED_WHOLE: u128 = 1 << 20;
const LISTED_START: i128 = 1 << 12;
/// The primes that can be tested.
pub const PRIMES: Interval = Interval::new(2, u64::MAX as i128);

#[derive(Debug, PartialEq, Eq)]
pub enum Sieve {
    Step {
        step: i128,
        residue: i128,
    },
    /// The primes up to `end` are listed. Above it every second integer has a slot, which stands for the
    /// next prime, so that several slots give the same one.
    Primes {
        listed: Vec<i128>,
        end: i128,
    },
    /// The members in rising order.
    Only(Arc<[i128]>),
    /// Every `step`th integer, but for some holes, which rise and are among those integers.
    Except {
        step: i128,
        residue: i128,
        holes: Arc<[i128]>,
    },
}

pub fn is_prime(value: i128) -> bool {
    u64::try_from(value).is_ok_and(|value| machine_prime::is_prime(value))
}

impl Sieve {
    pub fn step(step: i128, from: i128) -> Arc<Self> {
        Arc::new(Self::Step { step, residue: from.rem_euclid(step) })
    }

    /// The primes, for domains that lie within `range`.
    pub fn primes_within(range: Interval) -> Arc<Self> {
        let end = if range.width() <= LISTED_WHOLE { range.hi } else { range.lo + LISTED_START };
        Arc::new(Self::Primes { listed: (range.lo..=end).filter(|&value| is_prime(value)).collect(), end })
    }

    pub fn primes() -> Arc<Self> {
        static ALL: LazyLock<Arc<Sieve>> = LazyLock::new(|| Sieve::primes_within(Interval::new(0, 1 << 16)));
        Arc::clone(&ALL)
    }

    /// The members of `sieve`, or all integers, that are among `listed` or else are not. Primes have no
    /// holes.
    pub fn among(sieve: Option<&Self>, listed: Arc<[i128]>, is_in: bool) -> Arc<Self> {
        let listed = match sieve {
            Some(sieve) => listed.iter().copied().filter(|&value| sieve.contains(value)).collect(),
            None => listed,
        };
        Arc::new(match sieve {
            _ if is_in => Self::Only(listed),
            Some(&Self::Step { step, residue }) => Self::Except { step, residue, holes: listed },
            _ => Self::Except { step: 1, residue: 0, holes: listed },
        })
    }

    pub fn contains(&self, value: i128) -> bool {
        match self {
            Self::Step { step, residue } => value.rem_euclid(*step) == *residue,
            Self::Primes { .. } => is_prime(value),
            Self::Only(listed) => listed.binary_search(&value).is_ok(),
            Self::Except { step, residue, holes } => {
                value.rem_euclid(*step) == *residue && holes.binary_search(&value).is_err()
            }
        }
    }

    /// The least member that is at least `value`.
    pub fn up(&self, value: i128) -> Option<i128> {
        match self {
            Self::Step { step, residue } => {
                value.checked_add((residue - value.rem_euclid(*step)).rem_euclid(*step))
            }
            Self::Primes { .. } => (value.max(PRIMES.lo)..=PRIMES.hi).find(|&value| is_prime(value)),
            Self::Only(_) => self.member(self.slot(value)),
            &Self::Except { step, residue, .. } => {
                self.member(self.slot(Self::Step { step, residue }.up(value)?))
            }
        }
    }

    /// The greatest member that is at most `value`.
    pub fn down(&self, value: i128) -> Option<i128> {
        match self {
            Self::Step { step, residue } => {
                value.checked_sub((value.rem_euclid(*step) - residue).rem_euclid(*step))
            }
            Self::Primes { .. } => (PRIMES.lo..=value.min(PRIMES.hi)).rfind(|&value| is_prime(value)),
            Self::Only(_) | Self::Except { .. } if self.contains(value) => Some(value),
            Self::Only(_) => self.member(self.slot(value) - 1),
            &Self::Except { step, residue, .. } => {
                self.member(self.slot(Self::Step { step, residue }.up(value)?).checked_sub(1)?)
            }
        }
    }

    pub fn slot(&self, member: i128) -> i128 {
        match self {
            Self::Step { step, .. } => member.div_euclid(*step),
            Self::Primes { listed, end } if member > *end => listed.len() as i128 + (member - end - 1) / 2,
            Self::Primes { listed, .. } => below(listed, member),
            Self::Only(listed) => below(listed, member),
            Self::Except { step, holes, .. } => member.div_euclid(*step) - below(holes, member),
        }
    }

    pub fn member(&self, slot: i128) -> Option<i128> {
        match self {
            Self::Step { step, residue } => slot.checked_mul(*step)?.checked_add(*residue),
            Self::Primes { listed, end } => match slot - listed.len() as i128 {
                past @ 0.. => self.up(end + 1 + 2 * past),
                _ => listed.get(usize::try_from(slot).ok()?).copied(),
            },
            Self::Only(listed) => listed.get(usize::try_from(slot).ok()?).copied(),
            Self::Except { step, residue, holes } => {
                // A hole lies below the member if the first member after it has at most this slot.
                let (mut passed, mut end) = (0, holes.len());
                while passed < end {
                    let middle = passed.midpoint(end);
                    match holes[middle].div_euclid(*step) - middle as i128 <= slot {
                        true => passed = middle + 1,
                        false => end = middle,
                    }
                }
                slot.checked_add(passed as i128)?.checked_mul(*step)?.checked_add(*residue)
            }
        }
    }
}

fn below(rising: &[i128], value: i128) -> i128 {
    rising.partition_point(|&listed| listed < value) as i128
}

/// As it follows a range in a message.
impl fmt::Display for Sieve {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Step { step: 2, residue: 0 } => write!(out, "even"),
            Self::Step { step: 2, .. } => write!(out, "odd"),
            Self::Step { step, .. } => write!(out, "step {step}"),
            Self::Primes { .. } => write!(out, "prime"),
            Self::Only(_) => write!(out, "and a member"),
            Self::Except { .. } => write!(out, "and no member"),
        }
    }
}
