//! Draws arrays and tables.

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::Array;
use crate::format::generate::draw::Extreme;
use crate::format::generate::retry::tries_for_distinct;
use crate::format::generate::{POLL_WORK, Result, TRIES, sizing};
use crate::format::kinds::text::Text;
use crate::format::prelude::*;
use crate::patterns::drawn;

const ROUNDS: usize = 8;

/// What the elements of one row may be: one domain for all, or one each.
pub struct Domains(Vec<Domain>);

impl Domains {
    pub fn at(&self, position: usize) -> &Domain {
        &self.0[position.min(self.0.len() - 1)]
    }

    pub fn shared(&self) -> Option<&Domain> {
        self.0.first().filter(|_| self.0.len() == 1)
    }
}

impl Generate for Array {
    fn generate<'f>(&self, generator: &mut Generator<'f>, rest: &'f [Step]) -> Result<()> {
        let scalar = match &self.kind {
            Kind::Scalar(scalar) => scalar,
            Kind::Text(text) => return generator.strings(self, text),
        };
        if self.prefix.is_some() {
            let (first, count) = generator.extent(&self.extent)?;
            generator.spend(count)?;
            let mut contents = Contents::list(vec![0; count], first);
            generator.mend(self, scalar, None, &mut contents)?;
            contents.items.iter().for_each(|&item| generator.layout.scalar(item, scalar.notation));
            generator.env.store(self.var, contents);
            return Ok(());
        }
        let (first_row, rows) = self.rows.as_ref().map_or(Ok((1, 1)), |rows| generator.extent(rows))?;
        let mut contents = if self.rows.is_some() { Contents::table(first_row) } else { Contents::default() };
        let (mut domains, mut are_alike) = (Domains(Vec::new()), true);
        for row in 0..rows {
            self.rows.iter().for_each(|rows| rows.visit(&mut generator.env, first_row, row));
            let (first, count) = generator.extent(&self.extent)?;
            if self.rows.as_ref().is_some_and(|rows| rows.counter.is_none()) && row == 0 {
                generator.check_room(count.saturating_mul(rows))?;
            }
            generator.spend(count.max(self.rows.is_some().into()))?;
            let own = generator.domains(self, scalar, first, count)?;
            are_alike &= row == 0 || (own.shared().is_some() && own.shared() == domains.shared());
            domains = own;
            let items = generator.row(self, scalar, &domains, count)?;
            contents.first = first;
            match self.rows {
                Some(_) => contents.push_row(&items),
                None => contents.items = items,
            }
        }
        if are_alike && (rows == 1 || !(self.sorted || self.distinct)) {
            // Mending may upset a sum that has been fitted, but less in each round.
            for _ in 0..ROUNDS {
                generator.fit(self, &mut contents, &domains, rest);
                if self.rules.is_empty() || !generator.mend(self, scalar, Some(&domains), &mut contents)? {
                    break;
                }
            }
        }
        let ends = contents.rows.as_ref().map_or(vec![contents.items.len()], |rows| rows.ends.clone());
        for (&start, &end) in [0].iter().chain(&ends).zip(&ends) {
            contents.items[start..end]
                .iter()
                .for_each(|&item| generator.layout.scalar(item, scalar.notation));
            self.rows.iter().for_each(|_| generator.layout.end_line());
        }
        generator.env.store(self.var, contents);
        Ok(())
    }
}

impl Generator<'_> {
    pub(super) fn domains(
        &mut self,
        array: &Array,
        scalar: &Scalar,
        first: i128,
        count: usize,
    ) -> Result<Domains> {
        let sizing = sizing(self.format, array.var);
        let each = (0..if array.varies { count } else { count.min(1) }).map(|position| {
            array.extent.visit(&mut self.env, first, position);
            let domain = self.domain(array.var, scalar)?;
            let Some(sizing) = sizing else {
                return Ok(self.within_cap(array.var, domain, if array.distinct { count } else { 0 }));
            };
            let share = self.quotas[0].left(true) / count as i128;
            let mut range = self.draw.grown(domain.hull(), sizing);
            let needed = range.lo.saturating_add(if array.distinct { count as i128 - 1 } else { 0 });
            let needed = if domain.sieve().is_some() { domain.at(needed - range.lo) } else { needed };
            range.hi = range.hi.min(share).max(needed);
            Ok(domain.within(range))
        });
        each.collect::<Result<_>>().map(Domains)
    }

    pub(super) fn row(
        &mut self,
        array: &Array,
        scalar: &Scalar,
        domains: &Domains,
        count: usize,
    ) -> Result<Vec<i128>> {
        let style = self.style(array.var, scalar.fixed.is_none());
        let mut items = Vec::with_capacity(count);
        for start in (0..count).step_by(POLL_WORK) {
            (start > 0).then(|| self.poll()).transpose()?;
            items.extend(
                (start..count.min(start + POLL_WORK)).map(|at| self.scalar(&style, scalar, domains.at(at))),
            );
        }
        if array.falls && domains.shared().is_none() {
            let reversed = Domains(domains.0.iter().rev().cloned().collect());
            return Ok(self.ascend(items, &reversed, array.distinct)?.into_iter().rev().collect());
        }
        if array.sorted && domains.shared().is_none() {
            return self.ascend(items, domains, array.distinct);
        }
        if array.distinct {
            self.separate(&mut items, domains)?;
        }
        if array.sorted || (domains.shared().is_some() && self.draw.extreme() == Some(Extreme::Ordered)) {
            array.sort(&mut items);
        } else if domains.shared().is_some()
            && !self.is_uniform
            && self.draw.extreme() != Some(Extreme::Random)
        {
            let is_allowed = |value| domains.at(0).contains(value);
            match array.distinct {
                true => drawn::distinct(self.rng, &mut items),
                false => drawn::numbers(self.rng, &mut items, is_allowed),
            }
            if !array.distinct && self.last_row.len() == count && self.rng.random_bool(0.15) {
                drawn::imitate(self.rng, &mut items, &self.last_row, is_allowed);
            }
            self.last_row.clone_from(&items);
        }
        Ok(items)
    }

    /// Makes the items distinct, each staying as near as it can to where its style put it.
    fn separate(&mut self, items: &mut [i128], domains: &Domains) -> Result<()> {
        let mut order: Vec<usize> = (0..items.len()).collect();
        let needed = items.len() as i128;
        let too_few = |generator: &Self, count| {
            generator.stuck(format!("{needed} distinct values are needed, but only {count} are allowed"))
        };
        match domains.shared() {
            Some(domain) if domain.count() < needed => return Err(too_few(self, domain.count())),
            Some(domain) if domain.count() <= 2 * needed => {
                let positions = rand::seq::index::sample(self.rng, domain.count() as usize, items.len());
                items
                    .iter_mut()
                    .zip(positions)
                    .for_each(|(item, position)| *item = domain.at(position as i128));
                return Ok(());
            }
            Some(_) => {}
            // The items with the fewest possible values are placed first.
            None => order.sort_by_key(|&at| domains.at(at).count()),
        }
        let (mut taken, mut radius) = (FxHashSet::default(), 1_i128);
        for at in order {
            let domain = domains.at(at);
            let (centre, all) = (domain.position(items[at]), Interval::new(0, domain.count() - 1));
            for miss in 1.. {
                if taken.insert(items[at]) {
                    break;
                }
                if miss > TRIES + 8 * taken.len() {
                    return Err(too_few(self, taken.len() as i128));
                }
                radius = radius.saturating_mul(if miss % 16 == 0 { 2 } else { 1 });
                let near = Interval::point(centre).plus(Interval::new(-radius, radius)).meet(all);
                items[at] = domain.at(uniform(self.rng, near));
            }
        }
        if domains.shared().is_some() {
            items.shuffle(self.rng);
        }
        Ok(())
    }

    /// Sorts items whose bounds differ, keeping each low enough for those after it.
    fn ascend(&mut self, mut items: Vec<i128>, domains: &Domains, strictly: bool) -> Result<Vec<i128>> {
        let gap = i128::from(strictly);
        let mut ceilings = vec![i128::MAX; items.len() + 1];
        for at in (0..items.len()).rev() {
            ceilings[at] = domains.at(at).hull().hi.min(ceilings[at + 1].saturating_sub(gap));
        }
        items.sort_unstable();
        let mut floor = i128::MIN;
        for (at, item) in items.iter_mut().enumerate() {
            let allowed = domains.at(at).within(Interval::new(floor, ceilings[at]));
            *item = allowed.nearest(*item).ok_or_else(|| self.stuck("these bounds allow no sorted array"))?;
            floor = item.saturating_add(gap);
        }
        Ok(items)
    }

    fn strings(&mut self, array: &Array, text: &Text) -> Result<()> {
        let (first, count) = self.extent(&array.extent)?;
        if let Some(counter) = array.extent.counter {
            self.var_bounds[counter.0] =
                VarBounds::of(Interval::new(first, first.saturating_add(count.max(1) as i128 - 1)));
        }
        let lengths = self.forecaster(self.step.first_var, Sizes::Any).kind(array.var, &array.kind);
        let longest =
            lengths.map(|(string, _)| string.len).filter(|len| len.lo < len.hi).map_or(0, |len| len.hi);
        let shared = self.shared_room(longest.saturating_mul(count as i128));
        let room = self.quotas[0].left(true).min(shared) / count.max(1) as i128;
        let (mut strings, mut taken) = (Vec::new(), FxHashSet::default());
        for position in 0..count {
            array.extent.visit(&mut self.env, first, position);
            let string = self.until_new(tries_for_distinct(position, count), |generator| {
                let string = generator.string(array.var, text, None, room)?;
                Ok((!array.distinct || taken.insert(string.clone())).then_some(string))
            })?;
            self.spend(string.len().max(1))?;
            self.last_string.clone_from(&string);
            strings.push(string);
        }
        if array.sorted {
            array.sort(&mut strings);
        }
        self.env.store(array.var, self.layout.strings(&strings, first));
        Ok(())
    }
}
