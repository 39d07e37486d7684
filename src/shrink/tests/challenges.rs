//! The problems of the public shrinking challenge that a format can express.

use std::collections::BTreeSet;

use super::bug_search::{Bug, Input};
use crate::model::Size;

const LIST: &str = "n: 0..100 / a[n]: -2^31..2^31-1";
const LISTS: &str = "m: 0..100 / repeat m: /   n: 0..100, a[n]: -2^31..2^31-1";
const PAIR: &str = "a b: 1..2^31-1";

fn difference(input: &mut Input) -> Option<i64> {
    let (a, b) = (input.int(), input.int());
    (a >= 10).then_some((a - b).abs())
}

fn wrapping_sum(list: &[i64]) -> i16 {
    list.iter().sum::<i64>() as i16
}

const CHALLENGES: &[Bug] = &[
    Bug {
        name: "reverse",
        format: LIST,
        shows: |input| {
            let list = input.list();
            !list.iter().eq(list.iter().rev())
        },
        minimum: "2 / 0 1",
        runs: 17.5,
    },
    Bug {
        name: "length list",
        format: "n: 1..100 / a[n]: 0..1000",
        shows: |input| input.list().iter().any(|&value| value >= 900),
        minimum: "1 / 900",
        runs: 85.0,
    },
    Bug {
        name: "large union list",
        format: LISTS,
        shows: |input| BTreeSet::from_iter(input.many(Input::list).concat()).len() > 4,
        minimum: "1 / 5 0 1 -1 2 -2",
        runs: 800.0,
    },
    Bug {
        name: "coupling",
        format: "n: 0..100 / a[n]: 0..min(10, n-1)",
        shows: |input| {
            let list = input.list();
            (0..).zip(&list).any(|(at, &to)| to != at && list[to as usize] == at)
        },
        minimum: "2 / 1 0",
        runs: 140.0,
    },
    Bug {
        name: "deletion",
        format: "n: 1..100 / a[n]: -2^31..2^31-1 / i: 0..n-1",
        shows: |input| {
            let mut list = input.list();
            let removed = list.remove(input.count());
            list.contains(&removed)
        },
        minimum: "2 / 0 0 / 0",
        runs: 150.0,
    },
    Bug {
        name: "distinct",
        format: LIST,
        shows: |input| BTreeSet::from_iter(input.list()).len() >= 3,
        minimum: "3 / 0 1 -1",
        runs: 250.0,
    },
    Bug {
        name: "nested lists",
        format: LISTS,
        shows: |input| input.many(Input::list).concat().len() > 10,
        minimum: "1 / 11 0 0 0 0 0 0 0 0 0 0 0",
        runs: 1300.0,
    },
    Bug {
        name: "difference zero",
        format: PAIR,
        shows: |input| difference(input) == Some(0),
        minimum: "10 10",
        runs: 386.0,
    },
    Bug {
        name: "difference small",
        format: PAIR,
        shows: |input| matches!(difference(input), Some(1..=4)),
        minimum: "10 6",
        runs: 100.0,
    },
    Bug {
        name: "difference one",
        format: PAIR,
        shows: |input| difference(input) == Some(1),
        minimum: "10 9",
        runs: 100.0,
    },
    Bug {
        name: "bound5",
        format: "repeat 5: /   n: 0..10, a[n]: -32768..32767",
        shows: |input| {
            let lists = [(); 5].map(|()| input.list());
            lists.iter().all(|list| wrapping_sum(list) < 256) && wrapping_sum(&lists.concat()) >= 5 * 256
        },
        minimum: "0 / 0 / 0 / 1 -1 / 1 -32768",
        runs: 950.0,
    },
];

#[test]
fn each_challenge_reaches_its_minimum_on_100_seeds_in_few_runs() {
    for challenge in CHALLENGES {
        let outcomes = challenge.search(100, Size::Max);
        assert!(outcomes.minimal == 100 && outcomes.mean_runs < challenge.runs, "{}", challenge.name);
    }
}
