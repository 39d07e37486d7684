//! `x: 1..10^1000`: an integer whose bounds pass 128 bits.
//!
//! In the tree of an input, a short one is an ordinary number, so that every pass works on it. A long one is
//! a sign and a list of digits.

mod generate;
mod parse;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use crate::format::prelude::*;
use crate::format::tree::AtomKind;
use crate::text::shorten;

/// The most digits of a value that is held as one number.
const SHORT_DIGITS: usize = 36;
const SHORT: Interval =
    Interval::new(1 - 10_i128.pow(SHORT_DIGITS as u32), 10_i128.pow(SHORT_DIGITS as u32) - 1);

#[derive(Clone, Debug)]
pub struct Huge {
    var: VarId,
    bounds: [Bound; 2],
    /// The range as the format file spells it.
    spelling: String,
    step: i128,
    /// What a division by `step` leaves. `None` takes it from the lower bound.
    residue: Option<i128>,
    /// Each earlier value that this one is compared with, as `earlier op this`.
    relations: Vec<(VarId, Op)>,
    /// The comparisons that lead on from this value in its chain.
    pub onward: Vec<Op>,
}

#[derive(Clone, Debug)]
enum Bound {
    Constant(IBig),
    Ordinary(Expr),
}

/// The values that are allowed at one point of an input. Both ends are among them, unless there are none.
struct Allowed {
    lo: IBig,
    hi: IBig,
    step: IBig,
    taken: Vec<IBig>,
}

impl Huge {
    /// If `leaves_room`, the values that leave none for the rest of a chain are left out.
    fn allowed(&self, env: &Env, leaves_room: bool) -> Result<Allowed, EvalError> {
        let value = |bound: &Bound| match bound {
            Bound::Constant(value) => Ok(value.clone()),
            Bound::Ordinary(expr) => expr.eval(env).map(IBig::from),
        };
        let (mut lo, mut hi, step) =
            (value(&self.bounds[0])?, value(&self.bounds[1])?, IBig::from(self.step));
        let origin = self.residue.map_or_else(|| lo.clone(), IBig::from);
        let mut taken = Vec::new();
        for &(earlier, op) in &self.relations {
            let earlier = env.huge(earlier);
            match op {
                Op::Less | Op::AtMost => lo = lo.max(earlier + u8::from(op == Op::Less)),
                Op::Greater | Op::AtLeast => hi = hi.min(earlier - u8::from(op == Op::Greater)),
                _ => taken.push(earlier),
            }
        }
        let room = |op| &step * self.onward.iter().filter(|&&onward| leaves_room && onward == op).count();
        lo += (&origin - &lo).rem_euclid(&step) + room(Op::Greater);
        hi -= (&hi - &origin).rem_euclid(&step) + room(Op::Less);
        Ok(Allowed { lo, hi, step, taken })
    }
}

impl Allowed {
    /// An allowed value near `wanted`, which is rounded towards zero.
    fn nearest(&self, wanted: IBig) -> Option<IBig> {
        (self.lo <= self.hi).then_some(())?;
        let clamped = wanted.clamp(self.lo.clone(), self.hi.clone());
        let start = match clamped < IBig::ZERO {
            true => &clamped + (&self.lo - &clamped).rem_euclid(&self.step),
            false => &clamped - (&clamped - &self.lo).rem_euclid(&self.step),
        };
        let distances = (0..=self.taken.len() as isize).flat_map(|distance| [distance, -distance]);
        let mut near = distances.map(|distance| &start + &self.step * distance);
        near.find(|value| self.lo <= *value && *value <= self.hi && !self.taken.contains(value))
    }
}

/// The part of a range that is held as one number, or else the short value nearest to it.
fn short(lo: &IBig, hi: &IBig) -> Interval {
    let shortened = |end: &IBig| i128::try_from(end.clamp(&SHORT.lo.into(), &SHORT.hi.into())).unwrap_or(0);
    Interval::new(shortened(lo), shortened(hi))
}

/// How many values a number counts as: one, and one more for each digit that makes it long.
fn weight(text: &str) -> usize {
    1 + text.trim_start_matches('-').len().saturating_sub(SHORT_DIGITS)
}

impl Parse for Huge {
    fn shape(&self) -> Shape<'_> {
        Shape::Item(self.var, None)
    }
}

impl Read for Huge {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let allowed = self.allowed(&reader.env, false).map_err(|error| reader.fail(error))?;
        let (at, label) = (reader.scanner.skip_space(), reader.label(self.var));
        let is_negative = reader.scanner.rest().starts_with('-');
        reader.scanner.take(usize::from(reader.scanner.rest().starts_with(['+', '-'])));
        let written = reader.scanner.take_while(|c| c.is_ascii_digit());
        if written.is_empty() || !reader.token_ends() {
            let found = reader.scanner.found(at);
            return Err(reader.fail_at(at, format!("expected an integer for {label}, found {found}")));
        }
        let digits = &written[written.find(|c| c != '0').unwrap_or(written.len() - 1)..];
        let text = format!("{}{digits}", if is_negative && digits != "0" { "-" } else { "" });
        let value = (digits.len() <= parse::MOST_DIGITS).then(|| text.parse::<IBig>().ok()).flatten();
        let Some(value) = value.filter(|value| allowed.nearest(value.clone()).as_ref() == Some(value)) else {
            let related = self.relations.last().map(|&(earlier, _)| reader.label(earlier));
            let related =
                related.map_or(String::new(), |earlier| format!(" and in its relation to {earlier}"));
            let message =
                format!("{label} is {}, but must be in {}{related}", shorten(&text, 40), self.spelling);
            return Err(reader.fail_at(at, message));
        };
        let nearest = i128::try_from(&value).unwrap_or(if is_negative { i128::MIN } else { i128::MAX });
        reader.check_set(self.var, nearest)?;
        reader.count(weight(&text))?;
        reader.layout.literal(&text);
        match i128::try_from(&value) {
            Ok(number) if SHORT.contains(number) => {
                reader.record(self.var, AtomKind::Number, number, short(&allowed.lo, &allowed.hi), None)
            }
            _ => reader.record_digits(self.var, is_negative, digits),
        }
        reader.env.set_huge(self.var, value);
        Ok(())
    }
}

impl Reader<'_> {
    fn record_digits(&mut self, var: VarId, is_negative: bool, digits: &str) {
        let whole = self.open();
        self.record(var, AtomKind::Symbol, is_negative.into(), Interval::new(0, 1), None);
        let list = self.free_list(Interval::new(1, parse::MOST_DIGITS as i128));
        self.set_length(&list, digits.len());
        let start = self.open();
        for digit in digits.bytes() {
            self.record(var, AtomKind::Symbol, (digit - b'0').into(), Interval::new(0, 9), None);
        }
        self.close(start, Some(list));
        self.close(whole, None);
    }
}

impl Forecast for Huge {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        forecaster.var_bounds[self.var.0] = VarBounds::of(Interval::ANY);
        estimate.add_values(ONE, i128::MAX);
        Some(())
    }
}

impl Rewrite for Huge {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let mut allowed = self.allowed(&rewriter.env, true).ok()?;
        let set = rewriter.format.vars[self.var.0].narrowed.filter(|_| rewriter.is_listing());
        set.into_iter().for_each(|set| allowed.narrow(set.lo.into(), set.hi.into()));
        let wanted = match *rewriter.inside(nodes) {
            [sign, digits] => {
                let digit =
                    |&node: &Node| char::from(b'0' + rewriter.first_value(Some(node)).clamp(0, 9) as u8);
                let digits: String = rewriter.children(Some(digits)).iter().map(digit).collect();
                let magnitude = digits.parse::<IBig>().unwrap_or_default();
                if rewriter.first_value(Some(sign)) > 0 { -magnitude } else { magnitude }
            }
            _ if rewriter.is_listing() => {
                let simplest = allowed.nearest(IBig::ZERO)?;
                let steps = |end: &IBig| (end - &simplest) / &allowed.step;
                let around = short(&steps(&allowed.lo), &steps(&allowed.hi));
                &simplest + &allowed.step * rewriter.choose(0, |choices| choices.simple(around))
            }
            _ => rewriter.first_value(nodes.first().copied()).into(),
        };
        let value = allowed.nearest(wanted)?;
        rewriter.layout.literal(&value.to_string());
        rewriter.env.set_huge(self.var, value);
        Some(())
    }
}
