//! `n+m` rows, `2*m` or `2*n-1`, are mostly two blocks that hold different things, such as weights and then edges.

use super::steps::{Count, Layout, Line, Repeat, Step};
use super::term::{Base, Term, Var};

/// The layout with such rows as two blocks, in either order. It is given back as it is where it has none.
pub fn split(layout: Layout) -> Vec<Layout> {
    let in_order = |is_swapped| {
        let mut vars = layout.vars;
        Layout { steps: split_steps(&layout.steps, &mut vars, is_swapped), vars, ..Layout::default() }
    };
    let first = in_order(false);
    if first.vars == layout.vars { vec![first] } else { vec![first, in_order(true)] }
}

fn split_steps(steps: &[Step], vars: &mut Var, is_swapped: bool) -> Vec<Step> {
    let mut split = Vec::new();
    for step in steps {
        let Step::Repeat(repeat) = step else {
            split.push(step.clone());
            continue;
        };
        let Some((row, mut counts)) = repeat.row().zip(repeat.written().and_then(parts)) else {
            split.push(Step::Repeat(Repeat {
                body: split_steps(&repeat.body, vars, is_swapped),
                ..repeat.clone()
            }));
            continue;
        };
        counts.rotate_left(is_swapped.into());
        let (counter, values) = (*vars, *vars + 1..*vars + 1 + row.len());
        *vars = values.end;
        let body = vec![Step::Line(Line { values, array: None })];
        split.push(Step::Repeat(Repeat { count: Count::Written(counts[0]), ..repeat.clone() }));
        split.push(Step::Repeat(Repeat { counter, count: Count::Written(counts[1]), body }));
    }
    split
}

fn parts(count: Term) -> Option<[Term; 2]> {
    match (count.base, count.offset) {
        (Base::Sum(one, other), 0) => Some([one, other].map(|var| Base::Value(var).plus(0))),
        (Base::Times(2, var), -1) => Some([0, -1].map(|offset| Base::Value(var).plus(offset))),
        // Twice the first value more often counts one list, such as points to be paired.
        (Base::Times(2, var @ 1..), 0) => Some([Base::Value(var).plus(0); 2]),
        _ => None,
    }
}
