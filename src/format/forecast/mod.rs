//! Looks ahead over the steps still to come, with a range for each value that is not drawn yet.
//!
//! A forecast may call an impossible value possible, but never the reverse.

mod constructs;
mod estimate;
mod forecaster;
mod kinds;
mod running;
mod steps;

pub use self::constructs::blocks::one_repetition;
pub use self::estimate::{Estimate, VarBounds};
pub use self::forecaster::{Forecaster, Sizes};
pub use self::kinds::bounds_of;
pub use self::running::{Probe, Running, is_within};
pub use self::steps::walk;
use crate::format::ast::Ast;
use crate::format::draw::Draw;
use crate::format::expr::{Env, VarId};
use crate::model::{Interval, Size};

/// Forecasts a whole case, with sizes kept to `cap` as far as `sizes` says.
pub fn whole(ast: &Ast, cap: Size, sizes: Sizes) -> Option<Estimate> {
    let mut forecaster = Forecaster {
        ast,
        env: &Env::new(&ast.vars),
        draw: &Draw::smallest(cap),
        sizes,
        unknown: VarId(0),
        var_bounds: &mut vec![VarBounds::of(Interval::ANY); ast.vars.len()],
        assumed: [None; 2],
        running: Running::default(),
        work: &mut 0,
    };
    walk(&mut forecaster, &ast.body)
}
