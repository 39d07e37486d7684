//! The known mistakes of the built-in problems shrink to their enumerated minima.

use crate::builtin::{ALL, Builtin};
use crate::format::Format;
use crate::format::tests::support::parse;
use crate::model::{CaseIndex, Seed, Size};
use crate::shrink::tests::auditor::{is_smaller, shrink_towards};

/// The smallest failing input of one small test, or else of two of the smallest.
fn enumerated_minimum(problem: &dyn Builtin, format: &Format, fails: &dyn Fn(&str) -> bool) -> String {
    let all = problem.exhaustive(None).unwrap();
    let inputs = |count: u64| (0..all.count().min(count)).map(|index| all.input(CaseIndex(index)));
    let couples = inputs(80).flat_map(|a| inputs(80).map(move |b| format!("2\n{}{}", &a[2..], &b[2..])));
    let failing = inputs(u64::MAX).find(|input| fails(input)).into_iter();
    let failing = failing.chain(couples.filter(|input| fails(input)));
    failing.reduce(|a, b| if is_smaller(format, &b, &a) { b } else { a }).unwrap()
}

#[test]
fn every_known_mistake_shrinks_to_its_enumerated_minimum_on_20_seeds() {
    for problem in ALL {
        let (format, suggestions) = (parse(problem.format()), |best: &str| problem.suggestions(best));
        for mistake in problem.mistakes() {
            let fails = |input: &str| (mistake.solve)(input) != (problem.solvers()[0].solve)(input);
            let minimum = enumerated_minimum(problem, &format, &fails);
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
