//! Small random changes to an input: mutations, and values taken from a dictionary.

use rand::prelude::*;

use super::columns::{Column, columns};
use super::validity::{TRIES, allows, candidate, written};
use super::{Dictionary, restyle, words};
use crate::edit::{Candidate, removal};
use crate::format::tree::{AtomId, AtomKind};
use crate::format::{Draft, Format, Magnitudes};
use crate::model::{CaseRng, Interval};
use crate::patterns::{pick, uniform};

/// One random edit of an input.
pub struct Editor<'e> {
    pub rng: &'e mut CaseRng,
    pub base: &'e Candidate,
    pub columns: &'e [Column],
    pub draft: Draft<'e>,
}

/// A valid input that differs from this one in a few small ways.
pub fn mutate(format: &Format, input: &str, rng: &mut CaseRng, caps: &Magnitudes) -> Option<String> {
    edit(format, input, rng, caps, |editor| {
        match editor.rng.random_range(0..10) {
            0 => editor.delete_position()?,
            1 | 2 => editor.repeat_position()?,
            3 => drop(restyle::fill(editor.columns.choose(editor.rng)?, editor.rng, &mut editor.draft)),
            4 => editor.swap_values()?,
            5 if editor.rng.random_bool(0.4) => editor.copy_column()?,
            6 if editor.base.reading.text.contains(char::is_alphabetic) => {
                return candidate(format, &words::reuse(editor.rng, &editor.base.reading.text)?);
            }
            _ => editor.change_value()?,
        }
        written(format, &editor.draft)
    })
}

/// A valid input like this one that holds numbers or words from the dictionary, or adds up to them.
pub fn plant(
    format: &Format,
    input: &str,
    rng: &mut CaseRng,
    dictionary: &Dictionary,
    caps: &Magnitudes,
) -> Option<String> {
    edit(format, input, rng, caps, |editor| {
        match editor.columns.choose(editor.rng)? {
            column if column.range.width() < 64 && column.atoms.len() > 2 && editor.rng.random_bool(0.3) => {
                editor.plant_numeral(column, dictionary)?
            }
            column
                if column.kind == AtomKind::Number
                    && !dictionary.rows.is_empty()
                    && editor.rng.random_bool(0.15) =>
            {
                editor.plant_row(dictionary)?
            }
            column if column.kind == AtomKind::Number => editor.plant_number(column, dictionary)?,
            _ => {
                return candidate(format, &words::plant(editor.rng, &editor.base.reading.text, dictionary)?);
            }
        }
        written(format, &editor.draft)
    })
}

/// Applies a few edits in turn. Each gives a valid input, so the next can count on that.
fn edit(
    format: &Format,
    input: &str,
    rng: &mut CaseRng,
    caps: &Magnitudes,
    edit: impl Fn(&mut Editor) -> Option<Candidate>,
) -> Option<String> {
    let mut current = candidate(format, input)?;
    for _ in 0..pick(rng, &[1, 1, 1, 2, 2, 3, 4]) {
        let columns = columns(format, &current, caps);
        let attempt =
            |_| edit(&mut Editor { rng, base: &current, columns: &columns, draft: current.draft() });
        let is_good = |edited: &Candidate| {
            edited.reading.text != current.reading.text && allows(format, edited, &current, caps)
        };
        let Some(edited) = (0..TRIES).filter_map(attempt).find(is_good) else { break };
        current = edited;
    }
    Some(current.reading.text).filter(|text| text != input)
}

impl<'e> Editor<'e> {
    /// A column is chosen first, so that a lone k is changed as often as a long array.
    fn any_atom(&mut self) -> Option<(&'e Column, AtomId)> {
        let column = self.columns.choose(self.rng)?;
        Some((column, *column.atoms.choose(self.rng)?))
    }

    pub fn change_value(&mut self) -> Option<()> {
        let ((column, atom), (source, one), (_, other)) =
            (self.any_atom()?, self.any_atom()?, self.any_atom()?);
        let [own, one, other] = [atom, one, other].map(|atom| self.draft.value(atom));
        let (rng, step) = (&mut *self.rng, self.base.tree().atom(atom).step());
        let some = source.atoms.iter().filter(|_| rng.random_bool(0.7));
        let total = some.fold(0_i128, |total, &atom| total.saturating_add(self.draft.value(atom)));
        let value = match rng.random_range(0..14) {
            _ if column.kind != AtomKind::Number && rng.random() => uniform(rng, column.range),
            0..4 => own.saturating_add(pick(rng, &[-1, 1, -1, 1, -2, 2, -3, 3]) * step),
            4 | 5 => one,
            6 => one.saturating_add(other),
            7 => one.saturating_sub(other),
            8 => pick(rng, &[one.saturating_mul(other), one ^ other, one.saturating_neg()]),
            9 => pick(rng, &[own.saturating_mul(2), own / 2]),
            10 => pick(rng, &[total, total, total / 2]),
            11 => pick(rng, &[column.range.lo, column.range.hi]),
            12 => {
                uniform(rng, column.range.near_zero(own.saturating_abs().saturating_mul(2).saturating_add(3)))
            }
            _ => uniform(rng, column.range),
        };
        self.draft.set(atom, column.range.clamp(value.saturating_add(pick(rng, &[0, 0, 0, 0, 1, -1]))));
        Some(())
    }

    pub fn swap_values(&mut self) -> Option<()> {
        let (column, atom) = self.any_atom()?;
        self.draft.swap([atom, *column.atoms.choose(self.rng)?]);
        Some(())
    }

    /// Where a problem asks to turn one list into another, that is mostly possible only if they are nearly equal.
    fn copy_column(&mut self) -> Option<()> {
        let to = self.columns.choose(self.rng)?;
        let is_alike = |from: &&Column| from.var != to.var && from.kind == to.kind && from.atoms.len() > 1;
        let from = self.columns.iter().filter(is_alike).choose(self.rng)?;
        for (&to, &from) in to.atoms.iter().zip(&from.atoms) {
            self.draft.set(to, self.draft.value(from));
        }
        Some(())
    }

    fn delete_position(&mut self) -> Option<()> {
        let dimension =
            self.base.dimensions().iter().filter(|dimension| dimension.spare > 0).choose(self.rng)?;
        let position = self.rng.random_range(0..dimension.positions);
        self.draft = removal(self.base, dimension, position..position + 1);
        Some(())
    }

    /// Makes some lists one longer, by a copy of one of their elements.
    fn repeat_position(&mut self) -> Option<()> {
        let tree = self.base.tree();
        let is_tests = |lists: &[_]| lists.iter().any(|&(list, _)| tree.tests == Some(list));
        let dimension =
            self.base.dimensions().iter().filter(|dimension| !is_tests(&dimension.lists)).choose(self.rng)?;
        let [from, to] = [0, 1].map(|more| self.rng.random_range(0..dimension.positions + more));
        for &(list, slope) in &dimension.lists {
            let mut elements = tree.children(list).to_vec();
            let copied = elements.get(from * slope..(from + 1) * slope)?.to_vec();
            let to = (to * slope).min(elements.len());
            elements.splice(to..to, copied);
            self.draft.set_children(list, elements);
        }
        self.draft.add(dimension.count, 1);
        Some(())
    }

    /// Programs read a string, or a list of small numbers, as the digits of one number.
    fn plant_numeral(&mut self, column: &Column, dictionary: &Dictionary) -> Option<()> {
        let (base, room) = (column.range.width().max(1) as i128 + 1, column.atoms.len());
        let most = base.checked_pow(room as u32).unwrap_or(i128::MAX);
        let number = dictionary.number(self.rng, Interval::new(base * base, most - 1))?;
        let rest = std::iter::successors(Some(number), |rest| Some(rest / base)).take_while(|&rest| rest > 0);
        let mut digits: Vec<i128> = rest.map(|rest| rest % base).collect();
        if self.rng.random_bool(0.8) {
            digits.reverse();
        }
        let spare = room - digits.len();
        let start = pick(self.rng, &[0, 0, spare]);
        let zeros = column.atoms[..start].iter().map(|atom| (atom, 0));
        for (&atom, digit) in zeros.chain(column.atoms[start..].iter().zip(digits)) {
            self.draft.set(atom, column.range.lo + digit);
        }
        Some(())
    }

    fn plant_row(&mut self, dictionary: &Dictionary) -> Option<()> {
        let row = dictionary.rows.choose(self.rng)?;
        let numbers = self.columns.iter().filter(|column| column.kind == AtomKind::Number);
        let mut places: Vec<_> =
            numbers.flat_map(|column| column.atoms.iter().map(|&atom| (atom, column.range))).collect();
        places.sort_unstable_by_key(|&(atom, _)| atom);
        let len = row.len().min(places.len());
        let [from, to] = [row.len(), places.len()].map(|whole| self.rng.random_range(0..=whole - len));
        for (&value, &(atom, range)) in row[from..][..len].iter().zip(&places[to..]) {
            range.contains(value).then(|| self.draft.set(atom, value))?;
        }
        Some(())
    }

    fn plant_number(&mut self, column: &Column, dictionary: &Dictionary) -> Option<()> {
        let (atom, (_, other)) = (*column.atoms.choose(self.rng)?, self.any_atom()?);
        let (rng, draft, range) = (&mut *self.rng, &mut self.draft, column.range);
        // A real is held as a multiple of its last decimal, and a literal stands for whole units.
        let unit = self.base.tree().atom(atom).unit(0);
        let number = |rng: &mut CaseRng, range: Interval| {
            dictionary
                .number(rng, Interval::new(range.lo / unit, range.hi / unit))
                .map(|number| number * unit)
        };
        match rng.random_range(0..12) {
            0..4 => draft.set(atom, number(rng, range)?),
            4 | 5 => column
                .atoms
                .iter()
                .try_for_each(|&atom| number(rng, range).map(|value| draft.set(atom, value)))?,
            6 => {
                let value = number(rng, range)?;
                column.atoms.iter().filter(|_| rng.random_bool(0.8)).for_each(|&atom| draft.set(atom, value));
            }
            7 => {
                let known = draft.value(other);
                let gap = number(rng, range.plus(Interval::point(known).negated()).abs())?;
                draft.set(atom, known.saturating_add(pick(rng, &[gap, -gap])));
            }
            8 => {
                let product = number(rng, range.times(range))?;
                let factor = (rng.random_range(2..=6)..1000).find(|factor| product % factor == 0)?;
                draft.set(other, factor);
                draft.set(atom, product / factor);
            }
            _ => {
                let [from, to] = [(); 2].map(|()| rng.random_range(0..column.atoms.len()));
                let terms = pick(
                    rng,
                    &[
                        &column.atoms[..],
                        &column.atoms[..],
                        &column.atoms[from.min(to)..=from.max(to)],
                        &[atom, other],
                    ],
                )
                .to_vec();
                let total = number(rng, range.times(Interval::point(terms.len() as i128)))?;
                share_out(rng, draft, &terms, total);
            }
        }
        Some(())
    }
}

/// Changes the atoms so that they add up to `total`, as far as their ranges allow.
fn share_out(rng: &mut CaseRng, draft: &mut Draft, atoms: &[AtomId], mut total: i128) {
    let ranges: Vec<Interval> = atoms.iter().map(|&atom| draft.tree.atom(atom).range).collect();
    // What the atoms after each one can add up to.
    let mut sums = vec![Interval::ZERO; atoms.len()];
    (1..atoms.len()).rev().for_each(|at| sums[at - 1] = sums[at].plus(ranges[at]));
    for (at, (&atom, later)) in atoms.iter().zip(sums).enumerate() {
        let possible =
            ranges[at].meet(Interval::point(total).plus(later.negated())).nonempty().unwrap_or(ranges[at]);
        let value = if possible.contains(draft.value(atom)) && rng.random() {
            draft.value(atom)
        } else {
            uniform(rng, possible)
        };
        draft.set(atom, value);
        total = total.saturating_sub(value);
    }
}
