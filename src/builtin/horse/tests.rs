//! Tests of `horse`: its known figures, its generator, its suggestions and its drawing.

use std::collections::BTreeSet;

use super::input::{self, Cell, PAIRS, Pair};
use super::{Problem, fast, naive};
use crate::builtin::Builtin;
use crate::builtin::testing::{cases, exposes, plain_drawing, solve};
use crate::model::CaseIndex;

const SAMPLE: &str = "1\n\n(1,1) (9,9)\n";

fn pair(start: (u8, u8), end: (u8, u8)) -> Pair {
    let [start, end] = [start, end].map(|(x, y)| Cell { x, y });
    Pair { start, end }
}

fn all_pairs() -> String {
    input::write(&Pair::all().collect::<Vec<_>>())
}

/// The line that a solver prints for each pair.
fn answers(solver: &str) -> Vec<(Pair, String)> {
    let output = solve(&Problem, solver, &all_pairs());
    Pair::all().zip(output.lines().step_by(2).map(String::from)).collect()
}

fn steps(line: &str) -> Option<usize> {
    line.starts_with('(').then(|| line.matches(", ").count())
}

#[test]
fn the_sample_is_solved_even_by_keeping_stones() {
    let walk = "(1,1), (2,2), (1,3), (2,4), (1,5), (2,6), (1,7), (2,8), (1,9), (2,8), (3,9), \
                (4,8), (5,9), (6,8), (7,9), (8,8), (9,9)\n";
    for solver in ["fast", "naive", "keep-stones"] {
        assert_eq!(solve(&Problem, solver, SAMPLE), walk);
    }
    assert_eq!(solve(&Problem, "no-steps-back", SAMPLE), walk.replace("(1,9), (2,8)", "(1,9)"));
}

#[test]
fn a_blank_line_separates_the_three_outcomes() {
    let input = "3\n\n(4,4) (4,4)\n\n(1,1) (1,2)\n\n(2,2) (1,1)\n";
    let expected = "(4,4)\n\nfail\n\nmore than 50000 steps\n";
    assert_eq!(solve(&Problem, "naive", input), expected);
    assert_eq!(solve(&Problem, "no-blank-line", input), expected.replace("\n\n", "\n"));
}

#[test]
fn fast_naive_and_the_model_agree_on_all_pairs() {
    let expected = solve(&Problem, "naive", &all_pairs());
    assert!(solve(&Problem, "fast", &all_pairs()) == expected);
    assert!(solve(&Problem, "no-blank-line", &all_pairs()) == expected.replace("\n\n", "\n"));
}

#[test]
fn the_known_figures_hold() {
    let answers = answers("naive");
    let saying = |text: &str| answers.iter().filter(|(_, line)| line == text).count();
    assert_eq!((saying("fail"), saying("more than 50000 steps")), (3_280, 71));
    let walks: Vec<_> = answers.iter().filter_map(|(pair, line)| Some((steps(line)?, *pair))).collect();
    assert_eq!(walks.len(), 3_210);
    assert_eq!(walks.iter().map(|walk| walk.0).sum::<usize>(), 968_892);
    assert_eq!(walks.iter().max(), Some(&(29_957, pair((8, 4), (9, 5)))));
}

#[test]
fn the_shortest_search_over_the_limit_takes_51772_steps() {
    // One walk from each start finds the end that it reaches first after the limit.
    let is_over = |pair: &Pair| pair.start.shares_colour_with(pair.end) && fast::steps(*pair).is_none();
    let over = Vec::from_iter(Pair::all().filter(is_over));
    let searches = over.chunk_by(|one, next| one.start == next.start).filter_map(|pairs| {
        let mut walk = fast::endless_walk(pairs[0].start).take(52_000).enumerate().skip(50_000);
        walk.find_map(|(steps, cell)| Some((steps, *pairs.iter().find(|pair| pair.end == cell)?)))
    });
    let shortest = pair((7, 1), (1, 5));
    assert_eq!(searches.min(), Some((51_772, shortest)));
    assert_eq!(steps(&solve(&Problem, "no-step-limit", &input::write(&[shortest]))), Some(51_772));
}

#[test]
fn keeping_stones_fails_410_pairs() {
    let both = answers("keep-stones").into_iter().zip(answers("fast"));
    let failed: Vec<Pair> = both.filter(|(wrong, right)| wrong != right).map(|(wrong, _)| wrong.0).collect();
    assert_eq!((failed.len(), failed[0]), (410, pair((1, 1), (7, 1))));
}

#[test]
fn both_solvers_stop_at_the_same_dataset_once_the_output_is_too_long() {
    let input = input::write(&vec![pair((8, 4), (9, 5)); 100_000]);
    let output = fast::solve(&input, 1 << 20);
    assert!((1 << 20) < output.len() && output.len() < (1 << 20) + 210_000);
    assert!(output == naive::solve(&input, 1 << 20));
}

#[test]
fn the_enumeration_lists_every_pair_in_order() {
    let all = Problem.exhaustive(None).unwrap();
    let inputs: Vec<String> = (0..all.count()).map(|index| all.input(CaseIndex(index))).collect();
    assert_eq!(inputs.len(), 6_561);
    assert!(inputs.is_sorted_by(|a, b| a < b));
    assert_eq!(
        [&inputs[0], &inputs[80], &inputs[6_560]],
        ["1\n\n(1,1) (1,1)\n", SAMPLE, "1\n\n(9,9) (9,9)\n"]
    );
}

#[test]
fn the_spread_covers_each_rare_pair_in_320_cases_and_every_pair_in_2100() {
    let inputs: Vec<Vec<Pair>> = cases(&Problem, 1).take(2_100).map(|text| input::read(&text)).collect();
    let seen = |count: usize| inputs[..count].iter().flatten().copied().collect::<BTreeSet<_>>();
    let is_search = |pair: &Pair| pair.start.shares_colour_with(pair.end);
    let mut searches: Vec<Pair> = Pair::all().filter(is_search).collect();
    searches.sort_by_key(|&pair| fast::steps(pair).unwrap_or(usize::MAX));
    let early = seen(320);
    assert!(searches.iter().rev().take(71 + 30).all(|pair| early.contains(pair)));
    assert_eq!(seen(2_100).len(), PAIRS);

    let sizes: BTreeSet<usize> = inputs.iter().map(Vec::len).collect();
    assert_eq!(sizes, (1..=20).collect());
    let pairs = inputs.concat();
    let share = |label: &str, holds: &dyn Fn(&Pair) -> bool| {
        let percent = 100.0 * pairs.iter().filter(|pair| holds(pair)).count() as f64 / pairs.len() as f64;
        println!("horse, {label}: {percent:.1}% of {} datasets", pairs.len());
        percent
    };
    assert!((15.0..35.0).contains(&share("fail", &|pair| !is_search(pair))));
    assert!(share("over the limit", &|&pair| is_search(&pair) && fast::steps(pair).is_none()) > 2.0);
    assert!(share("start is end", &|pair| pair.start == pair.end) > 3.0);
    assert!(share("walks of 10,000 steps", &|&pair| fast::steps(pair) >= Some(10_000)) > 0.5);
}

#[test]
fn the_suggestions_of_one_dataset_are_all_the_pairs_before_it() {
    let suggestions: Vec<String> = Problem.suggestions(SAMPLE).collect();
    let probed: Vec<Pair> = suggestions.iter().flat_map(|suggestion| input::read(suggestion)).collect();
    assert_eq!(suggestions.len(), 4);
    assert_eq!(probed, Pair::all().take(80).collect::<Vec<_>>());
}

#[test]
fn the_first_failing_suggestion_of_two_datasets_is_the_smallest_failing_input() {
    let best = input::write(&[pair((5, 5), (3, 7)); 2]);
    for mistake in ["no-blank-line", "stale-stones"] {
        let fails = |input: &String| exposes(&Problem, mistake, input);
        let mut in_order = Pair::all().flat_map(|a| Pair::all().map(move |b| input::write(&[a, b])));
        assert!(fails(&best));
        assert_eq!(Problem.suggestions(&best).find(fails), in_order.find(fails));
    }
    assert!(Problem.suggestions(&best).count() <= 1_200);
    assert!(Problem.suggestions(&best).all(|suggestion| suggestion < best));
}

#[test]
fn the_drawing_numbers_the_path_and_marks_the_dead_end() {
    let expected = "\
test 1: (1,1) to (9,9), 16 steps, 1 of them back
      1  2  3  4  5  6  7  8  9
  1   S  .  2  .  4  .  6  .  x
  2   .  1  .  3  .  5  .  7  .
  3   .  .  .  .  .  .  .  .  8
  4   .  .  .  .  .  .  .  9  .
  5   .  .  .  .  .  .  .  . 10
  6   .  .  .  .  .  .  . 11  .
  7   .  .  .  .  .  .  .  . 12
  8   .  .  .  .  .  .  . 13  .
  9   .  .  .  .  .  .  .  .  E
S start   E end   1 2 ... the final path   x stepped back from   (x down, y across)
";
    assert_eq!(plain_drawing(&Problem, SAMPLE, None), expected);
}
