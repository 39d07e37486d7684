//! Bounds that use the earlier elements of their own array, as in `a[i in 1..n]: a[i-1]..a[i-1]+9`.

use super::Array;
use crate::format::kinds::Bounded;
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::cursor::is_name_part;

/// So many elements before the first count as 0.
const ZEROS: usize = 16;

impl Parser<'_> {
    /// Makes an array's own name visible to its bounds, if they use it and it means nothing else.
    pub(super) fn declare_prefix(
        &mut self,
        name: &str,
        kind: &Span,
        counter: Option<VarId>,
    ) -> Result<Option<VarId>> {
        let text = &self.source[kind.clone()];
        let is_own = |(at, _): (usize, _)| {
            !text[..at].ends_with(is_name_part) && text[at + name.len()..].starts_with('[')
        };
        if counter.is_none()
            || self.find(name).is_some()
            || text.starts_with(['"', '\'', '['])
            || !text.match_indices(name).any(is_own)
        {
            return Ok(None);
        }
        self.declare(name, Declared::new(Type::INTEGER, 1)).map(Some)
    }

    pub(super) fn close_prefix(
        &mut self,
        prefix: Option<VarId>,
        bounded: &Bounded,
        span: &Span,
    ) -> Result<()> {
        let Some(prefix) = prefix else { return Ok(()) };
        // The array itself is to be the first variable of this name.
        self.vars[prefix.0].name.clear();
        match bounded.kind.notation() {
            Notation::Integer if self.vars[prefix.0].measures.is_empty() => Ok(()),
            _ => Err(Diagnostic::new(
                span.clone(),
                "bounds can use only single whole elements of their own array",
            )
            .hint("say it on the next line instead, as in `require all a[i] >= a[i-1]`")),
        }
    }
}

impl Array {
    /// Prepares the bounds of the element that follows `earlier`. The elements are visited in order.
    pub(super) fn visit(&self, env: &mut Env, first: i128, earlier: &[i128]) {
        self.extent.visit(env, first, earlier.len());
        match (self.prefix, earlier.last()) {
            (None, _) => {}
            (Some(prefix), None) => {
                env.store(prefix, Contents::list(vec![0; ZEROS], first.saturating_sub(ZEROS as i128)))
            }
            (Some(prefix), Some(&last)) => env.items_mut(prefix).push(last),
        }
    }

    /// The part of an element's domain that leaves room for `later` ones, where each element is a bound of the
    /// next and the other bound is fixed. It is about `shares` even shares of what is left.
    pub(super) fn paced(
        &self,
        scalar: &Scalar,
        env: &mut Env,
        domain: Domain,
        later: i128,
        shares: i128,
    ) -> Domain {
        let (Some(prefix), range) = (self.prefix, domain.hull()) else { return domain };
        let Some(last) = env.items_mut(prefix).pop() else { return domain };
        // The bounds that would follow an element in the middle of the range.
        let middle = range.lo.midpoint(range.hi);
        env.items_mut(prefix).push(middle);
        let next = scalar.domain(env).map_or(range, |next| next.hull());
        env.items_mut(prefix).pop();
        env.items_mut(prefix).push(last);
        let share = |gap: i128| {
            let spare = range.hi.saturating_sub(range.lo).saturating_sub(gap.saturating_mul(later)).max(0);
            spare.min(spare.saturating_mul(shares).saturating_add(later) / (later + 1))
        };
        let least_gap = i128::from(self.distinct);
        let part = if next.hi == range.hi && next.lo >= middle {
            Interval::new(range.lo, range.lo.saturating_add(share((next.lo - middle).max(least_gap))))
        } else if next.lo == range.lo && next.hi <= middle {
            Interval::new(range.hi.saturating_sub(share((middle - next.hi).max(least_gap))), range.hi)
        } else {
            range
        };
        domain.within(part)
    }
}
