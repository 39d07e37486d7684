//! What queries promise about earlier ones: "x is in the set", "the stack is not empty", "there are at least k".
//!
//! Each kind of query is given the strictest role under which all the evidence can be played through.

use rustc_hash::FxHashMap;

use super::order::permutation;
use super::study::{Detail, Study};
use crate::infer::outline::{Domain, Evidence, Expr, Function, Item, Op, Trait, Value};
use crate::infer::samples::layout::{Array, QueryKind, Repeat, Step, Token};
use crate::infer::samples::survey::Visible;

const MEMBERS: &str = "members";
const SIZE: &str = "held";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Free,
    /// These five are about a collection. A query's values are one member.
    Adds,
    AddsNew,
    Removes,
    NamesMember,
    NamesOther,
    /// These are only about how many things there are. Where a number is meant, it is the query's last value.
    PushesOne,
    PushesSome,
    PopsOne,
    PopsSome,
    /// Takes away the one of this rank.
    PopsAt,
    NeedsOne,
    NeedsSome,
}

/// The role of each kind of query, and the array that is there before the first.
#[derive(Clone)]
pub struct State {
    pub roles: Vec<Role>,
    start: Option<Array>,
}

/// The position of its kind, and its values.
type Query<'a> = (usize, Vec<Token<'a>>);

impl State {
    fn has_members(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, Role::Adds | Role::AddsNew))
    }

    pub fn declaration(&self, names: &[String]) -> Item {
        let start = self.start.map(|array| names[array.var].clone());
        if self.has_members() {
            return Item::Collection { name: MEMBERS.into(), keeps_copies: true, start };
        }
        Item::Running {
            name: SIZE.into(),
            start: start.map_or(0.into(), |array| Function::Len.of([Expr::name(array)])),
        }
    }

    /// What follows the tag of a kind of query that has these values.
    pub fn items(&self, kind: usize, mut values: Vec<Value>) -> Vec<Item> {
        let role = self.roles[kind];
        match (role, &mut values[..]) {
            (Role::AddsNew | Role::NamesOther, [.., last]) => {
                last.promises.push(Trait::NotIn(MEMBERS.into()).because(Evidence::Always));
            }
            (Role::Removes | Role::NamesMember, values) => {
                for value in values {
                    *value =
                        Value { seen: value.seen, ..Value::new(&value.name, Domain::Member(MEMBERS.into())) };
                }
            }
            _ => {}
        }
        let member: Vec<_> = values.iter().map(|value| value.name.clone()).collect();
        let some = member.last().map_or(1.into(), Expr::name);
        let size =
            if self.has_members() { Function::Len.of([Expr::name(MEMBERS)]) } else { Expr::name(SIZE) };
        let has_one = Item::Require(size.clone().op(Op::Greater, 0));
        let has_some = Item::Require(some.clone().op(Op::AtMost, size));
        let change = |op, value| Item::Assign { name: SIZE.into(), op: Some(op), value };
        let more = match role {
            Role::Free | Role::NamesMember | Role::NamesOther => vec![],
            Role::Adds | Role::AddsNew => vec![Item::Add { member, to: MEMBERS.into() }],
            Role::Removes => vec![Item::Remove { member, from: MEMBERS.into() }],
            Role::PushesOne => vec![change(Op::Plus, 1.into())],
            Role::PushesSome => vec![change(Op::Plus, some)],
            Role::PopsOne => vec![has_one, change(Op::Minus, 1.into())],
            Role::PopsSome => vec![has_some, change(Op::Minus, some)],
            Role::PopsAt => vec![has_some, change(Op::Minus, 1.into())],
            Role::NeedsOne => vec![has_one],
            Role::NeedsSome => vec![has_some],
        };
        values.into_iter().map(Item::Value).chain(more).collect()
    }

    fn allows(&self, start: &[&str], queries: &[Query]) -> bool {
        let (mut counts, mut size) = (FxHashMap::<Vec<&str>, usize>::default(), start.len() as i128);
        start.iter().for_each(|&member| *counts.entry(vec![member]).or_default() += 1);
        queries.iter().all(|(kind, values)| {
            let count = counts.entry(values.iter().map(|value| value.text).collect()).or_default();
            let some = values.last().and_then(|value| value.value()).filter(|&some| some > 0);
            let role = self.roles[*kind];
            let (is_allowed, gain) = match (role, some) {
                (Role::Free, _) => (true, 0),
                (Role::Adds | Role::PushesOne, _) => (true, 1),
                (Role::AddsNew, _) => (*count == 0, 1),
                (Role::Removes, _) => (*count > 0, -1),
                (Role::NamesMember, _) => (*count > 0, 0),
                (Role::NamesOther, _) => (*count == 0, 0),
                (Role::PopsOne, _) => (size > 0, -1),
                (Role::NeedsOne, _) => (size > 0, 0),
                (Role::PushesSome, Some(some)) => (true, some),
                (Role::PopsSome, Some(some)) => (size >= some, -some),
                (Role::PopsAt, Some(some)) => (size >= some, -1),
                (Role::NeedsSome, Some(some)) => (size >= some, 0),
                (Role::PushesSome | Role::PopsSome | Role::PopsAt | Role::NeedsSome, None) => (false, 0),
            };
            (*count, size) = (count.saturating_add_signed(gain.signum() as isize), size + gain);
            is_allowed
        })
    }
}

/// The queries of each input or test, with the place where they begin.
struct History<'w, 'a> {
    study: &'w Study<'a>,
    kinds: &'w [QueryKind],
    blocks: Vec<(usize, Vec<Query<'a>>)>,
}

pub fn state(study: &Study, repeat: &Repeat, visible: &Visible) -> Option<State> {
    let [Step::Query(kinds)] = &repeat.body[..] else { return None };
    (study.detail >= Detail::Conditions).then_some(())?;
    let history = History::new(study, repeat, kinds);
    // Every index is in a permutation.
    let arrays = visible.arrays.iter().copied().filter(|&array| permutation(study, array).is_none());
    let starts: Vec<_> = [None].into_iter().chain(arrays.map(Some)).collect();
    let firsts = || starts.iter().flat_map(|&start| history.by_first_use().map(move |kind| (start, kind)));
    // A number among other data is more likely an index into that.
    let may_count = visible.values.len() == 1;
    firsts()
        .find_map(|(start, adder)| history.collection(start, adder))
        .or_else(|| firsts().find_map(|(start, pusher)| history.pile(start, pusher, may_count)))
}

impl<'w, 'a> History<'w, 'a> {
    fn new(study: &'w Study<'a>, repeat: &Repeat, kinds: &'w [QueryKind]) -> Self {
        let trace = study.survey.trace;
        let block = |span: std::ops::Range<usize>| {
            let mut queries = Vec::new();
            for (position, kind) in kinds.iter().enumerate() {
                for (row, tag) in trace.within(kind.tag_var, &span).iter().enumerate() {
                    let values = kind.values.clone().map(|var| trace.within(var, &span)[row].token);
                    queries.push((tag.at, (position, values.collect())));
                }
            }
            queries.sort_by_key(|(at, _)| *at);
            (span.start, queries.into_iter().map(|(_, query)| query).collect())
        };
        Self { study, kinds, blocks: trace.spans(repeat.counter).into_iter().map(block).collect() }
    }

    /// The kinds that have values. One that fills a collection mostly comes first.
    fn by_first_use(&self) -> impl Iterator<Item = usize> + use<> {
        let mut kinds: Vec<_> = (0..self.kinds.len()).filter(|&kind| self.width(kind) > 0).collect();
        kinds.sort_by_key(|&kind| {
            self.study.survey.trace.of(self.kinds[kind].tag_var).first().map(|it| it.at)
        });
        kinds.into_iter()
    }

    fn width(&self, kind: usize) -> usize {
        self.kinds[kind].values.len()
    }

    fn uses(&self, kind: usize) -> usize {
        self.study.survey.trace.of(self.kinds[kind].tag_var).len()
    }

    /// Gives a kind the first of these roles that all the evidence allows, and says whether there was one.
    fn assign(&self, state: &mut State, kind: usize, roles: &[Role]) -> bool {
        let (before, trace) = (state.roles[kind], self.study.survey.trace);
        let is_found = roles.iter().any(|&role| {
            state.roles[kind] = role;
            self.blocks.iter().all(|(at, queries)| {
                let start = state.start.and_then(|array| trace.latest_array(array, *at)).unwrap_or_default();
                state.allows(&Vec::from_iter(start.iter().map(|seen| seen.token.text)), queries)
            })
        });
        state.roles[kind] = if is_found { state.roles[kind] } else { before };
        is_found
    }

    fn collection(&self, start: Option<Array>, adder: usize) -> Option<State> {
        let (survey, width) = (self.study.survey, self.width(adder));
        let mut state = State { roles: vec![Role::Free; self.kinds.len()], start };
        state.roles[adder] = Role::Adds;
        let roles = [Role::Removes, Role::NamesMember, Role::NamesOther];
        // In a few samples, values differ by chance.
        let roles = &roles[..survey.choose(2, 3)];
        let is_alike = |&kind: &usize| {
            kind != adder && self.width(kind) == width && self.uses(kind) >= survey.choose(2, 20)
        };
        let alike = (0..self.kinds.len()).filter(is_alike).filter(|_| start.is_none() || width == 1);
        (alike.filter(|&kind| self.assign(&mut state, kind, roles)).count() > 0).then_some(())?;
        if self.uses(adder) >= survey.choose(4, 20) {
            self.assign(&mut state, adder, &[Role::AddsNew]);
        }
        for bare in (0..self.kinds.len()).filter(|&kind| self.width(kind) == 0) {
            self.assign(&mut state, bare, &[Role::NeedsOne]);
        }
        Some(state)
    }

    /// A stack, a queue or a heap, of which only the size matters. The fewer kinds fill it, the stricter it is.
    fn pile(&self, start: Option<Array>, pusher: usize, may_count: bool) -> Option<State> {
        let alike = |kind: usize| kind == pusher || self.width(kind) == self.width(pusher);
        let fillings = [(Role::PushesOne, false), (Role::PushesOne, true), (Role::PushesSome, false)];
        let states = fillings.into_iter().filter_map(|(role, is_shared)| {
            let mut state = State { roles: vec![Role::Free; self.kinds.len()], start };
            let pushes = |kind: usize| if is_shared { alike(kind) } else { kind == pusher };
            (0..self.kinds.len())
                .filter(|&kind| pushes(kind))
                .all(|kind| self.assign(&mut state, kind, &[role]))
                .then_some(())?;
            let takers =
                (0..self.kinds.len()).filter(|&kind| !pushes(kind)).filter(|&kind| match self.width(kind) {
                    0 => {
                        role == Role::PushesOne
                            && self.assign(&mut state, kind, &[Role::PopsOne, Role::NeedsOne])
                    }
                    1 => {
                        may_count
                            && self.assign(&mut state, kind, &[Role::PopsSome, Role::PopsAt, Role::NeedsSome])
                    }
                    _ => false,
                });
            (takers.count() > 0).then_some(state)
        });
        // Where two kinds push, one alone may explain that a pile is never empty, but not that it is popped so often.
        states.min_by_key(|state| {
            !state.roles.iter().any(|role| matches!(role, Role::PopsOne | Role::PopsSome | Role::PopsAt))
        })
    }
}
