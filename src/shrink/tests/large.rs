//! Large inputs shrink in few runs.

use rand::prelude::*;

use crate::format::tests::support::{lines, numbers, parse};
use crate::model::{CaseIndex, Seed};
use crate::shrink::tests::auditor::shrink;

fn shrinks_in_few_runs(cause: &str, format: &str, input: &str, fails: &dyn Fn(&str) -> bool, minimum: &str) {
    assert!(fails(input));
    let shrunk = shrink(&parse(format), input, fails);
    assert_eq!(shrunk.text, lines(minimum));
    println!("{cause}: {} runs", shrunk.runs);
    assert!(shrunk.runs < 1100, "{}", shrunk.runs);
}

fn joined(values: &[i64]) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

fn single_out_three_numbers(count: usize) {
    const CAUSE: [i64; 3] = [777, 123_456, 42];
    let mut rng = Seed(1).stream(CaseIndex(0));
    let mut values: Vec<i64> = (0..count).map(|_| rng.random_range(1_000_000..1_000_000_000)).collect();
    (values[count / 7], values[count / 2], values[count * 6 / 7]) = CAUSE.into();
    let fails = |input: &str| {
        let mut values = numbers(input).into_iter().skip(1);
        CAUSE.iter().all(|&wanted| values.any(|value| value == wanted))
    };
    let input = format!("{count}\n{}\n", joined(&values));
    shrinks_in_few_runs(
        &format!("Three of {count} numbers"),
        "n: 1..2e5 / a[n]: 0..1e9",
        &input,
        &fails,
        "3 / 777 123456 42",
    );
}

fn single_out_three_edges(vertices: usize) {
    let mut rng = Seed(2).stream(CaseIndex(0));
    let mut labels: Vec<i64> = (1..=vertices as i64).collect();
    labels.shuffle(&mut rng);
    let mut edges: Vec<[i64; 3]> = (1..labels.len())
        .map(|child| [labels[rng.random_range(0..child)], labels[child], rng.random_range(1000..1_000_000)])
        .collect();
    edges.shuffle(&mut rng);
    (edges[vertices / 20][2], edges[vertices / 2][2], edges[vertices * 9 / 10][2]) = (7, 77, 777);
    let fails = |input: &str| {
        let values = numbers(input);
        [7, 77, 777].iter().all(|&weight| values[1..].chunks(3).any(|edge| edge[2] == weight))
    };
    let input = edges.iter().fold(format!("{vertices}\n"), |text, edge| text + &joined(edge) + "\n");
    let (format, minimum) = ("n: 1..1e5 / tree n, w: 1..1e9", "4 / 1 2 7 / 1 3 77 / 1 4 777");
    shrinks_in_few_runs(&format!("Three edges among {vertices} vertices"), format, &input, &fails, minimum);
}

#[test]
fn three_of_30_000_numbers_are_singled_out() {
    single_out_three_numbers(30_000);
}

#[test]
fn three_edges_of_a_tree_of_10_000_vertices_are_singled_out() {
    single_out_three_edges(10_000);
}

#[test]
#[ignore = "slow: run it in release"]
fn three_parts_of_an_input_of_the_largest_size_are_singled_out() {
    single_out_three_numbers(200_000);
    single_out_three_edges(100_000);
}

#[test]
fn an_input_that_must_stay_long_is_cut_to_the_length_and_flattened() {
    let values: Vec<i64> = (0..5000).map(|at| at * 7919 % 10_007).collect();
    let input = format!("5000\n{}\n", joined(&values));
    let minimum = format!("1025 / {}", joined(&[0; 1025]));
    let fails = |input: &str| numbers(input)[0] > 1024;
    shrinks_in_few_runs("A length above 1,024", "n: 1..2e5 / a[n]: 0..1e9", &input, &fails, &minimum);
}
