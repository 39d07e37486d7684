//! Formulas within a sentence, which may hold always, sometimes or not at all.

use super::Reader;
use crate::infer::statement::formula::term::{Function, Term};
use crate::infer::statement::phrases::meaning::Meaning;
use crate::infer::statement::phrases::sentence::Phrase;

impl Reader<'_> {
    /// Reads "if" or "otherwise".
    pub(super) fn supposition(&mut self, phrase: &Phrase) {
        self.premise = match phrase.terms() {
            [condition @ Term::Chain(..)] => Some(condition.clone()),
            _ => self
                .premise
                .take()
                .filter(|_| phrase.has_any("otherwise") && !self.outer.is_empty())
                .map(|it| Term::call(Function::Not, it)),
        };
        // "At least one of them is even" supposes nothing, unless it follows an "if".
        if phrase.has_any("least") && !self.is_conditional && !self.clause.is_description {
            self.leave_unread();
        }
        self.is_conditional = true;
        if self.premise.is_none() || !phrase.has_any("otherwise") {
            self.prose(phrase);
        }
    }

    pub(super) fn implication(&mut self, phrase: &Phrase) {
        let (one, other) = (&phrase.slots[0][0], &phrase.slots[phrase.slots.len() - 1][0]);
        let (premise, conclusion) =
            if phrase.meaning == Meaning::Implies { (one, other) } else { (other, one) };
        let is_always = self.interpreter.is_quantifier(premise);
        if self.is_strict || !self.outer.is_empty() {
            let is_for_all = self
                .sentence
                .phrases
                .iter()
                .any(|it| it.meaning == Meaning::ForAll && !it.has_any("test case"));
            let is_sure = !self.is_conditional && !self.clause.is_obscure;
            self.claim(false, |it| match phrase.meaning {
                // "For each k, there is an i" asks for more than one.
                Meaning::Exists => (is_sure && !is_for_all).then(|| it.require_any(other))?,
                _ => is_sure.then(|| it.implies(premise, conclusion))?,
            });
            self.is_conditional |= !is_always;
            self.premise = Some(premise.clone());
        } else if is_always && phrase.meaning != Meaning::Exists {
            self.condition(conclusion, None);
        } else {
            self.leave_unread();
        }
    }

    pub(super) fn condition(&mut self, condition: &Term, next: Option<Meaning>) {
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
            let is_of_values = |premise: &&Term| !self.interpreter.scope.readings(premise).is_empty();
            if let Some(premise) = self.premise.as_ref().filter(is_of_values).filter(|_| is_range).cloned() {
                return self.claim(false, |it| it.implies(&premise, condition));
            }
            // Limits on one kind of query are nearer to the truth than the samples are.
            if is_range && is_aside {
                let is_of_kind = |id: &usize| {
                    self.context.table[*id].tag.is_some()
                        && self.context.table[*id].label.sentence == Some(self.interpreter.scope.sentence)
                };
                let subjects = self.interpreter.scope.readings(condition.parts()[1]);
                let is_declared =
                    !subjects.is_empty() && subjects.iter().flat_map(Term::values).all(|id| is_of_kind(&id));
                self.claim(!is_declared, |it| it.holds(condition));
                if is_declared {
                    return;
                }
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
