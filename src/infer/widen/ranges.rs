//! Moves the bounds of numbers and lengths outward, and frees them from other values.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{DRAWS, SMALL, WITNESSES, Widener, cases};
use crate::format::{QuantityKind, extreme_cases};
use crate::infer::numbers::spell;
use crate::model::{CaseIndex, Size};

/// The limits that statements commonly have.
const LIMITS: &str = "0 1 2 3 5 10 15 20 30 50 100 200 300 500 1e3 2e3 5e3 1e4 2e4 5e4 1e5 2e5 5e5 1e6 1e7 1e8 1e9 1e12 1e15 1e18";
/// A validator that accepts this does not check the bound at all, so its word on it is worth nothing.
const ABSURD: i128 = 9_000_000_000_000_000_000;
/// Sizes stop growing at about this many bytes, since a validator may take seconds for a megabyte.
const MOST_BYTES: usize = 500_000;
/// Between two common limits that are at most this far apart, the exact one is looked for.
const MOST_GAP: u128 = 1000;
/// So many random cases on the upper bounds are tried. One alone may break some other rule.
const EXTREMES: usize = 3;

/// An item with a range of numbers or of lengths: its name, and its two bounds.
static RANGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^ *|, )(\w+)(?:\[[^\]]*\])?: (?:\[[^\]]*\]\{|(?:[^ ,]+ \| )+)?([^ ,{}]+?)\.\.([^ ,{}]+)")
        .expect("it is valid")
});
/// A bound that is the nearer of two, such as `min(n, len(s))`.
static NEARER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:min|max)\((len\(\w+\)|[^(),]+), (len\(\w+\)|[^(),]+)\)").expect("it is valid")
});

/// One end of a range, by the name of its item.
#[derive(Clone)]
struct End {
    line: usize,
    name: String,
    is_upper: bool,
}

impl<A: FnMut(&[u8]) -> bool> Widener<A> {
    pub(super) fn widen_ranges(&mut self) {
        for line in 0..self.lines.len() {
            while self.drop_one_of_two(line) {}
        }
        for end in self.ends() {
            self.free(&end);
        }
        let quantities = self.format.quantities();
        let is_size = |end: &End| {
            let is_length = self.lines[end.line].0.contains(&format!("{}: [", end.name));
            is_length || quantities.iter().any(|it| it.kind == QuantityKind::Size && it.name == end.name)
        };
        let (sizes, values): (Vec<_>, Vec<_>) = self.ends().into_iter().partition(is_size);
        // Sizes have the most room while the values are short. But distinct values may have held them back.
        self.widen_sizes(sizes.clone());
        values.iter().for_each(|end| self.widen_value(end));
        if self.lines.iter().any(|(code, _)| code.contains(" distinct")) {
            self.widen_sizes(sizes);
        }
    }

    fn ends(&self) -> Vec<End> {
        let ends = self.lines.iter().enumerate().flat_map(|(line, (code, _))| {
            RANGE.captures_iter(code).flat_map(move |item| {
                [false, true].map(|is_upper| End { line, name: item[1].into(), is_upper })
            })
        });
        ends.collect()
    }

    /// Makes one `min(a, b)` into `a` or `b`, if the other holds by chance.
    fn drop_one_of_two(&mut self, line: usize) -> bool {
        let code = self.lines[line].0.clone();
        NEARER.captures_iter(&code).any(|both| {
            both.get(0).is_some_and(|whole| {
                [1, 2].into_iter().any(|kept| self.loosen(line, whole.range(), &both[kept]))
            })
        })
    }

    /// Puts a number in place of a bound by another value, if that holds by chance.
    fn free(&mut self, end: &End) -> Option<()> {
        let (place, (code, comment)) = (self.place(end)?, &self.lines[end.line]);
        if !code[place.clone()].starts_with(char::is_alphabetic) {
            return None;
        }
        let seen = Regex::new(&format!(r" {} (-?\d+)(?:\.\.(-?\d+))?", end.name)).ok()?.captures(comment)?;
        let (least, most) = (number(&seen[1])?, number(seen.get(2).or(seen.get(1))?.as_str())?);
        let (bound, before) = (
            if end.is_upper { most.max(10) } else { least.min(1) },
            (self.lines.clone(), self.format.clone()),
        );
        if self.loosen(end.line, place, &spell(bound)) && self.is_unchecked(end) {
            (self.lines, self.format) = before;
        }
        Some(())
    }

    fn is_unchecked(&mut self, end: &End) -> bool {
        let before = (self.lines.clone(), self.format.clone());
        let is_unchecked = self.move_to(end, if end.is_upper { ABSURD } else { -ABSURD }, SMALL);
        (self.lines, self.format) = before;
        is_unchecked
    }

    /// They take turns, so that none uses up all the room.
    fn widen_sizes(&mut self, mut ends: Vec<End>) {
        while !ends.is_empty() {
            ends.retain(|end| {
                let Some(&next @ 0..) = self.limits_beyond(end).first() else { return false };
                let size = if end.is_upper { Size::Max } else { SMALL };
                let has_moved = self.move_to(end, next, size);
                if !has_moved {
                    self.approach(end, next, size);
                }
                has_moved
            });
        }
    }

    fn widen_value(&mut self, end: &End) {
        let limits = self.limits_beyond(end);
        if limits.is_empty() || self.is_unchecked(end) {
            return;
        }
        let mut untried = &limits[..];
        while let Some(&limit) = untried.get(untried.len() / 2) {
            let (nearer, further) = untried.split_at(untried.len() / 2);
            untried = if self.move_to(end, limit, SMALL) { &further[1..] } else { nearer };
        }
        if let Some(&refused) = self.limits_beyond(end).first() {
            self.approach(end, refused, SMALL);
        }
    }

    /// Finds a limit that is no common one, short of the one that was refused.
    fn approach(&mut self, end: &End, mut refused: i128, size: Size) {
        let Some(mut legal) = self.bound(end).filter(|now| now.abs_diff(refused) <= MOST_GAP) else { return };
        // As a rule the bound is on the limit already, which one step shows.
        let mut next = legal + (refused - legal).signum();
        while next != legal && next != refused {
            *(if self.move_to(end, next, size) { &mut legal } else { &mut refused }) = next;
            next = legal.midpoint(refused);
        }
    }

    /// Where a bound stands in its line.
    fn place(&self, end: &End) -> Option<Range<usize>> {
        let item = RANGE.captures_iter(&self.lines[end.line].0).find(|item| item[1] == end.name)?;
        Some(item.get(if end.is_upper { 3 } else { 2 })?.range())
    }

    /// Its value, if it is a number. A fraction is rounded inward.
    fn bound(&self, end: &End) -> Option<i128> {
        let text = &self.lines[end.line].0[self.place(end)?];
        let real = text.parse::<f64>().ok().filter(|real| real.is_finite());
        number(text).or(real.map(|real| if end.is_upper { real.floor() } else { real.ceil() } as i128))
    }

    /// The nearest comes first.
    fn limits_beyond(&self, end: &End) -> Vec<i128> {
        let Some(now) = self.bound(end) else { return Vec::new() };
        let limits = LIMITS.split(' ').filter_map(number).flat_map(|limit| [limit, -limit]);
        let mut limits: Vec<_> =
            limits.filter(|&limit| if end.is_upper { limit > now } else { limit < now }).collect();
        limits.sort_by_key(|&limit| limit.abs_diff(now));
        limits.dedup();
        limits
    }

    /// Moves a bound, if the validator accepts an input that reaches it. Other sizes are as large as `size` lets them be.
    fn move_to(&mut self, end: &End, limit: i128, size: Size) -> bool {
        let inward = if end.is_upper { -1 } else { 1 };
        let moved = |to| self.place(end).and_then(|place| self.edited(end.line, place, &spell(to)));
        let (Some((lines, format)), Some((_, short_of_it))) = (moved(limit), moved(limit + inward)) else {
            return false;
        };
        // Values that must differ, or rise, cannot all be on the bound.
        let (indexes, rooms): (Vec<_>, &[i128]) = match size {
            Size::Max => (Vec::from_iter(extreme_cases().next()).repeat(EXTREMES), &[0]),
            _ => ((0..DRAWS).map(CaseIndex).collect(), &[0, 12]),
        };
        let narrowed = |room: &i128| {
            let (other, mut narrowed) = (limit + inward * room, format.clone());
            let range = format!("{}={}..{}", end.name, limit.min(other), limit.max(other));
            narrowed.narrow(&range.parse().ok()?).ok().map(|()| narrowed)
        };
        let is_legal = rooms.iter().filter_map(narrowed).any(|narrowed| {
            let small =
                cases(&narrowed, size, indexes.iter().copied()).take_while(|input| input.len() <= MOST_BYTES);
            small
                .filter(|input| short_of_it.read(input).is_err())
                .take(WITNESSES)
                .any(|input| (self.accepts)(&input))
        });
        if is_legal {
            (self.lines, self.format) = (lines, format);
        }
        is_legal
    }
}

/// Such as `-12` or `2e5`.
fn number(text: &str) -> Option<i128> {
    let (lead, power) = text.split_once('e').unwrap_or((text, "0"));
    lead.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(power.parse().ok()?)?)
}
