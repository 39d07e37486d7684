//! Follows the phrases of one sentence: what is spoken of, and what is said of it.
//!
//! A sentence is whole if nothing that may restrict the input was left over. Among the constraints, and after
//! "it is guaranteed", that is any word at all. In the prose of the input it is a cue, or a limit with no subject.

mod options;
mod predicates;
mod subjects;

use std::collections::BTreeSet;

use super::conditions::Interpreter;
use super::names::{Scope, Table};
use super::{Claim, Rule};
use crate::infer::page::Role;
use crate::infer::statement::formula::term::{Function, Term, ValueId};
use crate::infer::statement::phrases::meaning::{Meaning, Sort};
use crate::infer::statement::phrases::sentence::{Phrase, Sentence};
use crate::infer::statement::phrases::{STRONG_CUES, WEAK_CUES};

/// What the whole statement gives to the reading of each sentence.
pub struct Context<'c> {
    pub table: &'c Table,
    pub is_directed: bool,
    /// The values that no formula limits.
    pub unlimited: Vec<ValueId>,
}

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

/// A phrase with its neighbours. Fillers do not count as `previous` or `next`.
struct Place<'p> {
    phrase: &'p Phrase,
    before: &'p [Phrase],
    /// It starts with the phrase itself.
    after: &'p [Phrase],
    previous: Option<Meaning>,
    next: Option<Meaning>,
    /// It is the noun or the names that declare the subject.
    is_declaring: bool,
}

impl<'p> Place<'p> {
    fn new(phrases: &'p [Phrase], at: usize) -> Self {
        let (before, after) = phrases.split_at(at);
        let is_telling = |it: &&Phrase| it.meaning != Meaning::Filler;
        Self {
            phrase: &after[0],
            before,
            after,
            previous: before.iter().rfind(is_telling).map(|it| it.meaning),
            next: after[1..].iter().find(is_telling).map(|it| it.meaning),
            is_declaring: before.iter().rev().take(2).any(|it| it.meaning == Meaning::Declared),
        }
    }

    /// Whether these names just follow a noun that stands for them, even one that was not understood.
    fn is_apposition(&self) -> bool {
        let nouns = self.before.iter().rev().take_while(|it| it.meaning == Meaning::Prose).count();
        let start = &self.before[..self.before.len() - nouns];
        let starts_clause = start.iter().all(|it| matches!(it.meaning, Meaning::Filler | Meaning::Promise));
        let is_subject =
            (1..=2).contains(&nouns) && starts_clause && start.last().is_some_and(|it| it.has_any("all the"));
        (is_subject && matches!(self.next, Some(Meaning::Is | Meaning::Contains)))
            || (self.previous == Some(Meaning::Noun(Sort::Numbers)) && self.next == Some(Meaning::Distinct))
    }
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
    let mut scope = Scope::new(context.table, at);
    let terms = sentence.phrases.iter().flat_map(|phrase| phrase.slots.iter().flatten());
    let indexes = terms
        .flat_map(Term::names)
        .filter(|name| !scope.is_fixed(name))
        .flat_map(|name| name.index.iter().flat_map(Term::all));
    scope.counters =
        indexes.filter(|index| scope.is_generic(index)).filter_map(Term::name).cloned().collect();
    let is_over_tests = sentence.has(Meaning::OverTests);
    let mut reader = Reader {
        context,
        sentence,
        interpreter: Interpreter { scope, rules: Vec::new(), is_over_tests },
        claims: Vec::new(),
        is_whole: true,
        clause: Clause::default(),
        outer: Vec::new(),
        is_strict: matches!(sentence.role, Role::Constraints | Role::Subtask),
        is_conditional: false,
        is_permissive: false,
        options: Options::default(),
    };
    sentence.phrases.iter().filter(|it| it.meaning == Meaning::OfKinds).for_each(|it| reader.set_kinds(it));
    // A picture in a sentence is a formula that cannot be read.
    reader.is_whole =
        sentence.role == Role::Story || !sentence.text.contains("[image]") || sentence.text.len() < 10;
    let is_proved = sentence.has(Meaning::Proved);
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
            Meaning::Permits if !self.is_strict => self.is_permissive = true,
            Meaning::Pause if phrase.has_any("such satisfying satisfies satisfy") => {}
            Meaning::Pause => {
                self.clause.is_obscure = false;
                self.is_permissive &= phrase.words != ["but"];
            }
            Meaning::Describes => self.description(&place)?,
            Meaning::If => {
                self.is_conditional = true;
                self.prose(phrase);
            }
            meaning if meaning.starts_line() && !self.is_strict => {
                self.clause = Clause { subject: self.latest_values(Sort::Unknown), ..Clause::default() };
            }
            Meaning::Then | Meaning::Tests if !self.is_strict => {}
            Meaning::Contains => self.clause.verb = Some(Meaning::Contains),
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

    fn implication(&mut self, phrase: &Phrase) {
        let (one, other) = (&phrase.slots[0][0], &phrase.slots[phrase.slots.len() - 1][0]);
        let (premise, conclusion) =
            if phrase.meaning == Meaning::Implies { (one, other) } else { (other, one) };
        let is_always = self.interpreter.is_quantifier(premise);
        if self.is_strict || !self.outer.is_empty() {
            let is_sure = !self.is_conditional && !self.clause.is_obscure;
            self.claim(false, |it| match phrase.meaning {
                Meaning::Exists => is_sure.then(|| it.require_any(other))?,
                _ => is_sure.then(|| it.implies(premise, conclusion))?,
            });
            self.is_conditional |= !is_always;
        } else if is_always && phrase.meaning != Meaning::Exists {
            self.condition(conclusion, None);
        } else {
            self.leave_unread();
        }
    }

    fn is_story(&self) -> bool {
        self.sentence.role == Role::Story && !self.is_strict
    }

    fn leave_unread(&mut self) {
        let only_permits = !self.is_strict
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
        // Each bound is tested on its own, so that one slip loses no more than it must.
        let (bounds, others): (Vec<_>, Vec<_>) =
            rules.into_iter().partition(|rule| matches!(rule, Rule::Bound(..)));
        let groups =
            bounds.into_iter().map(|bound| vec![bound]).chain([others]).filter(|rules| !rules.is_empty());
        self.claims.extend(groups.map(|rules| Claim { rules, sentence, is_hint }));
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
        let is_of_layout = |it: &Phrase| {
            it.meaning.starts_line()
                || matches!(it.meaning, Meaning::Declared | Meaning::Permits | Meaning::Tests)
                || it.has_any("separated")
        };
        let is_plain_sentence = !self.sentence.phrases.iter().any(is_of_layout);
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
        if needs_every_word || has(STRONG_CUES) || (is_plain_sentence && !is_explanation && has(WEAK_CUES)) {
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

    fn condition(&mut self, condition: &Term, next: Option<Meaning>) {
        let relations: Vec<char> = condition
            .all()
            .into_iter()
            .flat_map(|part| if let Term::Chain(_, own) = part { own.clone() } else { Vec::new() })
            .collect();
        let is_equation = relations.iter().all(|relation| *relation == '=');
        let is_range = matches!(condition, Term::Chain(groups, _) if groups.len() > 2 && !is_equation && groups[0][0].is_constant());
        let is_explained = matches!(next, Some(Meaning::Prose | Meaning::Describes | Meaning::If));
        let is_aside = !self.outer.is_empty() && !self.clause.is_obscure;
        let is_form = self.sentence.has(Meaning::Form);
        if self.interpreter.is_quantifier(condition) || (self.is_story() && !(is_form && is_aside)) {
            return;
        }
        if !self.is_strict
            && is_equation
            && (is_explained
                || self.clause.is_obscure
                || self.is_conditional
                || (self.clause.is_description && !is_aside))
        {
            return;
        }
        if self.is_conditional || (!is_range && (self.clause.is_obscure || (self.is_permissive && !is_aside)))
        {
            // Limits on one kind of query are nearer to the truth than the samples are.
            if is_range && is_aside {
                self.claim(true, |it| it.holds(condition));
            }
            if self.is_strict || is_range || is_aside || !(self.is_conditional || self.clause.is_description)
            {
                self.leave_unread();
            }
            return;
        }
        self.claim(false, |it| it.holds(condition));
    }
}
