//! What surely holds for every valid input, and for each such rule a format that lacks only that one.

use super::reach::{End, Reaches};
use super::stated;
use crate::format::Format;
use crate::model::Error;
use crate::problem::Plan;
use crate::problem::package::Package;

pub struct Rules {
    /// A statement's may hold guesses too, so an input that it refuses need not be invalid.
    pub format: Format,
    pub is_stated: bool,
    /// The sentences that may restrict the input, and were not read whole.
    pub unread: Vec<String>,
    /// Whether the count of values in an input is surely fixed by its text.
    pub has_sure_length: bool,
    pub rules: Vec<Rule>,
    /// Of all the tests.
    pub reaches: Reaches,
}

pub struct Rule {
    /// Its line of the format, or its sentence.
    pub words: String,
    /// Present where it is an end of a range.
    pub end: Option<End>,
    /// Each lets in some inputs that break it, and those that break it least come first.
    pub looser: Vec<Format>,
    /// For a limit on a total or another expression: the format in which that is lower by one.
    pub tighter: Option<Format>,
}

impl Rules {
    /// From the problem's own format, or else from a statement that fits all its tests.
    pub fn of(plan: &Plan, package: &Package) -> Result<Option<Self>, Error> {
        let Some(format) = plan.own_format() else { return stated::read(plan, package) };
        let mut reaches = Reaches::default();
        for test in &package.tests {
            reaches.add(format, &test.input()?);
        }
        let (source, ends) = (format.source(), reaches.ends(format));
        let mut rules = conditions(source, |_| true);
        for (start, line) in lines(source) {
            let names = || line.split(|c: char| !c.is_alphanumeric() && c != '_');
            for (end, _) in ends.iter().filter(|(end, _)| names().any(|name| name == end.name)) {
                let looser = line.match_indices("..").filter_map(|(at, _)| match end.is_upper {
                    true => edited(source, start + at + 2, 0, "1+"),
                    false => edited(source, start + at, 0, "-1"),
                });
                rules.push(Rule { end: Some(end.clone()), ..Rule::new(line, looser.collect()) });
            }
        }
        let format = format.clone();
        Ok(Some(Self { format, is_stated: false, unread: Vec::new(), has_sure_length: true, rules, reaches }))
    }

    pub fn basis(&self) -> &'static str {
        if self.is_stated { "the statement" } else { "the format" }
    }
}

impl Rule {
    pub fn new(words: &str, looser: Vec<Format>) -> Self {
        Self { words: words.into(), end: None, looser, tighter: None }
    }
}

/// The rules of those `require` and `sum` lines of a format that are wanted.
pub fn conditions(source: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Rule> {
    let is_condition = |line: &str| line.starts_with("require ") || line.starts_with("sum ");
    let rule = |(start, line): (usize, &str)| {
        let limit = ["<=", "≤"].iter().find_map(|sign| Some(start + line.rfind(sign)? + sign.len()));
        let with_limit = |change| edited(source, limit?, 0, change);
        let is_sum = line.starts_with("sum ");
        // With no limit on a sum, the largest inputs would be too large to try.
        let without = (!is_sum || limit.is_none()).then(|| edited(source, start, line.len(), "")).flatten();
        let looser = [with_limit(" 1+"), with_limit(" 2*"), without].into_iter().flatten().collect();
        let is_one_limit = !["require any ", " or ", "not "].iter().any(|word| line.contains(word));
        Rule { tighter: with_limit(" -1+").filter(|_| is_one_limit), ..Rule::new(line, looser) }
    };
    lines(source).filter(|(_, line)| is_condition(line) && is_wanted(line)).map(rule).collect()
}

/// Each line without its indent and its comment, and where that starts.
fn lines(source: &str) -> impl Iterator<Item = (usize, &str)> {
    source.split_inclusive('\n').scan(0, |next, line| {
        let start = *next + line.len() - line.trim_start().len();
        *next += line.len();
        let code = line.trim_start().split(" #").next().filter(|code| !code.starts_with('#'));
        Some((start, code.unwrap_or_default().trim_end()))
    })
}

/// `None` where the result is no format.
fn edited(source: &str, at: usize, removed: usize, added: &str) -> Option<Format> {
    Format::parse("format", &[&source[..at], added, &source[at + removed..]].concat()).ok()
}
