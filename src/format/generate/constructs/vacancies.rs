//! Lists the values that a nearly full collection lacks, so that filling it up takes linear time.

use rand::prelude::*;

use super::member;
use crate::format::ast::{Member, Step};
use crate::format::generate::generator::Generator;
use crate::format::generate::steering::Vacancies;
use crate::format::generate::tuning::REFUSED_VACANCIES;
use crate::format::values::{Domain, Key};
use crate::model::Interval;
use crate::patterns::uniform;

fn context_of(generator: &Generator, member: &Member) -> (usize, Vec<i128>) {
    let values = member.outer.iter().map(|&var| generator.env.value(var)).collect();
    (generator.env.collection(member.source).generation, values)
}

/// Whether draws have failed before to find what the collection lacks.
pub fn is_crowded(generator: &Generator, member: &Member) -> bool {
    let known = generator.steering.vacancies.get(&member.own().var);
    generator.env.collection(member.source).has_runs()
        || known.is_some_and(|known| !known.is_partial && known.context == context_of(generator, member))
}

pub fn vacancy<'f>(generator: &mut Generator<'f>, member: &Member, rest: &'f [Step]) -> Option<Key> {
    // A list holds for one set of bounds, and bounds such as `l+1..n` change on every line.
    if let ([column], false) = (&member.columns[..], member.outer.is_empty()) {
        let domain = column.allowed(&generator.env);
        if let Some(outcome) = nearest_vacancy(generator, member, &domain, rest) {
            return outcome;
        }
    }
    let (var, context) = (member.own().var, context_of(generator, member));
    let known = generator.steering.vacancies.remove(&var).filter(|known| known.context == context);
    if let Some(mut known) = known {
        let found = take_vacancy(generator, member, &mut known, rest);
        if found.is_some() || !known.free.is_empty() || !known.is_partial {
            generator.steering.vacancies.insert(var, known);
            return found;
        }
    }
    let mut fresh = Vacancies { context, ..list_vacancies(generator, member) };
    let found = take_vacancy(generator, member, &mut fresh, rest);
    generator.steering.vacancies.insert(var, fresh);
    found
}

/// Goes up or down from a random value of `domain`, over whole runs of members, and wraps round at the end.
/// Wrapping makes the least and the greatest free value equally likely where both lie at one end of the range.
/// Gives `Some(None)` if no value fits, and `None` if it has not looked at them all.
fn nearest_vacancy<'f>(
    generator: &mut Generator<'f>,
    member: &Member,
    domain: &Domain,
    rest: &'f [Step],
) -> Option<Option<Key>> {
    let Some(range) = domain.hull().nonempty() else { return Some(None) };
    let (start, rises) = (uniform(generator.sampler.rng, range), generator.sampler.rng.random::<bool>());
    let mut tries = 0..REFUSED_VACANCIES;
    let (above, below) = (Interval::new(start, range.hi), Interval::new(range.lo, start));
    for part in if rises { [above, below] } else { [below, above] } {
        let (domain, mut from) = (domain.within(part), Some(if rises { part.lo } else { part.hi }));
        while let Some(value) =
            from.and_then(|from| if rises { domain.at_least(from) } else { domain.at_most(from) })
        {
            tries.next()?;
            let run = generator.env.collection_mut(member.source).run_around(value);
            if run.is_none() && member::admits(generator, member, &[value], rest) {
                return Some(Some(Key::from_slice(&[value])));
            }
            let passed = run.unwrap_or(Interval::point(value));
            from = if rises { passed.hi.checked_add(1) } else { passed.lo.checked_sub(1) };
        }
    }
    Some(None)
}

fn list_vacancies(generator: &mut Generator, member: &Member) -> Vacancies {
    let members = generator.env.collection(member.source);
    let mut vacancies = Vacancies { departed: members.departed.len(), ..Vacancies::default() };
    let mut key = Key::new();
    for _ in 0..4 * members.len() + 256 {
        let Some(next) = member.successor(&key, &mut generator.env, &mut generator.effort.drawing) else {
            return vacancies;
        };
        key = next;
        if !generator.env.collection(member.source).contains(&key) {
            vacancies.free.push(key.clone());
        }
    }
    Vacancies { is_partial: true, ..vacancies }
}

fn take_vacancy<'f>(
    generator: &mut Generator<'f>,
    member: &Member,
    known: &mut Vacancies,
    rest: &'f [Step],
) -> Option<Key> {
    let departed = &generator.env.collection(member.source).departed;
    known.free.extend_from_slice(&departed[std::mem::replace(&mut known.departed, departed.len())..]);
    let mut refusals = 0;
    while !known.free.is_empty() && refusals < REFUSED_VACANCIES {
        let position = generator.sampler.rng.random_range(0..known.free.len());
        if generator.env.collection(member.source).contains(&known.free[position]) {
            known.free.swap_remove(position);
        } else if member::admits(generator, member, &known.free[position], rest) {
            return Some(known.free[position].clone());
        } else {
            refusals += 1;
        }
    }
    None
}
