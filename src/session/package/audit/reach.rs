//! How near some inputs come to each end of each range of a format, and inputs that sit on such an end.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::format::tree::{Atom, AtomKind, Node};
use crate::format::{Draw, Format, VarId, extreme_cases};
use crate::model::{CaseIndex, Interval, Seed, Size};
use crate::sys::unless_interrupted;

const SMALL: Size = Size::AtMost(8);
const SMALL_CASES: u64 = 60;
/// Values that must differ, or rise, cannot all be on an end, so they are also tried within these distances of it.
const ROOMS: [i128; 2] = [0, 12];
const CASES_ON_AN_END: usize = 12;
/// A format that needs longer than this for a case is given up.
const PATIENCE: Duration = Duration::from_secs(5);
const MOST_CASE_BYTES: usize = 32 << 20;

/// One end of the values of a name, or of its length if it is a string.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct End {
    pub name: String,
    pub is_upper: bool,
}

#[derive(Clone, Copy)]
pub struct Reach {
    pub is_reached: bool,
    /// The end, unless it was seen to depend on other values.
    pub limit: Option<i128>,
    /// The value that came nearest.
    pub nearest: i128,
    pub is_length: bool,
    /// Whether a `set` has narrowed it.
    pub is_set: bool,
    /// Whether it counts something, as a length does.
    pub is_size: bool,
    decimals: u8,
}

/// By variable, and for the lower end and then the upper.
#[derive(Default)]
pub struct Reaches(BTreeMap<VarId, [Reach; 2]>);

impl Reaches {
    /// Says whether the format reads the input. The ranges are those of its `set`, where it has one.
    pub fn add(&mut self, format: &Format, input: &[u8]) -> bool {
        let Some(reading) = format.read_tree(&String::from_utf8_lossy(input)) else { return false };
        let tree = &reading.tree;
        let mut add = |var: VarId, atom: Atom| {
            let range = format.narrowed(var).map_or(atom.range, |set| set.meet(atom.range));
            self.note(var, atom, range);
        };
        tree.atoms.iter().filter(|atom| atom.kind == AtomKind::Number).for_each(|atom| add(atom.var, atom));
        let mut has_empty_string = false;
        for (id, list) in tree.lists() {
            let length = list.count().map(|count| tree.atom(count)).filter(|it| it.kind == AtomKind::Length);
            match (length, tree.children(id).first()) {
                (Some(length), Some(&Node::Atom(first))) if tree.atom(first).kind == AtomKind::Symbol => {
                    add(tree.atom(first).var, length);
                }
                (Some(_), None) => has_empty_string = true,
                _ => {}
            }
        }
        if has_empty_string {
            self.0.entry(EMPTY).or_insert([Reach::EMPTY; 2]);
        }
        true
    }

    fn note(&mut self, var: VarId, atom: Atom, range: Interval) {
        let (nearest, decimals, is_length) = (atom.value, atom.decimals, atom.kind == AtomKind::Length);
        let new = [range.lo, range.hi].map(|end| Reach {
            is_reached: nearest == end,
            limit: Some(end),
            nearest,
            is_length,
            is_set: false,
            is_size: false,
            decimals,
        });
        let known = self.0.entry(var).or_insert(new);
        for (side, (known, new)) in known.iter_mut().zip(new).enumerate() {
            known.is_reached |= new.is_reached;
            known.limit = known.limit.filter(|_| known.limit == new.limit);
            known.nearest = if side == 0 { known.nearest.min(nearest) } else { known.nearest.max(nearest) };
        }
    }

    /// The ends that the format spells out. Those of a vertex or a parent follow from something else.
    pub fn ends(&self, format: &Format) -> Vec<(End, Reach)> {
        let has_empty_string = self.0.contains_key(&EMPTY);
        let is_spelt = |var: VarId| {
            var != EMPTY
                && format.huge_vars().all(|huge| huge != var)
                && narrowed(format, format.name(var), "0..0").is_some()
        };
        let ends = self.0.iter().filter(|(var, _)| is_spelt(**var)).flat_map(|(&var, reaches)| {
            [false, true].into_iter().zip(reaches).map(move |(is_upper, &reach)| {
                let is_reached =
                    reach.is_reached || (has_empty_string && reach.is_length && reach.limit == Some(0));
                (
                    End { name: format.name(var).into(), is_upper },
                    Reach {
                        is_reached,
                        is_set: format.narrowed(var).is_some(),
                        is_size: reach.is_length || !format.is_plain_value(var),
                        ..reach
                    },
                )
            })
        });
        ends.collect()
    }
}

/// An empty string has no character to say which name it belongs to, so it is noted under this one.
const EMPTY: VarId = VarId(usize::MAX);

impl Reach {
    const EMPTY: Self = Self {
        is_reached: true,
        limit: None,
        nearest: 0,
        is_length: true,
        is_set: false,
        is_size: false,
        decimals: 0,
    };

    /// Whether its limit is a fraction, as it is for `0 < x` once the count of decimals is known.
    pub fn ends_at_fraction(self) -> bool {
        self.limit.is_some_and(|limit| limit % 10_i128.pow(self.decimals.into()) != 0)
    }

    /// One of its values, as an input has it.
    pub fn show(self, value: i128) -> String {
        let (sign, decimals) = (if value < 0 { "-" } else { "" }, usize::from(self.decimals));
        let digits = format!("{:0width$}", value.unsigned_abs(), width = decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        format!("{sign}{whole}{}{fraction}", if decimals > 0 { "." } else { "" })
    }
}

impl End {
    /// Inputs that are likely to have this name `past` its limit by so much, with small ones first.
    pub fn cases(&self, format: &Format, reach: Reach, past: i128) -> impl Iterator<Item = Vec<u8>> + use<> {
        let outward = if self.is_upper { 1 } else { -1 };
        let on_end = |room: i128| {
            let end = reach.limit?.checked_add(outward * past)?;
            let other = end.checked_sub(outward * room)?;
            narrowed(
                format,
                &self.name,
                &format!("{}..{}", reach.show(end.min(other)), reach.show(end.max(other))),
            )
        };
        let aimed = Vec::from_iter(ROOMS.into_iter().filter_map(on_end));
        let aimed = aimed.into_iter().flat_map(|format| small_cases(format).take(CASES_ON_AN_END));
        aimed.chain(small_cases(format.clone()))
    }

    pub fn is_reached_by(&self, format: &Format, input: &[u8]) -> bool {
        let mut reaches = Reaches::default();
        reaches.add(format, input);
        reaches.ends(format).iter().any(|(end, reach)| end == self && reach.is_reached)
    }
}

fn narrowed(format: &Format, name: &str, range: &str) -> Option<Format> {
    let mut format = format.clone();
    format.narrow(&format!("{name}={range}").parse().ok()?).ok().map(|()| format)
}

pub fn small_cases(format: Format) -> impl Iterator<Item = Vec<u8>> {
    cases(format, SMALL, (0..SMALL_CASES).map(CaseIndex))
}

/// The small cases, and then those on the upper bounds.
pub fn all_cases(format: &Format) -> impl Iterator<Item = Vec<u8>> + use<> {
    small_cases(format.clone()).chain(cases(format.clone(), Size::Max, extreme_cases()))
}

/// They are the same in every run. A format that cannot make one case seldom makes the next, so they end there.
pub fn cases(
    format: Format,
    size: Size,
    indexes: impl Iterator<Item = CaseIndex>,
) -> impl Iterator<Item = Vec<u8>> {
    indexes.map_while(move |index| {
        let (mut rng, started) = (Seed(0).stream(index), Instant::now());
        let draw = Draw::of_case(&mut rng, index, size);
        let stop = || started.elapsed() > PATIENCE || unless_interrupted().is_err();
        let input = format.generate_until(&mut rng, &draw, &stop).ok()?.case.input;
        (input.len() <= MOST_CASE_BYTES).then_some(input)
    })
}
