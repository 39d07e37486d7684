//! What a clause says of its subject in words.

use super::{Clause, Place, Reader};
use crate::infer::outline::Trait;
use crate::infer::statement::formula::Parser;
use crate::infer::statement::formula::term::{Function, Name, Term};
use crate::infer::statement::formula::token;
use crate::infer::statement::phrases::PAIRS;
use crate::infer::statement::phrases::meaning::{GraphTrait, Meaning, Sort};
use crate::infer::statement::phrases::sentence::Phrase;
use crate::infer::statement::rules::Rule;
use crate::infer::statement::rules::conditions::{Interpreter, all};

impl Reader<'_> {
    pub(super) fn predicate(&mut self, phrase: &Phrase, next: Option<Meaning>) {
        self.imply_subject(phrase);
        // A formula with no `x` names its own subject.
        if matches!(phrase.meaning, Meaning::Says(formula) if !formula.contains('x'))
            && !self.clause.is_obscure
        {
            self.set_subject(vec![Term::Counter]);
        }
        let lacks_subject = self.clause.subject.is_empty()
            && !matches!(phrase.meaning, Meaning::NoneTwice | Meaning::HasKind);
        let is_far = self.clause.is_subject_far
            || self.clause.prefix.is_some()
            || self.clause.is_obscure
            || lacks_subject;
        // In "— the sorted heights", the adjective belongs to what follows.
        let is_attribute = (next == Some(Meaning::Prose) && self.clause.is_description)
            || (next == Some(Meaning::Length) && phrase.meaning == Meaning::Says("x ≠ 0"));
        let is_limit =
            matches!(phrase.meaning, Meaning::Says(formula) if formula != "x ≥ 1" && formula != "x ≥ 0");
        let is_of_tale = is_limit && self.is_story() && !self.clause.is_of_length;
        // "For every i, at least one" counts in each row, which the gist tells from a count in all.
        let is_of_each = matches!(phrase.meaning, Meaning::Says(formula) if formula.starts_with("count"))
            && self.sentence.phrases.iter().any(|it| {
                it.meaning == Meaning::ForAll
                    && it.has_any("each every all")
                    && !it.has_any("test case cases")
            });
        if is_far || is_of_each || is_attribute || is_of_tale || self.is_conditional || self.is_permissive {
            self.stray_predicate(phrase, next);
        } else {
            self.state(phrase);
        }
    }

    /// A predicate that cannot be tied to a subject for certain.
    fn stray_predicate(&mut self, phrase: &Phrase, next: Option<Meaning>) {
        // "— the weights, in increasing order"
        if let (Meaning::Sorted(order), &[Term::Value(id)]) = (phrase.meaning, &self.clause.subject[..])
            && self.clause.is_description
            && phrase.has_any("order")
            && next != Some(Meaning::Prose)
            && self.context.table[id].is_array()
        {
            return self.claim(false, |it| it.sorted(&Term::Value(id), order.chars().next()?));
        }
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
        self.prose(phrase);
    }

    /// Claims the predicate of the subject.
    fn state(&mut self, phrase: &Phrase) {
        self.clause.has_predicate = true;
        self.clause.verb.take_if(|verb| *verb == Meaning::Length);
        let Clause { subject, is_of_length, is_of_rows, .. } = self.clause.clone();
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
            Meaning::SameLength => {
                match &subject.iter().flat_map(|term| it.values_of(term)).collect::<Vec<_>>()[..] {
                    &[one, other] => it.pair(
                        &Term::call(Function::Len, Term::Value(one)),
                        '=',
                        &Term::call(Function::Len, Term::Value(other)),
                    ),
                    _ => None,
                }
            }
            Meaning::Palindrome => each(it, &|id| Rule::Trait(id, Trait::Palindrome)),
            Meaning::Balanced => each(it, &|id| Rule::Trait(id, Trait::Balanced))
                .and(each(it, &|id| Rule::Class(id, ['(', ')'].into()))),
            Meaning::Coprime => {
                it.require(&Term::relation(Term::Call(Function::Gcd, subject.clone()), '=', Term::Number(1)))
            }
            Meaning::Distinct | Meaning::NoneTwice => {
                let mut ids: Vec<_> = subject.iter().flat_map(|term| it.values_of(term)).collect();
                ids.retain(|&id| !(phrase.has_any("coordinates positions") && it.scope.table[id].is_text()));
                let is_pair = phrase.meaning == Meaning::Distinct || phrase.has_any(PAIRS);
                if is_of_rows { it.distinct_rows(&ids, is_pair) } else { it.distinct(&subject) }
            }
            Meaning::HasKind => it.kind_occurs(phrase.tags().first()?),
            Meaning::Sorted(order) => {
                let relation = if order == "<?" { '≤' } else { order.parse().ok()? };
                let is_array = |term| it.values_of(term).iter().all(|&id| it.scope.table[id].is_array());
                (subject.len() == 1 || subject.iter().all(is_array))
                    .then(|| all(subject.iter().map(|term| it.sorted(term, relation))))?
            }
            _ => all(subject.iter().map(|term| it.permutation(term, &phrase.slots.concat()))),
        });
    }

    /// "consisting of at most n letters".
    pub(super) fn length(&mut self, noun: &Phrase, is_declaring: bool) {
        let Some(count) = &noun.count else { return };
        let formula = if let Meaning::Says(formula) = count.meaning { formula } else { "x = p" };
        if is_declaring
            && count.meaning == Meaning::Terms
            && count
                .terms()
                .iter()
                .all(|it| it.names().iter().all(|name| !self.interpreter.scope.values(name).is_empty()))
        {
            return;
        }
        let is_of_length = std::mem::replace(&mut self.clause.is_of_length, true);
        self.predicate(&Phrase::new(Meaning::Says(formula), count.slots.clone()), None);
        self.clause.is_of_length = is_of_length;
    }

    pub(super) fn graph(&mut self, place: &Place, traits: &[GraphTrait]) {
        let &Place { phrase, before, after, .. } = place;
        let is_graph = |it: &Phrase| {
            it.meaning == Meaning::Noun(Sort::Graph) || it.meaning == Meaning::Graph(&[GraphTrait::Tree])
        };
        let is_adjective = |it: &&Phrase| {
            matches!(it.meaning, Meaning::Graph(_) | Meaning::Filler | Meaning::Pause) && !is_graph(it)
        };
        let precedes_noun = after.iter().find(|it| !is_adjective(it)).is_some_and(is_graph);
        let is_plain = !self.clause.is_obscure && (phrase.words.len() > 1 || before.iter().any(is_graph));
        let is_said_of_all = self.is_strict
            && before.last().is_some_and(|it| it.meaning == Meaning::Is)
            && !before.iter().any(|it| it.meaning == Meaning::Terms);
        if !(precedes_noun || is_plain || is_said_of_all || phrase.words.len() > 3)
            || self.is_conditional
            || self.is_permissive
        {
            let is_denial =
                matches!(traits[0], GraphTrait::NoLoop | GraphTrait::NoRepeat) && phrase.words.len() > 1;
            if is_denial && !self.is_conditional {
                self.leave_unread();
            }
            return self.prose(phrase);
        }
        if self.is_strict && self.sentence.says("binary cactus complete planar") {
            self.leave_unread();
        }
        let is_directed = self.context.is_directed;
        let is_mention = traits == [GraphTrait::Tree] && (!self.is_strict || phrase.words.len() < 3);
        self.claim(is_mention, |it| it.graph(traits, is_directed));
    }
}

/// States a row's formula of one subject.
pub fn says(
    interpreter: &mut Interpreter,
    formula: &str,
    subject: &Term,
    is_of_length: bool,
    phrase: &Phrase,
) -> Option<()> {
    let measured = match subject {
        Term::Call(Function::Len, inner) => Some(&inner[0]),
        Term::Call(Function::Sum, _) => None,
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
        (!entry.is_real()).then(|| interpreter.rules.push(Rule::Text(id)))?;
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
            // A limit may be set in the font of code.
            [Term::Text(digits)]
                if digits.len() > 1
                    && let Ok(number) = digits.parse() =>
            {
                Some(Term::Number(number))
            }
            [only] => Some(only.clone()),
            _ => None,
        },
    }
}
