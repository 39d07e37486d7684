//! Moves the bounds of numbers and lengths outward, and frees them from other values.

use super::trial::{DRAWS, Trial, WITNESSES, cases};
use crate::format::{Format, QuantityKind, extreme_cases};
use crate::infer::check::{SMALL, format_of};
use crate::infer::outline::{Bound, Domain, Evidence, Expr, Function, Outline, Trait};
use crate::model::{CaseIndex, Size};

/// The limits that statements commonly have.
const LIMITS: [f64; 30] = [
    0., 1., 2., 3., 5., 10., 15., 20., 30., 50., 100., 200., 300., 500., 1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5,
    2e5, 5e5, 1e6, 1e7, 1e8, 1e9, 1e12, 1e15, 1e18,
];
/// A validator that accepts this does not check the bound at all, so its word on it is worth nothing.
const ABSURD: i128 = 9_000_000_000_000_000_000;
/// Sizes stop growing at about this many bytes, since a validator may take seconds for a megabyte.
const MOST_BYTES: usize = 500_000;
/// Between two common limits that are at most this far apart, the exact one is looked for.
const MOST_GAP: u128 = 1000;
/// So many random cases on the upper bounds are tried. One alone may break some other rule.
const EXTREMES: usize = 3;

/// One end of the range of a value.
#[derive(Clone, Copy)]
struct End {
    /// The position among the values of the outline.
    value: usize,
    is_upper: bool,
}

pub fn widen(trial: &mut Trial) {
    let ends = guessed_ends(trial);
    for end in &ends {
        while end.drop_one_of_two(trial) {}
    }
    for end in &ends {
        end.free(trial);
    }
    let quantities = trial.format.quantities();
    let is_size = |end: &End| {
        let value = trial.value(end.value);
        value.is_text() || quantities.iter().any(|it| it.kind == QuantityKind::Size && it.name == value.name)
    };
    let (sizes, values): (Vec<_>, Vec<_>) = ends.into_iter().partition(is_size);
    // Sizes have the most room while the values are short. But distinct values may have held them back.
    widen_sizes(trial, sizes.clone());
    let before = trial.outline.clone();
    values.iter().for_each(|end| end.widen_value(trial));
    if trial.outline != before {
        widen_sizes(trial, sizes);
    }
}

fn guessed_ends(trial: &Trial) -> Vec<End> {
    let values = trial.outline.values();
    // A string of one length, or one that is made of several parts, has no length to move.
    let is_free = |&value: &usize| match &values[value].domain {
        Domain::String(runs) => {
            matches!(&runs[..], [run] if run.length.as_ref().is_some_and(|it| it.low.limit != it.high.limit))
        }
        _ => true,
    };
    let ends = (0..values.len())
        .filter(is_free)
        .flat_map(|value| [false, true].map(|is_upper| End { value, is_upper }));
    ends.filter(|end| end.bound(trial).is_some_and(|bound| !bound.evidence.is_stated())).collect()
}

/// They take turns, so that none uses up all the room.
fn widen_sizes(trial: &mut Trial, mut ends: Vec<End>) {
    while !ends.is_empty() {
        ends.retain(|end| {
            let Some(&next @ 0..) = end.limits_beyond(trial).first() else { return false };
            let size = if end.is_upper { Size::Max } else { SMALL };
            let has_moved = end.move_to(trial, next, size);
            if !has_moved {
                end.approach(trial, next, size);
            }
            has_moved
        });
    }
}

impl End {
    fn bound<'t>(self, trial: &'t Trial) -> Option<&'t Bound> {
        trial
            .value(self.value)
            .domain
            .range()
            .map(|range| if self.is_upper { &range.high } else { &range.low })
    }

    /// The bound, if it is a number. A fraction is rounded inward.
    fn number(self, trial: &Trial) -> Option<i128> {
        match &self.bound(trial)?.limit {
            Expr::Real { digits, decimals } => {
                Some(self.outward() * (self.outward() * digits).div_euclid(10_i128.checked_pow(*decimals)?))
            }
            limit => limit.constant(),
        }
    }

    fn outward(self) -> i128 {
        if self.is_upper { 1 } else { -1 }
    }

    fn moved(self, trial: &Trial, limit: impl Into<Expr>) -> Outline {
        trial.edited(self.value, |value| {
            if let Some(range) = value.domain.range_mut() {
                let bound = if self.is_upper { &mut range.high } else { &mut range.low };
                *bound = Bound { limit: limit.into(), evidence: Evidence::Widened };
            }
        })
    }

    /// Makes `min(a, b)` into `a` or `b`, if the other holds by chance.
    fn drop_one_of_two(self, trial: &mut Trial) -> bool {
        let Some(Expr::Call(Function::Min | Function::Max, both)) =
            self.bound(trial).map(|it| it.limit.clone())
        else {
            return false;
        };
        both.into_iter().any(|kept| trial.loosen(self.moved(trial, kept)))
    }

    /// Puts a number in place of a bound by another value, if that holds by chance.
    fn free(self, trial: &mut Trial) {
        let is_related = self.bound(trial).is_some_and(|bound| !bound.limit.names().is_empty());
        let Some((least, most)) = trial.value(self.value).seen.filter(|_| is_related) else { return };
        let before = (trial.outline.clone(), trial.format.clone());
        let freed = self.moved(trial, if self.is_upper { most.max(10) } else { least.min(1) });
        if trial.loosen(freed) && self.is_unchecked(trial) {
            (trial.outline, trial.format) = before;
        }
    }

    fn is_unchecked(self, trial: &mut Trial) -> bool {
        self.reaching(trial, self.outward() * ABSURD, SMALL).is_some()
    }

    fn widen_value(self, trial: &mut Trial) {
        let limits = self.limits_beyond(trial);
        if limits.is_empty() || self.is_unchecked(trial) {
            return;
        }
        let mut untried = &limits[..];
        while let Some(&limit) = untried.get(untried.len() / 2) {
            let (nearer, further) = untried.split_at(untried.len() / 2);
            untried = if self.move_to(trial, limit, SMALL) { &further[1..] } else { nearer };
        }
        if let Some(&refused) = self.limits_beyond(trial).first() {
            self.approach(trial, refused, SMALL);
        }
    }

    /// Finds a limit that is no common one, short of the one that was refused.
    fn approach(self, trial: &mut Trial, mut refused: i128, size: Size) {
        let Some(mut legal) = self.number(trial).filter(|now| now.abs_diff(refused) <= MOST_GAP) else {
            return;
        };
        // As a rule the bound is on the limit already, which one step shows.
        let mut next = legal + (refused - legal).signum();
        while next != legal && next != refused {
            *(if self.move_to(trial, next, size) { &mut legal } else { &mut refused }) = next;
            next = legal.midpoint(refused);
        }
    }

    /// The nearest comes first. Each is moved inward to a number that the value can be.
    fn limits_beyond(self, trial: &Trial) -> Vec<i128> {
        let (Some(now), value) = (self.number(trial), trial.value(self.value)) else { return Vec::new() };
        let reachable = |limit: i128| match value.has(if limit % 2 == 0 { &Trait::Odd } else { &Trait::Even })
        {
            true => limit - self.outward(),
            false => limit,
        };
        let limits = LIMITS.into_iter().flat_map(|limit| [limit as i128, -limit as i128]).map(reachable);
        let mut limits: Vec<_> = limits.filter(|&limit| (limit - now).signum() == self.outward()).collect();
        limits.sort_by_key(|&limit| limit.abs_diff(now));
        limits.dedup();
        limits
    }

    fn move_to(self, trial: &mut Trial, limit: i128, size: Size) -> bool {
        let Some(wider) = self.reaching(trial, limit, size) else { return false };
        (trial.outline, trial.format) = wider;
        true
    }

    /// The outline with this limit, if the validator accepts an input that reaches it. Other sizes are as large as
    /// `size` lets them be.
    fn reaching(self, trial: &mut Trial, limit: i128, size: Size) -> Option<(Outline, Format)> {
        let (outline, name) = (self.moved(trial, limit), trial.value(self.value).name.clone());
        let (format, short_of_it) =
            (format_of(&outline)?, format_of(&self.moved(trial, limit - self.outward()))?);
        // Values that must differ, or rise, cannot all be on the bound.
        let (indexes, rooms): (Vec<_>, &[i128]) = match size {
            Size::Max => (Vec::from_iter(extreme_cases().next()).repeat(EXTREMES), &[0]),
            _ => ((0..DRAWS).map(CaseIndex).collect(), &[0, 12]),
        };
        let narrowed = |room: &i128| {
            let (other, mut narrowed) = (limit - self.outward() * room, format.clone());
            let range = format!("{name}={}..{}", limit.min(other), limit.max(other));
            narrowed.narrow(&range.parse().ok()?).ok().map(|()| narrowed)
        };
        let is_legal = rooms.iter().filter_map(narrowed).any(|narrowed| {
            let small =
                cases(&narrowed, size, indexes.iter().copied()).take_while(|input| input.len() <= MOST_BYTES);
            small
                .filter(|input| short_of_it.read(input).is_err())
                .take(WITNESSES)
                .any(|input| (trial.accepts)(&input))
        });
        is_legal.then_some((outline, format))
    }
}
