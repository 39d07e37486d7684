//! Varied inputs are valid, and the classic recipes hold the worst cases that they are meant to.

use std::collections::BTreeSet;

use super::{
    Climber, Dictionary, Draws, Measure, Recipe, mutate, plant, with_lower_sizes, with_lower_values,
};
use crate::format::tests::support::{Holds, TEN, case, contest_formats, numbers, parse};
use crate::format::{Bounds, Draw, Format, Magnitudes, QuantityKind, Values};
use crate::model::{CaseIndex, Seed, Size};

fn dictionary() -> Dictionary {
    Dictionary {
        numbers: vec![1_000_000_007, 4321],
        rows: vec![vec![1582, 10, 4]],
        words: vec!["meow".into()],
    }
}

/// What each way of varying makes of the format's first cases.
pub fn variations(format: &Format, cases: u64, size: Size, caps: &Magnitudes) -> Vec<String> {
    let dictionary = dictionary();
    let of_case = |index| {
        let (input, rng) = (case(format, 1, index, size), &mut Seed(2).stream(CaseIndex(index)));
        let restyled = Recipe::random(rng).restyle(format, &input, caps).map(|(text, _)| text);
        let classic =
            Recipe::classic(index as usize, rng).restyle(format, &input, caps).map(|(text, _)| text);
        let copies = with_lower_sizes(format, &input).into_iter().chain(with_lower_values(format, &input));
        let edited = [
            restyled,
            classic,
            mutate(format, &input, rng, caps),
            plant(format, &input, rng, &dictionary, caps),
        ];
        edited.into_iter().flatten().chain(copies.map(|copy| copy.text).take(3))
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
    let planted = |source| {
        let (format, dictionary, rng) = (parse(source), dictionary(), &mut Seed(2).stream(CaseIndex(0)));
        let inputs = (0..1500).map(|index| case(&format, 1, index, Size::AtMost(5)));
        Vec::from_iter(
            inputs.filter_map(|input| plant(&format, &input, rng, &dictionary, &Magnitudes::UNLIMITED)),
        )
    };
    let arrays: Vec<_> = planted("n: 2..9 / a[n]: 1..1e9").iter().map(|input| numbers(input)).collect();
    assert!(arrays.iter().any(|it| it.contains(&4321)));
    assert!(arrays.iter().any(|it| it[1..].iter().sum::<i64>() == 1_000_000_007));
    assert!(planted("y: 1..9999, m: 1..12, d: 1..31").contains(&"1582 10 4\n".into()));
    assert!(planted("s: [a-z]{1..9}").iter().any(|input| input.contains("meow")));
    assert!(planted("s: [01]{13}").contains(&format!("{:b}\n", 4321)));
}

/// The numbers of each classic recipe's input, at a size of 200 and with up to 400 edges.
fn classics(source: &str) -> Vec<Vec<i64>> {
    let (format, mut caps) = (parse(source), Magnitudes::UNLIMITED);
    caps.size = 200;
    let edges = format.quantities().into_iter().filter(|quantity| quantity.kind == QuantityKind::Edges);
    edges.for_each(|edges| caps.set(edges.id, 400));
    let of_turn = |turn| {
        let (rng, draw) =
            (&mut Seed(1).stream(CaseIndex(0)), Draw::within(caps, Bounds::Cap, Values::Highest, 1));
        let input =
            String::from_utf8(format.generate_until(rng, &draw, &|| false).unwrap().case.input).unwrap();
        Some(numbers(&Recipe::classic(turn, rng).restyle(&format, &input, &caps)?.0))
    };
    (0..Recipe::CLASSICS).filter_map(of_turn).collect()
}

#[test]
fn some_classic_recipe_makes_each_naive_union_find_quadratic() {
    let inputs = classics("n q: 1..1e4 / repeat q: /   kind: 1..2, u v: 1..n");
    let links: [fn(usize, usize) -> [usize; 2]; 4] =
        [|u, v| [u, v], |u, v| [v, u], |u, v| [u.min(v), u.max(v)], |u, v| [u.max(v), u.min(v)]];
    for (rule, link) in links.into_iter().enumerate() {
        let steps = |input: &Vec<i64>| {
            let (mut parent, mut steps): (Vec<usize>, usize) = ((0..=input[0] as usize).collect(), 0);
            for query in input[2..].chunks(3) {
                let [u, v] = [query[1], query[2]].map(|start| {
                    let up = std::iter::successors(Some(start as usize), |&at| {
                        (parent[at] != at).then(|| parent[at])
                    });
                    up.inspect(|_| steps += 1).last().unwrap()
                });
                let [child, root] = link(u, v);
                parent[child] = if query[0] == 1 { root } else { child };
            }
            steps
        };
        assert!(inputs.iter().any(|input| steps(input) > 200 * 200 / 8), "rule {rule}");
    }
}

#[test]
fn some_classic_recipe_makes_a_queue_relax_each_vertex_many_times() {
    let relaxations = |input: &Vec<i64>| {
        let (mut distances, mut relaxations) = (vec![i64::MAX; input[0] as usize + 1], 0);
        let mut queue = std::collections::VecDeque::from([1]);
        distances[1] = 0;
        while let Some(from) = queue.pop_front() {
            for edge in input[2..].chunks(3).filter(|edge| edge[0] == from) {
                let distance = distances[from as usize] + edge[2];
                if distance < distances[edge[1] as usize] {
                    (distances[edge[1] as usize], relaxations) = (distance, relaxations + 1);
                    queue.extend(Some(edge[1]).filter(|to| !queue.contains(to)));
                }
            }
        }
        relaxations
    };
    let inputs = classics("n m: 2..1e5 / graph n m simple directed, w: 1..1e9");
    assert!(inputs.iter().any(|input| relaxations(input) > 200 * 200 / 10));
}

#[test]
fn some_classic_recipe_makes_dijkstra_scan_a_vertex_many_times_if_it_keeps_stale_entries() {
    let scans = |input: &Vec<i64>| {
        let (mut distances, mut scans) = (vec![i64::MAX; input[0] as usize + 1], 0);
        let mut heap = BTreeSet::from([(0, 1)]);
        distances[1] = 0;
        while let Some((_, from)) = heap.pop_first() {
            for edge in input[2..].chunks(3).filter(|edge| edge[0] == from).inspect(|_| scans += 1) {
                let distance = distances[from as usize] + edge[2];
                if distance < distances[edge[1] as usize] {
                    distances[edge[1] as usize] = distance;
                    heap.insert((distance, edge[1]));
                }
            }
        }
        scans
    };
    let inputs = classics("n m: 2..1e5 / graph n m simple directed, w: 1..1e9");
    assert!(inputs.iter().any(|input| scans(input) > 200 * 200 / 10));
}

#[test]
fn some_classic_recipe_asks_only_about_vertices_of_high_degree() {
    let asks_hubs = |input: &Vec<i64>| {
        let (ends, asked) = input[3..].split_at(2 * input[1] as usize);
        asked.iter().all(|vertex| ends.iter().filter(|end| *end == vertex).count() > 50)
    };
    let inputs = classics("n m q: 2..1e5 / graph n m simple / repeat q: /   a != b: 1..n");
    assert!(inputs.iter().any(asks_hubs));
}

#[test]
fn the_classic_recipes_give_a_lone_number_its_special_forms() {
    let inputs = classics("k: 2..1e12");
    for special in [1_000_000_000_000, 999_999_999_989, 999_983 * 999_983, 999_999_999_999, 1 << 39] {
        assert!(inputs.contains(&vec![special]), "{special} in {inputs:?}");
    }
}

#[test]
fn a_mutation_may_repeat_a_whole_word_or_a_whole_list() {
    for (format, input, wanted) in [
        ("s t: [a-z]{1..9}", "january may\n", "may may\n"),
        ("a[4]: 1..1e9 / b[4]: 1..1e9", "11 22 33 44\n5 6 7 8\n", "5 6 7 8\n5 6 7 8\n"),
    ] {
        let (format, rng) = (parse(format), &mut Seed(1).stream(CaseIndex(0)));
        let mut mutants = (0..1000).filter_map(|_| mutate(&format, input, rng, &Magnitudes::UNLIMITED));
        assert!(mutants.any(|mutant| mutant == wanted), "{wanted}");
    }
}

#[test]
fn some_classic_recipe_makes_a_quicksort_with_a_middle_pivot_quadratic() {
    fn steps(values: &mut [i64]) -> usize {
        let Some(&pivot) = values.get(values.len().saturating_sub(1) / 2).filter(|_| values.len() > 1) else {
            return 0;
        };
        let (mut low, mut high) = (0, values.len());
        while low < high {
            if values[low] < pivot {
                low += 1;
            } else if values[high - 1] > pivot {
                high -= 1;
            } else {
                values.swap(low, high - 1);
                (low, high) = (low + 1, high - 1);
            }
        }
        values.len() + steps(&mut values[..high]) + steps(&mut values[low..])
    }
    assert!(
        classics("n: 1..1e4 / a[n]: 1..1e9").iter_mut().any(|input| steps(&mut input[1..]) > 200 * 200 / 3)
    );
}

/// Climbs on arrays of 12 values, with a function in place of a program.
fn climb(measure: Measure, steps: usize, cost: fn(&[i64]) -> u64) -> Climber {
    let (format, rng) = (parse("a[12]: 0..3"), &mut Seed(1).stream(CaseIndex(0)));
    let mut climber = Climber::new(measure, Draws { classic: 2, random: 8, later: 0.1 });
    for _ in 0..steps {
        let step = climber.propose(rng);
        let input = step.input(&format, rng, Magnitudes::UNLIMITED).unwrap_or_default();
        climber.observe(
            step.template(),
            input.as_bytes(),
            (!input.is_empty()).then(|| cost(&numbers(&input))),
        );
    }
    climber
}

#[test]
fn a_climber_with_an_exact_measure_reaches_an_extreme_that_no_pattern_has() {
    const SECRET: [i64; 12] = [2, 0, 1, 1, 3, 0, 2, 3, 1, 0, 3, 2];
    let matches =
        |values: &[i64]| values.iter().zip(SECRET).filter(|(one, other)| *one == other).count() as u64;
    let climber = climb(Measure::Queries, 2000, matches);
    assert_eq!(numbers(climber.costliest().unwrap()), SECRET);
    assert!(!climber.is_flat() && climber.since_gain() > 0);
}

#[test]
fn a_climber_with_a_noisy_measure_ranks_templates_by_their_cost() {
    let climber = climb(Measure::Time, 40, |values| values.iter().sum::<i64>() as u64);
    let costs = Vec::from_iter(climber.templates().iter().map(|&(_, cost)| cost));
    assert!(costs.len() == 40 && costs[0] == 36 && costs.iter().rev().is_sorted(), "{costs:?}");
}
