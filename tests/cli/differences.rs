//! A report shows the very place where two outputs differ.

use crate::support::{Ran, Sandbox};

fn report(expected: &str, actual: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.file("one.fmt", "n: 1..1\n").file("expected", expected).file("actual", actual);
    let mut command = sandbox.command("run one.fmt -s 'cat actual' -r 'cat expected' -n 1 --no-corpus");
    let ran = sandbox.finish(command.env("COLUMNS", "80").spawn().unwrap()).exits(1);
    assert!(
        ran.out.lines().filter(|line| line.contains('│')).all(|line| line.chars().count() <= 80),
        "{}",
        ran.out
    );
    ran
}

#[test]
fn a_long_token_is_shown_around_its_first_difference_which_is_marked() {
    let long = |middle: &str| format!("{}{middle}{}\n", "1234567890".repeat(30), "0".repeat(300));
    let ran =
        report(&long("A"), &long("B")).says("after 300 equal characters").says("890A000").says("890B000");
    let column = |row: &str, mark: char| {
        ran.out
            .lines()
            .find(|line| line.contains(row) && line.contains('│'))
            .unwrap()
            .chars()
            .position(|c| c == mark)
    };
    assert_eq!(column("got", 'B'), column("^", '^'));
}

#[test]
fn characters_that_cannot_be_seen_are_spelt_out() {
    report("1\n", "\u{feff}1\n").says("expected 1, got \\u{feff}1").says("│ \\u{feff}1");
    report("1 2\n", "1\u{a0}2\n").says("1\\u{a0}2");
}

#[test]
fn a_line_with_a_token_too_many_or_too_few_is_shown_on_both_sides() {
    report("1 4 5\n", "1 4 5 3\n").says("expected    1 │ 1 4 5\n").says("got    1 │ 1 4 5 3\n");
    report("1 4 5 3\n", "1 4 5\n").says("expected    1 │ 1 4 5 3\n").says("got    1 │ 1 4 5\n");
}

#[test]
fn the_one_odd_value_of_a_long_input_is_shown() {
    let sandbox = Sandbox::new();
    sandbox.file("long.fmt", "a[201]: 1..2\n").file("long.in", "1 ".repeat(200) + "2");
    sandbox.run("shrink long.fmt long.in -s false --no-shrink --no-corpus").exits(1).says("  1 ×200 2\n");
}
