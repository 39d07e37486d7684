//! What must hold for every row of every table.

use super::mixes::{self, Mix};
use super::{Frame, Make, Pattern};
use crate::model::{CaseIndex, CaseRng, Interval, Seed};

fn rows<How>(mixes: &[Mix<How>]) -> Vec<&'static Pattern<How>> {
    let mut rows: Vec<_> = mixes.iter().flat_map(|mix| mix.0).flat_map(|(table, _)| *table).collect();
    rows.sort_by_key(|row| row.name);
    rows.dedup_by_key(|row| row.name);
    rows
}

fn rng() -> CaseRng {
    Seed(1).stream(CaseIndex(0))
}

#[test]
fn every_sequence_fills_any_frame() {
    let ranges =
        [(0, 0), (0, 1), (-9, -3), (1, 1_000_000_000), (i128::MAX - 1, i128::MAX), (i128::MIN, i128::MAX)];
    let rng = &mut rng();
    for row in rows(&[mixes::NUMBERS, mixes::GRID]) {
        for range in ranges.map(|(lo, hi)| Interval::new(lo, hi)) {
            for len in [0, 1, 2, 3, 7, 40].repeat(4) {
                let values = row.fill(rng, Frame { len, range, row: len.isqrt().max(1) });
                assert_eq!(values.len(), len, "{}", row.name);
            }
        }
    }
}

#[test]
fn an_order_keeps_the_values_and_a_repeat_adds_none() {
    let (rng, rising) = (&mut rng(), Vec::from_iter((0..9).map(|at| at * at)));
    for row in rows(&[mixes::NUMBERS, mixes::GRID]).repeat(20) {
        let mut values = rising.clone();
        row.rearrange(rng, &mut values);
        values.sort_unstable();
        assert!(values.iter().all(|value| rising.contains(value)), "{}", row.name);
        assert!(values == rising || matches!(row.how, Make::Repeat(_)), "{}", row.name);
    }
}

#[test]
fn every_pattern_of_pairs_keeps_to_its_labels() {
    let rng = &mut rng();
    for row in rows(&[mixes::OTHER_PAIRS]).repeat(5) {
        for (labels, most) in
            [0, 1, 2, 3, 4, 9, 1 << 40].into_iter().flat_map(|it| [0, 1, 2, 5, 50].map(|most| (it, most)))
        {
            let pairs = row.make(rng, labels, most);
            assert!(pairs.as_flattened().iter().all(|&label| label < labels), "{}: {pairs:?}", row.name);
        }
        assert!(!row.make(rng, 20, 40).is_empty(), "{}", row.name);
    }
}

#[test]
fn every_tree_gives_each_vertex_a_lower_parent() {
    let rng = &mut rng();
    for row in rows(&[mixes::TREE]) {
        for vertices in 1..30 {
            let edges = row.make(rng, vertices, vertices - 1);
            assert!(edges.iter().map(|edge| edge[1]).eq(1..vertices), "{}", row.name);
            assert!(edges.iter().all(|[parent, child]| parent < child), "{}", row.name);
        }
    }
}
