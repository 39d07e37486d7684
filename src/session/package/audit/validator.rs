//! Tries the validators on inputs that break one rule each, and on inputs that are laid out wrongly.

use indexmap::IndexMap;

use super::layout::{self, CRLF, Flaw, Topic};
use super::reach::{End, Reaches, all_cases, small_cases};
use super::rules::{Rule, Rules};
use super::{Auditor, Hole, HoleKind, by_size};
use crate::format::InputError;
use crate::model::Error;
use crate::problem::package::{Kind, Test};
use crate::text::counted;

/// So many inputs are tried for each rule, since the validators may refuse one for some other reason.
const TRIED_FOR_A_RULE: usize = 3;
/// Tokens are changed in so many small inputs, of up to this many bytes.
const CHANGED_INPUTS: usize = 30;
const MOST_CHANGED_BYTES: usize = 400;

/// Inputs that break one rule, each with the words that say so.
type Breaches = Vec<(String, Vec<u8>)>;

impl Auditor<'_> {
    pub(super) fn try_validators(&mut self, rules: Option<&Rules>) -> Result<(), Error> {
        if self.judge.validators.is_empty() || self.package.lacks_validator {
            self.note("No validator was tried.");
            return Ok(());
        }
        let mut tried = self.try_layout(rules)?;
        if let Some(rules) = rules {
            let mut all = IndexMap::new();
            for rule in &rules.rules {
                all.extend(breaches(rules, rule));
            }
            if !rules.is_stated {
                for (key, inputs) in self.near_misses(rules)? {
                    all.entry(key).or_insert(inputs);
                }
            }
            for breaches in all.into_values() {
                tried += self.try_breaches(breaches, None)?;
            }
            tried += self.try_group_limits(rules)?;
        }
        self.note(format!("The validators were tried on {}.", counted(tried, "broken input")));
        Ok(())
    }

    /// Returns how many were tried.
    fn try_breaches(&mut self, breaches: Breaches, like: Option<&Test>) -> Result<u64, Error> {
        let count = breaches.len() as u64;
        for (tried, (words, input)) in (1..).zip(breaches) {
            if self.is_accepted(&input, like)? {
                let message = format!("the validator accepts an input {words}");
                self.add(Hole::new(HoleKind::ValidatorAccepts, message).with_input(input));
                return Ok(tried);
            }
        }
        Ok(count)
    }

    /// A whole format is the judge of any text, so small changes can look for the rules that have no looser format.
    fn near_misses(&self, rules: &Rules) -> Result<IndexMap<Breach, Breaches>, Error> {
        let tests = by_size(self.package).into_iter().take(CHANGED_INPUTS / 2).map(Test::input);
        let inputs =
            tests.collect::<Result<Vec<_>, _>>()?.into_iter().chain(small_cases(rules.format.clone()));
        let inputs =
            inputs.filter(|input| input.len() <= MOST_CHANGED_BYTES && rules.format.read(input).is_ok());
        let mut found = IndexMap::<_, Breaches>::new();
        for input in
            inputs.take(CHANGED_INPUTS).flat_map(|it| layout::near_misses(&String::from_utf8_lossy(&it)))
        {
            // A changed count makes a value go missing, which is a matter of layout. So are the ends of ranges.
            let is_news = |error: &InputError| {
                !["end of", "must be in", "an integer"].iter().any(|words| error.message.contains(words))
            };
            if let Some(error) = rules.format.read(input.as_bytes()).err().filter(is_news) {
                let known = found.entry((error.rule.clone(), None)).or_default();
                let has_room = known.len() < TRIED_FOR_A_RULE;
                known.extend(has_room.then(|| (described(&error), input.into_bytes())));
            }
        }
        Ok(found)
    }

    /// A validator knows of a group's limits only where the group gives it flags.
    fn try_group_limits(&mut self, rules: &Rules) -> Result<u64, Error> {
        let mut tried = 0;
        for group in &self.plan.groups {
            let mut tests = self.package.tests_of(&group.name);
            let Some(test) = tests.find(|test| test.flags.are_given_to_a_validator()) else { continue };
            let (format, mut reaches) = (group.narrow(&rules.format)?, Reaches::default());
            reaches.add(&format, &test.input()?);
            for (end, reach) in reaches.ends(&format).into_iter().filter(|(_, reach)| reach.is_set) {
                let words =
                    format!("in the group {}, though {} is outside that group's `set`", group.name, end.name);
                let is_outside = |input: &Vec<u8>| !format.keeps_to_set(&String::from_utf8_lossy(input));
                let inputs = end.cases(&format, reach, 1).filter(is_outside).take(TRIED_FOR_A_RULE);
                tried +=
                    self.try_breaches(inputs.map(|input| (words.clone(), input)).collect(), Some(test))?;
            }
        }
        Ok(tried)
    }

    fn try_layout(&mut self, rules: Option<&Rules>) -> Result<u64, Error> {
        let (mut are_plain, mut are_numbers, mut fit) = (true, true, Vec::new());
        for test in by_size(self.package) {
            let input = String::from_utf8_lossy(&test.input()?).into_owned();
            are_plain &= layout::is_plain(&input);
            are_numbers &= layout::tokens(&input).all(|(_, token)| layout::is_number(token));
            let flaws = if fit.len() < CHANGED_INPUTS { layout::flaws(&input).len() } else { 0 };
            fit.extend((flaws > 0).then_some((flaws, test)));
        }
        // The smallest of those that have room for the most flaws.
        let Some(&(_, test)) = fit.iter().rev().max_by_key(|(flaws, _)| flaws) else { return Ok(0) };
        let valid = test.input()?;
        if !self.is_accepted(&valid, Some(test))? {
            return Ok(0);
        }
        let is_sure = |flaw: &Flaw| {
            let reading = rules.map(|rules| (rules, rules.format.read(flaw.input.as_bytes())));
            match (flaw.topic, reading) {
                // Polygon runs on Windows.
                _ if flaw.words == CRLF && self.package.kind == Kind::Polygon => false,
                (_, Some((rules, _))) if !rules.is_stated => {
                    rules.format.read_strictly(flaw.input.as_bytes()).is_err()
                }
                // A line of free text may hold any spaces, and a string of digits may start with a zero.
                (Topic::WhiteSpace, _) if are_plain && are_numbers => true,
                (Topic::WhiteSpace | Topic::Spelling, Some((rules, Ok(reading)))) => {
                    are_plain && rules.format.read(&valid).is_ok_and(|own| own.text == reading.text)
                }
                (Topic::MoreAfter | Topic::CutShort, Some((rules, Err(_)))) => rules.has_sure_length,
                _ => false,
            }
        };
        let flaws: Vec<_> =
            layout::flaws(&String::from_utf8_lossy(&valid)).into_iter().filter(is_sure).collect();
        for of_topic in flaws.chunk_by(|one, other| one.topic == other.topic) {
            let mut accepted = Vec::new();
            for flaw in of_topic {
                accepted.extend(self.is_accepted(flaw.input.as_bytes(), Some(test))?.then_some(flaw));
            }
            let [first, others @ ..] = &accepted[..] else { continue };
            let others = Vec::from_iter(others.iter().map(|flaw| flaw.words)).join(", or ");
            let also = if others.is_empty() { others } else { format!("; also one with {others}") };
            let message = format!("the validator accepts an input with {}{also}", first.words);
            self.add(Hole::new(HoleKind::ValidatorAccepts, message).with_input(first.input.clone().into()));
        }
        Ok(flaws.len() as u64)
    }
}

/// What tells one way to be invalid from another: the line of the format, and the end of a range.
type Breach = (Option<String>, Option<End>);

/// Some inputs that a looser format makes, and that the true one refuses.
fn breaches(rules: &Rules, rule: &Rule) -> Option<(Breach, Breaches)> {
    let ends = rules.reaches.ends(&rules.format);
    let end = ends.iter().find(|(end, _)| Some(end) == rule.end.as_ref());
    let inputs = rule.looser.iter().flat_map(|looser| -> Box<dyn Iterator<Item = Vec<u8>>> {
        match (end, &rule.tighter) {
            (Some((end, reach)), _) => {
                Box::new(end.cases(looser, *reach, 1).filter(|it| end.is_reached_by(looser, it)))
            }
            (None, Some(_)) => Box::new(all_cases(looser)),
            (None, None) => Box::new(small_cases(looser.clone())),
        }
    });
    // A line may have several ranges, of which each has been moved in turn.
    let is_of_end = |error: &InputError| {
        let mut words = error.message.split(|c: char| !c.is_alphanumeric() && c != '_');
        rule.end.as_ref().is_none_or(|end| words.any(|word| word == end.name))
    };
    let refused =
        inputs.filter_map(|input| Some((rules.format.read(&input).err().filter(is_of_end)?, input)));
    let refused: Vec<_> = refused.take(TRIED_FOR_A_RULE).collect();
    let line = if rules.is_stated { Some(rule.words.clone()) } else { refused.first()?.0.rule.clone() };
    let words = |error: &InputError| match rules.is_stated {
        true => format!(
            "that the statement forbids: on line {}, {} (\"{}\")",
            error.line, error.message, rule.words
        ),
        false => described(error),
    };
    Some((
        (line, rule.end.clone()),
        refused.into_iter().map(|(error, input)| (words(&error), input)).collect(),
    ))
}

fn described(error: &InputError) -> String {
    let rule = error.rule.as_ref().map_or(String::new(), |rule| format!(" ({rule})"));
    format!("that the format forbids: on line {}, {}{rule}", error.line, error.message)
}
