use std::collections::BTreeSet;

use super::support::{Holds, TEN, case, contest_formats, numbers, parse};
use crate::format::{Dictionary, Format, Magnitudes, Recipe};
use crate::model::{CaseIndex, Seed, Size};

/// What each way of varying makes of the format's first cases.
fn variations(format: &Format, cases: u64, size: Size, caps: &Magnitudes) -> Vec<String> {
    let dictionary = Dictionary { numbers: vec![1_000_000_007, 4321], words: vec!["meow".into()] };
    let of_case = |index| {
        let (input, rng) = (case(format, 1, index, size), &mut Seed(2).stream(CaseIndex(index)));
        let restyled = format.restyle(&input, &Recipe::random(rng), caps).map(|(text, _)| text);
        let likenesses = format.with_lower_sizes(&input).into_iter().chain(format.with_lower_values(&input));
        let edited =
            [restyled, format.mutate(&input, rng, caps), format.plant(&input, rng, &dictionary, caps)];
        edited.into_iter().flatten().chain(likenesses.map(|likeness| likeness.text).take(3))
    };
    (0..cases).flat_map(of_case).collect()
}

#[test]
fn variations_of_contest_formats_are_in_the_generator_s_layout() {
    let mut count = 0;
    for source in contest_formats() {
        let format = parse(source);
        for input in variations(&format, 12, TEN, &Magnitudes::UNLIMITED) {
            assert!(format.read_strictly(input.as_bytes()).is_ok(), "{source}\n{input}");
            count += 1;
        }
    }
    assert!(count > 2000, "{count}");
}

#[test]
fn variations_keep_the_promises_and_the_cap_on_size() {
    let promises: [(&str, Holds); 3] = [
        ("n: 1..99 / a[n]: 1..1e9 distinct", |it| BTreeSet::from_iter(&it[1..]).len() == it[0] as usize),
        ("n: 1..99 / a[n]: -50..50 sorted", |it| it[1..].is_sorted() && it[1] >= -50),
        ("q n: 1..99 / repeat q: /   l <= r: 1..n", |it| {
            it[2..].chunks(2).all(|ends| ends[0] <= ends[1] && ends[1] <= it[1])
        }),
    ];
    let mut caps = Magnitudes::UNLIMITED;
    caps.size = 10;
    for (source, holds) in promises {
        let inputs = BTreeSet::from_iter(variations(&parse(source), 150, TEN, &caps));
        assert!(inputs.len() > 200, "{source}: {}", inputs.len());
        for input in inputs {
            assert!(holds(&numbers(&input)) && numbers(&input)[0] <= 10, "{source}\n{input}");
        }
    }
}

#[test]
fn a_literal_is_planted_as_a_value_as_a_sum_and_as_a_word() {
    let planted = |source| variations(&parse(source), 1500, Size::AtMost(5), &Magnitudes::UNLIMITED);
    let arrays: Vec<_> = planted("n: 2..9 / a[n]: 1..1e9").iter().map(|input| numbers(input)).collect();
    assert!(arrays.iter().any(|it| it.contains(&4321)));
    assert!(arrays.iter().any(|it| it[1..].iter().sum::<i64>() == 1_000_000_007));
    assert!(planted("s: [a-z]{1..9}").iter().any(|input| input.contains("meow")));
}
