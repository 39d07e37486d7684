//! Follows the phrases of one sentence: what is spoken of, and what is said of it.
//!
//! A sentence is whole if nothing that may restrict the input was left over. Among the constraints, and after
//! "it is guaranteed", that is any word at all. In the prose of the input it is a cue, or a limit with no subject.

use std::collections::BTreeSet;

use super::conditions::{Interpreter, all};
use super::formula::Parser;
use super::meaning::{GraphTrait, Meaning, Sort};
use super::names::{Scope, Table};
use super::phrases::{PAIRS, STRONG_CUES, WEAK_CUES};
use super::promises::spelled;
use super::rule::{Claim, Rule};
use super::sentence::{Phrase, Sentence};
use super::term::{Function, Name, Term, ValueId};
use super::token;
use crate::infer::outline::Trait;
use crate::infer::page::Role;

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
    /// The clauses that brackets have interrupted.
    outer: Vec<Clause>,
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
        let phrases = &self.sentence.phrases;
        let phrase = &phrases[at];
        let is_telling = |it: &&Phrase| it.meaning != Meaning::Filler;
        let previous = phrases[..at].iter().rfind(is_telling).map(|it| it.meaning);
        let next = phrases[at + 1..].iter().find(is_telling).map(|it| it.meaning);
        let is_named_here = phrases[..at].iter().rev().take(2).any(|it| it.meaning == Meaning::Declared);
        let is_of_values = |it: &Phrase| {
            matches!(
                it.meaning,
                Meaning::Terms
                    | Meaning::Condition
                    | Meaning::Distinct
                    | Meaning::NoneTwice
                    | Meaning::Graph(_)
                    | Meaning::Says(_)
            ) || it.has_any("input answer solution exists")
        };
        match phrase.meaning {
            Meaning::Filler | Meaning::ForAll | Meaning::OverTests | Meaning::OfKinds => {}
            Meaning::Open => {
                self.outer.push(self.clause.clone());
                self.clause.is_obscure = false;
                // What follows "connected" in brackets says what that means.
                self.clause.is_skipped |= matches!(
                    previous,
                    Some(Meaning::Graph(_) | Meaning::Permutation | Meaning::Distinct | Meaning::Balanced)
                ) && next != Some(Meaning::Condition);
            }
            Meaning::Close => self.clause = self.outer.pop().unwrap_or_else(|| self.clause.clone()),
            _ if self.clause.is_skipped => {}
            Meaning::Remark if self.outer.is_empty() || next.is_none() => return None,
            Meaning::Remark => self.clause.is_skipped = true,
            // "Determine whether it is guaranteed", and assumptions that are only part of the tale.
            Meaning::Promise
                if self.is_story()
                    && (self.is_conditional
                        || (phrase.has_any("assume assumed") && !phrases[at..].iter().any(is_of_values))) =>
            {
                return None;
            }
            Meaning::Promise => {
                (self.is_strict, self.is_permissive) = (true, false);
                self.clause = Clause { subject: self.clause.subject.clone(), ..Clause::default() };
                self.clause.is_subject_far = next == Some(Meaning::Prose);
            }
            Meaning::Permits if !self.is_strict => self.is_permissive = true,
            Meaning::Pause if phrase.has_any("such satisfying satisfies satisfy") => {}
            Meaning::Pause => {
                self.clause.is_obscure = false;
                self.is_permissive &= phrase.words != ["but"];
            }
            Meaning::Describes if self.is_strict && phrase.words.is_empty() => self.clause.is_obscure = false,
            Meaning::Describes
                if self.is_strict
                    && (previous == Some(Meaning::Terms) || !phrase.slots.is_empty())
                    && at > 0 =>
            {
                return None;
            }
            Meaning::Describes if !self.is_strict => {
                self.clause.is_description = true;
                self.clause.is_obscure = !phrase.words.is_empty();
                self.clause.is_subject_far |= !phrase.words.is_empty();
            }
            Meaning::If => {
                self.is_conditional = true;
                self.prose(phrase);
            }
            meaning if meaning.starts_line() && !self.is_strict => {
                self.clause = Clause::default();
                self.clause.subject = self.latest_values(Sort::Unknown);
            }
            Meaning::Then | Meaning::Tests if !self.is_strict => {}
            Meaning::Contains => self.clause.verb = Some(Meaning::Contains),
            Meaning::Is | Meaning::Consists => {
                self.clause.verb = Some(phrase.meaning);
                self.clause.has_predicate = true;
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
            Meaning::Declared => {
                self.clause = Clause::default();
                self.set_subject(phrase.terms().to_vec());
                self.clause.has_predicate = true;
            }
            // `s_1 s_2 … s_n` names the length of a string.
            Meaning::Terms if is_named_here && let [run @ Term::Run(_, last)] = phrase.terms() => {
                let is_text =
                    |&id: &ValueId| self.context.table[id].is_text() && !self.context.table[id].is_many();
                if let (true, [length]) =
                    (self.interpreter.values_of(run).iter().any(is_text), &last.index[..])
                {
                    self.claim(true, |it| it.pair(&Term::call(Function::Len, run.clone()), '=', length));
                }
            }
            Meaning::Terms if is_named_here => {}
            Meaning::Likewise => self.options.subject.extend_from_slice(phrase.terms()),
            Meaning::Terms => self.terms(phrase, previous),
            Meaning::Everything => {
                self.set_subject((0..self.context.table.entries.len()).map(Term::Value).collect())
            }
            Meaning::Pronoun if !self.clause.is_obscure => {
                let is_of_rows = !phrase.has_any("they it them which");
                if next != Some(Meaning::Terms)
                    && (is_of_rows || (self.clause.subject.is_empty() && !self.clause.is_subject_far))
                {
                    self.set_subject(self.latest_values(if is_of_rows { Sort::Pair } else { Sort::Unknown }));
                    self.clause.is_of_rows = is_of_rows;
                }
            }
            Meaning::Noun(sort) => self.noun(phrase, sort, is_named_here, previous, next),
            Meaning::Condition => self.condition(&phrase.terms()[0], next),
            Meaning::Implies | Meaning::ImpliedBy | Meaning::Exists
                if self.is_strict || !self.outer.is_empty() =>
            {
                let (one, other) = (&phrase.slots[0][0], &phrase.slots[phrase.slots.len() - 1][0]);
                let (premise, conclusion) =
                    if phrase.meaning == Meaning::Implies { (one, other) } else { (other, one) };
                let is_sure = !self.is_conditional && !self.clause.is_obscure;
                self.claim(false, |it| match phrase.meaning {
                    Meaning::Exists => is_sure.then(|| it.require_any(other))?,
                    _ => is_sure.then(|| it.implies(premise, conclusion))?,
                });
                self.is_conditional |= !self.interpreter.is_quantifier(premise);
            }
            Meaning::Implies | Meaning::ImpliedBy
                if self
                    .interpreter
                    .is_quantifier(&phrase.slots[usize::from(phrase.meaning == Meaning::ImpliedBy)][0]) =>
            {
                self.condition(&phrase.slots[usize::from(phrase.meaning == Meaning::Implies)][0], None);
            }
            Meaning::Implies | Meaning::ImpliedBy | Meaning::Exists => self.leave_unread(),
            Meaning::Graph(traits) => self.graph(phrase, traits, at),
            Meaning::Letters(class) => {
                if self.clause.subject.is_empty() || (self.clause.is_subject_far && !self.is_story()) {
                    let is_obscure = self.clause.is_obscure;
                    self.set_subject(self.latest_values(Sort::Strings));
                    // "The name consists of" can only be of a string that was just declared.
                    let is_sure = previous == Some(Meaning::Consists) && self.sentence.role == Role::Input;
                    self.clause.is_subject_far = is_obscure && !is_sure;
                }
                self.length(phrase, is_named_here);
                if self.clause.is_subject_far || self.is_conditional || self.is_permissive {
                    if !self.is_strict && !self.is_story() && !self.is_conditional && class.len() > 2 {
                        let (subject, class) =
                            (self.clause.subject.clone(), expand(class).into_iter().collect());
                        let has_more =
                            next.is_some_and(|it| it != Meaning::Describes && it != Meaning::Close);
                        self.claim(true, |it| {
                            all(subject
                                .iter()
                                .filter(|_| !has_more)
                                .map(|term| it.characters(term, &class, true)))
                        });
                    }
                    self.prose(phrase);
                } else {
                    self.open_options(self.clause.verb != Some(Meaning::Is) && !is_named_here)
                        .class
                        .extend(expand(class));
                }
            }
            Meaning::Says(formula) if self.says_options(formula, phrase, previous) => {}
            Meaning::Says(_)
            | Meaning::NoLeadingZero
            | Meaning::Decimals { .. }
            | Meaning::Prime
            | Meaning::Occurs(_)
            | Meaning::PowerOfTwo
            | Meaning::Coprime
            | Meaning::Distinct
            | Meaning::NoneTwice
            | Meaning::HasKind
            | Meaning::Sorted(_)
            | Meaning::Permutation
            | Meaning::Palindrome
            | Meaning::Balanced => self.predicate(phrase, next),
            _ => self.prose(phrase),
        }
        Some(())
    }

    fn is_story(&self) -> bool {
        self.sentence.role == Role::Story && !self.is_strict
    }

    fn leave_unread(&mut self) {
        self.is_whole &= self.is_story() || self.is_permissive;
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
        // "The total length of the patterns" can only be of the repeated strings.
        let texts = self.context.table.ids(|entry| entry.is_text() && entry.is_many());
        if self.clause.prefix == Some(Meaning::TotalLength) && texts.len() == 1 && phrase.words.len() == 1 {
            return self.set_subject(vec![Term::Value(texts[0])]);
        }
        let has = |cues| phrase.has_any(cues);
        let is_of_layout = |it: &Phrase| {
            it.meaning.starts_line()
                || matches!(it.meaning, Meaning::Declared | Meaning::Permits | Meaning::Tests)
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

    /// What "they" or "the strings" means: the latest values of that sort.
    fn latest_values(&self, sort: Sort) -> Vec<Term> {
        let (table, at) = (self.context.table, self.interpreter.scope.sentence);
        let mut ids = table.ids(|entry| match sort {
            Sort::String | Sort::Strings | Sort::Characters => entry.is_text(),
            Sort::Pair | Sort::Sequence => entry.is_many(),
            _ if self.is_story() => false,
            Sort::Unknown => true,
            _ => !entry.is_text(),
        });
        // "All numbers are positive" is of those that have no limits of their own.
        let is_open = |id: &ValueId| {
            self.context.unlimited.contains(id) && table[*id].label.sentence.is_none_or(|own| own <= at)
        };
        if sort == Sort::Numbers
            && self.sentence.role == Role::Input
            && self.sentence.text.contains("All")
            && self.sentence.text.contains(char::is_numeric)
            && ids.iter().any(is_open)
        {
            return ids.into_iter().filter(is_open).map(Term::Value).collect();
        }
        let declared = |id: &usize| table[*id].label.sentence.filter(|&own| own <= at);
        let latest = ids.iter().filter_map(declared).max();
        if latest.is_some() && (sort != Sort::Strings || latest == Some(at)) {
            ids.retain(|id| declared(id) == latest);
        } else if ids.iter().any(|&id| table[id].is_many()) && sort != Sort::Strings {
            ids.retain(|&id| table[id].is_many());
            if ids.iter().any(|&id| table[id].path != table[ids[0]].path && !table[id].is_text()) {
                ids.clear();
            }
        }
        ids.into_iter().map(Term::Value).collect()
    }

    fn set_subject(&mut self, terms: Vec<Term>) {
        let wrap = |term: Term| match self.clause.prefix {
            Some(Meaning::LengthOf) => Term::call(Function::Len, term),
            Some(Meaning::SumOf)
                if matches!(term, Term::Call(Function::Sum, _)) && !self.interpreter.is_over_tests =>
            {
                term
            }
            Some(Meaning::SumOf) => Term::call(
                Function::Sum,
                if let Term::Call(Function::Sum, mut inner) = term { inner.remove(0) } else { term },
            ),
            Some(end @ (Meaning::FirstOf | Meaning::LastOf)) => match self.interpreter.values_of(&term)[..] {
                [id] if end == Meaning::FirstOf => Term::Element(id, Box::new(Term::Number(1))),
                [id] => Term::Element(id, Box::new(Term::call(Function::Len, Term::Value(id)))),
                _ => Term::Dots,
            },
            Some(Meaning::TotalLength) => Term::call(Function::Sum, Term::call(Function::Len, term)),
            _ => term,
        };
        let mut subject: Vec<Term> = terms.into_iter().map(wrap).collect();
        // "the sum of n and the sum of m"
        if self.clause.prefix.is_some() && !self.clause.has_predicate && !self.clause.is_subject_far {
            let earlier = self
                .clause
                .subject
                .iter()
                .filter(|term| matches!(term, Term::Call(..)) && !term.names().is_empty());
            subject.splice(..0, earlier.cloned());
        }
        self.clause = Clause { subject, is_description: self.clause.is_description, ..Clause::default() };
    }

    fn noun(
        &mut self,
        phrase: &Phrase,
        sort: Sort,
        is_named_here: bool,
        previous: Option<Meaning>,
        next: Option<Meaning>,
    ) {
        let starts_clause = self.clause.prefix.is_some()
            || previous.is_none_or(|it| {
                it == Meaning::Promise || (it == Meaning::Pause && self.clause.verb.is_none())
            });
        if starts_clause && !self.clause.is_obscure && next != Some(Meaning::Terms) && sort != Sort::Graph {
            let is_plural = self.sentence.text.contains("ach ") || self.sentence.text.contains("ll ");
            let is_all = sort == Sort::String && is_plural && self.sentence.role != Role::Input;
            self.set_subject(self.latest_values(if is_all { Sort::Strings } else { sort }));
        }
        if sort == Sort::Characters {
            self.length(phrase, is_named_here);
            self.clause.verb = Some(Meaning::Consists).filter(|_| !starts_clause);
        } else if phrase.count.as_ref().is_some_and(|count| count.meaning != Meaning::Terms) {
            self.leave_unread();
        }
        let is_of_subject = !starts_clause && !self.clause.is_subject_far && next != Some(Meaning::Terms);
        if matches!(sort, Sort::String | Sort::Strings) && is_of_subject {
            let subject = self.clause.subject.clone();
            self.claim(true, |it| {
                all(subject.iter().map(|term| it.each_value(term, |_, id| Some(vec![Rule::Text(id)]))))
            });
        }
    }

    /// "consisting of at most n letters".
    fn length(&mut self, noun: &Phrase, is_named_here: bool) {
        let Some(count) = &noun.count else { return };
        let formula = if let Meaning::Says(formula) = count.meaning { formula } else { "x = p" };
        if is_named_here && count.meaning == Meaning::Terms {
            return;
        }
        let is_of_length = std::mem::replace(&mut self.clause.is_of_length, true);
        self.predicate(&Phrase::new(Meaning::Says(formula), count.slots.clone()), None);
        self.clause.is_of_length = is_of_length;
    }

    fn terms(&mut self, phrase: &Phrase, previous: Option<Meaning>) {
        let is_letter = |term: &Term| matches!(term, Term::Name(name) if name.base.len() == 1 && name.index.is_empty() && !name.is_counter() && self.interpreter.values_of(term).is_empty());
        let are_letters = phrase.terms().iter().all(is_letter)
            && previous != Some(Meaning::ForAll)
            && (phrase.terms().len() > 1
                || self.clause.verb == Some(Meaning::Consists)
                || self.sentence.text.contains(" or "));
        let are_constants = phrase.terms()[0].is_constant();
        match self.clause.verb {
            Some(Meaning::Length) => {
                self.predicate(&Phrase::new(Meaning::Says("x = p"), phrase.slots.clone()), None)
            }
            Some(Meaning::Is) if previous == Some(Meaning::Is) && self.is_measured() => {
                self.predicate(&Phrase::new(Meaning::Says("x = p"), phrase.slots.clone()), None);
            }
            Some(verb @ (Meaning::Is | Meaning::Consists))
                if (are_constants || are_letters)
                    && !self.clause.is_subject_far
                    && !self.is_conditional
                    && !self.is_permissive =>
            {
                let options = self.open_options(verb == Meaning::Consists);
                if matches!(previous, Some(Meaning::Letters(_))) {
                    options.class.clear();
                }
                let spell =
                    |term: &Term| term.name().map_or(term.clone(), |name| Term::Text(name.base.clone()));
                options.constants.extend(phrase.terms().iter().map(spell));
            }
            Some(Meaning::Consists)
                if !are_constants && matches!(phrase.terms(), [Term::Call(Function::Bars, _)]) => {}
            _ if previous == Some(Meaning::ForAll)
                || phrase.terms().iter().all(|term| {
                    term.name().is_some_and(|name| self.interpreter.scope.counters.contains(name))
                }) => {}
            _ if are_constants || self.clause.is_obscure || previous == Some(Meaning::Is) => {
                self.prose(phrase)
            }
            _ => self.set_subject(phrase.terms().to_vec()),
        }
    }

    fn is_measured(&self) -> bool {
        self.clause.is_of_length
            || matches!(self.clause.subject.first(), Some(Term::Call(Function::Len | Function::Sum, _)))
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
            if self.is_strict || is_range || is_aside || !(self.is_conditional || self.clause.is_description)
            {
                self.leave_unread();
            }
            return;
        }
        self.claim(false, |it| it.holds(condition));
    }

    fn graph(&mut self, phrase: &Phrase, traits: &[GraphTrait], at: usize) {
        let (before, after) = self.sentence.phrases.split_at(at);
        let is_graph = |it: &Phrase| {
            it.meaning == Meaning::Noun(Sort::Graph) || it.meaning == Meaning::Graph(&[GraphTrait::Tree])
        };
        let is_adjective = |it: &&Phrase| {
            matches!(it.meaning, Meaning::Graph(_) | Meaning::Filler | Meaning::Pause) && !is_graph(it)
        };
        let precedes_noun = after.iter().find(|it| !is_adjective(it)).is_some_and(is_graph);
        let is_plain = !self.clause.is_obscure && (phrase.words.len() > 1 || before.iter().any(is_graph));
        if !(precedes_noun || is_plain || phrase.words.len() > 3) || self.is_conditional || self.is_permissive
        {
            return self.prose(phrase);
        }
        let is_directed = self.context.is_directed;
        let is_mention = traits == [GraphTrait::Tree] && (!self.is_strict || phrase.words.len() < 3);
        // A graph in which vertex 1 reaches all is legal where it must reach one, but there are others.
        let is_narrower = traits == [GraphTrait::Route];
        self.claim(is_mention || is_narrower, |it| it.graph(traits, is_directed));
        if is_narrower {
            self.leave_unread();
        }
    }

    fn predicate(&mut self, phrase: &Phrase, next: Option<Meaning>) {
        let needs_no_subject = matches!(phrase.meaning, Meaning::NoneTwice | Meaning::HasKind);
        let is_count = matches!(phrase.meaning, Meaning::Says(formula) if formula.starts_with("count"));
        if !self.clause.is_obscure
            && (matches!(phrase.meaning, Meaning::NoneTwice | Meaning::Occurs(_))
                || (is_count && self.clause.subject.is_empty()))
        {
            self.set_subject(self.latest_values(if is_count { Sort::String } else { Sort::Pair }));
            self.clause.is_of_rows = true;
        }
        // A limit whose subject was not understood is for the latest value, if that has none.
        let is_stray = self.clause.is_subject_far || self.clause.is_obscure || self.clause.subject.is_empty();
        if is_stray
            && self.sentence.role == Role::Input
            && !self.is_strict
            && phrase.slots.iter().flatten().any(|limit| limit.constant() > Some(9))
        {
            let is_of_length = self.sentence.text.contains("length");
            let open: Vec<_> = self
                .latest_values(Sort::Unknown)
                .into_iter()
                .filter(|it| {
                    it.values().iter().all(|id| {
                        self.context.unlimited.contains(id)
                            && self.context.table[*id].is_text() == is_of_length
                    })
                })
                .collect();
            if !open.is_empty()
                && !self.sentence.has(Meaning::SumOf)
                && !self.sentence.has(Meaning::TotalLength)
                && !self.sentence.text.contains("numbered")
            {
                self.clause = Clause { subject: open, is_of_length, ..Clause::default() };
            }
        }
        let is_far = self.clause.is_subject_far
            || self.clause.prefix.is_some()
            || self.clause.is_obscure
            || (self.clause.subject.is_empty() && !needs_no_subject);
        // In "— the sorted heights", the adjective belongs to what follows.
        let is_attribute = next == Some(Meaning::Prose) && self.clause.is_description;
        let is_limit =
            matches!(phrase.meaning, Meaning::Says(formula) if formula != "x ≥ 1" && formula != "x ≥ 0");
        if is_far
            || is_attribute
            || self.is_conditional
            || self.is_permissive
            || (is_limit && self.is_story() && !self.clause.is_of_length)
        {
            let is_explanation = self.clause.is_description || self.is_conditional;
            let is_harmless = match phrase.meaning {
                Meaning::Says("p ≤ x ≤ q" | "x ≥ 1" | "x ≥ 0" | "len(x) ≥ 1") | Meaning::Permutation => {
                    true
                }
                Meaning::Says(_) => {
                    is_explanation && !phrase.terms().iter().any(|term| term.constant() > Some(2))
                }
                Meaning::Palindrome | Meaning::Balanced => is_explanation,
                _ => self.is_conditional,
            };
            if !is_harmless {
                self.leave_unread();
            }
            return self.prose(phrase);
        }
        self.clause.has_predicate = true;
        let Clause { subject, is_of_length, is_of_rows, .. } = self.clause.clone();
        if self.clause.verb == Some(Meaning::Length) {
            self.clause.verb = None;
        }
        let each = |it: &mut Interpreter, rule: &dyn Fn(usize) -> Rule| {
            all(subject.iter().map(|term| it.each_value(term, |_, id| Some(vec![rule(id)]))))
        };
        if let Meaning::Sorted("<?") = phrase.meaning {
            self.claim(true, |it| all(subject.iter().map(|term| it.sorted(term, '<'))));
        }
        let is_hint = matches!(phrase.meaning, Meaning::Says("x ≥ 1" | "x ≥ 0" | "len(x) ≥ 1"))
            && !self.is_strict
            || (phrase.meaning == Meaning::Permutation && self.clause.is_description);
        self.claim(is_hint, |it| match phrase.meaning {
            Meaning::Says(formula) => {
                all(subject.iter().map(|term| says(it, formula, term, is_of_length, phrase)))
            }
            Meaning::NoLeadingZero => each(it, &|id| Rule::Head(id, None)),
            Meaning::Decimals { is_exact } => {
                let most = phrase.terms()[0].constant()?.try_into().ok()?;
                each(it, &|id| Rule::Decimals(id, if is_exact { most } else { 0 }, most))
            }
            Meaning::Prime => each(it, &|id| Rule::Trait(id, Trait::Prime)),
            Meaning::PowerOfTwo => {
                (phrase.terms() == [Term::Number(2)]).then(|| each(it, &Rule::PowerOfTwo))?
            }
            Meaning::Occurs(_) if subject.len() > 1 => None,
            Meaning::Occurs(1) => it.permutation(subject.first()?, &[]),
            Meaning::Occurs(times) => each(it, &|id| Rule::Each(id, times)),
            Meaning::Palindrome => each(it, &|id| Rule::Trait(id, Trait::Palindrome)),
            Meaning::Balanced => each(it, &|id| Rule::Trait(id, Trait::Balanced))
                .and(each(it, &|id| Rule::Class(id, ['(', ')'].into()))),
            Meaning::Coprime => {
                it.require(&Term::relation(Term::Call(Function::Gcd, subject.clone()), '=', Term::Number(1)))
            }
            Meaning::Distinct | Meaning::NoneTwice => {
                let ids: Vec<_> = subject.iter().flat_map(|term| it.values_of(term)).collect();
                let is_pair = phrase.meaning == Meaning::Distinct || phrase.has_any(PAIRS);
                if is_of_rows { it.distinct_rows(&ids, is_pair) } else { it.distinct(&subject) }
            }
            Meaning::HasKind => phrase.tags().pop().map(|tag| it.rules.push(Rule::HasKind(tag))),
            Meaning::Sorted(order) => {
                let relation = if order == "<?" { '≤' } else { order.parse().ok()? };
                (subject.len() == 1).then(|| it.sorted(&subject[0], relation))?
            }
            _ => all(subject.iter().map(|term| it.permutation(term, &phrase.slots.concat()))),
        });
    }

    /// Reads "from `a` to `f`" as options, if that is what the phrase is.
    fn says_options(&mut self, formula: &str, phrase: &Phrase, previous: Option<Meaning>) -> bool {
        let ends: Vec<char> =
            phrase.slots.iter().filter_map(|slot| spelled(&slot[0])?.parse().ok()).collect();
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

    fn open_options(&mut self, is_whole: bool) -> &mut Options {
        if self.options.subject != self.clause.subject {
            self.close_options();
            self.options.subject = self.clause.subject.clone();
        }
        (self.clause.is_of_length, self.clause.has_predicate) = (false, true);
        self.clause.verb = Some(if is_whole { Meaning::Consists } else { Meaning::Is });
        self.options.is_whole |= is_whole;
        &mut self.options
    }

    fn close_options(&mut self) {
        let Options { subject, mut class, constants, is_whole } = std::mem::take(&mut self.options);
        let characters = characters(&constants);
        let is_aside = !self.is_strict && class.is_empty() && constants.len() == 1;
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

/// States a row's formula of one subject.
fn says(
    interpreter: &mut Interpreter,
    formula: &str,
    subject: &Term,
    is_of_length: bool,
    phrase: &Phrase,
) -> Option<()> {
    let measured = match subject {
        Term::Call(Function::Len, inner) => Some(&inner[0]),
        _ => (is_of_length || formula.starts_with("len")).then_some(subject),
    };
    for id in measured.map_or(Vec::new(), |term| interpreter.values_of(term)) {
        let entry = &interpreter.scope.table[id];
        // The layout has the length of an array already.
        if entry.is_array() && !entry.is_text() {
            return phrase
                .terms()
                .first()
                .is_none_or(|length| interpreter.is_length_of(id, length))
                .then_some(());
        }
        interpreter.rules.push(Rule::Text(id));
    }
    let subject = match measured {
        Some(term) if !formula.starts_with("len") => Term::call(Function::Len, term.clone()),
        _ => subject.clone(),
    };
    let tokens = token::split(&format!("${formula}$"));
    let condition = fill(&Parser::new(&tokens, 0).condition()?, &subject, phrase)?;
    // A count is over all the rows of a grid, unless its subject is `s_i`.
    let is_of_row =
        formula.starts_with("count") && matches!(&subject, Term::Name(name) if name.index.len() == 1);
    if is_of_row { interpreter.require(&condition) } else { interpreter.holds(&condition) }
}

fn fill(template: &Term, subject: &Term, phrase: &Phrase) -> Option<Term> {
    let Term::Name(Name { base, index }) = template else {
        return template.map(&mut |part| fill(part, subject, phrase));
    };
    match (base.as_str(), subject, &index[..]) {
        ("x", _, []) => Some(subject.clone()),
        ("x", Term::Value(id), [at]) => Some(Term::Element(*id, Box::new(at.clone()))),
        ("p", _, [at]) => phrase.terms().get(usize::try_from(at.constant()?).ok()?).cloned(),
        ("x", _, _) => Some(Term::Name(Name { base: subject.name()?.base.clone(), index: index.clone() })),
        _ => match phrase.slots.get("pqr".find(base.as_str())?)?.as_slice() {
            [only] => Some(only.clone()),
            _ => None,
        },
    }
}

/// The characters of a class such as `a-z0-9`.
fn expand(class: &str) -> Vec<char> {
    let signs: Vec<char> = class.chars().collect();
    let ranges = signs.windows(3).filter(|three| three[1] == '-').flat_map(|three| three[0]..=three[2]);
    ranges.chain(class.chars().filter(|sign| *sign != '-')).collect()
}

/// The constants as characters, if each is one or a range of them.
fn characters(constants: &[Term]) -> Option<Vec<char>> {
    let one = |term: &Term| spelled(term)?.parse::<char>().ok();
    let lists = constants.iter().enumerate().map(|(at, term)| match term {
        Term::Dots => Some((one(&constants[at.checked_sub(1)?])?..=one(constants.get(at + 1)?)?).collect()),
        Term::Binary('-', first, last) if matches!(**first, Term::Text(_)) => {
            Some((one(first)?..=one(last)?).collect())
        }
        Term::Text(range) if let [first, '-', last] = range.chars().collect::<Vec<_>>()[..] => {
            Some((first..=last).collect())
        }
        Term::Call(Function::Range, ends) => Some((one(&ends[0])?..=one(&ends[1])?).collect()),
        _ => Some(vec![one(term)?]),
    });
    Some(lists.collect::<Option<Vec<Vec<char>>>>()?.concat())
}
