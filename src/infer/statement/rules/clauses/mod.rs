//! Follows the phrases of one sentence: what is spoken of, and what is said of it.
//!
//! A sentence is whole if nothing that may restrict the input was left over. Among the constraints, and after
//! "it is guaranteed", that is any word at all. In the prose of the input it is a cue, or a limit with no subject.

mod formulas;
mod options;
mod place;
mod predicates;
mod subjects;

use std::collections::BTreeSet;

pub(super) use self::options::{characters, expand};
use self::place::Place;
pub(super) use self::predicates::says;
use super::conditions::Interpreter;
use super::{Claim, Context, Force, Rule};
use crate::infer::page::Role;
use crate::infer::statement::formula::term::{Function, Term};
use crate::infer::statement::phrases::meaning::{Meaning, Sort};
use crate::infer::statement::phrases::sentence::{Phrase, Sentence};
use crate::infer::statement::phrases::{STRONG_CUES, WEAK_CUES};

struct Reader<'r> {
    context: &'r Context<'r>,
    sentence: &'r Sentence<'r>,
    interpreter: Interpreter<'r>,
    claims: Vec<Claim>,
    is_whole: bool,
    clause: Clause,
    /// The clauses that brackets have interrupted, each with `is_conditional`.
    outer: Vec<(Clause, bool)>,
    /// Every word must be understood.
    is_strict: bool,
    /// The rest holds only sometimes, or is only permitted.
    is_conditional: bool,
    is_permissive: bool,
    /// The formula after the latest "if", or its denial after "otherwise".
    premise: Option<Term>,
    options: Options,
}

#[derive(Clone, Default)]
struct Clause {
    subject: Vec<Term>,
    /// The subject is whole rows, as "the points" are.
    is_of_rows: bool,
    /// Something has been said of the subject.
    has_predicate: bool,
    /// Words that were not understood came since the clause began, or since its subject.
    is_obscure: bool,
    is_subject_far: bool,
    is_description: bool,
    /// The brackets hold only a remark.
    is_skipped: bool,
    /// Limits are on the subject's length.
    is_of_length: bool,
    /// "The sum of" or the like, which waits for its subject.
    prefix: Option<Meaning>,
    /// The verb after which constants are what the subject may be.
    verb: Option<Meaning>,
}

/// What the subject may be or consist of, as far as it has been listed.
#[derive(Default)]
struct Options {
    subject: Vec<Term>,
    class: BTreeSet<char>,
    constants: Vec<Term>,
    is_whole: bool,
}

/// The claims of the sentence at this place, and whether it was read whole.
pub fn read(context: &Context, sentence: &Sentence, at: usize) -> (Vec<Claim>, bool) {
    let mut reader = Reader {
        context,
        sentence,
        interpreter: Interpreter::of_sentence(context.table, sentence, at),
        claims: Vec::new(),
        is_whole: true,
        clause: Clause::default(),
        outer: Vec::new(),
        is_strict: matches!(sentence.role, Role::Constraints | Role::Subtask),
        is_conditional: false,
        is_permissive: false,
        premise: None,
        options: Options::default(),
    };
    sentence.phrases.iter().filter(|it| it.meaning == Meaning::OfKinds).for_each(|it| reader.set_kinds(it));
    // A picture in a sentence is a formula that cannot be read.
    reader.is_whole =
        sentence.role == Role::Story || !sentence.text.contains("[image]") || sentence.text.len() < 10;
    let is_of_numbering = sentence.says("assume")
        && sentence.says("numbered indexed")
        && sentence.conditions().next().is_none();
    let is_proved = sentence.has(Meaning::Proved) || is_of_numbering;
    let _ = (0..sentence.phrases.len()).filter(|_| !is_proved).try_for_each(|at| reader.phrase(at));
    reader.close_options();
    (reader.claims, reader.is_whole)
}

impl Reader<'_> {
    /// Returns `None` where the rest of the sentence says nothing of the input.
    fn phrase(&mut self, at: usize) -> Option<()> {
        let place = Place::new(&self.sentence.phrases, at);
        let phrase = place.phrase;
        match phrase.meaning {
            Meaning::Filler
                if (phrase.has_any("always")
                    || (phrase.has_any("exactly")
                        && self.is_plain_sentence()
                        && !self.clause.is_description))
                    && self.clause.is_subject_far
                    && !self.is_conditional =>
            {
                self.leave_unread()
            }
            Meaning::Filler | Meaning::ForAll | Meaning::OverTests | Meaning::OfKinds => {}
            Meaning::Open => self.open_bracket(&place),
            Meaning::Close => {
                if let Some(outer) = self.outer.pop() {
                    (self.clause, self.is_conditional) = outer;
                }
            }
            _ if self.clause.is_skipped => {}
            Meaning::Remark if self.outer.is_empty() || place.next.is_none() => return None,
            Meaning::Remark => self.clause.is_skipped = true,
            Meaning::Promise => self.promise(&place)?,
            // Among the constraints, "can" makes a promise, and "may" none.
            Meaning::Permits
                if !self.is_strict
                    || (phrase.has_any("may might necessarily") && !self.sentence.says("only")) =>
            {
                self.is_permissive = true
            }
            Meaning::Pause if phrase.has_any("such satisfying satisfies satisfy") => {}
            Meaning::Pause => {
                self.clause.is_obscure = false;
                self.is_permissive &= phrase.words != ["but"];
            }
            Meaning::Describes => self.description(&place)?,
            Meaning::If => self.supposition(phrase),
            meaning if meaning.starts_line() && !self.is_strict => {
                self.clause = Clause { subject: self.latest_values(Sort::Unknown), ..Clause::default() };
            }
            Meaning::Then | Meaning::Tests if !self.is_strict => {}
            Meaning::Contains => self.clause.verb = Some(Meaning::Contains),
            // "The lengths are equal" compares its subjects with each other.
            Meaning::Is
                if place.next.is_none()
                    && phrase.has_any("equal")
                    && !self.clause.is_description
                    && !self.is_conditional =>
            {
                let subject = self.clause.subject.clone();
                self.claim(false, |it| {
                    if let [one, other] = &subject[..] { it.pair(one, '=', other) } else { None }
                });
            }
            Meaning::Is | Meaning::Consists => {
                (self.clause.verb, self.clause.has_predicate) = (Some(phrase.meaning), true)
            }
            Meaning::LengthOf
            | Meaning::SumOf
            | Meaning::TotalLength
            | Meaning::FirstOf
            | Meaning::LastOf
                if !self.clause.is_obscure =>
            {
                self.clause.prefix = Some(phrase.meaning);
            }
            Meaning::Length => (self.clause.is_of_length, self.clause.verb) = (true, Some(Meaning::Length)),
            Meaning::Declared => self.declared(phrase),
            Meaning::Terms => self.terms(&place),
            Meaning::Everything => {
                self.set_subject((0..self.context.table.entries.len()).map(Term::Value).collect())
            }
            Meaning::Pronoun if !self.clause.is_obscure => self.pronoun(&place),
            Meaning::Noun(sort) => self.noun(&place, sort),
            Meaning::Condition => self.condition(&phrase.terms()[0], place.next),
            Meaning::Implies | Meaning::ImpliedBy | Meaning::Exists => self.implication(phrase),
            Meaning::Graph(traits) => self.graph(&place, traits),
            Meaning::Letters(class) => self.letters(&place, class),
            Meaning::Codes if !self.is_story() => self.codes(phrase),
            Meaning::Defines => self.claim(true, |it| {
                let sum = it.scope.readings(&Term::call(Function::Sum, phrase.slots[1][0].clone())).pop()?;
                phrase.terms()[0].name().map(|name| it.rules.push(Rule::Alias(name.clone(), sum)))
            }),
            Meaning::Likewise => self.options.subject.extend_from_slice(phrase.terms()),
            Meaning::Says(formula) if self.says_options(formula, phrase, place.previous) => {}
            meaning if meaning.is_predicate() => self.predicate(phrase, place.next),
            _ => self.prose(phrase),
        }
        Some(())
    }

    fn open_bracket(&mut self, place: &Place) {
        self.outer.push((self.clause.clone(), self.is_conditional));
        self.clause.is_obscure = false;
        // What follows "connected" in brackets says what that means.
        let follows_term = matches!(
            place.previous,
            Some(Meaning::Graph(_) | Meaning::Permutation | Meaning::Distinct | Meaning::Balanced)
        );
        self.clause.is_skipped |= follows_term && place.next != Some(Meaning::Condition);
    }

    fn promise(&mut self, place: &Place) -> Option<()> {
        let is_of_values = |it: &Phrase| {
            let meaning = it.meaning;
            matches!(meaning, Meaning::Terms | Meaning::Condition | Meaning::Graph(_))
                || meaning.is_predicate()
                || it.has_any("input answer solution exists")
        };
        // A story may ask "whether it is guaranteed", or assume what is only part of the tale.
        let is_tale = place.phrase.has_any("assume assumed") && !place.after.iter().any(is_of_values);
        if self.is_story()
            && (self.is_conditional || is_tale || !place.phrase.has_any("it it's assume we is"))
        {
            return None;
        }
        (self.is_strict, self.is_permissive) = (true, false);
        let (subject, is_subject_far) = (self.clause.subject.clone(), place.next == Some(Meaning::Prose));
        self.clause = Clause { subject, is_subject_far, ..Clause::default() };
        Some(())
    }

    fn description(&mut self, place: &Place) -> Option<()> {
        let (phrase, has_words) = (place.phrase, !place.phrase.words.is_empty());
        // "|s| denotes the length", and "connected, meaning that".
        let defines_name = (place.previous == Some(Meaning::Terms) || !phrase.slots.is_empty())
            && !place.before.is_empty()
            && !phrase.has_any("corresponds correspond describes describe number amount")
            && (!self.sentence.has(Meaning::Promise) || !self.outer.is_empty() || !phrase.slots.is_empty());
        let defines_graph = phrase.has_any("meaning")
            && place.before.iter().any(|it| matches!(it.meaning, Meaning::Graph(_)));
        if !self.is_strict {
            (self.clause.is_description, self.clause.is_obscure) = (true, has_words);
            self.clause.is_subject_far |= has_words;
        } else if !has_words {
            self.clause.is_obscure = false;
        } else if defines_name || defines_graph {
            return None;
        } else {
            self.prose(phrase);
        }
        Some(())
    }

    fn is_story(&self) -> bool {
        self.sentence.role == Role::Story && !self.is_strict
    }

    /// Whether it neither says what a line holds, nor permits anything.
    fn is_plain_sentence(&self) -> bool {
        let is_of_layout = |it: &Phrase| {
            it.meaning.starts_line()
                || matches!(it.meaning, Meaning::Declared | Meaning::Permits | Meaning::Tests)
                || it.has_any("separated")
        };
        !self.sentence.phrases.iter().any(is_of_layout)
    }

    /// Whether it ends by saying what something is in a word that we do not know, as in "the segments are laminar".
    fn is_assertion(&self) -> bool {
        let mut phrases = self.sentence.phrases.iter().rev().filter(|it| !it.words.is_empty());
        let ends_with_it = phrases.next().zip(phrases.next()).is_some_and(|(word, verb)| {
            (verb.meaning, word.meaning) == (Meaning::Is, Meaning::Prose)
                && !word.has_any("independent arbitrary empty")
        });
        let text = self.sentence.text;
        ends_with_it && !text.contains('`') && text.trim_end_matches('.').ends_with(char::is_alphabetic)
    }

    fn leave_unread(&mut self) {
        let only_permits = (!self.is_strict
            || (self.sentence.says("may might")
                && !self.sentence.says("only")
                && !self.sentence.has(Meaning::Promise)))
            && self.sentence.has(Meaning::Permits)
            && !self.sentence.has(Meaning::Declared)
            && self.sentence.conditions().next().is_none()
            && !self.sentence.says("but however");
        self.is_whole &= self.is_story() || self.is_permissive || only_permits;
    }

    /// Makes a claim of the rules that `read` finds.
    fn claim(&mut self, is_hint: bool, read: impl FnOnce(&mut Interpreter) -> Option<()>) {
        let is_hint = is_hint || self.is_story();
        if read(&mut self.interpreter).is_none() && !is_hint {
            self.leave_unread();
        }
        let (mut rules, sentence) =
            (std::mem::take(&mut self.interpreter.rules), self.interpreter.scope.sentence);
        let makes_text = |rule: &Rule| matches!(rule, Rule::Text(id) if !self.context.table[*id].is_text());
        if self.is_story() && !self.sentence.has(Meaning::Noun(Sort::String)) && rules.iter().any(makes_text)
        {
            rules.clear();
        }
        self.claims.extend(Claim::each(rules, sentence, if is_hint { Force::Hint } else { Force::Stated }));
    }

    fn prose(&mut self, phrase: &Phrase) {
        let is_in_noun = !self.clause.has_predicate
            && self.sentence.has(Meaning::TotalLength)
            && matches!(self.clause.subject[..], [Term::Call(Function::Sum, _)]);
        if phrase.words.len() == 1 && (self.take_total_length() || (is_in_noun && !phrase.has_any(WEAK_CUES)))
        {
            return;
        }
        let has = |cues| phrase.has_any(cues);

        let is_explanation = self.clause.is_description || self.is_conditional;
        // Graphs are described in many words, of which few matter.
        let is_of_graph = self
            .sentence
            .phrases
            .iter()
            .any(|it| matches!(it.meaning, Meaning::Graph(_)) && it.words.len() > 1);
        let needs_every_word = self.is_strict
            && !(is_of_graph
                && phrase.meaning != Meaning::If
                && !matches!(phrase.meaning, Meaning::Graph(_)));
        if needs_every_word
            || has(STRONG_CUES)
            || (self.is_plain_sentence() && !is_explanation && (has(WEAK_CUES) || self.is_assertion()))
        {
            self.leave_unread();
        }
        (self.clause.is_obscure, self.clause.is_subject_far) = (true, true);
        (self.clause.verb, self.clause.prefix) = (None, None);
    }

    fn set_kinds(&mut self, phrase: &Phrase) {
        self.interpreter.scope.tags = phrase.tags();
        // Without kinds of query in the layout, what is said of one kind would be taken for all.
        self.is_conditional |= self.context.table.entries.iter().all(|entry| entry.tag.is_none());
    }
}
