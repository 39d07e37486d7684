//! `b[n]: perm of a` and `c[2*n]: each 1..n times 2`: given elements, in any order.

use super::extent::Extent;
use super::kind::{Kind, Scalar};
use crate::format::expr::{Contents, Env, EvalError, Expr, VarId};
use crate::format::layout::Layout;
use crate::format::limits;

#[derive(Clone, Debug)]
pub struct Rearrangement {
    pub var: VarId,
    /// `None` for a string, whose characters have no spaces between them.
    pub extent: Option<Extent>,
    /// The kind of one element.
    pub kind: Kind,
    pub source: Supply,
}

impl Rearrangement {
    /// The first index, and the elements in the order of their source. Fails if they are too many or too few.
    pub fn pool(&self, env: &Env) -> Result<(i128, Pool), String> {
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
            Supply::Elements(var, _) => {
                let pool = Pool(env.contents(*var).clone());
                check(pool.len() as i128)?;
                pool
            }
            Supply::Each(scalar, times) => {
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
    pub fn write(&self, layout: &mut Layout, (first, pool): &(i128, Pool), order: &[usize]) -> Contents {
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

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a format holds few, and reads them for every value")]
pub enum Supply {
    /// An earlier array or string, and its length.
    Elements(VarId, Expr),
    /// Each value of a range or a class, so many times.
    Each(Scalar, Expr),
}

/// The elements to rearrange: single values, or strings.
pub struct Pool(pub Contents);

impl Pool {
    pub fn len(&self) -> usize {
        self.0.rows.as_ref().map_or(self.0.items.len(), |rows| rows.ends.len())
    }

    pub fn element(&self, at: usize) -> &[i128] {
        let Some(rows) = &self.0.rows else { return &self.0.items[at..=at] };
        &self.0.items[at.checked_sub(1).map_or(0, |before| rows.ends[before])..rows.ends[at]]
    }

    /// The positions in the order of their elements.
    pub fn sorted(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.sort_by_key(|&at| self.element(at));
        order
    }
}
