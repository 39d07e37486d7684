//! The merits that an input has only in comparison with the others.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::candidate::{Candidate, MEASURES};
use super::merits::{OPEN_KINDS, Rank};
use super::panel::Bench;

/// A shorter time says more about the machine than about the input.
const TELLING_TIME: Duration = Duration::from_millis(150);
/// Only inputs of up to so many numbers and characters are compared one by one, each with so many others.
const NEAR_UNITS: usize = 24;
const NEAR_OTHERS: usize = 40;

pub fn give(all: &mut [Candidate], bench: &Bench) {
    bounds(all);
    extremes(all);
    slowest(all, bench);
    bench.wrong.iter().for_each(|&member| catches(all, member, bench));
    borders(all);
}

fn bounds(all: &mut [Candidate]) {
    let mut farthest = BTreeMap::new();
    for reach in all.iter().flat_map(|candidate| &candidate.reaches) {
        let distance = farthest.entry(reach.name.clone()).or_insert(reach.distance);
        *distance = reach.distance.max(*distance);
    }
    for Candidate { merits, reaches, .. } in all {
        let reached = reaches.iter().filter(|reach| farthest[&reach.name] == reach.distance);
        merits.extend(reached.map(|reach| Rank::Wanted.merit(&reach.name)));
    }
}

fn extremes(all: &mut [Candidate]) {
    for (at, (_, name)) in MEASURES.into_iter().enumerate() {
        let costs = || all.iter().filter_map(|candidate| candidate.costs[at]);
        if let Some(most) = costs().max().filter(|&most| Some(most) != costs().min()) {
            let best = all.iter_mut().filter(|candidate| candidate.costs[at] == Some(most));
            best.for_each(|candidate| candidate.merits.push(Rank::Wanted.merit(name)));
        }
    }
}

fn slowest(all: &mut [Candidate], bench: &Bench) {
    let longest = all.iter().map(|candidate| candidate.bytes).max().unwrap_or(0);
    let time = |it: &Candidate| bench.right.iter().filter_map(|&member| it.time_of(member)).max();
    let rivals = all.iter_mut().filter(|it| 2 * it.bytes >= longest || time(it) > Some(TELLING_TIME));
    if let Some(slowest) = rivals.max_by_key(|it| time(it)) {
        slowest.merits.push(Rank::Wanted.merit("slowest"));
    }
}

fn catches(all: &mut [Candidate], member: usize, bench: &Bench) {
    // Two files in different folders may have one name. The marks keep their merits apart, and are not shown.
    let name = format!(
        "fails {}{}",
        bench.panel.name(member).rsplit('/').next().unwrap_or_default(),
        "'".repeat(member)
    );
    let margin =
        |it: &Candidate| it.catches.iter().find(|(own, _)| *own == member).map(|(_, margin)| *margin);
    let widest = all.iter().filter_map(margin).fold(0.0, f64::max);
    let shortest = all.iter().filter(|it| margin(it).is_some()).map(|it| it.bytes).min();
    for candidate in all {
        let Some(margin) = margin(candidate) else { continue };
        candidate.merits.push(Rank::Needed.merit(&name));
        candidate.merits.extend((margin == widest).then(|| Rank::Wanted.merit(format!("{name} widely"))));
        candidate.merits.extend(
            (Some(candidate.bytes) == shortest).then(|| Rank::Shape.merit(format!("{name} shortest"))),
        );
    }
}

/// A wrong condition shows where one step in one number, or one character, changes the kind of answer.
fn borders(all: &mut [Candidate]) {
    let units = Vec::from_iter(
        all.iter().map(|candidate| candidate.text().map(units_of).filter(|it| it.len() <= NEAR_UNITS)),
    );
    let mut alike = FxHashMap::<_, Vec<usize>>::default();
    for (at, units) in units.iter().enumerate().filter_map(|(at, units)| Some((at, units.as_ref()?))) {
        (0..units.len())
            .for_each(|place| alike.entry((&units[..place], &units[place + 1..])).or_default().push(at));
    }
    let mut found = Vec::new();
    // Where answers go further below zero, 0 and -1 are numbers like any other.
    let has_borders = all.iter().all(|candidate| candidate.kind != "negative");
    for ((before, after), others) in alike.iter().filter(|_| has_borders) {
        let unit = |at: usize| units[at].as_ref().map(|units| units[before.len()]);
        let place = match (before.len(), after.len()) {
            (before @ ..4, _) => format!("at {}", before + 1),
            (_, 0) => "at the end".into(),
            _ => "within".into(),
        };
        for (&one, &other) in
            others.iter().flat_map(|one| others.iter().take(NEAR_OTHERS).map(move |other| (one, other)))
        {
            let side = match (unit(one), unit(other)) {
                _ if all[one].kind == all[other].kind => continue,
                (Some(Unit::Number(own)), Some(Unit::Number(other))) if own.abs_diff(other) > 1 => continue,
                (Some(Unit::Number(own)), Some(Unit::Number(other))) => {
                    if own < other {
                        "just below"
                    } else {
                        "just above"
                    }
                }
                _ => "next to",
            };
            // Between a number and a special answer, a step at any place is much the same.
            let place =
                if [one, other].iter().any(|&at| OPEN_KINDS.contains(&&*all[at].kind)) { "" } else { &place };
            found.push((
                one,
                Rank::Border.merit(format!("{} {side} {} {place}", all[one].kind, all[other].kind)),
            ));
        }
    }
    for (at, merit) in found {
        if !all[at].merits.contains(&merit) {
            all[at].merits.push(merit);
        }
    }
}

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Unit {
    Number(i128),
    Character(char),
}

fn units_of(input: &str) -> Vec<Unit> {
    let of_word = |word: &str| match word.parse() {
        Ok(number) => vec![Unit::Number(number)],
        Err(_) => word.chars().map(Unit::Character).collect(),
    };
    input.split_whitespace().flat_map(of_word).collect()
}
