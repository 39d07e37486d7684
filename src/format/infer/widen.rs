//! Loosens a guess as far as a validator allows.
//!
//! A guess keeps all that its evidence shares, and so has the very gaps that a problem's tests have. Each promise and
//! bound is changed in the text of the guess. The change stays if the validator accepts inputs that need it.

use std::ops::Range;

use regex_lite::Regex;

use super::Guess;
use super::numbers::spell;
use crate::format::{Draw, Format, QuantityKind, extreme_cases};
use crate::model::{CaseIndex, Seed, Size};

const COMMENT: &str = "  # guess: ";
const MARK: &str = "; widened";
/// A whole line, or words that an input need not keep to.
const PROMISE: &str = r"^ *(?:require|sum) .*|(?: sorted| distinct)+ by [\w ]+| (?:sorted|distinct|simple|connected|acyclic|bipartite|rising)\b";
/// An item with a range of integers or of lengths: its name, and its two bounds.
const RANGE: &str = r"(?:^ *|, )(\w+)(?:\[[^\]]*\])?: (?:\[[^\]]*\]\{)?([^ ,{}]+?)\.\.([^ ,{}]+)";
/// Two names or more that share a range.
const SHARED: &str = r"(^ *|, )(\w+) (\w[\w ]*): ([^ ,]+\.\.[^ ,]+)(,| *$)";
/// The limits that statements commonly have.
const LIMITS: &str = "0 1 2 3 5 10 15 20 30 50 100 200 300 500 1e3 2e3 5e3 1e4 2e4 5e4 1e5 2e5 5e5 1e6 1e7 1e8 1e9 1e12 1e15 1e18";
/// A validator that accepts this does not check the bound at all, so its word on it is worth nothing.
const ABSURD: i128 = 9_000_000_000_000_000_000;
/// Sizes stop growing at about this many bytes, since a validator may take seconds for a megabyte.
const MOST_BYTES: usize = 500_000;
const SMALL: Size = Size::AtMost(10);
const DRAWS: u64 = 40;
const WITNESSES: usize = 4;

/// One end of a range, by the name of its item.
#[derive(Clone)]
struct End {
    line: usize,
    name: String,
    is_upper: bool,
}

struct Widener<A> {
    /// Each line's code and comment.
    lines: Vec<(String, String)>,
    format: Format,
    accepts: A,
    range: Regex,
}

/// `None` where the guess has no format.
pub fn widen(guess: &Guess, accepts: impl FnMut(&[u8]) -> bool) -> Option<Guess> {
    let (shared, range) = (Regex::new(SHARED).ok()?, Regex::new(RANGE).ok()?);
    let split = |line: &str| {
        let (code, comment) = line.rsplit_once(COMMENT).unwrap_or((line, ""));
        let mut code = code.trim_end().to_owned();
        while shared.is_match(&code) {
            code = shared.replace(&code, "$1$2: $4, $3: $4$5").into_owned();
        }
        (code, comment.to_owned())
    };
    let lines = guess.text.lines().map(split).collect();
    let mut widener = Widener { lines, format: guess.format.clone()?, accepts, range };
    widener.drop_promises(&Regex::new(PROMISE).ok()?);
    widener.widen_ranges();
    let text = text_of(&widener.lines);
    Some(Guess { format: Some(Format::parse("guess", &text).ok()?), text })
}

impl<A: FnMut(&[u8]) -> bool> Widener<A> {
    fn drop_promises(&mut self, promise: &Regex) {
        for line in 0..self.lines.len() {
            let places: Vec<_> = promise.find_iter(&self.lines[line].0).map(|found| found.range()).collect();
            for place in places.into_iter().rev() {
                let Some((lines, format)) = self.edited(line, place, "") else { continue };
                let is_new = |input: &Vec<u8>| self.format.read(input).is_err();
                let witnesses: Vec<_> =
                    cases(&format, SMALL, 0..DRAWS).filter(is_new).take(WITNESSES).collect();
                // Where few are legal, the real promise is close to this one, and the search would gain only refusals.
                let legal = witnesses.iter().filter(|input| (self.accepts)(input)).count();
                if legal > 0 && 2 * legal >= witnesses.len() {
                    (self.lines, self.format) = (lines, format);
                }
            }
        }
    }

    fn widen_ranges(&mut self) {
        let quantities = self.format.quantities();
        let is_size = |end: &End| {
            let is_length = self.lines[end.line].0.contains(&format!("{}: [", end.name));
            is_length || quantities.iter().any(|it| it.kind == QuantityKind::Size && it.name == end.name)
        };
        let ends = self.lines.iter().enumerate().flat_map(|(line, (code, _))| {
            let items = self.range.captures_iter(code).filter(|_| !code.contains(" decimals "));
            items.flat_map(move |item| {
                [false, true].map(|is_upper| End { line, name: item[1].into(), is_upper })
            })
        });
        let (sizes, values): (Vec<_>, Vec<_>) = ends.partition(is_size);
        // Sizes have the most room while the values are short. But distinct values may have held them back.
        self.widen_sizes(sizes.clone());
        values.iter().for_each(|end| self.widen_value(end));
        if self.lines.iter().any(|(code, _)| code.contains(" distinct")) {
            self.widen_sizes(sizes);
        }
    }

    /// They take turns, so that none uses up all the room.
    fn widen_sizes(&mut self, mut ends: Vec<End>) {
        while !ends.is_empty() {
            ends.retain(|end| {
                let next = self.limits_beyond(end).into_iter().next().filter(|&limit| limit >= 0);
                next.is_some_and(|limit| {
                    self.move_to(end, limit, if end.is_upper { Size::Max } else { SMALL })
                })
            });
        }
    }

    fn widen_value(&mut self, end: &End) {
        let (limits, before) = (self.limits_beyond(end), (self.lines.clone(), self.format.clone()));
        if limits.is_empty() || self.move_to(end, if end.is_upper { ABSURD } else { -ABSURD }, SMALL) {
            (self.lines, self.format) = before;
            return;
        }
        let mut untried = &limits[..];
        while let Some(&limit) = untried.get(untried.len() / 2) {
            let (nearer, further) = untried.split_at(untried.len() / 2);
            untried = if self.move_to(end, limit, SMALL) { &further[1..] } else { nearer };
        }
    }

    /// Where a bound stands in its line, and its value, if it is a number.
    fn bound(&self, end: &End) -> Option<(Range<usize>, i128)> {
        let item = self.range.captures_iter(&self.lines[end.line].0).find(|item| item[1] == end.name)?;
        let bound = item.get(if end.is_upper { 3 } else { 2 })?;
        Some((bound.range(), number(bound.as_str())?))
    }

    /// The nearest comes first.
    fn limits_beyond(&self, end: &End) -> Vec<i128> {
        let Some((_, now)) = self.bound(end) else { return Vec::new() };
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
        let moved = |to| self.bound(end).and_then(|(place, _)| self.edited(end.line, place, &spell(to)));
        let (Some((lines, format)), Some((_, short_of_it))) = (moved(limit), moved(limit + inward)) else {
            return false;
        };
        let first_extreme = extreme_cases().next().map_or(0, |index| index.0);
        let indexes = if size == Size::Max { first_extreme..first_extreme + 1 } else { 0..DRAWS };
        let witnesses = |room: i128| -> Option<Vec<Vec<u8>>> {
            let (other, mut narrowed) = (limit + inward * room, format.clone());
            narrowed
                .narrow(&format!("{}={}..{}", end.name, limit.min(other), limit.max(other)).parse().ok()?)
                .ok()?;
            let reaches = |input: &Vec<u8>| short_of_it.read(input).is_err();
            let small = cases(&narrowed, size, indexes.clone()).take_while(|input| input.len() <= MOST_BYTES);
            Some(small.filter(reaches).take(WITNESSES).collect())
        };
        // Values that must differ, or rise, cannot all be on the bound.
        let rooms: &[i128] = if size == Size::Max { &[0] } else { &[0, 12] };
        let is_legal =
            rooms.iter().filter_map(|&room| witnesses(room)).flatten().any(|input| (self.accepts)(&input));
        if is_legal {
            (self.lines, self.format) = (lines, format);
        }
        is_legal
    }

    fn edited(
        &self,
        line: usize,
        place: Range<usize>,
        with: &str,
    ) -> Option<(Vec<(String, String)>, Format)> {
        let mut lines = self.lines.clone();
        let (code, comment) = &mut lines[line];
        code.replace_range(place, with);
        if !comment.ends_with(MARK) {
            comment.push_str(MARK);
        }
        let format = Format::parse("guess", &text_of(&lines)).ok()?;
        Some((lines, format))
    }
}

fn cases(format: &Format, size: Size, indexes: Range<u64>) -> impl Iterator<Item = Vec<u8>> {
    // A format that cannot make one case seldom makes the next, and finding that out is slow.
    indexes.map(CaseIndex).map_while(move |index| {
        let mut rng = Seed(0).stream(index);
        let draw = Draw::of_case(&mut rng, index, size);
        Some(format.generate(&mut rng, &draw).ok()?.input)
    })
}

fn text_of(lines: &[(String, String)]) -> String {
    let spell = |(code, comment): &(String, String)| match comment.trim_start_matches("; ") {
        "" => format!("{code}\n"),
        comment => format!("{code:0$}{COMMENT}{comment}\n", super::write::COMMENT_COLUMN),
    };
    lines.iter().filter(|(code, _)| !code.is_empty()).map(spell).collect()
}

/// Such as `-12` or `2e5`.
fn number(text: &str) -> Option<i128> {
    let (lead, power) = text.split_once('e').unwrap_or((text, "0"));
    lead.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(power.parse().ok()?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn widened(guess: &str, truth: &str) -> String {
        let (guess, truth) = (
            Guess { text: guess.into(), format: Format::parse("", guess).ok() },
            Format::parse("", truth).unwrap(),
        );
        let text = widen(&guess, |input| truth.read(input).is_ok()).unwrap().text;
        text.lines().map(|line| line.split(COMMENT).next().unwrap().trim_end().to_owned() + "\n").collect()
    }

    #[test]
    fn a_guess_grows_to_what_the_validator_allows_and_no_further() {
        for (guess, truth) in [
            ("n: 3..10\na[n]: 1..20 sorted distinct\n", "n: 1..200\na[n]: -1e9..1e9 sorted\n"),
            ("n: 3..10\na[n]: 1..20 distinct\n", "n: 2..50\na[n]: 0..1000 distinct\n"),
            ("n m: 2..10\nrequire n != m\ns: [a-z]{2..5}\n", "n: 1..1e6, m: 2..100\ns: [a-z]{1..300}\n"),
            (
                "n: 2..10, m: 1..10\ngraph n m simple connected, w: 1..9\n",
                "n: 2..10, m: 1..10\ngraph n m simple, w: 1..1e4\n",
            ),
        ] {
            assert_eq!(widened(guess, truth), truth);
        }
    }

    #[test]
    fn a_bound_that_the_validator_does_not_check_stays() {
        assert_eq!(widened("x: 2..9\n", "x: 1..9e18\n"), "x: 1..9\n");
    }
}
