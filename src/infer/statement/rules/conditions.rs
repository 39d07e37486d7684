//! The rules that a formula states.
//!
//! Each function adds what it can read to `rules`, and returns `None` if that was not all.

use super::Rule;
use super::names::Scope;
use crate::infer::outline::{Expr, Trait};
use crate::infer::statement::formula::runs::{self, is_akin};
use crate::infer::statement::formula::term::{Function, Name, Term, ValueId};
use crate::infer::statement::phrases::meaning::GraphTrait;

pub struct Interpreter<'s> {
    pub scope: Scope<'s>,
    pub rules: Vec<Rule>,
    /// Its sums are over all tests.
    pub is_over_tests: bool,
}

/// Runs all, even after one has failed.
pub fn all(results: impl IntoIterator<Item = Option<()>>) -> Option<()> {
    (results.into_iter().filter(Option::is_none).count() == 0).then_some(())
}

pub fn mirror(relation: char) -> char {
    "<>≤≥".chars().zip("><≥≤".chars()).find(|pair| pair.0 == relation).map_or(relation, |pair| pair.1)
}

impl Interpreter<'_> {
    pub fn holds(&mut self, condition: &Term) -> Option<()> {
        match condition {
            _ if self.is_quantifier(condition) => Some(()),
            Term::Call(Function::And, parts) => all(parts.iter().map(|part| self.holds(part))),
            Term::Call(Function::Or, options) => self.either(condition, options),
            Term::Chain(groups, relations) => self.chain(groups, relations),
            _ => None,
        }
    }

    pub fn implies(&mut self, premise: &Term, conclusion: &Term) -> Option<()> {
        if self.is_quantifier(premise) {
            return self.holds(conclusion);
        }
        self.require(&Term::Call(
            Function::Or,
            vec![Term::call(Function::Not, premise.clone()), conclusion.clone()],
        ))
    }

    /// Whether it only says which positions are meant, as `1 ≤ i < j ≤ n` does.
    pub fn is_quantifier(&self, condition: &Term) -> bool {
        let is_counter = |name: &Name| {
            let values = self.scope.values(name);
            let is_own = |&id: &ValueId| self.scope.table[id].label.sentence == Some(self.scope.sentence);
            let is_subscript = self.scope.counters.contains(name) && !values.iter().any(is_own);
            is_subscript || (name.is_counter() && values.is_empty())
        };
        let names = condition.names();
        let has_positions = |name: &&Name| {
            !self.scope.is_fixed(name) && name.index.iter().any(|index| self.scope.is_generic(index))
        };
        let is_bare_counter = |term: &Term| {
            term.name().is_some_and(is_counter)
                || matches!(term, Term::Call(Function::Tuple, parts) if parts.iter().all(|it| it.name().is_some_and(is_counter)))
        };
        let kinds = self
            .scope
            .table
            .entries
            .iter()
            .filter_map(|entry| entry.tag.as_ref()?.parse::<i128>().ok())
            .max();
        match condition {
            // The range of the tag, which the kinds of query have in place of a value.
            Term::Chain(groups, _)
                if let ([_, name, last], Some(kinds)) = (&groups[..], kinds)
                    && last[0].constant().is_some_and(|last| (kinds..kinds + 3).contains(&last))
                    && self.scope.readings(&name[0]).is_empty() =>
            {
                true
            }
            Term::Chain(groups, _)
                if groups.len() > 2
                    && groups[0][0].is_constant()
                    && groups[1].iter().all(is_bare_counter) =>
            {
                true
            }
            Term::Chain(..) => names.iter().any(|name| is_counter(name)) && !names.iter().any(has_positions),
            _ => condition.parts().iter().all(|part| self.is_quantifier(part)),
        }
    }

    fn either(&mut self, whole: &Term, options: &[Term]) -> Option<()> {
        // `a_i ≠ a_j or b_i ≠ b_j`
        let differing = |option: &Term| match (option.parts().as_slice(), option) {
            ([one, other], Term::Chain(_, relations))
                if relations == &['≠'] && self.are_any_two(one, other) =>
            {
                Some((*one).clone())
            }
            _ => None,
        };
        if let Some(key) = options.iter().map(differing).collect::<Option<Vec<_>>>() {
            return self.distinct(&[Term::Call(Function::Tuple, key)]);
        }
        let range = |option: &Term| match option {
            Term::Chain(groups, relations) => match (&groups[..], &relations[..]) {
                ([subject, value], ['=']) => Some((subject.clone(), (value[0].clone(), value[0].clone()))),
                ([low, subject, high], [first @ ('<' | '≤'), second @ ('<' | '≤')]) => {
                    let (low, high) = (
                        low[0].clone().plus((*first == '<').into()),
                        high[0].clone().plus(-i128::from(*second == '<')),
                    );
                    Some((subject.clone(), (low, high)))
                }
                _ => None,
            },
            _ => None,
        };
        match options.iter().map(range).collect::<Option<Vec<_>>>() {
            Some(ranges)
                if ranges.iter().all(|it| it.0 == ranges[0].0)
                    && ranges[0].0.iter().all(|it| it.name().is_some()) =>
            {
                let subjects = ranges[0].0.clone();
                let ranges: Vec<_> = ranges.into_iter().map(|it| it.1).collect();
                all(subjects.iter().map(|subject| self.among(subject, &ranges)))
            }
            _ => self.require(whole),
        }
    }

    fn chain(&mut self, groups: &[Vec<Term>], relations: &[char]) -> Option<()> {
        if let Some(result) = self.order(groups, relations) {
            return result;
        }
        let (start, mut results) = (self.rules.len(), Vec::new());
        for distance in 1..groups.len() {
            let nearer = self.rules.len();
            for (at, between) in relations.windows(distance).enumerate() {
                let pairs = groups[at]
                    .iter()
                    .flat_map(|left| groups[at + distance].iter().map(move |right| (left, right)));
                if distance == 1 {
                    results.extend(pairs.map(|(left, right)| self.pair(left, between[0], right)));
                    continue;
                }
                // In `1 ≤ l ≤ r ≤ n`, `l` comes before `r`, so it needs `n` as its own bound.
                let Some(direction) =
                    ["<≤=", ">≥="].into_iter().find(|it| between.iter().all(|sign| it.contains(*sign)))
                else {
                    continue;
                };
                if between.iter().all(|sign| *sign == '=') {
                    results.extend(pairs.map(|(left, right)| {
                        if left.is_constant() && right.is_constant() {
                            Some(())
                        } else {
                            self.pair(left, '=', right)
                        }
                    }));
                    continue;
                }
                let steps = between.iter().filter(|sign| "<>".contains(**sign)).count() as i128;
                for (left, right) in pairs {
                    let (low, high) = if direction.starts_with('<') { (left, right) } else { (right, left) };
                    for reading in self.readings(&Term::relation(low.clone(), '≤', high.clone())) {
                        let is_new = |rule: &Rule| {
                            !self.rules[start..nearer].iter().any(|old| matches!((old, rule), (Rule::Bound(a, s, _), Rule::Bound(b, t, _)) if (a, s) == (b, t)))
                        };
                        let parts = reading.parts();
                        let bound = self.bound(parts[0], parts[1], steps).filter(is_new);
                        self.rules.extend(bound);
                    }
                }
            }
        }
        all(results)
    }

    /// Reads a chain in which neighbours of one array rise or fall, such as `0 ≤ x_1 < … < x_n ≤ l`.
    fn order(&mut self, groups: &[Vec<Term>], relations: &[char]) -> Option<Option<()>> {
        let goes_on = |first: &Term, group: &Vec<Term>| {
            (group.len() == 1 || group.contains(&Term::Dots))
                && group.iter().all(|it| *it == Term::Dots || is_akin(first, it))
        };
        let (start, end) = (0..groups.len()).find_map(|start| {
            let first = groups[start].first().filter(|first| first.name().is_some())?;
            let end = start + groups[start..].iter().take_while(|group| goes_on(first, group)).count();
            let terms: Vec<Term> = groups[start..end].iter().flatten().cloned().collect();
            let is_ordered = match &terms[..] {
                [one, other] => self.precedes(one, other) || self.precedes(other, one),
                _ => runs::join(&terms).is_some(),
            };
            (is_ordered && "<≤>≥".contains(*relations.get(start)?)).then_some((start, end))
        })?;
        let (first, last) = (&groups[start][0], &groups[end - 1][0]);
        let relation = if end - start == 2 && self.precedes(last, first) {
            mirror(relations[start])
        } else {
            relations[start]
        };
        let each = runs::generalize(first);
        let mut results = vec![self.sorted(&each, relation)];
        let groups = [&groups[..start], &[vec![each]], &groups[end..]].concat();
        let mut relations = [&relations[..start], &relations[end - 1..]].concat();
        for (at, neighbour, end) in
            [(start.wrapping_sub(1), start.wrapping_sub(1), first), (start, start + 1, last)]
        {
            if relations.get(at) == Some(&'=') {
                relations[at] = if "<≤".contains(relation) { '≤' } else { '≥' };
                results.push(self.pair(end, '=', &groups[neighbour][0]));
            }
        }
        results.push(self.chain(&groups, &relations));
        Some(all(results))
    }

    /// Whether they are `a_i` and `a_{i+1}`, `a_{i-1}` and `a_i`, or `a_i` and `a_j`.
    fn precedes(&self, one: &Term, other: &Term) -> bool {
        let last = |term: &Term| term.name()?.index.last().cloned();
        let (Some(own), Some(next)) = (last(one), last(other)) else { return false };
        let is_step =
            own.clone().plus(1) == next && (self.scope.is_generic(&own) || self.scope.is_generic(&next));
        is_step
            || (own.name().is_some_and(|it| it.base == "i")
                && next.name().is_some_and(|it| it.base == "j")
                && one.name().is_some_and(|it| it.index.len() == 1))
    }

    /// Whether they are one thing at two free positions, as `a_i` and `a_j` are.
    fn are_any_two(&self, one: &Term, other: &Term) -> bool {
        let is_free = |term: &Term| {
            term.names().iter().all(|name| {
                name.index.iter().any(|it| self.scope.is_generic(it))
                    && name.index.iter().all(|it| it.parts().is_empty())
            })
        };
        is_akin(one, other) && is_free(one) && is_free(other) && self.positions(one) != self.positions(other)
    }

    /// The free subscripts of a term.
    pub fn positions(&self, term: &Term) -> Vec<String> {
        let indexes = term
            .names()
            .into_iter()
            .filter(|name| !self.scope.is_fixed(name))
            .flat_map(|name| name.index.iter().flat_map(Term::all));
        let mut positions: Vec<_> = indexes
            .filter(|it| self.scope.is_generic(it))
            .filter_map(|it| Some(it.name()?.base.clone()))
            .collect();
        positions.sort();
        positions.dedup();
        positions
    }

    pub fn pair(&mut self, left: &Term, relation: char, right: &Term) -> Option<()> {
        match (left, relation, right) {
            (Term::Name(one), '≠', Term::Name(other))
                if self.are_any_two(left, right)
                    && one.index.len() == 2
                    && one.index[0] == other.index[0] =>
            {
                return self.each_value(left, |_, id| Some(vec![Rule::Trait(id, Trait::Distinct)]));
            }
            // `(u_i, v_i) ≠ (v_j, u_j)`
            (_, '≠', Term::Call(Function::Tuple, ends))
                if self.are_any_two(
                    left,
                    &Term::Call(Function::Tuple, ends.iter().rev().cloned().collect()),
                ) =>
            {
                return self.graph(&[GraphTrait::NoRepeat], false);
            }
            (_, '≠', _) if self.are_any_two(left, right) => {
                return self.distinct(std::slice::from_ref(left));
            }
            (Term::Name(one), '=', Term::Name(other))
                if one.index.len() == 2
                    && is_akin(left, right)
                    && one.index.iter().eq(other.index.iter().rev()) =>
            {
                return self.each_value(left, |_, id| Some(vec![Rule::Trait(id, Trait::Symmetric)]));
            }
            (Term::Name(name), '=', _) if matches!(&name.index[..], [i, j] if i == j && self.scope.is_generic(i)) =>
            {
                let value = right.expr(&|_| None)?;
                return self.each_value(&runs::generalize(left), |it, id| {
                    let digit =
                        value.constant().and_then(|digit| char::from_digit(digit.try_into().ok()?, 10));
                    let cell = digit.filter(|_| it.scope.table[id].is_text()).map(Expr::Character);
                    Some(vec![Rule::Trait(id, Trait::Diagonal(cell.unwrap_or(value.clone())))])
                });
            }
            (Term::Name(_), '≠', Term::Name(_))
                if !is_akin(left, right)
                    && [left, right].iter().all(|it| self.positions(it).len() == 1)
                    && self.positions(left) != self.positions(right) =>
            {
                return self.disjoint(left, right);
            }
            (Term::Call(Function::Bars | Function::Len, string), '=', length)
            | (length, '=', Term::Call(Function::Bars | Function::Len, string))
                if let Some(alias) = self.alias(&string[0], length) =>
            {
                self.rules.extend(alias);
                return Some(());
            }
            (Term::Name(one), '<' | '≤', Term::Name(other))
                if one.base != other.base
                    && self.precedes(left, right)
                    && self.positions(left) == self.positions(right)
                    && let (&[earlier], &[later]) = (
                        &self.values_of(&runs::generalize(left))[..],
                        &self.values_of(&runs::generalize(right))[..],
                    )
                    && self.scope.table[earlier].path == self.scope.table[later].path
                    && !self.scope.table[later].is_array() =>
            {
                self.rules.push(Rule::Follows(later, earlier, (relation == '<').into()));
                return Some(());
            }
            // `A = (A_1, …, A_N)` only names the array.
            (Term::Name(name), '=', Term::Run(first, _)) if name.base == first.base => return Some(()),
            _ => {}
        }
        let readings = self.readings(&Term::relation(left.clone(), relation, right.clone()));
        (!readings.is_empty()).then_some(())?;
        all(readings.iter().map(|reading| self.relate(reading)))
    }

    /// Reads `|s| = n` or `|s| = n - 1`, where `n` is not in the input.
    fn alias(&self, string: &Term, length: &Term) -> Option<[Rule; 2]> {
        let ([id], [name]) = (&self.values_of(string)[..], &length.names()[..]) else { return None };
        let is_free =
            self.scope.values(name).is_empty() && !self.scope.table[*id].is_many() && name.base.len() == 1;
        let offset = length
            .evaluate(&|_| Some(0))
            .filter(|offset| length.evaluate(&|_| Some(1)) == offset.checked_add(1))?;
        let stands_for = Term::call(Function::Len, Term::Value(*id)).plus(offset.checked_neg()?);
        is_free.then(|| [Rule::Text(*id), Rule::Alias((*name).clone(), stands_for)])
    }
}
