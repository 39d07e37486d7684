//! The known mistakes of the built-in problems shrink to their enumerated minima.

use crate::builtin::{ALL, Builtin};
use crate::format::tests::support::parse;
use crate::model::{CaseIndex, Seed, Size};
use crate::shrink::tests::auditor::shrink_towards;

/// These mistakes carry state from one test to the next, or misprint what stands between two answers.
const NEED_TWO_TESTS: [&str; 3] = ["stale-walls", "stale-stones", "no-blank-line"];

/// The smallest failing input of one small test, or of two of the 80 smallest. They are listed smallest first.
fn enumerated_minimum(problem: &dyn Builtin, mistake: &str, fails: &dyn Fn(&str) -> bool) -> String {
    let all = problem.exhaustive(None).unwrap();
    let inputs = |count: u64| (0..count).map(|index| all.input(CaseIndex(index)));
    let mut couples = inputs(80).flat_map(|a| inputs(80).map(move |b| format!("2\n{}{}", &a[2..], &b[2..])));
    match NEED_TWO_TESTS.contains(&mistake) {
        true => couples.find(|input| fails(input)).unwrap(),
        false => inputs(all.count()).find(|input| fails(input)).unwrap(),
    }
}

#[test]
fn every_known_mistake_shrinks_to_its_enumerated_minimum_on_20_seeds() {
    for problem in ALL {
        let (format, suggestions) = (parse(problem.format()), |best: &str| problem.suggestions(best));
        for mistake in problem.mistakes() {
            let fails = |input: &str| (mistake.solve)(input) != (problem.solvers()[0].solve)(input);
            let minimum = enumerated_minimum(problem, mistake.name, &fails);
            let mut runs = 0;
            for seed in 0..20 {
                let case = |index| problem.generate(&mut Seed(seed).stream(index), index, Size::Max).input;
                let mut inputs = (0..200).map(|index| String::from_utf8(case(CaseIndex(index))).unwrap());
                let input = inputs.find(|input| fails(input)).unwrap();
                // One seed in five goes on past the minimum, to count the runs that confirm it.
                let goal = (seed % 5 != 0).then_some(minimum.as_str());
                let shrunk = shrink_towards(&format, &input, &fails, Some(&suggestions), usize::MAX, goal);
                assert_eq!(shrunk.text, minimum, "{}, seed {seed}", mistake.name);
                runs += if goal.is_none() { shrunk.runs } else { 0 };
            }
            println!("{} {}: {} runs", problem.name(), mistake.name, runs / 4);
            assert!(runs / 4 < 1000);
        }
    }
}
