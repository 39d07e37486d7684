//! `b[n]: perm of a` and `c[2*n]: each 1..n times 2`: given elements, in any order.

mod generate;
pub mod parse;
mod read;
mod rewrite;

use crate::format::layout::Layout;
use crate::format::limits;
use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct Rearrangement {
    var: VarId,
    /// `None` for a string, whose characters have no spaces between them.
    pub extent: Option<Extent>,
    /// The kind of one element.
    pub kind: Kind,
    source: Source,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a format holds few, and reads them for every value")]
enum Source {
    /// An earlier array or string, and its length.
    Elements(VarId, Expr),
    /// Each value of a range or a class, so many times.
    Each(Scalar, Expr),
}

impl Rearrangement {
    /// The first index, and the elements in the order of their source. Fails if they are too many or too few.
    fn pool(&self, env: &Env) -> Result<(i128, Pool), String> {
        let written = self.extent.as_ref().map(|extent| extent.resolve(env)).transpose();
        let (first, count) = written
            .map_err(|error| error.to_string())?
            .map_or((1, None), |(first, count)| (first, Some(count)));
        let check = |available: i128| match count {
            Some(count) if count as i128 != available => {
                Err(format!("{available} values do not fill {count} places"))
            }
            _ if available > limits::CASE_VALUES as i128 => Err(limits::case_too_large()),
            _ => Ok(()),
        };
        let pool = match &self.source {
            Source::Elements(var, _) => {
                let pool = Pool(env.contents(*var).clone());
                check(pool.len() as i128)?;
                pool
            }
            Source::Each(scalar, times) => {
                let domain = scalar.domain(env).map_err(|error| error.to_string())?;
                let times = times.eval(env).map_err(|error| error.to_string())?;
                if times < 0 {
                    return Err(EvalError::NegativeCount(times).to_string());
                }
                let count = domain.count().saturating_mul(times);
                check(count)?;
                Pool(Contents::list((0..count).map(|at| domain.at(at / times)).collect(), 1))
            }
        };
        Ok((first, pool))
    }

    /// Writes the elements at these positions of the pool, and returns them as later lines see them.
    fn write(&self, layout: &mut Layout, (first, pool): &(i128, Pool), order: &[usize]) -> Contents {
        let elements = order.iter().map(|&at| pool.element(at));
        if let Kind::Text(_) = self.kind {
            return layout.strings(&Vec::from_iter(elements.map(<[i128]>::to_vec)), *first);
        }
        let items: Vec<i128> = elements.map(|element| element[0]).collect();
        match self.extent {
            Some(_) => items.iter().for_each(|&item| layout.scalar(item, self.kind.notation())),
            None => layout.string(&items),
        }
        Contents::list(items, *first)
    }
}

/// The elements to rearrange: single values, or strings.
struct Pool(Contents);

impl Pool {
    fn len(&self) -> usize {
        self.0.rows.as_ref().map_or(self.0.items.len(), |rows| rows.ends.len())
    }

    fn element(&self, at: usize) -> &[i128] {
        let Some(rows) = &self.0.rows else { return &self.0.items[at..=at] };
        &self.0.items[at.checked_sub(1).map_or(0, |before| rows.ends[before])..rows.ends[at]]
    }

    /// The positions in the order of their elements.
    fn sorted(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.sort_by_key(|&at| self.element(at));
        order
    }
}

impl Forecast for Rearrangement {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let (available, value) = match &self.source {
            Source::Elements(var, len) if *var >= forecaster.unknown => {
                (forecaster.range(len), forecaster.var_bounds[var.0].value)
            }
            Source::Elements(_, len) => (forecaster.range(len), Interval::ANY),
            Source::Each(scalar, times) => {
                let times = forecaster.range(times).meet(Interval::NATURAL).nonempty()?;
                let ranges =
                    scalar.options.iter().map(|[lo, hi]| (forecaster.range(lo), forecaster.range(hi)));
                let each =
                    ranges.map(|(lo, hi)| (hi.plus(lo.negated()).plus(ONE), Interval::new(lo.lo, hi.hi)));
                // Ranges may overlap, so together they hold at least as much as the largest.
                let (count, value) = each.fold((Interval::ZERO, None), |(sum, hull), (count, value)| {
                    let sum = Interval::new(sum.lo.max(count.lo), sum.hi.saturating_add(count.hi.max(0)));
                    (sum, Some(value.join(hull.unwrap_or(value))))
                });
                let count = scalar.fixed.as_ref().map_or(count, |domain| Interval::point(domain.count()));
                (count.times(times), value?.nonempty().unwrap_or(Interval::ZERO))
            }
        };
        let len = match &self.extent {
            Some(extent) => forecaster.extent(extent)?.meet(available).nonempty()?,
            None => available.meet(Interval::NATURAL).nonempty()?,
        };
        let items = if let Kind::Text(_) = self.kind { Interval::new(len.lo, i128::MAX) } else { len };
        forecaster.var_bounds[self.var.0] = VarBounds { value, len, items };
        estimate.add_values(len, i128::MAX);
        Some(())
    }
}
