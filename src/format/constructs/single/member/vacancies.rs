//! Lists the values that a nearly full collection lacks, so that filling it up takes linear time.

use rand::prelude::*;

use super::{Member, allowed};
use crate::format::collection::Key;
use crate::format::prelude::*;

/// How many free values may be refused by later steps before the search ends.
const REFUSALS: usize = 64;

#[derive(Default)]
pub struct Vacancies {
    /// The collection's generation, and the values in the bounds, for which the list was made.
    context: (usize, Vec<i128>),
    /// Every value that is free, and some that have been taken since.
    free: Vec<Key>,
    /// How many of the members that have left are in the list.
    departed: usize,
    /// Whether there were too many values to go through.
    is_partial: bool,
}

impl<'f> Generator<'f> {
    fn context(&self, member: &Member) -> (usize, Vec<i128>) {
        let values = member.outer.iter().map(|&var| self.env.value(var)).collect();
        (self.env.collection(member.source).generation, values)
    }

    /// Whether draws have failed before to find what the collection lacks.
    pub(super) fn is_crowded(&self, member: &Member) -> bool {
        let known = self.state.vacancies.get(&member.own().var);
        self.env.collection(member.source).has_runs()
            || known.is_some_and(|known| !known.is_partial && known.context == self.context(member))
    }

    pub(super) fn vacancy(&mut self, member: &Member, rest: &'f [Step]) -> Option<Key> {
        // A list holds for one set of bounds, and bounds such as `l+1..n` change on every line.
        if let ([column], false) = (&member.columns[..], member.outer.is_empty()) {
            let domain = allowed(column, &self.env);
            if let Some(outcome) = self.nearest_vacancy(member, &domain, rest) {
                return outcome;
            }
        }
        let (var, context) = (member.own().var, self.context(member));
        let known = self.state.vacancies.remove(&var).filter(|known| known.context == context);
        if let Some(mut known) = known {
            let found = self.take_vacancy(member, &mut known, rest);
            if found.is_some() || !known.free.is_empty() || !known.is_partial {
                self.state.vacancies.insert(var, known);
                return found;
            }
        }
        let mut fresh = Vacancies { context, ..self.list_vacancies(member) };
        let found = self.take_vacancy(member, &mut fresh, rest);
        self.state.vacancies.insert(var, fresh);
        found
    }

    /// Goes up or down from a random value of `domain`, and then the other way, over whole runs of members.
    /// Gives `Some(None)` if no value fits, and `None` if it has not looked at them all.
    fn nearest_vacancy(&mut self, member: &Member, domain: &Domain, rest: &'f [Step]) -> Option<Option<Key>> {
        let Some(range) = domain.hull().nonempty() else { return Some(None) };
        let (start, rises_first) = (uniform(self.rng, range), self.rng.random::<bool>());
        let mut tries = 0..REFUSALS;
        for rises in [rises_first, !rises_first] {
            let mut from = Some(start);
            while let Some(value) =
                from.and_then(|from| if rises { domain.at_least(from) } else { domain.at_most(from) })
            {
                tries.next()?;
                let run = self.env.collection_mut(member.source).run_around(value);
                if run.is_none() && self.admits(member, &[value], rest) {
                    return Some(Some(Key::from_slice(&[value])));
                }
                let passed = run.unwrap_or(Interval::point(value));
                from = if rises { passed.hi.checked_add(1) } else { passed.lo.checked_sub(1) };
            }
        }
        Some(None)
    }

    fn list_vacancies(&mut self, member: &Member) -> Vacancies {
        let members = self.env.collection(member.source);
        let mut vacancies = Vacancies { departed: members.departed.len(), ..Vacancies::default() };
        let mut key = Key::new();
        for _ in 0..4 * members.len() + 256 {
            let Some(next) = member.successor(&key, &mut self.env, &mut self.drawing) else {
                return vacancies;
            };
            key = next;
            if !self.env.collection(member.source).contains(&key) {
                vacancies.free.push(key.clone());
            }
        }
        Vacancies { is_partial: true, ..vacancies }
    }

    fn take_vacancy(&mut self, member: &Member, known: &mut Vacancies, rest: &'f [Step]) -> Option<Key> {
        let departed = &self.env.collection(member.source).departed;
        known.free.extend_from_slice(&departed[std::mem::replace(&mut known.departed, departed.len())..]);
        let mut refusals = 0;
        while !known.free.is_empty() && refusals < REFUSALS {
            let position = self.rng.random_range(0..known.free.len());
            if self.env.collection(member.source).contains(&known.free[position]) {
                known.free.swap_remove(position);
            } else if self.admits(member, &known.free[position], rest) {
                return Some(known.free[position].clone());
            } else {
                refusals += 1;
            }
        }
        None
    }
}
