//! Loosens a guess as far as a validator allows.
//!
//! A guess keeps all that its evidence shares, and so has the very gaps that a problem's tests have. Each promise,
//! alphabet and bound is changed in the text of the guess. The change stays if the validator accepts inputs that need it.

mod alphabets;
mod ranges;

use std::ops::Range;

use regex_lite::Regex;

use super::Guess;
use crate::format::{Draw, Format};
use crate::model::{CaseIndex, Seed, Size};

const COMMENT: &str = "  # guess: ";
const MARK: &str = "; widened";
/// A whole line, or words that an input need not keep to.
const PROMISE: &str = r"^ *(?:require|sum) .*|(?: sorted| distinct)+ by [\w ]+| (?:sorted|distinct|simple|connected|acyclic|bipartite|rising)\b";
/// Two names or more that share a range.
const SHARED: &str = r"(^ *|, )(\w+) (\w[\w ]*): ([^ ,]+\.\.[^ ,]+)(,| *$)";
const SMALL: Size = Size::AtMost(10);
const DRAWS: u64 = 40;
const WITNESSES: usize = 4;

/// Each line's code and comment.
type Lines = Vec<(String, String)>;

struct Widener<A> {
    lines: Lines,
    format: Format,
    accepts: A,
}

/// `None` where the guess has no format.
pub fn widen(guess: &Guess, accepts: impl FnMut(&[u8]) -> bool) -> Option<Guess> {
    let shared = Regex::new(SHARED).ok()?;
    let split = |line: &str| {
        let (code, comment) = line.rsplit_once(COMMENT).unwrap_or((line, ""));
        let mut code = code.trim_end().to_owned();
        while shared.is_match(&code) {
            code = shared.replace(&code, "$1$2: $4, $3: $4$5").into_owned();
        }
        (code, comment.to_owned())
    };
    let lines = guess.text.lines().map(split).collect();
    let mut widener = Widener { lines, format: guess.format.clone()?, accepts };
    widener.drop_promises(&Regex::new(PROMISE).ok()?);
    widener.widen_alphabets();
    widener.widen_ranges();
    let text = text_of(&widener.lines);
    Some(Guess { format: Some(Format::parse("guess", &text).ok()?), text })
}

impl<A: FnMut(&[u8]) -> bool> Widener<A> {
    fn drop_promises(&mut self, promise: &Regex) {
        for line in 0..self.lines.len() {
            let places: Vec<_> = promise.find_iter(&self.lines[line].0).map(|found| found.range()).collect();
            for place in places.into_iter().rev() {
                self.loosen(line, place, "");
            }
        }
    }

    /// Makes an edit, if the validator accepts the inputs that it lets in.
    fn loosen(&mut self, line: usize, place: Range<usize>, with: &str) -> bool {
        let Some((lines, format)) = self.edited(line, place, with) else { return false };
        let is_new = |input: &Vec<u8>| self.format.read(input).is_err();
        let witnesses: Vec<_> =
            cases(&format, SMALL, (0..DRAWS).map(CaseIndex)).filter(is_new).take(WITNESSES).collect();
        // Where few are legal, the real rule is close to this one, and the search would gain only refusals.
        let legal = witnesses.iter().filter(|input| (self.accepts)(input)).count();
        let is_legal = legal > 0 && 2 * legal >= witnesses.len();
        if is_legal {
            (self.lines, self.format) = (lines, format);
        }
        is_legal
    }

    fn edited(&self, line: usize, place: Range<usize>, with: &str) -> Option<(Lines, Format)> {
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

fn cases(
    format: &Format,
    size: Size,
    indexes: impl Iterator<Item = CaseIndex>,
) -> impl Iterator<Item = Vec<u8>> {
    // A format that cannot make one case seldom makes the next, and finding that out is slow.
    indexes.zip(0..).map_while(move |(index, seed)| {
        let mut rng = Seed(seed).stream(index);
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
    fn alphabets_relations_reals_and_odd_limits_are_widened_too() {
        for (guess, truth) in [
            ("s: [iklmA]{2..5}\nt: [BR]{3}\n", "s: [Aa-z]{1..37}\nt: [BR]{3}\n"),
            ("n: 2..10, k: 1..n, q: 1..n  # guess: saw n 4, k 2..3, q 1\n", "n: 2..10, k: 1..99, q: 1..n\n"),
            ("n: 2..10\na[i in 1..n]: 1..min(n, i)\n", "n: 2..10\na[i in 1..n]: 1..n\n"),
            ("x: -1..2, r: 1..2.5 decimals 2\n", "x: -100..100, r: 1..1000 decimals 2\n"),
            ("x: -1 | 1..9\n", "x: -1 | 1..500\n"),
        ] {
            assert_eq!(widened(guess, truth), truth);
        }
    }

    #[test]
    fn a_bound_that_the_validator_does_not_check_stays() {
        assert_eq!(widened("x: 2..9\n", "x: 1..9e18\n"), "x: 1..9\n");
        assert_eq!(widened("s: [ab]{3}\n", "s: [!-~]{3}\n"), "s: [ab]{3}\n");
        let related = "n: 2..5, k: 1..n";
        let guess = format!("{related}  # guess: saw n 4, k 2\n");
        assert_eq!(widened(&guess, "n: 2..5, k: 1..9e18\n").trim_end(), related);
    }
}
