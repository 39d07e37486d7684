//! Draws an order: often one that is close to the source's, or that has a pattern.

use rand::prelude::*;

use crate::format::ast::{Pool, Rearrangement, Supply};
use crate::format::draw::Extreme;
use crate::format::generate::generator::{Generator, Result};
use crate::format::values::to_count;
use crate::model::CaseRng;
use crate::patterns::drawn;

pub fn generate(generator: &mut Generator, rearranged: &Rearrangement) -> Result<()> {
    let pool = rearranged.pool(&generator.env).map_err(|why| generator.stuck(why))?;
    generator.spend(pool.1.0.items.len())?;
    let style = match generator.sampler.draw.extreme() {
        _ if generator.sampler.is_uniform => SHUFFLED,
        Some(Extreme::Random) => SHUFFLED,
        Some(Extreme::Ordered) => 0,
        Some(Extreme::Highest) => 1,
        _ => generator.sampler.rng.random_range(0..16),
    };
    let times = match &rearranged.source {
        Supply::Each(_, times) => times.eval(&generator.env).map_or(1, to_count),
        Supply::Elements(..) => 1,
    };
    let order = order(generator.sampler.rng, &pool.1, times, style);
    generator.env.store(rearranged.var, rearranged.write(&mut generator.layout, &pool, &order));
    Ok(())
}

const SHUFFLED: u32 = u32::MAX;

/// The pool holds runs of `times` equal elements.
fn order(rng: &mut CaseRng, pool: &Pool, times: usize, style: u32) -> Vec<usize> {
    let len = pool.len();
    let mut order: Vec<usize> = (0..len).collect();
    if len < 2 {
        return order;
    }
    let [here, there] = [(); 2].map(|()| rng.random_range(0..len));
    match style {
        0 => {}
        1 => order.reverse(),

        4 => order.rotate_left(here),
        5 => order.swap(here, there),
        6 => order[here.min(there)..=here.max(there)].reverse(),
        7 => (1..len).filter(|_| rng.random_bool(0.3)).for_each(|at| order.swap(at - 1, at)),
        8 | 9 if times > 1 => {
            // Each value once, and then each again: all pairs cross, or all nest.
            order.sort_by_key(|at| at % times);
            order
                .chunks_mut(len / times)
                .skip(1)
                .step_by(2)
                .filter(|_| style == 9)
                .for_each(<[usize]>::reverse);
        }
        10 if times > 1 => order = nested(rng, len, times),
        SHUFFLED => order.shuffle(rng),
        _ => {
            let (sorted, mut ranks) = (pool.sorted(), Vec::from_iter(0..len as i128));
            ranks.shuffle(rng);
            drawn::distinct(rng, &mut ranks);
            order = ranks.into_iter().map(|rank| sorted[rank as usize]).collect();
        }
    }
    order
}

/// An order in which the copies of two values never cross, like brackets.
fn nested(rng: &mut CaseRng, len: usize, times: usize) -> Vec<usize> {
    let mut runs: Vec<_> = (0..len).step_by(times).map(|start| start..start + times).collect();
    runs.shuffle(rng);
    let mut open = Vec::new();
    let next = |_| {
        if open.is_empty() || rng.random() {
            open.extend(runs.pop());
        }
        let at = open.last_mut()?.next();
        open.pop_if(|run| run.start == run.end);
        at
    };
    (0..len).filter_map(next).collect()
}
