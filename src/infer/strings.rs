//! Alphabets, words, fixed patterns and grids.

use std::collections::BTreeSet;

use super::Detail;
use super::layout::Var;
use super::relations::Visible;
use super::term::Term;
use super::trace::Sighting;
use super::write::Writer;

/// Samples that show so many letters are taken to allow them all.
const MANY_LETTERS: usize = 7;
const LONGEST_PATTERN: i128 = 24;

impl Writer<'_> {
    pub fn string(&mut self, var: Var, length: Option<Term>, visible: &Visible) -> String {
        let survey = self.survey;
        let (seen, series) = (survey.trace.of(var), survey.series(var));
        if let Some(source) = self.anagram_source(var, visible) {
            return format!("perm of {}", self.names[source]);
        }
        let (class, rule) = (self.class(alphabet(seen)), self.string_rule(var));
        if let Some(length) = length {
            return format!("{class}{{{}}}{rule}", length.spell(&self.names));
        }
        if series.most == 1 {
            return class;
        }
        if let Some(words) = survey.trace.few_tokens(var, survey.choose(4, 12))
            && seen.len() >= words.len() * survey.choose(3, 15)
            && words.iter().all(|word| !word.text.contains(' '))
        {
            return words.iter().map(|word| quoted(word.text, '"')).collect::<Vec<_>>().join(" | ");
        }
        let is_fixed = series.least == series.most && (seen.len() > 1 || !survey.is_thin());
        if series.least == series.most && series.most <= LONGEST_PATTERN {
            let at = |position| {
                seen.iter().filter_map(move |seen| seen.token.text.chars().nth(position)).collect()
            };
            let places: Vec<BTreeSet<char>> = (0..series.most as usize).map(at).collect();
            let is_separator =
                |place: &BTreeSet<char>| place.len() == 1 && place.iter().all(|c| ":/-".contains(*c));
            if let Some(time) = self.time_of_day(var) {
                return time;
            }
            if places.iter().any(is_separator) && alphabet(seen).iter().any(char::is_ascii_digit) {
                return places.into_iter().map(|place| self.class(place)).collect();
            }
        }
        let is_number = |seen: &Sighting| {
            seen.token.text.bytes().all(|byte| byte.is_ascii_digit()) && !seen.token.text.starts_with('0')
        };
        if seen.iter().all(is_number) && alphabet(seen).len() > 2 && alphabet(seen).last() > Some(&'4') {
            return format!("[1-9][0-9]{{{}..{}}}", series.least - 1, series.most - 1);
        }
        format!(
            "{class}{{{}}}{rule}",
            if is_fixed { series.most.to_string() } else { self.range(&series, visible) }
        )
    }

    /// The pattern of `HH:MM` or `HH:MM:SS`, if every string is a time of day and some are after noon. The hours
    /// need a condition too.
    pub fn time_of_day(&self, var: Var) -> Option<String> {
        let texts = || self.survey.trace.of(var).iter().map(|seen| seen.token.text);
        let parts = texts().next()?.split(':').count();
        let is_time = |text: &str| {
            text.len() == 3 * parts - 1
                && text < "24"
                && text.split(':').all(|part| matches!(part.as_bytes(), [b'0'..=b'5', b'0'..=b'9']))
        };
        let is_shown = self.detail >= Detail::Conditions && parts > 1 && texts().any(|text| text > "13");
        (is_shown && texts().all(is_time)).then(|| format!("[0-2][0-9]{}", "[:][0-5][0-9]".repeat(parts - 1)))
    }

    /// The character that surrounds every grid, unless chance would explain it.
    pub fn border(&self, var: Var, counter: Var) -> Option<char> {
        let (mut outer, mut inner) = (Vec::new(), Vec::new());
        for grid in self.survey.trace.groups(var, counter) {
            for (at, row) in grid.iter().enumerate() {
                let last = row.token.length() as usize - 1;
                for (column, cell) in row.token.text.chars().enumerate() {
                    let is_outer = at == 0 || at + 1 == grid.len() || column == 0 || column == last;
                    if is_outer { outer.push(cell) } else { inner.push(cell) }
                }
            }
        }
        let wall = *outer.first()?;
        let share =
            (inner.iter().filter(|&&cell| cell == wall).count() + 1) as f64 / (inner.len() + 1) as f64;
        (self.detail >= Detail::Order
            && outer.iter().all(|&cell| cell == wall)
            && share.powf(outer.len() as f64) < 0.01)
            .then_some(wall)
    }

    /// The class of a grid's cells, and the characters that occur once.
    pub fn cells(&self, var: Var, counter: Var) -> String {
        let grids = self.survey.trace.groups(var, counter);
        let count = |grid: &[Sighting], c: char| {
            grid.iter().map(|row| row.token.text.matches(c).count()).sum::<usize>()
        };
        let all = alphabet(self.survey.trace.of(var));
        let (once, others): (BTreeSet<char>, BTreeSet<char>) = all.iter().partition(|&&c| {
            grids.iter().all(|grid| count(grid, c) == 1) && (grids.len() > 2 || all.len() <= 5)
        });
        if once.is_empty() || others.is_empty() {
            return self.class(all);
        }
        let once: Vec<_> = once.iter().map(|c| quoted(&c.to_string(), '\'')).collect();
        format!("{} once {}", exact_class(&others), once.join(" "))
    }

    pub fn class(&self, mut alphabet: BTreeSet<char>) -> String {
        for range in ['a'..='z', 'A'..='Z', '1'..='9'] {
            let shown = alphabet.range(range.clone());
            // Letters such as a to g are a range of their own.
            let is_prefix = shown.clone().copied().eq(range.clone().take(shown.clone().count()));
            if self.survey.is_thin() && shown.count() >= MANY_LETTERS && !is_prefix {
                alphabet.extend(range);
            }
        }
        exact_class(&alphabet)
    }
}

pub fn alphabet(seen: &[Sighting]) -> BTreeSet<char> {
    let mut alphabet = BTreeSet::new();
    alphabet.extend(seen.iter().flat_map(|seen| seen.token.text.chars()));
    alphabet
}

pub fn exact_class(alphabet: &BTreeSet<char>) -> String {
    let characters: Vec<_> = alphabet.iter().copied().collect();
    let runs = characters.chunk_by(|&one, &next| {
        one.is_alphanumeric() && next.is_alphanumeric() && one as u32 + 1 == next as u32
    });
    let spell = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => escaped(&String::from_iter(run), "[]-^\\"),
    };
    format!("[{}]", runs.map(spell).collect::<String>())
}

pub fn quoted(text: &str, quote: char) -> String {
    format!("{quote}{}{quote}", escaped(text, &format!("{quote}{{}}\\")))
}

fn escaped(text: &str, signs: &str) -> String {
    text.chars().flat_map(|c| signs.contains(c).then_some('\\').into_iter().chain([c])).collect()
}
