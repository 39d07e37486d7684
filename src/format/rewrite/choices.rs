//! Stands in for a draft while inputs are listed: each value that the rewriter asks for is a choice,
//! and the sequences of choices are counted through like the digits of an odometer.

use crate::format::expr::{Purpose, Var};
use crate::format::values::Domain;
use crate::model::Interval;

/// Which inputs are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    /// Caps sizes, as `--size` does.
    pub size: u64,
    /// How many of the simplest values each number or character takes.
    pub width: u64,
}

impl Scope {
    pub const ALL: Self = Self { size: u64::MAX, width: u64::MAX };
}

pub struct Choices {
    scope: Scope,
    /// Each choice made, with how many there were to choose from.
    path: Vec<(u64, u64)>,
    next: usize,
    /// Whether a new choice starts at its last option, which leads to the largest input.
    pub takes_last: bool,
    /// Whether inputs within the scope have been left out.
    pub is_partial: bool,
}

impl Choices {
    pub fn first(scope: Scope) -> Self {
        Self { scope, path: Vec::new(), next: 0, takes_last: false, is_partial: false }
    }

    pub fn last(scope: Scope) -> Self {
        Self { takes_last: true, ..Self::first(scope) }
    }

    /// Moves on to the next sequence, if there is one.
    pub fn advance(&mut self) -> bool {
        self.path.truncate(std::mem::take(&mut self.next));
        while let Some((chosen, count)) = self.path.pop() {
            if chosen + 1 < count {
                self.path.push((chosen + 1, count));
                return true;
            }
        }
        false
    }

    /// How many sequences there would be if all had the choices of this one.
    pub fn product(&self) -> f64 {
        self.path.iter().map(|&(_, count)| count as f64).product()
    }

    /// Any value of a range.
    pub fn any(&mut self, range: Interval) -> i128 {
        if self.next == self.path.len() {
            let count = u64::try_from(range.width()).unwrap_or(u64::MAX).saturating_add(1);
            self.path.push((if self.takes_last { count - 1 } else { 0 }, count));
        }
        self.next += 1;
        range.lo.saturating_add(self.path[self.next - 1].0.into())
    }

    /// One of the simplest values of a range.
    pub fn simple(&mut self, range: Interval) -> i128 {
        let width = i128::from(self.scope.width.max(1)) - 1;
        let lowest =
            range.clamp(range.clamp(0).saturating_sub(width / 2).min(range.hi.saturating_sub(width)));
        self.any(Interval::new(lowest, range.clamp(lowest.saturating_add(width))))
    }

    /// A length or a count. Tests are independent, so one at a time is enough.
    pub fn count(&mut self, range: Interval, purpose: Purpose) -> i128 {
        let size = i128::from(self.scope.size);
        match purpose {
            Purpose::TestCount => {
                self.is_partial |= range.lo < range.hi;
                range.clamp(1)
            }
            Purpose::EdgeCount => self.any(Interval::new(range.lo, range.clamp(size.saturating_mul(size)))),
            Purpose::Size | Purpose::Counter | Purpose::Value => {
                self.any(Interval::new(range.lo, range.clamp(size)))
            }
        }
    }

    /// A value of a variable, within what `--set` leaves of its domain.
    pub fn value(&mut self, var: &Var, domain: &Domain) -> i128 {
        let domain = domain.within(var.narrowed.unwrap_or(Interval::ANY));
        let positions = Interval::new(0, (domain.count() - 1).max(0));
        match (var.purpose, domain.ranges()) {
            (_, []) => 0,
            _ if var.narrowed.is_some() && var.purpose != Purpose::Value => domain.at(self.any(positions)),
            // An index is of no use unless it can point anywhere.
            (Purpose::Value, _) if var.range.ceiling.is_some() && positions.hi <= self.scope.size.into() => {
                domain.at(self.any(positions))
            }
            (Purpose::Value, _) if domain.sieve().is_some() => {
                let (positions, zero) = domain.positions_from_zero();
                domain.at(zero + self.simple(positions))
            }
            (Purpose::Value, [only]) => self.simple(*only),
            (Purpose::Value, _) => domain.at(self.simple(positions)),
            (purpose, _) => self.count(domain.hull(), purpose),
        }
    }
}
