//! Limits that no test reaches. Each comes with a valid input that does, since some cannot be reached at all.

use super::reach::{End, Reach, Reaches, all_cases};
use super::rules::{Rule, Rules};
use super::{Auditor, Hole, HoleKind};
use crate::format::Format;
use crate::model::Error;
use crate::problem::package::Test;
use crate::text::counted;

/// So many inputs on a limit are put to the validators.
const MOST_TRIED: usize = 8;

impl Auditor<'_> {
    pub(super) fn find_unreached_bounds(&mut self, rules: Option<&Rules>) -> Result<(), Error> {
        let Some(rules) = rules else {
            self.note("Limits were not checked: there is no format, nor a statement that could be read and fits every test.");
            return Ok(());
        };
        let mut ends = rules.reaches.ends(&rules.format);
        ends.retain(|(end, reach)| !rules.is_stated || is_meant_to_be_reached(rules, end, *reach));
        let limits = ends.len() + rules.rules.iter().filter(|rule| rule.tighter.is_some()).count();
        self.note(format!(
            "The tests were held against {} of {}.",
            counted(limits as u64, "limit"),
            rules.basis()
        ));
        if !rules.unread.is_empty() && !self.plan.is_validated_package() {
            self.note("Some sentence of the statement was not read, and no validator says whether a limit can be reached.");
            return Ok(());
        }
        for (end, reach) in ends {
            self.check_end(&rules.format, (&end, reach), None)?;
        }
        for (rule, tighter) in rules.rules.iter().filter_map(|rule| Some((rule, rule.tighter.as_ref()?))) {
            let is_on_it = |input: &Vec<u8>| tighter.read(input).is_err();
            if !self.package.tests.iter().any(|test| test.input().is_ok_and(|input| is_on_it(&input))) {
                let message = format!("no test reaches this limit: {}", rule.words);
                self.add_if_reachable(message, all_cases(&rules.format).filter(is_on_it), None)?;
            }
        }
        // Each group must reach the ends of its own `set`.
        for group in self.plan.groups.iter().filter(|group| !group.set.is_empty()) {
            let (format, mut reaches) = (group.narrow(&rules.format)?, Reaches::default());
            let tests = Vec::from_iter(self.package.tests_of(&group.name));
            for test in &tests {
                reaches.add(&format, &test.input()?);
            }
            for (end, reach) in reaches.ends(&format).into_iter().filter(|(_, reach)| reach.is_set) {
                self.check_end(&format, (&end, reach), tests.first().copied())?;
            }
        }
        Ok(())
    }

    /// `like` is a test of the group whose limit it is.
    fn check_end(
        &mut self,
        format: &Format,
        (end, reach): (&End, Reach),
        like: Option<&Test>,
    ) -> Result<(), Error> {
        if reach.is_reached {
            return Ok(());
        }
        let what = if reach.is_length { format!("the length of {}", end.name) } else { end.name.clone() };
        let (side, extreme) = if end.is_upper { ("upper", "most") } else { ("lower", "least") };
        let figures = reach.limit.map_or(String::new(), |limit| {
            format!(" of {}; the {extreme} is {}", reach.show(limit), reach.show(reach.nearest))
        });
        let group = like.map_or(String::new(), |test| format!(" of the group {}", test.group));
        let message = format!("no test{group} has {what} at its {side} limit{figures}");
        let is_on_it = |input: &Vec<u8>| {
            end.is_reached_by(format, input) && format.keeps_to_set(&String::from_utf8_lossy(input))
        };
        self.add_if_reachable(message, end.cases(format, reach, 0).filter(is_on_it), like)
    }

    fn add_if_reachable(
        &mut self,
        message: String,
        inputs: impl Iterator<Item = Vec<u8>>,
        like: Option<&Test>,
    ) -> Result<(), Error> {
        for input in inputs.take(MOST_TRIED) {
            if self.is_accepted(&input, like)? {
                self.add(Hole::new(HoleKind::BoundUnreached, message).with_input(input));
                break;
            }
        }
        Ok(())
    }
}

/// Whether a statement gives this end, and nothing suggests that valid inputs fall short of it. Validators cannot
/// settle that, since they often miss the same rules as we do.
fn is_meant_to_be_reached(rules: &Rules, end: &End, reach: Reach) -> bool {
    let Some(rule) = rules.rules.iter().find(|rule| rule.end.as_ref() == Some(end)) else { return false };
    // Such as "all numbers are at most 100 in absolute value", which leaves it unsaid that a speed is positive.
    let is_of_another =
        |it: &Rule| it.words == rule.words && it.end.as_ref().is_some_and(|it| it.name != end.name);
    let is_blanket = !["\\le", "\\ge", "<", "≤"].iter().any(|sign| rule.words.contains(sign))
        && rules.rules.iter().any(is_of_another);
    // A sentence that was not read may hold back a value that it names, as `t` or `tm` is named by `t_m`.
    let is_named =
        |word: &str| word.replace('_', "") == end.name || word.split('_').next() == Some(&end.name);
    let is_held_back =
        rules.unread.iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_')).any(is_named);
    // The count of decimals may be a guess.
    !reach.ends_at_fraction() && (reach.is_size || !(is_blanket || is_held_back))
}
