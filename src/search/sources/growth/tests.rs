//! Ladders against programs whose time is a known function of the size.

use std::time::Duration;

use super::ladder::{Ceiling, Direction, Ladder, Measurement};
use crate::format::Format;

const PATIENCE: Duration = Duration::from_millis(500);

/// Climbs until the ladder ends, and returns it with the longest time that a rung took.
fn climb(bound: u64, seconds: impl Fn(f64) -> f64) -> (Ladder, Duration) {
    climb_from(Ladder::new(Direction::AllSizes, 6), None, bound, seconds)
}

fn climb_from(
    mut ladder: Ladder,
    spare_time: Option<Duration>,
    bound: u64,
    seconds: impl Fn(f64) -> f64,
) -> (Ladder, Duration) {
    let mut longest = Duration::ZERO;
    while let Some(at) = ladder.frontier() {
        let magnitude = ladder.rungs[at].cap.min(bound);
        let reference = Duration::from_secs_f64(seconds(magnitude as f64));
        longest = longest.max(reference);
        let seen = Measurement {
            magnitude,
            aims_at_cap: true,
            reference,
            solution: Duration::ZERO,
            cost: reference,
            spare_time,
        };
        ladder.record(at, &seen, u64::MAX, PATIENCE);
    }
    (ladder, longest)
}

#[test]
fn a_fast_reference_is_followed_up_to_the_bounds() {
    let (ladder, _) = climb(200_000, |n| n * 1e-7);
    assert_eq!((ladder.reached(), ladder.ceiling), (200_000, Some(Ceiling::Bounds)));
    assert!(ladder.rungs.len() < 30);
}

#[test]
fn scarce_runs_reach_the_bounds_in_a_few_long_steps() {
    let (ladder, _) =
        climb_from(Ladder::new(Direction::AllSizes, 6), Some(Duration::from_millis(100)), 200_000, |n| {
            n * 1e-7
        });
    assert_eq!(ladder.reached(), 200_000);
    assert!(ladder.rungs.len() <= 8, "{}", ladder.rungs.len());
}

#[test]
fn a_slow_reference_is_followed_as_far_as_it_keeps_up_and_never_waited_for_much_longer() {
    type Cost = fn(f64) -> f64;
    let costs: [(Cost, _); 4] = [
        (|n| n * n * 1e-7, 1200..3000),
        (|n| n * n * n * 1e-7, 110..200),
        (|n| n * n.exp2() * 1e-9, 21..26),
        (|n| (1..=n as u64).map(|factor| factor as f64).product::<f64>() * 1e-8, 9..12),
    ];
    for (cost, expected) in costs {
        let (ladder, longest) = climb(200_000, cost);
        assert_eq!(ladder.ceiling, Some(Ceiling::SlowReference));
        assert!(
            expected.contains(&ladder.reached()) && longest < 2 * PATIENCE,
            "{} in {longest:?}",
            ladder.reached()
        );
    }
}

#[test]
fn a_crash_takes_its_rung_away_with_all_above_it() {
    let (mut ladder, _) = climb(200_000, |_| 0.0);
    let at = ladder.rungs.iter().position(|rung| rung.cap > 20).unwrap();
    ladder.strike(at, Ceiling::ReferenceCrash);
    assert!(
        ladder.reached() <= 20
            && ladder.ceiling == Some(Ceiling::ReferenceCrash)
            && ladder.frontier().is_none()
    );
}

#[test]
fn a_value_is_set_free_once_the_time_is_seen_not_to_depend_on_it() {
    let cap_after_climbing = |seconds: fn(f64) -> f64| {
        let value = Format::parse("a.fmt", "k: 1..1e9").unwrap().quantities()[0].id;
        let (ladder, _) =
            climb_from(Ladder::new(Direction::Values(vec![value]), 8), None, 1_000_000_000, seconds);
        ladder.cap_within(Duration::from_millis(4))
    };
    assert_eq!(cap_after_climbing(|_| 0.02), Some(u64::MAX));
    assert!(cap_after_climbing(|k| k.sqrt() * 1e-6).is_some_and(|cap| cap <= 16_000_000));
}
