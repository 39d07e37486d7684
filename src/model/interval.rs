//! Ranges of integers, with arithmetic that never leaves out a possible result.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Interval {
    pub const ANY: Self = Self::new(i128::MIN, i128::MAX);
    pub const NATURAL: Self = Self::new(0, i128::MAX);
    pub const ZERO: Self = Self::point(0);

    pub const fn new(lo: i128, hi: i128) -> Self {
        Self { lo, hi }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub fn as_point(self) -> Option<i128> {
        (self.lo == self.hi).then_some(self.lo)
    }

    pub fn contains(self, value: i128) -> bool {
        self.lo <= value && value <= self.hi
    }

    /// The distance between the ends.
    pub fn width(self) -> u128 {
        self.hi.abs_diff(self.lo)
    }

    pub fn clamp(self, value: i128) -> i128 {
        value.min(self.hi).max(self.lo)
    }

    /// The part within `distance` of the value that is nearest to zero.
    pub fn near_zero(self, distance: i128) -> Self {
        Self::point(self.clamp(0)).plus(Self::new(-distance, distance)).meet(self)
    }

    pub fn nonempty(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    pub fn join(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.lo.saturating_add(other.lo), self.hi.saturating_add(other.hi))
    }

    pub fn negated(self) -> Self {
        Self::new(self.hi.saturating_neg(), self.lo.saturating_neg())
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// The results of an operation that is monotonic in each operand.
    pub fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let row = |a| Self::point(operation(a, other.lo)).join(Self::point(operation(a, other.hi)));
        row(self.lo).join(row(self.hi))
    }

    pub fn abs(self) -> Self {
        let mirrored = self.negated();
        Self::new(self.lo.max(mirrored.lo).max(0), self.hi.max(mirrored.hi))
    }
}
