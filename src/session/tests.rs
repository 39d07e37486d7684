//! What a pass means, held against random mixtures of programs, samples and stored answers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::prelude::*;

use super::{Session, steps};
use crate::corpus::{Corpus, Provenance, Retention};
use crate::judge::Role;
use crate::judge::fake::{FakeClock, Seen, ends, prints, taking};
use crate::model::{CaseIndex, CaseRng, Ending, Exit, Run, Seed};
use crate::problem::{Plan, Sample};

/// A program that sums an array, but for its flaw, which shows on some inputs.
#[derive(Clone, Copy, Debug)]
struct Program {
    flaw: Flaw,
    /// The flaw shows where the sum leaves this remainder by this divisor.
    trigger: (i64, i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    Wrong,
    Slow,
    Crash,
    /// Wrong on one run in so many.
    Flaky(u64),
}

/// Each run of one program, by its input: what it printed, or how else it ended.
type Log = Arc<Mutex<HashMap<Vec<i64>, Vec<Result<i64, Ending>>>>>;

impl Program {
    fn random(rng: &mut CaseRng) -> Self {
        let flaws = [Flaw::None, Flaw::None, Flaw::None, Flaw::Wrong, Flaw::Wrong, Flaw::Slow, Flaw::Crash];
        let flaw = flaws
            .get(rng.random_range(0..=flaws.len()))
            .copied()
            .unwrap_or(Flaw::Flaky(rng.random_range(2..6)));
        let divisor = *[1, 2, 7, 40].choose(rng).unwrap();
        Self { flaw, trigger: (rng.random_range(0..divisor), divisor) }
    }

    fn is_triggered(self, sum: i64) -> bool {
        self.flaw != Flaw::None && sum % self.trigger.1 == self.trigger.0
    }

    fn behaviour(self, log: &Log) -> impl Fn(&Seen) -> Run + use<> {
        let log = Arc::clone(log);
        move |seen| {
            let result = match self.flaw {
                _ if !self.is_triggered(seen.sum()) => Ok(seen.sum()),
                Flaw::Slow => Err(Ending::TimeLimit),
                Flaw::Crash => Err(Ending::Signalled(libc::SIGSEGV)),
                Flaw::Flaky(period) => Ok(seen.sum() + i64::from(seen.earlier % period == 0)),
                Flaw::Wrong | Flaw::None => Ok(seen.sum() + 1),
            };
            log.lock().unwrap().entry(seen.numbers.clone()).or_default().push(result);
            match result {
                Ok(sum) => taking(1, prints(sum)),
                Err(Ending::TimeLimit) => taking(u64::MAX, prints(0)),
                Err(ending) => ends(ending),
            }
        }
    }
}

fn text_of(numbers: &[i64]) -> String {
    let values: Vec<_> = numbers[1..].iter().map(i64::to_string).collect();
    format!("{}\n{}\n", numbers[0], values.join(" "))
}

/// Runs one mixture, and holds its exit to the two rules.
fn try_mixture(index: u64) -> Exit {
    let (rng, folder) = (&mut Seed(19).stream(CaseIndex(index)), tempfile::tempdir().unwrap());
    let (solution, mut reference) = (Program::random(rng), Program::random(rng));
    if rng.random_bool(0.15) {
        // Both were written from one misreading.
        reference = solution;
    }
    let (mut plan, corpus) =
        (Plan::of_format("n: 1..4\na[n]: 0..20\n"), Corpus { folder: folder.path().into() });
    let (mut known, mut is_reference_exposed) = (Vec::new(), false);
    for _ in 0..rng.random_range(0..5) {
        let numbers = vec![2, rng.random_range(0..=20), known.len() as i64];
        let (input, sum) = (text_of(&numbers), numbers[1] + numbers[2]);
        let (answer, origin) = (format!("{sum}\n"), Provenance::default());
        match rng.random_range(0..4) {
            0 => drop(corpus.save_with_own_answer(input.as_bytes(), answer.as_bytes(), origin).unwrap()),
            // What an earlier reference said may be wrong.
            1 => {
                let answer = format!("{}\n", sum + i64::from(reference.flaw == Flaw::None && rng.random()));
                corpus.save(input.as_bytes(), Some(answer.as_bytes()), origin, Retention::Permanent).unwrap();
                known.push((numbers, answer.trim().parse().unwrap()));
                continue;
            }
            _ => {
                is_reference_exposed |= reference.is_triggered(sum);
                plan.samples.all.push(Sample {
                    path: format!("{}.in", known.len()).into(),
                    input,
                    answer: Some(answer),
                });
            }
        }
        known.push((numbers, sum));
    }
    let time = rng.random_bool(0.3).then_some(Duration::from_millis(150));
    (plan.corpus, plan.search.cases, plan.workers) = (Some(corpus), time.is_none().then_some(25), 1);

    let (clock, [of_solution, of_reference]) = (FakeClock::default(), <[Log; 2]>::default());
    let mut judge = clock.judge(solution.behaviour(&of_solution));
    judge.reference = Some(clock.program(Role::Reference, reference.behaviour(&of_reference)));
    // Nothing can tell a reference that is wrong with no sign of it, so where no sample shows that, its checks do.
    let checked = (reference.flaw == Flaw::Wrong && !is_reference_exposed).then(|| {
        let stops = move |seen: &Seen| reference.is_triggered(seen.sum());
        clock.program(
            Role::Reference,
            move |seen| if stops(seen) { ends(Ending::Exited(1)) } else { prints(seen.sum()) },
        )
    });
    let generator = plan.generator(None, Seed(index)).unwrap();
    let mut session = Session::new(&plan, judge, Some(generator), Seed(index), &(), &clock).unwrap();
    session.checked_builds = &checked;
    let result = steps::run(&mut session, time).map(drop);
    let outcome = session.finish(result).remove(0);

    let (exit, context) =
        (outcome.exit(), format!("mixture {index}: {solution:?} against {reference:?}: {outcome:#?}"));
    assert!(exit != Exit::Failed || solution.flaw != Flaw::None, "a right solution is blamed in {context}");
    if exit == Exit::NothingFound {
        let (own, theirs) = (of_solution.lock().unwrap(), of_reference.lock().unwrap());
        for (input, answer) in &known {
            assert!(
                own[input].iter().all(|result| *result == Ok(*answer)),
                "{input:?} is missed in {context}"
            );
        }
        for (input, results) in own.iter() {
            let answers = theirs.get(input).map_or(&[][..], Vec::as_slice);
            // An input that is too much for both programs shows nothing.
            let is_too_hard = answers.contains(&Err(Ending::TimeLimit));
            let agrees = |result: &Result<i64, Ending>| match result {
                Ok(_) => answers.is_empty() || is_too_hard || answers.contains(result),
                Err(ending) => *ending == Ending::TimeLimit && is_too_hard,
            };
            assert!(results.iter().all(agrees), "{input:?} gave {results:?} and {answers:?} in {context}");
        }
    } else if let super::Status::Error(error) = outcome.conclusion() {
        assert!(error.next_step().is_some_and(|next| !next.is_empty()), "{context}");
    }
    let is_all_right = [solution.flaw, reference.flaw] == [Flaw::None; 2]
        && known.iter().all(|(it, answer)| it[1] + it[2] == *answer);
    assert!(!is_all_right || exit == Exit::NothingFound, "right programs do not pass in {context}");
    exit
}

#[test]
fn nothing_passes_after_an_unexplained_disagreement_and_no_right_solution_fails() {
    let exits: Vec<Exit> = (0..300).map(try_mixture).collect();
    for exit in [Exit::NothingFound, Exit::Failed, Exit::NoVerdict] {
        assert!(exits.iter().filter(|&&own| own == exit).count() > 30, "{exit:?} is too rare to be tested");
    }
}
