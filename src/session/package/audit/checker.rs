//! Tries a checker program on the right outputs, and on broken ones.
//!
//! Where several outputs are right, a broken one may be right by chance. So the checker must accept it on most of
//! the tests that are tried, or the answers must show that it cannot be right.

use std::time::{Duration, Instant};

use super::outputs::{self, differ, is_refusal};
use super::{Auditor, Hole, HoleKind, by_size};
use crate::judge::{Answer, Attempt, Settings};
use crate::model::{Error, Limits};
use crate::problem::package::{Kind, Test};
use crate::text::{counted, have_same_tokens};

/// The outputs of so many tests are broken, which have at most so many bytes.
const TRIED_TESTS: usize = 8;
const MOST_BYTES: u64 = 256 << 10;
/// A checker hangs if a broken output takes it this long, and this many times as long as the right one.
const HANG: (Duration, u32) = (Duration::from_secs(5), 20);

/// A test, with an output that the checker accepts.
struct Case<'p> {
    test: &'p Test,
    input: Vec<u8>,
    answer: Vec<u8>,
    output: String,
    time: Duration,
}

/// The broken outputs that have been tried.
#[derive(Default)]
struct Trials {
    count: u64,
    has_crashed: bool,
    has_hung: bool,
}

type Spoil = fn(&str) -> Option<String>;

impl<'p> Auditor<'p> {
    /// Says whether the answer files are right outputs, as they need not be in a Kattis package.
    pub(super) fn try_checker(&mut self) -> Result<bool, Error> {
        if self.plan.interactor.is_some() {
            self.note("The interactor was not tried.");
            return Ok(false);
        }
        if self.judge.checker.program().is_none() {
            return Ok(true);
        }
        let cases = self.right_outputs()?;
        let (mut trials, mut has_empty_answer) = (Trials::default(), false);
        for test in &self.package.tests {
            has_empty_answer |= test.answer()?.trim_ascii().is_empty();
        }
        let shapes: Vec<_> =
            cases.iter().filter(|case| outputs::without_last(&case.output).is_some()).collect();
        let shapes: Vec<_> =
            shapes.iter().map(|it| (str::from_utf8(&it.input).unwrap_or(""), &*it.output)).collect();
        let has_fixed_length = outputs::have_fixed_length(&shapes);
        // Of the ways in one row, only the first that is accepted is reported.
        let ways: [&[(&str, Spoil, bool)]; 3] = [
            &[("an empty output", |_| Some(String::new()), !has_empty_answer)],
            &[
                ("an output that is cut short by half", outputs::cut_by_half, true),
                ("an output that lacks its last value", outputs::without_last, has_fixed_length),
            ],
            &[
                ("an output with a word after it", outputs::with_word_after, true),
                ("an output with one more number after it", outputs::with_number_after, true),
            ],
        ];
        for row in ways {
            for &(words, spoil, is_sure) in row {
                let spoilt =
                    Vec::from_iter(cases.iter().filter_map(|case| Some((case, spoil(&case.output)?))));
                let mut accepted = Vec::new();
                for (case, output) in &spoilt {
                    accepted
                        .extend(self.accepts(case, (words, output), &mut trials)?.then_some((case, output)));
                }
                if let Some((case, output)) =
                    accepted.first().filter(|_| is_sure && 2 * accepted.len() >= spoilt.len())
                {
                    let share =
                        format!("on {} of {} tried", accepted.len(), counted(spoilt.len() as u64, "test"));
                    self.add_accepted(case, &format!("{words}, {share}"), output);
                    break;
                }
            }
        }
        self.try_other_outputs(&cases, &mut trials)?;
        for case in cases.iter().take(TRIED_TESTS / 2) {
            for (words, output) in outputs::hazards(&case.output) {
                self.accepts(case, (words, &output), &mut trials)?;
            }
        }
        self.note(format!("The checker was tried on {}.", counted(trials.count, "broken output")));
        Ok(cases.iter().all(|case| case.answer == case.output.as_bytes()))
    }

    /// Holds each answer against the checker. Returns some tests of several sizes, whose right outputs differ.
    fn right_outputs(&mut self) -> Result<Vec<Case<'p>>, Error> {
        let (mut cases, mut has_refused) = (Vec::<Case>::new(), false);
        for test in by_size(self.package) {
            self.package.configure(&mut self.judge, Some(test));
            let (input, answer, started) = (test.input()?, test.answer()?, Instant::now());
            let settings = Settings::plain(self.judge.limits);
            let refusal = match self.judge.checker.reject(&input, Some(&answer), &answer, settings) {
                Ok(rejection) => {
                    rejection.map(|it| format!("the checker refuses the right output: {}", it.reason))
                }
                Err(Error::Fault(fault)) => Some(format!("on the right output, {fault}")),
                Err(error) => return Err(error),
            };
            let (time, mut output) = (started.elapsed(), String::from_utf8_lossy(&answer).into_owned());
            if let Some(message) = refusal {
                let is_kattis = matches!(self.package.kind, Kind::KattisLegacy | Kind::Kattis2025);
                let printed = if is_kattis { self.accepted_output(&input)? } else { Some(output.clone()) };
                match printed {
                    Some(printed) if have_same_tokens(&printed, &output) => {
                        let hole =
                            Hole::new(HoleKind::CheckerFails, message).on_test(test).with_output(&answer);
                        self.found.holes.extend((!std::mem::replace(&mut has_refused, true)).then_some(hole));
                        continue;
                    }
                    Some(printed)
                        if matches!(
                            self.judge.rejects(&input, Some(&answer), printed.as_bytes(), settings),
                            Ok(false)
                        ) =>
                    {
                        output = printed;
                    }
                    _ => continue,
                }
            }
            let is_small = cases.is_empty() || (input.len() + output.len()) as u64 <= MOST_BYTES;
            if is_small && !output.trim().is_empty() && cases.iter().all(|case| differ(&case.output, &output))
            {
                cases.push(Case { test, input, answer, output, time });
            }
        }
        // A refusal is kept beside an even spread of the others.
        let (step, mut nth) = (cases.len().div_ceil(TRIED_TESTS), 0..);
        cases.retain(|case| nth.next().is_some_and(|nth| nth % step == 0) || is_refusal(&case.output));
        Ok(cases)
    }

    fn accepted_output(&mut self, input: &[u8]) -> Result<Option<String>, Error> {
        if self.judge.solutions.is_empty() {
            return Ok(None);
        }
        let attempt = self.judge.attempt(0, input, &Answer::Unchecked, Settings::plain(self.judge.limits))?;
        Ok(if let Some(Attempt::Passed(run)) = attempt { String::from_utf8(run.stdout).ok() } else { None })
    }

    fn try_other_outputs(&mut self, cases: &[Case], trials: &mut Trials) -> Result<(), Error> {
        let pairs = || cases.iter().flat_map(|case| cases.iter().map(move |other| (case, other)));
        let pairs = || pairs().filter(|(case, other)| case.test.name != other.test.name);
        let words = "the output of another test";
        // One test has a solution and the other has none, so neither output can serve both. Among other negative
        // numbers, -1 may be a solution itself.
        let has_negatives =
            cases.iter().any(|case| !is_refusal(&case.output) && case.output.trim().starts_with('-'));
        let contradict = |one: &str, other: &str| is_refusal(one) != is_refusal(other) && !has_negatives;
        for (case, other) in pairs().filter(|(case, other)| contradict(&case.output, &other.output)) {
            if self.accepts(case, (words, &other.output), trials)? {
                self.add_accepted(case, &format!("the output of {}", other.test.name), &other.output);
                return Ok(());
            }
        }
        let mut accepts_all = true;
        for (case, other) in pairs() {
            accepts_all &= self.accepts(case, (words, &other.output), trials)?;
        }
        if let Some((case, other)) = pairs().next().filter(|_| accepts_all) {
            let words =
                format!("the output of {}, and that of any test tried for any other", other.test.name);
            self.add_accepted(case, &words, &other.output);
        }
        Ok(())
    }

    /// Whether the checker accepts a broken output. Its first crash and its first hang are findings.
    fn accepts(
        &mut self,
        case: &Case,
        (words, output): (&str, &str),
        trials: &mut Trials,
    ) -> Result<bool, Error> {
        if trials.has_hung {
            return Ok(false);
        }
        trials.count += 1;
        // Whole seconds, so that a later audit finds the result under the same limit.
        let cpu = HANG.0.max(Duration::from_secs((case.time * HANG.1).as_secs()));
        let tool_limits =
            Limits { cpu: cpu.min(self.package.checker_limits.cpu), ..self.package.checker_limits };
        self.package.configure_within(&mut self.judge, case.test, tool_limits);
        let mut accepts = |plain| {
            let settings = Settings { tool_limits, plain, ..Settings::fast(self.judge.limits) };
            let rejection =
                self.judge.checker.reject(&case.input, Some(&case.answer), output.as_bytes(), settings);
            rejection.map(|rejection| rejection.is_none())
        };
        // A finding rests on a plain run. The judge repeats a crash in one by itself.
        match accepts(false).and_then(|is_accepted| Ok(is_accepted && accepts(true)?)) {
            Err(Error::Fault(fault)) => {
                let is_known =
                    if fault.is_over_limit { &mut trials.has_hung } else { &mut trials.has_crashed };
                if !std::mem::replace(is_known, true) {
                    let hole = Hole::new(HoleKind::CheckerFails, format!("on {words}, {fault}"));
                    self.add(hole.on_test(case.test).with_output(output.as_bytes()));
                }
                Ok(false)
            }
            said => said,
        }
    }

    fn add_accepted(&mut self, case: &Case, words: &str, output: &str) {
        let hole = Hole::new(HoleKind::CheckerAccepts, format!("the checker accepts {words}"));
        self.add(hole.on_test(case.test).with_output(output.as_bytes()));
    }
}
