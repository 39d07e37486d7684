//! The characters, words or numbers that a subject may be or consist of.

use super::{Options, Place, Reader};
use crate::infer::page::Role;
use crate::infer::statement::formula::term::{Function, Term};
use crate::infer::statement::phrases::meaning::{Meaning, Sort};
use crate::infer::statement::phrases::sentence::Phrase;

use crate::infer::statement::rules::conditions::all;

impl Reader<'_> {
    pub(super) fn letters(&mut self, place: &Place, class: &str) {
        let is_of_number = |term: &Term| {
            self.interpreter.values_of(term).iter().any(|&id| self.context.table[id].label.is_number)
        };
        // Brackets need not be round.
        let seen = || self.context.table.entries.iter().flat_map(|entry| entry.characters());
        if class == "()" && seen().any(|it| "[{<".contains(it)) && !seen().any(|it| it == '(') {
            return;
        }
        if self.clause.prefix.is_some()
            || (self.clause.is_description && self.clause.subject.iter().any(is_of_number))
        {
            return self.prose(place.phrase);
        }
        if self.clause.subject.is_empty() || (self.clause.is_subject_far && !self.is_story()) {
            // "The name consists of" can only be of a string.
            let is_sure = place.previous == Some(Meaning::Consists) && self.sentence.role == Role::Input;
            let is_far = self.clause.is_obscure && !is_sure;
            self.set_subject(self.latest_values(Sort::Strings));
            self.clause.is_subject_far = is_far;
        }
        // In "n binary strings", the count is of the strings.
        if !(self.is_story() && matches!(place.next, Some(Meaning::Noun(_)))) {
            self.length(place.phrase, place.is_declaring);
        }
        if !(self.clause.is_subject_far || self.is_conditional || self.is_permissive) {
            let is_whole = self.clause.verb != Some(Meaning::Is) && !place.is_declaring;
            let first = place.phrase.terms().first().and_then(|count| count.constant()?.try_into().ok());
            return self
                .open_options(is_whole)
                .class
                .extend(expand(class).into_iter().take(first.unwrap_or(usize::MAX)));
        }
        let is_last = place.next.is_none_or(|next| matches!(next, Meaning::Describes | Meaning::Close));
        if is_last
            && !self.is_strict
            && !self.is_story()
            && !self.is_conditional
            && class.len() > 2
            && place.phrase.slots.is_empty()
        {
            let (subject, class) = (self.clause.subject.clone(), expand(class).into_iter().collect());
            self.claim(true, |it| all(subject.iter().map(|term| it.characters(term, &class, true))));
        }
        self.prose(place.phrase);
    }

    pub(super) fn codes(&mut self, phrase: &Phrase) {
        let code = |slot: &Vec<Term>| u8::try_from(slot[0].constant()?).ok().map(char::from);
        self.set_subject(self.latest_values(Sort::Strings));
        match phrase.slots.iter().filter_map(code).collect::<Vec<_>>()[..] {
            [first @ '!'..='~', last] => self.open_options(true).class.extend(first..=last.min('~')),
            _ => self.leave_unread(),
        }
    }

    /// Reads "from `a` to `f`" as options, if that is what the phrase is.
    pub(super) fn says_options(&mut self, formula: &str, phrase: &Phrase, previous: Option<Meaning>) -> bool {
        let ends: Vec<char> = phrase
            .slots
            .iter()
            .filter_map(|slot| slot[0].spelled()?.parse().ok().filter(char::is_ascii))
            .collect();
        let follows_class = matches!(previous, Some(Meaning::Letters(_)));
        let is_of_text = follows_class || matches!(phrase.terms(), [Term::Text(_)]);
        let (&[first, last], "p ≤ x ≤ q", true) =
            (&ends[..], formula, is_of_text && !self.clause.is_subject_far)
        else {
            return false;
        };
        let options = self.open_options(self.clause.verb != Some(Meaning::Is));
        if follows_class {
            options.class.retain(|it| it.is_ascii_digit() != first.is_ascii_digit());
        }
        options.class.extend(first..=last);
        true
    }

    pub(super) fn open_options(&mut self, is_whole: bool) -> &mut Options {
        if self.options.subject != self.clause.subject {
            self.close_options();
            self.options.subject = self.clause.subject.clone();
        }
        (self.clause.is_of_length, self.clause.has_predicate) = (false, true);
        self.clause.verb = Some(if is_whole { Meaning::Consists } else { Meaning::Is });
        self.options.is_whole |= is_whole;
        &mut self.options
    }

    pub(super) fn close_options(&mut self) {
        let Options { subject, mut class, constants, is_whole } = std::mem::take(&mut self.options);
        // "consisting of the letters `ACGT`"
        let characters = match &constants[..] {
            [Term::Text(letters)] if is_whole && !letters.contains('-') => Some(letters.chars().collect()),
            _ => characters(&constants),
        };
        let is_aside = !self.is_strict
            && class.is_empty()
            && constants.len() == 1
            && characters.as_ref().is_none_or(|it| it.len() == 1);

        if is_aside || subject.is_empty() {
            return;
        }
        let ranges: Vec<_> = constants
            .iter()
            .map(|constant| match constant {
                Term::Call(Function::Range, ends) => (ends[0].clone(), ends[1].clone()),
                _ => (constant.clone(), constant.clone()),
            })
            .collect();
        class.extend(characters.iter().flatten());
        self.claim(false, |it| {
            all(subject.iter().map(|term| {
                let term = if let Term::Call(Function::Len, inner) = term { &inner[0] } else { term };
                if characters.is_some() {
                    it.characters(term, &class, is_whole)
                } else {
                    class.is_empty().then(|| it.among(term, &ranges))?
                }
            }))
        });
    }
}

/// The characters of a class such as `a-z0-9`.
pub fn expand(class: &str) -> Vec<char> {
    let signs: Vec<char> = class.chars().collect();
    let ranges = signs.windows(3).filter(|three| three[1] == '-').flat_map(|three| three[0]..=three[2]);
    ranges.chain(class.chars().filter(|sign| *sign != '-')).collect()
}

/// The constants as characters, if each is one or a range of them.
pub fn characters(constants: &[Term]) -> Option<Vec<char>> {
    let one = |term: &Term| term.spelled()?.parse().ok().filter(char::is_ascii);
    let lists = constants.iter().enumerate().map(|(at, term)| match term {
        Term::Dots => Some((one(&constants[at.checked_sub(1)?])?..=one(constants.get(at + 1)?)?).collect()),
        Term::Binary('-', first, last) if matches!(**first, Term::Text(_)) => {
            Some((one(first)?..=one(last)?).collect())
        }
        Term::Text(range)
            if let [first, '-', last] = range.chars().collect::<Vec<_>>()[..]
                && last.is_ascii() =>
        {
            Some((first..=last).collect())
        }
        Term::Call(Function::Range, ends) => Some((one(&ends[0])?..=one(&ends[1])?).collect()),
        _ => Some(vec![one(term)?]),
    });
    Some(lists.collect::<Option<Vec<Vec<char>>>>()?.concat())
}
