//! State across lines, promises about values, and rules over counters and sums, held against naive
//! validators.

mod bugs;
mod errors;
mod meaning;
mod styles;
mod validators;

use rand::prelude::*;

use self::validators::{COLLECTIONS, COUNTERS, MEMBER_RULES, RUNNING, SUMS, VALUES};
use super::shapes::validators::Tokens;
use super::shapes::{accepts, check_each, check_inputs};
use super::support::parse;
use crate::model::{CaseIndex, Seed};

#[test]
fn promises_of_collections_are_kept_and_read_exactly() {
    check_each(COLLECTIONS);
}

#[test]
fn promises_of_running_values_are_kept_and_read_exactly() {
    check_each(RUNNING);
}

#[test]
fn promises_of_values_are_kept_and_read_exactly() {
    check_each(VALUES);
}

#[test]
fn promises_over_counters_are_kept_and_read_exactly() {
    check_each(COUNTERS);
}

#[test]
fn promises_over_members_are_kept_and_read_exactly() {
    check_each(MEMBER_RULES);
}

#[test]
fn promises_of_sums_and_columns_are_kept_and_read_exactly() {
    check_each(SUMS);
}

#[test]
fn promises_are_kept_beside_each_other_in_several_tests() {
    let mut all = [COLLECTIONS, RUNNING, VALUES, COUNTERS, MEMBER_RULES, SUMS].concat();
    all.shuffle(&mut Seed(2).stream(CaseIndex(0)));
    for pieces in all.chunks(3) {
        // Each has a block of its own, so that it does not see the names of the others.
        let block =
            |(source, _): &(&str, _)| format!(" /   repeat 1: /     {}", source.replace(" / ", " /     "));
        let body = String::from_iter(pieces.iter().map(block));
        let validator = |tokens: &mut Tokens| {
            let count = tokens.int(1, 3)? as usize * pieces.len();
            Some(pieces.iter().cycle().take(count).all(|(_, validator)| validator(tokens) == Some(true)))
        };
        check_inputs(&parse(&format!("t: 1..3 / tests t:{body}")), 24, &|input| accepts(validator, input));
    }
}
