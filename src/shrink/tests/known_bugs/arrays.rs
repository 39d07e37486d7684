//! Wrong solutions over arrays. A comment says why no shorter input can fail.

use crate::shrink::tests::bug_search::{Bug, Input};

fn subsets<T: Copy>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..1_u32 << items.len())
        .map(|set| (0..items.len()).filter(|at| set >> at & 1 == 1).map(|at| items[at]).collect())
}

fn pairs(input: &mut Input) -> Vec<(i64, i64)> {
    input.many(|input| (input.int(), input.int()))
}

const BUGS: &[Bug] = &[
    // Two values stay below 2^31.
    Bug {
        name: "32-bit sum",
        format: "n: 1..2e5 / a[n]: 1..1e9",
        shows: |input| i32::try_from(input.list().iter().sum::<i64>()).is_err(),
        minimum: "3 / 147483648 1000000000 1000000000",
        runs: 950.0,
    },
    Bug {
        name: "32-bit product",
        format: "n: 2..2e5 / a[n]: 1..1e6",
        shows: |input| input.list().windows(2).any(|pair| i32::try_from(pair[0] * pair[1]).is_err()),
        minimum: "2 / 2148 999760",
        runs: 600.0,
    },
    Bug {
        name: "empty best subarray",
        format: "t: 1..1e4 / tests t: /   n: 1..2e5 /   a[n]: -1e9..1e9 / sum n <= 2e5",
        shows: |input| input.many(Input::list).iter().any(|list| list.iter().all(|&value| value < 0)),
        minimum: "1 / 1 / -1",
        runs: 50.0,
    },
    // One item is taken if it fits.
    Bug {
        name: "greedy knapsack",
        format: "c: 1..1e5 / n: 1..100 / repeat n: /   w: 1..c, v: 1..1e9",
        shows: |input| {
            let (room, mut items) = (input.int(), pairs(input));
            let add = |(w, v), item: &(i64, i64)| (w + item.0, v + item.1);
            let loads = subsets(&items).map(|set| set.iter().fold((0, 0), add));
            let best = loads.filter(|load| load.0 <= room).map(|load| load.1).max();
            items.sort_by(|a, b| (b.1 * a.0).cmp(&(a.1 * b.0)));
            let greedy = items.iter().fold((0, 0), |load, item| match load.0 + item.0 <= room {
                true => add(load, item),
                false => load,
            });
            best != Some(greedy.1)
        },
        minimum: "2 / 2 / 1 1 / 2 2",
        runs: 900.0,
    },
    // Greedy is right for any two coins that include 1.
    Bug {
        name: "greedy coin change",
        format: "n: 1..100 / c[n]: 1..1e4 sorted distinct / require c[1] == 1 / x: 1..1e4",
        shows: |input| {
            let (coins, amount) = (input.list(), input.count());
            let mut fewest = vec![0; amount + 1];
            for at in 1..=amount {
                let before = coins.iter().filter_map(|&coin| at.checked_sub(coin as usize));
                fewest[at] = before.map(|before| fewest[before] + 1).min().unwrap();
            }
            let pay = |(left, used), coin: &i64| (left % coin, used + left / coin);
            coins.iter().rev().fold((amount as i64, 0), pay).1 != fewest[amount]
        },
        minimum: "3 / 1 3 4 / 6",
        runs: 500.0,
    },
    // A tie between two values needs two elements.
    Bug {
        name: "mode ties broken late",
        format: "n: 1..1e5 / a[n]: 1..1e9",
        shows: |input| {
            let list = input.list();
            let count = |value: &&i64| list.iter().filter(|other| other == value).count();
            list.iter().max_by_key(count) != list.iter().max_by_key(|value| (count(value), -**value))
        },
        minimum: "2 / 1 2",
        runs: 50.0,
    },
    // With two intervals, the first always counts and blocks at most one.
    Bug {
        name: "intervals by start",
        format: "n: 1..2e5 / repeat n: /   l < r: 1..1e9",
        shows: |input| {
            let mut intervals = pairs(input);
            let mut chosen = |key: fn(&(i64, i64)) -> (i64, i64)| {
                intervals.sort_by_key(key);
                let take =
                    |(end, count), &(l, r): &(i64, i64)| if l >= end { (r, count + 1) } else { (end, count) };
                intervals.iter().fold((0, 0), take).1
            };
            chosen(|&(l, r)| (l, r)) != chosen(|&(l, r)| (r, l))
        },
        minimum: "3 / 1 4 / 2 3 / 3 4",
        runs: 850.0,
    },
    // The two counts agree up to two elements.
    Bug {
        name: "swaps as half the misplaced",
        format: "n: 1..2e5 / p[n]: perm",
        shows: |input| {
            let (mut list, mut swaps) = (input.list(), 0);
            let misplaced = (1..).zip(&list).filter(|(at, value)| at != *value).count();
            for at in 0..list.len() {
                while let to = list[at] as usize - 1
                    && to != at
                {
                    list.swap(at, to);
                    swaps += 1;
                }
            }
            swaps != misplaced.div_ceil(2)
        },
        minimum: "4 / 2 3 4 1",
        runs: 100.0,
    },
    // Largest first is the best split of up to four values.
    Bug {
        name: "greedy split of a total",
        format: "n: 1..20, s: 1..1e6 / a[n]: 1..1e5 / require sum(a) == s",
        shows: |input| {
            let (count, total) = (input.count(), input.int());
            let mut list = input.ints(count);
            list.sort_unstable();
            let best = subsets(&list).map(|set| (total - 2 * set.iter().sum::<i64>()).abs()).min();
            best != Some(list.iter().rev().fold(0, |gap: i64, value| (gap - value).abs()))
        },
        minimum: "5 12 / 2 2 2 3 3",
        runs: 1700.0,
    },
    // State needs a test to come from, and a longer one to leave an element behind.
    Bug {
        name: "stale array tail",
        format: "t: 1..1e4 / tests t: /   n: 1..2e5 /   a[n]: 1..1e9 / sum n <= 2e5",
        shows: |input| {
            let mut memory = [0; 64];
            input.many(Input::list).iter().any(|list| {
                memory[..list.len()].copy_from_slice(list);
                memory[list.len()] == memory[list.len() - 1]
            })
        },
        minimum: "2 / 2 / 1 1 / 1 / 1",
        runs: 320.0,
    },
    Bug {
        name: "cents by truncation",
        format: "n: 1..1000 / a[n]: 0..1000 decimals 2",
        shows: |input| {
            let prices = input.many(|input| input.word().parse::<f64>().unwrap() * 100.0);
            prices.iter().any(|cents| cents.trunc() != cents.round())
        },
        minimum: "1 / 2.30",
        runs: 100.0,
    },
    // With one element the window is the whole array.
    Bug {
        name: "window over negatives",
        format: "n: 1..2e5, k: 1..1e9 / a[n]: -1e9..1e9",
        shows: |input| {
            let (count, wanted) = (input.count(), input.int());
            let list = input.ints(count);
            let exists =
                (1..=count).any(|len| list.windows(len).any(|part| part.iter().sum::<i64>() == wanted));
            let (mut start, mut sum) = (0, 0);
            let is_found = list.iter().any(|value| {
                sum += value;
                while sum > wanted {
                    (sum, start) = (sum - list[start], start + 1);
                }
                sum == wanted
            });
            exists != is_found
        },
        minimum: "2 1 / -1 1",
        runs: 200.0,
    },
];

#[test]
fn wrong_solutions_over_arrays_are_found_and_minimised() {
    super::find_and_shrink(BUGS);
}
