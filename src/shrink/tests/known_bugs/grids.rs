//! Wrong solutions over grids. A comment says why no shorter input can fail.

use std::collections::{BTreeMap, VecDeque};

use crate::shrink::tests::bug_search::{Bug, Input};

type Point = (i64, i64);
type Visit = (Point, u32);

const LABYRINTH: &str = "n m: 1..1000 / g: grid n m [.#] once 'S' 'G'";
const STEPS: [Point; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn cells(input: &mut Input) -> BTreeMap<Point, u8> {
    let rows = (0..input.ints(2)[0]).map(|row| (row, input.word()));
    rows.flat_map(|(row, text)| (0..).zip(text.bytes()).map(move |(at, cell)| ((row, at), cell))).collect()
}

/// The steps from `S` to `G`, where the search takes its next cell with `next`.
fn way(
    cells: &BTreeMap<Point, u8>,
    steps: &[Point],
    next: fn(&mut VecDeque<Visit>) -> Option<Visit>,
) -> Option<u32> {
    let mut open = cells.clone();
    let mut queue: VecDeque<_> =
        open.extract_if(.., |_, cell| *cell == b'S').map(|(at, _)| (at, 0)).collect();
    while let Some((at, length)) = next(&mut queue) {
        if cells[&at] == b'G' {
            return Some(length);
        }
        let around = steps.iter().map(|step| (at.0 + step.0, at.1 + step.1));
        queue.extend(
            around.filter(|to| open.remove(to).is_some_and(|cell| cell != b'#')).map(|to| (to, length + 1)),
        );
    }
    None
}

const BUGS: &[Bug] = &[
    // A detour around a wall that leads away from the goal needs two rows of three.
    Bug {
        name: "only steps towards G",
        format: LABYRINTH,
        shows: |input| {
            let cells = cells(input);
            let monotone =
                (0..4).filter_map(|at| way(&cells, &[STEPS[at], STEPS[(at + 1) % 4]], VecDeque::pop_front));
            monotone.min() != way(&cells, &STEPS, VecDeque::pop_front)
        },
        minimum: "2 3 / ... / S#G",
        runs: 500.0,
    },
    // Two ways of different lengths need a cycle longer than four.
    Bug {
        name: "stack for a queue",
        format: LABYRINTH,
        shows: |input| {
            let cells = cells(input);
            way(&cells, &STEPS, VecDeque::pop_back) != way(&cells, &STEPS, VecDeque::pop_front)
        },
        minimum: "2 3 / ... / S.G",
        runs: 450.0,
    },
    // An open cell must follow a wall on the edge, and the corners are open.
    Bug {
        name: "first row ignores walls",
        format: "h w: 2..1000 / g: grid h w [.#] / require g[1][1] == '.' and g[h][w] == '.'",
        shows: |input| {
            let cells = cells(input);
            let paths = |is_careless: bool| {
                let mut paths = BTreeMap::from([((0, -1), 1_u64)]);
                for (&(row, at), _) in cells.iter().filter(|(_, cell)| **cell == b'.') {
                    let sum = [(row - 1, at), (row, at - 1)].iter().filter_map(|from| paths.get(from)).sum();
                    paths.insert((row, at), if is_careless && row == 0 { 1 } else { sum });
                }
                paths.pop_last()
            };
            paths(true) != paths(false)
        },
        minimum: "2 3 / .#. / ...",
        runs: 100.0,
    },
    // Up to two rows of two, the first step decides the whole path.
    Bug {
        name: "greedy path of sums",
        format: "n m: 1..500 / a[n][m]: 0..1e9",
        shows: |input| {
            let (rows, columns) = (input.count(), input.count());
            let table: Vec<_> = (0..rows).map(|_| input.ints(columns)).collect();
            let mut best = vec![0; columns + 1];
            for row in &table {
                (0..columns).for_each(|at| best[at + 1] = best[at].max(best[at + 1]) + row[at]);
            }
            let held = |&(row, at): &(usize, usize)| table.get(row)?.get(at).copied();
            let step =
                |&(row, at): &(usize, usize)| [(row + 1, at), (row, at + 1)].into_iter().max_by_key(held);
            std::iter::successors(Some((0, 0)), step).map_while(|at| held(&at)).sum::<i64>() != best[columns]
        },
        minimum: "2 3 / 0 0 2 / 1 0 0",
        runs: 950.0,
    },
    // Vertices less edges plus squares counts islands less lakes, and a lake needs a ring.
    Bug {
        name: "islands ignore lakes",
        format: "n m: 1..1000 / g: grid n m [.#]",
        shows: |input| {
            let mut cells = cells(input);
            let (rows, columns) = *cells.last_key_value().unwrap().0;
            cells.retain(|_, cell| *cell == b'.');
            let mut sea: Vec<Point> = (0..=rows).flat_map(|row| [(row, -1), (row, columns + 1)]).collect();
            sea.extend((0..=columns).flat_map(|at| [(-1, at), (rows + 1, at)]));
            while let Some((row, at)) = sea.pop() {
                let around = (0..9).map(|step| (row + step / 3 - 1, at + step % 3 - 1));
                sea.extend(around.filter(|to| cells.remove(to).is_some()));
            }
            !cells.is_empty()
        },
        minimum: "3 3 / ### / #.# / ###",
        runs: 500.0,
    },
];

#[test]
fn wrong_solutions_over_grids_are_found_and_minimised() {
    super::find_and_shrink(BUGS);
}
