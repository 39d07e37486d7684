//! Shares the room out among sizes that compete for it, as under `require n * m <= 1e6`.
//!
//! Sizes are drawn in order, so on the upper bounds the first would always take it all.

use num_integer::Roots;
use rand::prelude::*;

use super::tuning::ROOM;
use crate::format::ast::{Array, Ast, Construct, Kind, Shape, Step};
use crate::format::draw::{Bounds, Draw, Extreme};
use crate::format::expr::{Purpose, Var, VarId};
use crate::format::forecast::{self, Estimate, Sizes};
use crate::format::measure::{self, Magnitudes, QuantityId};
use crate::model::{CaseRng, Size};

/// Caps on the earlier sizes, which leave room to the last one that competes.
#[derive(Clone, Debug)]
pub struct Shares {
    even: Magnitudes,
    all_to_last: Magnitudes,
}

/// The sizes that a rule, a bound or a loop around them ties to another size. Only they can compete.
/// A loop counts only if `loops_tie`.
fn tied_sizes(steps: &[Step], vars: &[Var], loops_tie: bool) -> Vec<VarId> {
    let is_size = |var: VarId| vars[var.0].purpose == Purpose::Size || vars[var.0].has_free_length();
    let mut tied = Vec::new();
    for step in steps {
        let mut inner = Vec::new();
        for body in step.construct.bodies() {
            tied.extend(tied_sizes(body, vars, loops_tie));
            inner.extend(body.iter().filter_map(Step::declares).filter(|&var| is_size(var)));
        }
        let declared = match step.shape() {
            Shape::Unwritten => Vec::new(),
            Shape::Item(..) if !loops_tie && repeats_like_a_loop(step) => continue,
            Shape::Item(var, _) if is_size(var) => vec![var],
            Shape::Loop { .. } if loops_tie && step.uses.iter().any(|&var| is_size(var)) => inner,
            _ => continue,
        };
        let used = step.uses.iter().copied();
        let sizes = used.filter(|&var| is_size(var) || vars[var.0].purpose == Purpose::EdgeCount);
        let sizes: Vec<_> = sizes.chain(declared).map(|var| vars[var.0].first_of_name).collect();
        if sizes.len() > 1 {
            tied.extend(sizes);
        }
    }
    tied
}

/// Whether a step is an array of strings whose lengths depend on no other value.
fn repeats_like_a_loop(step: &Step) -> bool {
    let Construct::Array(Array { kind: Kind::Text(text), .. }) = &step.construct else { return false };
    text.parts.iter().flat_map(|part| &part.most).all(|most| most.constant().is_some())
}

impl Shares {
    /// Finds them by trial. `largest` measures a case that is as large as some caps allow.
    pub fn find(ast: &Ast, mut largest: impl FnMut(Magnitudes) -> Option<Magnitudes>) -> Option<Self> {
        // Without a `sum` line, repetitions compete for room only if the largest input is too large to make.
        let is_too_large = |whole: Estimate| whole.totals[0].hi > ROOM;
        let loops_tie = ast.sums > 0 || forecast::whole(ast, Size::Max, Sizes::Any).is_some_and(is_too_large);
        let (quantities, sizes) = (
            measure::quantities(ast).into_iter().map(|it| it.id),
            tied_sizes(&ast.body, &ast.vars, loops_tie),
        );
        let tied: Vec<_> = quantities.filter(|id| sizes.contains(&id.var())).collect();
        let uncapped = (tied.len() > 1).then(|| largest(Magnitudes::UNLIMITED))??;
        let rivals = (1..tied.len()).rev().map(|last| &tied[..=last]).find(|rivals| {
            let last = rivals[rivals.len() - 1];
            largest(capped(rivals, 1)).is_some_and(|found| found.get(last) > uncapped.get(last))
        })?;
        // The room is mostly a limit on their sum or on their product. A tie goes to the larger case.
        let sizes = || rivals.iter().map(|&id| u128::from(uncapped.get(id)));
        let sum = sizes().sum::<u128>() / rivals.len() as u128;
        let product = sizes().fold(1, |all, size| size.max(1).saturating_mul(all));
        let even = [product.nth_root(rivals.len() as u32), sum]
            .map(|cap| capped(rivals, cap as u64))
            .into_iter()
            .max_by_key(|&caps| {
                largest(caps).and_then(|found| rivals.iter().map(|&id| found.get(id)).min())
            })?;
        Some(Self { even, all_to_last: capped(rivals, 1) })
    }

    pub fn concern(draw: &Draw) -> bool {
        let is_largest =
            matches!(draw.bounds, Bounds::Cap | Bounds::Upper(Extreme::Random | Extreme::Lopsided));
        is_largest && draw.cap == Size::Max && draw.caps == Magnitudes::UNLIMITED
    }

    pub fn apply(&self, rng: &mut CaseRng, draw: Draw) -> Draw {
        match draw.extreme() {
            None if rng.random() => draw,
            Some(Extreme::Lopsided) => {
                Draw { caps: self.all_to_last, bounds: Bounds::Upper(Extreme::Random), ..draw }
            }
            _ => Draw { caps: self.even, ..draw },
        }
    }
}

fn capped(rivals: &[QuantityId], cap: u64) -> Magnitudes {
    let mut caps = Magnitudes::UNLIMITED;
    rivals[..rivals.len() - 1].iter().for_each(|&earlier| caps.set(earlier, cap));
    caps
}
