//! Goes through an array from its first element, and changes each that breaks a `require all`, its bounds or
//! its order. A `require any` that does not hold is treated as a `require all` over one index.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::format::ast::{Array, Indexes, Quantifier};
use crate::format::expr::{Contents, Env};
use crate::format::values::Domain;
use crate::model::Interval;

/// A change may break a rule that was checked earlier in the same sweep.
const SWEEPS: usize = 6;
/// The values drawn, and the places tried for an exchange, before a value is searched for.
const MEND_DRAWS: usize = 3;
const EXCHANGES: usize = 12;
/// The ranges that one search for a value may look at.
const SEARCHED: usize = 600;

/// A rule at some indexes.
type Instance<'a> = (&'a Quantifier, Indexes);

/// Where the values come from: random draws, or else the draft that is being repaired.
pub trait Source<'f> {
    fn env(&mut self) -> &mut Env<'f>;
    /// What the element at a position may be, with the counter and the earlier elements in place.
    fn domain(&mut self, position: usize) -> Option<Domain>;
    /// A value to try in place of `current`.
    fn value(&mut self, domain: &Domain, current: i128) -> i128;
    /// One of `count` places, for try number `attempt`.
    fn place(&mut self, count: usize, attempt: usize) -> usize;
}

struct Sweep<'a, S> {
    array: &'a Array,
    source: &'a mut S,
    /// Where each value is, if the elements are distinct.
    holders: FxHashMap<i128, usize>,
    /// The instances for which each element is the last that they read.
    due: Vec<SmallVec<[Instance<'a>; 1]>>,
    effort: usize,
}

/// Returns whether anything was changed, and the effort. If `is_blank`, no element has been drawn yet.
pub fn mend<'f>(
    array: &Array,
    source: &mut impl Source<'f>,
    contents: &mut Contents,
    is_blank: bool,
) -> (Option<bool>, usize) {
    let (mut is_changed, mut effort) = (false, 0);
    for round in 0..SWEEPS {
        source.env().store(array.var, contents.clone());
        let mut sweep = Sweep { array, source, holders: FxHashMap::default(), due: Vec::new(), effort: 0 };
        let outcome = sweep.run(contents, round, is_blank && round == 0);
        effort += sweep.effort;
        match outcome {
            Some(true) if !array.rules.is_empty() => is_changed = true,
            outcome => return (outcome.map(|_| is_changed), effort),
        }
    }
    (Some(true), effort)
}

impl<'f, 'a, S: Source<'f>> Sweep<'a, S> {
    /// Returns whether anything was changed, or `None` if the array's own bounds and order cannot be kept.
    fn run(&mut self, contents: &mut Contents, round: usize, is_blank: bool) -> Option<bool> {
        let (array, items, mut is_changed) = (self.array, &mut contents.items, false);
        self.schedule(items.len(), round);
        if array.distinct && array.prefix.is_none() {
            self.holders = items.iter().copied().zip(0..).collect();
        }
        for at in 0..items.len() {
            array.visit(self.source.env(), contents.first, &items[..at]);
            let mut domain = self.source.domain(at)?;
            if let Some(&last) = items[..at].last().filter(|_| array.sorted) {
                domain = domain.within(if array.falls {
                    Interval::new(i128::MIN, last)
                } else {
                    Interval::new(last, i128::MAX)
                });
            }
            (!domain.is_empty()).then_some(())?;
            if is_blank {
                items[at] = self.source.value(&domain, 0);
            }
            let is_allowed =
                domain.contains(items[at]) && self.holders.get(&items[at]).is_none_or(|&holder| holder >= at);
            if !(is_allowed && self.holds_with(at, items[at])) {
                let replaced = self.replace(items, at, &domain);
                replaced.or(is_allowed.then_some(()))?;
                // Another sweep gives `any` another index, but would fail on `all` in the same way.
                is_changed |= replaced.is_some() || self.due[at].iter().any(|(rule, _)| !rule.is_all);
            }
            let settled = items[at];
            self.put(items, at, settled);
        }
        Some(is_changed || is_blank)
    }

    fn schedule(&mut self, count: usize, round: usize) {
        self.due = vec![SmallVec::new(); count];
        for rule in &self.array.rules {
            let mut instances = rule.instances(self.source.env()).unwrap_or_default();
            self.effort += instances.len();
            let env = self.source.env();
            if !rule.is_all && instances.iter().any(|indexes| rule.holds_at(env, indexes) == Ok(Some(true))) {
                continue;
            }
            if !rule.is_all && !instances.is_empty() {
                instances = vec![instances.swap_remove(self.source.place(instances.len(), round))];
            }
            for indexes in instances {
                if let Some(last) = rule.last_read(self.source.env(), &indexes, self.array.var) {
                    self.due[last].push((rule, indexes));
                }
            }
        }
    }

    fn put(&mut self, items: &mut [i128], at: usize, value: i128) {
        if self.array.distinct {
            if self.holders.get(&items[at]) == Some(&at) {
                self.holders.remove(&items[at]);
            }
            self.holders.insert(value, at);
        }
        items[at] = value;
        self.show(at, value);
    }

    /// Lets the rules see a value at a position.
    fn show(&mut self, at: usize, value: i128) {
        if let Some(item) = self.source.env().items_mut(self.array.var).get_mut(at) {
            *item = value;
        }
    }

    fn holds_with(&mut self, at: usize, value: i128) -> bool {
        self.show(at, value);
        self.effort += 1 + self.due[at].len();
        let env = self.source.env();
        self.due[at]
            .iter()
            .all(|(rule, indexes)| matches!(rule.holds_at(env, indexes), Ok(None | Some(true))))
    }

    fn replace(&mut self, items: &mut [i128], at: usize, domain: &Domain) -> Option<()> {
        // With bounds or an order of their own, elements cannot trade places.
        let may_exchange = self.array.distinct && !self.array.varies && !self.array.sorted;
        let later = items.len() - at - 1;
        for attempt in (0..EXCHANGES.min(later)).filter(|_| may_exchange) {
            let other = at + 1 + self.source.place(later, attempt);
            if self.holds_with(at, items[other]) {
                return self.exchange(items, at, other);
            }
        }
        let mut wanted = items[at];
        let found = (0..MEND_DRAWS).find_map(|_| {
            wanted = self.source.value(domain, wanted);
            self.fits(at, wanted, may_exchange).then_some(wanted)
        });
        match found.or_else(|| self.search(at, domain, wanted, may_exchange)) {
            Some(value) if let Some(&other) = self.holders.get(&value).filter(|_| may_exchange) => {
                self.exchange(items, at, other)
            }
            Some(value) => {
                self.put(items, at, value);
                Some(())
            }
            None if may_exchange => self.exchange_with_earlier(items, at),
            None => None,
        }
    }

    fn exchange(&mut self, items: &mut [i128], at: usize, other: usize) -> Option<()> {
        let (own, theirs) = (items[at], items[other]);
        self.put(items, at, theirs);
        self.put(items, other, own);
        Some(())
    }

    fn exchange_with_earlier(&mut self, items: &mut [i128], at: usize) -> Option<()> {
        for attempt in 0..(4 * EXCHANGES).min(2 * at) {
            let other = self.source.place(at, attempt);
            self.exchange(items, at, other);
            if self.holds_with(at, items[at]) && self.holds_with(other, items[other]) {
                return Some(());
            }
            self.exchange(items, at, other);
        }
        None
    }

    /// Whether a value of the domain meets the rules, and no element that has been settled holds it.
    /// In a sorted array, the later elements give way when their turn comes.
    fn fits(&mut self, at: usize, value: i128, may_exchange: bool) -> bool {
        let is_free = |&holder: &usize| holder == at || (holder > at && (may_exchange || self.array.sorted));
        self.holders.get(&value).is_none_or(is_free) && self.holds_with(at, value)
    }

    /// A value that fits, near `wanted`. Ranges on both sides of it are halved, nearest first, unless the
    /// rules rule them out.
    fn search(&mut self, at: usize, domain: &Domain, wanted: i128, may_exchange: bool) -> Option<i128> {
        let reach = domain.hull().join(Interval::point(wanted)).width().checked_ilog2()?;
        let windows = (0..=reach.min(126)).rev().flat_map(|bits| {
            let above = Interval::new(1 << bits, i128::MAX >> (126 - bits));
            [above, above.negated()].map(|offsets| offsets.plus(Interval::point(wanted)))
        });
        let mut pending: Vec<Interval> =
            windows.filter_map(|window| window.meet(domain.hull()).nonempty()).collect();
        for _ in 0..SEARCHED {
            let Some(range) = domain.within(pending.pop()?).hull().nonempty() else { continue };
            self.effort += 1 + self.due[at].len();
            if let Some(value) = range.as_point() {
                if self.fits(at, value, may_exchange) {
                    return Some(value);
                }
                continue;
            }
            let (env, unknown) = (self.source.env(), (self.array.var, at, range));
            if self.due[at].iter().all(|(rule, indexes)| rule.may_hold_at(env, indexes, unknown)) {
                let middle = range.lo.saturating_add_unsigned(range.width() / 2);
                let (low, high) = (Interval::new(range.lo, middle), Interval::new(middle + 1, range.hi));
                pending.extend(if range.lo > wanted { [high, low] } else { [low, high] });
            }
        }
        None
    }
}
